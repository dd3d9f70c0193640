"""The latest figures, stored so that a session can show them without reading any history."""

from __future__ import annotations

import time

from runner import jsonio
from runner.storage import moment, read_bytes, write_atomically
from sekisho.report.figures import MAX_COUNT, Counts

TYPE_CHECKING = False
if TYPE_CHECKING:
    from runner.home import Home

_PARTS = ("counts", "before", "after")


class Summary:
    """The last seven days, the baseline, and the part of those days since the install, as of `at`."""

    def __init__(self, counts: Counts, before: Counts, after: Counts, at: float = 0) -> None:
        self.counts = counts
        self.before = before
        self.after = after
        self.at = at or time.time()


def save_summary(home: Home, summary: Summary) -> None:
    parts = {part: getattr(summary, part).fields() for part in _PARTS}
    try:
        write_atomically(_path(home), jsonio.dump({"v": 1, "at": summary.at} | parts))
    except OSError:  # it is only a cache
        pass


def load_summary(home: Home) -> Summary | None:
    stored = jsonio.parse_object(read_bytes(_path(home)) or b"") or {}
    try:
        counts, before, after = (
            Counts(*(_count(stored[part][n]) for n in Counts.__slots__)) for part in _PARTS
        )
        return Summary(counts, before, after, moment(stored["at"])) if stored["v"] == 1 else None
    except (KeyError, TypeError, ValueError):
        return None


def _count(stored: int) -> int:
    if not 0 <= stored <= MAX_COUNT:
        raise ValueError(stored)
    return int(stored)


def _path(home: Home) -> str:
    return home.file("cache", "report.json")
