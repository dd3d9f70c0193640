"""Reads the current turn from the end of a transcript, within fixed limits of time and memory."""

from __future__ import annotations

import os
from itertools import islice

from runner.conversation import Conversation
from runner.hosts.common import NOISE, SPEECH, UNKNOWN
from runner.jsonio import parse_object

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from io import FileIO

    from gates.turn import Turn
    from runner.event import Event
    from runner.hosts import Host
    from runner.hosts.common import Entry

MAX_SCANNED_BYTES = 12 << 20
MAX_KEPT_BYTES = 2 << 20
MAX_LINES = 3_000
# Of a turn whose start is out of reach, only the latest calls are worth their time.
PARTIAL_TURN_BYTES = 1 << 17
# A longer line holds a file or an image, and only its head is read.
MAX_LINE_BYTES = 1 << 18
HEAD_BYTES = 1 << 14

_BLOCK = 1 << 16


def current_turn(host: Host, event: Event) -> tuple[Turn, str]:
    """The turn that is stopping, and a key that all its stops share ("" if unknown).

    The reply is the payload's, because the transcript lags.
    """
    conversation = _read_back(host, event.transcript, until_words=False)
    if not conversation.whole:
        conversation.limit_work(PARTIAL_TURN_BYTES)
    stop = conversation.stop()
    turn = stop.turn
    if host.CUMULATIVE:
        turn.reply = _final_text(event.reply, conversation.said, stop.reply)
    else:
        turn.reply = event.reply
    turn.prompt = turn.prompt or event.prompt
    turn.plan_mode |= event.plan_mode
    turn.waiting = event.waiting
    return turn, event.turn_id or stop.key


def previous_reply(host: Host, event: Event) -> tuple[str, bool]:
    """The agent's last text before this prompt, and whether the user interrupted it or typed mid-turn."""
    conversation = _read_back(host, event.transcript, until_words=True)
    stop = conversation.stop()
    if stop.opening.text == event.prompt.strip() and not conversation.said and not conversation.work:
        return stop.previous_reply, stop.interrupted  # the client has already recorded this prompt
    # Codex opens a turn before it asks about the prompt, so the id alone does not show a running one.
    same_turn = bool(stop.turn.prompt and event.turn_id) and event.turn_id == stop.key
    working = stop.reply is None and bool(stop.turn.tools)
    return conversation.last_words, conversation.interrupted or same_turn or working


def _read_back(host: Host, path: str, *, until_words: bool) -> Conversation:
    """The conversation from the start of its last turn or, with `until_words`, from the agent's last text."""
    found: list[tuple[Entry | None, bytes]] = []
    kept = 0
    parsed = (SPEECH, UNKNOWN) if until_words or host.CUMULATIVE else (UNKNOWN,)
    for line in _lines_backward(path):
        sort = host.sort(line)
        if sort == NOISE:
            continue
        kept += len(line)
        if kept > MAX_KEPT_BYTES:
            break
        if sort not in parsed:
            found.append((None, line))
        elif entry := host.entry_of(parse_object(line) or {}):
            found.append((entry, line))
            if entry.last.strip() if until_words else _opens_turn(host, entry):
                break
    conversation = Conversation(host, parse_object)
    for entry, line in reversed(found):
        if entry is None:
            conversation.work.append(line)
        else:
            conversation.add(entry, line)
    return conversation


def _opens_turn(host: Host, entry: Entry) -> bool:
    return entry.kind == host.OPENER or (entry.kind == "machine" and host.OPENER == "prompt")


def _final_text(cumulative: str, said: list[Entry], final: Entry | None) -> str:
    """What follows the narration and rejected drafts in a reply that repeats them."""
    start = 0
    for entry in said:
        if entry is not final and (found := cumulative.find(entry.text, start)) >= 0:
            start = found + len(entry.text)
    rest = cumulative[start:].strip()
    return final.text if final and rest.endswith(f"\n{final.text.strip()}") else rest


def _lines_backward(path: str) -> Iterator[bytes]:
    # Only a regular file is opened: a pipe or a device could block.
    if not os.path.isfile(path):
        return
    try:
        with open(path, "rb", buffering=0) as file:
            yield from islice(_scan(file), MAX_LINES)
    except OSError:
        return


def _scan(file: FileIO) -> Iterator[bytes]:
    line_end = block_end = file.seek(0, os.SEEK_END)
    floor = max(line_end - MAX_SCANNED_BYTES, 0)
    while block_end > floor:
        offset = file.seek(max(block_end - _BLOCK, floor))
        block = file.read(block_end - offset)
        newline = len(block)
        while (newline := block.rfind(b"\n", 0, newline)) >= 0:
            if line_end <= block_end:
                yield block[newline + 1 : line_end - offset]
            else:
                yield _line_at(file, offset + newline + 1, line_end)
            line_end = offset + newline
        block_end = offset
    if floor == 0:
        yield _line_at(file, 0, line_end)


def _line_at(file: FileIO, start: int, end: int) -> bytes:
    file.seek(start)
    if end - start <= MAX_LINE_BYTES:
        return file.read(end - start)
    from runner.clipped import closed

    return closed(file.read(HEAD_BYTES))
