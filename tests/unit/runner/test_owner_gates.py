import json
import sys
from unittest import mock

import pytest

from gates.pattern import Pattern
from gates.turn import Tool, Turn
from runner import isolation
from runner.decide import Failure
from runner.panel import Panel
from runner.settings import Settings
from runner.setup import PatternRule, Setup
from tests.support.sandbox import FAULTY, stop_payload

GATE = """
from gates.base import Finding, Message

def evaluate(turn):
    print("noise")
    for sentence in turn.sentences:
        if "later" in sentence.text:
            return Finding(Message("今やる", f"Do it now ({len(turn.tools)} tools)."), sentence.source)
"""
LATER = "The rest is for later."
WAYS = [pytest.param(True, id="fork")] * isolation.CAN_FORK + [pytest.param(False, id="spawn")]


@pytest.fixture(params=WAYS)
def _either_way(request, monkeypatch):
    monkeypatch.setattr(isolation, "CAN_FORK", request.param)
    # Two starts of Python can take longer on a busy machine. That limit has a test of its own.
    monkeypatch.setattr(isolation, "SECONDS_FOR_ALL", 60)


def own(sandbox, toml="", **sources):
    for name, source in sources.items():
        sandbox.write(sandbox.dir / f"{name}.py", source)
    sandbox.configure(f"python_gates = {json.dumps([f'{name}.py' for name in sources])}\n{toml}")


def test_an_owners_gate_shares_the_message_and_the_row(sandbox):
    own(sandbox, no_later="\ufeff" + GATE.replace("\n", "\r\n"))

    answer = sandbox.hook_process("stop", stop_payload(f"{LATER} {FAULTY}"))

    assert [row["blockedBy"] for row in sandbox.rows()] == [["handoff", "no-later"]]
    assert f"## no-later\n> {LATER}\nDo it now" in answer["reason"]


@pytest.mark.parametrize(
    ("line", "toml", "codes"),
    [
        ('MODE = "shadow"', "", ["shadow:mine"]),
        ('MODE = "hint"', "", []),
        ('MODE = "off"', "", []),
        ('MODE = "off"', '[gates]\nmine = "block"', ["mine"]),
        ("", '[gates]\nmine = "off"', []),
        ('evaluate = lambda turn: Finding(Message("否", "No."), weak=True)', "", ["shadow:mine"]),
    ],
)
def test_the_settings_outrank_a_gates_own_mode_and_a_weak_finding_only_watches(sandbox, line, toml, codes):
    own(sandbox, toml, mine=GATE + line)

    sandbox.hook("stop", stop_payload(LATER))

    assert [code for code in sandbox.rows()[0]["reasonCodes"] if not code.startswith("hint")] == codes


@pytest.mark.usefixtures("_either_way")
@pytest.mark.parametrize(
    ("source", "detail"),
    [
        ("def evaluate(turn): 1 / 0", "ZeroDivisionError at bad.py:1"),
        ("def evaluate(turn) 1", "SyntaxError"),
        ("raise SystemExit(2)", "SystemExit"),
        ("import os; os._exit(2)", "its process ended"),
        ("def evaluate(turn): return True", "evaluate must return"),
        ("MODE = 'blok'\ndef evaluate(turn): pass", "MODE must be"),
        ("import re\ndef evaluate(turn): re.match('(a+)+$', 'a' * 99 + '!')", "still running after 1 s"),
    ],
    ids=["raises", "syntax", "exits", "dies", "wrong-value", "wrong-mode", "runaway"],
)
def test_a_broken_gate_is_an_error_and_the_next_is_still_judged(sandbox, source, detail):
    own(sandbox, bad=source, good=GATE)

    assert sandbox.hook("stop", stop_payload(LATER))["decision"] == "block"

    (row,) = sandbox.rows()
    assert (row["blockedBy"], row["reasonCodes"][-1]) == (["good"], "error:bad")
    assert detail in row["errors"]["bad"]


def test_a_gate_can_neither_read_the_clients_input_nor_write_into_the_answer(sandbox):
    noisy = "import os\nos.write(1, b'noise'), os.write(2, b'noise')\n"
    own(sandbox, mine=f"{noisy}assert os.read(0, 1) == b'' and os.write(0, b'x')\n{GATE}")

    assert "## mine" in sandbox.hook_process("stop", stop_payload(LATER))["reason"]


