import json
import time

import pytest

from gates.pattern import Pattern
from runner.settings import Settings
from runner.setup import PatternRule, Setup
from sekisho.harness.replay.run import replay
from sekisho.history import parallel
from tests.support.own_gates import todo_gate
from tests.support.sandbox import UNABLE_TO_COMPILE_PATTERNS
from tests.support.transcripts import CLIENTS, Claude, Codex

TODO, DONE = "One TODO is left.", "It is fixed."


@pytest.fixture(autouse=True)
def gate(sandbox):
    todo_gate(sandbox)


def history(sandbox, *replies, client=Claude):
    log = client()
    for reply in replies:
        log.exchange("Fix the import.", reply)
    log.save(sandbox.user)
    return log


def run(sandbox, *options, code=0):
    done = sandbox.cli("replay", "--json", *options)
    assert done.exit_code == code
    return json.loads(done.stdout)


def flips(report):
    return [(flip["change"], flip["sentence"]) for flip in report["flips"]]


@pytest.mark.parametrize("client", CLIENTS)
def test_each_session_has_its_budget_and_nothing_is_recorded(sandbox, client):
    history(sandbox, TODO, DONE, TODO, TODO, client=client)
    history(sandbox, TODO, client=client)
    report = run(sandbox)
    assert (report["turns"], report["gates"]["todo"]["findings"], report["rewrites"]) == (5, 4, 3)
    assert report["verdicts"] == {"block": 3, "pass": 1, "retry-cap": 1}
    assert {path.name for path in sandbox.dir.iterdir()} <= {"config.toml", "todo.py", "cache"}


def test_a_rewrite_is_skipped_as_the_hook_skips_it(sandbox):
    Claude().exchange("Fix it.", TODO).feedback().reply(TODO).prompt("And now?").save(sandbox.user)
    report = run(sandbox)
    assert (report["verdicts"], report["prompts"]) == ({"block": 1, "skipped": 1}, 2)


@pytest.mark.parametrize("client", [Claude, Codex])
def test_a_fork_counts_only_what_it_adds(sandbox, client):
    parent = history(sandbox, *[TODO] * 10, client=client)
    parent.fork().exchange("More.", DONE).exchange("More.", TODO).save(sandbox.user)
    report = run(sandbox)
    assert (report["turns"], report["gates"]["todo"]["findings"]) == (12, 11)


@pytest.mark.parametrize("client", CLIENTS)
def test_a_prohibition_that_opens_a_session_is_no_correction(sandbox, client):
    ban = "Don't touch the schema."
    client().exchange(ban, DONE).save(sandbox.user)
    assert run(sandbox)["prompt_gates"]["correction"]["findings"] == 0

    client().exchange("Fix the import.", DONE).exchange(ban, DONE).save(sandbox.user)
    assert run(sandbox)["prompt_gates"]["correction"]["findings"] == 1


def test_an_owners_gate_is_loaded_once_for_all_transcripts(sandbox):
    gate = sandbox.dir / "todo.py"
    sandbox.write(gate, gate.read_text("utf-8") + "with open('loads', 'a') as loads:\n    loads.write('x')\n")
    for _ in range(3):
        history(sandbox, TODO)
    assert (run(sandbox)["rewrites"], (sandbox.project / "loads").read_bytes()) == (3, b"x")


def test_several_processes_give_the_same_result(sandbox, monkeypatch):
    for count in range(1, 5):
        history(sandbox, *[TODO] * count)
    alone = run(sandbox, "--all")
    monkeypatch.setattr(parallel, "PARALLEL_BYTES", 0)
    assert run(sandbox, "--all") == alone


def test_prompts_are_judged_unless_a_machine_sent_them(sandbox):
    log = (
        Claude().exchange("Keep retrying until it succeeds. Never give up.", DONE).exchange("continue", DONE)
    )
    log.notification().reply(DONE).save(sandbox.user)
    report = run(sandbox, "--gate", "p-4", "--gate", "kick")
    assert (report["prompts"], report["gates"]) == (2, {})
    assert {gate: found["findings"] for gate, found in report["prompt_gates"].items()} == {
        "P-4": 1,
        "kick": 1,
    }


