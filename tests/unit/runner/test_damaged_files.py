"""Damage that tests/property/test_bad_input.py once found a reader unready for."""

import json

import pytest

from sekisho.errors import CommandError
from sekisho.report import baseline
from sekisho.report.figures import Counts
from sekisho.report.summary import load_summary
from tests.support.ledgers import lines, own_row
from tests.support.sandbox import stop_payload


def test_a_pause_that_no_clock_could_show_is_no_pause(sandbox):
    sandbox.write(sandbox.home.pause, '{"v":1,"until":1e999}')

    assert list(sandbox.hook("stop", stop_payload())) == ["decision", "reason"]


@pytest.mark.parametrize(
    ("file", "content"),
    [
        ("installs.json", {"files": "a"}),
        ("installs.json", {"files": {"a": [], "\0": {"host": "claude"}}}),
        ("installs.json", {"files": {"a": {"host": "claude", "project": 1}}}),
        ("cache/report.json", {"v": 1, "counts": {"sessions": float("inf")}}),
    ],
)
def test_a_damaged_note_costs_a_session_start_nothing(sandbox, file, content):
    sandbox.write(sandbox.dir / file, json.dumps(content))

    sandbox.hook("session-start", {"session_id": "s1", "source": "startup"})

    assert sandbox.rows("errors.jsonl") == []


@pytest.mark.parametrize("damage", [{"tools": [{}]}, {"tools": 1}, {"reply": ["Done."]}])
def test_a_block_whose_case_is_damaged_is_reviewed_by_its_excerpt(sandbox, damage):
    row = own_row()
    sandbox.write(sandbox.home.ledger, lines(row))
    sandbox.write(
        sandbox.dir / "cases" / f"{row['id']}.json", lines({"id": row["id"], "reply": "Do"} | damage)
    )

    assert sandbox.cli("audit", "--review", input="w\n").exit_code == 0
    assert [case["reply"] for case in sandbox.rows("marked.jsonl")] == [row["excerpt"]]


@pytest.mark.parametrize("id", ["a\0", "a\ud800"], ids=["nul", "surrogate"])
def test_a_block_whose_id_no_file_can_have_is_still_marked(sandbox, id):
    sandbox.write(sandbox.home.ledger, json.dumps(own_row(id=id)) + "\n")

    assert sandbox.cli("wrong").exit_code == 0
    assert [mark["id"] for mark in sandbox.rows("marks.jsonl")] == [id]


def test_stored_figures_that_nobody_could_reach_are_damage(sandbox):
    huge = dict.fromkeys(Counts.__slots__, 10**400)
    summary = {"v": 1, "at": 1, "counts": huge, "before": huge, "after": huge}
    share = {"host": "claude", "folder": "", "total": list(huge.values()), "days": {}}
    sandbox.write(sandbox.dir / "cache/report.json", json.dumps(summary))
    sandbox.write(sandbox.dir / "baseline.json", json.dumps({"v": 1, "installed": 1, "shares": [share]}))

    assert load_summary(sandbox.home) is None
    with pytest.raises(CommandError):
        baseline.kept(sandbox.home, [], 1)
