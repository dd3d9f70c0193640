"""Examines the installations in force in a folder. Reads the owner's files, and changes none."""

from __future__ import annotations

import os
import shlex
import sys
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from gates.base import Message
from runner.redact import excerpt
from sekisho.install import health, old_gates, own_hooks, probe
from sekisho.install.clients import CLIENTS, timeout_value
from sekisho.install.files.config_file import ConfigFile
from sekisho.install.files.hooks import Hook
from sekisho.install.files.in_force import install_command, paths_in_force, read_files
from sekisho.install.files.json_file import JsonFile
from sekisho.install.outsiders import outsiders
from sekisho.install.problem import Problem
from sekisho.install.scripts import script_of
from sekisho.install.state import State

if TYPE_CHECKING:
    from collections.abc import Iterator
    from pathlib import Path

    from runner.event import EventKind
    from runner.home import Home
    from sekisho.install.clients import Client
    from sekisho.install.files.hooks import HooksFile
    from sekisho.install.launcher import Launcher
    from sekisho.install.outsiders import Outsider

_REINSTALL = Message("{install} を実行してください。", "Run {install}")
_NOT_INSTALLED = Problem(
    "not-installed",
    Message("どのクライアントにも登録されていません。", "sekisho is not registered with any client."),
    Message(
        "sekisho install --host claude を実行してください（codex、gemini も指定できます）。",
        "Run sekisho install --host claude (or codex, or gemini)",
    ),
    fault=True,
)
_NOT_HERE = Message(
    "このフォルダーで有効な登録はありません。登録があるのは次のファイルです: {files}",
    "No hook of sekisho is in force in this folder. It is registered only in: {files}",
)
_MOVE_FIRST = Message(
    "チームで共有するファイルは変更しません。{local} へ移してから、{install} を実行してください。",
    "sekisho never edits a file that the team shares. Move it to {local}, then run {install}",
)
_MISSING = Problem(
    "missing-hook",
    Message("{file} に {events} のフックがありません。", "{file} has no hook for {events}."),
    _REINSTALL,
    fault=True,
)
_DEAD = Problem(
    "dead-interpreter",
    Message(
        "{file} の {events} は、存在しない Python を指しています: {python}",
        "The hook for {events} in {file} names a Python that is gone: {python}",
    ),
    _REINSTALL,
    fault=True,
)
_SILENT = Problem(
    "not-firing",
    Message(
        "{file} の {events} のフック（{python}）が働いていません。{failure}",
        "The hook for {events} in {file} ({python}) does not work: {failure}",
    ),
    _REINSTALL,
    fault=True,
)
_DOUBLED = replace(own_hooks.DOUBLED, fix=_REINSTALL)
_IMPATIENT = Problem(
    "short-timeout",
    Message(
        "{file} の {events} の timeout が短く、検査の途中で打ち切られることがあります。",
        "The timeout for {events} in {file} is too short, so the client may end the hook before it answers.",
    ),
    _REINSTALL,
)
_FOREIGN = Problem(
    "not-tested",
    Message(
        "{file} のフックはこの PC で登録したものではないため、実行していません: {python}",
        "The hook in {file} was not installed from this machine, so it was not run: {python}",
    ),
    Message(
        "使わないなら、そのファイルから削除してください。", "If it is not yours, remove it from that file."
    ),
)
_OLD_GATE = Problem(
    "old-gate",
    Message(
        "{name} が {file} に登録されたままで、sekisho の上限とは別に差し戻します。",
        "{name} is still registered in {file}, and blocks outside sekisho's cap.",
    ),
    _REINSTALL,
)
_HAS_BOM = Problem(
    "file-ignored",
    Message(
        "{file} の先頭に BOM があり、{title} は読めません。",
        "{file} starts with a byte order mark, so {title} cannot read it.",
    ),
    _REINSTALL,
    fault=True,
)


@dataclass
class Checkup:
    """One client's result. `firing` holds the events whose hook was seen to work."""

    client: Client
    files: list[Path]
    firing: list[str] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    outsiders: list[Outsider] = field(default_factory=list)


def examine(home: Home) -> tuple[list[Checkup], list[Problem]]:
    """The clients that sekisho is, or should be, registered with, and the problems that belong to none."""
    state, config = State(home), ConfigFile(home)
    checkups = [_Examination(client, state, config).run() for client in CLIENTS.values()]
    installed = [checkup for checkup in checkups if checkup.files]
    problems = list(health.problems(home))
    if not installed:
        elsewhere = ", ".join(path for host in CLIENTS for path in state.installations_of(host))
        what = _NOT_HERE.format(files=elsewhere) if elsewhere else _NOT_INSTALLED.what
        unreadable = [problem for checkup in checkups for problem in checkup.problems]
        problems = [replace(_NOT_INSTALLED, what=what), *unreadable, *problems]
    return installed, problems


