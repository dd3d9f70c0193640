"""Examines the installations in force in a folder. Reads the owner's files, and changes none."""

from __future__ import annotations

import os
import shlex
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING

from gates.base import Message
from runner.redact import excerpt
from sekisho.install import old_gates, own_hooks, probe
from sekisho.install.clients import CLIENTS, files_in_force, timeout_value, user_file
from sekisho.install.files.config_file import ConfigFile
from sekisho.install.files.json_file import readable_files
from sekisho.install.problem import Problem
from sekisho.install.scripts import script_of
from sekisho.install.state import State

if TYPE_CHECKING:
    from collections.abc import Iterator

    from runner.event import EventKind
    from runner.home import Home
    from sekisho.install.clients import Client
    from sekisho.install.files.json_file import Hook, HooksFile
    from sekisho.install.launcher import Launcher

_REINSTALL = Message("{install} を実行してください。", "Run: {install}")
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

    host: str
    files: list[Path] = field(default_factory=list)
    firing: list[str] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)


def examine_clients(home: Home) -> list[Checkup]:
    """Those that sekisho is, or should be, registered with. Raises CommandError if its record is damaged."""
    state, config = State(home), ConfigFile(home)
    checkups = (_Examination(client, state, config).run() for client in CLIENTS.values())
    return [checkup for checkup in checkups if checkup.files]


class _Examination:
    def __init__(self, client: Client, state: State, config: ConfigFile) -> None:
        self.client = client
        self.state = state
        self.config = config
        self.files, self.unreadable = readable_files(client, files_in_force(client, Path.cwd()))
        self.installed = [file for file in self.files if file.holds_sekisho or self._is_recorded(file.path)]

    def run(self) -> Checkup:
        broken = [path for path in self.unreadable if self._is_recorded(path)]
        checkup = Checkup(self.client.NAME, [file.path for file in self.installed] + broken)
        checkup.problems += [
            Problem("unreadable-settings", error, Message("", ""), fault=path in broken)
            for path, error in self.unreadable.items()
        ]
        for file in self.installed:
            checkup.problems += [*self._registration(file), *self._trials(file, checkup.firing)]
        if self.installed:
            checkup.problems += own_hooks.conflicts(self.client, self.files, self.config.commands)
            checkup.problems += self._old_gates()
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
                yield self._about(problem, file, events=", ".join(events[kind] for kind in kinds))
        if file.drops_bom:
            yield self._about(_HAS_BOM, file, title=self.client.HOST.TITLE)
        yield from own_hooks.wrapped(file)

    def _trials(self, file: HooksFile, firing: list[str]) -> Iterator[Problem]:
        """Runs each command. Events that fail in the same way are reported together."""
        trials = [
            (hook, launcher, kind)
            for kind in self.client.HOST.EVENTS
            for hook, launcher in file.own_hooks(kind)
            if launcher.python
        ]
        with ThreadPoolExecutor() as pool:
            outcomes = list(pool.map(lambda trial: self._try(file, *trial), trials))
        failed: dict[tuple[Problem, str, Message | None], list[str]] = {}
        for (hook, launcher, _), (problem, failure) in zip(trials, outcomes, strict=True):
            events = failed.setdefault((problem, launcher.python, failure), []) if problem else firing
            events += [hook.event] * (hook.event not in events)
        for (problem, python, failure), events in failed.items():
            yield self._about(problem, file, events=", ".join(events), python=python, failure=failure)

    def _try(
        self, file: HooksFile, hook: Hook, launcher: Launcher, kind: EventKind
    ) -> tuple[Problem | None, Message | None]:
        # A cloned repository's settings may name any program.
        trusted = file.path == user_file(self.client) or self._is_recorded(file.path)
        here = own_hooks.entry_for(self.client, own_hooks.this_launcher(self.client, kind))
        if not trusted and (hook.command, hook.args) != (here["command"], here.get("args")):
            return _FOREIGN, None
        if os.path.isabs(launcher.python) and not os.path.exists(launcher.python):
            return _DEAD, None
        command = self.client.command_in(hook, sys.platform == "win32")
        failure = probe.failure_of(self.client, command, replace(launcher, kind=kind))
        return (_SILENT, failure) if failure else (None, None)

    def _old_gates(self) -> Iterator[Problem]:
        moved = [
            file.hook_at(each.origin).entry
            for file in self.installed
            if self._is_recorded(file.path)
            for each in self.state.files[self.state.key_of(file.path)].moved
        ]
        for file in self.files:
            for hook in file.other_hooks("stop"):
                if name := old_gates.old_gate_in(hook):
                    yield self._about(_OLD_GATE, file, " --migrate", name=name)
                elif hook.entry in moved:
                    name = excerpt(script_of(hook))
                    yield self._about(_OLD_GATE, file, f" --adopt {shlex.quote(name)}", name=name)
            if moved:
                yield from old_gates.self_check_problems(file)

    def _is_short(self, hook: Hook, kind: EventKind) -> bool:
        timeout = hook.entry.get("timeout")
        needed = timeout_value(self.client, own_hooks.seconds_for(self.client, kind, self.config.commands))
        return isinstance(timeout, int | float) and timeout < needed

    def _is_recorded(self, path: Path) -> bool:
        return self.state.key_of(path) in self.state.files

    def _about(self, problem: Problem, file: HooksFile, options: str = "", **values: object) -> Problem:
        scope = "" if file.path == user_file(self.client) else " --scope local"
        install = f"sekisho install --host {self.client.NAME}{scope}{options}"
        return problem.format(file=file.path, install=install, **values)
