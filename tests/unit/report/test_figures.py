import json
import os
import time
from functools import partial

import pytest

from runner.storage import timestamp
from sekisho.history import lines
from sekisho.report import tally
from tests.support.installed import DAY, session
from tests.support.transcripts import CLIENTS, Claude, Codex, Gemini

KEYS = ("rewrite_stops", "followups_per_session", "kick_turns", "chars_read", "long_turns")
every_client = pytest.mark.parametrize(
    "client", [*CLIENTS, partial(Codex, legacy=True)], ids=["claude", "codex", "gemini", "codex-legacy"]
)


@pytest.fixture
def report(sandbox):
    def run(*arguments):
        result = sandbox.cli("report", "--json", *arguments)
        assert result.exit_code == 0, result.output
        return json.loads(result.stdout)

    return run


def five(result):
    return [result[key] for key in KEYS]


@every_client
def test_the_five_figures(report, client):
    log = client().prompt("直して").reply("見ます").shell("pytest").reply("x\n" * 10)
    log.feedback().feedback().shell("ls").reply("x\n" * 10 + "🙂").exchange("すすめて", "ok")
    assert five(report(log.write("t.jsonl"))) == [1, 1, 1, 3 + 20 + 21 + 2, 1]


def test_no_history_gives_zeros_and_no_baseline(report):
    result = report()
    assert (five(result), result["baseline"], result["rates"]["kick_turns"]) == ([0] * 5, None, None)


@every_client
def test_a_forks_copy_counts_once(report, client):
    parent = client()
    for _ in range(10):
        parent.exchange("Go", "x")
    parent.write("all/z-parent.jsonl")
    parent.fork().exchange("Go", "x").exchange("Go", "x").write("all/a-fork.jsonl")

    result = report("all")

    assert (result["chars_read"], result["human_turns"], result["sessions"]) == (12, 12, 2)


@every_client
def test_a_fork_does_not_bring_old_history_into_the_week(report, client):
    parent = client(start=time.time() - 30 * DAY).exchange("Go", "old")
    parent.write("all/parent.jsonl")
    parent.at(time.time() - 60).fork().exchange("Go", "x").write("all/fork.jsonl")
    assert report("all")["chars_read"] == 1


def test_only_what_a_human_typed_is_a_prompt(report):
    log = Claude().prompt("<command-message>ship</command-message>").user("Its body", isMeta=True)
    log.interject("and this").notification().user("<command-name>/clear</command-name>").interrupt()
    log.user("<bash-input>ls</bash-input>").user("Summary", isCompactSummary=True)
    log.user("Subtask", isSidechain=True).assistant({"type": "text", "text": "Sub"}, isSidechain=True)
    log.assistant({"type": "text", "text": "API Error"}, isApiErrorMessage=True)
    log.row("assistant", message={"model": "<synthetic>", "content": "No response requested."})
    log.write("all/claude.jsonl")
    Codex(source={"subagent": {}}).exchange("Subtask", "Sub").write("all/codex.jsonl")
    Gemini().row("user", [{"text": "Please continue."}], displayContent="Go").write("all/gemini.jsonl")

    result = report("all")

    assert (result["human_turns"], result["sessions"], result["chars_read"]) == (2, 1, 0)


def test_a_rewrite_is_counted_when_it_is_written(report):
    context = {"type": "hook_additional_context", "hookEvent": "Stop"}
    log = Claude().exchange("a", "1").row("attachment", attachment=context).reply("2").reply("3")
    log.feedback().exchange("b", "4").feedback().notification().reply("5")
    assert report(log.write("t.jsonl"))["rewrite_stops"] == 1


def test_geminis_warning_tells_a_reason_from_a_prompt(report):
    log = (
        Gemini().exchange("Go", "1").row("warning", "Agent execution blocked: Again.").exchange("Again.", "2")
    )
    log.row("warning", "Agent execution blocked: No end.").exchange("Next", "3")
    result = report(log.write("t.jsonl"))
    assert (result["rewrite_stops"], result["human_turns"]) == (1, 2)


def test_entries_count_by_their_own_time(report):
    log = Claude(start=time.time() - 7 * DAY - 100).exchange("a", "old").at(time.time() - 7 * DAY + 100)
    path = log.exchange("b", "x").write("t.jsonl")
    os.utime(path, (0, 0))
    assert (report(path)["chars_read"], report(path, "--days", 8)["chars_read"]) == (1, 4)