class _Examination:
    def __init__(self, client: Client, state: State, config: ConfigFile) -> None:
        self.client = client
        self.state = state
        self.config = config
        self.scopes = paths_in_force(client)
        self.files, self.unreadable = read_files(client)
        self.installed = [
            file for file in self.files if file.holds_sekisho or state.installation_in(file.path)
        ]

    def run(self) -> Checkup:
        broken = [path for path in self.unreadable if self.state.installation_in(path)]
        checkup = Checkup(self.client, [file.path for file in self.installed] + broken)
        checkup.problems += [replace(each, fault=path in broken) for path, each in self.unreadable.items()]
        for file in self.installed:
            checkup.problems += [*self._registration(file), *self._trials(file, checkup.firing)]
        if self.installed:
            checkup.outsiders = outsiders(self.client, self.files)
            checkup.problems += own_hooks.conflicts(self.client, self.files, self.config.commands)
            checkup.problems += self._old_gates(checkup.outsiders)
        return checkup

    def _registration(self, file: HooksFile) -> Iterator[Problem]:
        events = self.client.HOST.EVENTS
        missing = [kind for kind in events if not any(each.own_hooks(kind) for each in self.installed)]
        doubled = [kind for kind in events if own_hooks.surplus(file.own_hooks(kind))]
        impatient = [
            kind for kind in events for hook, _ in file.own_hooks(kind) if self._is_short(hook, kind)
        ]
        for problem, kinds in ((_MISSING, missing), (_DOUBLED, doubled), (_IMPATIENT, impatient)):
            if kinds:
                yield self._about(problem, file.path, events=", ".join(events[kind] for kind in kinds))
        if isinstance(file, JsonFile) and file.drops_bom:
            yield self._about(_HAS_BOM, file.path, title=self.client.HOST.TITLE)
        yield from own_hooks.wrapped(file)

    def _trials(self, file: HooksFile, firing: list[str]) -> Iterator[Problem]:
        """Runs each command. Events that fail in the same way are reported together."""
        failed: dict[tuple[Problem, str, Message | None], list[str]] = {}
        for kind, event in self.client.HOST.EVENTS.items():
            for hook, launcher in file.own_hooks(kind):
                if launcher.python:
                    problem, failure = self._try(hook, launcher, kind)
                    events = failed.setdefault((problem, launcher.python, failure), []) if problem else firing
                    if event not in events:
                        events.append(event)
        for (problem, python, failure), events in failed.items():
            yield self._about(problem, file.path, events=", ".join(events), python=python, failure=failure)

    def _try(self, hook: Hook, launcher: Launcher, kind: EventKind) -> tuple[Problem | None, Message | None]:
        # A cloned repository's settings may name any program.
        trusted = self.scopes[hook.path] == "user" or self.state.installation_in(hook.path)
        here = own_hooks.entry_for(self.client, own_hooks.this_launcher(self.client, kind))
        if not trusted and (hook.command, hook.args) != (here["command"], here.get("args")):
            return _FOREIGN, None
        if os.path.isabs(launcher.python) and not os.path.exists(launcher.python):
            return _DEAD, None
        command = self.client.command_in(hook, sys.platform == "win32")
        failure = probe.failure_of(self.client, command, replace(launcher, kind=kind))
        return (_SILENT, failure) if failure else (None, None)

    def _old_gates(self, outsiders: list[Outsider]) -> Iterator[Problem]:
        installations = filter(None, (self.state.installation_in(file.path) for file in self.installed))
        moved = [Hook.formerly_at(each.origin).entry for one in installations for each in one.moved]
        for hook in (outsider.hook for outsider in outsiders):
            problem = _OLD_GATE if self.scopes[hook.path] else replace(_OLD_GATE, fix=_MOVE_FIRST)
            if name := old_gates.old_gate_in(hook):
                yield self._about(problem, hook.path, " --migrate", name=name)
            elif hook.entry in moved:
                name = excerpt(script_of(hook))
                yield self._about(problem, hook.path, f" --adopt {shlex.quote(name)}", name=name)
        if moved:
            yield from (problem for file in self.files for problem in old_gates.self_check_problems(file))

    def _is_short(self, hook: Hook, kind: EventKind) -> bool:
        timeout = hook.entry.get("timeout")
        needed = timeout_value(self.client, own_hooks.seconds_for(self.client, kind, self.config.commands))
        return isinstance(timeout, int | float) and timeout < needed

    def _about(self, problem: Problem, path: Path, options: str = "", **values: object) -> Problem:
        install = install_command(self.client, path) + options
        return problem.format(file=path, install=install, local=self.client.LOCAL_FILE, **values)
