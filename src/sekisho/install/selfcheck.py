"""At the start of a session, tells the user that a hook has gone or that a gate keeps failing."""

from __future__ import annotations

import os

from gates.base import Message
from runner import jsonio
from runner.event import Answer
from runner.hosts.common import mapping, usable_path
from runner.storage import days_ago, read_bytes, rows_backward
from sekisho.install.record import read_record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from runner.call import Call
    from runner.home import Home
    from runner.jsonio import Json

RECENT_DAYS = 7
_RECENT_ROWS = 10
_REPEATED = 3
_TAIL_BYTES = 1 << 15

_GONE = Message(
    "{file} から {events} のフックがなくなっています（対処: sekisho install --host {host}{scope}）。",
    "The hook for {events} has gone from {file} (to fix: sekisho install --host {host}{scope}).",
)
_FAILING = Message(
    "{gates} でエラーが起きており、その検査は行われていません（詳細: sekisho doctor）。",
    "{gates} has been failing, so that check is not being made (see: sekisho doctor).",
)


def handle(call: Call) -> Answer:
    notices = list(_missing_hooks(call))
    if failing := failing_gates(call.home):
        notices.append(_FAILING.format(gates=", ".join(failing)))
    return sum(map(call.tell_once, notices), Answer())


def failing_gates(home: Home) -> list[str]:
    """Those that failed the last time that anything was judged, or several times shortly before."""
    failing: set[str] = set()
    for ledger in (home.ledger, home.prompt_ledger):
        recent = _recent_errors(ledger)
        failures = [gate for errors in recent for gate in errors]
        failing.update(*recent[:1], (gate for gate in failures if failures.count(gate) >= _REPEATED))
    return sorted(failing)


def errors_in(row: Json) -> list[str]:
    codes = row.get("reasonCodes")
    return [code[6:] for code in map(str, codes if isinstance(codes, list) else ()) if code[:6] == "error:"]


def _recent_errors(ledger: str) -> list[list[str]]:
    """For each of the last rows that was judged, or failed to be, the gates that failed. Newest first."""
    since = days_ago(RECENT_DAYS)
    recent: list[list[str]] = []
    for row in rows_backward(ledger, _TAIL_BYTES):
        if len(recent) == _RECENT_ROWS or str(row.get("ts")) < since:
            break
        errors = errors_in(row)
        if errors or row.get("verdict") != "skipped":
            recent.append(errors)
    return recent


def _missing_hooks(call: Call) -> Iterator[Message]:
    for path, installation in mapping(read_record(call.home).get("files")).items():
        if not usable_path(path) or mapping(installation).get("host") != call.host_name:
            continue
        project = usable_path(installation.get("project"))
        # Another profile's or project's file is not this session's concern.
        owner, here = (
            (project, call.event.folder) if project else (os.path.dirname(path), call.host.folder(os.environ))
        )
        if os.path.realpath(owner) != os.path.realpath(here):
            continue
        words = _words_of(read_bytes(path) or b"")
        gone = [
            event
            for kind, event in call.host.EVENTS.items()
            if f"sekisho.hook{call.host_name}{kind}".encode() not in words
        ]
        if gone:
            scope = " --scope local" if project else ""
            yield _GONE.format(file=path, events=", ".join(gone), host=call.host_name, scope=scope)


def _words_of(settings: bytes) -> bytes:
    """The hooks' text run together, so that a command line, an `args` list and UTF-16 all look alike."""
    if parsed := jsonio.parse_object(settings):
        settings = jsonio.dump(parsed.get("hooks"))
    lines = (line for line in settings.splitlines() if not line.lstrip().startswith(b"//"))
    return b"".join(lines).translate(None, b' \t",\0')
