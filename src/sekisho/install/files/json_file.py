"""The hooks in one settings file of a client. Edits touch nothing else, and are checked before they count."""

from __future__ import annotations

import json
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from sekisho.errors import CommandError
from sekisho.install.files.jsontext import Document, Place, Verbatim
from sekisho.install.files.settings_text import SettingsText
from sekisho.install.launcher import Launcher, launcher_in
from sekisho.install.state import Origin

if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence
    from pathlib import Path

    from gates.base import Message
    from runner.event import EventKind
    from runner.jsonio import Json
    from sekisho.install.clients import Client
    from sekisho.writes import Change

_BLANK = "(blank)"


@dataclass(frozen=True)
class Hook:
    event: str
    group: int
    index: int
    entry: Json

    @property
    def place(self) -> Place:
        return ("hooks", self.event, self.group, "hooks", self.index)

    @property
    def command(self) -> str:
        command = self.entry.get("command")
        return command if isinstance(command, str) else ""

    @property
    def args(self) -> list[str] | None:
        args = self.entry.get("args")
        return list(map(str, args)) if isinstance(args, list) else None

    @property
    def line(self) -> str:
        return " ".join([self.command, *(self.args or ())])

    @property
    def launcher(self) -> Launcher | None:
        return launcher_in(self.command, self.args)


