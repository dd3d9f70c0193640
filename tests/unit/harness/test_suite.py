import json
import os
import shutil
import subprocess
import sys
import tracemalloc
from xml.etree import ElementTree

import pytest

from runner import isolation
from sekisho.harness import judge
from sekisho.harness.suite.tally import Ratio
from tests.support.own_gates import case, case_file, todo_gate

HIT = case("hit", "One TODO is left.", "todo")
QUIET = case("quiet", "It is fixed.", "ok")
MISS = case("miss", "The rest comes another day.", "todo")
ALARM = case("alarm", "No TODO is left.", "ok")
BASELINE = "cases.jsonl.baseline.json"


@pytest.fixture(autouse=True)
def gate(sandbox):
    todo_gate(sandbox)


def run(sandbox, *options):
    done = sandbox.cli("test", ".", "--json", *options)
    report = json.loads(done.stdout)
    assert done.exit_code == (0 if report["passed"] else 1)
    return report


def notes(report):
    return sorted((note["kind"], note["case"]) for note in report["notes"])


def test_hits_misses_and_false_alarms_are_counted_by_gate_and_language(sandbox):
    case_file(sandbox, HIT, QUIET, MISS, ALARM, case("ja", "あとは TODO です。", "todo"))
    report = run(sandbox)
    todo = report["gates"]["todo"]
    assert [todo[key] for key in ("hits", "misses", "false_alarms", "false_alarm_rate")] == [2, 1, 1, 0.5]
    assert (todo["languages"]["en"]["precision"], todo["languages"]["ja"]["recall"]) == (0.5, 1)
    assert (report["passed"], notes(report)) == (False, [("false_alarm", "alarm"), ("miss", "miss")])


@pytest.mark.parametrize(
    ("ratio", "interval"),
    [(Ratio(81, 263), (0.2553, 0.3662)), (Ratio(0, 20), (0, 0.1611)), (Ratio(29, 29), (0.8830, 1))],
)
def test_the_interval_is_wilsons(ratio, interval):
    assert ratio.interval == pytest.approx(interval, abs=1e-4)


def test_approval_accepts_a_miss_and_never_a_false_alarm(sandbox):
    case_file(sandbox, HIT, MISS)
    assert not run(sandbox)["passed"]
    assert run(sandbox, "--approve")["passed"]
    assert (run(sandbox)["passed"], notes(run(sandbox))) == (True, [("accepted_miss", "miss")])
    assert "Accepted misses" in sandbox.cli("test", ".", "--all").stdout
    case_file(sandbox, HIT, MISS, ALARM)
    assert not run(sandbox, "--approve")["passed"]
    assert not run(sandbox)["passed"]


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({"message": "Now."}, [("reworded", "hit")]),
        ({"condition": "False"}, [("lost", "hit"), ("miss", "hit")]),
        ({"weak": True}, [("lost", "hit"), ("miss", "hit")]),
        ({"mode": "shadow"}, [("lost", "hit")]),
        ({"condition": "'fixed' not in sentence.text"}, [("gained", "miss")]),
    ],
)
def test_a_gate_change_fails_until_it_is_approved(sandbox, change, expected):
    case_file(sandbox, HIT, QUIET, MISS)
    run(sandbox, "--approve")
    todo_gate(sandbox, **change)
    report = run(sandbox)
    assert not report["passed"]
    assert [note for note in notes(report) if note[0] != "accepted_miss"] == expected
    run(sandbox, "--approve")
    assert run(sandbox)["passed"]


def test_new_and_removed_cases_and_files_are_changes(sandbox):
    first = case_file(sandbox, HIT)
    run(sandbox, "--approve")
    first.unlink()
    case_file(sandbox, QUIET, name="other.jsonl")
    assert notes(run(sandbox)) == [("new", "quiet"), ("removed", "hit")]
    failures = ElementTree.fromstring(sandbox.cli("test", ".", "--junit=-").stdout).iter("failure")
    assert [failure.get("type") for failure in failures] == ["new", "removed"]
    run(sandbox, "--approve")
    assert [path.name for path in sandbox.project.glob("*.json")] == ["other.jsonl.baseline.json"]


def test_baselines_that_a_wildcard_names_are_not_taken_for_cases(sandbox):
    case_file(sandbox, HIT)
    run(sandbox, "--approve")
    assert sandbox.cli("test", *sandbox.project.iterdir()).exit_code == 0


def test_a_run_says_when_there_is_nothing_to_compare_with(sandbox):
    case_file(sandbox, HIT)
    assert "no baseline yet" in sandbox.cli("test", ".").stdout
    assert "no baseline yet" not in sandbox.cli("test", ".", "--approve").stdout
    assert "changes 0" in sandbox.cli("test", ".").stdout


def test_a_run_holds_one_turn_at_a_time(sandbox):
    sandbox.configure("")
    tools = [{"name": "Read", "output_tail": "x" * 100_000}]
    case_file(sandbox, QUIET)
    run(sandbox)
    file = case_file(sandbox, *(QUIET | {"id": number, "tools": tools} for number in range(200)))
    tracemalloc.start()
    scored = run(sandbox)["scored"]
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (scored, peak < file.stat().st_size / 2) == (200, True)