@pytest.mark.parametrize(("mode", "findings"), [("reshape", 1), ("shadow", 0), ("off", 0)])
def test_a_reshaped_prompt_binds_its_own_reply_only(sandbox, mode, findings):
    todo_gate(sandbox, "'P-4' in turn.bounds")
    sandbox.configure(f'python_gates = ["todo.py"]\nprompt_mode = "{mode}"')
    Claude().exchange("Keep retrying until it succeeds.", DONE).exchange("Thanks.", DONE).save(sandbox.user)
    assert run(sandbox)["gates"]["todo"]["findings"] == findings


def test_torn_lines_and_failing_gates_are_reported_and_the_rest_is_judged(sandbox):
    Claude().exchange("a", TODO).raw(b'{"type":"assistant","mess\n').exchange("b", DONE).save(sandbox.user)
    todo_gate(sandbox, "1 / ('todo' in sentence.text)")
    report = run(sandbox, code=1)
    assert (report["turns"], report["skipped_lines"], report["gates"]["todo"]["findings"]) == (2, 1, 1)
    text = sandbox.cli("replay").stdout
    assert ("skipped: 1" in text, "todo failed (1x): ZeroDivisionError" in text) == (True, True)


def test_other_settings_show_what_flips(sandbox):
    history(sandbox, TODO, DONE, "The rest comes another day.")
    sandbox.write("later.py", (sandbox.dir / "todo.py").read_text("utf-8").replace('"todo"', '"another day"'))
    report = run(
        sandbox, "--diff", "--config", sandbox.write("try.toml", 'python_gates = ["later.py"]'), code=1
    )
    assert flips(report) == [("gained", "The rest comes another day."), ("lost", TODO)]
    report = run(sandbox, "--diff", "--mode", "todo=shadow", code=1)
    assert (flips(report), report["rewrites_before"], report["rewrites"]) == ([("lost", TODO)], 1, 0)
    assert flips(run(sandbox, "--diff", "--mode", "todo=block")) == []


def test_a_saved_run_shows_what_a_change_of_code_flips_in_the_turns_that_it_saw(sandbox):
    history(sandbox, TODO, "No TODO is left.")
    run(sandbox, "--save")
    history(sandbox, TODO)
    todo_gate(sandbox, "sentence.text.startswith('one todo')")
    assert flips(run(sandbox, "--diff", code=1)) == [("lost", "No TODO is left.")]
    other = Claude().exchange("a", TODO).write("other.jsonl")
    assert "other conversations" in sandbox.cli("replay", other, "--diff").stderr


def test_days_narrow_the_history(sandbox):
    now = time.time()
    Claude(start=now - 9 * 86_400).exchange("a", TODO).at(now - 60).exchange("b", DONE).save(sandbox.user)
    assert (run(sandbox)["turns"], run(sandbox, "--days", "7")["turns"]) == (2, 1)


def test_a_rule_is_previewed_with_redacted_sentences_newest_first(sandbox):
    history(sandbox, "Later, with ghp_" + "a" * 36, DONE, "Later again.")
    result = replay(Setup(Settings(), (PatternRule("R1", "later", "No delays."),)), only=["R1"])
    assert (result.turns, list(result.gates)) == (3, ["R1"])
    assert result.gates["R1"].sentences == ["Later again.", "Later, with [redacted]"]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (".", "no conversation in ."),
        ("--diff", "nothing to compare"),
        ("--gate handof", "Did you mean handoff?"),
        ("--gate todo --save", "cannot be narrowed"),
    ],
)
def test_a_mistaken_command_is_refused(sandbox, arguments, words):
    done = sandbox.cli("replay", *arguments.split())
    assert (done.exit_code, words in done.stderr) == (2, True)


def test_having_no_history_is_no_error(sandbox):
    done = sandbox.cli("replay")
    assert (done.exit_code, done.stdout) == (0, "There is no conversation to judge.\n")


def test_a_second_replay_compiles_no_pattern(sandbox):
    history(sandbox, "Please run the tests.")
    first = sandbox.cli_process("replay", "--json")
    second = sandbox.cli_process("replay", "--json", start=UNABLE_TO_COMPILE_PATTERNS).stdout

    assert json.loads(second) == json.loads(first.stdout)
    assert json.loads(second)["gates"]["handoff"]["findings"] == 1


def test_a_replay_leaves_the_compiler_of_patterns_as_it_was(sandbox):
    history(sandbox, DONE)
    usual = Pattern.compiler
    assert (run(sandbox)["turns"], Pattern.compiler) == (1, usual)
