"""A transcript as the turns that the hook would have seen."""

from collections.abc import Iterator
from typing import NamedTuple

from gates.turn import Turn
from runner import hosts
from runner.conversation import Conversation, Stop
from runner.hosts.common import NOISE, SPEECH, UNKNOWN, Entry
from sekisho.history.files import Transcript
from sekisho.history.lines import CLOSING_BRACE, Lines, Namer, parser_of_calls, seconds_of

MAX_TURN_BYTES = 24 << 20


class PastTurn(NamedTuple):
    """One stop of the agent, or a prompt that got no reply.

    `id` is the same in a fork's copy, and `key` for every stop of one turn. `typed` is what a human newly
    typed for it: nothing for a rewrite or a machine's prompt. `previous_reply` is the agent's last text
    before that, and `interrupted` says that the user stopped the agent or typed while it worked.
    """

    turn: Turn
    id: str
    key: str
    session_id: str
    timestamp: float
    folder: str
    rewriting: bool
    by_machine: bool
    typed: str
    previous_reply: str
    interrupted: bool


class Reading:
    """`turns` streams the file. Once it has ended, `skipped` counts the torn, foreign and oversized lines."""

    def __init__(self, transcript: Transcript) -> None:
        self._host = hosts.load(transcript.host)
        self._lines = Lines(transcript.path)
        self._conversation = Conversation(self._host, parser_of_calls(self._host))
        self._namer = Namer(str(transcript.path))
        self._session, self._folder = "", self._host.project_of(str(transcript.path))
        self._fallback_session = transcript.path.stem
        self.turns: Iterator[PastTurn] = filter(None, map(self._past_turn, self._stops()))

    @property
    def skipped(self) -> int:
        return self._lines.skipped

    def _stops(self) -> Iterator[Stop]:
        sort, held = self._host.sort, 0
        unparsed: list[bytes] = []
        for line in self._lines:
            if (kind := sort(line)) == NOISE:
                continue
            if kind != UNKNOWN and line[-2] == CLOSING_BRACE:
                unparsed.append(line)
            elif entry := self._lines.entry(line, self._host):
                self._catch_up(unparsed)
                if entry.kind == "subagent":
                    return
                if stop := self._add(entry, line):
                    yield stop
            if (held := held + len(line)) > MAX_TURN_BYTES // 2:
                self._catch_up(unparsed)
                self._conversation.limit_work(MAX_TURN_BYTES // 2)
                held = 0
        self._catch_up(unparsed)
        yield self._conversation.stop()

    def _catch_up(self, unparsed: list[bytes]) -> None:
        """Hand over a stretch of the agent's lines. Only its last text, which may be a reply, is read."""
        for place in reversed(range(len(unparsed))):
            line = unparsed[place]
            entry = self._host.sort(line) == SPEECH and self._lines.entry(line, self._host)
            if entry and entry.last.strip():
                self._conversation.work += unparsed[:place]
                self._add(entry, line)
                del unparsed[: place + 1]
                break
        self._conversation.work += unparsed
        unparsed.clear()

    def _add(self, entry: Entry, line: bytes) -> Stop | None:
        if entry.kind == "session":
            self._namer.enter(entry)
            self._session, self._folder = self._session or entry.session, self._folder or entry.folder
        elif entry.text:
            entry.id = self._namer.name(entry)
        return self._conversation.add(entry, line)

    def _past_turn(self, stop: Stop) -> PastTurn | None:
        opening, by_machine = stop.opening, stop.opening.kind == "machine"
        typed = "" if by_machine or stop.rewriting else opening.text
        if not stop.reply and not typed:
            return None
        last = stop.reply or opening
        return PastTurn(
            stop.turn,
            last.id,
            stop.key,
            opening.session or self._session or self._fallback_session,
            seconds_of(last),
            opening.folder or self._folder,
            stop.rewriting,
            by_machine,
            typed,
            stop.previous_reply,
            stop.interrupted,
        )


def read_turns(transcript: Transcript) -> Reading:
    return Reading(transcript)
