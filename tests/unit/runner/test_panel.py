from gates.registry import GATES
from gates.turn import Turn
from runner.decide import Failure, Judgement
from runner.panel import Panel
from runner.settings import Settings
from runner.setup import PatternRule, Setup
from tests.support.own_gates import todo_gate


def panel(only=(), rules=(), **values):
    return Panel(Setup(Settings(values), rules), only)


def test_a_mode_comes_from_the_command_line_then_the_settings_then_the_gate():
    narrowed = panel(["A_b", "c"], gates={"a-b": "shadow", "d": "block"})

    assert [narrowed.mode_of(gate) for gate in ("A_B", "c", "d")] == ["shadow", "block", "off"]
    assert narrowed.mode_of("c", "hint") == "hint"


def test_the_first_gate_with_an_id_keeps_it():
    rules = (PatternRule("my-gate", "a", "No a."), PatternRule("R-1", "b", "No b."))
    commands = [{"id": "R-1", "command": "x"}]

    crowded = panel(rules=rules, python_gates=["x/My_Gate.py", "handoff.py"], stop_commands=commands)

    assert crowded.owner_gates == {"my-gate": ("python", "x/My_Gate.py"), "R-1": ("rule", "b", "No b.")}
    assert (crowded.ids, crowded.commands) == ([*GATES, "my-gate", "R-1"], [])
    assert [problem.en.split()[7] for problem in crowded.problems()] == ["handoff,", "my-gate,", "R-1,"]


def test_a_gate_that_does_not_exist_is_a_failure_with_a_guess():
    mistyped = panel(["handof"])

    assert mistyped.judge(Turn("Done.")).failures == (Failure("handof", "no such gate"),)
    assert [problem.en for problem in mistyped.problems()] == [
        "There is no gate handof. Did you mean handoff?"
    ]


def test_the_settings_govern_an_owners_gate_too():
    rules = tuple(PatternRule(id, "todo", "Do it now.") for id in ("r-1", "r-2"))

    with panel(["r-1", "r-2"], rules, gates={"r-1": "hint", "r-2": "off"}) as owners:
        judgement = owners.judge(Turn("One todo is left."))

    assert [(hit.gate, hit.mode) for hit in judgement.hits] == [("r-1", "hint")]


def test_an_owners_gate_that_is_off_has_no_say_and_is_not_loaded_if_the_settings_say_so(sandbox):
    files = [str(todo_gate(sandbox, mode="off")), str(sandbox.write("broken.py", "not Python!"))]

    with panel(["todo", "broken"], python_gates=files, gates={"broken": "off"}) as owners:
        assert owners.judge(Turn("One todo is left.")) == Judgement()
