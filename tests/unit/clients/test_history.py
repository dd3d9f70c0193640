import os
import sys
from functools import partial
from pathlib import Path

import pytest

from sekisho.errors import CommandError
from sekisho.history import files, find_transcripts, lines, map_transcripts, parallel, read_turns, turns
from sekisho.report.tally import stamp_of
from tests.support.transcripts import CLIENTS, Claude, Codex, Gemini

every_client = pytest.mark.parametrize(
    "client", [*CLIENTS, partial(Codex, legacy=True)], ids=["claude", "codex", "gemini", "codex-legacy"]
)


def reading(log, name="t.jsonl"):
    return read_turns(*find_transcripts([log.write(name)]))


def past(log, name="t.jsonl"):
    return list(reading(log, name).turns)


def test_each_clients_own_folder_is_searched(sandbox):
    for client in CLIENTS:
        client().exchange("Go", "Done.").save(sandbox.user)
    assert [transcript.host for transcript in find_transcripts()] == ["claude", "codex", "gemini"]


def test_codexs_archived_sessions_are_history_too(sandbox):
    Codex().exchange("Go", "Done.").write(sandbox.user / ".codex/archived_sessions/rollout.jsonl")
    assert [transcript.host for transcript in find_transcripts()] == ["codex"]


def test_a_folder_yields_transcripts_by_content_and_each_once(sandbox):
    Gemini().write("a/claude.JSONL")
    Claude().prompt("Subtask").write("a/session/subagents/agent.jsonl")
    sandbox.write("a/ledger.jsonl", '{"sessionId":"s","verdict":"pass"}\n')
    if hasattr(os, "mkfifo"):
        os.mkfifo("a/pipe.jsonl")
    assert [found.host for found in find_transcripts([Path("a"), Path("a/claude.JSONL")])] == ["gemini"]


def test_a_named_path_must_be_a_transcript(sandbox):
    assert find_transcripts([sandbox.write("empty.jsonl", "\n")]) == []
    with pytest.raises(CommandError, match=r"gone\.jsonl is not a file"):
        find_transcripts([Path("gone.jsonl")])
    with pytest.raises(CommandError, match=r"notes\.txt is not a transcript"):
        find_transcripts([sandbox.write("notes.txt", "hello\n")])


@pytest.mark.parametrize(("error", "told"), [(PermissionError, True), (FileNotFoundError, False)])
def test_an_unreadable_file_is_named_and_a_vanished_one_is_not(monkeypatch, capsys, error, told):
    def refuse(*_, **__):
        raise error

    Claude().prompt("Go").write("a/locked.jsonl")
    monkeypatch.setattr(files, "Lines", refuse)
    assert find_transcripts([Path("a")]) == []
    assert ("locked.jsonl" in capsys.readouterr().err) == told


@every_client
def test_every_stop_is_a_turn(client):
    log = client(session="s1", start=1_800_000_000).prompt("Fix it").reply("Looking.").shell("ls")
    log.reply("Draft.").feedback().shell("pytest").reply("Rewrite.").prompt("No, the other one")

    draft, rewrite, unanswered = past(log)

    assert [(p.typed, p.turn.prompt, p.turn.reply, len(p.turn.tools), p.rewriting) for p in past(log)] == [
        ("Fix it", "Fix it", "Draft.", 1, False),
        ("", "Fix it", "Rewrite.", 2, True),
        ("No, the other one", "No, the other one", "", 0, False),
    ]
    assert draft.key == rewrite.key != unanswered.key
    assert (unanswered.previous_reply, unanswered.interrupted) == ("Rewrite.", False)
    assert draft.session_id == "s1"
    assert 1_800_000_000 < draft.timestamp < rewrite.timestamp < 1_800_000_100


@every_client
def test_an_interrupted_turn_has_no_reply(client):
    first, second = past(client().prompt("Go").reply("Deleting.").shell("rm a").interrupt().prompt("Stop"))
    assert (first.turn.reply, second.previous_reply, second.interrupted) == ("", "Deleting.", True)


@pytest.mark.parametrize("client", [Claude, Codex])
def test_a_prompt_typed_mid_turn_is_typed_once(client):
    found = past(client().prompt("Go").reply("Starting.").interject("Use tabs").reply("Done."))
    assert [(p.typed, p.turn.reply, p.interrupted) for p in found] == [
        ("Go", "", False),
        ("Use tabs", "Done.", True),
    ]


def test_a_notification_shows_that_the_agent_was_waiting():
    started, told = past(Claude().exchange("Test it", "Running.").notification().reply("It passed."))
    assert (started.turn.waiting, told.by_machine, told.typed) == (True, True, "")


def test_a_subagents_news_does_not_split_a_codex_turn():
    log = Codex().prompt("Go").interject("<subagent_notification>done").reply("Done.")
    assert [(p.typed, p.turn.reply) for p in past(log)] == [("Go", "Done.")]


def test_a_codex_turn_that_no_one_prompted_is_a_machines():
    log = Codex().exchange("Go", "Done.").row("event_msg", type="task_started", turn_id="next")
    assert [(p.typed, p.by_machine) for p in past(log.reply("More."))] == [("Go", False), ("", True)]


