"""The `[[stop_commands]]` tables of sekisho's own config.toml, edited without disturbing the owner's text."""

from __future__ import annotations

import re
from pathlib import Path
from typing import TYPE_CHECKING, Any

from runner.settings import Settings
from runner.settings_file import parse_settings
from runner.setup import MAX_SETTINGS_BYTES
from sekisho.errors import CommandError
from sekisho.install.files import tomltext
from sekisho.writes import Change, Original

if TYPE_CHECKING:
    from collections.abc import Callable

    from runner.home import Home
    from runner.jsonio import Json


class ConfigFile:
    def __init__(self, home: Home) -> None:
        self.path = Path(home.config)
        self._original = Original(self.path, MAX_SETTINGS_BYTES)
        self._read(self._original.data or b"")

    @property
    def commands(self) -> list[Json]:
        return list(self.settings.stop_commands)

    def command(self, gate: str) -> Json | None:
        return next((command for command in self.commands if command["id"] == gate), None)

    def add(self, command: Json) -> None:
        toml, key = self._open()
        text = tomltext.with_tables(toml.text, {key: [command]})
        self._edit(toml, key, [*self.commands, command], text, lambda array: array.append(command))

    def remove(self, gate: str) -> None:
        """Its command may have gone already."""
        toml, key = self._open()
        if command := self.command(gate):
            remaining = self.commands
            del remaining[index := remaining.index(command)]
            text = _without_table(toml.text, key, index)
            self._edit(toml, key, remaining, text, lambda array: array.pop(index))

    def change(self) -> Change:
        if self._data == (self._original.data or b""):
            return self._original.unchanged()
        return self._original.changed_to(self._data if self._data or self.path.is_symlink() else None)

    def _read(self, data: bytes) -> None:
        values, self._problems = parse_settings(data, str(self.path))
        self._data, self.settings = data, Settings(values)

    def _open(self) -> tuple[tomltext.Text, str]:
        """The text, and the key as the owner spelt it. Refuses the mistakes that hide a command."""
        try:
            toml = tomltext.Text(self.path, self._data)
        except (ValueError, RecursionError) as error:
            raise CommandError.of(*self._problems) from error
        spellings = (key for key in toml.value if key.lower().replace("-", "_") == "stop_commands")
        key = next(spellings, "stop_commands")
        if toml.value.get(key, []) != self.commands:
            raise CommandError.of(*self._problems)
        return toml, key

    def _edit(
        self,
        toml: tomltext.Text,
        key: str,
        commands: list[Json],
        text: str,
        in_array: Callable[[Any], object],
    ) -> None:
        wanted = toml.value | {key: commands}
        toml.edit([key], lambda new: {key: []} | new == wanted, [text], in_array)
        self._read(toml.data)


def _without_table(text: str, key: str, index: int) -> str:
    """Its comment lines stay."""
    sections = tomltext.sections(text)
    tables = [number for number, section in enumerate(sections) if tomltext.opens(section, key)]
    if index >= len(tables):
        return text
    table = tables[index]
    kept = filter(tomltext.is_blank_or_comment, tomltext.lines_of(sections[table]))
    before, after = "".join(sections[:table]), "".join([*kept, *sections[table + 1 :]])
    # The line end that `add` put before the table goes with it.
    if not before:
        return re.sub(r"\A\r?\n", "", after)
    joins_two_lines = tomltext.lines_of(before)[-1].strip() and after.lstrip(" \t")[:1].strip()
    return (before if joins_two_lines else re.sub(r"\r?\n\Z", "", before)) + after
