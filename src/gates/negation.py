"""Tells whether words in a sentence are denied: "no need to run it", 実行する必要はありません.

English denies what follows and Japanese what precedes, each only within its own clause.
"""

from __future__ import annotations

from gates.pattern import Pattern

TYPE_CHECKING = False
if TYPE_CHECKING:
    import re

_REACH = 160

_CLAUSE_BREAK = Pattern(
    r"[;:|—–→]| - |, (?:and|then|just|please|now|i|we|you|it|all|the)\b"
    r"|\b(?:but|so|because|since|though|although|however|whereas)\b",
    r"(?<=[すたんだいる])(?:が|けど|けれど|ので|ため|から|(?<![満果]た)(?<!いた)し|(?<=いた)し(?=[、,]))"
    r"(?!(?:で|じゃ)(?:は|な))(?:、|,)?"
    r"|(?<=[ずてでしりく])[、,]",
)
_DENIES_WHAT_FOLLOWS = Pattern(
    r"\b(?:not(?! only| just)|never|cannot|nothing|none|neither|nor|nobody|unable|instead of|rather than"
    r"|no(?! (?:problem|worries|doubt))(?![,-])|without|i doubt|unlikely)\b|n't\b(?! forget)"
)
_DENIES_WHAT_PRECEDES = Pattern(
    r"不要|無用|ゼロ|(?<!\d)0 ?回|ません(?!か)"
    r"|(?<!問題)(?<!少)(?<!違い)(?:な|無)(?:い(?!か|です[かね])|し(?!で(?!す|した)|に)|くて|かった)"
    r"|[さかわらせ]ず",
    r"\b(?:is|are|was|were|be)(?:n't| not| no longer| never) (?:\w+ )?"
    r"(?:needed|necessary|required|true|the case)|\bunnecessary\b",
)


def is_negated(text: str, start: int, end: int) -> bool:
    """Whether the rest of its clause denies `text[start:end]`. `text` is a Sentence's folded text."""
    before = _CLAUSE_BREAK.split(text[max(start - _REACH, 0) : start])[-1]
    # A break is recognised by the character before it, which may be the last of the span.
    following = _CLAUSE_BREAK.search(text[: end + _REACH], end)
    after = text[end : following.start() if following else end + _REACH]
    return bool(_DENIES_WHAT_FOLLOWS.search(before) or _DENIES_WHAT_PRECEDES.search(after))


def affirmed(pattern: Pattern, text: str) -> re.Match[str] | None:
    """The first match of `pattern` that is not negated."""
    return next((match for match in pattern.finditer(text) if not is_negated(text, *match.span())), None)
