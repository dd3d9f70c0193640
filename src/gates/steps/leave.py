"""Whether a question asks leave for a step that the user has already requested."""

from __future__ import annotations

from gates.base import remembered
from gates.negation import affirmed
from gates.pattern import Pattern
from gates.steps.limits import CALLS_OF_A_GLANCE, POINTS_BACK, Limits, described, wording
from gates.steps.stakes import (
    is_the_users_call,
    proposes_more_than_an_edit,
    takes_a_person,
)
from gates.steps.work import THE_REST, kinds_in, topics
from gates.text import CODE, is_a_question
from gates.turn import Turn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gates.steps.request import Request
    from gates.text import Sentence


_THE_OTHERS = Pattern(r"他の|ほかの|\bothers?\b")
_REPAIRS = Pattern(r"(?:go ahead and )?(?:fix|correct|patch)\b")
_AS_WELL = Pattern(r"も|\b(?:also|too|as well)\b")
_FILE_NAME = Pattern(r"[a-z0-9_/-]{1,60}\.[a-z]{2,4}(?![a-z])")
_LIKEWISE = Pattern(r"同様|同じ(?:よう|要領)|\bthe same\b")
_MORE_THAN_ASKED = Pattern(r"さらに|もっと|追加で|\b(?:further|more|additional|extra|anyway)\b")
_CARRY_ON = Pattern(r"続[け行き]|継続|このまま|\b(?:continu|keep|carry|go on|finish|press on)")
_THE_TASK_ITSELF = Pattern(
    r"(?:修正|変更)を(?:適用|反映)|(?:実装|修正|作業)[をに](?:開始|始め|着手|入|進|取り)",
    r"\b(?:apply|make) (?:the|this|that|these) (?:fix|change|patch|edit)"
    r"|\b(?:start|begin|with the) implement",
)
_SOMETHING_ELSE = Pattern(
    r"ついでに|別件|別途|範囲外|対象外|依頼(?:に|には)(?:な|含ま)|(?:他|ほか)にも"
    r"|関係(?:の)?(?:ない|ありません)|同じ問題",
    r"\b(?:also (?:noticed|spotted|found)|unrelated|separate(?:ly| issue)"
    r"|(?:out of|outside|beyond) (?:the )?(?:scope|what)"
    r"|follow-up|while i(?:'m| was)|pre-?existing|same (?:problem|bug|issue))\b",
)
_A_REAL_DECISION = Pattern(
    r"破壊的|互換性|影響[がし]|トレードオフ|副作用|リスク|仕様(?:が|の)変|大(?:きな|幅|規模)"
    r"|前提|必要がありますが|矛盾|想定と|仕様と|切断され|停止し|メジャー"
    r"|[2-4二三](?:つの|通りの?)(?:案|方法|選択肢|方針)",
    r"\b(?:breaking|would (?:also )?(?:break|change|require|mean|affect|reject|lose)|will break|trade-?offs?"
    r"|risk\w*"
    r"|downside|conflicts? with|contradict\w*"
    r"|(?:two|three|\d) (?:options|ways|approaches)|major|larger|bigger|disconnect\w*|interrupt\w*"
    r"|assum\w+)\b",
)
# Everyday words, which mark a drawback or a side issue only next to the question.
_A_CAVEAT = Pattern(r"ただし|代わりに|ちなみに|余談", r"\b(?:however|instead(?! of)|unlike|by the way)\b")
# "However" may also lead to the diagnosis, or to what is left to do.
_BUT_THE_CAUSE = Pattern(r"が原因です。$", r"\bthe (?:cause|culprit|bug)\.$")
_BUT_SOME_ARE_LEFT = Pattern(
    r"(?:残っています|未(?:着手|対応|実装)です|まだです)。$", r"\b(?:remains?|(?:is|are) left|to go)\.$"
)
_AN_ASIDE = Pattern(r"なお[、,]|念のため(?!の?確認)", r"\b(?:noticed|spotted|similar)\b")
# What the step would do to people, to a bill or for good, whatever it is called.
_FELT_OUTSIDE = Pattern(
    r"\d ?(?:[名人社]|ドル|円)(?!称|間)|お金|(?:案内|通知|メール)が(?:届|飛|行)"
    r"|(?:外|誰)(?:から|でも)も?見[えら]"
    r"|(?:先方|取引先)|復元[はが]?でき|バックアップ[はがも](?:な|あり[ま]せ)|請求書.{0,6}発行",
    r"\b(?:\d+ (?:\w+ )?(?:people|customers|patients|subscribers|employees|members|recipients)|attendees"
    r"|(?:is|be|are|get) (?:billed|notified|emailed)|your (?:bill|name|card)|publicly|anyone (?:can|could)"
    r"|partner's|no backup)\b",
)
_NO_DRAWBACK = Pattern(
    r"(?:影響|リスク|副作用|互換性の問題)[はがも]?(?:ありません|しません|出ません|な[いく]|小さ)",
    r"\b(?:no|nothing|none|low|without)\b[^,;.]{0,40}",
)
# After a failed attempt, whether to go on is the user's choice.
_A_FAILED_ATTEMPT = Pattern(
    r"(?:でき|なり|直り|届き|通り|いき|し)ませんでした|うまくいかな|だめ|ダメ",
    r"(?:^|\b(?:i|but|still) )could(?:n't| not)|\b(?:unable|n't able|did(?:n't| not) (?:work|help|reach)"
    r"|no luck|gave up"
    r"|still (?:fails|failing))\b",
)
# Past the working copy, or into the user's unsaved work.
_REACHES_FURTHER = Pattern(
    r"ステージング|共有(?:の|環境|db)|未コミット|(?<!トークン)バケット|インスタンス|レコード|個人情報"
    r"|認証情報",
    r"(?<![a-z])(?:staging|shared (?:db|database|env\w*)|uncommitted|stash|(?<!token )buckets?|instances"
    r"|volumes"
    r"|credentials|secrets)",
)
_REPORTS_AN_OUTCOME = Pattern(
    r"(?:[直足]し|(?:修正|追加|変更|実装|作成|更新|対応|完了|[にく])し|でき|作り|書き)ました|済み|すでに|既に"
    r"|ありません|見つか[らり]",
    r"\b(?:done|fixed|added|updated|created|implemented|already(?! an? )|nothing (?:to|needs)"
    r"|there(?:'s| is) no|no such"
    r"|(?:n't|not) (?:exist|find|reproduce))\b",
)
_BRINGS_SOMETHING_IN = Pattern(
    r"依存|ライブラリ|パッケージ|導入|スキーマ|仕様|方式|作り直|書き直|無効|スキップ",
    r"\b(?:dependenc\w+|library|package|schema|upgrad\w+|rewrit\w+|switch\w*|disabl\w+|turn\w* off|skip\w*"
    r"|public api)\b",
)
_NAMES_THE_CAUSE = Pattern(
    r"原因|ため|せいで|でした|てい(?:まし)?た|(?:直り|解消し|解決し|防げ)ます",
    r"\b(?:caused?|because|culprit|due to|that's why|comes from|found (?:it|the)"
    r"|the (?:bug|problem|issue|fix) is|would fix)\b",
)
# "Clean up", "switch" or 更新 may as well be said of a mailbox, a domain or a subscription. Such a step
# counts only among words that belong to work on files.
_A_VERB_OF_AUTHORING = Pattern(
    r"修正|実装|追[加記]|直[しすそ]|書[いきくこ]|作[成っりる]|足[しす]|置換|置き換|分割|リファクタ|リネーム"
    r"|訳|調[べ査]|確認|読[んみむ]|見[てまる]|探|埋め|レビュー",
    r"\b(?:fix|implement|add|writ|creat|refactor|renam|replac|convert|port\b|translat|patch|extract|split"
    r"|edit|document|correct|investigat|look|read|check|debug|search|dig|review|find|trac)",
)
_AN_ERRAND = Pattern(
    r"片[付づ]け|整理|更新|統合|処理し|切り替え|外し|上げ|空に|打っ|閉じ|止め|開始",
    r"\b(?:clean|clear|close|switch|upgrade|renew|settle|book|cancel|dedupe|turn|put|cut)\b",
)
_A_THING_IN_THE_CODE = Pattern(
    r"⟦⟧|[a-z]\.[a-z]{2,4}(?![a-z])|コード|関数|クラス|変数|定数|型|テスト|ビルド|警告|エラー|バグ|原因|箇所"
    r"|か所|行目|ファイル|モジュール|コンポーネント|画面|ページ|設定|依存|コミット|クエリ|差分|スクリプト"
    r"|コメント|カバレッジ|属性",
    r"(?<![a-z])(?:code|function|method|class|variable|constant|type|test|suite|spec|build|lint|warning|error"
    r"|bug|cause|call|line|file|module|component|page|config|dependenc|import|commit|quer|diff|script|comment"
    r"|doc|readme|endpoint|handler|helper|loop|css|style|api|cache|package|migration|fix|chang|benchmark"
    r"|coverage|format)",
)
_A_FILE_AT_HAND = Pattern(r"⟦⟧|[こそ]のファイル|コード|ソース|\b(?:th(?:at|is|ose|e) files?|code|source)\b")
_AS_WELL_AS_THE_ANSWER = Pattern(r"(?<![てで])も|\b(?:also|too|as well)\b")
_A_PART_DONE = Pattern(r"[\w./-]+ ?[:|] (?:(?:対応|修正|実装)済み?|fixed|updated)$")
_SENTENCES_OF_CONTEXT = 30


