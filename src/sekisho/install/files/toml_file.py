"""Codex's config.toml. Sekisho registers nothing there, but moves hooks out by commenting them out."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Any

from sekisho.install.files import tomltext
from sekisho.install.files.hooks import TOO_DEEP, Hook, HooksFile, entries_of, groups_of, unusable
from sekisho.install.state import Origin
from sekisho.writes import Original

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from pathlib import Path

    from runner.jsonio import Json
    from sekisho.install.clients import Client
    from sekisho.writes import Change

MAX_BYTES = 1 << 20

_MARK = "# sekisho: "


class TomlFile(HooksFile):
    def __init__(self, client: Client, path: Path) -> None:
        self._original = Original(path, MAX_BYTES)
        try:
            self._toml = tomltext.Text(path, self._original.data or b"")
        except (ValueError, RecursionError) as error:
            raise unusable(client, path, str(error) if isinstance(error, ValueError) else TOO_DEEP) from error
        super().__init__(client, path)

    @property
    def settings(self) -> Json:
        return self._toml.value

    def take(self, hook: Hook) -> Origin:
        group = groups_of(self.settings, hook.event)[hook.group]
        alone = len(entries_of(group)) == 1
        before, lines, after = _cut_out(self._toml.text, hook, with_group=alone)
        comment = "".join(_MARK + line for line in lines)
        entries = _entries(self.settings, hook.event)
        entries.remove(_as_json(hook.entry))

        def remove(groups: Any) -> object:
            return groups.pop(hook.group) if alone else groups[hook.group]["hooks"].pop(hook.index)

        self._edit(hook.event, entries, [before + comment + after], remove)
        sources = _as_json(hook.entry), _as_json(group)
        return Origin(str(self.path), hook.event, hook.group, hook.index, *sources, comment)

    def put_back(self, origin: Origin, entry: Json) -> None:
        """In place of its comment. If that has gone or is out of date, in a new group at the end."""
        text, group = self._toml.text, json.loads(origin.group_source) | {"hooks": [entry]}
        lines = "".join(line.removeprefix(_MARK) for line in tomltext.lines_of(origin.comment))
        by_lines = [
            text.replace(origin.comment, lines, 1),
            tomltext.with_tables(text.replace(origin.comment, "", 1), {"hooks": {origin.event: [group]}}),
        ]
        entries = [*_entries(self.settings, origin.event), _as_json(entry)]
        self._edit(origin.event, entries, by_lines, lambda groups: groups.append(group))

    def change(self) -> Change:
        return self._original.changed_to(self._toml.data or self._original.data)

    def _edit(
        self, event: str, entries: list[str], by_lines: Sequence[str], in_groups: Callable[[Any], object]
    ) -> None:
        """The event is to have these `entries`, and all else is to stay."""

        def meaning(settings: Json, entries: list[str]) -> str:
            return _as_json([settings | {"hooks": settings.get("hooks", {}) | {event: sorted(entries)}}])

        wanted = meaning(self.settings, entries)
        self._toml.edit(
            ("hooks", event), lambda new: meaning(new, _entries(new, event)) == wanted, by_lines, in_groups
        )


def _cut_out(text: str, hook: Hook, *, with_group: bool) -> tuple[str, list[str], str]:
    """The text before the hook's tables, their lines, and the rest. An inline hook has no such lines."""
    sections = tomltext.sections(text)
    groups = [n for n, section in enumerate(sections) if tomltext.opens(section, f"hooks.{hook.event}")]
    if hook.group >= len(groups):
        return text, [], ""
    start = groups[hook.group]
    end = start + 1
    while end < len(sections) and tomltext.opens(sections[end], f"hooks.{hook.event}.hooks"):
        end += 1
    if not with_group:
        start += 1 + hook.index
        end = min(start + 1, end)
    before, lines = "".join(sections[:start]), tomltext.lines_of("".join(sections[start:end]))
    # The comments that end a table are about the next one.
    while lines and tomltext.is_blank_or_comment(lines[-1]):
        lines.pop()
    return before, lines, text[len(before) + sum(map(len, lines)) :]


def _entries(settings: Json, event: str) -> list[str]:
    return [_as_json(entry) for group in groups_of(settings, event) for entry in entries_of(group)]


def _as_json(value: object) -> str:
    return json.dumps(value, sort_keys=True, default=str)
