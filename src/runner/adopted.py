"""The owner's own Stop-hook commands, run side by side as gates."""

from __future__ import annotations

import os

from gates.base import Finding, Message
from runner.decide import Failure, Hit, Judgement
from runner.project import is_inside

TYPE_CHECKING = False
if TYPE_CHECKING:
    from runner.call import Call
    from runner.jsonio import Json
    from runner.panel import Panel

MAX_SECONDS = 86_400

_NO_REASON = Message(
    "このフックは理由を示さずに応答を差し戻しました。",
    "This hook sent the reply back without giving a reason.",
)


def judge(call: Call, panel: Panel) -> Judgement:
    commands = [
        command
        for command in call.settings.stop_commands
        if applies(command, call.host_name, call.event.folder) and panel.mode_of(command["id"]) != "off"
    ]
    if not commands:
        return Judgement()
    # Threads and processes are slow to import, so only a stop that runs a command pays for them.
    from threading import Thread

    def run(index: int) -> None:
        try:
            judgements[index] = _judge_by(commands[index], call, panel)
        except Exception as error:
            judgements[index] = Judgement(failures=(Failure.of(commands[index]["id"], error),))

    judgements = [Judgement()] * len(commands)
    call.deadline.at += max(seconds_of(command, call.host_name) for command in commands)
    threads = [Thread(target=run, args=(index,), daemon=True) for index in range(len(commands))]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    return sum(judgements, Judgement())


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


def _judge_by(command: Json, call: Call, panel: Panel) -> Judgement:
    from runner import child
    from runner.hook_commands import CONVENTIONS, argv_of

    gate, host = command["id"], call.host_name
    ended = child.run(argv_of(host, command, os.environ), call.stdin, seconds_of(command, host), os.environ)
    reading = CONVENTIONS[host].read(ended)
    if reading.reason is None:
        return Judgement(failures=(Failure(gate, reading.error),) if reading.error else ())
    message = Message(reading.reason, reading.reason) if reading.reason.strip() else _NO_REASON
    return Judgement(hits=(Hit(gate, panel.mode_of(gate), Finding(message, form="command")),))
