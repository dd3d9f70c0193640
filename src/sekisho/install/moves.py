"""Takes other hooks out of a settings file, to run under the runner or not at all, and puts them back."""

from __future__ import annotations

import itertools
import math
import re
import sys
from typing import TYPE_CHECKING

from gates.base import Message, gate_id
from runner.panel import Panel
from runner.redact import excerpt
from runner.settings_file import guess
from runner.setup import Setup
from sekisho.errors import CommandError
from sekisho.install import old_gates
from sekisho.install.clients import timeout_value
from sekisho.install.files.hooks import Hook
from sekisho.install.files.in_force import paths_in_force
from sekisho.install.outsiders import unadoptable_key
from sekisho.install.problem import Problem
from sekisho.install.scripts import base_name, runs, runs_only, script_of
from sekisho.install.state import Moved

if TYPE_CHECKING:
    from collections.abc import Sequence

    from runner.jsonio import Json
    from sekisho.install.files.config_file import ConfigFile
    from sekisho.install.files.hooks import HooksFile
    from sekisho.install.state import Installation

_ADOPTED = Message(
    "{name} をゲート（id: {gate}）として取り込みます。"
    "今後は、ほかのゲートと共通の上限の範囲でだけ差し戻します。",
    "Adopt {name} as a gate, with the id {gate}. It now blocks only within the cap that all gates share.",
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
        "{name} cannot be adopted: run by sekisho, its `{key}` would have no effect.",
    ),
    Message(
        "そのままにするか、その設定を消してから --adopt してください。",
        "Leave it where it is, or remove that setting and use --adopt.",
    ),
)
_BOTH_WAYS = Message(
    "{name} が --adopt と --retire の両方にあります。どちらか一方にしてください。",
    "{name} is given to both --adopt and --retire. Choose one.",
)
_RUNS_MORE = Message(
    "{name} のフックはほかの処理も実行するため、外せません。--adopt を使うか、手で編集してください: {line}",
    "The hook of {name} also runs something else. Use --adopt, or edit it yourself: {line}",
)
_NO_SUCH_HOOK = Message(
    "{files} に、{name} を実行する {event} フックはありません。{hint}",
    "No {event} hook in {files} runs {name}.{hint}",
)
_THERE_ARE = Message("あるのは {names} です。", " There are: {names}.")
_IN_OTHER_SCOPE = Message(
    "{file} にあります。--scope {scope} を付けてください。", " It is in {file}: add --scope {scope}."
)
_IN_SHARED_FILE = Message(
    "{file} にありますが、チームで共有するファイルは変更しません。"
    "先に {local} へ移し、--scope local を付けてください。",
    " It is in {file}, which the team shares and sekisho never edits. "
    "Move it to {local}, then add --scope local.",
)