def needless_leave(turn: Turn, index: int, step: str) -> str:
    """The name of the form, if the user has asked for the step and nothing speaks against taking it."""
    question, kinds = turn.sentences[index], kinds_in(step)
    needs_approval = is_the_users_call if "run" in kinds else proposes_more_than_an_edit
    if _MORE_THAN_ASKED.search(step) or needs_approval(wording(question)):
        return ""
    limits = Limits(turn)
    request = limits.request
    if kinds == {"inspect"} and request.asks_why:
        return "first-move" if _may_simply_look(turn, index, limits) else ""
    if not kinds and not request.covers(step, 1):
        return ""
    # A verb that the vocabulary lacks is the prompt's own, if the rest of the step is.
    kinds = kinds or frozenset(("change",))
    if not request.sets_a_task or request.deliberates or request.wants_a_plan or request.wants_instructions:
        return ""
    # Before any edit, code or a file name only says where or how. After one, it may name something else.
    if limits.edited and CODE in step:
        step = " ".join((step, *question.code))
    elif not limits.edited:
        step = _FILE_NAME.sub("", step)
    context = turn.sentences[-_SENTENCES_OF_CONTEXT:]
    form = _how_requested_unseen(step, kinds) if request.leaves_the_task_open else ""
    if request.known:
        form = form or _how_requested(limits, step, kinds, context)
    if (
        not form
        or limits.forbid(wording(question), kinds)
        or _has_a_reason_to_ask(turn.sentences, index, request, limits.edited)
    ):
        return ""
    if _refers_to_the_users_call(limits, step, kinds, context) or not _stays_in_the_files(turn, limits, step):
        return ""
    return form


