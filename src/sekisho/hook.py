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
    from runner.quick_import import CompiledModules

    gc.disable()  # the process is over before garbage could matter
    sys.meta_path.insert(0, CompiledModules("gates", "runner", "sekisho"))

from gates.pattern import Pattern
from runner import hosts, jsonio, ledger
from runner.call import Call, Deadline
from runner.decide import Failure
from runner.event import Answer
from runner.home import Home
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
        _thread.start_new_thread(_exit_at, (deadline, home, arguments))
        try:
            patterns = PatternCache(home, "stop" if "stop" in arguments else "other")
            Pattern.compiler = patterns.compile
            output = respond(arguments, _read_stdin(), home, deadline)
            with open(1, "wb", closefd=False) as stdout:
                stdout.write(output)
            patterns.save()
        except BaseException as error:
            _record_failure(home, arguments, Failure.of("runner", error))
    finally:
        # Also skips the interpreter's clean-up, which takes a tenth of a start.
        os._exit(0)


def respond(arguments: Sequence[str], stdin: bytes, home: Home, deadline: Deadline | None = None) -> bytes:
    host_name, named_kind, *only = *arguments, *[""] * (2 - len(arguments))
    kind = next((kind for kind in STEPS if kind == named_kind), None)
    if kind is None or host_name not in hosts.NAMES:
        _record_failure(home, arguments, Failure("runner", "usage: sekisho.hook HOST EVENT [GATE ...]"))
        return b""
    payload = jsonio.parse_object(stdin) if len(stdin) <= MAX_INPUT_BYTES else None
    if payload is None:
        code = "invalid-json" if len(stdin) <= MAX_INPUT_BYTES else "input-too-large"
        ledger.record(
            home, _log_for(home, arguments), host=host_name, session_id="", verdict="skipped", codes=[code]
        )
        return b""

    host = hosts.load(host_name)
    event = host.read_event(kind, payload, os.environ)
    call = Call(home, host_name, host, event, stdin, only, deadline or Deadline())
    output = host.render(kind, sum((_run(step, call) for step in STEPS[kind]), Answer()))
    return jsonio.dump(output, ascii_only=True) + b"\n" if output else b""


def _run(step: str, call: Call) -> Answer:
    try:
        answer: Answer = __import__(step, fromlist=["handle"]).handle(call)
    except Exception as error:
        # The Stop ledger gets one row a Stop, so only the step that would have written it reports there.
        log = call.home.ledger if step == "runner.stop" else call.home.error_log
        failure = Failure.of("runner" if step == "runner.stop" else step, error)
        ledger.record(
            call.home,
            log,
            host=call.host_name,
            session_id=call.session.id,
            verdict="skipped",
            failures=[failure],
        )
        return Answer()
    return answer


def _read_stdin() -> bytes:
    with open(0, "rb", closefd=False) as stdin:
        return stdin.read(MAX_INPUT_BYTES + 1)


def _exit_at(deadline: Deadline, home: Home, arguments: Sequence[str]) -> None:
    while (remaining := deadline.remaining) > 0:
        time.sleep(remaining)
    # Recording may hang for the same reason that the hook did.
    _thread.start_new_thread(
        _record_failure, (home, arguments, Failure("timeout", "the hook ran out of time"))
    )
    time.sleep(0.3)
    os._exit(0)


def _record_failure(home: Home, arguments: Sequence[str], failure: Failure) -> None:
    host = "".join(arguments[:1])
    ledger.record(
        home, _log_for(home, arguments), host=host, session_id="", verdict="skipped", failures=[failure]
    )


def _log_for(home: Home, arguments: Sequence[str]) -> str:
    return home.ledger if "stop" in arguments[1:2] else home.error_log


if __name__ == "__main__":
    main()