class Mover:
    """Moves the hooks of one scope's `files`. `steps` says what was done, and `problems` what was not."""

    def __init__(
        self,
        files: Sequence[HooksFile],
        in_force: Sequence[HooksFile],
        config: ConfigFile,
        installation: Installation,
    ) -> None:
        self.steps: list[Message] = []
        self.problems: list[Problem] = []
        self._client = files[0].client
        self._files = files
        self._in_force = in_force
        self._config = config
        self._installation = installation
        # Asked before any hook moves, because Codex switches hooks off by their position.
        self._switches = [
            (hook.entry, self._client.switched_off_by(hook, in_force)) for hook in self._present()
        ]

    def move(self, adopt: Sequence[str], retire: Sequence[str]) -> None:
        adopt, retire = list(map(base_name, adopt)), list(map(base_name, retire))
        for name in (*adopt, *retire):
            if name in adopt and name in retire:
                raise CommandError.of(_BOTH_WAYS.format(name=name))
            if not (name and (self._running(name) or self._moved(name))):
                raise self._no_such_hook(name)
        for name in adopt:
            self._adopt(name)
        for name in retire:
            self._retire(name)

    def migrate(self) -> None:
        """A hook that was moved before and has come back goes the way that it went then."""
        for name in old_gates.REPLACEMENTS:
            if not (hooks := self._running(name)):
                continue
            if earlier := self._moved(name):
                retire = not any(moved.gate for moved, _ in earlier)
            else:
                retire = old_gates.is_replaced(name, self._config.settings)
            if retire and all(runs_only(hook, name) for hook in hooks):
                self._retire(name)
            elif bars := [problem for hook in hooks if (problem := self._bar(hook, name))]:
                self.problems += bars
            else:
                self._adopt(name)

    def put_back(self) -> None:
        present = [(hook.event, hook.entry) for hook in self._present()]
        commands = {command["id"]: command for command in self._config.commands}
        for moved in reversed(self._installation.moved):
            hook = Hook.formerly_at(moved.origin)
            entry = self._as_edited(hook, commands[moved.gate]) if moved.gate in commands else hook.entry
            if (hook.event, entry) not in present:
                self._file_of(hook).put_back(moved.origin, entry)
                self.steps.append(_PUT_BACK.format(name=script_of(hook)))
            if moved.gate:
                self._config.remove(moved.gate)

    def _adopt(self, name: str) -> None:
        self._take(name)
        for moved, hook in self._moved(name):
            if problem := self._bar(hook, name):
                raise CommandError.of(problem.what, problem.fix)
            if not self._config.command(moved.gate):
                moved.gate = self._gate_of_twin(hook) or self._add_command(hook, name)
                self.steps.append(_ADOPTED.format(name=name, gate=moved.gate))

    def _retire(self, name: str) -> None:
        is_news = self._take(name)
        for moved, hook in self._moved(name):
            if not runs_only(hook, name):
                raise CommandError.of(_RUNS_MORE.format(name=name, line=excerpt(hook.line)))
            if moved.gate:
                self._config.remove(moved.gate)
                moved.gate, is_news = "", True
        if is_news:
            gates = ", ".join(old_gates.REPLACEMENTS.get(name, ()))
            replaced = old_gates.is_replaced(name, self._config.settings)
            self.steps.append((_REPLACED if replaced else _RETIRED).format(name=name, gates=gates))

    def _take(self, name: str) -> bool:
        """Take out every hook that runs `name`. True if one of them had not been moved before."""
        earlier = [hook.entry for _, hook in self._moved(name)]
        hooks = self._running(name)
        # From the last, so that the others keep their positions.
        for hook in reversed(hooks):
            origin = self._file_of(hook).take(hook)
            if hook.entry in earlier:
                self.steps.append(_CAME_BACK.format(name=name))
            else:
                self._installation.moved.append(Moved(origin))
        return any(hook.entry not in earlier for hook in hooks)

    def _present(self) -> list[Hook]:
        return [
            hook for file in self._files for hook in file.other_hooks("stop") + old_gates.self_checks(file)
        ]

    def _running(self, name: str) -> list[Hook]:
        return [hook for hook in self._present() if runs(hook, name)]

    def _moved(self, name: str) -> list[tuple[Moved, Hook]]:
        pairs = ((moved, Hook.formerly_at(moved.origin)) for moved in self._installation.moved)
        return [(moved, hook) for moved, hook in pairs if runs(hook, name)]

    def _file_of(self, hook: Hook) -> HooksFile:
        """By name, since the folder may be reached through another link than at the install."""
        return next((file for file in self._files if file.path.name == hook.path.name), self._files[0])

    def _bar(self, hook: Hook, name: str) -> Problem | None:
        switches = (switch for entry, switch in self._switches if switch and entry == hook.entry)
        key = unadoptable_key(self._client, hook) or next(switches, "")
        return _LEFT_ALONE.format(name=name, key=key) if key else None

    def _no_such_hook(self, name: str) -> CommandError:
        hooks = [hook for file in self._in_force for hook in file.other_hooks("stop")]
        paths = [file.path for file in self._files]
        names = list(dict.fromkeys(filter(None, (script_of(hook) for hook in hooks if hook.path in paths))))
        hint = guess(name, names)
        if elsewhere := next((hook.path for hook in hooks if name and runs(hook, name)), None):
            scope = paths_in_force(self._client)[elsewhere]
            hint = _IN_OTHER_SCOPE if scope else _IN_SHARED_FILE
            hint = hint.format(file=elsewhere, scope=scope, local=self._client.LOCAL_FILE)
        elif names and not hint.en:
            hint = _THERE_ARE.format(names=", ".join(names))
        files, event = ", ".join(map(str, paths)), self._client.HOST.EVENTS["stop"]
        return CommandError.of(_NO_SUCH_HOOK.format(files=files, name=name, event=event, hint=hint))

    def _table_for(self, hook: Hook) -> Json:
        table = self._client.command_in(hook, sys.platform == "win32")
        timeout = hook.entry.get("timeout")
        if isinstance(timeout, int | float) and 0 < timeout < math.inf:
            seconds = timeout / self._client.TIMEOUT_UNITS_PER_SECOND
            table["timeout"] = int(seconds) if seconds.is_integer() else seconds
        table["host"] = self._client.NAME
        if self._installation.project:
            table["project"] = self._installation.project
        return table

    def _gate_of_twin(self, hook: Hook) -> str:
        """A command that is there already runs once, however many hooks named it."""
        twins = (
            table["id"]
            for table in self._config.commands
            if table == self._table_for(hook) | {"id": table["id"]}
        )
        return next(twins, "")

    def _add_command(self, hook: Hook, name: str) -> str:
        stem = re.sub(r"[^\w-]+", "-", gate_id(name.rpartition(".")[0] or name)).strip("-") or "hook"
        taken = set(map(gate_id, Panel(Setup(self._config.settings)).ids))
        numbered = (f"{stem}-{number}" for number in itertools.count(2))
        gate = next(gate for gate in itertools.chain([stem], numbered) if gate not in taken)
        self._config.add({"id": gate} | self._table_for(hook))
        return gate

    def _as_edited(self, hook: Hook, command: Json) -> Json:
        """The hook with whatever the owner has since changed in its table."""
        entry, adopted = dict(hook.entry), self._table_for(hook)
        for key in ("command", "args", "shell", "timeout"):
            if key not in command and key in adopted:
                del entry[key]
            elif command.get(key) != adopted.get(key):
                entry[key] = timeout_value(self._client, command[key]) if key == "timeout" else command[key]
        return entry