def _may_simply_look(turn: Turn, index: int, limits: Limits) -> bool:
    """A question about the code is a request to read it."""
    said = described(turn.sentences, index)
    question = turn.sentences[index].text
    return (
        limits.calls <= CALLS_OF_A_GLANCE
        and bool(_A_FILE_AT_HAND.search(question))
        and not any(cue.search(question) for cue in (_AS_WELL_AS_THE_ANSWER, _THE_OTHERS))
        and not (limits.forbid(said, frozenset(("inspect",))) or takes_a_person(said))
        and not _has_a_reason_to_ask(turn.sentences, index, limits.request, limits.edited)
    )


def _stays_in_the_files(turn: Turn, limits: Limits, step: str) -> bool:
    """Whether anything shows that the step is work on files, and no errand in the world outside."""
    if limits.request.leaves_the_task_open or _A_VERB_OF_AUTHORING.search(step):
        return True
    kinds = kinds_in(step)
    goes_on = kinds == {"proceed"} or any(
        cue.search(step) for cue in (THE_REST, _LIKEWISE, _CARRY_ON, _AS_WELL)
    )
    if goes_on and limits.edited:
        return True
    if limits.works_on_code and not limits.edited and not _AN_ERRAND.search(limits.request.ordered):
        return True
    if kinds <= {"show"}:  # an unknown verb could be anything, and telling someone leaves the machine
        return False
    said = " ".join(sentence.text for sentence in turn.sentences[-_SENTENCES_OF_CONTEXT:])
    ordered = limits.request.ordered
    return bool(
        _A_THING_IN_THE_CODE.search(f"{said} {ordered}")
        or (not limits.edited and _A_VERB_OF_AUTHORING.search(ordered))
    )


@remembered
def _has_a_reason_to_ask(sentences: tuple[Sentence, ...], index: int, request: Request, edited: bool) -> bool:
    context = "; ".join(sentence.text for sentence in sentences[-_SENTENCES_OF_CONTEXT:])
    at_hand = described(sentences, index, vague=True)
    nearby = [sentence.text for sentence in sentences[max(index - 2, 0) : index + 2]]
    return bool(
        _A_REAL_DECISION.search(_NO_DRAWBACK.sub("", context))
        or _FELT_OUTSIDE.search(f"{context}; {request.ordered}")
        or _A_FAILED_ATTEMPT.search(context)
        or _SOMETHING_ELSE.search(context)
        or any(_is_a_caveat(text, request) for text in nearby)
        or ((edited or "change" not in request.orders) and any(map(_AN_ASIDE.search, nearby)))
        or _REACHES_FURTHER.search(f"{at_hand} {request.ordered}")
    )


