"""Sorts corrections into groups that ask for the same thing, reading only the rows added since last time."""

from __future__ import annotations

import os
import time
import zlib

from gates.text import fold
from runner import jsonio
from runner.redact import excerpt
from runner.storage import read_bytes
from sekisho.learning import corrections
from sekisho.learning.meaning import likeness
from sekisho.learning.meaning.gist import gist_of, without_opener

TYPE_CHECKING = False
if TYPE_CHECKING:
    from runner.home import Home
    from runner.setup import Setup
    from sekisho.learning.corrections import Correction
    from sekisho.learning.meaning.gist import Gist, Ideas

    # Which file, and at which byte. Plain tuples, because the cache is marshalled.
    Place = tuple[int, int]
    # The id, the first wording, its gist, how often it was said, and where it was said last.
    Group = tuple[str, str, Gist, int, tuple[Place, ...]]

MAX_FILE_BYTES = 1 << 28
MAX_EVIDENCE = 3
_MAX_COMPARISONS = 24


def short_id(text: str) -> str:
    return f"{zlib.crc32(text.encode('utf-8', 'replace')):08x}"


class Groups:
    """`complete` is false when time ran out; the next reader goes on from there.

    `unreadable` counts, for each file, the lines that hold no correction.
    """

    def __init__(self, home: Home, setup: Setup, deadline: float = float("inf")) -> None:
        self._project = setup.project.key
        self._paths = corrections.corrections_file(home, setup).to_read()
        self._data = [read_bytes(path, MAX_FILE_BYTES) or b"" for path in self._paths]
        self.all: list[Group] = []
        # For each file: the bytes read, their checksum, and the unreadable lines among them.
        self._progress = [(0, 0, 0)] * len(self._paths)
        cache, key = f"groups-{self._project}", (self._paths, os.stat(likeness.__file__).st_mtime_ns)
        if (cached := home.recall(cache, key)) and all(map(_still_begins, self._data, cached[0])):
            self._progress, self.all = cached
        before = list(self._progress)

        self._ids: set[str] = set()
        self._names: list[Ideas] = []
        self._by_gist: dict[Gist | str, int] = {}
        self._by_idea: dict[str, list[int]] = {}
        self._by_words: dict[str, int] = {}
        for number in range(len(self.all)):
            self._index(number)
        self.complete = all(self._read(file, deadline) for file in range(len(self._paths)))
        if self._progress != before:
            home.remember(cache, key, (self._progress, self.all))
        self.unreadable = {
            path: lines + bool(data[done:].strip())
            for path, data, (done, _, lines) in zip(self._paths, self._data, self._progress, strict=True)
        }

    def like(self, text: str, gist: Gist) -> int | None:
        """The number of the group that asks for what `text` does."""
        if (number := self._by_gist.get(_identity(text, gist))) is not None:
            return number
        # A rare idea says most about who could match, and a recent group is the likeliest to be repeated.
        sharing = sorted((self._by_idea.get(idea, []) for idea in sorted(likeness.ideas_of(gist))), key=len)
        nearest = dict.fromkeys(n for numbers in sharing for n in numbers[: -_MAX_COMPARISONS - 1 : -1])
        names = likeness.names_in(gist)
        for number in list(nearest)[:_MAX_COMPARISONS]:
            other = self.all[number][2]
            # Most of a long file differs by a name, which is far quicker to see.
            if not likeness.name_others(names, self._names[number]) and likeness.is_same(gist, other):
                return number
        return None

    def correction_at(self, place: Place) -> Correction:
        data, start = self._data[place[0]], place[1]
        return corrections.correction_in(jsonio.parse_object(data[start : _line_end(data, start)]) or {})

    def _read(self, file: int, deadline: float) -> bool:
        data = self._data[file]
        start, checksum, unreadable = self._progress[file]
        done, in_time = start, True
        while done < len(data) and (in_time := time.monotonic() < deadline):
            line = data[done : _line_end(data, done)]
            row = jsonio.parse_object(line)
            if row is None and not line.endswith(b"\n"):
                break  # its writer may not have finished
            if row is None or not (words := corrections.words_in(row)):
                unreadable += bool(line.decode("utf-8-sig", "replace").strip())
            elif row.get("v") != 1 or row.get("project", self._project) == self._project:
                self._add(words, (file, done))
            done += len(line)
        self._progress[file] = (done, zlib.crc32(data[start:done], checksum), unreadable)
        return in_time

    def _add(self, words: str, place: Place) -> None:
        if (number := self._by_words.get(words)) is None:
            text = without_opener(excerpt(words, corrections.MAX_TEXT_CHARS))
            gist = gist_of(text)
            if (number := self.like(text, gist)) is None:
                number = self._open(text, gist)
            self._by_words[words] = number
        id, text, gist, count, places = self.all[number]
        self.all[number] = (id, text, gist, count + 1, (*places, place)[-MAX_EVIDENCE:])

    def _open(self, text: str, gist: Gist) -> int:
        id = short_id(text)
        while id in self._ids:
            id = short_id(id + text)
        self.all.append((id, text, gist, 0, ()))
        self._index(len(self.all) - 1)
        return len(self.all) - 1

    def _index(self, number: int) -> None:
        id, text, gist, _, _ = self.all[number]
        self._ids.add(id)
        self._names.append(likeness.names_in(gist))
        self._by_gist[_identity(text, gist)] = number
        for idea in likeness.ideas_of(gist):
            self._by_idea.setdefault(idea, []).append(number)


def _identity(text: str, gist: Gist) -> Gist | str:
    """A correction with no idea in it ("not like that") is only like the same words."""
    return gist if any(gist) else "".join(filter(str.isalnum, fold(text)))


def _still_begins(data: bytes, progress: tuple[int, int, int]) -> bool:
    return len(data) >= progress[0] and zlib.crc32(memoryview(data)[: progress[0]]) == progress[1]


def _line_end(data: bytes, start: int) -> int:
    return data.find(b"\n", start) + 1 or len(data)