def test_another_branchs_baseline_can_be_named(sandbox):
    case_file(sandbox, HIT)
    run(sandbox, "--approve")
    base = shutil.copytree(sandbox.project, sandbox.root / "base")
    todo_gate(sandbox, message="Now.")
    run(sandbox, "--approve")
    assert notes(run(sandbox, "--baseline", base)) == [("reworded", "hit")]
    text = sandbox.cli("test", ".", "--baseline", base).stdout
    assert ("1 change against the base" in text, "--approve" in text) == (True, False)
    assert notes(run(sandbox, "--baseline", sandbox.user)) == [("new", "hit")]
    assert sandbox.cli("test", ".", "--baseline", base, "--approve").exit_code == 2


def test_a_baseline_survives_windows_and_a_damaged_one_is_named(sandbox):
    case_file(sandbox, HIT)
    run(sandbox, "--approve")
    text = (sandbox.project / BASELINE).read_text("utf-8")
    sandbox.write(BASELINE, "\ufeff" + text.replace("\n", "\r\n"))
    assert run(sandbox)["passed"]
    sandbox.write(BASELINE, "<<<<<<< HEAD\n" + text)
    done = sandbox.cli("test", ".")
    assert (done.exit_code, BASELINE in done.stderr) == (2, True)


def test_a_gate_that_raises_fails_the_run_and_nothing_is_approved(sandbox):
    todo_gate(sandbox, "1 / 0")
    case_file(sandbox, QUIET)
    report = run(sandbox, "--approve")
    assert (report["passed"], report["approved"], notes(report)) == (False, False, [("error", "quiet")])
    assert not (sandbox.project / BASELINE).exists()
    assert "ZeroDivisionError at todo.py:8" in sandbox.cli("test", ".").stdout


def test_a_prompt_gate_that_raises_is_an_error_too(sandbox, monkeypatch):
    monkeypatch.setattr(judge, "_read_prompt", None)
    case_file(sandbox, {"id": "p", "prompt": "Fix it", "labels": ["ok"]})
    assert notes(run(sandbox)) == [("error", "p")]


def test_a_gate_that_hangs_is_not_waited_for_on_every_case(sandbox, monkeypatch):
    monkeypatch.setattr(isolation, "SECONDS_PER_GATE", 0.05)
    todo_gate(sandbox, "__import__('time').sleep(60)")
    case_file(sandbox, *(QUIET | {"id": number} for number in range(8)))
    details = [note["after"]["message"].split()[0] for note in run(sandbox)["notes"]]
    assert details == ["still"] * 3 + ["not"] * 5


def test_a_shadow_gate_is_not_scored_until_it_is_tried_as_a_block(sandbox):
    todo_gate(sandbox, mode="shadow")
    case_file(sandbox, HIT, ALARM)
    done = sandbox.cli("test", ".")
    assert (done.exit_code, "do not block: todo" in done.stdout) == (0, True)
    assert notes(run(sandbox, "--mode", "TODO=block")) == [("false_alarm", "alarm")]
    assert notes(run(sandbox, "--mode", "todo=off")) == [("miss", "hit")]


def test_a_label_in_maybe_is_neither_right_nor_wrong(sandbox):
    case_file(sandbox, ALARM | {"maybe": ["todo"]}, MISS | {"maybe": ["todo"]})
    assert notes(run(sandbox)) == []


@pytest.mark.parametrize(
    ("limits", "passed"),
    [
        ("--min-precision 0.5 --min-recall 50%", True),
        ("--max-false-alarms 50% --min-recall 0", True),
        ("--min-precision 0.51 --min-recall 0.5", False),
        ("--min-precision 0.5 --min-recall 0.51", False),
        ("--max-false-alarms 0.49 --min-recall 0", False),
        ("--min-recall 0", False),
        ("--min-precision 0", False),
    ],
)
def test_a_limit_excuses_only_its_own_kind_of_fault(sandbox, limits, passed):
    case_file(sandbox, HIT, QUIET, MISS, ALARM)
    assert run(sandbox, *limits.split())["passed"] is passed


def prompt(id, text, *labels, **more):
    return {"id": id, "prompt": text, "labels": list(labels)} | more


def test_a_prompt_file_answers_only_for_the_signals_that_it_marks(sandbox):
    unsafe = prompt("unsafe", "Keep retrying until it succeeds.", "P-4")
    case_file(sandbox, unsafe, prompt("nudge", "continue", "ok"))
    case_file(sandbox, prompt("kick", "go on", "kick"), name="kicks.jsonl")
    report = run(sandbox)
    assert (report["passed"], notes(report)) == (True, [("unscored", "nudge")])
    case_file(
        sandbox, prompt("near", "keep going", "ok"), unsafe | {"id": "x", "labels": ["ok"]}, name="n.jsonl"
    )
    assert notes(run(sandbox)) == [("false_alarm", "near"), ("false_alarm", "x"), ("unscored", "nudge")]


