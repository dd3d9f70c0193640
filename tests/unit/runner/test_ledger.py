"""The rows and cases as they are stored. Other programs read them, so every key counts."""

import json
import re
from pathlib import Path
from unittest.mock import ANY

import pytest

from gates.base import Finding, Message
from gates.loops.excerpt import WHOLE_CHARS, excerpt
from gates.turn import Tool, Turn
from runner import ledger
from runner.case import case_of, turn_of
from runner.decide import Failure, Hit
from runner.project import find_project
from tests.support.sandbox import FAULTY, stop_payload

NO = Message("否", "No.")
HIT = Hit("a", "block", Finding(NO, "Do it.", "plain"))
ROW = {"v": 1, "ts": ANY, "sessionId": "s1", "blockedBy": [], "excerpt": "", "host": "codex"}


def record(sandbox, session_id="s1", verdict="pass", project="", **details):
    ledger.Ledger(sandbox.home, sandbox.home.ledger, "codex", session_id, project).record(verdict, **details)
    return sandbox.rows()[-1]


def case(sandbox, row):
    return json.loads((sandbox.dir / "cases" / f"{row['id']}.json").read_bytes())


def test_a_row_with_findings_and_its_case(sandbox):
    hits = [HIT, Hit("b", "block", Finding(NO, "So\nwhat", weak=True)), Hit("c", "hint", Finding(NO))]
    details = {"codes": ["x"], "failures": [Failure("d", "broke")], "turn_key": "t1", "project": "shop"}

    row = record(sandbox, verdict="block", hits=hits, turn=Turn("Do it.", "Fix"), **details)

    assert row == ROW | {
        "verdict": "block",
        "blockedBy": ["a"],
        "reasonCodes": ["x", "a", "shadow:b", "hint:c", "error:d"],
        "excerpt": "Do it.",
        "errors": {"d": "broke"},
        "id": ANY,
        "turn": "t1",
        "project": "shop",
        "findings": [
            {"gate": "a", "mode": "block", "form": "plain", "excerpt": "Do it."},
            {"gate": "b", "mode": "shadow", "form": "", "excerpt": "So what", "weak": True},
            {"gate": "c", "mode": "hint", "form": "", "excerpt": ""},
        ],
    }
    assert re.fullmatch(rf"{row['ts'].partition('T')[0]}-[0-9a-f]{{8}}", row["id"])
    assert case(sandbox, row) == {
        "v": 1, "id": row["id"], "lang": "en", "prompt": "Fix", "tools": [], "reply": "Do it."
    }  # fmt: skip


def test_a_row_without_findings_keeps_no_turn_and_bounds_what_it_is_given(sandbox):
    row = record(sandbox, "s" * 999, failures=[Failure("d", "e" * 999)], turn=Turn("Secret plans"))

    assert row == ROW | {"sessionId": "s" * 200, "verdict": "pass", "reasonCodes": ["error:d"], "errors": ANY}
    assert len(row["errors"]["d"]) == 300
    assert "plans" not in sandbox.stored_text()


def test_a_failure_outside_any_session_is_a_skipped_row(sandbox):
    ledger.Ledger(sandbox.home, sandbox.home.ledger).fail(Failure("d", "broke"))

    assert sandbox.rows() == [
        ROW | {"sessionId": "", "host": "", "verdict": "skipped", "reasonCodes": ["error:d"], "errors": ANY}
    ]


def test_a_case_that_cannot_be_kept_is_noted_in_its_row(sandbox):
    sandbox.write(sandbox.home.cases, "a file where the folder should be")

    row = record(sandbox, hits=[HIT], turn=Turn("Do it."))

    assert (row["reasonCodes"], row["turn"], row["project"]) == (["a", "error:case"], "", "")


@pytest.mark.parametrize(("calls", "whole"), [(3, True), (4, False)])
def test_a_case_keeps_the_latest_calls_and_says_when_it_lost_some(sandbox, monkeypatch, calls, whole):
    monkeypatch.setattr(ledger, "MAX_CASE_TOOLS", 3)
    tools = [Tool("shell", str(n)) for n in reversed(range(calls))]

    kept = case(sandbox, record(sandbox, hits=[HIT], turn=Turn("Do it.", tools=tools)))

    assert ([call["input"] for call in kept["tools"]], kept.get("whole", True)) == (["2", "1", "0"], whole)


def test_a_row_id_cannot_lead_out_of_the_cases(sandbox):
    assert Path(ledger.case_path(sandbox.home, "../../x")) == sandbox.dir / "cases" / "x.json"


def test_a_stored_case_gives_back_its_turn_with_every_text_cleaned():
    def turn(text):
        tools = (
            Tool("shell", text("ls"), text("no"), True, True, "Bash"),
            Tool("shell", text("ls"), text("no"), True, name="Bash"),
            Tool("edit", name="Edit"),
        )
        return Turn(text("reply"), text("prompt"), tools, False, True, True, ("P-1",))

    assert turn_of(case_of(turn(str), str.upper)) == turn(str.upper)
    assert turn_of(case_of(Turn(""), str)) == Turn("")


def test_a_stop_records_its_client_turn_and_project(sandbox):
    sandbox.configure("max_blocks_per_session = 0")
    payload = stop_payload(turn_id="t7", cwd=str(sandbox.project))

    answer = sandbox.hook("stop", payload, host="codex")
    sandbox.hook("stop", payload | {"stop_hook_active": True}, host="codex")

    capped, skipped = sandbox.rows()
    assert "although handoff objected" in answer["systemMessage"]
    assert (capped["host"], capped["turn"], capped["reasonCodes"]) == (
        "codex",
        "t7",
        ["retry-cap", "handoff"],
    )
    assert capped["project"] == find_project(str(sandbox.project)).key
    assert case(sandbox, capped)["reply"] == FAULTY
    assert skipped == ROW | {"verdict": "skipped", "reasonCodes": ["stop_hook_active"]}


@pytest.mark.parametrize("mode", ["reshape", "shadow"])
def test_a_prompt_records_its_client_and_turn_and_a_case_without_a_reply(sandbox, mode):
    sandbox.configure(f'prompt_mode = "{mode}"')
    prompt = "Keep fixing it until the tests pass."

    sandbox.hook("prompt", {"session_id": "s1", "turn_id": "t7", "prompt": prompt}, host="codex")

    (row,) = sandbox.rows("prompts.jsonl")
    assert (row["host"], row["turn"], row["findings"][0]["form"][:5]) == ("codex", "t7", "gate-")
    assert case(sandbox, row) == {"v": 1, "id": row["id"], "prompt": prompt}


def test_of_a_huge_prompt_only_what_was_read_is_kept(sandbox):
    prompt = "Keep fixing it until the tests pass.\n" + "a line of the log\n" * WHOLE_CHARS

    sandbox.hook("prompt", {"session_id": "s1", "prompt": prompt})

    assert case(sandbox, sandbox.rows("prompts.jsonl")[0])["prompt"] == excerpt(prompt)
