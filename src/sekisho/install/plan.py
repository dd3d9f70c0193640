"""Works out what `install` and `uninstall` would write. Nothing here writes."""

from __future__ import annotations

import os
import time
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from gates.base import Message
from runner import adopted
from sekisho.errors import CommandError
from sekisho.install import old_gates, own_hooks
from sekisho.install.files.config_file import ConfigFile
from sekisho.install.files.in_force import paths_of, read_file, read_files
from sekisho.install.files.json_file import JsonFile
from sekisho.install.moves import Mover
from sekisho.install.outsiders import outsiders
from sekisho.install.problem import Problem
from sekisho.install.state import Installation, State

if TYPE_CHECKING:
    from collections.abc import Sequence
    from pathlib import Path

    from runner.home import Home
    from sekisho.install.clients import Client
    from sekisho.install.files.in_force import Scope
    from sekisho.install.outsiders import Outsider
    from sekisho.writes import Change

_BOM_DROPPED = Message(
    "{title} は BOM のあるファイルを読めないため、BOM を取り除きます。",
    "Remove the byte order mark, with which {title} cannot read the file.",
)
_STRANDED = Problem(
    "stranded-command",
    Message("{file} の {gates} は、もう実行されません。", "{gates} in {file} will no longer run."),
    Message(
        "続けて使うなら、クライアントのフックとして登録してください。",
        "To keep it running, register it as a hook of the client.",
    ),
)
_ELSEWHERE = Problem(
    "installed-elsewhere",
    Message("{file} には登録が残っています。", "sekisho is still registered in {file}."),
    Message("{where} {command} を実行すると外せます。", "To remove it, run {command} {where}."),
)
_IN_FOLDER = Message("{folder} で", "in {folder}")
_AS_INSTALLED = Message(
    "インストールしたときと同じ環境変数で", "with the environment variables that it was installed with"
)


@dataclass
class Plan:
    """`changes` are in an order that loses no hook if the process dies between two of them."""

    files: list[Path] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)
    steps: list[Message] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    outsiders: list[Outsider] = field(default_factory=list)


def plan_install(
    home: Home,
    client: Client,
    scope: Scope,
    *,
    adopt: Sequence[str] = (),
    retire: Sequence[str] = (),
    migrate: bool = False,
) -> Plan:
    paths = paths_of(client, scope)
    file, config, state = JsonFile(client, paths[0]), ConfigFile(home), State(home)
    in_force, unreadable = read_files(client, known=[file])
    if (adopt or retire or migrate) and (errors := [unreadable[p].what for p in paths if p in unreadable]):
        raise CommandError.of(*errors)
    files = [each for each in in_force if each.path in paths]
    installation = _record(state, file)

    mover = Mover(files, in_force, config, installation)
    mover.move(adopt, retire)
    if migrate:
        mover.migrate()
    own_hooks.register(file, config.commands)

    edits = [each.change() for each in files]
    plan = Plan(
        files=[edit.path for edit in edits if edit or edit.path == file.path],
        changes=[state.change(), config.change(), *edits],
        steps=mover.steps,
        problems=[*mover.problems, *own_hooks.wrapped(file), *client.side_effects(in_force)],
        outsiders=outsiders(client, in_force),
    )
    if file.drops_bom:
        plan.steps.append(_BOM_DROPPED.format(title=client.HOST.TITLE))
    plan.problems += [*own_hooks.conflicts(client, in_force, config.commands), *unreadable.values()]
    if installation.moved:
        plan.problems += [problem for each in in_force for problem in old_gates.self_check_problems(each)]
    return plan


def plan_uninstall(home: Home, client: Client, scopes: Sequence[Scope]) -> Plan:
    config, state, plan = ConfigFile(home), State(home), Plan()
    for path, *beside in dict.fromkeys(tuple(paths_of(client, scope)) for scope in scopes):
        installation = state.files.pop(state.key_of(path), Installation(client.NAME))
        file = JsonFile(client, path)
        moved_from = {os.path.basename(moved.origin.file) for moved in installation.moved}
        files = [file, *(read_file(client, each) for each in beside if each.name in moved_from)]

        mover = Mover(files, files, config, installation)
        mover.put_back()
        own_hooks.unregister(file)
        file.tidy(installation.empty, delete_if_empty=installation.created)

        plan.changes += filter(None, (each.change() for each in reversed(files)))
        plan.steps += mover.steps
        plan.problems += [*own_hooks.wrapped(file), *client.side_effects(files)]
    plan.files = [change.path for change in plan.changes]
    plan.changes += [config.change(), state.change()]

    remaining = state.installations_of(client.NAME)
    for known, installation in remaining.items():
        where = _IN_FOLDER.format(folder=installation.project) if installation.project else _AS_INSTALLED
        command = f"sekisho uninstall --host {client.NAME}{' --scope local' if installation.project else ''}"
        plan.problems.append(_ELSEWHERE.format(file=known, command=command, where=where))
    stranded = [
        each["id"] for each in config.commands if "host" in each and adopted.is_for(each, client.NAME)
    ]
    if stranded and plan.files and not remaining:
        plan.problems.append(_STRANDED.format(file=config.path, gates=", ".join(stranded)))
    return plan


def _record(state: State, file: JsonFile) -> Installation:
    """Remember how `file` is before any edit, for `uninstall`."""
    project = "" if file.path in paths_of(file.client, "user") else os.getcwd()
    installation = state.files.setdefault(state.key_of(file.path), Installation(file.client.NAME, project))
    if not file.holds_sekisho:
        installation.created, installation.empty = not file.exists, {}
    installation.empty |= file.empty_containers()
    state.first = state.first or time.time()
    return installation