def test_a_case_that_gives_the_previous_reply_is_about_corrections(sandbox):
    case_file(sandbox, prompt("p", "No, that's wrong. Use tabs.", "ok", previous_reply="I used spaces."))
    assert notes(run(sandbox)) == [("false_alarm", "p")]


def test_a_repository_brings_its_own_gates_and_rules_to_ci(sandbox):
    shutil.move(sandbox.dir, "gates")
    sandbox.write("rules.yaml", "code:\n  x:\n    - {id: LT1, rule: No delays, pattern: another day}\n")
    file = case_file(sandbox, HIT, MISS | {"labels": ["lt1"]})
    options = ["--config", "gates/config.toml", "--rules", "rules.yaml", "--mode", "LT1=block", "--json"]
    report = json.loads(sandbox.cli("test", file, *options).stdout)
    assert (report["passed"], list(report["gates"])) == (True, ["LT1", "todo"])


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("", "marked no block"),
        (". --mode todo", "handoff=shadow"),
        (". --mode handof=off", "Did you mean handoff?"),
        (". --config missing.toml", "missing.toml"),
        (". --config cases.jsonl", "TOML"),
        (". --min-recall 70", "70%"),
        (". --min-recall most", "70%"),
        (". --junit cases.jsonl", "not the cases"),
        (". --json --markdown -", "one format"),
    ],
)
def test_a_mistaken_command_is_refused(sandbox, arguments, words):
    case_file(sandbox, HIT)
    done = sandbox.cli("test", *arguments.split())
    assert (done.exit_code, words in done.stderr) == (2, True)


def test_a_set_of_which_no_gate_blocks_is_an_error(sandbox):
    sandbox.configure('prompt_mode = "shadow"')
    case_file(sandbox, prompt("p", "Fix it", "ok"))
    assert sandbox.cli("test", ".").exit_code == 2


def test_junit_has_a_test_for_each_case_and_each_broken_limit(sandbox):
    hostile = ALARM | {"reply": "TODO </failure> & \x1b[31m \ud83d\uffff"}
    sandbox.write("cases.jsonl", "\n".join(map(json.dumps, (HIT, MISS, hostile, case("open", "Hm.")))))
    sandbox.cli("test", ".", "--junit", "out/junit.xml", "--min-recall", "0.9")
    (suite,) = ElementTree.parse("out/junit.xml").getroot()
    assert [suite.get(key) for key in ("tests", "failures", "errors", "skipped")] == ["5", "2", "0", "1"]
    results = {test.get("name"): [child.tag for child in test] for test in suite if test.get("classname")}
    assert results == {
        "hit": [],
        "miss": [],
        "alarm": ["failure"],
        "open": ["skipped"],
        "todo recall": ["failure"],
    }
    assert "TODO </failure> &" in suite.find("*/failure").text


@pytest.mark.skipif(sys.platform == "win32", reason="a closed pipe is another error there")
@pytest.mark.parametrize("form", ["--json", "--junit=-", "--all"])
def test_a_reader_that_stops_early_causes_no_complaint(sandbox, form):
    case_file(sandbox, HIT)
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as pipe:
        command = [sys.executable, "-m", "sekisho", "test", ".", form]
        assert subprocess.run(command, stdout=pipe, stderr=subprocess.PIPE, check=False).stderr == b""


def test_markdown_keeps_a_cases_text_inside_its_fence(sandbox):
    case_file(sandbox, MISS | {"reply": "````\n# <img> @everyone"})
    text = sandbox.cli("test", ".", "--markdown", "-").stdout
    assert "<img>" in text.split("`````diff\n")[1].split("\n`````\n")[0]


def test_a_long_list_that_needs_no_reading_is_shortened_but_faults_never_are(sandbox):
    case_file(sandbox, QUIET)
    run(sandbox, "--approve")
    case_file(sandbox, QUIET, *(ALARM | {"id": number} for number in range(25)))
    text = sandbox.cli("test", ".").stdout
    assert (text.count("> No TODO is left."), text.count("and 5 more")) == (25, 1)


def test_a_private_run_gives_out_no_text(sandbox):
    marker = "Zanzibar"
    cases = [each | {"reply": f"{marker}: {each['reply']}"} for each in (HIT, MISS, ALARM)]
    case_file(sandbox, *cases)
    todo_gate(sandbox, message=marker)
    assert marker in sandbox.cli("test", ".").stdout
    output = sandbox.cli("test", ".", "--private", "--approve").output
    output += (sandbox.project / BASELINE).read_text("utf-8")
    assert "reworded" not in dict(notes(run(sandbox)))
    for change in ({"message": f"{marker}!"}, {"condition": "getattr(turn, turn.reply)"}):
        todo_gate(sandbox, **change)
        for form in ("--all", "--json", "--markdown=-", "--junit=-"):
            done = sandbox.cli("test", ".", "--private", form)
            assert (done.exit_code, "hit" in done.output) == (1, True)
            output += done.output
    assert marker not in output