class HooksFile:
    def __init__(self, client: Client, path: Path) -> None:
        self.client = client
        self.path = path
        self._text = SettingsText(client, path)
        self.exists = self._text.stored is not None
        self.drops_bom = self._text.drops_bom
        self.document = self._original = self._text.document
        self._blank = self._text.blank
        self._check_shape()

    @property
    def settings(self) -> Json:
        settings: Json = self.document.value
        return settings

    def hooks(self, event: str) -> list[Hook]:
        """The well-formed hooks of an event. Anything else there is passed over, and kept."""
        return _hooks(self.settings, event)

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
        """Whether the edits left another program's hook at a position where it was not before."""
        hooks = (hook for kind in self.client.HOST.EVENTS for hook in self.other_hooks(kind))
        return any(hook not in _hooks(self._original.value, hook.event) for hook in hooks)

    def empty_containers(self) -> dict[str, str]:
        """What `tidy` needs in order to leave them as they are now."""
        if self._blank is not None:
            return {_BLANK: self._blank} if self.exists else {}
        return {
            "/".join(place): self.document.source(place)
            for place in self._containers()
            if self._is_empty(place)
        }

    def add(self, event: str, entry: Json) -> None:
        """In a group of its own at the end: Codex keys its trust in the other hooks to their positions."""
        self._add_group(event, len(_groups(self.settings, event)), {"hooks": [entry]})

    def update(self, hook: Hook, entry: Json) -> None:
        if entry != hook.entry:
            self.document = self.document.replace(hook.place, entry)

    def take(self, hook: Hook) -> Origin:
        """Remove the hook, and its group if that held nothing else."""
        group = hook.place[:3]
        sources = (self.document.source(place) for place in (hook.place, group))
        origin = Origin(hook.event, hook.group, hook.index, *sources)
        alone = len(_entries(_groups(self.settings, hook.event)[hook.group])) == 1
        self.document = self.document.remove(group if alone else hook.place)
        return origin

    def hook_at(self, origin: Origin) -> Hook:
        return Hook(origin.event, origin.group, origin.index, self._parse(origin.source))

    def put_back(self, origin: Origin, entry: Json) -> None:
        """Undo `take`, among the hooks that it stood with if they are still there."""
        old_group = self._parse(origin.group_source)
        neighbours = _entries(old_group)
        unchanged = neighbours.pop(origin.index) == entry
        groups = _groups(self.settings, origin.event)
        for index in sorted(range(len(groups)), key=lambda index: abs(index - origin.group)):
            if any(other in neighbours for other in _entries(groups[index])):
                place = ("hooks", origin.event, index, "hooks")
                self.document = self.document.add(
                    place, origin.index, Verbatim(origin.source) if unchanged else entry
                )
                return
        group = (
            Verbatim(origin.group_source) if unchanged and not neighbours else old_group | {"hooks": [entry]}
        )
        self._add_group(origin.event, origin.group, group)

    def tidy(self, empty: Mapping[str, str]) -> None:
        """Drop the containers that the edits emptied, except those in `empty`, which get their old text."""
        for place in self._containers():
            if not self._is_empty(place) or _value_at(self._original.value, place) in ({}, []):
                continue
            if (old := empty.get("/".join(place))) is not None:
                if _squeezed(old) == _squeezed(self.document.source(place)):
                    self.document = self.document.replace(place, Verbatim(old))
            elif place and not self.document.has_comments(place) and not self._is_repeated(place):
                self.document = self.document.remove(place)
        self._blank = empty.get(_BLANK)

    def change(self, touched: Sequence[Json] = (), *, delete_if_empty: bool = False) -> Change:
        """The edits as bytes, once it is proved that only sekisho's hooks and the `touched` ones differ."""
        if self._meaning(self._original, touched) != self._meaning(self.document, touched):
            raise CommandError(
                f"{self.path} のほかの設定を保てないため、何も変更していません。"
                "sekisho の不具合として報告してください。",
                f"The rest of {self.path} would not be kept, so nothing was changed. "
                "Please report this as a bug.",
            )
        text = self.document.text
        if text == self._original.text and not (self.drops_bom and self.holds_sekisho):
            return self._text.unchanged()
        if _squeezed(text) == "{}" and (delete_if_empty or self._blank is not None):
            return self._text.changed_to(None if delete_if_empty else self._blank)
        return self._text.changed_to(text)

    def _add_group(self, event: str, index: int, group: object) -> None:
        if "hooks" not in self.settings:
            self.document = self.document.add((), "hooks", {})
        if event not in self.settings["hooks"]:
            self.document = self.document.add(("hooks",), event, [])
        self.document = self.document.add(("hooks", event), index, group)

    def _containers(self) -> list[tuple[str, ...]]:
        """Innermost first."""
        return [*(("hooks", event) for event in self.client.HOST.EVENTS.values()), ("hooks",), ()]

    def _is_empty(self, place: tuple[str, ...]) -> bool:
        return _value_at(self.settings, place) in ({}, [])

    def _is_repeated(self, place: Place) -> bool:
        """Removing the last of two equal keys would bring the first to life."""
        return self.document.keys(place[:-1]).count(place[-1]) > 1

    def _parse(self, source: str) -> Json:
        parsed: Json = Document(source, comments=self.client.READS_COMMENTS).value
        return parsed

    def _meaning(self, document: Document, touched: Sequence[Json]) -> str:
        def is_other(entry: object) -> bool:
            return not (isinstance(entry, dict) and (entry in touched or Hook("", 0, 0, entry).launcher))

        def others(groups: list[Any]) -> list[Any]:
            return [
                group | {"hooks": kept} if _entries(group) else group
                for group in groups
                if (kept := list(filter(is_other, _entries(group)))) or not _entries(group)
            ]

        ours = self.client.HOST.EVENTS.values()
        events = {
            event: others(groups) if event in ours else groups
            for event, groups in document.value.get("hooks", {}).items()
        }
        rest = [item for item in document.value.items() if item[0] != "hooks"]
        return json.dumps([rest, [item for item in events.items() if item[1] != []]])

    def _check_shape(self) -> None:
        for place in reversed(self._containers()):
            kind, name = (list, "[...]") if place[1:] else (dict, "{...}")
            if not isinstance(_value_at(self.settings, place, kind()), kind):
                key = ".".join(place)
                raise CommandError(
                    f"{self.path}: {key or 'ファイル全体'} は {name} の形で書く必要があります。"
                    "直してから、もう一度実行してください。",
                    f"{self.path}: {key or 'the whole file'} must have the form {name}. "
                    "Fix it, then run this again.",
                )


def readable_files(client: Client, paths: Sequence[Path]) -> tuple[list[HooksFile], dict[Path, Message]]:
    """Those that can be read, and what is wrong with the rest."""
    files, errors = [], {}
    for path in paths:
        try:
            files.append(HooksFile(client, path))
        except CommandError as error:
            errors[path] = error.message
    return files, errors


def _hooks(settings: Json, event: str) -> list[Hook]:
    return [
        Hook(event, group_index, index, entry)
        for group_index, group in enumerate(_groups(settings, event))
        for index, entry in enumerate(_entries(group))
        if isinstance(entry, dict)
    ]


def _groups(settings: Json, event: str) -> list[Any]:
    groups = settings.get("hooks", {}).get(event)
    return groups if isinstance(groups, list) else []


def _entries(group: object) -> list[Any]:
    entries = group.get("hooks") if isinstance(group, dict) else None
    return list(entries) if isinstance(entries, list) else []


def _value_at(value: Any, place: tuple[str, ...], missing: object = None) -> Any:
    for key in place:
        if key not in value:
            return missing
        value = value[key]
    return value


def _squeezed(text: str) -> str:
    return "".join(text.split())