@pytest.mark.parametrize("day", ["2026-03-05", "2026/3/5", " ２０２６年３月５日 ", "20260305"])
def test_a_range_includes_both_its_days_in_any_spelling(report, day):
    midnight = time.mktime((2026, 3, 5, 0, 0, 0, 0, 0, -1))
    log = Claude()
    for seconds, text in ((-1, "a"), (0, "bb"), (DAY - 1, "cccc"), (DAY, "dddddddd")):
        log.at(midnight + seconds).reply(text)
    path = log.write("t.jsonl")

    assert report(path, "--since", day, "--until", day)["chars_read"] == 6
    assert report(path, "--since", day, "--days", 1)["chars_read"] == 6
    assert report(path, "--until", day)["chars_read"] == 7
    assert report(path, "--since", timestamp(midnight + 1))["chars_read"] == 12


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("--since 03/05/2026", "year first"),
        ("--until 2026-02-30", "not a date"),
        ("--since 0001-01-01", "1971"),
        ("--since 2026-03-05 --until 2026-03-04", "after the end"),
        ("--since 2026-03-05 --until 2026-03-06 --days 1", "at most two"),
        ("--html a.html b.html", "only one"),
        ("nowhere", "nowhere"),
    ],
)
def test_a_mistake_is_named(sandbox, arguments, words):
    result = sandbox.cli("report", *arguments.split())
    assert result.exit_code == 2
    assert words in result.stderr


def test_by_client_and_by_project(sandbox, report):
    sandbox.write(".git/HEAD", "")
    sandbox.write("api/app.py", "")
    session(sandbox, 1, 1, folder=sandbox.project)
    session(sandbox, 1, 2, folder=sandbox.project / "api", client=Codex)
    session(sandbox, 1, 4, folder=f"{sandbox.project}-other")
    session(sandbox, 1, 8, client=Gemini)
    session(sandbox, 20, 16, folder="/quiet")

    projects = report("--by-project")["projects"]

    assert [figures["human_turns"] for figures in projects.values()] == [8, 4, 3]
    assert report("--project", "api")["human_turns"] == 3
    assert report("--host", "CLAUDE")["human_turns"] == 5


def test_what_was_skipped_is_said(sandbox, report, monkeypatch):
    monkeypatch.setattr(lines, "MAX_LINE_BYTES", 2_000)
    log = (
        Claude().prompt("Go").shell("cat", "x" * 5_000).reply("\ud83d").reply("undated").raw(b'{"type":"assi')
    )
    log.rows[-2]["timestamp"] = "yesterday"
    path = log.write("t.jsonl")

    assert (report(path)["chars_read"], report(path)["skipped_lines"]) == (1, 3)
    assert "Skipped 3 lines" in sandbox.cli("report", path).stderr


def test_a_repeat_reads_only_what_was_appended(report, monkeypatch):
    log = Claude().exchange("Go", "x")
    size = len(log.bytes())
    report(log.write("t.jsonl"))
    offsets = []
    monkeypatch.setattr(
        tally, "Lines", lambda path, offset: offsets.append(offset) or lines.Lines(path, offset)
    )

    assert report("t.jsonl")["chars_read"] == 1
    assert report(log.exchange("Go", "x").write("t.jsonl"))["chars_read"] == 2
    assert offsets == [size]


def test_the_cache_holds_no_words_forgets_deleted_files_and_survives_damage(sandbox, report):
    session(sandbox, 1, 2, reply="confidential")
    gone = session(sandbox, 1, 3)
    report()
    gone.unlink()
    assert report()["human_turns"] == 2
    assert "confidential" not in sandbox.stored_text()
    assert gone.name not in sandbox.stored_text()

    cache = sandbox.dir / "cache" / "tallies"
    cache.write_bytes(cache.read_bytes()[:-4] + b"\xff" * 4)
    assert report()["chars_read"] == 24


def test_a_home_that_cannot_be_written_still_gives_a_report(sandbox, report):
    session(sandbox, 1, 2)
    sandbox.write(sandbox.dir / "cache", "a file where the folder should be")
    assert report()["human_turns"] == 2


def test_what_gemini_keeps_in_a_compression_counts_once(report):
    log = Gemini().exchange("go on", "1").exchange("Fix it", "2").compress(("go on", "1"), ("Fix it", "2"))
    result = report(log.exchange("Last", "3").write("t.jsonl"))
    assert (result["human_turns"], result["kick_turns"], result["chars_read"]) == (3, 1, 3)


def test_codex_rows_without_a_time_of_their_own_use_the_envelopes(report):
    log = Codex().exchange("Go", "x")
    for row in log.rows:
        row["payload"]["completed_at_ms"] = "n/a"
    assert report(log.write("t.jsonl"))["chars_read"] == 1
