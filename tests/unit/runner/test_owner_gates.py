import json
import subprocess
import sys
from functools import partial
from queue import Empty
from types import SimpleNamespace
from unittest import mock

import pytest

from gates.pattern import Pattern
from gates.turn import Tool, Turn
from runner import isolation
from runner.decide import Failure
from runner.isolation import SECONDS_FOR_ALL, SECONDS_PER_GATE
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


class HangingClock:
    """Moves only when a process starts, or by the wait for a gate. Windows may end a wait a little early."""

    def __init__(self, start, early):
        self.now, self.start, self.early = 0, start, early

    def monotonic(self):
        return self.now

    def queue(self):
        self.now += self.start
        return SimpleNamespace(put=lambda answer: None, get=partial(self.get, [("ready",)]))

    def get(self, answers, timeout):
        if answers:
            return answers.pop()
        self.now += timeout - self.early
        raise Empty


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
    ],
    ids=["raises", "syntax", "exits", "dies", "wrong-value", "wrong-mode"],
)
def test_a_broken_gate_is_an_error_and_the_next_is_still_judged(sandbox, source, detail):
    own(sandbox, bad=source, good=GATE)

    assert sandbox.hook("stop", stop_payload(LATER))["decision"] == "block"

    (row,) = sandbox.rows()
    assert (row["blockedBy"], row["reasonCodes"][-1]) == (["good"], "error:bad")
    assert detail in row["errors"]["bad"]


@pytest.mark.usefixtures("_either_way")
def test_a_runaway_pattern_is_stopped_and_the_next_gate_is_still_judged(sandbox, monkeypatch):
    receive, limits = isolation._Process.receive, iter([600, 0.05, 600, 600])  # start, gate, start, gate
    monkeypatch.setattr(isolation._Process, "receive", lambda process, _: receive(process, next(limits)))
    own(sandbox, bad="import re\ndef evaluate(turn): re.match('(a+)+$', 'a' * 99 + '!')", good=GATE)

    assert sandbox.hook("stop", stop_payload(LATER))["decision"] == "block"

    (row,) = sandbox.rows()
    assert (row["blockedBy"], row["errors"]) == (["good"], {"bad": "still running after 0.05 s"})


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


@pytest.mark.usefixtures("_either_way")
@pytest.mark.parametrize("early", [0, 0.001], ids=["exact-timer", "early-timer"])
def test_hanging_gates_share_one_time_limit(sandbox, monkeypatch, early):
    clock = HangingClock(start=0.25, early=early)
    monkeypatch.setattr(isolation, "time", clock)
    monkeypatch.setattr(isolation, "SimpleQueue", clock.queue)
    monkeypatch.setattr(isolation, "SECONDS_PER_GATE", SECONDS_PER_GATE)
    monkeypatch.setattr(isolation, "SECONDS_FOR_ALL", SECONDS_FOR_ALL)
    own(sandbox, **dict.fromkeys("abcd", "import time; time.sleep(600)"))

    assert sandbox.hook("stop", stop_payload())["decision"] == "block"
    assert sandbox.rows()[0]["errors"] == {
        "a": "still running after 1 s",
        "b": "still running after 1 s",
        "c": "still running after 0.25 s",
        "d": "no time was left",
    }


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
    monkeypatch.setattr(isolation, "SECONDS_FOR_ALL", 0.05)
    monkeypatch.setattr(isolation, "time", SimpleNamespace(monotonic=lambda: 0))
    sleeper = [sys.executable, "-c", "import time; time.sleep(600)"]
    monkeypatch.setattr(subprocess, "Popen", lambda _, run=subprocess.Popen, **pipes: run(sleeper, **pipes))
    own(sandbox, mine=GATE)
    more_than_a_pipe_holds = "So it went. " * 30_000

    assert sandbox.hook("stop", stop_payload(more_than_a_pipe_holds + FAULTY))["decision"] == "block"
    assert "did not start in time" in sandbox.rows()[0]["errors"]["mine"]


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
