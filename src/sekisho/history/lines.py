"""Streams a transcript's lines, and parses those that matter."""

from collections.abc import Callable, Iterator
from datetime import datetime
from hashlib import blake2b
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypedDict

import msgspec

from runner.hosts.common import Entry
from runner.jsonio import parse_object

if TYPE_CHECKING:
    from runner.hosts import Host

MAX_LINE_BYTES = 16 << 20
# A line that does not end in it may be torn, so it is parsed, and counted, whatever its bytes say it is.
CLOSING_BRACE = ord("}")

_decode = msgspec.json.Decoder(dict[str, Any]).decode


def parse(line: bytes) -> dict[str, Any] | None:
    try:
        return _decode(line)
    except (msgspec.DecodeError, ValueError, RecursionError):
        # msgspec refuses a lone surrogate, which a client writes when it cuts an emoji in two.
        return parse_object(line)


def parser_of_calls(host: "Host") -> Callable[[bytes], dict[str, Any] | None]:
    """As `parse`, but quicker, since it skips the keys that the client's calls are not read from."""
    decode = msgspec.json.Decoder(_shape_of(host.CALL_KEYS)).decode

    def parse_keys(line: bytes) -> dict[str, Any] | None:
        try:
            row: dict[str, Any] = decode(line)
        except (msgspec.DecodeError, ValueError, RecursionError):
            return parse(line)
        return row

    return parse_keys if host.CALL_KEYS else parse


def _shape_of(keys: dict[str, Any] | None) -> Any:
    if not keys:
        return Any
    return TypedDict("Row", {key: _shape_of(inner) for key, inner in keys.items()}, total=False)  # type: ignore[operator]


class Lines:
    """The lines from `offset` on. `skipped` counts the oversized, and those `entry` found torn or foreign.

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

    def entry(self, line: bytes, host: "Host") -> Entry | None:
        row = parse(line)
        if row is None:
            self.skipped += not line.isspace()
            return None
        entry = host.entry_of(row)
        # Clients keep adding types of row, so only one without a type is foreign.
        if entry is None and not isinstance(row.get("type"), str) and not host.wrote(row):
            self.skipped += 1
        return entry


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