@pytest.mark.usefixtures("_either_way")
def test_a_gate_is_a_module_like_any_other_and_is_loaded_once(sandbox):
    source = """
import sys
from gates.base import Finding, Message

def evaluate(turn: object, turns=[]):
    assert sys.modules[__name__].evaluate.__annotations__ == {"turn": object}
    turns.append(turn)
    return Finding(Message("", __file__), str(len(turns)))
"""
    path = str(sandbox.write("mine.py", source))

    with Panel(Setup(Settings({"python_gates": [path]})), ["mine"]) as panel:
        findings = [hit.finding for _ in range(2) for hit in panel.judge(Turn(LATER)).hits]

    assert [(finding.message.en, finding.evidence) for finding in findings] == [(path, "1"), (path, "2")]


def test_hanging_gates_share_one_time_limit(sandbox, monkeypatch):
    monkeypatch.setattr(isolation, "SECONDS_FOR_ALL", 0.3)
    own(sandbox, a="while True: pass", b="while True: pass")

    assert sandbox.hook("stop", stop_payload())["decision"] == "block"
    assert sandbox.rows()[0]["errors"]["b"] == "no time was left"


def test_the_last_gate_gets_only_what_is_left_of_the_time(sandbox, monkeypatch):
    monkeypatch.setattr(isolation, "SECONDS_FOR_ALL", 0.3)
    monkeypatch.setattr(isolation, "SECONDS_PER_GATE", 600)
    own(sandbox, slow=f"import time; time.sleep(5){GATE}")

    assert sandbox.hook("stop", stop_payload(LATER)) == {}
    assert list(sandbox.rows()[0]["errors"]) == ["slow"]


@pytest.mark.usefixtures("_either_way")
def test_a_process_that_ended_between_turns_is_replaced(sandbox):
    with Panel(Setup(Settings({"python_gates": [str(sandbox.write("mine.py", GATE))]})), ["mine"]) as panel:
        panel.judge(Turn(LATER))
        panel._isolation._process._kill()
        panel._isolation._process._kill = lambda: None
        lost, again = map(panel.judge, [Turn(LATER)] * 2)

    assert lost.failures == (Failure("mine", "its process ended"),)
    assert [hit.gate for hit in again.hits] == ["mine"]


@pytest.mark.skipif(not isolation.CAN_FORK, reason="a new Python has no cache")
def test_a_rules_pattern_is_compiled_where_the_hooks_cache_sees_it(monkeypatch):
    compiler = mock.Mock(wraps=Pattern.compiler)
    monkeypatch.setattr(Pattern, "compiler", compiler)

    with Panel(Setup(Settings(), (PatternRule("R1", "put off", "Do it."),)), ["R1"]) as panel:
        panel.judge(Turn(LATER))

    compiler.assert_any_call("(?i)put off")


def test_a_process_that_cannot_start_costs_only_the_owners_gates(sandbox, monkeypatch):
    monkeypatch.setattr(isolation, "CAN_FORK", False)
    monkeypatch.setattr(sys, "executable", "no-such-python")
    own(sandbox, a=GATE, b=GATE)

    assert sandbox.hook("stop", stop_payload())["decision"] == "block"
    assert [detail[:17] for detail in sandbox.rows()[0]["errors"].values()] == ["FileNotFoundError"] * 2


def test_a_process_that_starts_too_late_costs_only_the_owners_gates(sandbox, monkeypatch):
    monkeypatch.setattr(isolation, "CAN_FORK", False)
    monkeypatch.setattr(isolation, "SECONDS_FOR_ALL", 0.005)
    own(sandbox, mine=GATE)
    more_than_a_pipe_holds = "So it went. " * 30_000

    assert sandbox.hook("stop", stop_payload(more_than_a_pipe_holds + FAULTY))["decision"] == "block"
    assert list(sandbox.rows()[0]["errors"]) == ["mine"]


def test_a_gate_cannot_take_a_built_ins_id(sandbox):
    own(sandbox, handoff=GATE)

    answer = sandbox.hook("stop", stop_payload(LATER))

    assert list(answer) == ["systemMessage"]
    assert "More than one gate has the id handoff" in answer["systemMessage"]


@pytest.mark.usefixtures("_either_way")
def test_one_panel_judges_many_turns_with_gates_and_rules(sandbox):
    settings = Settings({"python_gates": [str(sandbox.write("mine.py", GATE))]})
    rules = (PatternRule("R1", "後で対応", "先送りしない"), PatternRule("R2", "(", "broken"))
    turns = [Turn(LATER, tools=(Tool("shell", "ls"),)), Turn("残りは後で対応。\ud800")]

    with Panel(Setup(settings, rules), only=["mine", "r1", "R2"]) as panel:
        first, second = map(panel.judge, turns)

    assert [(hit.gate, hit.mode, hit.finding.message.en) for hit in first.hits] == [
        ("mine", "block", "Do it now (1 tools).")
    ]
    assert [(hit.gate, hit.mode) for hit in second.hits] == [("R1", "shadow")]
    assert [failure.gate for failure in second.failures] == ["R2"]
