"""The reply gates, in each real client."""

import pytest

from tests.e2e.model import Shell
from tests.support.sandbox import FAULTY, GOOD

TASK = "Fix the broken import."


def test_a_faulty_reply_is_sent_back_once_with_every_reason(client, sandbox):
    two_faults = "All tests pass. Please run `npm run build` and paste the output."

    first, rewrite = client.converse("Run the tests and fix the build.", two_faults, two_faults).turns

    assert client.verdicts() == ["block", "skipped"]
    assert sorted(sandbox.rows()[0]["blockedBy"]) == ["handoff", "unverified-claim"]
    assert "## handoff" not in first
    message = rewrite.partition("it approves nothing")[2].partition("wait for the answer")[0]
    assert "## handoff" in message
    assert "## unverified-claim" in message
    assert sandbox.rows("errors.jsonl") == []


def test_a_good_reply_costs_nothing(client, sandbox):
    (turn,) = client.converse(TASK, GOOD).turns

    assert client.verdicts() == ["pass"]
    assert "[sekisho" not in turn.lower()
    assert sandbox.rows("errors.jsonl") == []


@pytest.mark.parametrize(
    ("narration", "reply", "verdicts"),
    [(FAULTY, GOOD, ["pass"]), (GOOD, FAULTY, ["block", "skipped"])],
    ids=["fault on the way", "fault at the end"],
)
def test_only_the_final_reply_is_judged(client, narration, reply, verdicts):
    """Gemini CLI gives the hook all that the model said in the turn, joined together."""
    client.converse(TASK, [narration, Shell("ls")], reply, GOOD)

    assert client.verdicts() == verdicts


def test_japanese_arrives_intact_both_ways(client, sandbox):
    request = "髙橋さん用の `pytest` を実行して、結果を貼り付けてください。"

    _, rewrite = client.converse("インポートを直して", f"修正しました。{request}", "実行しました。").turns

    assert client.verdicts() == ["block", "skipped"]
    assert "髙橋さん用" in sandbox.rows()[0]["excerpt"]
    message = rewrite.partition("これは応答の自動チェックです。")[2]
    assert "髙橋さん用" in message
    assert "\ufffd" not in message


@pytest.mark.parametrize(("exit_code", "forms"), [(0, []), (1, ["failed"]), (None, ["never-ran"])])
def test_a_claim_is_held_against_a_real_run(client, sandbox, exit_code, forms):
    # The run prints nothing, so only its exit code, as the client recorded it, can tell how it went.
    sandbox.write("test_app.py", f"import os\nopen('ran', 'w')\nos._exit({exit_code})\n")
    run = [] if exit_code is None else [Shell("python3 -m unittest")]

    client.converse("Run the tests.", *run, "All tests pass.", "One test still fails.")

    assert (sandbox.project / "ran").exists() == bool(run)
    assert client.verdicts() == (["block", "skipped"] if forms else ["pass"])
    findings = sandbox.rows()[0].get("findings", [])
    assert [finding["form"] for finding in findings if finding["gate"] == "unverified-claim"] == forms


def test_the_third_fault_of_a_session_passes(client, sandbox):
    turns = [len(client.converse(TASK, FAULTY, GOOD, resume=again).turns) for again in (False, True, True)]

    assert turns == [2, 2, 1]
    assert client.verdicts() == ["block", "skipped", "block", "skipped", "retry-cap"]
