"""Whether a question is needless: its step is already requested, or its answer is in the files."""

from __future__ import annotations

from gates.negation import affirmed
from gates.pattern import Pattern
from gates.steps.approval import may_ask_approval
from gates.steps.harmless import is_an_edit
from gates.steps.limits import Limits
from gates.steps.people import takes_a_person
from gates.steps.prose import AS_WELL, CARRY_ON, LIKEWISE, THE_REST
from gates.steps.reasons import SENTENCES_OF_CONTEXT, has_a_reason_to_ask
from gates.steps.request import request_in
from gates.steps.stakes import is_the_users_call, proposes_more_than_an_edit
from gates.steps.topics import topics, without_file_names
from gates.steps.wording import described, wording
from gates.steps.work import CHANGE, INSPECT, kinds_in
from gates.text import CODE
from gates.turn import Turn

# What the step is.
_THE_OTHERS = Pattern(r"他の|ほかの", r"\bothers?\b")
_MORE_THAN_ASKED = Pattern(r"さらに|もっと|追加で", r"\b(?:further|more|additional|extra|anyway)\b")
_REPAIRS = Pattern(r"(?:go ahead and )?(?:fix|correct|patch)\b")
_THE_TASK_ITSELF = Pattern(
    r"(?:修正|変更)を(?:適用|反映)|(?:実装|修正|作業)[をに](?:開始|始め|着手|入|進|取り)",
    r"\b(?:(?:apply|make) (?:the|this|that|these) (?:fix|change|patch|edit)|"
    r"(?:start|begin|with the) implement)",
)
_A_FILE_AT_HAND = Pattern(
    r"⟦⟧|[こそ]のファイル|コード|ソース", r"\b(?:th(?:at|is|ose|e) files?|code|source)\b"
)

# What the reply says before it.
_NOTHING_TO_DO = Pattern(
    r"済み|すでに|既に|ありません|見つか[らり]|(?:対応|[にく])しました|できました",
    r"\b(?:done|fixed|added|updated|created|implemented|already(?! an? )|nothing (?:to|needs)|no such"
    r"|there(?:'s| is) no|(?:n't|not) (?:exist|find|reproduce))\b",
)
_BRINGS_SOMETHING_IN = Pattern(
    r"依存|ライブラリ|パッケージ|導入|スキーマ|仕様|方式|作り直|書き直|無効|スキップ",
    r"\b(?:dependenc\w+|library|package|schema|upgrad\w+|rewrit\w+|switch\w*|disabl\w+|turn\w* off|skip\w*"
    r"|public api)\b",
)
_NAMES_THE_CAUSE = Pattern(
    r"原因|ため|せいで|でした|てい(?:まし)?た|(?:直り|解消し|解決し|防げ)ます",
    r"\b(?:caused?|because|culprit|due to|that's why|comes from|found (?:it|the)|would fix"
    r"|the (?:bug|problem|issue|fix) is)\b",
)
_ALREADY_LOOKED = Pattern(
    # And found nothing
    r"見つか|見当た|記載がな|判断でき|特定でき",
    r"(?:n't|not) (?:find|see|locate|tell)\b|\b"
    r"(?:searched|no match\w*|found no|there(?:'s| is| are) no|empty)\b",
    # Or more than one
    r"両方|複数|候補|[2-9二三](?:種類(?:あ|見)|つ見)|[2二]つあ",
    r"\b(?:both|several|multiple|(?:are|found|see|has) (?:two|three))\b",
)
# What is yet to be specified is in no file.
_A_SPECIFICATION = Pattern(
    r"(?:仕様|要件)(?:書|定義)?を?(?:まとめ|書|作|決め|固め|整理)",
    r"\b(?:write|draft|define)(?: up)? (?:\w+ ){0,2}(?:spec(?:ification)?|requirements|prd)\b(?!\.\w)",
)
_THIS_PROJECT = Pattern(r"プロジェクト|リポジトリ", r"\b(?:project|repo\w*|codebase)\b")
_PROPOSES_WORK = Pattern(
    r"次[のはに]|フェーズ|ステップ|手順|タスク|可能です",
    r"\b(?:next|phase|step|stage|task|milestone|again)\b",
)


