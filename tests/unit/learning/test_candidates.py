import json
import re
import time
from pathlib import Path

import pytest

from sekisho.learning import upkeep
from sekisho.learning.candidates import reader
from sekisho.learning.meaning.gist import gist_of, without_opener
from sekisho.learning.meaning.likeness import is_conflict, is_same
from tests.support.learning import CANDIDATES, CORRECTIONS, RULES, TABS, context, notice, rules_yaml
from tests.support.sandbox import stop_payload

LINES = Path(__file__).with_name("pairs.txt").read_text("utf-8").splitlines()
PAIRS = [re.split(r" ([=!~]) ", line) for line in LINES if not line.startswith("#")]


def distinct(count):
    return [f"No, call the table orders_{number}" for number in range(count)]


def counts(owner):
    return [(candidate["text"], candidate["count"]) for candidate in owner.candidates()]


@pytest.mark.parametrize(("one", "label", "other"), PAIRS, ids=range(len(PAIRS)))
def test_pairs(one, label, other):
    gists = gist_of(one), gist_of(other)

    assert (is_same(*gists), is_conflict(*gists)) == (label == "=", label == "!"), (one, other, gists)


@pytest.mark.parametrize(
    ("said", "wording"),
    [
        ("No, no, use tabs", "use tabs"),
        ("違う、そうじゃなくて日付は西暦で", "日付は西暦で"),
        ("I already told you: never use console.log", "never use console.log"),
        ("No! For the last time, lint first", "lint first"),
        ("ちがうちがう、pnpm使って", "pnpm使って"),
        ("さっきも言ったけど、コメントは日本語で", "コメントは日本語で"),
        ("だから、何度も言っていますが日付は西暦で", "日付は西暦で"),
        ("I told you to use tabs", "I told you to use tabs"),
        ("さっき言ったファイルは消さないで", "さっき言ったファイルは消さないで"),
        ("No emoji", "No emoji"),
        ("違うファイルを消さないで", "違うファイルを消さないで"),
        ("いや、", "いや、"),
    ],
)
def test_only_the_opening_is_dropped(said, wording):
    assert without_opener(said) == wording


def test_the_end_of_a_session_groups_paraphrases_and_applies_nothing(owner):
    owner.has_said(
        "No, use pnpm", TABS, "Use tabs, not spaces", "インデントはタブにして", "Not that!", "not that"
    )

    assert owner.ends() == {}
    assert re.findall(r"## \w+: (.*)\n\n- Corrections: (\d)", owner.read(CANDIDATES)) == [
        ("indent with tabs here", "3"),
        ("Not that!", "2"),
        ("use pnpm", "1"),
    ]
    assert (owner.rules(), owner.read(RULES), context(owner.starts())) == ({}, "", "")


def test_nothing_is_written_where_nothing_was_said(owner, sandbox):
    owner.ends()

    assert "No candidates" in sandbox.cli("learn", "list").stdout
    assert not list(sandbox.project.iterdir())


@pytest.mark.parametrize("catch_up", ["starts", "candidates"])
def test_a_missed_end_is_caught_up(owner, catch_up):
    owner.says(TABS)
    getattr(owner, catch_up)()

    assert TABS in owner.read(CANDIDATES)


def test_work_that_runs_out_of_time_each_time_is_still_finished(owner, monkeypatch):
    owner.has_said(*distinct(12))
    monkeypatch.setattr(upkeep, "SECONDS", -1)
    monkeypatch.setattr(reader, "_LINES_IN_ANY_CASE", 5)

    told = ["12 learning candidates" in notice(owner.starts(session)) for session in ("s2", "s3", "s4")]

    assert told == [False, False, True]


def test_rows_of_other_tools_and_torn_lines(owner, sandbox):
    incident = {"skill": "triage", "pattern": "起動しない", "correction": "ポートを変更", "source": "7.md"}
    other = {"timestamp": "2026-01-02 03:04", "message": "Use pnpm", "context": "npm i", "project": "/a"}
    text = (
        f"\ufeff{json.dumps(incident)}\r\n\r\n[1]\r\n{{}}\r\n{json.dumps(other)}\r\n" + '{"correction": "to'
    )
    sandbox.write(CORRECTIONS, text)

    assert counts(owner) == [("Use pnpm", 1), ("ポートを変更", 1)]
    assert "skipped: 3" in sandbox.cli("learn", "list").stderr
    owner.says(TABS)
    assert len(counts(owner)) == 3
    assert owner.read(CORRECTIONS).startswith(text)


def test_an_edited_file_is_read_anew(owner, sandbox):
    owner.has_said("Use pnpm")
    assert counts(owner) == [("Use pnpm", 1)]
    sandbox.write(CORRECTIONS, owner.read(CORRECTIONS).replace("pnpm", "yarn"))

    assert counts(owner) == [("Use yarn", 1)]


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="needs to set the time zone")
@pytest.mark.parametrize(("ts", "day"), [("2026-05-04T22:30:00.000Z", "2026-05-05"), ("4 May", "4 May")])
@pytest.mark.parametrize("zone", ["JST-9", "CET-1CEST,M3.5.0,M10.5.0"])
def test_a_correction_has_the_date_of_the_owners_own_day(owner, sandbox, ts, day, zone):
    sandbox.write(CORRECTIONS, json.dumps({"ts": ts, "correction": TABS}))
    sandbox.cli_process("learn", "list", env={"TZ": zone})

    assert f"\n- {day}\n" in owner.read(CANDIDATES)


