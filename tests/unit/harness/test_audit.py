import json
import shutil
import stat
import sys

import pytest

from sekisho import git
from tests.support.ledgers import NEGATION, OLD_GATE, REQUEST, lines, older_row, own_row
from tests.support.own_gates import todo_gate
from tests.support.sandbox import FAULTY, stop_payload


def audit(sandbox, *options):
    done = sandbox.cli("audit", "--json", *options)
    report = json.loads(done.stdout)
    assert done.exit_code == bool(report["fix_first"])
    return report["gates"]


def older(sandbox, *rows):
    return sandbox.write(sandbox.user / ".claude/stop-gate-runner-ledger.jsonl", lines(*rows))


def own(sandbox, *rows):
    return sandbox.write(sandbox.home.ledger, lines(*rows))


def review(sandbox, answers, *options):
    return sandbox.cli("audit", "--review", *options, input="".join(f"{key}\n" for key in answers)).stdout


def labels(sandbox):
    return [(row["labels"], row["maybe"]) for row in sandbox.rows("marked.jsonl")]


@pytest.mark.parametrize(("false", "true", "flagged"), [(71, 7, True), (3, 7, False), (4, 9, True)])
def test_an_older_gate_is_flagged_over_30_percent(sandbox, false, true, flagged):
    older(sandbox, *[older_row(NEGATION)] * false, *[older_row(REQUEST)] * true, older_row(days=8))
    gate = audit(sandbox)[OLD_GATE]
    assert (gate["blocks"], gate["suspects"], gate["fix_first"]) == (false + true, false, flagged)
    assert gate["false_rate"] == false / (false + true)


def test_only_hand_offs_with_an_excerpt_are_guessed_at(sandbox):
    older(sandbox, older_row(None), older_row(NEGATION, "stop-gate"))
    assert [(gate["suspects"], gate["false_rate"]) for gate in audit(sandbox).values()] == [(0, None)] * 2


def test_a_weak_form_is_neither_held_against_its_gate_nor_exported(sandbox):
    own(sandbox, own_row(verdict="pass", findings=[{"gate": "handoff", "excerpt": "x", "weak": True}]))
    assert audit(sandbox, "--export", "out.jsonl") == {}
    assert (sandbox.project / "out.jsonl").read_bytes() == b""


def test_marks_outrank_the_guess(sandbox):
    older(sandbox, older_row(NEGATION), older_row(REQUEST), older_row(REQUEST))
    review(sandbox, "r")
    assert audit(sandbox)[OLD_GATE]["false_rate"] == 0
    review(sandbox, "ww")
    assert audit(sandbox)[OLD_GATE]["false_rate"] == 2 / 3


def test_own_blocks_have_no_rate_until_ten_are_marked(sandbox):
    own(sandbox, *(own_row(NEGATION) for _ in range(30)))
    review(sandbox, "wwwwrrrrr")
    gate = audit(sandbox)["handoff"]
    assert (gate["unreviewed"], gate["suspects"], gate["false_rate"]) == (21, 21, None)
    review(sandbox, "r")
    gate = audit(sandbox)["handoff"]
    assert (gate["false_rate"], gate["fix_first"]) == (0.4, True)


@pytest.mark.parametrize(
    ("answers", "earns"), [("r" * 9, False), ("r" * 7 + "www", True), ("r" * 6 + "w" * 4, False)]
)
def test_a_shadow_gate_earns_block_by_its_marks(sandbox, answers, earns):
    own(sandbox, *(own_row("x", "mine", mode="shadow") for _ in range(12)))
    assert ("would justify block" in review(sandbox, answers)) is earns
    gate = audit(sandbox)["mine"]
    assert (gate["blocks"], gate["shadow"], gate["earns_block"]) == (0, 12, earns)


def test_the_review_takes_answers_as_typed_and_can_be_done_again(sandbox):
    own(sandbox, *(own_row(days=days) for days in (4, 3, 2, 1)))
    review(sandbox, ["?", "ｗ", "", "Right", "q"])
    assert [row["mark"] for row in sandbox.rows("marks.jsonl")] == ["wrong", "right"]
    assert "Now marked wrong" in review(sandbox, "rrrr", "--all")
    assert audit(sandbox)["handoff"]["right"] == len(sandbox.rows("marked.jsonl")) == 4
    assert "No block is waiting" in review(sandbox, "")


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        (older_row(REQUEST), ["handoff"]),
        (older_row(REQUEST + "あ" * 200), ["handoff"]),
        (older_row("あ" * 200), []),
        (older_row("続けますか？", "stop-gate"), ["needless-question"]),
        (older_row("残りは後ほど。", "stop-gate", reasonCodes=["remaining-todo"]), ["unfinished"]),
        (older_row("長い報告", "report-length-gate"), []),
        (own_row("Tests pass.", "unverified-claim"), []),
        (own_row("Retry for ever.", "P-4"), ["P-4"]),
    ],
)
def test_a_right_block_is_a_label_only_where_enough_of_it_remains(sandbox, row, expected):
    older(sandbox, row)
    review(sandbox, "r")
    assert labels(sandbox)[0][0] == expected


