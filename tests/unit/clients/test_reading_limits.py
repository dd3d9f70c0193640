"""The hook's reading of a transcript at the edges of its blocks and limits, which are made small here."""

import pytest

from runner import transcript
from runner.conversation import Conversation
from runner.event import Event
from runner.hosts import load
from runner.hosts.common import Entry
from runner.jsonio import parse_object
from tests.support.transcripts import Claude, Gemini

HOST = load("claude")


def seen(log):
    turn, _ = transcript.current_turn(HOST, Event(transcript=str(log.write("t.jsonl"))))
    return turn.prompt, [tool.input for tool in turn.tools], turn.whole


@pytest.mark.parametrize("block", [1, 2, 7, 300, 700])
def test_lines_are_whole_wherever_the_blocks_end(monkeypatch, block):
    monkeypatch.setattr(transcript, "_BLOCK", block)

    assert seen(Claude().prompt("Go").shell("a").shell("b")) == ("Go", ["a", "b"], True)


@pytest.mark.parametrize("limit", ["MAX_SCANNED_BYTES", "MAX_KEPT_BYTES", "MAX_LINES"])
@pytest.mark.parametrize(("short", "expected"), [(0, ("Go", ["a"], True)), (1, ("", ["a"], False))])
def test_a_turn_is_whole_up_to_each_limit(monkeypatch, limit, short, expected):
    log = Claude().prompt("Go").shell("a")
    size, lines = len(log.bytes()), len(log.rows)
    needed = {"MAX_SCANNED_BYTES": size, "MAX_KEPT_BYTES": size - lines, "MAX_LINES": lines + 1}
    monkeypatch.setattr(transcript, limit, needed[limit] - short)

    assert seen(log) == expected


def test_the_payload_fills_in_what_the_transcript_lacks():
    event = Event(turn_id="t1", prompt="Go", reply="Done.", plan_mode=True, waiting=True)

    turn, key = transcript.current_turn(HOST, event)

    assert (turn.prompt, turn.plan_mode, turn.waiting, key) == ("Go", True, True, "t1")


def test_words_that_gemini_said_twice_are_each_taken_off_once():
    log = Gemini().prompt("Go").reply("Again.").shell("a").reply("Again.").shell("b")
    event = Event(transcript=str(log.write("t.jsonl")), reply="Again.Again.Done. Again.")

    assert transcript.current_turn(load("gemini"), event)[0].reply == "Done. Again."


@pytest.mark.parametrize(("limit", "kept"), [(5, b"abcde"), (4, b"de"), (1, b"")])
def test_a_turn_that_outgrows_its_room_forgets_its_oldest_calls(limit, kept):
    conversation = Conversation(HOST, parse_object)
    conversation.add(Entry("prompt", "Go"), b"")
    conversation.work += [b"a", b"b", b"c", b"d", b"e"]

    conversation.limit_work(limit)

    assert (b"".join(conversation.work), conversation.whole) == (kept, limit == 5)


@pytest.mark.parametrize(("later_calls", "reply"), [(0, "Done."), (1, ""), (9, "")])
def test_forgetting_calls_does_not_change_whether_the_last_words_were_a_reply(later_calls, reply):
    call = Claude().shell("ls").bytes().splitlines()[0]
    conversation = Conversation(HOST, parse_object)
    conversation.work += [call] * 4
    conversation.add(Entry("agent", "Done.", last="Done."), b"")
    conversation.work += [call] * later_calls

    conversation.limit_work(3 * len(call))

    assert conversation.stop().turn.reply == reply
