"""A JSON settings file. Edits touch nothing but the hooks concerned, and are checked before they count."""

from __future__ import annotations

import codecs
import json
from typing import TYPE_CHECKING, Any

from gates.base import Message
from sekisho.errors import CommandError
from sekisho.install.files.hooks import TOO_DEEP, Hook, HooksFile, entries_of, groups_of, unusable
from sekisho.install.files.jsontext import Document, Place, Verbatim
from sekisho.install.state import Origin
from sekisho.writes import Original

if TYPE_CHECKING:
    from collections.abc import Mapping
    from pathlib import Path

    from runner.jsonio import Json
    from sekisho.install.clients import Client
    from sekisho.writes import Change

# Parsed, JSON can take 45 times its size, and an edit holds the old and the new.
MAX_BYTES = 2 << 20

_BOM = "\ufeff"
# Among the empty containers, this stands for a whole file of nothing but space.
_BLANK = "(blank)"
_NOT_UTF8 = Message("UTF-8 ではありません", "it is not UTF-8")
_NOT_JSON = Message("{line} 行 {column} 桁目: {error}", "line {line}, column {column}: {error}")
_WOULD_DAMAGE = Message(
    "{file} のほかの設定を保てないため、何も変更していません。sekisho の不具合として報告してください。",
    "The rest of {file} would not be kept, so nothing was changed. Please report this as a bug.",
)


