"""Keeps compiled regular expressions between hook processes, as Python keeps bytecode.

Importing `re` and compiling the gates' patterns takes several Python starts. The program that `re` compiles
is a plain list of numbers which its C engine accepts directly. Those calls are private to CPython, so the
cache belongs to one exact build, and whatever goes wrong with them falls back on `re.compile`.

The built-in patterns are compiled when the package is built. The home folder keeps all others: the owner's
rules, and every pattern under a Python that did not build the package.
"""

from __future__ import annotations

import _sre  # type: ignore[import-not-found]
import marshal
import os
import sys
from io import BytesIO
from zlib import adler32, crc32

from gates.pattern import Pattern, compile_with_re
from runner.storage import open_to_read, read_bytes, write_atomically

TYPE_CHECKING = False
if TYPE_CHECKING:
    import re
    from collections.abc import Iterable
    from io import RawIOBase

    from runner.home import Home

    # Flags, packed code, the number of groups, their numbers by name, and their names by number.
    Program = tuple[int, bytes, int, dict[str, int], tuple[str | None, ...]]

BUILT = os.path.join(os.path.dirname(__file__), "patterns.bin")
# Patterns that an upgrade or an edited rule left behind go when the cache is this full.
MAX_PROGRAMS = 2_500
_MAX_INDEX_BYTES = 1 << 20


class PatternCache:
    """Within `with`, every Pattern is compiled through it."""

    def __init__(self, home: Home) -> None:
        self._path = home.file("cache", f"patterns.{sys.implementation.cache_tag}")
        self._shelves: dict[str, _Shelf] = {}
        self._added: dict[int, bytes] = {}

    def __enter__(self) -> None:
        self._usual, Pattern.compiler = Pattern.compiler, self._compile

    def __exit__(self, *_: object) -> None:
        Pattern.compiler = self._usual
        while self._shelves:
            self._shelves.popitem()[1].close()
        if self._added:
            self._save()

    def _compile(self, source: str) -> re.Pattern[str]:
        key = _key(source)
        try:
            if not (program := self._shelf(BUILT).get(key) or self._shelf(self._path).get(key)):
                program = self._added[key] = marshal.dumps(_program(source))
            flags, words, *groups = marshal.loads(program)
            code = memoryview(words).cast("I").tolist()
            compiled: re.Pattern[str] = _sre.compile(source, flags, code, *groups)
        except Exception:
            return compile_with_re(source)
        return compiled

    def _shelf(self, path: str) -> _Shelf:
        if path not in self._shelves:
            self._shelves[path] = _Shelf(path)
        return self._shelves[path]

    def _save(self) -> None:
        added, self._added = self._added, {}
        latest = _Shelf(self._path)  # another process may have added to it meanwhile
        programs = latest.programs() | added
        latest.close()
        try:
            write_atomically(self._path, _pack(programs if len(programs) <= MAX_PROGRAMS else added))
        except OSError:
            pass  # losing the cache only costs time


def packed(sources: Iterable[str]) -> bytes:
    """The content of BUILT."""
    return _pack({_key(source): marshal.dumps(_program(source)) for source in sources})


class _Shelf:
    """A file of programs. A hook uses few of its megabytes, and reads only those."""

    def __init__(self, path: str) -> None:
        try:
            self._file = _opened(path)
            head = self._file.read(8)
            index = self._file.read(min(int.from_bytes(head[:4]), _MAX_INDEX_BYTES))
        except OSError:
            self._file, head, index = BytesIO(), b"", b""
        self._places: dict[int, tuple[int, int, int]] = (
            marshal.loads(index) if head[4:] == _seal(index) else {}
        )
        self._programs_start = len(head) + len(index)
        self.close = self._file.close

    def get(self, key: int) -> bytes:
        """Nothing, if the program is missing or damaged."""
        start, end, checksum = self._places.get(key, (0, 0, 0))
        self._file.seek(self._programs_start + start)
        program = self._file.read(end - start)
        return program if crc32(program) == checksum else b""

    def programs(self) -> dict[int, bytes]:
        return {key: self.get(key) for key in self._places}


def _pack(programs: dict[int, bytes]) -> bytes:
    """The length of the index, its seal, the index, and then the programs."""
    places, end = {}, 0
    for key, program in programs.items():
        places[key] = end, (end := end + len(program)), crc32(program)
    index = marshal.dumps(places)
    return b"".join([len(index).to_bytes(4), _seal(index), index, *programs.values()])


def _opened(path: str) -> BytesIO | RawIOBase:
    if sys.platform == "win32" and path != BUILT:  # pragma: no cover - an open file could not be replaced
        return BytesIO(read_bytes(path) or b"")
    return open_to_read(path).detach()  # no buffer, since a forked worker moves the same offset


def _seal(index: bytes) -> bytes:
    """A checksum that holds only for the build that made it."""
    return crc32(index, crc32(sys.version.encode())).to_bytes(4)


def _key(source: str) -> int:
    """The sources themselves would be a third of the file."""
    data = source.encode(errors="surrogatepass")
    return crc32(data) << 32 | adler32(data)


def _program(source: str) -> Program:
    """What `re._compiler.compile` passes to the engine."""
    from array import array
    from re import _compiler, _parser  # type: ignore[attr-defined]

    parsed = _parser.parse(source, 0)
    code = array("I", _compiler._code(parsed, 0)).tobytes()
    state = parsed.state
    names = {number: name for name, number in state.groupdict.items()}
    return (
        int(state.flags),
        code,
        state.groups - 1,
        state.groupdict,
        tuple(map(names.get, range(state.groups))),
    )
