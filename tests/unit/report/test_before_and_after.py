import json
import os
import time

import pytest

from sekisho.report import refresh
from sekisho.report.figures import FIGURES, Counts
from sekisho.report.summary import load_summary, save_summary
from tests.support.installed import DAY, install_days_ago, session
from tests.support.sandbox import stop_payload
from tests.support.transcripts import Codex

start_in_background = refresh.start_in_background


@pytest.fixture(autouse=True)
def started(monkeypatch):
    """The homes for which a background process was asked. Only one test starts a real one."""
    homes = []
    monkeypatch.setattr(refresh, "start_in_background", homes.append)
    return homes


@pytest.fixture
def improved(sandbox):
    install_days_ago(sandbox, 10)
    session(sandbox, 2, 20, kicks=2, rewrites=2, reply="Done, at length.")
    return session(sandbox, 12, 40, kicks=8, rewrites=4)


def report(sandbox, *arguments):
    return json.loads(sandbox.cli("report", "--json", *arguments).stdout)


def greet(sandbox, source="startup"):
    answer = sandbox.hook("session-start", {"session_id": "s", "source": source})
    assert "hookSpecificOutput" not in answer
    return answer.get("systemMessage", "")


def test_the_baseline_outlives_its_transcripts(sandbox, improved):
    session(sandbox, 18, 5)
    first = report(sandbox)
    improved.unlink()

    assert (first["baseline"]["human_turns"], first["baseline"]["kick_turns"]) == (40, 8)
    assert report(sandbox)["baseline"] == first["baseline"]
    assert sum(day["human_turns"] for day in report(sandbox)["days"].values()) == 60


def test_no_history_before_the_install_is_no_baseline(sandbox):
    install_days_ago(sandbox, 3)
    session(sandbox, 1, 30)
    assert report(sandbox)["baseline"] is None
    assert "No baseline: there were no conversations" in sandbox.cli("report").stdout
    assert greet(sandbox).count("no baseline") == 5


def test_the_week_of_the_install_is_split_at_it(sandbox):
    install_days_ago(sandbox, 2)
    session(sandbox, 3, 5)
    session(sandbox, 1, 7)
    result = report(sandbox)
    assert [part["human_turns"] for part in (result, result["baseline"], result["since_install"])] == [
        12,
        5,
        7,
    ]
    assert sandbox.cli("report").stdout.count("too few to tell") == 5


def test_a_narrowed_report_is_compared_with_its_own_past(sandbox, improved):
    path = session(sandbox, 12, 3, client=Codex)
    assert report(sandbox, path)["baseline"]["human_turns"] == 3
    assert report(sandbox, "--host", "codex")["baseline"]["human_turns"] == 3
    assert report(sandbox)["baseline"]["human_turns"] == 43


def test_a_damaged_baseline_is_named_and_left_alone(sandbox, improved):
    path = sandbox.write(sandbox.dir / "baseline.json", "{")
    result = sandbox.cli("report")
    refresh.refresh(sandbox.home)

    assert (result.exit_code, path.read_bytes()) == (2, b"{")
    assert "baseline.json is damaged" in result.stderr
    assert sandbox.rows("errors.jsonl")[0]["reasonCodes"] == ["error:report"]


@pytest.mark.parametrize(
    ("before", "after", "words"),
    [
        (Counts(1, 200, kicks=20), Counts(1, 20, kicks=2), "±0%"),
        (Counts(1, 20, kicks=2), Counts(1, 20, kicks=3), "+50%"),
        (Counts(1, 20), Counts(1, 20, kicks=3), "up from 0"),
        (Counts(1, 20), Counts(1, 20), "±0%"),
        (Counts(1, 200, kicks=20), Counts(1, 19), "too few to tell"),
        (Counts(), Counts(1, 20), "no baseline"),
    ],
)
def test_a_quiet_week_is_not_an_improvement(before, after, words):
    assert FIGURES[2].change_in_words(before, after, "en") == words


def test_the_terminal_shows_totals_rates_and_trends(sandbox, improved):
    lines = sandbox.cli("report", "--by-project").stdout.splitlines()
    nudges = next(line for line in lines if line.startswith("Nudges")).split()
    assert nudges[1:5] == ["2", "20.0", "10.0", "-50%"]
    assert nudges[-1].replace("·", "") == "█▃"
    assert any(line.startswith("/work/shop") for line in lines)


def test_an_empty_period_says_what_to_try(sandbox):
    assert "--days" in sandbox.cli("report").stdout


@pytest.mark.parametrize(
    ("language", "line"),
    [
        ("en", "  Nudges: 2 (per 100 prompts: 20.0 before install → 10.0 since, -50%)"),
        ("ja", "  催促: 2（100 発言あたり: 導入前 20.0 → 導入後 10.0、-50%）"),
    ],
)
def test_a_session_starts_with_five_lines_for_the_user(sandbox, improved, language, line):
    sandbox.configure(f'language = "{language}"')
    refresh.refresh(sandbox.home)
    lines = [each for each in greet(sandbox).splitlines() if each.startswith("  ")]
    assert (len(lines), lines[2]) == (5, line)
    assert "→" not in greet(sandbox, "compact")


def test_a_cold_start_measures_in_the_background_and_does_not_wait(sandbox, improved, started):
    assert "Nudges" not in greet(sandbox)
    assert len(started) == 1
    assert not (sandbox.dir / "baseline.json").exists()


def test_figures_that_are_old_damaged_or_unwanted_are_not_shown(sandbox, improved, started):
    refresh.refresh(sandbox.home)
    sandbox.configure("session_report = false")
    assert "Nudges" not in greet(sandbox)
    assert started == []

    sandbox.configure("")
    summary = load_summary(sandbox.home)
    summary.at -= 8 * DAY
    save_summary(sandbox.home, summary)
    assert "Nudges" not in greet(sandbox)

    sandbox.write(sandbox.dir / "cache" / "report.json", '{"v":1,"counts":[]}')
    assert "Nudges" not in greet(sandbox)


def test_the_background_process_keeps_the_baseline(sandbox, improved, started):
    start_in_background(sandbox.home)
    give_up = time.monotonic() + 60
    while not load_summary(sandbox.home) and time.monotonic() < give_up:
        time.sleep(0.05)

    assert (sandbox.dir / "baseline.json").exists()
    assert "Nudges: 2" in greet(sandbox)
    assert started == []


def test_the_audit_reminder_comes_from_day_two_daily_while_blocks_are_unmarked(sandbox):
    def reminded(days_later=0):
        if days_later:
            os.utime(sandbox.dir / "cache" / "audit-reminded", (0, time.time() - days_later * DAY))
        return "sekisho audit" in greet(sandbox)

    install_days_ago(sandbox, 3)
    assert not reminded()
    assert sandbox.hook("stop", stop_payload())["decision"] == "block"
    install_days_ago(sandbox, 1.9)
    assert not reminded()
    install_days_ago(sandbox, 2.1)
    assert [reminded(), reminded(), reminded(0.9), reminded(1.1)] == [True, False, False, True]
    assert sandbox.cli("wrong").exit_code == 0
    assert not reminded(1.1)
