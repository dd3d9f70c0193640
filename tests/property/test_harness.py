import json
import tempfile
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from gates.turn import Tool, Turn
from runner.panel import Panel
from runner.settings import Settings
from runner.setup import Setup
from sekisho.errors import CommandError
from sekisho.harness.audit.rates import audit
from sekisho.harness.audit.view import audit_json
from sekisho.harness.judge import Judge
from sekisho.harness.replay.run import replay
from sekisho.harness.suite.run import run_suite
from tests.support.ledgers import lines, own_row
from tests.support.own_gates import case
from tests.support.sandbox import FAULTY, GOOD, Sandbox
from tests.support.transcripts import CLIENTS

SETUP = Setup(Settings())
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(st.characters(), max_size=8) | st.just("\ud83d"),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["gate", "name"]), inner),
    max_leaves=4,
)


def new_sandbox(parent):
    return Sandbox(Path(tempfile.mkdtemp(dir=parent.root)))


def damaged(row, *more_keys):
    changes = st.dictionaries(st.sampled_from([*row, *more_keys]), VALUES, max_size=2)
    return changes.map(lambda changed: json.dumps(row | changed) + "\n")


@given(st.lists(st.tuples(st.booleans(), st.booleans()), min_size=1, max_size=6))
def test_after_approval_a_run_fails_exactly_when_it_has_a_false_alarm(sandbox, rows):
    cases = [
        case(str(number), FAULTY if fires else GOOD, "handoff" if labelled else "ok")
        for number, (fires, labelled) in enumerate(rows)
    ]
    file = new_sandbox(sandbox).write("c.jsonl", lines(*cases))
    assert run_suite([file], SETUP).passed == all(fires == labelled for fires, labelled in rows)
    assert run_suite([file], SETUP, approve=True).passed == ((True, False) not in rows)

    baseline = file.with_name("c.jsonl.baseline.json")
    approved = baseline.read_bytes()
    baseline.unlink()
    file.write_bytes(lines(*reversed(cases)).encode())
    run_suite([file], SETUP, approve=True)
    assert baseline.read_bytes() == approved
    assert run_suite([file], SETUP).passed == ((True, False) not in rows)


@given(st.sampled_from(CLIENTS), st.lists(st.tuples(st.booleans(), st.booleans()), min_size=1, max_size=6))
def test_replay_gives_the_verdicts_that_the_hook_gave(sandbox, client, turns):
    box, logs = new_sandbox(sandbox), [client(), client()]
    clock = logs[0].clock
    for session, faulty in turns:
        clock += 60
        log, reply = logs[session].at(clock), FAULTY if faulty else GOOD
        path = log.exchange("Fix the import.", reply).write(box.project / f"{session}.jsonl")
        box.hook("prompt", log.prompt_payload(path, "Fix the import."), host=log.HOST)
        box.hook("stop", log.stop_payload(path, reply), host=log.HOST)
    replayed = replay(SETUP, [box.project]).judged.values()
    assert [judged.verdict for judged in replayed] == [row["verdict"] for row in box.rows()]


TURNS = st.builds(
    Turn,
    st.sampled_from([FAULTY, GOOD, "All tests pass."]),
    st.sampled_from(["Fix the import.", "How do I run the tests?"]),
    st.lists(st.sampled_from([Tool("edit", "app.py"), Tool("shell", "pytest", "3 passed")])).map(tuple),
    whole=st.booleans(),
    plan_mode=st.booleans(),
)


@given(st.lists(st.tuples(TURNS, st.sampled_from(["block", "shadow", "off"]))))
def test_what_was_judged_before_never_changes_a_judgement(turns):
    for turn, mode in turns:
        setup = Setup(Settings({"gates": {"handoff": mode}}))
        assert Judge(setup).reply(turn) == Panel(setup).judge(turn)


@given(damaged(case("a", GOOD, "ok"), "tools", "maybe", "tags", "lang", "prompt", "bounds", "private"))
def test_any_case_is_judged_or_refused_with_its_file(sandbox, line):
    file = new_sandbox(sandbox).write("c.jsonl", line)
    try:
        outcome = str(run_suite([file], SETUP, approve=True).outcomes[0].case.file)
    except CommandError as error:
        outcome = str(error)
    assert str(file) in outcome


@given(st.lists(damaged(own_row(), "gate", "kind") | st.text(st.characters(codec="utf-8")), max_size=4))
def test_no_damage_to_a_ledger_hides_its_whole_rows(sandbox, damage):
    box = new_sandbox(sandbox)
    file = box.write("ledger.jsonl", "\n".join([*damage, lines(own_row(gate="whole"))]))
    assert json.loads(json.dumps(audit_json(audit(box.home, [file]))))["gates"]["whole"]["blocks"] == 1
