"""Takes other hooks out of a settings file, to run under the runner or not at all, and puts them back."""

from __future__ import annotations

import itertools
import math
import re
import sys
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from gates.base import Message, gate_id
from runner.panel import Panel
from runner.redact import excerpt
from runner.setup import Setup
from sekisho.errors import CommandError
from sekisho.install import old_gates
from sekisho.install.clients import timeout_value
from sekisho.install.problem import Problem
from sekisho.install.scripts import runs, runs_only, script_of
from sekisho.install.state import Moved

if TYPE_CHECKING:
    from collections.abc import Iterator

    from runner.jsonio import Json
    from sekisho.install.files.config_file import ConfigFile
    from sekisho.install.files.json_file import Hook, HooksFile
    from sekisho.install.state import Installation

_ADOPTED = Message(
    "{name} をゲート {gate} として取り込みます。今後は、ほかのゲートと共通の上限の範囲でだけ差し戻します。",
    "Adopt {name} as the gate {gate}. It now blocks only within the cap that all gates share.",
)
_RETIRED = Message("{name} を外します。", "Retire {name}.")
_REPLACED = Message(
    "{name} を外します。同じ役割は {gates} が担います。", "Retire {name}. Its job passes to {gates}."
)
_CAME_BACK = Message(
    "登録し直されていた {name} をもう一度外します。", "Remove {name} again; it had been registered anew."
)
_PUT_BACK = Message("{name} を元の場所に戻します。", "Put {name} back.")
_LEFT_ALONE = Problem(
    "not-adoptable",
    Message(
        "{name} は取り込めません。sekisho から実行すると {key} が効かなくなるためです。",
        "{name} cannot be adopted: under the runner, its {key} would lose its meaning.",
    ),
    Message(
        "そのままにするか、その設定を消してから --adopt してください。",
        "Leave it where it is, or remove that setting and use --adopt.",
    ),
)


