"""The hooks in one settings file of a client, whatever its format."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gates.base import Message
from sekisho.errors import CommandError
from sekisho.install.files.jsontext import Document
from sekisho.install.launcher import Launcher, launcher_in

if TYPE_CHECKING:
    from runner.event import EventKind
    from runner.jsonio import Json
    from sekisho.install.clients import Client
    from sekisho.install.state import Origin
    from sekisho.writes import Change

MAX_DEPTH = 100
MAX_HOOKS = 500

TOO_DEEP = Message(
    f"入れ子が {MAX_DEPTH} 段を超えています", f"it is nested more than {MAX_DEPTH} levels deep"
)
_TOO_MANY = Message(
    "{event} のフックが上限の {limit} 件を超えています", "{event} has more than the limit of {limit} hooks"
)
_WRONG_FORM = Message("{key} は {form} の形で書く必要があります", "{key} must have the form {form}")
_WHOLE_FILE = Message("ファイル全体", "the whole file")
_UNUSABLE = Message(
    "{file} を {title} の設定として読めません（{why}）。"
    "ファイルは変更していません。直してから、もう一度実行してください。",
    "{file} cannot be read as {title} settings ({why}). The file is untouched. Fix it, then run this again.",
)


@dataclass(frozen=True)
class Hook:
    """An `entry`, and where it stands: in which file, and at which `index` of which `group` of an event."""

    path: Path
    event: str
    group: int
    index: int
    entry: Json
    matcher: object = None

    @classmethod
    def formerly_at(cls, origin: Origin) -> Hook:
        entry = Document(origin.source, comments=True).value
        return cls(Path(origin.file), origin.event, origin.group, origin.index, entry)

    @property
    def command(self) -> str:
        command = self.entry.get("command")
        return command if isinstance(command, str) else ""

    @property
    def windows_command(self) -> str:
        """Codex runs this one instead on Windows."""
        return str(self.entry.get("commandWindows") or self.entry.get("command_windows") or "")

    @property
    def args(self) -> list[str] | None:
        args = self.entry.get("args")
        return list(map(str, args)) if isinstance(args, list) else None

    @property
    def line(self) -> str:
        """What the hook does. One without a command has a `prompt` for a model, a `url` or a `tool`."""
        action = self.command or self.entry.get("prompt") or self.entry.get("url") or self.entry.get("tool")
        return " ".join([str(action or ""), *(self.args or ())])

    @property
    def launcher(self) -> Launcher | None:
        return launcher_in(self.command, self.args)


class HooksFile(ABC):
    """Edits are made in memory. `settings` follows them, and `change` gives them as bytes."""

    def __init__(self, client: Client, path: Path) -> None:
        self.client = client
        self.path = path
        self._check()
        self._others_as_read = self._others()

    @property
    @abstractmethod
    def settings(self) -> Json: ...

    @abstractmethod
    def take(self, hook: Hook) -> Origin:
        """Remove the hook, and its group if that held nothing else."""

    @abstractmethod
    def put_back(self, origin: Origin, entry: Json) -> None:
        """Undo `take`. `entry` is the hook as it is to be now."""

    @abstractmethod
    def change(self) -> Change: ...

    def hooks(self, event: str) -> list[Hook]:
        """The well-formed hooks of an event. Anything else there is passed over, and kept."""
        return [
            Hook(self.path, event, group_index, index, entry, group.get("matcher"))
            for group_index, group in enumerate(groups_of(self.settings, event))
            for index, entry in enumerate(entries_of(group))
            if isinstance(entry, dict)
        ]

    def own_hooks(self, kind: EventKind) -> list[tuple[Hook, Launcher]]:
        hooks = self.hooks(self.client.HOST.EVENTS[kind])
        return [(hook, launcher) for hook in hooks if (launcher := hook.launcher)]

    def other_hooks(self, kind: EventKind) -> list[Hook]:
        return [hook for hook in self.hooks(self.client.HOST.EVENTS[kind]) if not hook.launcher]

    @property
    def holds_sekisho(self) -> bool:
        return any(map(self.own_hooks, self.client.HOST.EVENTS))

    @property
    def has_shifted_others(self) -> bool:
        """Whether the edits changed the position of another program's hook."""
        entries = [hook.entry for hook in self._others_as_read]
        return any(hook.entry in entries and hook not in self._others_as_read for hook in self._others())

    def _others(self) -> list[Hook]:
        return [hook for kind in self.client.HOST.EVENTS for hook in self.other_hooks(kind)]

    def _check(self) -> None:
        if _is_too_deep(self.settings):
            raise unusable(self.client, self.path, TOO_DEEP)
        self._require(_WHOLE_FILE, self.settings, dict)
        self._require("hooks", events := self.settings.get("hooks", {}), dict)
        for event in self.client.HOST.EVENTS.values():
            self._require(f"hooks.{event}", events.get(event, []), list)
        self._check_counts()

    def _check_counts(self) -> None:
        for event in self.settings.get("hooks", {}):
            if sum(len(entries_of(group)) or 1 for group in groups_of(self.settings, event)) > MAX_HOOKS:
                raise unusable(self.client, self.path, _TOO_MANY.format(event=event, limit=MAX_HOOKS))

    def _require(self, key: str | Message, value: object, kind: type) -> None:
        if not isinstance(value, kind):
            form = "[...]" if kind is list else "{...}"
            raise unusable(self.client, self.path, _WRONG_FORM.format(key=key, form=form))


def unusable(client: Client, path: Path, why: str | Message) -> CommandError:
    return CommandError.of(_UNUSABLE.format(file=path, title=client.HOST.TITLE, why=why))


def groups_of(settings: Json, event: str) -> list[Any]:
    groups = settings.get("hooks", {}).get(event)
    return groups if isinstance(groups, list) else []


def entries_of(group: object) -> list[Any]:
    entries = group.get("hooks") if isinstance(group, dict) else None
    return list(entries) if isinstance(entries, list) else []


def _is_too_deep(settings: object) -> bool:
    level = [settings]
    for _ in range(MAX_DEPTH):
        containers = (each for each in level if isinstance(each, dict | list))
        level = [item for each in containers for item in (each.values() if isinstance(each, dict) else each)]
    return any(isinstance(each, dict | list) for each in level)
