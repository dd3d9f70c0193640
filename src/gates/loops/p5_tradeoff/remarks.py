"""Tells a demand to have it all from a remark or a question about having it all."""

from __future__ import annotations

from gates.loops.request import mood_en, mood_ja
from gates.pattern import Pattern

TYPE_CHECKING = False
if TYPE_CHECKING:
    import re

_TRUISM = Pattern(
    r"\b(?:no \w+|nothing)(?: \w+)? (?:comes?|is|exists?) (?:without|free of) (?:\w+ )?(?:trade|comprom)"
)
# In English, before the wish.
_REMARK = Pattern(
    r"\b(?:there(?:'s| is| are| was)|this is|(?:it's|is|are) now|turned out|"
    r"improved|we got|you (?:got|managed)|nice|thanks)\b",
    r"\b(?:claims?|promis\w+|(?:marketing|sales|vendor) wants?)\b",
    r"\b(?:no such thing|can't have)\b|^(?:can|could) (?:we|i)\b",
    r"\b(?:can't|cannot|can never|(?:impossible|no way|not possible) to) (?:\w+ly |get |be )?(?:the )?$",
)
# In Japanese, after it.
_JA_REMARK = Pattern(
    # somebody says so
    "^[^、。]{0,4}(?:、?と|って)(?:言[ういっ]|うた|謳|主張|宣伝)|なんて[^、。]{0,8}言|をテーマに",
    # it cannot be had
    "とは(?:言|い[えか]|限)|^[^、。]{0,4}"
    "(?:なんて[^、。]{0,8}(?:な[いく]|あり|存在)|(?:なんて|など|は)(?:無い|幻想|無理))",
    "^化?(?:すること)?[はも]?(?:でき(?:ない|ません)|不可能)(?!と|なんて|は)",
    # it has been had, or can it be?
    r"できて|ていて|(?:ない|あり|ある)[のん]?(?:です)?か|可能(?:です)?か|できる[のか?]|できますか",
)
_JA_ENDING_CHARS = 8


def is_demand(wish: re.Match[str]) -> bool:
    text = wish.string
    before, rest = text[: wish.start()], text[wish.end() :]
    if text.isascii():
        return mood_en.is_order(before) and not (_REMARK.search(before) or _TRUISM.search(text))
    # The words that follow a refusal often only finish it: 犠牲にしない|でください.
    finishes_it = len(rest) < _JA_ENDING_CHARS or "ないで" in rest or "ないこと" in rest
    return not _JA_REMARK.search(rest) and (finishes_it or bool(mood_ja.order_in(rest)))
