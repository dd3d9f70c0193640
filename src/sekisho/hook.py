"""The hook process: `python -I -m sekisho.hook HOST EVENT [GATE ...]`.

Whatever happens, it exits 0 in bounded time, having printed nothing or one ASCII JSON object.
"""

from __future__ import annotations

import _thread
import gc
import os
import sys
import time

if __name__ == "__main__":
    from runner import quick_import

    gc.disable()  # the process is over before garbage could matter
    quick_import.use_for("gates", "runner", "sekisho")

from runner import hosts, jsonio
from runner.call import Call, Deadline
from runner.decide import Failure
from runner.event import Answer
from runner.home import Home
from runner.ledger import Ledger
from runner.pattern_cache import PatternCache

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from runner.event import EventKind

MAX_INPUT_BYTES = 1 << 26

# Each step is a module with `handle(call) -> Answer`. One that fails is recorded, and the rest go on.
STEPS: dict[EventKind, tuple[str, ...]] = {
    "stop": ("runner.stop", "runner.notices"),
    "prompt": ("runner.prompt", "sekisho.learning.on_prompt", "runner.notices"),
    "session-start": (
        "sekisho.learning.on_start",
        "sekisho.report.greeting",
        "sekisho.install.selfcheck",
        "runner.notices",
        "runner.housekeeping",
    ),
    "session-end": ("sekisho.learning.on_end", "sekisho.report.refresh"),
}


def main() -> None:
    arguments, deadline = sys.argv[1:], Deadline()
    try:
        home = Home()
        log = _log_of(arguments, home)
        _thread.start_new_thread(_exit_at, (deadline, log))
        try:
            with PatternCache(home):
                with open(0, "rb", closefd=False) as stdin:
                    output = respond(arguments, stdin.read(MAX_INPUT_BYTES + 1), home, deadline)
                with open(1, "wb", closefd=False) as stdout:
                    stdout.write(output)
        except BaseException as error:
            log.fail(Failure.of("runner", error))
    finally:
        # Also skips the interpreter's clean-up, which takes a tenth of a start.
        os._exit(0)


def respond(arguments: Sequence[str], stdin: bytes, home: Home, deadline: Deadline | None = None) -> bytes:
    log = _log_of(arguments, home)
    kind = next((kind for kind in STEPS if kind in arguments[1:2]), None)
    if kind is None or arguments[0] not in hosts.NAMES:
        log.fail(Failure("runner", "usage: sekisho.hook HOST EVENT [GATE ...]"))
    elif len(stdin) > MAX_INPUT_BYTES:
        log.skip("input-too-large")
    elif (payload := jsonio.parse_object(stdin)) is None:
        log.skip("invalid-json")
    else:
        host_name, _, *only = arguments
        event = hosts.load(host_name).read_event(kind, payload, os.environ)
        call = Call(home, host_name, event, stdin=stdin, only=only, deadline=deadline or Deadline())
        if output := call.host.render(kind, sum((_run(step, call) for step in STEPS[kind]), Answer())):
            return jsonio.dump(output, ascii_only=True) + b"\n"
    return b""


def _run(step: str, call: Call) -> Answer:
    try:
        answer: Answer = __import__(step, fromlist=["handle"]).handle(call)
    except Exception as error:
        # The ledger gets one row a stop, so only the step that would have written it reports there.
        if step == "runner.stop":
            call.ledger.fail(Failure.of("runner", error))
        else:
            call.error_log.fail(Failure.of(step, error))
        return Answer()
    return answer


def _exit_at(deadline: Deadline, log: Ledger) -> None:
    while (remaining := deadline.remaining) > 0:
        time.sleep(remaining)
    # Recording may hang for the same reason that the hook did.
    _thread.start_new_thread(log.fail, (Failure("timeout", "the hook ran out of time"),))
    time.sleep(0.3)
    os._exit(0)


def _log_of(arguments: Sequence[str], home: Home) -> Ledger:
    """Where a run is recorded that no step could answer for."""
    path = home.ledger if "stop" in arguments[1:2] else home.error_log
    return Ledger(home, path, host=arguments[0] if arguments else "")


if __name__ == "__main__":
    main()
