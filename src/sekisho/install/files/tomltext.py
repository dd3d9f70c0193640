"""Edits TOML by whole lines where it can, because tomlkit drops the comments that follow what it removes."""

from __future__ import annotations

import contextlib
import re
import tomllib
from functools import reduce
from operator import getitem
from typing import TYPE_CHECKING, Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from gates.base import Message
from sekisho.errors import CommandError

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from pathlib import Path

    from runner.jsonio import Json

# In characters, for each of which tomlkit can take over 400 bytes of memory.
_MAX_FOR_TOMLKIT = 1 << 18
_KEY = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
_BEFORE_HEADER = re.compile(rf"^(?=[ \t]*+\[\[?{_KEY}(?:\.{_KEY})*+\]\]?[ \t]*+(?:#.*)?\r?$)", re.MULTILINE)
_CANNOT_EDIT = Message(
    "{file} のほかの設定を保ったまま {key} を書き換えられません。"
    "インラインの配列を使わず、[[...]] の表の形に直してください。",
    "{key} in {file} cannot be changed with the rest kept. "
    "Write it as [[...]] tables, without inline arrays.",
)


def sections(text: str) -> list[str]:
    """The text, cut before each line that looks like a table's header. The first piece has no header."""
    return _BEFORE_HEADER.split(text)


def opens(section: str, array: str) -> bool:
    """Whether the section's header is `[[array]]`, in any spacing and quoting."""
    return re.sub(r"""[\s"']""", "", section.partition("\n")[0]).startswith(f"[[{array}]]")


def lines_of(text: str) -> list[str]:
    """With their ends. `str.splitlines` would also cut inside strings, at U+2028 for one."""
    return re.findall(r"[^\n]*\n|[^\n]+", text)


def is_blank_or_comment(line: str) -> bool:
    return line.strip()[:1] in ("", "#")


def with_tables(text: str, tables: Json) -> str:
    """`text`, then a line end, then the new `tables`."""
    newline = "\r\n" if "\r\n" in text else "\n"
    return text + newline * bool(text) + tomlkit.dumps(tables).replace("\n", newline)


class Text:
    """The text of a file, which takes an edit only once it has read back as intended."""

    def __init__(self, path: Path, data: bytes) -> None:
        """Raises ValueError or RecursionError if `data` is not TOML."""
        self._path = path
        self._encoding = "utf-8-sig" if data.startswith("\ufeff".encode()) else "utf-8"
        self.text = data.decode("utf-8-sig")
        self.value = tomllib.loads(self.text)

    @property
    def data(self) -> bytes:
        return self.text.encode(self._encoding)

    def edit(
        self,
        array: Sequence[str],
        is_right: Callable[[Json], bool],
        by_lines: Sequence[str],
        in_array: Callable[[Any], object],
    ) -> None:
        """Take the first right text in `by_lines`. Failing that, `array` is inline, and tomlkit edits it."""
        if any(self._accept(text, is_right) for text in by_lines):
            return
        if len(self.text) <= _MAX_FOR_TOMLKIT:
            with contextlib.suppress(TOMLKitError):
                document = tomlkit.parse(self.text)
                in_array(reduce(getitem, array, document))
                if self._accept(tomlkit.dumps(document), is_right):
                    return
        raise CommandError.of(_CANNOT_EDIT.format(file=self._path, key=".".join(array)))

    def _accept(self, text: str, is_right: Callable[[Json], bool]) -> bool:
        try:
            value = tomllib.loads(text)
        except ValueError:
            return False
        if accepted := is_right(value):
            self.text, self.value = text, value
        return accepted
