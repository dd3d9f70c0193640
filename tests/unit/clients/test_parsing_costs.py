"""A transcript is mostly tool output and bookkeeping. Reading is fast because little of it is parsed."""

import pytest

from runner import jsonio, transcript
from runner.event import Event
from runner.hosts import load
from sekisho.history import Transcript, lines, read_turns
from sekisho.report.tally import Job, tally_of
from tests.support.transcripts import Claude, Codex, Gemini

BULK = "bulk"


@pytest.fixture
def parsed(monkeypatch):
    """All that the hook or a command has parsed."""
    seen = bytearray()

    def parse(line):
        seen.extend(line)
        return jsonio.parse_object(line)

    monkeypatch.setattr(transcript, "parse_object", parse)
    monkeypatch.setattr(lines, "parse", parse)
    return seen


def turn_of(log):
    return transcript.current_turn(load(log.HOST), Event(transcript=str(log.write("t.jsonl"))))[0]


def with_bulk(client):
    """A turn in which BULK marks the calls, their output, and what the client notes for itself."""
    log = client().prompt("Go").edit(BULK).shell(BULK, BULK).shell(BULK, BULK, failed=True)
    if client is Claude:
        log.assistant({"type": "thinking", "thinking": BULK})
        for kind in ("api-request-blob", "file-history-snapshot", "last-prompt", "queue-operation"):
            log.raw({"type": kind, "content": BULK})
    else:
        log.row("response_item", type="reasoning", summary=BULK).row(
            "event_msg", type="token_count", info=BULK
        )
        for kind in ("turn_context", "world_state", "token_usage_record", "compacted"):
            log.row(kind, content=BULK)
    return log


@pytest.mark.parametrize("client", [Claude, Codex])
def test_the_hook_parses_no_call_until_a_gate_asks_for_one(parsed, client):
    turn = turn_of(with_bulk(client))

    assert (turn.prompt, BULK.encode() in parsed) == ("Go", False)
    assert [tool.input for tool in turn.tools] == [BULK] * 3


@pytest.mark.parametrize("client", [Claude, Codex])
def test_replay_and_report_parse_no_call_to_find_the_replies(parsed, client):
    found = Transcript(with_bulk(client).reply("Done.").write("t.jsonl"), client.HOST, 0)

    assert [past.turn.reply for past in read_turns(found).turns] == ["Done."]
    assert len(tally_of(Job(found)).notes.unpacked()) == 2
    assert BULK.encode() not in parsed


@pytest.mark.parametrize(("client", "copies"), [(Claude, 0), (Codex, 1)])
def test_the_hook_leaves_the_agents_words_to_the_payload(parsed, client, copies):
    """Codex writes them twice, and its second copy could be a hook's reason for all that its start shows."""
    assert turn_of(client().prompt("Go").reply(BULK).shell("ls").reply("Done.")).prompt == "Go"
    assert parsed.count(BULK.encode()) == copies


def test_claudes_words_and_the_files_that_it_read_are_not_parsed_with_its_calls(parsed):
    log = Claude().prompt("Go").tool("Read", {"file_path": "a.py"}, BULK).reply(BULK)
    log.shell("ls").tool("Grep", {}, BULK)

    assert [tool.kind for tool in turn_of(log).tools] == ["read", "shell", "read"]
    assert BULK.encode() not in parsed


def test_geminis_updates_and_second_copies_of_results_are_not_parsed(parsed):
    assert turn_of(Gemini().prompt("Go").shell("ls", BULK)).prompt == "Go"
    assert b"$set" not in parsed
    assert b'"content":[{"functionResponse"' not in parsed


@pytest.mark.parametrize(
    "log",
    [
        *(client().exchange(BULK, "Done.").prompt("Go") for client in (Claude, Codex, Gemini)),
        Claude().exchange(BULK, "Started.").notification(),
    ],
)
def test_the_hook_reads_no_further_back_than_the_turns_start(parsed, log):
    turn_of(log)

    assert parsed
    assert BULK.encode() not in parsed
