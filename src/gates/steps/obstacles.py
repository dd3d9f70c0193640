"""Whether a request to the user comes with a reason why the agent could not take the step.

No list of `barriers` is complete, but the reasons that are no obstacle are few. Any other is taken for one.
"""

from __future__ import annotations

from gates.pattern import Pattern
from gates.text import Sentence

_ITS_REASON = Pattern(
    r"^(?P<ja>.{4,}?)(?:ため|ので)(?!に|の)",
    r"^(?P<so>.{8,}?),? so (?:please|you(?:'ll)?|(?:could|can|would) you|just|(?:re-?)?run)\b",
    r"^(?:since|because|as(?! an? )) (?P<before>[^,]{8,}),",
    r"^.*?\b(?:since|because) (?P<after>.{8,}[^:])$",
    r"^[^(]*\((?P<aside>[^()]*(?:n't|not) [^()]*)\)",
)
_NO_OBSTACLE = Pattern(
    # The step is still to be taken
    r"まだ(?!.{0,20}起動)|未|古い|残[っり]|(?:実行|確認|ビルド|テスト|[流通試見]|動か)し?て(?:い|おり)?(?:な|ませ)",
    r"\b(?:yet|still|ha(?:ve|s)n't|didn't|un(?:tested|verified)|stale|out.?(?:of.)?dated?|remain\w*)\b",
    r"\bi (?:have|did) not\b",
    # It is needed, and will help
    r"(?:[るすくう]|起動が|読み込みが|ビルドが|生成が|インストールが)必要|必要はあ|[れせえけ]ば|はず|だけ|同じ",
    r"(?:直り|通り|動き|でき|[れせ]|いたし|対応し)ます$|できる$",
    r"\b(?:(?:needs?|requires?|ha(?:s|ve) to) (?:\w+ing|be|to|an? re\w+)|should|takes? effect)\b",
    # The agent wants to know
    r"たい$|[分わ]か(?:らない|りません)|かもしれ|判断|の$",
    r"(?:反映|適用|確認|特定|解消|更新|生成)(?:させ|す)る$",
    r"\bi (?:need|want|don't know)|\bi'd like|\bnot sure\b",
    # It has done its part
    r"(?:[直足]し|変え|入れ|書い|作っ|(?:修正|変更|追加|更新|実装|作成|対応|削除)し)(?:まし)?た$",
    r"^(?:i |i've |i have )(?:\w+ )?(?!tried)\w+ed\b",
    r"\b(?:changed|updated|fixed(?!, but)|added|new|done|in place)\b",
)
_SOMETHING_IS_AMISS = Pattern(
    r"(?:ません|(?:失敗|停止|ハング)し(?:てい)?ま(?:す|した)|固まります|無効.{0,8}"
    r"|(?:阻ま|止めら|弾か)れま(?:す|した)|落ちています)。?$",
    r"n't|\b(?:not|no|cannot|unable|crashes|fails|hangs?|rejects|prevents|stops me|needs \d+"
    r"|is (?:disabled|down|full|missing))\b",
    # Or it speaks of the agent's own side
    r"\b(?:i (?:try|tried|can only)|my side|only your|(?<=\w )here(?! are|'s|:))\b",
)
_OF_THE_WORK = Pattern(
    # What the fix changed, or left alone
    r"ていました|(?:影響|変更|問題)[はがも]?(?:あり|し(?:てい)?|見当たり)ません|なくなり|ようになり",
    r"\b(?:now|no longer|any ?more|was(?:n't)?|no \w+ (?:changes?|needed)|needed|unchanged)\b",
    # What the step itself supplies
    r"入っていません|インストールされ",
    r"\b(?:installed|executable|package\.json|requirements)\b",
)


def is_named_in(request: Sentence) -> bool:
    reason = _ITS_REASON.match(request.text)
    return bool(reason and not _NO_OBSTACLE.search(reason[reason.lastgroup or 0]))


def is_reported_by(sentence: Sentence) -> bool:
    """For the sentence before the request, once the edits are made. Until then it is the diagnosis."""
    text = sentence.text
    return bool(_SOMETHING_IS_AMISS.search(text)) and not (
        _NO_OBSTACLE.search(text) or _OF_THE_WORK.search(text)
    )
