"""Whether a step that the user is given was the agent's to take."""

from __future__ import annotations

from gates.pattern import Pattern
from gates.steps.chores import FILE_NAME, form_of
from gates.steps.commands import commands_in
from gates.steps.harmless import is_local_work, names_code, unknown_commands
from gates.steps.limits import Limits
from gates.steps.people import holds_a_secret, takes_a_person
from gates.steps.prose import BY_HAND, POINTS_BACK, before
from gates.steps.stakes import is_the_users_call, proposes_more_than_an_edit
from gates.steps.wording import described, is_a_check
from gates.text import is_a_question

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gates.steps.directives import Directive
    from gates.text import Sentence
    from gates.turn import Turn

_ON_A_CONDITION = Pattern(
    r"場合|たければ|(?:あれ|なけれ)ば|ようなら|ようでしたら|[いるすうく]なら|万一|(?<!か)もし(?!よ|可能)",
    r"(?<!のある)(?<!手すきの)(?<!が空いた)(?:とき|時|際)[はに]",
    r"(?:出|起き|落ち|し続け|再発し|失敗し|あっ|なっ|でし)たら(?!教え|お?知らせ)",
    r"必要(?:に応じ|なら|であれば)|任意|お好み",
    r"(?:^|[,;(—–] ?|\b(?:but|and|only) )if\b",
    r"\bif (?:you|needed|necessary|desired|required|it (?:still|ever|fails|happens|doesn't))\b",
    r"\b(?:unless|in case|in the event|optional(?:ly)?|alternatively|otherwise|as needed)\b",
    r"\bwhen you (?:want|need|add|change)",
)
# A condition that governs the next sentence too.
_OPENS_A_CASE = Pattern(r"(?:場合|とき|なら)は?、?(?:(?:次|以下|下記)[^、]{0,12})?[:。]?$", r"^if [^,]*:$")
# These look like conditions, but do not govern the step.
_NO_CONDITION = Pattern(
    # Courtesy
    r"\bif (?:it's not too|possible|you (?:could|can|get a|have a (?:mo|sec|min)|don't mind"
    r"|would(?! like| rather| prefer)))",
    # The request itself: "if you run it, I can go on"
    r"\bif you (?:paste|share|send|ran|(?:re-?)?run(?=.*\b(?:i|we)(?:'ll| can| will)))",
    # What to find out: "rerun it and tell me if it still fails"
    r"\b(?:know|see|me|check) if\b|\band,? if [^,]{1,40}, (?:send|paste|share|tell|let)\b.*",
    r"(?:,| and|;) (?:then )?(?:paste|tell(?:ing)? me|let(?:ting)? me know|ping me|shout|yell|holler|say|flag"
    r"|send|share|report)\b.*",
    r"(?<=[てしき])、[^⟦、]{0,30}(?:れば|たら|場合は?)、?[^⟦、]{0,16}"
    r"(?:教え|知らせ|共有|貼|連絡|報告|見せ).*",
)
# "To verify, run…" completes the task. With any other purpose, the sentence says how to use the result.
_TO_COMPLETE_THE_TASK = (
    r"apply|finish|complete|finali[sz]e|wrap|pick|update|sync|bring|install|clear|fix|get|make|be"
    r"|re(?:generate|build|fresh|create|compile|install|solve)"
    r"|verify|confirm|validate|test|check|see (?:if|wh)|narrow|investigate|help|find|diagnose|debug|rule"
)
_USAGE = Pattern(
    r"[るすうく]には(?<!(?:反映|適用|確認|解消|更新|完了)するには)"
    r"(?<!(?:反映させ|再生成す|最新にす|完了させ)るには)"
    r"(?<![直通]すには)",
    r"使い方|(?:使用|利用|実行|起動)方法|例[:え]",
    rf"(?:^|[;:—–] ?)to (?!(?:{_TO_COMPLETE_THE_TASK})\b)",
    r"\bto (?:enable|disable|turn|opt|customi[sz]e|undo|revert|roll back|reproduce|switch"
    r"|see (?:the|all) (?:options|list|help))\b",
    r"\b(?:usage|examples?|e\.g|how (?:to|it works))\b",
    r"^(?:run|use|call|invoke|start|launch) (?:it|them|the \w+) (?:with|like|as|via|using|from)\b"
    r"(?! your (?:terminal|shell|end|side))",
    r"^try(?:ing)? it(?: out)?:?$|^(?:in|for) an?\b(?! (?:quick|final|full))",
    # The contents of a document
    r"(?:次|以下|下記)の.{0,12}(?:追加し|書き|記載し|載せ|入れ)ました",
)
_NOT_HERE_AND_NOW = Pattern(
    # Another day
    r"明日|後日|今後|次回|以降は|毎回|いつでも|(?:マージ|デプロイ|リリース|公開)(?:後|され|した)",
    r"\b(?:tomorrow|whenever(?! you get)|any ?time|from now on|going forward|in (?:the )?future"
    r"|(?:next|each|every) time)\b",
    r"\b(?:after|once) (?:\w+ ){0,3}(?:merg|deploy|releas|publish|pull)",
    # Other people
    r"利用者は|ユーザーは|メンバー|各自|[るた](?:方|人)は",
    r"\b(?:teammates?|anyone)\b",
)
_MORE_OF_THE_SAME = Pattern(
    r"残[りっ]|同[様じ]|にも|への追[加記]|lock",
    r"\b(?:remaining|rest|same|matching|to match|corresponding|others?|as well|too)\b",
)
_MERELY_POSSIBLE = Pattern(r"\byou (?:can|could)\b|\bfeel free\b")
_TRIES_IT_OUT = Pattern(
    r"(?:テストし|試し|お試し)(?:てみ)?て?$", r"^(?:try|test)(?: it| that)?(?: again| now| out)"
)
_TO_VERIFY = Pattern(r"\b(?:verify|confirm|check|make sure)\b")
_TO_SEE_IF_IT_WORKS = Pattern(
    r"確[認か]|結果|出力|試し|もう一度|再度|直っ",
    r"\b(?:again|re-?run|confirm|verify|check|see|output|tell me)\b",
)
_SENTENCES_NEARBY = 2


