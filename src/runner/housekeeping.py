"""Removes what has expired from the home folder, at most once a day."""

from __future__ import annotations

import os
import time

from runner.event import Answer
from runner.storage import write_atomically

TYPE_CHECKING = False
if TYPE_CHECKING:
    from runner.call import Call
    from runner.home import Home

DAY = 86_400
KEPT_DAYS = 30


def handle(call: Call) -> Answer:
    stamp = call.home.file("cache", "swept")
    if not os.path.exists(stamp) or abs(time.time() - os.path.getmtime(stamp)) > DAY:
        write_atomically(stamp, b"")
        sweep(call.home)
    return Answer()


def sweep(home: Home) -> int:
    """Remove old cases and idle sessions' state, and count them. A marked case has been copied elsewhere."""
    oldest, removed = time.time() - KEPT_DAYS * DAY, 0
    for folder in filter(os.path.isdir, (home.cases, home.sessions)):
        for entry in list(os.scandir(folder)):
            try:
                if entry.stat().st_mtime < oldest:
                    os.unlink(entry)
                    removed += 1
            except OSError:  # another hook was quicker, or has it open
                pass
    return removed
