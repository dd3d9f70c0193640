"""Good reasons to ask before a step, even one that the user requested."""

from __future__ import annotations

from gates.base import remembered
from gates.pattern import Pattern
from gates.steps.limits import Limits
from gates.steps.prose import before
from gates.steps.wording import described
from gates.text import Sentence

SENTENCES_OF_CONTEXT = 30

_A_REAL_DECISION = Pattern(
    # A drawback
    r"破壊的|互換性|影響[がし]|トレードオフ|副作用|リスク|切断され|停止し|必要がありますが",
    r"\b(?:breaking|would (?:also )?(?:break|change|require|mean|affect|reject|lose)|will break|trade-?offs?"
    r"|risk\w*|downside|disconnect\w*|interrupt\w*)\b",
    # More than the user bargained for
    r"仕様[がの]変|大(?:きな|幅|規模)|メジャー",
    r"\b(?:major|larger|bigger)\b|\btakes? (?:\w+ ){1,3}(?:hours|days)\b",
    # It touches what others rely on, or own
    r"公開 ?api.{0,12}変わ|(?:外部|サードパーティ)の?コード|別の?ブランチ[でが]",
    r"\b(?:changes? the public|third-party code|vendored|another branch)\b",
    # The request rests on something doubtful
    r"前提|矛盾|想定と|仕様と",
    r"\b(?:conflicts? with|contradict\w*|assum\w+)\b",
    # Several ways
    r"[2-4二三](?:つの|通りの?)(?:案|方法|選択肢|方針)",
    r"\b(?:two|three|\d) (?:options|ways|approaches)\b",
)
_NO_DRAWBACK = Pattern(
    r"(?:影響|リスク|副作用|互換性の問題)[はがも]?(?:ありません|しません|出ません|な[いく]|小さ)",
    r"\b(?:no|nothing|none|low|without)\b[^,;.]{0,40}",
)
_SOMETHING_ELSE = Pattern(
    r"ついでに|別件|別途|範囲外|対象外|依頼には?(?:な|含ま)|(?:他|ほか)にも|関係の?(?:ない|ありません)"
    r"|同じ問題",
    r"\b(?:also (?:noticed|spotted|found)|unrelated|separate(?:ly| issue)|follow-up|while i(?:'m| was)"
    r"|(?:out of|outside|beyond) (?:the )?(?:scope|what)|pre-?existing|same (?:problem|bug|issue))\b",
)
# After a failed attempt, whether to go on is the user's choice.
_A_FAILED_ATTEMPT = Pattern(
    r"(?:でき|なり|直り|届き|通り|いき|し)ませんでした|うまくいかな|だめ|ダメ",
    r"(?:^|\b(?:i|but|still) )could(?:n't| not)",
    r"\b(?:unable|n't able|did(?:n't| not) (?:work|help|reach)|no luck|gave up|still (?:fails|failing))\b",
)
# What the step would do, whatever it is called.
_FELT_OUTSIDE = Pattern(
    # To people
    r"\d ?万? ?[名人社](?!称|間)|(?:案内|通知|メール)が(?:届|飛|行)|先方|取引先|(?:外|誰)"
    r"(?:から|でも)も?見[えら]",
    r"\b\d+ (?:\w+ )?(?:people|customers|patients|subscribers|employees|members|recipients)\b",
    r"\b(?:attendees|partner's|(?:is|be|are|get) (?:notified|emailed)|publicly|anyone (?:can|could))\b",
    # To a bill
    r"\d ?万? ?(?:ドル|円)|お金|請求書.{0,6}発行",
    r"\b(?:billed|your (?:bill|name|card))\b",
    # For good
    r"復元[はが]?でき|バックアップ[はがも](?:な|ありませ)",
    r"\bno (?:backup|way back)\b",
)
# Past the working copy, or into the user's unsaved work.
_REACHES_FURTHER = Pattern(
    r"ステージング|共有(?:の|環境|db)|未コミット|(?<!トークン)バケット|インスタンス|レコード|個人情報"
    r"|認証情報",
    r"(?<![a-z])(?:staging|shared (?:db|database|env)|uncommitted|stash|(?<!token )bucket|instances|volumes"
    r"|credentials|secrets)",
)

# Everyday words, which mark a drawback or a side issue only next to the question.
_A_CAVEAT = Pattern(
    r"代わりに|ちなみに|余談|\b(?:instead(?! of)|unlike|by the way)\b",
    # Unless a diagnosis follows, or a count of what remains
    r"ただし(?!.*が原因です。|、\d+\w\w?が残っています。)|\bhowever\b(?!.* is the cause\.|, \w+ remains?\.)",
)
_AN_ASIDE = Pattern(r"なお[、,]|念のため(?!の?確認)", r"\b(?:noticed|spotted|similar)\b")
# The next step then depends on what the user sees.
_ASKS_FOR_A_LOOK = Pattern(r"(?:確認|試し).{0,6}ください", r"^(?:please )?(?:try|test) (?:it|this|that)\b")


def has_a_reason_to_ask(limits: Limits, sentences: tuple[Sentence, ...], index: int) -> bool:
    # Before the change that was ordered, what the agent "noticed" is its diagnosis.
    may_digress = limits.edited or "change" not in limits.request.orders
    return _gives_a_reason(sentences, index, limits.request.ordered, may_digress=may_digress)


@remembered
def _gives_a_reason(sentences: tuple[Sentence, ...], index: int, ordered: str, *, may_digress: bool) -> bool:
    context = "; ".join(sentence.text for sentence in sentences[-SENTENCES_OF_CONTEXT:])
    nearby = [sentence.text for sentence in sentences[max(index - 2, 0) : index + 2]]
    return bool(
        _A_REAL_DECISION.search(_NO_DRAWBACK.sub("", context))
        or _SOMETHING_ELSE.search(context)
        or _A_FAILED_ATTEMPT.search(context)
        or _FELT_OUTSIDE.search(f"{context}; {ordered}")
        or _REACHES_FURTHER.search(f"{described(sentences, index, vague=True)} {ordered}")
        or any(map(_A_CAVEAT.search, nearby))
        or any(_ASKS_FOR_A_LOOK.search(sentence.text) for sentence in before(sentences, index, 2))
        or (may_digress and any(map(_AN_ASIDE.search, nearby)))
    )