def test_an_empty_list_says_when_learning_is_off(sandbox):
    sandbox.configure("learning = false")

    assert "learning = false" in sandbox.cli("learn", "list").stdout


def test_texts_with_one_checksum_get_two_ids(owner):
    owner.has_said("plumless", "buckeroo")

    assert len({candidate["id"] for candidate in owner.candidates()}) == 2


def test_notes_above_the_candidates_stay(owner, sandbox):
    sandbox.write(CANDIDATES, "# My notes\r\nkeep this")
    for text in ("Use pnpm", TABS):
        owner.has_said(text)
        owner.ends()

    assert owner.read(CANDIDATES).startswith("# My notes\r\nkeep this\n<!--")
    assert owner.read(CANDIDATES).count("# Learning candidates") == 1


def test_long_lists_say_what_they_leave_out(owner, sandbox):
    owner.has_said(*distinct(103))

    assert "73 more" in sandbox.cli("learn", "list").stdout
    assert sandbox.cli("learn", "list", "--all").stdout.count("orders_") == len(owner.candidates()) == 103
    assert "3 more" in owner.read(CANDIDATES)


def test_a_rejected_candidate_stays_gone(owner, sandbox):
    owner.has_said(TABS)
    id = owner.candidates()[0]["id"]

    assert sandbox.cli("learn", "reject", id[:5].upper()).exit_code == 0
    assert "tabs" not in owner.read(CANDIDATES)
    owner.has_said(TABS, "Use tabs, not spaces")
    assert counts(owner) == []
    (sandbox.project / CORRECTIONS).unlink()
    owner.has_said("インデントはタブにして")
    assert counts(owner) == []
    assert sandbox.cli("learn", "reject", id).exit_code == 2


def test_an_approved_candidate_returns_only_when_it_has_to_be_said_again(owner):
    owner.approves(TABS)
    assert counts(owner) == []
    owner.has_said("Use tabs, not spaces")

    assert [candidate["duplicates"] for candidate in owner.candidates()] == [["LN001"]]


def test_a_gate_that_keeps_catching_is_a_candidate_in_that_project(owner, sandbox, monkeypatch):
    for session in "abc":
        assert owner.candidates() == []
        sandbox.hook("stop", stop_payload(session=session, cwd=str(sandbox.project)))
    owner.ends()

    assert "paste the output" in owner.read(CANDIDATES)
    assert [(c["gate"], c["count"]) for c in owner.candidates()] == [("handoff", 3)]
    assert "gate handoff" in sandbox.cli("learn", "list").stdout
    with monkeypatch.context() as patch:
        patch.chdir(sandbox.user)
        assert owner.candidates() == []
    assert sandbox.cli("wrong").exit_code == 0
    assert owner.candidates() == []


def test_ten_waiting_is_told_once_until_the_pile_has_shrunk(owner, sandbox):
    owner.has_said(*distinct(9))
    assert "candidates" not in notice(owner.starts("a"))
    owner.has_said("Use pnpm")
    owner.ends()
    answer = owner.starts("b")
    assert "10 learning candidates" in notice(answer)
    assert context(answer) == ""
    owner.has_said("No emoji")
    assert "candidates" not in notice(owner.starts("c"))

    sandbox.cli("learn", "reject", *(candidate["id"] for candidate in owner.candidates()[:2]))
    owner.has_said(TABS)
    assert "10 learning candidates" in notice(owner.starts("d"))


def test_the_third_time_is_told_once(owner):
    owner.has_said(TABS, TABS, *["No, not that"] * 3)
    assert "same correction" not in notice(owner.starts("a"))
    owner.has_said("Use tabs, not spaces")
    assert "same correction 3 times" in notice(owner.starts("b"))
    owner.has_said(TABS)
    assert "same correction" not in notice(owner.starts("c")) + notice(owner.starts("d"))


def test_a_conflict_is_told_once(owner):
    owner.trusts({RULES: rules_yaml("Indent with spaces", "Use yarn")})
    owner.has_said("Use pnpm", TABS)

    assert re.search("conflicts with the rule R1.*Others like it: 1", notice(owner.starts("a")))
    assert "conflicts" not in notice(owner.starts("b"))


def test_the_rules_arrive_even_when_the_candidates_cannot_be_written(owner, sandbox):
    owner.trusts({RULES: rules_yaml("Use yarn")})
    owner.has_said(TABS)
    (sandbox.project / CANDIDATES).mkdir()

    answer = owner.starts()
    assert "Use yarn" in context(answer)
    assert "could not be updated" in notice(answer)


def test_candidates_are_listed_even_where_their_file_cannot_be_written(owner, sandbox):
    owner.has_said(TABS)
    (sandbox.project / CANDIDATES).mkdir()
    result = sandbox.cli("learn", "list")

    assert (result.exit_code, "indent with tabs" in result.stdout) == (0, True)
    assert "learning-candidates.md" in result.stderr
