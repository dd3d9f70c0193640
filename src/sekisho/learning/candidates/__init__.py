"""From corrections to candidates. The hook comes here only when there is something new."""

from __future__ import annotations

import time

from gates.base import Record
from gates.pattern import Pattern

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sekisho.learning.meaning.gist import Gist

    # In which of the files of corrections, and at which byte.
    Place = tuple[int, int]

REPEATED = 3
MAX_EVIDENCE = 3

_UTC = Pattern(r"(20\d\d)-(\d\d)-(\d\d)T(\d\d):(\d\d)[\d:.]*(?:Z|\+00:00)")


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
        """On the owner's own calendar. Only a time in UTC needs converting."""
        if not (utc := _UTC.fullmatch(self.ts)):
            return self.ts[:10]
        year, month, day, hour, minute = map(int, utc.groups())
        seconds = time.mktime((year, month, day, hour, minute, 0, 0, 0, 0)) - time.timezone
        return time.strftime("%Y-%m-%d", time.localtime(seconds))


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