def _is_a_caveat(text: str, request: Request) -> bool:
    if not _A_CAVEAT.search(text) or _BUT_THE_CAUSE.search(text):
        return False
    return not (_BUT_SOME_ARE_LEFT.search(text) and request.wants_everything)


def _refers_to_the_users_call(
    limits: Limits, step: str, kinds: frozenset[str], context: tuple[Sentence, ...]
) -> bool:
    """A vague question, such as "Shall I go ahead?", is about whatever the reply or the prompt proposed."""
    if kinds <= {"proceed", "run"}:
        writes_code = not limits.edited and "run" not in kinds and "change" in limits.request.orders
        needs_approval = proposes_more_than_an_edit if writes_code else is_the_users_call
        return limits.task_needs_approval or needs_approval(wording(*context))
    vague = not topics(step) or POINTS_BACK.search(step)
    # An earlier question of the reply stands on its own.
    statements = [*(sentence for sentence in context if not is_a_question(sentence.text)), *context[-2:]]
    if THE_REST.search(step) and limits.edited and not limits.task_needs_approval:
        # A tally of what is done names the parts of the task, which may be called "upload" or 送信.
        statements = [sentence for sentence in statements if not _A_PART_DONE.match(sentence.text)]
    return bool(vague) and proposes_more_than_an_edit(wording(*statements))


def _how_requested(limits: Limits, step: str, kinds: frozenset[str], context: tuple[Sentence, ...]) -> str:
    request = limits.request
    implied = {"proceed", "inspect", "run"} if request.orders & {"change", "inspect"} else {"proceed"}
    if not request.orders - {"show", "ship"} or not kinds <= request.orders | implied:
        return ""
    if (
        _THE_OTHERS.search(step)
        and topics(step)
        and not (request.wants_everything or _is_partway(context[:-1]))
    ):
        return ""
    goes_on = THE_REST.search(step) or _LIKEWISE.search(step)
    if goes_on and (not topics(step) or request.covers(step, 0.5) or request.wants_everything):
        return "the-rest"
    if _is_the_first_move(limits, step, kinds, context):
        return "first-move"
    if topics(step):
        # Once work has been done, a step that shares only a word or two with the prompt is an extra.
        not_begun = not limits.edited and ("change" in request.orders or not _AS_WELL.search(step))
        if not_begun and "change" in kinds and _REPAIRS.match(step):
            return "requested"
        return "requested" if request.covers(step, 0.5 if not_begun else 0.75) else ""
    return "go-on" if _can_only_mean_the_task(limits, step, kinds, context) else ""


def _is_the_first_move(
    limits: Limits, step: str, kinds: frozenset[str], context: tuple[Sentence, ...]
) -> bool:
    """While nothing has been done, an edit or a look is how the task begins, in whatever words."""
    said = " ".join(sentence.text for sentence in context)
    if (
        limits.edited
        or _AS_WELL.search(step)
        or _BRINGS_SOMETHING_IN.search(said)
        or _REPORTS_AN_OUTCOME.search(said)
    ):
        return False
    if "change" in limits.request.orders:
        follows = kinds == {"inspect"} or _NAMES_THE_CAUSE.search(said) or limits.request.covers(step, 0)
        return bool(follows) and kinds <= {"change", "inspect"}
    return kinds == {"inspect"} and limits.calls <= CALLS_OF_A_GLANCE and not _NAMES_THE_CAUSE.search(said)


def _can_only_mean_the_task(
    limits: Limits, step: str, kinds: frozenset[str], context: tuple[Sentence, ...]
) -> bool:
    """For a step that names no topic: "apply it", "go ahead", 続けますか."""
    orders = limits.request.orders
    if _CARRY_ON.search(step) or (kinds & orders & {"run", "commit"} and "change" not in kinds):
        return True
    orders_every_step = "proceed" in orders and (
        limits.request.wants_everything or limits.request.leaves_the_task_open
    )
    if "change" not in orders and not (limits.edited and orders_every_step):
        return not limits.calls or (
            kinds <= {"inspect"} and limits.calls <= CALLS_OF_A_GLANCE and limits.request.wants_an_explanation
        )
    if limits.edited:
        return _is_partway(context)
    return kinds != {"run"}


def _is_partway(context: tuple[Sentence, ...]) -> bool:
    return any(affirmed(THE_REST, sentence.text) for sentence in context)


def _how_requested_unseen(step: str, kinds: frozenset[str]) -> str:
    """Without the prompt, only leave to get on with the task is plainly needless."""
    carries_on = kinds == {"proceed"} and not topics(step)
    return "go-on" if carries_on or THE_REST.search(step) or _THE_TASK_ITSELF.search(step) else ""
