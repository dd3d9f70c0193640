"""Sekisho's own entries in a settings file: one for each event, pointing at this installation."""

from __future__ import annotations

import math
import os
import sys
from dataclasses import replace
from typing import TYPE_CHECKING

from gates.base import Message, gate_id
from runner import adopted
from runner.redact import excerpt
from sekisho.install.clients import timeout_value
from sekisho.install.launcher import Launcher
from sekisho.install.problem import Problem

if TYPE_CHECKING:
    from collections.abc import Sequence

    from runner.event import EventKind
    from runner.jsonio import Json
    from sekisho.install.clients import Client
    from sekisho.install.files.hooks import Hook, HooksFile
    from sekisho.install.files.json_file import JsonFile

# The hook ends itself within 5 s. The rest is for a shell and a Python that start slowly.
SECONDS = 10

_WRAPPED = Problem(
    "wrapped",
    Message(
        "{file} の {event} は sekisho を独自のコマンドの中で呼んでいるため、変更も検査もしません: {command}",
        "{event} in {file} calls sekisho inside a command of your own, "
        "which is neither changed nor tested: {command}",
    ),
    Message("必要なら手で編集してください。", "Edit it yourself where needed."),
)
DOUBLED = Problem(
    "doubled-hook",
    Message("{events} のフックが重複しています: {file}", "The hook for {events} is registered twice: {file}"),
    Message(
        "どちらか一方だけ残してください（例: sekisho uninstall --host {host} --scope local）。",
        "Keep it in one file only, for example with: sekisho uninstall --host {host} --scope local",
    ),
    fault=True,
)
_LEFT_OUT = Problem(
    "gate-left-out",
    Message(
        "フックのコマンドがゲートを名指ししているため、取り込んだ {gates} は実行されません。",
        "The hook's command names the gates to run, so the adopted {gates} does not run.",
    ),
    Message(
        "その id をコマンドに加えるか、id をすべて消してください。",
        "Add that id to the command, or remove all the ids.",
    ),
    fault=True,
)


def entry_for(client: Client, launcher: Launcher, seconds: float = SECONDS) -> Json:
    command = client.command_for(launcher, sys.platform == "win32")
    return {"type": "command", **command, "timeout": timeout_value(client, seconds)}


def this_launcher(client: Client, kind: EventKind) -> Launcher:
    # A virtual environment's Python is a link, and works only by the link's own path.
    return Launcher(os.path.abspath(sys.executable), client.NAME, kind)


def seconds_for(client: Client, kind: EventKind, commands: Sequence[Json]) -> float:
    """Adopted commands run side by side, so the client has to wait for the slowest."""
    mine = [command for command in commands if adopted.is_for(command, client.NAME)]
    slowest = max((adopted.seconds_of(command, client.NAME) for command in mine), default=0)
    return min(SECONDS + slowest * (kind == "stop"), client.LONGEST_SECONDS.get(kind, math.inf))


def register(file: JsonFile, commands: Sequence[Json]) -> None:
    client = file.client
    for kind, event in client.HOST.EVENTS.items():
        launcher, seconds = this_launcher(client, kind), seconds_for(client, kind, commands)
        if not file.own_hooks(kind):
            file.add(event, entry_for(client, launcher, seconds))
        for hook in reversed(surplus(file.own_hooks(kind))):
            file.take(hook)
        for hook, former in file.own_hooks(kind):
            if former.python:
                entry = entry_for(client, replace(launcher, gates=former.gates), seconds)
                file.update(hook, _renewed(hook, entry))


def unregister(file: JsonFile) -> None:
    for kind in file.client.HOST.EVENTS:
        for hook, launcher in reversed(file.own_hooks(kind)):
            if launcher.python:
                file.take(hook)


def surplus(own: Sequence[tuple[Hook, Launcher]]) -> list[Hook]:
    """Entries whose gates another entry runs too. A wrapped one is the owner's, so it stays."""
    kept: list[Launcher] = []
    extra = []
    # Wrapped entries come first, then those that run every gate.
    for hook, launcher in sorted(own, key=lambda pair: (bool(pair[1].python), bool(pair[1].gates))):
        if launcher.python and any(other.gates in ((), launcher.gates) for other in kept):
            extra.append(hook)
        else:
            kept.append(launcher)
    return [hook for hook, _ in own if hook in extra]


def wrapped(file: HooksFile) -> list[Problem]:
    return [
        _WRAPPED.format(file=file.path, event=hook.event, command=excerpt(hook.line))
        for kind in file.client.HOST.EVENTS
        for hook, launcher in file.own_hooks(kind)
        if not launcher.python
    ]


def conflicts(client: Client, files: Sequence[HooksFile], commands: Sequence[Json]) -> list[Problem]:
    """What goes wrong once the client has put together the `files` in force."""
    problems, doubled = [], []
    for kind, event in client.HOST.EVENTS.items():
        lines = [own[0][0].line for file in files if (own := file.own_hooks(kind))]
        if len(set(lines) if client.RUNS_EQUAL_COMMANDS_ONCE else lines) > 1:
            doubled.append(event)
    if doubled:
        paths = ", ".join(str(file.path) for file in files if file.holds_sekisho)
        problems.append(DOUBLED.format(events=", ".join(doubled), file=paths, host=client.NAME))

    named = [launcher.gates for file in files for _, launcher in file.own_hooks("stop")]
    run = {gate_id(gate) for gates in named for gate in gates}
    due = (command["id"] for command in commands if adopted.applies(command, client.NAME, os.getcwd()))
    if run and all(named) and (left_out := [gate for gate in due if gate_id(gate) not in run]):
        problems.append(_LEFT_OUT.format(gates=", ".join(left_out)))
    return problems + client.obstacles(files)


def _renewed(hook: Hook, entry: Json) -> Json:
    """Keys that the owner added stay, and so does a longer timeout."""
    renewed = {key: value for key, value in hook.entry.items() if key != "args" or key in entry} | entry
    if type(former := hook.entry.get("timeout")) is int:
        renewed["timeout"] = max(former, entry["timeout"])
    return renewed