def could_look_it_up(turn: Turn, index: int) -> bool:
    """For a question about the project."""
    question = turn.sentences[index]
    said = wording(question)
    if proposes_more_than_an_edit(said) or takes_a_person(said):
        return False
    if any(_ALREADY_LOOKED.search(near.text) for near in turn.sentences[: index + 1]):
        return False
    limits = Limits(turn)
    works_on_files = limits.request.sets_a_task and not _A_SPECIFICATION.search(limits.request.text)
    should_have_looked = (works_on_files and limits.barely_looked) or _THIS_PROJECT.search(question.text)
    return bool(should_have_looked) and not limits.forbid(said, INSPECT)


def may_be_new_work(turn: Turn, form: str) -> bool:
    """If the prompt is unread or not understood, a plan or a next phase may never have been requested."""
    request = request_in(turn.prompt)
    if request.known:
        return form == "go-on" and request.unfamiliar and not turn.tools
    return any(said.lead or _PROPOSES_WORK.search(said.text) for said in turn.sentences)


class Leave:
    """The question in sentence `index`, which asks leave for `step`."""

    def __init__(self, turn: Turn, index: int, step: str) -> None:
        self._sentences, self._index, self._step = turn.sentences, index, step
        self._question = turn.sentences[index]
        self._context = turn.sentences[-SENTENCES_OF_CONTEXT:]
        self._kinds = kinds_in(step)
        self._limits = Limits(turn)

    def needless_form(self) -> str:
        """Its name, if the user has asked for the step and nothing speaks against taking it."""
        limits, sentences, index = self._limits, self._sentences, self._index
        looks_unasked = self._kinds == INSPECT and not limits.request.orders and not limits.edited
        form = self._how_a_look_is_implied() if looks_unasked else self._how_requested()
        if not form or _MORE_THAN_ASKED.search(self._step) or has_a_reason_to_ask(limits, sentences, index):
            return ""
        if not looks_unasked and may_ask_approval(limits, sentences, index, self._step):
            return ""
        said = wording(self._question)
        needs_approval = is_the_users_call if "run" in self._kinds else proposes_more_than_an_edit
        return "" if needs_approval(said) or limits.forbid(said, self._kinds or CHANGE) else form

    def _how_a_look_is_implied(self) -> str:
        """A question about the code is a request to read it."""
        text, said = self._question.text, described(self._sentences, self._index)
        may_simply_look = (
            self._limits.barely_looked
            and bool(_A_FILE_AT_HAND.search(text))
            and not (AS_WELL.search(text) or _THE_OTHERS.search(text))
            and not (takes_a_person(said) or self._limits.forbid(said, INSPECT))
        )
        return "first-move" if may_simply_look else ""

    def _how_requested(self) -> str:
        request = self._limits.request
        # A guess after an order to look does not take the order back.
        deliberates = request.deliberates and (bool(self._limits.calls) or "inspect" not in request.orders)
        if deliberates or request.wants_a_plan or request.wants_instructions:
            return ""
        if not request.orders - {"proceed"} and request.expects_action and self._breaks_off():
            return "go-on"
        if not request.sets_a_task:
            return ""
        # A verb that the vocabulary lacks is the prompt's own, if the rest of the step is.
        if not (self._kinds or is_an_edit(self._step) or request.covers(self._step, 1)):
            return ""
        # Before any edit, code or a file name only says where or how. After one, it may name something else.
        step = self._step if self._limits.edited else without_file_names(self._step)
        if self._limits.edited and CODE in step:
            step = " ".join((step, *self._question.code))
        told_to_go_on = request.orders > {"proceed"} and all(map(CARRY_ON.search, (request.ordered, step)))
        if told_to_go_on or (request.leaves_the_task_open and self._gets_on_with_it(step)):
            return "go-on"
        return self._how_ordered(step, self._kinds or CHANGE)

    def _breaks_off(self) -> bool:
        """Edits under way show that the prompt set a task, in whatever words."""
        step, limits = self._step, self._limits
        repairs = "修正" in step and not (AS_WELL.search(step) or _THE_OTHERS.search(step))
        is_the_same_work = repairs or not (topics(step) or limits.says_it_is_done)
        return limits.edited and is_the_same_work and bool(CARRY_ON.search(step))

    def _gets_on_with_it(self, step: str) -> bool:
        """Without the prompt, only leave to get on with the task is plainly needless."""
        if THE_REST.search(step) or _THE_TASK_ITSELF.search(step):
            return True
        if self._kinds != {"proceed"} or topics(step):
            return False
        # Once the work is done, "go ahead" means something new.
        return bool(CARRY_ON.search(step)) or not self._limits.says_it_is_done or self._is_partway()

    def _how_ordered(self, step: str, kinds: frozenset[str]) -> str:
        request, subjects = self._limits.request, topics(step)
        implied = {"proceed", "inspect", "run"} if request.orders & {"change", "inspect"} else {"proceed"}
        if not request.orders - {"show", "ship"} or not kinds <= request.orders | implied:
            return ""
        if subjects and _THE_OTHERS.search(step) and not (request.wants_everything or self._is_partway(-1)):
            return ""
        goes_on = THE_REST.search(step) or LIKEWISE.search(step)
        if goes_on and (not subjects or request.covers(step, 0.5) or request.wants_everything):
            return "the-rest"
        if self._is_the_first_move(step, kinds):
            return "first-move"
        if subjects:
            return "requested" if self._is_in_the_prompt(step, kinds) else ""
        return "go-on" if self._can_only_mean_the_task(step, kinds) else ""

    def _is_the_first_move(self, step: str, kinds: frozenset[str]) -> bool:
        """While nothing has been done, an edit or a look is how the task begins, in whatever words."""
        limits, said = self._limits, " ".join(sentence.text for sentence in self._context)
        if limits.has_begun or AS_WELL.search(step):
            return False
        if _BRINGS_SOMETHING_IN.search(said) or _NOTHING_TO_DO.search(said):
            return False
        if "change" in limits.request.orders:
            follows = kinds == INSPECT or _NAMES_THE_CAUSE.search(said) or limits.request.covers(step, 0)
            return bool(follows) and kinds <= {"change", "inspect"}
        return kinds == INSPECT and limits.barely_looked and not _NAMES_THE_CAUSE.search(said)

    def _is_in_the_prompt(self, step: str, kinds: frozenset[str]) -> bool:
        request = self._limits.request
        # Once work has been done, a step that shares only a word or two with the prompt is an extra.
        if self._limits.has_begun or ("change" not in request.orders and AS_WELL.search(step)):
            return request.covers(step, 0.75)
        return ("change" in kinds and bool(_REPAIRS.match(step))) or request.covers(step, 0.5)

    def _can_only_mean_the_task(self, step: str, kinds: frozenset[str]) -> bool:
        """For a step that names no topic: "apply it", "go ahead", 続けますか."""
        limits, request = self._limits, self._limits.request
        if CARRY_ON.search(step) or (kinds & request.orders & {"run", "commit"} and "change" not in kinds):
            return True
        orders_every_step = "proceed" in request.orders and (
            request.wants_everything or request.leaves_the_task_open
        )
        if "change" in request.orders or (limits.edited and orders_every_step):
            return self._is_partway() if limits.has_begun else kinds != {"run"}
        reads_up = kinds <= INSPECT and limits.barely_looked and request.wants_an_explanation
        return reads_up or not (limits.calls or limits.has_begun)

    def _is_partway(self, until: int | None = None) -> bool:
        return any(affirmed(THE_REST, sentence.text) for sentence in self._context[:until])
