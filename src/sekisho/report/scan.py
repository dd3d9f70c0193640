"""Brings every transcript's tally up to date, and counts any stretch of time from them."""

import contextlib
import os
import zlib
from array import array
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from pathlib import Path

import msgspec

from runner.home import Home
from runner.storage import read_bytes, write_atomically
from sekisho import __version__
from sekisho.history import Transcript, find_transcripts, map_transcripts
from sekisho.report.figures import Counts
from sekisho.report.tally import KICK, LONG_TEXT, PROMPT, REWRITE, Job, Notes, Tally, stamp_of, tally_of

# Another release may count differently, so it starts afresh.
_CACHE_HEADER = f"sekisho {__version__} tallies v2\n".encode()
_MAX_CACHE_BYTES = 1 << 30


class Session:
    """One transcript, without what it copied from another."""

    def __init__(self, path: Path, tally: Tally, notes: Notes) -> None:
        self.path = path
        self.host = tally.host
        self.folder = tally.folder
        self.skipped = tally.skipped + tally.torn
        self._seconds = memoryview(notes.seconds).cast("d")
        self._kinds = notes.kinds
        self._chars = memoryview(notes.chars).cast("I")

    def counts(self, start: float, end: float) -> Counts | None:
        first, last = bisect_left(self._seconds, start), bisect_left(self._seconds, end)
        if first >= last:
            return None
        count = self._kinds[first:last].count
        prompts, chars = count(PROMPT) + count(KICK), sum(self._chars[first:last])
        return Counts(int(prompts > 0), prompts, count(REWRITE), count(KICK), chars, count(LONG_TEXT))


def counts_of(sessions: Iterable[Session], start: float, end: float) -> Counts:
    return sum((counts for session in sessions if (counts := session.counts(start, end))), Counts())


def scan(home: Home, paths: Sequence[Path] = ()) -> list[Session]:
    """The main conversations at `paths`, or in the clients' own folders."""
    transcripts = find_transcripts(paths)
    cache = _load(home)
    jobs = [Job(found, cache.get(_key(found))) for found in transcripts if not _is_current(found, cache)]
    cache |= {_key(job.transcript): tally for job, tally in map_transcripts(tally_of, jobs)}
    kept = {key: tally for key, tally in cache.items() if os.path.exists(key)}
    if jobs or len(kept) < len(cache):
        _save(home, kept)
    return _without_copies([(found.path, kept[_key(found)]) for found in transcripts if _key(found) in kept])


def _key(transcript: Transcript) -> bytes:
    return os.fsencode(transcript.path)


def _is_current(transcript: Transcript, cache: dict[bytes, Tally]) -> bool:
    tally = cache.get(_key(transcript))
    try:
        return tally is not None and tally.stamp == stamp_of(transcript)
    except FileNotFoundError:
        return False


def _without_copies(tallies: list[tuple[Path, Tally]]) -> list[Session]:
    def span(found: tuple[Path, Tally]) -> tuple[list[float], list[float], int]:
        seconds = memoryview(found[1].notes.seconds).cast("d")
        return list(seconds[:1]), list(seconds[-1:]), len(seconds)

    sessions = []
    seen: set[int] = set()
    # A parent begins no later than its fork, and is the shorter unless both went on.
    for path, tally in sorted(tallies, key=span):
        notes, names = tally.notes, array("q", tally.notes.names)
        if not seen.isdisjoint(names):
            notes = Notes.of([note for note in notes.unpacked() if note[1] not in seen])
        seen.update(names)
        if not tally.subagent:
            sessions.append(Session(path, tally, notes))
    return sessions


def _cache_path(home: Home) -> str:
    return home.file("cache", "tallies")


def _load(home: Home) -> dict[bytes, Tally]:
    """A damaged cache is an empty one."""
    with contextlib.suppress(OSError, msgspec.DecodeError):
        data = read_bytes(_cache_path(home), _MAX_CACHE_BYTES) or b""
        content = memoryview(data)[len(_CACHE_HEADER) + 4 :]
        if data.startswith(_CACHE_HEADER + zlib.crc32(content).to_bytes(4)):
            return msgspec.msgpack.decode(content, type=dict[bytes, Tally])
    return {}


def _save(home: Home, cache: dict[bytes, Tally]) -> None:
    with contextlib.suppress(OSError):  # losing the cache only costs time
        content = msgspec.msgpack.encode(cache)
        write_atomically(_cache_path(home), _CACHE_HEADER + zlib.crc32(content).to_bytes(4) + content)
