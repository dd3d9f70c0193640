import json
from unittest import mock

import pytest

from gates import handoff, unfinished
from gates.base import Finding
from runner.home import file_name
from tests.support.sandbox import FAULTY, FAULTY_JA, GOOD, stop_payload


def verdicts(sandbox):
    return [row["verdict"] for row in sandbox.rows()]


def test_a_faulty_reply_is_sent_back_and_recorded(sandbox):
    answer = sandbox.hook("stop", stop_payload())

    (row,) = sandbox.rows()
    assert answer["decision"] == "block"
    assert (row["v"], row["sessionId"], row["verdict"], row["blockedBy"]) == (1, "s1", "block", ["handoff"])
    assert row["excerpt"] == "Please run `pytest` and paste the output."
    assert json.loads((sandbox.dir / "cases" / f"{row['id']}.json").read_bytes())["reply"] == FAULTY


def test_a_good_reply_passes_in_silence_and_leaves_no_text(sandbox):
    assert sandbox.hook("stop", stop_payload(GOOD)) == {}

    (row,) = sandbox.rows()
    assert (row["verdict"], row["blockedBy"], row["reasonCodes"], row["excerpt"]) == ("pass", [], [], "")
    assert "import path" not in sandbox.stored_text()


@pytest.mark.parametrize(
    ("payload", "code"),
    [
        (stop_payload(stop_hook_active=True), "stop_hook_active"),
        (stop_payload(" \n"), "no-assistant-text"),
        (b"{oops", "invalid-json"),
        (b"[]", "invalid-json"),
        (b"", "invalid-json"),
        (b'{"a":' * 100_000, "invalid-json"),
    ],
    ids=["rewrite", "blank", "torn", "array", "empty", "deep"],
)
def test_nothing_to_judge_is_skipped(sandbox, payload, code):
    assert sandbox.hook("stop", payload) == {}

    (row,) = sandbox.rows()
    assert (row["verdict"], row["reasonCodes"]) == ("skipped", [code])


def test_the_user_hears_of_a_spent_budget_once(sandbox):
    answers = [sandbox.hook("stop", stop_payload(turn=f"t{n}")) for n in range(4)]

    assert verdicts(sandbox) == ["block", "block", "retry-cap", "retry-cap"]
    assert [list(answer) for answer in answers[2:]] == [["systemMessage"], []]
    assert "\n" not in answers[2]["systemMessage"]
    assert sandbox.rows()[3]["blockedBy"] == ["handoff"]


def test_the_user_hears_of_every_gate_that_objected_in_vain(sandbox):
    sandbox.configure("max_blocks_per_session = 0")

    with mock.patch.object(unfinished, "evaluate", return_value=Finding(unfinished.MESSAGE)):
        assert "handoff, unfinished objected" in sandbox.hook("stop", stop_payload())["systemMessage"]


def test_a_spent_budget_is_not_news_again_for_another_gate(sandbox):
    sandbox.configure("max_blocks_per_session = 0")
    sandbox.hook("stop", stop_payload())

    with mock.patch.object(unfinished, "evaluate", return_value=Finding(unfinished.MESSAGE)):
        assert sandbox.hook("stop", stop_payload(GOOD)) == {}
    assert sandbox.rows()[1]["blockedBy"] == ["unfinished"]


def test_damaged_state_is_recorded_even_on_a_good_reply(sandbox):
    sandbox.write(sandbox.dir / "sessions" / f"{file_name('s1')}.json", "{")

    for _ in range(2):
        sandbox.hook("stop", stop_payload(GOOD))

    assert [row["reasonCodes"] for row in sandbox.rows()] == [["error:state"], []]


def test_lifting_the_session_limit_keeps_the_turn_limit(sandbox):
    sandbox.configure('max_blocks_per_session = "unlimited"')

    for turn in "abcdda":
        sandbox.hook("stop", stop_payload(turn=turn))

    assert verdicts(sandbox) == ["block"] * 4 + ["retry-cap"] * 2


def test_without_a_turn_id_only_a_new_prompt_starts_a_turn(sandbox):
    nameless = stop_payload(turn=None)

    sandbox.hook("stop", nameless)
    sandbox.hook("stop", nameless)
    sandbox.hook("prompt", {"session_id": "s1", "prompt": "Now the other import"})
    sandbox.hook("stop", nameless)

    assert verdicts(sandbox) == ["block", "retry-cap", "block"]


