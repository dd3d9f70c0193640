"""Where the author says that both of two demands must hold, which makes a conflict between them likelier."""

from __future__ import annotations

from gates.pattern import Pattern

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from gates.text import Sentence

REACH = 5  # sentences that "both" can refer to

INSISTS = Pattern(
    r"\bboth\b[^.]{0,30}\b(?:requir|mandatory|must|hard|rules|non-?negotiable|"
    r"appl|hold|exactly|as written|true|matter)",
    r"\b(?:need|want|do|meet|follow|satisfy|obey|honou?r|with|make) both\b|^both[.!]",
    r"\bneither\b[^.]{0,20}(?:negotiable|optional|relaxed|debate)|\bno exceptions?\b|\bat the same time\b",
    r"(?:両方|どちらも|どっちも|いずれも|[2二] ?つ(?:とも|を同時)|どちらの条件も)[^。]{0,6}"
    r"(?:外せ|妥協でき|必須|守|満た|譲れ|やって|絶対|厳守|必ず|必要|マスト|お願い|実現)",
    r"例外は?(?:なし|なく|認め)|[、。]同時に|^同時に",
)
REFUSES_EXCEPTIONS = Pattern(
    r"\bboth\b.{0,40}\b(?:no exceptions?|non-?negotiable|"
    r"hard (?:requirement|constraint|rule)s|to the letter|exactly as)",
    r"\bneither\b.{0,20}negotiable",
    "例外は?(?:なし|認め)|(?:どちらも|どっちも|両方)[^。]{0,4}(?:譲れ|絶対|厳守)",
)


def insisted_on(prose: Sequence[Sentence]) -> Sequence[Sentence]:
    """The sentences around the first that insists."""
    at = next((index for index, ask in enumerate(prose) if INSISTS.search(ask.text)), None)
    return () if at is None else prose[max(at - REACH, 0) : at + REACH]
