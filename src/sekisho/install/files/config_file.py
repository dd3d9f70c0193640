"""The `[[stop_commands]]` tables of config.toml, edited without disturbing the owner's text."""

from __future__ import annotations

import re
import tomllib
from pathlib import Path
from typing import TYPE_CHECKING

import tomlkit

from gates.base import Message
from runner.settings import Settings
from runner.settings_file import parse_settings
from sekisho.errors import CommandError
from sekisho.writes import Change, content_of

if TYPE_CHECKING:
    from collections.abc import Callable

    from tomlkit.items import Array

    from runner.home import Home
    from runner.jsonio import Json

_HEADER = re.compile(r"\s*\[\[?[\w\s.\"'-]+\]\]?\s*(?:#.*)?\s*")
_COMMAND_HEADER = re.compile(r"\s*\[\[\s*[\"']?stop[_-]commands", re.IGNORECASE)


class ConfigFile:
    def __init__(self, home: Home) -> None:
        self.path = Path(home.config)
        self._stored = content_of(self.path)
        self._data = self._stored or b""
        self._read()

    @property
    def commands(self) -> list[Json]:
        return list(self.settings.stop_commands)

    def command(self, gate: str) -> Json | None:
        return next((command for command in self.commands if command["id"] == gate), None)

    def require_readable(self) -> None:
        """Other mistakes cost one setting each, but these hide the adopted commands."""
        try:
            readable = self._written().get(self._key(), []) == self.commands
        except (ValueError, RecursionError):
            readable = False
        if not readable:
            raise CommandError(*("\n".join(p[lang] for p in self.problems) for lang in ("ja", "en")))

    def add(self, command: Json) -> None:
        self.require_readable()
        text = self._text
        newline = "\r\n" if "\r\n" in text else "\n"
        table = tomlkit.dumps({self._key(): [command]}).replace("\n", newline)
        self._edit(
            f"{text}{newline}{table}" if text else table,
            [*self.commands, command],
            lambda array: array.append(command),
        )

    def remove(self, command: Json) -> None:
        self.require_readable()
        index = self.commands.index(command)
        expected = [other for position, other in enumerate(self.commands) if position != index]
        self._edit(_without_table(self._text, index), expected, lambda array: array.pop(index))

    def change(self) -> Change:
        emptied = self._stored and not self._data and not self.path.is_symlink()
        untouched = self._data == (self._stored or b"")
        return Change(self.path, self._stored, self._stored if untouched else None if emptied else self._data)

    def _edit(self, text: str, expected: list[Json], edit_array: Callable[[Array], object]) -> None:
        """`text` is the edit made line by line. Where the owner wrote an inline array, tomlkit makes it."""
        wanted = self._written() | {self._key(): expected}
        if not _means(text, wanted, self._key()):
            document = tomlkit.parse(self._text)
            edit_array(document[self._key()])
            text = tomlkit.dumps(document)
        if not _means(text, wanted, self._key()):
            refusal = Message(
                "{file} のほかの設定を保ったまま stop_commands を書き換えられません。"
                "[[stop_commands]] の表の形に直してください。",
                "stop_commands in {file} cannot be changed with the rest kept. "
                "Write it as [[stop_commands]] tables.",
            ).format(file=self.path)
            raise CommandError(refusal.ja, refusal.en)
        self._data = text.encode("utf-8-sig" if self._data.startswith("\ufeff".encode()) else "utf-8")
        self._read()

    def _read(self) -> None:
        values, self.problems = parse_settings(self._data, str(self.path))
        self.settings = Settings(values)

    @property
    def _text(self) -> str:
        return self._data.decode("utf-8-sig")

    def _written(self) -> Json:
        return tomllib.loads(self._text)

    def _key(self) -> str:
        """As the owner spelt it."""
        spellings = (key for key in self._written() if key.lower().replace("-", "_") == "stop_commands")
        return next(spellings, "stop_commands")


def _means(text: str, wanted: Json, key: str) -> bool:
    try:
        return {key: []} | tomllib.loads(text) == wanted
    except ValueError:
        return False


def _without_table(text: str, index: int) -> str:
    """Comment lines stay, where tomlkit would drop those that follow the table's last key."""
    lines = re.findall(r"[^\n]*\n|[^\n]+", text)
    starts = [number for number, line in enumerate(lines) if _COMMAND_HEADER.match(line)]
    if index >= len(starts):
        return text
    start = starts[index]
    end = next((n for n in range(start + 1, len(lines)) if _HEADER.fullmatch(lines[n])), len(lines))
    kept = [line for line in lines[start:end] if line.strip()[:1] in ("", "#")]
    before, after = "".join(lines[:start]), "".join(kept + lines[end:])
    # The line end that `add` put before the table goes with it.
    if not before:
        return re.sub(r"\A\r?\n", "", after)
    joins_two_lines = lines[start - 1].strip() and after.lstrip(" \t")[:1].strip()
    return (before if joins_two_lines else re.sub(r"\r?\n\Z", "", before)) + after
