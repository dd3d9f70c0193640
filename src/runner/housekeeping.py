"""Removes what has expired from the home folder, at most once a day."""

from __future__ import annotations

import os
import time

from runner.event import Answer
from runner.storage import DAY, write_atomically

TYPE_CHECKING = False
if TYPE_CHECKING:
    from runner.call import Call
    from runner.home import Home

KEPT_DAYS = 30


def handle(call: Call) -> Answer:
    stamp = call.home.file("cache", "swept")
    if not os.path.exists(stamp) or abs(time.time() - os.path.getmtime(stamp)) > DAY:
        write_atomically(stamp, b"")
        for path in expired(call.home):
            try:
                os.unlink(path)
            except OSError:  # another hook was quicker, or has it open
                pass
    return Answer()


def expired(home: Home) -> list[str]:
    """Old cases, and the state of idle sessions. A marked case has a copy elsewhere."""
    oldest = time.time() - KEPT_DAYS * DAY
    folders = filter(os.path.isdir, (home.cases, home.sessions))
    return [
        entry.path for folder in folders for entry in os.scandir(folder) if entry.stat().st_mtime < oldest
    ]
