"""Folds a transcript's entries into turns. The hook and the commands both read history through this."""

from __future__ import annotations

from itertools import tee

from gates.base import Record
from gates.turn import Turn
from runner.hosts.common import CLIPPED, Entry

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence
    from typing import Any

    from gates.turn import Tool
    from runner.hosts import Host
    from runner.hosts.common import Parser

_NO_PROMPT = Entry("machine")


class Tools:
    """A turn's calls, parsed from the end and only as far as someone looks. Few replies need any."""

    __slots__ = ("_latest_first",)

    def __init__(self, latest_first: Iterator[Tool]) -> None:
        self._latest_first = latest_first

    def __reversed__(self) -> Iterator[Tool]:
        # One stays at the start, and both share the work.
        self._latest_first, reader = tee(self._latest_first)
        return reader

    def _all(self) -> tuple[Tool, ...]:
        return tuple(reversed(self))[::-1]

    def __bool__(self) -> bool:
        return next(reversed(self), None) is not None

    def __iter__(self) -> Iterator[Tool]:
        return iter(self._all())

    def __len__(self) -> int:
        return len(self._all())

    def __getitem__(self, index: Any) -> Any:
        return self._all()[index]

    def __eq__(self, other: object) -> bool:
        return self._all() == other

    def __hash__(self) -> int:
        return hash(self._all())

    def __repr__(self) -> str:
        return repr(self._all())

    def __reduce__(self) -> tuple[object, ...]:
        return tuple, (self._all(),)


class Stop(Record):
    """A point at which the agent stopped, or was stopped.

    `opening` is the prompt that led to it, and `reply` the entry of its final text, if it has one.
    `previous_reply` and `interrupted` tell what the agent had said and was doing when that prompt came.
    """

    __slots__ = ("turn", "opening", "reply", "key", "rewriting", "previous_reply", "interrupted")

    def __init__(
        self,
        turn: Turn,
        opening: Entry,
        reply: Entry | None,
        key: str,
        rewriting: bool,
        previous_reply: str,
        interrupted: bool,
    ) -> None:
        self.turn = turn
        self.opening = opening
        self.reply = reply
        self.key = key
        self.rewriting = rewriting
        self.previous_reply = previous_reply
        self.interrupted = interrupted


class Conversation:
    """Give it every entry in order with `add`, and append to `work` the tool lines that were not parsed.

    `said` is the agent's text in this turn, `last_words` its latest in any, and `interrupted` says that
    the user has stopped it since.
    """

    def __init__(self, host: Host, parse: Parser) -> None:
        self._host = host
        self._parse = parse
        self.last_words = ""
        self.interrupted = False
        self._reply: Entry | None = None
        self._work_before_reply = 0
        self._begin(_NO_PROMPT)

    @property
    def whole(self) -> bool:
        """The turn's prompt and all its calls are known."""
        return self._whole and bool(self._prompts)

    def add(self, entry: Entry, line: bytes) -> Stop | None:
        """The stop that this entry shows to have happened, if any."""
        kind = entry.kind
        if kind == "agent":
            self._hear(entry, line)
        elif kind == "result":
            self.work.append(line)
        elif kind == "copy":
            self._whole = False
            if not self.said and not self.work:
                self._opening = _NO_PROMPT
        elif kind == "interrupt":
            self.interrupted, self._reply = True, None
        elif kind == "note" and self._opening.text.startswith("/") and not self.said and not self.work:
            self._prompts.append(entry.text)
        elif kind == "feedback" or (kind == "prompt" and self._reason and entry.text == self._reason):
            return self._send_back(entry)
        elif kind in ("start", "prompt", "interjection", "machine"):
            return self._ask(entry)
        return None

    def stop(self) -> Stop:
        """The turn as it stands."""
        tools = self._tools(self.work)
        reply = self._reply if self._reply and not self._tools(self.work[self._work_before_reply :]) else None
        turn = Turn(
            reply.last if reply else "",
            "\n\n".join(self._prompts),
            tools,
            whole=self.whole,
            plan_mode=self._plan and not _left_plan_mode(tools),
        )
        return Stop(turn, self._opening, reply, self._key, self._rewriting, *self._before)

    def limit_work(self, limit: int) -> None:
        """Forget the oldest calls of a turn that has outgrown `limit` bytes."""
        while sum(map(len, self.work)) > limit:
            dropped = len(self.work) // 2 + 1
            del self.work[:dropped]
            self._work_before_reply = max(self._work_before_reply - dropped, 0)
            self._whole = False

    def _begin(self, entry: Entry) -> None:
        self.work: list[bytes] = []
        self.said: list[Entry] = []
        self._prompts: list[str] = []
        self._key = entry.key or entry.id
        self._plan = entry.plan
        self._started = entry.kind == "start"
        self._whole = True
        self._await_reply(_NO_PROMPT)

    def _await_reply(self, opening: Entry) -> None:
        self._opening = opening
        self._reply = None
        self._rewriting = False
        self._reason = ""
        self._before = self.last_words, self.interrupted

    def _hear(self, entry: Entry, line: bytes) -> None:
        if entry.last.strip():
            if self.said and entry.id and self.said[-1].id == entry.id:
                self.said.pop()
            self.said.append(entry)
            self._reply, self._work_before_reply = entry, len(self.work)
            self.last_words, self.interrupted, self._reason = entry.last, False, ""
        if entry.calls:
            self.work.append(line)
        self._plan |= entry.plan

    def _send_back(self, feedback: Entry) -> Stop | None:
        stop = self.stop() if self._reply else None
        self._reply, self._rewriting = None, True
        self._reason = feedback.text
        return stop

    def _ask(self, entry: Entry) -> Stop | None:
        stop = self.stop()
        joins = entry.kind == "interjection" or (self._started and entry.kind != "start")
        if joins and self._prompts:
            if entry.kind == "machine":
                return None
            # The agent was still working, so what it had said was not its reply.
            stop.turn.reply, stop.reply = "", None
            self.interrupted = True
        elif not joins:
            stop.turn.waiting = entry.kind == "machine" and entry.text.startswith("<task-notification")
            self._begin(entry)
        if entry.kind != "start":
            self._await_reply(entry)
        if entry.kind in ("prompt", "interjection"):
            # An interjection says nothing of the work before it unless the turn's own prompt was read.
            self._whole &= bool(self._prompts) or entry.kind == "prompt"
            self._whole &= bool(entry.text) and not entry.text.endswith(CLIPPED)
            self._prompts.append(entry.text)
            self.interrupted = False
        return stop

    def _tools(self, lines: list[bytes]) -> Sequence[Tool]:
        # Tools is a Sequence in all but name: inheriting from one would import collections.
        return Tools(self._host.calls_in(lines[::-1], self._parse)) if lines else ()  # type: ignore[return-value]


def _left_plan_mode(tools: Sequence[Tool]) -> bool:
    switch = next((tool for tool in reversed(tools) if tool.kind == "plan" and not tool.is_error), None)
    return switch is not None and "exit" in switch.name.lower()
