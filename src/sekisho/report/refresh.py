"""Measures the history in a process of its own, so that no session waits for it."""

from __future__ import annotations

import os
import sys
import time

from runner.event import Answer
from runner.home import Home
from runner.storage import Lock, write_atomically
from sekisho.install.record import first_installed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from runner.call import Call

FRESH_SECONDS = 600


def handle(call: Call) -> Answer:
    """At either end of a session."""
    if (
        call.settings.session_report
        and first_installed(call.home)
        and is_due(_stamp(call.home), FRESH_SECONDS)
    ):
        start_in_background(call.home)
    return Answer()


def is_due(stamp: str, seconds: float) -> bool:
    """Whether the file `stamp` was last written more than `seconds` ago."""
    try:
        return abs(time.time() - os.path.getmtime(stamp)) > seconds
    except OSError:
        return True


def start_in_background(home: Home) -> None:
    """Bring the figures up to date, and keep the baseline if it has not been kept yet."""
    import subprocess

    write_atomically(_stamp(home), b"")
    child = subprocess.Popen(
        [sys.executable, "-I", "-m", __name__, home.path],
        # A client waits for as long as anything holds the hook's pipes.
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        cwd=os.path.dirname(sys.executable),  # Windows could not delete a project that it stood in
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0)
        | getattr(subprocess, "IDLE_PRIORITY_CLASS", 0),
    )
    child.returncode = 0  # nobody will wait for it, and Popen should not warn of that


def refresh(home: Home) -> None:
    from runner.decide import Failure
    from runner.ledger import Ledger
    from sekisho.report.build import Scope, build
    from sekisho.report.period import Period

    try:
        with Lock(home.file("cache", "refresh.lock")):
            build(home, Period.last(), Scope())
    except TimeoutError:  # another process is at it
        pass
    except Exception as error:
        Ledger(home, home.error_log).fail(Failure.of("report", error))


def _stamp(home: Home) -> str:
    return home.file("cache", "refreshed")


if __name__ == "__main__":
    if hasattr(os, "nice"):
        os.nice(10)
    refresh(Home(sys.argv[1]))
