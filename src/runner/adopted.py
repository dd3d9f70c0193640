"""The owner's own Stop-hook commands, run side by side as gates."""

from __future__ import annotations

import os

from gates.base import Finding, Message
from runner.decide import Failure, Hit, Judgement
from runner.event import Answer
from runner.project import is_inside

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from runner.call import Call
    from runner.hook_commands import Reading
    from runner.jsonio import Json
    from runner.panel import Panel

MAX_SECONDS = 86_400

_NO_REASON = Message(
    "このフックは理由を示さずに応答を差し戻しました。",
    "This hook sent the reply back without giving a reason.",
)


def judge(call: Call, panel: Panel) -> tuple[Judgement, Answer]:
    """What the commands make of the reply, and what they tell the user."""
    commands = [
        command
        for command in panel.commands
        if applies(command, call.host_name, call.event.folder) and panel.mode_of(command["id"]) != "off"
    ]
    if not commands:
        return Judgement(), Answer()
    call.deadline.at += max(seconds_of(command, call.host_name) for command in commands)

    judgement, answer = Judgement(), Answer()
    for command, reading in zip(commands, _side_by_side(commands, call), strict=True):
        gate, mode = command["id"], panel.mode_of(command["id"])
        if reading.error:
            judgement += Judgement(failures=(Failure(gate, reading.error),))
        if reading.reason is not None:
            message = Message(reading.reason, reading.reason) if reading.reason.strip() else _NO_REASON
            judgement += Judgement(hits=(Hit(gate, mode, Finding(message, form="command")),))
        if mode != "shadow":
            answer += Answer(notice=reading.notice)
    return judgement, answer


def applies(command: Json, host: str, folder: str) -> bool:
    """A command without `host` or `project` runs for every client, or in every folder."""
    project = command.get("project")
    return is_for(command, host) and (
        not project or is_inside(os.path.realpath(folder), os.path.realpath(os.path.expanduser(project)))
    )


def is_for(command: Json, host: str) -> bool:
    return bool(command.get("host", host).lower() == host)


def seconds_of(command: Json, host: str) -> float:
    from runner.hook_commands import CONVENTIONS

    seconds: float = command.get("timeout", 0)
    return min(seconds, MAX_SECONDS) if seconds > 0 else CONVENTIONS[host].DEFAULT_SECONDS


def _side_by_side(commands: Sequence[Json], call: Call) -> list[Reading]:
    # Threads and processes are slow to import, so only a stop that runs a command pays for them.
    from threading import Thread

    from runner import child
    from runner.hook_commands import Reading, argv_of, read

    host, readings = call.host_name, [Reading()] * len(commands)

    def run(index: int, command: Json) -> None:
        try:
            argv = argv_of(host, command, os.environ)
            readings[index] = read(host, child.run(argv, call.stdin, seconds_of(command, host), os.environ))
        except Exception as error:
            readings[index] = Reading(error=Failure.of(command["id"], error).detail)

    threads = [Thread(target=run, args=numbered) for numbered in enumerate(commands)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    return readings
