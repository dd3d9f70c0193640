"""From corrections to candidates. The hook comes here only when there is something new."""

from __future__ import annotations

from gates.base import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sekisho.learning.meaning.gist import Gist

    # In which of the files of corrections, and at which byte.
    Place = tuple[int, int]

REPEATED = 3
MAX_EVIDENCE = 3


class Correction(Record):
    """`text` is what the owner said, and `reply` what the agent had said. Both are redacted."""

    __slots__ = ("text", "reply", "ts", "skill")

    def __init__(self, text: str, reply: str = "", ts: str = "", skill: str = "") -> None:
        self.text = text
        self.reply = reply
        self.ts = ts
        self.skill = skill

    @property
    def day(self) -> str:
        """On the owner's own calendar."""
        from datetime import datetime

        try:
            return datetime.fromisoformat(self.ts).astimezone().date().isoformat()
        except (ValueError, OverflowError, OSError):
            return self.ts[:10]


class Candidate(Record):
    """A proposed rule. It comes from corrections, the latest at `places`, or from the catches of `gate`."""

    __slots__ = ("id", "text", "gist", "count", "places", "gate")

    def __init__(
        self, id: str, text: str, gist: Gist, count: int = 0, places: tuple[Place, ...] = (), gate: str = ""
    ) -> None:
        self.id = id
        self.text = text
        self.gist = gist
        self.count = count
        self.places = places
        self.gate = gate

    def weight(self) -> tuple[int, tuple[Place, ...]]:
        """Greatest for the most repeated, and among equals for the latest."""
        return self.count, self.places[-1:]
