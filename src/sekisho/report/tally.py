"""Notes what counts in one transcript, going on from where the last reading stopped."""

import os
import zlib
from array import array
from typing import NamedTuple

import msgspec

from gates.kick import is_kick
from runner import hosts
from runner.hosts.common import NOISE, WORK, Entry
from sekisho.history import Transcript
from sekisho.history.lines import CLOSING_BRACE, Lines, Namer, digest, parse, seconds_of

LONG_LINES = 10
PROMPT, KICK, TEXT, LONG_TEXT, REWRITE = range(5)

_SAMPLES, _SAMPLE_BYTES = 16, 1 << 12

Note = tuple[float, int, int, int]  # epoch seconds, name, kind, characters


class Notes(msgspec.Struct, array_like=True):
    """Notes in order of time, packed into columns because a gigabyte of history has about 150,000."""

    seconds: bytes = b""
    names: bytes = b""
    kinds: bytes = b""
    chars: bytes = b""

    @classmethod
    def of(cls, notes: list[Note]) -> "Notes":
        columns = zip("dqBI", zip(*sorted(notes), strict=True), strict=False)
        return cls(*(array(code, column).tobytes() for code, column in columns))

    def unpacked(self) -> list[Note]:
        columns = array("d", self.seconds), array("q", self.names), self.kinds, array("I", self.chars)
        return list(zip(*columns, strict=True))


class Stamp(NamedTuple):
    size: int = 0
    modified: int = 0
    changed: int = 0
    inode: str = ""  # it can have 128 bits


class Tally(msgspec.Struct, array_like=True):
    """A transcript's notes, and all that is needed to go on from `offset`.

    `stamp` tells that the file has not changed, and `fingerprint` that it has only grown. `sent_back` is
    a digest of the reason that awaits its rewrite. `unanswered` names the last prompt until the agent
    responds. `torn` says that the last line is half written. None of it is text from the conversation.
    """

    host: str
    namer: Namer
    stamp: Stamp = Stamp()
    offset: int = 0
    fingerprint: int = 0
    folder: str = ""
    sent_back: str | None = None
    unanswered: int = 0
    subagent: bool = False
    skipped: int = 0
    torn: bool = False
    notes: Notes = msgspec.field(default_factory=Notes)


class Job(NamedTuple):
    transcript: Transcript
    earlier: Tally | None = None

    @property
    def size(self) -> int:
        return max(self.transcript.size - (self.earlier.offset if self.earlier else 0), 0)


def stamp_of(transcript: Transcript) -> Stamp:
    status = os.stat(transcript.path)
    return Stamp(status.st_size, status.st_mtime_ns, status.st_ctime_ns, str(status.st_ino))


def tally_of(job: Job) -> Tally:
    transcript, earlier = job
    stamp = stamp_of(transcript)  # taken first, so that what is appended meanwhile is seen next time
    if earlier and _has_only_grown(transcript, earlier, stamp):
        tally = msgspec.structs.replace(earlier, namer=msgspec.structs.replace(earlier.namer))
    else:
        folder = hosts.load(transcript.host).project_of(str(transcript.path))
        tally = Tally(transcript.host, Namer(f"{digest(str(transcript.path)):x}"), folder=folder)
    if not tally.subagent:
        _Counter(tally).read(transcript)
    tally.folder = tally.folder.encode(errors="replace").decode().replace("\0", "?")
    tally.stamp, tally.fingerprint = stamp, _fingerprint(transcript, tally.offset)
    return tally


class _Counter:
    def __init__(self, tally: Tally) -> None:
        self._tally = tally
        # By name, because Gemini writes a message again when it changes.
        self._notes = {note[1]: note for note in tally.notes.unpacked()}

    def read(self, transcript: Transcript) -> None:
        tally, host = self._tally, hosts.load(transcript.host)
        lines = Lines(transcript.path, tally.offset)
        sort = host.sort
        for line in lines.complete():
            kind = sort(line)
            # A rewrite may begin with a tool call.
            if kind == NOISE or (kind == WORK and tally.sent_back is None and line[-2] == CLOSING_BRACE):
                continue
            if entry := lines.entry(line, host):
                self._count(entry)
                if tally.subagent:
                    break
        tally.offset = lines.offset
        tally.skipped += lines.skipped
        last_row = parse(lines.unfinished)
        tally.torn = last_row is None and bool(lines.unfinished.strip())
        if last_row and (entry := host.entry_of(last_row)):
            # It counts without its newline, but that leaves no place to go on from.
            self._count(entry)
            tally.offset = 0
        tally.notes = Notes.of(list(self._notes.values()))

    def _count(self, entry: Entry) -> None:
        tally, kind = self._tally, entry.kind
        if kind == "agent":
            self._count_agent(entry)
        elif kind == "feedback":
            tally.sent_back = f"{digest(entry.text):x}" if entry.text else ""
        elif kind in ("prompt", "interjection"):
            if tally.sent_back and tally.sent_back == f"{digest(entry.text):x}":
                return  # Gemini repeats the reason as a prompt
            tally.sent_back, tally.folder = None, tally.folder or entry.folder
            tally.unanswered = self._note(
                entry, tally.namer.name(entry), KICK if is_kick(entry.text) else PROMPT
            )
        elif kind == "copy":
            self._notes.pop(tally.unanswered, None)
        elif kind in ("start", "machine"):
            tally.sent_back = None
        elif kind == "session":
            tally.namer.enter(entry)
            tally.folder = tally.folder or entry.folder
        elif kind == "subagent":
            tally.subagent = True

    def _count_agent(self, entry: Entry) -> None:
        tally = self._tally
        tally.unanswered = 0
        if not entry.text and tally.sent_back is None:
            return
        name = tally.namer.name(entry)
        if tally.sent_back is not None:
            tally.sent_back = None
            self._note(entry, f"rewrite of {name}", REWRITE)
        if entry.text:
            is_long = entry.text.rstrip().count("\n") >= LONG_LINES
            self._note(entry, name, LONG_TEXT if is_long else TEXT, len(entry.text))

    def _note(self, entry: Entry, name: str, kind: int, chars: int = 0) -> int:
        key = digest(name)
        if seconds := seconds_of(entry):
            self._notes[key] = seconds, key, kind, chars
        else:
            self._tally.skipped += 1
        return key


def _has_only_grown(transcript: Transcript, earlier: Tally, stamp: Stamp) -> bool:
    same_file = earlier.host == transcript.host and stamp.inode == earlier.stamp.inode
    grown = same_file and earlier.offset > 0 and stamp.size > earlier.stamp.size
    return grown and earlier.fingerprint == _fingerprint(transcript, earlier.offset)


def _fingerprint(transcript: Transcript, end: int) -> int:
    """Of the first `end` bytes: all of them in a small file, and evenly spread samples in a large one."""
    checksum = 0
    with open(transcript.path, "rb", buffering=0) as file:
        for sample in range(_SAMPLES):
            start = file.seek(max(end - _SAMPLE_BYTES, 0) * sample // (_SAMPLES - 1))
            checksum = zlib.crc32(file.read(min(_SAMPLE_BYTES, end - start)), checksum)
    return checksum
