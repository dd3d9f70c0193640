"""Works out what `install` and `uninstall` would write. Nothing here writes."""

from __future__ import annotations

import os
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Literal, get_args

from gates.base import Message
from runner.settings_file import guess
from sekisho.errors import CommandError
from sekisho.install import old_gates, own_hooks
from sekisho.install.clients import files_in_force, user_file
from sekisho.install.files.config_file import ConfigFile
from sekisho.install.files.json_file import Hook, HooksFile, readable_files
from sekisho.install.moves import Mover
from sekisho.install.problem import Problem
from sekisho.install.scripts import base_name, runs, script_of
from sekisho.install.state import Installation, State

if TYPE_CHECKING:
    from collections.abc import Sequence

    from runner.home import Home
    from sekisho.install.clients import Client
    from sekisho.writes import Change

Scope = Literal["user", "local"]

_BOM_DROPPED = Message(
    "{title} は BOM のあるファイルを読めないため、BOM を取り除きます。",
    "Remove the byte order mark, with which {title} cannot read the file.",
)
_IN_OTHER_SCOPE = Message(
    "{file} にあります。--scope {scope} を付けてください。", " It is in {file}: add --scope {scope}."
)
_IN_SHARED_FILE = Message(
    "{file} にありますが、チームで共有するファイルは変更しません。"
    "先に {local} へ移し、--scope local を付けてください。",
    " It is in {file}, which the team shares and sekisho never edits. "
    "Move it to {local}, then add --scope local.",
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
    Message(
        "外すには、インストールしたときのフォルダーと環境で uninstall を実行してください。",
        "To remove it, run uninstall in the folder and environment that installed it.",
    ),
)


@dataclass
class Plan:
    """`changes` are in an order that loses no hook if the process dies between two of them."""

    files: list[Path]
    changes: list[Change]
    steps: list[Message] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    other_stop_hooks: list[Hook] = field(default_factory=list)


def settings_path(client: Client, scope: Scope) -> Path:
    local = Path.cwd() / client.LOCAL_FILE
    return local if scope == "local" and local in files_in_force(client, Path.cwd()) else user_file(client)


def plan_install(
    home: Home,
    client: Client,
    scope: Scope,
    adopt: Sequence[str] = (),
    retire: Sequence[str] = (),
    migrate: bool = False,
) -> Plan:
    file, config, state = HooksFile(client, settings_path(client, scope)), ConfigFile(home), State(home)
    project = "" if file.path == user_file(client) else os.getcwd()
    installation = state.files.setdefault(state.key_of(file.path), Installation(client.NAME, project))
    if not file.holds_sekisho:
        installation.created, installation.empty = not file.exists, {}
    installation.empty |= file.empty_containers()
    state.first = state.first or time.time()
    others, _ = readable_files(client, [p for p in files_in_force(client, Path.cwd()) if p != file.path])

    mover = Mover(file, config, installation)
    _move(mover, list(map(base_name, adopt)), list(map(base_name, retire)), others)
    if migrate:
        mover.migrate()
    own_hooks.register(file, config.commands)

    in_force = sorted([file, *others], key=lambda f: files_in_force(client, Path.cwd()).index(f.path))
    problems = [*mover.problems, *own_hooks.wrapped(file), *client.side_effects(file)]
    problems += own_hooks.conflicts(client, in_force, config.commands)
    if installation.moved:
        problems += [problem for each in in_force for problem in old_gates.self_check_problems(each)]
    return Plan(
        [file.path],
        [state.change(), config.change(), file.change(mover.touched)],
        mover.steps + [_BOM_DROPPED.format(title=client.HOST.TITLE)] * file.drops_bom,
        problems,
        [hook for hook in file.other_hooks("stop") if hook.command],
    )


def plan_uninstall(home: Home, client: Client, scopes: Sequence[Scope]) -> Plan:
    config, state = ConfigFile(home), State(home)
    plan = Plan([], [])
    for path in dict.fromkeys(settings_path(client, scope) for scope in scopes):
        file = HooksFile(client, path)
        installation = state.files.pop(state.key_of(path), Installation(client.NAME))
        mover = Mover(file, config, installation)
        mover.put_back()
        own_hooks.unregister(file)
        file.tidy(installation.empty)
        if change := file.change(mover.touched, delete_if_empty=installation.created):
            plan.files.append(path)
            plan.changes.append(change)
        plan.steps += mover.steps
        plan.problems += [*own_hooks.wrapped(file), *client.side_effects(file)]
    plan.changes += [config.change(), state.change()]

    remaining = [
        path for path, each in state.files.items() if each.host == client.NAME and os.path.exists(path)
    ]
    plan.problems += [_ELSEWHERE.format(file=path) for path in remaining]
    stranded = [
        command["id"] for command in config.commands if command.get("host", "").lower() == client.NAME
    ]
    if stranded and plan.files and not remaining:
        plan.problems.append(_STRANDED.format(file=config.path, gates=", ".join(stranded)))
    return plan


def _move(mover: Mover, adopt: Sequence[str], retire: Sequence[str], others: Sequence[HooksFile]) -> None:
    for name in (*adopt, *retire):
        if name in adopt and name in retire:
            raise CommandError(
                f"{name} が --adopt と --retire の両方にあります。どちらか一方にしてください。",
                f"{name} is given to both --adopt and --retire. Choose one.",
            )
        if not (name and mover.knows(name)):
            raise _no_such_hook(name, mover.file, others)
    for name in adopt:
        mover.adopt(name)
    for name in retire:
        mover.retire(name)


def _no_such_hook(name: str, file: HooksFile, others: Sequence[HooksFile]) -> CommandError:
    client = file.client
    names = list(dict.fromkeys(filter(None, map(script_of, file.other_hooks("stop")))))
    listed = ", ".join(names)
    hint = guess(name, names)
    if not hint.en and names:
        hint = Message(f"あるのは {listed} です。", f" There are: {listed}.")
    for other in others:
        if any(runs(hook, name) for hook in other.other_hooks("stop")):
            scope = next((s for s in get_args(Scope) if settings_path(client, s) == other.path), "")
            hint = (_IN_OTHER_SCOPE if scope else _IN_SHARED_FILE).format(
                file=other.path, scope=scope, local=client.LOCAL_FILE
            )
    event = client.HOST.EVENTS["stop"]
    return CommandError(
        f"{file.path} に、{name} を実行する {event} フックはありません。{hint.ja}",
        f"No {event} hook in {file.path} runs {name}.{hint.en}",
    )
