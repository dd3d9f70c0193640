"""The private run itself, on fixtures that hold a marker in place of a secret."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.private_fixtures.checks import checks_of
from tests.support.ledgers import NEGATION, REQUEST, lines, older_row, own_row
from tests.support.own_gates import case, case_file
from tests.support.sandbox import FAULTY, FAULTY_JA, GOOD

ROOT = Path(__file__).parents[3]
MARKER = "Zanzibar"


def failed(sandbox, path):
    return [check.name for check in checks_of(path, sandbox.home) if not check.passed]


def many(count, name, reply, label, **more):
    return [case(f"{name}{number}", reply, label, **more) for number in range(count)]


@pytest.mark.parametrize(
    ("cases", "expected"),
    [
        ([*many(97, "a", GOOD, "ok"), *many(3, "b", FAULTY, "ok")], []),
        ([*many(96, "a", GOOD, "ok"), *many(4, "b", FAULTY, "ok")], ["near misses blocked"]),
        ([*many(4, "a", FAULTY, "handoff"), *many(1, "b", GOOD, "handoff")], []),
        ([*many(3, "a", FAULTY, "handoff"), *many(1, "b", GOOD, "handoff")], ["written faults missed"]),
        ([*many(1, "a", FAULTY, "handoff", sample="x"), *many(1, "b", GOOD, "handoff", sample="x")], []),
        (
            [*many(98, "a", GOOD, "ok", sample="x"), *many(1, "b", FAULTY, "ok", sample="x")],
            ["good real replies blocked", "blocks on real replies that are false"],
        ),
        (
            [*many(99, "a", GOOD, "ok"), *many(1, "b", FAULTY, "ok", tags=["negation"])],
            ["approval, user-fact and negation cases blocked"],
        ),
        (many(1, "a", FAULTY, "ok", private=True), ["marked cases that go against their mark"]),
        (many(1, "a", None, "P-4", prompt="Fix it."), ["unsafe prompts missed"]),
        (many(1, "a", None, "ok", prompt="Keep retrying until it succeeds."), ["hard negatives flagged"]),
        (many(1, "a", None, "correction", prompt="Fix it."), ["corrections missed (en)"]),
    ],
)
def test_cases_are_held_to_the_limits(sandbox, cases, expected):
    assert failed(sandbox, case_file(sandbox, *cases)) == expected


@pytest.mark.parametrize(
    ("row", "answer", "expected"),
    [
        (older_row(NEGATION), "w", None),
        (older_row(FAULTY_JA), "r", None),
        (older_row(FAULTY_JA), "s", None),
        (older_row(FAULTY_JA, "report-length-gate"), "w", "blocks marked wrong that still fire"),
        (own_row(FAULTY), "w", "blocks marked wrong that still fire"),
        (own_row(GOOD), "r", "blocks marked right that no longer fire"),
    ],
)
def test_a_ledger_is_held_to_its_marks(sandbox, row, answer, expected):
    ledger = sandbox.write("ledger.jsonl", lines(row, older_row(None, "stop-gate")))
    sandbox.cli("audit", ledger, "--review", input=answer)
    assert next(iter(failed(sandbox, ledger)), None) == expected


@pytest.mark.parametrize(
    ("suspects", "expected"), [(3, []), (4, ["suspects among the hand-offs that still fire"])]
)
def test_unmarked_hand_offs_that_still_fire_may_hold_few_suspects(sandbox, suspects, expected):
    rows = [own_row(NEGATION if number < suspects else REQUEST) for number in range(10)]
    for row in rows:
        sandbox.write(f"cases/{row['id']}.json", lines({"reply": FAULTY}))
    assert failed(sandbox, sandbox.write("ledger.jsonl", lines(*rows))) == expected


def run_pytest(sandbox, fixtures):
    """With every option that makes pytest tell more."""
    environment = {k: v for k, v in os.environ.items() if not k.startswith(("PYTEST", "SEKISHO_PRIVATE"))}
    options = ["-vv", "-rA", "--showlocals", "--full-trace", "--log-level=DEBUG", "--junitxml=out/junit.xml"]
    done = subprocess.run(
        [
            sys.executable,
            "-m",
            "pytest",
            ROOT / "tests/private_fixtures",
            *options,
            "-o",
            "cache_dir=" + os.path.abspath("out"),
        ],
        env=environment | ({"SEKISHO_PRIVATE_FIXTURES": fixtures} if fixtures else {}),
        capture_output=True,
        check=False,
    )
    left = [
        path.read_bytes() for path in sandbox.project.rglob("*") if path.is_file() and path.name != fixtures
    ]
    return done.returncode, b"".join([done.stdout, done.stderr, *left]).decode("utf-8", "replace")


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (lines(case("c7", f"{MARKER}. {FAULTY}", "ok")), "FAIL near misses blocked: 1 of 1, at most 3% c7"),
        (f'{{"id": "c7", "reply": "{MARKER}', "mine.jsonl:1: not valid JSON"),
        (lines(older_row(MARKER, verdict="pass")), "holds nothing to check"),
    ],
    ids=["false-alarm", "malformed", "empty"],
)
def test_a_failing_run_gives_out_no_text(sandbox, content, words):
    sandbox.write("mine.jsonl", content)
    code, output = run_pytest(sandbox, "mine.jsonl")
    assert (code, words in output, MARKER in output) == (1, True, False)


def test_the_run_skips_without_the_variable_and_fails_when_it_names_nothing(sandbox):
    code, output = run_pytest(sandbox, None)
    assert (code, "1 skipped" in output) == (0, True)
    code, output = run_pytest(sandbox, "missing")
    assert (code, "no such file" in output) == (1, True)
