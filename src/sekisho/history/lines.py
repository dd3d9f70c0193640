"""Streams a transcript's lines, and parses those that matter."""

from collections.abc import Iterator
from datetime import datetime
from hashlib import blake2b
from pathlib import Path
from typing import Any

import msgspec

from runner.hosts.common import Entry
from runner.jsonio import parse_object

MAX_LINE_BYTES = 16 << 20

_decode = msgspec.json.Decoder(dict[str, Any]).decode


def parse(line: bytes) -> dict[str, Any] | None:
    try:
        return _decode(line)
    except (msgspec.DecodeError, ValueError, RecursionError):
        # msgspec refuses a lone surrogate, which a client writes when it cuts an emoji in two.
        return parse_object(line)


class Lines:
    """The lines from `offset` on. `skipped` counts those too long to read, and any that `row` found torn.

    Once they are all read, `offset` is the end of the last complete line, and `unfinished` what follows it.
    """

    def __init__(self, path: Path, offset: int = 0, buffer: int = 1 << 18) -> None:
        self.offset = offset
        self.unfinished = b""
        self.skipped = 0
        self._path = path
        self._buffer = buffer

    def __iter__(self) -> Iterator[bytes]:
        yield from self.complete()
        if self.unfinished:
            yield self.unfinished

    def complete(self) -> Iterator[bytes]:
        with open(self._path, "rb", buffering=self._buffer) as file:
            file.seek(self.offset)
            readline = file.readline
            while line := readline(MAX_LINE_BYTES):
                if line[-1] == 10:
                    yield line
                elif len(line) < MAX_LINE_BYTES:
                    self.unfinished = line
                    break
                else:
                    self.skipped += 1
                    while line and line[-1] != 10:
                        line = readline(self._buffer)
            self.offset = file.tell() - len(self.unfinished)

    def row(self, line: bytes) -> dict[str, Any]:
        row = parse(line)
        if row is None:
            self.skipped += not line.isspace()
        return row or {}


def seconds_of(entry: Entry) -> float:
    """When the entry was written, or 0 when it does not say."""
    try:
        if isinstance(entry.time, str):
            return datetime.fromisoformat(entry.time).timestamp()
        return entry.time / 1000 if isinstance(entry.time, int) and 0 < entry.time < 1 << 45 else 0
    except (ValueError, OverflowError, OSError):
        return 0


def digest(text: str) -> int:
    return int.from_bytes(blake2b(text.encode(errors="replace"), digest_size=8).digest(), signed=True)


class Namer(msgspec.Struct):
    """Names entries so that a fork's copy gets the same name as its original.

    An entry with no id of its own is named by all that was said before it, which a copy shares.
    """

    chain: str
    lineage: str = ""
    begun: bool = False

    def enter(self, header: Entry) -> None:
        if header.id and not self.begun:
            self.chain = self.lineage = header.id

    def name(self, entry: Entry) -> str:
        self.begun = True
        if entry.id:
            # A short id is a counter, unique only within its conversation.
            return entry.id if len(entry.id) >= 16 else f"{self.lineage}:{entry.id}"
        if entry.text:
            self.chain = f"{digest(self.chain + entry.text):x}"
        return f"{self.chain}:{entry.kind}"
