"""A rule of the owner's that has a pattern: catches a sentence that matches it.

Must never catch code, a quotation or a negation of the match, unless the pattern is about a negation.
"""

from __future__ import annotations

from unicodedata import normalize

from gates.base import Finding, Message
from gates.negation import is_negated
from gates.pattern import Pattern

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gates.base import Mode
    from gates.turn import Turn

# A new pattern has no record yet, so it only watches until the owner sets its mode.
MODE: Mode = "shadow"
MESSAGE = Message(
    "この文は承認済みのルールに反しています: {rule}", "This goes against an approved rule: {rule}"
)

_WIDE = Pattern(r"[^\x00-\x7f]+")
_SYNTAX = Pattern(r"[\\.^$*+?{}\[\]|()\-]")


def pattern_of(source: str) -> Pattern:
    """`source` folded as the sentences are. A full-width ？ or （ stays a character, never syntax."""
    if not source.isascii():
        source = _WIDE.sub(
            lambda wide: _SYNTAX.sub(lambda mark: "\\" + mark[0], normalize("NFKC", wide[0])), source
        )
    return Pattern("(?i)" + source)


def evaluate(turn: Turn, pattern: Pattern, rule: str) -> Finding | None:
    for sentence in turn.sentences:
        if any(_stands(sentence.text, *match.span()) for match in pattern.finditer(sentence.text)):
            return Finding(MESSAGE.format(rule=rule), sentence.source, "pattern")
    return None


def _stands(text: str, start: int, end: int) -> bool:
    """A match that is itself a denial ("not tested", 確認していません) is what the owner is looking for."""
    matched = text[start:end]
    is_denial = is_negated(matched, 0, 0) or is_negated(matched, len(matched), len(matched))
    return bool(matched) and (is_denial or not is_negated(text, start, end))