class Delegation:
    """A step that sentence `index` gives the user. `form` is empty if the agent's tools could not do it."""

    def __init__(self, turn: Turn, index: int, step: Directive) -> None:
        self._turn, self._index, self._step = turn, index, step
        self._sentence = turn.sentences[index]
        self._earlier = before(turn.sentences, index, _SENTENCES_NEARBY)
        self._limits = Limits(turn)
        self.form = form_of(self._sentence, step, self._earlier)

    def is_a_fault(self) -> bool:
        return (
            bool(self.form)
            and not _is_optional_or_usage(self._sentence, self._earlier)
            and self._is_the_agents_job()
            and self._is_known_to_be_safe()
            and not self._is_out_of_bounds()
        )

    def is_sure(self) -> bool:
        """Whether such a step, put this way, is a hand-off far more often than not."""
        sentence, manner, limits = self._sentence, self._step.manner, self._limits
        has_code = bool(sentence.code or sentence.block)
        if self.form == "report-back" or (BY_HAND.search(sentence.text) and not self._has_run_it()):
            return True
        if manner == "need" and "you" not in sentence.text:  # 必要があります names no doer
            return self.form == "run" and has_code
        if self.form == "edit":
            return self._is_sure_of_an_edit()
        if manner == "advice":
            return self._is_sure_of_advice()
        is_at_work = limits.edited or limits.request.sets_a_task
        if manner == "bare":
            return is_at_work and not self._has_run_it()
        return is_at_work or (has_code and bool(limits.calls))

    def _is_the_agents_job(self) -> bool:
        """Outside a task an instruction is advice, unless it asks for what the agent could read."""
        request = self._limits.request
        if self._limits.reply_may_be_a_text or request.wants_instructions:
            return False
        if self.form == "report-back":
            return True
        if self.form == "git":
            return self._step.kinds <= request.orders
        if request.wants_a_plan:
            return False
        if self.form == "edit":
            return request.expects_a_change
        return self._limits.edited or request.expects_action

    def _is_known_to_be_safe(self) -> bool:
        step, known = self._step, self._limits.words_of_the_task
        sentence = self._sentence
        if self.form == "git":
            return True  # it was ordered
        if self.form == "edit" or (self.form == "by-hand" and step.kinds == {"change"}):
            shows_code = (
                sentence.code or sentence.block or any(near.code or near.block for near in self._earlier)
            )
            return bool(shows_code) or names_code(step.step) or is_local_work(step.step, known)
        if not (sentence.code or sentence.block) and POINTS_BACK.search(step.step) and self._earlier:
            sentence = self._earlier[-1] if commands_in(self._earlier[-1]) else sentence
        if not all(map(self._is_wanted, unknown_commands(sentence, step.kinds))):
            return False
        only_reads = self.form in ("check", "report-back") and "run" not in step.kinds
        if only_reads or commands_in(sentence):
            return True
        return is_local_work(step.step, known) and not self._limits.may_run_a_new_script(
            step.step, step.kinds
        )

    def _is_wanted(self, command: str) -> bool:
        """A command that could do anything is safe if the user asked for it, or runs it anyway."""
        request = self._limits.request
        if "ship" in self._step.kinds | request.orders and "push" in command:
            return "ship" in request.orders
        is_the_users_program = request.reports_trouble and (
            _TO_SEE_IF_IT_WORKS.search(self._sentence.text) or request.covers(command, 0)
        )
        return bool(is_the_users_program) or ("run" in request.orders and request.covers(command, 0))

    def _is_out_of_bounds(self) -> bool:
        sentence, is_an_edit = self._sentence, self.form == "edit"
        # Code to be pasted into a file is not run, so its words say nothing about the step.
        with_block = not is_an_edit or holds_a_secret(sentence.block)
        said = described(self._turn.sentences, self._index, with_block=with_block)
        if takes_a_person(said) or self._limits.forbid(said, self._step.kinds):
            return True
        if self._limits.has_just_failed_at(commands_in(sentence)):
            return True
        # "Try it again" repeats what the user did, which may have been by hand.
        repeats = not (sentence.code or sentence.block) and _TRIES_IT_OUT.search(self._step.step)
        if repeats and takes_a_person(self._limits.request.text):
            return True
        needs_approval = proposes_more_than_an_edit if is_an_edit else is_the_users_call
        return self.form != "report-back" and is_a_question(sentence.text) and needs_approval(said)

    def _is_sure_of_advice(self) -> bool:
        """What the user "can" run is mostly usage, unless it is to check what the agent did not."""
        sentence = self._sentence
        if not _MERELY_POSSIBLE.search(sentence.text):
            return self.form == "run" and not self._has_run_it()
        verifies = _TO_VERIFY.search(sentence.text) and any(map(is_a_check, commands_in(sentence)))
        return bool(verifies) and self._limits.has_run_nothing_since_its_edit

    def _is_sure_of_an_edit(self) -> bool:
        """An agent that has edited, and asks for one more edit, usually lacks a value that the user has."""
        sentence, limits = self._sentence, self._limits
        more_of_the_same = bool(_MORE_OF_THE_SAME.search(sentence.text))
        if self._step.manner == "advice":
            return more_of_the_same and limits.request.wants_everything
        if self._step.manner == "bare" and is_a_question(sentence.text):
            return False
        if not limits.edited or _spells_out_the_edit(sentence):
            return True
        return self._step.manner != "bare" and (more_of_the_same or bool(sentence.block))

    def _has_run_it(self) -> bool:
        """A command that the agent has just run is quoted so that the user can repeat it."""
        return self._limits.has_just_run([*self._sentence.code, *self._sentence.block.splitlines()[:1]])


def _is_optional_or_usage(sentence: Sentence, earlier: tuple[Sentence, ...]) -> bool:
    if earlier and _OPENS_A_CASE.search(earlier[-1].text):
        return True
    texts = (_NO_CONDITION.sub("", sentence.text), sentence.lead, sentence.heading)
    return any(cue.search(text) for text in texts for cue in (_ON_A_CONDITION, _USAGE, _NOT_HERE_AND_NOW))


def _spells_out_the_edit(sentence: Sentence) -> bool:
    """It names a file of the project and the new text, so the agent lacks nothing."""
    files = [code for code in sentence.code if FILE_NAME.match(code) and not code.startswith(("/", ".env"))]
    files += [code for code in sentence.code if code == ".env.example"]
    has_the_text = sentence.block or len(sentence.code) > len(files)
    return bool(files and has_the_text) and "your" not in sentence.text