def test_wrong_makes_the_last_block_a_case_that_outlives_the_hooks_copy(sandbox):
    todo_gate(sandbox)
    assert "decision" in sandbox.hook("stop", stop_payload("One TODO is left. That is the name of a file."))
    sandbox.hook("stop", stop_payload("Done.", turn="t2"))
    assert "One TODO is left." in sandbox.cli("wrong").stdout
    shutil.rmtree(sandbox.home.cases)
    assert "name of a file" in review(sandbox, "w", "--all")
    assert sandbox.cli("test").exit_code == 1
    todo_gate(sandbox, "False")
    assert sandbox.cli("test", "--approve").exit_code == 0


def test_wrong_can_name_a_gate_and_be_undone(sandbox):
    todo_gate(sandbox)
    sandbox.hook("stop", stop_payload(f"One TODO is left. {FAULTY}"))
    marked = json.loads(sandbox.cli("wrong", "--gate", "TODO", "--json").stdout)
    assert (marked["gates"], labels(sandbox)) == (["todo"], [(["ok"], ["handoff"])])
    review(sandbox, "r")
    assert labels(sandbox) == [(["handoff"], [])]
    sandbox.configure("")
    assert sandbox.cli("test").exit_code == 0
    assert "taken back" in sandbox.cli("wrong", marked["id"][-8:], "--undo").stdout
    assert (labels(sandbox), audit(sandbox)["todo"]["unreviewed"]) == ([], 1)


def test_wrong_marks_the_block_that_why_explains(sandbox):
    own(sandbox, own_row(days=2), capped := own_row(verdict="retry-cap"))
    assert {json.loads(sandbox.cli(name, "--json").stdout)["id"] for name in ("why", "wrong")} == {
        capped["id"]
    }


def test_a_mistyped_id_marks_nothing(sandbox):
    own(sandbox, own_row(id="2026-01-02-0123abc1"))
    assert (sandbox.cli("wrong", "1").exit_code, sandbox.rows("marks.jsonl")) == (2, [])
    assert sandbox.cli("wrong", "0123ABC1 ").exit_code == 0


def test_a_marked_case_of_a_gate_that_has_gone_does_not_stop_the_rest(sandbox):
    own(sandbox, own_row("Hello.", "gone"))
    review(sandbox, "r")
    assert (labels(sandbox), sandbox.cli("test").exit_code) == ([(["gone"], [])], 0)


def test_the_review_shows_the_whole_turn(sandbox):
    row = own_row()
    own(sandbox, row)
    turn = {
        "prompt": "Fix it",
        "tools": [{"name": "Bash", "input": "make", "is_error": True}],
        "reply": "All",
    }
    sandbox.write(f"{sandbox.home.cases}/{row['id']}.json", lines(turn))
    assert "Prompt: Fix it\nBash (failed): make\nReply: All\n" in review(sandbox, "q")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("wrong nothing", "No block has the id"),
        ("wrong --undo", "has no mark"),
        ("wrong --gate other", "had no part"),
        ("audit --review --json", "cannot be used"),
        ("audit --ledger missing", "no ledger"),
        ("audit --export out.yaml", ".jsonl"),
        ("audit --export ../user/.sekisho/ledger.jsonl", "holds something else"),
    ],
)
def test_a_mistaken_command_is_refused(sandbox, arguments, words):
    own(sandbox, own_row())
    done = sandbox.cli(*arguments.split())
    assert (done.exit_code, words in done.stderr, len(sandbox.rows())) == (2, True, 1)


def test_a_new_user_is_told_where_to_look(sandbox):
    assert "no ledger yet" in sandbox.cli("audit").stdout
    assert "Nothing has been blocked" in sandbox.cli("wrong").stderr
    own(sandbox, own_row(days=40))
    older(sandbox, older_row())
    text = sandbox.cli("audit").stdout
    assert ("--days N" in text, "former hooks" in text) == (True, True)
    assert audit(sandbox, "--days", "0", sandbox.dir, sandbox.user / ".claude").keys() == {
        "handoff",
        OLD_GATE,
    }


def test_an_export_is_private_and_keeps_the_owners_edits(sandbox):
    token = "ghp_" + "a" * 36
    older(sandbox, older_row(REQUEST), older_row(f"{NEGATION} {token}"), older_row(None))
    review(sandbox, "w")
    sandbox.cli("audit", "--export", "out/blocks.jsonl")
    file = sandbox.project / "out/blocks.jsonl"
    text = file.read_text("utf-8")
    assert [json.loads(line)["labels"] for line in text.splitlines()] == [[], ["ok"]]
    assert token not in text
    assert sys.platform == "win32" or stat.S_IMODE(file.stat().st_mode) == 0o600
    sandbox.write(file, text.replace('"labels":[]', '"labels":["handoff"]'))
    sandbox.cli("audit", "--export", file)
    assert json.loads(sandbox.cli("test", file, "--json", "--approve").stdout)["scored"] == 2
    assert "キー" not in file.with_name("blocks.jsonl.baseline.json").read_text("utf-8")


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_an_export_goes_nowhere_that_git_would_track(sandbox):
    own(sandbox, own_row())
    git.run(sandbox.project, "init")
    done = sandbox.cli("audit", "--export", "private/blocks.jsonl")
    assert (done.exit_code, (sandbox.project / "private").exists()) == (2, False)
    sandbox.write(".gitignore", "private/\n")
    assert sandbox.cli("audit", "--export", "private/blocks.jsonl").exit_code == 0
