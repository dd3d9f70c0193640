"""Input at and past each stated limit."""

import json
import tracemalloc

import pytest
from ruamel.yaml.scanner import Scanner

from sekisho.errors import CommandError
from sekisho.learning.candidates import groups, reader
from sekisho.learning.meaning import likeness
from sekisho.learning.rules.health import problems
from sekisho.learning.rules.yaml_file import RulesFile
from tests.support.learning import CORRECTIONS, RULES, TABS, context, notice, rules_yaml

PROCESS = ".claude/rules/sekisho.md"
LESSONS = ".claude/skills/general/lessons/lessons.md"


def bullets(text, count):
    return "".join(f"- {text} {number}\n" for number in range(count))


def calls_of(monkeypatch, owner, name):
    calls, original = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *args: calls.append(None) or original(*args))
    return calls


def test_the_corrections_are_never_in_memory_all_at_once(owner, sandbox):
    row = json.dumps({"correction": TABS, "reply": "x" * 20_000}) + "\n"
    sandbox.write(CORRECTIONS, row * 1_000 + "y" * 30_000_000 + "\n" + row)
    setup = owner.setup()

    tracemalloc.start()
    first, cached = (groups.Groups(sandbox.home, setup) for _ in range(2))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()

    assert [group.count for group in first.all] == [group.count for group in cached.all] == [1_001]
    assert "skipped: 1." in sandbox.cli("learn", "list").stderr
    assert peak < 16_000_000


def test_past_the_limit_of_groups_the_rarest_and_oldest_are_left_out(owner, sandbox, monkeypatch):
    monkeypatch.setattr(groups, "MAX_GROUPS", 4)
    owner.has_said(TABS, TABS, *(f"Call it t_{number}" for number in range(6)), TABS)

    assert [(c["text"][-3:], c["count"]) for c in owner.candidates()] == [
        ("ere", 3),
        ("t_5", 1),
        ("t_4", 1),
        ("t_3", 1),
    ]
    assert "left out: 3." in sandbox.cli("learn", "list").stderr


def test_too_large_a_file_of_corrections_is_told_with_its_fix(owner, sandbox, monkeypatch):
    owner.trusts({RULES: rules_yaml("Use yarn")})
    monkeypatch.setattr(reader, "MAX_FILE_BYTES", 10)
    owner.has_said(TABS)

    answer, listing = owner.starts(), sandbox.cli("learn", "list")
    assert "Use yarn" in context(answer)
    assert "Delete its oldest lines" in notice(answer)
    assert (listing.exit_code, "Delete its oldest lines" in listing.stderr) == (2, True)
    assert sandbox.cli("learn", "rules").exit_code == 0


@pytest.mark.parametrize(
    "text",
    ["- a\n" * 100_000, f"[{'a,' * 100_000}]", "- " * 5_000, "{a: " * 5_000, "[" * 5_000],
    ids=["long", "long-flow", "deep", "deep-mappings", "deep-lists"],
)
def test_yaml_past_the_limits_is_refused_without_reading_on(monkeypatch, text):
    scalars = calls_of(monkeypatch, Scanner, "fetch_plain")

    with pytest.raises(CommandError, match="past the limit of 12 levels or 20,000 entries"):
        RulesFile("f", text)
    assert len(scalars) < 21_000


def test_more_rules_than_a_project_may_have_are_not_approved(owner, sandbox):
    owner.trusts({PROCESS: "- Be kind"})
    sandbox.write(LESSONS, bullets("step", 20_000))

    result = owner.runs("trust", "--yes")
    assert (result.exit_code, list(owner.rules().values())) == (2, ["Be kind"])
    assert "20,000 rules" in result.stderr
    assert LESSONS in result.stderr
    assert any("20,000 rules" in problem.en for problem in problems(sandbox.home, sandbox.project))


def test_no_approval_is_made_that_the_hook_could_not_read(owner, sandbox):
    owner.trusts({PROCESS: "- Be kind"})
    for number in range(9):
        sandbox.write(f".claude/skills/general/lessons/_{number}.md", "x" * 1_000_000)

    assert owner.runs("trust", "--yes").exit_code == 2
    assert list(owner.rules().values()) == ["Be kind"]


def test_not_every_pair_of_a_thousand_rules_is_compared(owner, monkeypatch):
    comparisons = calls_of(monkeypatch, likeness, "is_conflict")
    owner.trusts({PROCESS: bullets("Use tabs", 500), LESSONS: bullets("Use spaces", 500)})

    assert owner.setup().approved.rules[0].yields_to
    assert len(comparisons) < 50_000


def test_a_huge_file_that_the_client_loads_is_counted_from_its_beginning(owner, sandbox):
    sandbox.write(".claude/rules/dump.md", f"- {'x' * 1_021}\n" * 3_000)

    assert "1,025 instructions" in owner.approves(TABS).stderr