@pytest.mark.parametrize(
    "damage", ['{"a":1}1}', "", '{"v":1,"blocks":"two"}', '{"v":1,"blocked_turns":[[]]}']
)
def test_damaged_state_is_recorded_and_rebuilt_from_the_ledger(sandbox, damage):
    sandbox.hook("stop", stop_payload(turn="a"))
    (state,) = (sandbox.dir / "sessions").iterdir()
    state.write_text(damage)

    for turn in "abc":
        sandbox.hook("stop", stop_payload(turn=turn))

    assert verdicts(sandbox) == ["block", "retry-cap", "block", "retry-cap"]
    assert ["error:state" in row["reasonCodes"] for row in sandbox.rows()] == [False, True, False, False]


def test_a_block_that_cannot_be_counted_does_not_go_out(sandbox):
    sandbox.write(sandbox.dir / "sessions", "a file where the folder should be")

    answer = sandbox.hook("stop", stop_payload())

    assert list(answer) == ["systemMessage"]
    assert "could not be counted" in answer["systemMessage"]
    assert "error:state" in sandbox.rows()[0]["reasonCodes"]


@pytest.mark.parametrize("broken", ["ledger.jsonl", "cases", "cache"])
def test_a_counted_block_goes_out_though_it_cannot_be_recorded(sandbox, broken):
    sandbox.write(sandbox.dir / (f"{broken}/x" if "." in broken else broken), "")

    assert sandbox.hook("stop", stop_payload())["decision"] == "block"


@pytest.mark.parametrize(("mode", "codes"), [("shadow", ["shadow:handoff"]), ("hint", []), ("OFF", [])])
def test_only_block_mode_blocks(sandbox, mode, codes):
    sandbox.configure(f'[gates]\nhandoff = "{mode}"')

    assert sandbox.hook("stop", stop_payload()) == {}
    assert (verdicts(sandbox), sandbox.rows()[0]["reasonCodes"]) == (["pass"], codes)


def test_naming_gates_runs_just_those(sandbox):
    assert sandbox.hook("stop", stop_payload(), "unfinished") == {}
    assert sandbox.hook("stop", stop_payload(), "unfinished", "handoff")["decision"] == "block"


def test_naming_an_unknown_gate_is_an_error_that_the_user_sees(sandbox):
    answer = sandbox.hook("stop", stop_payload(), "handof")

    assert list(answer) == ["systemMessage"]
    assert "handof" in answer["systemMessage"]
    assert sandbox.rows()[0]["reasonCodes"] == ["error:handof"]


def test_a_gate_that_raises_is_recorded_without_the_text_it_choked_on(sandbox, monkeypatch):
    monkeypatch.setattr(handoff, "evaluate", lambda turn: int(turn.reply))

    assert sandbox.hook("stop", stop_payload()) == {}
    (row,) = sandbox.rows()
    assert row["reasonCodes"] == ["error:handoff"]
    assert row["errors"]["handoff"].startswith("ValueError at test_stop.py:")
    assert "fixed the import" not in sandbox.stored_text()


@pytest.mark.parametrize(
    ("language", "reply", "word"),
    [("auto", FAULTY_JA, "自動"), ("en", FAULTY_JA, "automatic"), ("ja", FAULTY, "自動")],
)
def test_the_message_follows_the_reply_unless_a_language_is_set(sandbox, language, reply, word):
    sandbox.configure(f'language = "{language}"')

    assert word in sandbox.hook("stop", stop_payload(reply))["reason"]


@pytest.mark.parametrize("padding", [0, 130, 150, 170, 190])
def test_a_secret_is_stored_nowhere_even_across_the_cut(sandbox, padding):
    reply = f"Please run the tests {'x' * padding} with ghp_{'Zq' * 18} and paste the output."

    answer = sandbox.hook("stop", stop_payload(reply))

    assert answer["decision"] == "block"
    assert "ZqZq" not in sandbox.stored_text() + answer["reason"]


def test_a_pause_that_cannot_be_read_is_no_pause(sandbox):
    sandbox.write(sandbox.dir / "pause.json" / "x", "")

    assert list(sandbox.hook("stop", stop_payload())) == ["decision", "reason"]


def test_a_pause_skips_the_gates_and_says_so_until_it_expires(sandbox):
    sandbox.write(sandbox.home.pause, '{"v":1,"until":4000000000}')
    assert "paused" in sandbox.hook("stop", stop_payload())["systemMessage"]
    assert sandbox.hook("stop", stop_payload()) == {}

    sandbox.write(sandbox.home.pause, '{"v":1,"until":1000}')
    sandbox.hook("stop", stop_payload())

    assert verdicts(sandbox) == ["skipped", "skipped", "block"]
    assert sandbox.rows()[0]["reasonCodes"] == ["paused"]