class JsonFile(HooksFile):
    """Read as its client reads it, and written in the same encoding. A missing or blank file is `{}`."""

    def __init__(self, client: Client, path: Path) -> None:
        self._original = Original(path, MAX_BYTES)
        self.exists = self._original.data is not None
        data = self._original.data or b""
        # Windows PowerShell 5 saves UTF-16, and Claude Code reads it.
        is_utf16 = client.READS_BOM and data.startswith(codecs.BOM_UTF16_LE)
        self._codec = ("utf-16-le", "surrogatepass") if is_utf16 else ("utf-8", "surrogateescape")
        try:
            marked = data.decode(*self._codec)
            text = marked.removeprefix(_BOM)
            self.document = Document(text if text.strip() else "{}\n", comments=client.READS_COMMENTS)
        except (ValueError, RecursionError) as error:
            why = _NOT_UTF8 if b"\0" in data and not is_utf16 else _explain(error)
            raise unusable(client, path, why) from error
        self.drops_bom = marked != text and not client.READS_BOM
        self._bom = _BOM if marked != text and client.READS_BOM else ""
        self._blank = None if text.strip() else text
        self._delete_if_empty = False
        self._text_as_read = self.document.text
        self._touched: list[Json] = []
        super().__init__(client, path)
        self._empty_as_read = [place for place in self._containers() if _is_empty(self.settings, place)]

    @property
    def settings(self) -> Json:
        settings: Json = self.document.value
        return settings

    def add(self, event: str, entry: Json) -> None:
        """In a group of its own at the end: Codex keys its trust in the other hooks to their positions."""
        self._add_group(event, len(groups_of(self.settings, event)), {"hooks": [entry]})

    def update(self, hook: Hook, entry: Json) -> None:
        if entry != hook.entry:
            self.document = self.document.replace(_place_of(hook), entry)

    def take(self, hook: Hook) -> Origin:
        entry, group = _place_of(hook), ("hooks", hook.event, hook.group)
        sources = self.document.source(entry), self.document.source(group)
        alone = len(entries_of(groups_of(self.settings, hook.event)[hook.group])) == 1
        self.document = self.document.remove(group if alone else entry)
        self._touched.append(hook.entry)
        return Origin(str(self.path), hook.event, hook.group, hook.index, *sources)

    def put_back(self, origin: Origin, entry: Json) -> None:
        """Among the hooks that it stood with, if they are still there."""
        self._touched.append(entry)
        old_group = Document(origin.group_source, comments=True).value
        neighbours = entries_of(old_group)
        unchanged = neighbours.pop(origin.index) == entry
        groups = groups_of(self.settings, origin.event)
        for index in sorted(range(len(groups)), key=lambda index: abs(index - origin.group)):
            if any(other in neighbours for other in entries_of(groups[index])):
                place = ("hooks", origin.event, index, "hooks")
                value = Verbatim(origin.source) if unchanged else entry
                self.document = self.document.add(place, origin.index, value)
                return
        as_it_was = unchanged and not neighbours
        group = Verbatim(origin.group_source) if as_it_was else old_group | {"hooks": [entry]}
        self._add_group(origin.event, origin.group, group)

    def empty_containers(self) -> dict[str, str]:
        """The text of each, by its place: what `tidy` needs to restore them. Ask before any edit."""
        if self._blank is not None:
            return {_BLANK: self._blank} if self.exists else {}
        return {"/".join(place): self.document.source(place) for place in self._empty_as_read}

    def tidy(self, empty: Mapping[str, str], *, delete_if_empty: bool) -> None:
        """Drop the containers that the edits emptied, except those in `empty`, which get their old text."""
        for place in self._containers():
            if not _is_empty(self.settings, place) or place in self._empty_as_read:
                continue
            if (old := empty.get("/".join(place))) is not None:
                if _squeezed(old) == _squeezed(self.document.source(place)):
                    self.document = self.document.replace(place, Verbatim(old))
            elif place and not self.document.has_comments(place) and not self._is_repeated(place):
                self.document = self.document.remove(place)
        self._blank, self._delete_if_empty = empty.get(_BLANK), delete_if_empty

    def change(self) -> Change:
        text = self.document.text
        if text == self._text_as_read and not (self.drops_bom and self.holds_sekisho):
            return self._original.unchanged()
        self._check_counts()
        # Parsed again here, since keeping it through the edits would take half as much memory again.
        as_read = Document(self._text_as_read, comments=self.client.READS_COMMENTS).value
        if self._all_else(as_read) != self._all_else(self.settings):
            raise CommandError.of(_WOULD_DAMAGE.format(file=self.path))
        if not self.settings and _squeezed(text) == "{}":
            if self._delete_if_empty:
                return self._original.changed_to(None, self._codec[0])
            text = text if self._blank is None else self._blank
        return self._original.changed_to((self._bom + text).encode(*self._codec), self._codec[0])

    def _add_group(self, event: str, index: int, group: object) -> None:
        if "hooks" not in self.settings:
            self.document = self.document.add((), "hooks", {event: []})
        elif event not in self.settings["hooks"]:
            self.document = self.document.add(("hooks",), event, [])
        self.document = self.document.add(("hooks", event), index, group)

    def _containers(self) -> list[tuple[str, ...]]:
        """Innermost first."""
        return [*(("hooks", event) for event in self.client.HOST.EVENTS.values()), ("hooks",), ()]

    def _is_repeated(self, place: Place) -> bool:
        """Removing the last of two equal keys would bring the first to life."""
        return self.document.keys(place[:-1]).count(place[-1]) > 1

    def _all_else(self, settings: Json) -> object:
        """The settings in their order, without sekisho's hooks and those that were moved on purpose."""

        def stays(entry: object) -> bool:
            if not isinstance(entry, dict):
                return True
            return entry not in self._touched and not Hook(self.path, "", 0, 0, entry).launcher

        def staying(groups: list[Any]) -> list[Any]:
            return [
                group | {"hooks": kept} if entries_of(group) else group
                for group in groups
                if (kept := list(filter(stays, entries_of(group)))) or not entries_of(group)
            ]

        ours = self.client.HOST.EVENTS.values()
        events = [
            (event, staying(groups) if event in ours else groups)
            for event, groups in settings.get("hooks", {}).items()
        ]
        rest = [(key, value) for key, value in settings.items() if key != "hooks"]
        return rest, [(event, groups) for event, groups in events if groups != []]


def _explain(error: Exception) -> str | Message:
    if isinstance(error, json.JSONDecodeError):
        return _NOT_JSON.format(line=error.lineno, column=error.colno, error=error.msg)
    return TOO_DEEP if isinstance(error, RecursionError) else str(error)


def _place_of(hook: Hook) -> Place:
    return ("hooks", hook.event, hook.group, "hooks", hook.index)


def _is_empty(value: Any, place: tuple[str, ...]) -> bool:
    """A container that is not there is not empty."""
    for key in place:
        if key not in value:
            return False
        value = value[key]
    return not value


def _squeezed(text: str) -> str:
    return "".join(text.split())
