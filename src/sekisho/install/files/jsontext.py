"""Edits JSON as text, so that every byte outside the edit stays: order, layout, escapes and comments."""

from __future__ import annotations

import json
import re
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple, NoReturn

Place = tuple[str | int, ...]

_STRING = r'"(?:[^"\\]++|\\.)*+"?'
_CODE_OR_COMMENT = re.compile(rf'(?:[^"/]++|{_STRING})++|(//[^\n]*+|/\*.*?(?:\*/|\Z))', re.DOTALL)
_STRING_OR_CONSTANT = re.compile(rf"{_STRING}|(NaN|-?Infinity)")
_PUNCTUATION = re.compile(r"[ \t\r\n,:]*")
_FIRST_KEY_LINE = re.compile(r'\n[ \t]*"')
_LINE_END = re.compile(r"[ \t\r]*\n")
_NOT_LINE_END = re.compile(r"[^\r\n]")
_MINIFIED = re.compile(rf"\s*\{{{_STRING}:\S")
_SPACE = " \t\r\n"
# For finding where a value ends: each object is dropped as soon as it has been read.
_DECODER = json.JSONDecoder(object_pairs_hook=len)


@dataclass(frozen=True)
class Verbatim:
    """JSON text to write exactly as it is."""

    text: str


class _Entry(NamedTuple):
    """An item of an array or a member of an object. `start` is where its key begins, if it has one."""

    key: str | int
    start: int
    value_start: int
    end: int


class Document:
    """An edit gives a new document. Of two equal keys the last counts, as it does in the clients."""

    def __init__(self, text: str, *, comments: bool = False) -> None:
        self.text = text
        self._comments = comments
        # With comments blanked out, offsets and error positions still hold for the text.
        self._code = _CODE_OR_COMMENT.sub(_blank_comment, text) if comments else text
        self.value: Any = json.loads(self._code, parse_constant=partial(_refuse_constant, self._code))
        self._found: dict[Place, _Entry] = {}
        self._newline = "\r\n" if "\r\n" in text else "\n"

    def source(self, place: Place) -> str:
        entry = self._find(place)
        return self.text[entry.value_start : entry.end]

    def keys(self, place: Place) -> list[str | int]:
        """As they are written, repeats included."""
        return [entry.key for entry in self._entries(place)]

    def has_comments(self, place: Place) -> bool:
        entry = self._find(place)
        return self.text[entry.start : entry.end] != self._code[entry.start : entry.end]

    def replace(self, place: Place, value: object) -> Document:
        entry = self._find(place)
        spread = "\n" in self.source(place)
        text = self._render(value, self._margin(entry.start) if spread else None)
        return self._spliced((entry.value_start, entry.end, text))

    def add(self, place: Place, key: str | int, value: object) -> Document:
        """A new last member of an object, or an item at index `key` of an array."""
        container, entries = self._find(place), list(self._entries(place))
        gap = self._gap(container, entries)
        text = self._render(value, gap.rpartition("\n")[2] if "\n" in gap else None)
        if isinstance(key, str):
            text = f"{json.dumps(key)}: {text}"
        elif key < len(entries):
            return self._spliced((entries[key].start, entries[key].start, f"{text},{gap}"))

        # After any comments, so that one at the end of a line stays with its line.
        close = container.end - 1
        at = len(self.text[:close].rstrip(_SPACE))
        if "\n" not in gap and self._in_line_comment(at):
            gap = self._newline
        if entries:
            return self._spliced((entries[-1].end, entries[-1].end, ","), (at, at, gap + text))
        if "\n" not in gap:
            return self._spliced((at, at, text))
        return self._spliced((at, close, gap + text + self._newline + self._margin(container.start)))

    def remove(self, place: Place) -> Document:
        """Comments around the entry stay."""
        entry, entries = self._find(place), list(self._entries(place[:-1]))
        index = entries.index(entry)
        if index < len(entries) - 1:
            comma = self._code.index(",", entry.end)
            after = len(self.text) - len(self.text[comma + 1 :].lstrip(_SPACE))
            return self._spliced((entry.start, entry.end, ""), (comma, after, ""))
        start = len(self.text[: entry.start].rstrip(_SPACE))
        if self._in_line_comment(start) and not _LINE_END.match(self.text, entry.end):
            start = entry.start
        if index:
            comma = self._code.index(",", entries[index - 1].end)
            return self._spliced((comma, comma + 1, ""), (start, entry.end, ""))
        return self._spliced((start, entry.end, ""))

    def _find(self, place: Place) -> _Entry:
        if not place:
            start = self._skip(0)
            return _Entry("", start, start, len(self._code.rstrip(_SPACE)))
        if place not in self._found:
            *_, self._found[place] = (entry for entry in self._entries(place[:-1]) if entry.key == place[-1])
        return self._found[place]

    def _entries(self, place: Place) -> Iterator[_Entry]:
        container = self._find(place)
        is_object = self._code[container.value_start] == "{"
        at, index = self._skip(container.value_start + 1), 0
        while at < container.end - 1:
            key, key_end = _DECODER.raw_decode(self._code, at) if is_object else (index, at)
            value_start = self._skip(key_end)
            end = _DECODER.raw_decode(self._code, value_start)[1]
            yield _Entry(key, at, value_start, end)
            at, index = self._skip(end), index + 1

    def _gap(self, container: _Entry, entries: list[_Entry]) -> str:
        """The space that this container puts between its entries."""
        if not entries:
            on_one_line = container != self._find(()) and "\n" not in self.text.strip()
            return "" if on_one_line else self._newline + self._margin(container.start) + self._indent()
        before = self._code[: entries[-1].start]
        space = before[len(before.rstrip(_SPACE)) :]
        if "\n" in space:
            return self._newline + self._margin(entries[-1].start)
        return space or ("" if entries[1:] or _MINIFIED.match(self.text) else " ")

    def _render(self, value: object, margin: str | None) -> str:
        """On one line when there is no `margin`."""
        if isinstance(value, Verbatim):
            return value.text
        text = json.dumps(value, ensure_ascii=False, indent=None if margin is None else self._indent())
        return text.replace("\n", f"{self._newline}{margin}")

    def _indent(self) -> str:
        first = _FIRST_KEY_LINE.search(self._code)
        return (first and self._margin(first.end())) or "  "

    def _margin(self, at: int) -> str:
        line = self.text[self.text.rfind("\n", 0, at) + 1 : at]
        return line[: len(line) - len(line.lstrip(" \t"))]

    def _in_line_comment(self, at: int) -> bool:
        """Whether text written at `at` would become part of a comment."""
        if self.text[at - 1] == self._code[at - 1]:
            return False
        return deque(_CODE_OR_COMMENT.finditer(self.text, 0, at), maxlen=1)[0][0].startswith("//")

    def _skip(self, at: int) -> int:
        punctuation = _PUNCTUATION.match(self._code, at)
        assert punctuation
        return punctuation.end()

    def _spliced(self, *edits: tuple[int, int, str]) -> Document:
        text = self.text
        for start, end, new in reversed(edits):
            text = text[:start] + new + text[end:]
        return Document(text, comments=self._comments)


def _refuse_constant(code: str, name: str) -> NoReturn:
    at = next(found.start() for found in _STRING_OR_CONSTANT.finditer(code) if found[1])
    raise json.JSONDecodeError(f"{name} is not JSON", code, at)


def _blank_comment(found: re.Match[str]) -> str:
    return _NOT_LINE_END.sub(" ", found[0]) if found[1] else found[0]
