"""Reads a project's corrections line by line, going on from where the last reader stopped."""

from __future__ import annotations

import os
import time
import zlib

from gates.base import Message
from runner import jsonio
from runner.redact import excerpt
from sekisho.errors import CommandError
from sekisho.learning.candidates import Correction
from sekisho.learning.corrections import MAX_REPLY_CHARS, MAX_TEXT_CHARS, corrections_file

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from runner.home import Home
    from runner.jsonio import Json
    from runner.setup import Setup
    from sekisho.learning.candidates import Place

    # The bytes read of a file, their checksum, and how many lines among them held no correction.
    Progress = tuple[int, int, int]

MAX_FILE_BYTES = 1 << 28
MAX_LINE_BYTES = 1 << 20
# On a slow machine the time may be up before the first line, at every try.
_LINES_IN_ANY_CASE = 20

# Where this and other tools that keep a file of the same name put the owner's words, and what led to them.
_TEXT_KEYS = ("correction", "message", "prompt", "text")
_REPLY_KEYS = ("reply", "context", "pattern")

_TOO_LARGE = Message(
    "{file} が上限の 256 MiB を超えています。古い行を削除してください。",
    "{file} is past the limit of 256 MiB. Delete its oldest lines.",
)


class Reader:
    """`complete` turns false when time runs out. `skipped` counts, by file, lines that hold no correction."""

    def __init__(self, home: Home, setup: Setup) -> None:
        self._project = setup.project.key
        self.paths = [path for path in corrections_file(home, setup).to_read() if os.path.isfile(path)]
        self.progress: list[Progress] = [(0, 0, 0)] * len(self.paths)
        self.complete = True
        self.skipped: dict[str, int] = {}
        for path in self.paths:
            if os.path.getsize(path) > MAX_FILE_BYTES:
                raise CommandError.of(_TOO_LARGE.format(file=path))

    def resume(self, progress: list[Progress]) -> bool:
        """Pass over what was read before, unless the files no longer begin with it."""
        if unchanged := all(map(_still_begins, self.paths, progress)):
            self.progress = list(progress)
        return unchanged

    def unread(self, deadline: float) -> Iterator[tuple[str, Place]]:
        """The owner's words as each further row has them. Another tool's row has not been redacted."""
        for number in range(len(self.paths)):
            yield from self._unread_in(number, deadline)

    def correction_at(self, place: Place) -> Correction:
        with open(self.paths[place[0]], "rb") as file:
            file.seek(place[1])
            row = jsonio.parse_object(file.readline(MAX_LINE_BYTES)) or {}
        return Correction(
            excerpt(_first(row, _TEXT_KEYS), MAX_TEXT_CHARS),
            excerpt(_first(row, _REPLY_KEYS), MAX_REPLY_CHARS),
            excerpt(_first(row, ("ts", "timestamp")), 40),
            excerpt(_first(row, ("skill",)), 80),
        )

    def _unread_in(self, number: int, deadline: float) -> Iterator[tuple[str, Place]]:
        done, checksum, skipped = self.progress[number]
        with open(self.paths[number], "rb") as file:
            file.seek(done)
            count = 0
            while line := file.readline(MAX_LINE_BYTES):
                count += 1
                if count > _LINES_IN_ANY_CASE and time.monotonic() > deadline:
                    self.complete = False
                    break
                row, ended = jsonio.parse_object(line), line.endswith(b"\n")
                if row is None and not ended and len(line) < MAX_LINE_BYTES:
                    break  # its writer may not have finished
                if row is None or not (words := _first(row, _TEXT_KEYS)):
                    # Of a line that is too long, only the last piece counts.
                    skipped += len(line) < MAX_LINE_BYTES and _has_text(line)
                elif row.get("v") != 1 or row.get("project", self._project) == self._project:
                    yield words, (number, done)
                done, checksum = done + len(line), zlib.crc32(line, checksum)
        self.progress[number] = (done, checksum, skipped)
        self.skipped[self.paths[number]] = skipped + _has_text(line)


def _still_begins(path: str, progress: Progress) -> bool:
    left, checksum = progress[0], 0
    with open(path, "rb") as file:
        while chunk := file.read(min(left, MAX_LINE_BYTES)):
            left, checksum = left - len(chunk), zlib.crc32(chunk, checksum)
    return not left and checksum == progress[1]


def _has_text(line: bytes) -> bool:
    return bool(line.removeprefix(b"\xef\xbb\xbf").strip())


def _first(row: Json, keys: tuple[str, ...]) -> str:
    for key in keys:
        if isinstance(value := row.get(key), str) and value.strip():
            return value
    return ""