def test_what_a_codex_fork_copied_keeps_its_first_time():
    parent = Codex(start=1_800_000_000).exchange("Go", "Done.")
    (original,) = past(parent)
    assert [p.timestamp for p in past(parent.at(1_900_000_000).fork())] == [original.timestamp]


@every_client
def test_a_fork_shares_ids_with_its_parent_but_a_twin_does_not(client):
    def ids(log, name):
        return [turn.id for turn in past(log, name)]

    parent = client().exchange("Go", "Done.").exchange("Go", "Done.")
    original = ids(parent, "parent.jsonl")

    assert ids(parent.fork().exchange("More", "Yes."), "fork.jsonl")[:2] == original
    assert len({*original, *ids(client().exchange("Go", "Done."), "twin.jsonl")}) == 3


@pytest.mark.parametrize("log", [Codex(source={"subagent": {}}), Gemini(kind="subagent")])
def test_a_subagents_file_has_no_turns(log):
    assert past(log.exchange("Look", "Seen.")) == []


def test_a_subagents_calls_in_the_main_file_are_not_the_turns():
    call = {"type": "tool_use", "id": "1", "name": "Bash", "input": {}}
    (found,) = past(Claude().prompt("Go").assistant(call, isSidechain=True).reply("Done."))
    assert not found.turn.tools


def test_the_folder_of_each_client(sandbox):
    sandbox.write("shop/.project_root", "/work/shop\n")
    logs = [client().exchange("Go", "Done.") for client in CLIENTS]
    assert [past(log, "shop/chats/t.jsonl")[0].folder for log in logs] == ["/work/shop"] * 3


@pytest.mark.parametrize(
    ("marker", "folder"),
    [(None, ""), (b"\xef\xbb\xbfC:\\shop\r\n", "C:\\shop"), (b"/caf\xe9", "/caf\ufffd"), (b"x" * 99_999, "")],
    ids=["missing", "bom", "not-utf-8", "no-path"],
)
def test_geminis_turns_are_read_whatever_became_of_its_folders_marker(marker, folder):
    if marker:
        Path(".project_root").write_bytes(marker)
    assert [p.folder for p in past(Gemini().exchange("Go", "Done."), "chats/t.jsonl")] == [folder]


def test_a_lone_surrogate_is_read_and_damage_is_counted(monkeypatch):
    monkeypatch.setattr(lines, "MAX_LINE_BYTES", 2_000)
    log = (
        Claude().prompt("Go").shell("cat", "x" * 5_000).raw(b"\n{torn\n").reply("Cut \ud83d").raw(b'{"type":')
    )
    found = reading(log)
    assert [turn.turn.reply for turn in found.turns] == ["Cut \ud83d"]
    assert found.skipped == 3


@pytest.mark.parametrize("client", CLIENTS)
def test_a_line_that_is_no_entry_is_counted_but_a_new_type_of_entry_is_not(client):
    log = client().exchange("Go", "Done.").raw(b'{"foo":1}\n{}\n[1]\n{"type":7}\n{"type":"novelty"}\n')
    found = reading(log.exchange("More", "Done too."))
    assert [turn.turn.reply for turn in found.turns] == ["Done.", "Done too."]
    assert found.skipped == 4


def test_a_turn_too_large_to_hold_keeps_its_end(monkeypatch):
    monkeypatch.setattr(turns, "MAX_TURN_BYTES", 8_000)
    log = Claude().prompt("Go")
    for number in range(50):
        log.shell(f"step {number}")
    (found,) = past(log.reply("Done."))
    assert (found.turn.whole, found.turn.reply, found.turn.tools[-1].input) == (False, "Done.", "step 49")
    assert len(found.turn.tools) < 20


@pytest.mark.parametrize("threshold", [1, 1 << 40])
def test_mapping_gives_every_result_on_one_core_or_many(monkeypatch, threshold):
    monkeypatch.setattr(parallel, "PARALLEL_BYTES", threshold)
    monkeypatch.setattr(parallel, "_BATCH_BYTES", 1_000)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    for number in range(5):
        Claude().prompt("x" * 300 * number).write(f"a/{number}.jsonl")
    *kept, gone = transcripts = find_transcripts([Path("a")])
    gone.path.unlink()

    results = dict(map_transcripts(stamp_of, transcripts))

    assert {found: stamp[0] for found, stamp in results.items()} == {found: found.size for found in kept}


def test_a_gemini_compression_repeats_no_prompt_and_hides_the_turns_calls():
    log = Gemini().exchange("No, tabs", "Fixed.").prompt("Test it").shell("pytest")
    found = past(log.compress(("No, tabs", "Fixed."), ("Test it", "")).reply("It passes."))
    assert [turn.typed for turn in found if turn.typed] == ["No, tabs", "Test it"]
    assert (found[-1].turn.reply, found[-1].turn.whole) == ("It passes.", False)


@every_client
def test_a_call_with_a_lone_surrogate_is_read(client):
    (turn,) = past(client().prompt("Go").shell("echo \ud83d", "cut \ud83d").reply("Done."))
    assert [(tool.input, tool.output_tail[-5:]) for tool in turn.turn.tools] == [
        ("echo \ud83d", "cut \ud83d")
    ]