@dataclass
class Mover:
    """`steps` says what was done, `problems` what was not, and `touched` holds each entry that moved."""

    file: HooksFile
    config: ConfigFile
    installation: Installation
    steps: list[Message] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    touched: list[Json] = field(default_factory=list)

    def knows(self, name: str) -> bool:
        earlier = (self.file.hook_at(moved.origin) for moved in self.installation.moved)
        return any(runs(hook, name) for hook in (*self._movable(), *earlier))

    def adopt(self, name: str) -> None:
        for moved, hook in self._take(name):
            if problem := self._bar(hook, name):
                raise CommandError(
                    f"{problem.what.ja}{problem.fix.ja}", f"{problem.what.en} {problem.fix.en}"
                )
            if not (moved.gate and self.config.command(moved.gate)):
                moved.gate = self._gate_of_twin(hook) or self._add_command(hook, name)
                self.steps.append(_ADOPTED.format(name=name, gate=moved.gate))

    def retire(self, name: str) -> None:
        known = len(self.installation.moved)
        changed = False
        for moved, hook in self._take(name):
            if not runs_only(hook, name):
                shown = excerpt(hook.line)
                raise CommandError(
                    f"{name} のフックはほかの処理も実行するため、外せません。"
                    f"--adopt を使うか、手で編集してください: {shown}",
                    f"The hook of {name} also runs something else. Use --adopt, or edit it yourself: {shown}",
                )
            changed |= bool(moved.gate)
            self._drop_command(moved)
        if changed or len(self.installation.moved) > known:
            gates = ", ".join(old_gates.REPLACEMENTS.get(name, ()))
            replaced = old_gates.is_replaced(name, self.config.settings)
            self.steps.append((_REPLACED if replaced else _RETIRED).format(name=name, gates=gates))

    def migrate(self) -> None:
        """A hook that was moved before and has come back goes the way that it went then."""
        for name in old_gates.REPLACEMENTS:
            hooks = [hook for hook in self.file.other_hooks("stop") if runs(hook, name)]
            earlier = [
                moved for moved in self.installation.moved if runs(self.file.hook_at(moved.origin), name)
            ]
            replaced = old_gates.is_replaced(name, self.config.settings)
            retire = not any(moved.gate for moved in earlier) if earlier else replaced
            if not hooks:
                continue
            if retire and all(runs_only(hook, name) for hook in hooks):
                self.retire(name)
            elif bars := [problem for hook in hooks if (problem := self._bar(hook, name))]:
                self.problems += bars
            else:
                self.adopt(name)

    def put_back(self) -> None:
        present = [(hook.event, hook.entry) for hook in self._movable()]
        commands = self.config.commands
        for moved in reversed(self.installation.moved):
            hook = self.file.hook_at(moved.origin)
            command = next((command for command in commands if command["id"] == moved.gate), None)
            entry = self._as_edited(hook, command) if command else hook.entry
            if (hook.event, entry) not in present:
                self.file.put_back(moved.origin, entry)
                self.touched.append(entry)
                self.steps.append(_PUT_BACK.format(name=script_of(hook)))
            self._drop_command(moved)
        self.installation.moved = []

    def _movable(self) -> list[Hook]:
        return self.file.other_hooks("stop") + old_gates.self_checks(self.file)

    def _take(self, name: str) -> Iterator[tuple[Moved, Hook]]:
        """Every hook that runs `name`, whether it leaves the file now or left it before."""
        earlier = [self.file.hook_at(moved.origin).entry for moved in self.installation.moved]
        while hook := next((hook for hook in self._movable() if runs(hook, name)), None):
            origin = self.file.take(hook)
            self.touched.append(hook.entry)
            if hook.entry in earlier:
                self.steps.append(_CAME_BACK.format(name=name))
            else:
                self.installation.moved.append(Moved(origin))
        for moved in self.installation.moved:
            if runs(hook := self.file.hook_at(moved.origin), name):
                yield moved, hook

    def _bar(self, hook: Hook, name: str) -> Problem | None:
        is_stop = hook.event == self.file.client.HOST.EVENTS["stop"]
        key = self.file.client.bars_adoption(hook, self.file) if is_stop else hook.event
        return _LEFT_ALONE.format(name=name, key=key) if key else None

    def _table_for(self, hook: Hook) -> Json:
        client = self.file.client
        table = client.command_in(hook, sys.platform == "win32")
        timeout = hook.entry.get("timeout")
        if isinstance(timeout, int | float) and 0 < timeout < math.inf:
            seconds = timeout / client.TIMEOUT_UNITS_PER_SECOND
            table["timeout"] = int(seconds) if seconds.is_integer() else seconds
        return table | {"host": client.NAME} | ({"project": p} if (p := self.installation.project) else {})

    def _gate_of_twin(self, hook: Hook) -> str:
        """A command that is there already runs once, however many hooks named it."""
        twins = (
            table["id"]
            for table in self.config.commands
            if table == self._table_for(hook) | {"id": table["id"]}
        )
        return next(twins, "")

    def _add_command(self, hook: Hook, name: str) -> str:
        stem = re.sub(r"[^\w-]+", "-", gate_id(name.rpartition(".")[0] or name)).strip("-") or "hook"
        taken = set(map(gate_id, Panel(Setup(self.config.settings)).ids))
        numbered = (f"{stem}-{number}" for number in itertools.count(2))
        gate = next(gate for gate in itertools.chain([stem], numbered) if gate not in taken)
        self.config.add({"id": gate} | self._table_for(hook))
        return gate

    def _drop_command(self, moved: Moved) -> None:
        if moved.gate:
            self.config.require_readable()
            if command := self.config.command(moved.gate):
                self.config.remove(command)
            moved.gate = ""

    def _as_edited(self, hook: Hook, command: Json) -> Json:
        """The hook with whatever the owner has since changed in its table."""
        entry, adopted = dict(hook.entry), self._table_for(hook)
        for key in ("command", "args", "shell", "timeout"):
            if key not in command and key in adopted:
                del entry[key]
            elif command.get(key) != adopted.get(key):
                entry[key] = (
                    timeout_value(self.file.client, command[key]) if key == "timeout" else command[key]
                )
        return entry
