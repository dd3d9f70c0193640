"""The hook as the clients meet it: a real process."""

import json
import os
import subprocess
import sys
from collections import Counter
from unittest import mock

import pytest

from runner import call, stop
from sekisho import hook
from tests.support.sandbox import FAULTY_JA, GOOD, as_bytes, stop_payload

SLOW_TO_IMPORT = {
    "re",
    "json",
    "typing",
    "dataclasses",
    "enum",
    "collections",
    "pathlib",
    "subprocess",
    "click",
}
# Left alone, the processes seldom meet in the instant between reading the count and writing it. So they wait
# for each other after judging, and linger in that instant. The hook's time limits have tests of their own.
RACING_HOOK = """
import os, time
from runner import call, cap, panel, storage
from sekisho import hook

def wait_for_the_rest(*_):
    os.mkdir(str(os.getpid()))
    while len(os.listdir()) < {count}:
        time.sleep(0.02)

def linger(*arguments, after_block=cap.Spent.after_block):
    time.sleep(0.3)
    return after_block(*arguments)

panel.Panel.__exit__, cap.Spent.after_block = wait_for_the_rest, linger
call.Deadline.SECONDS = storage.PATIENCE_SECONDS = 120
hook.main()
"""


def start(command):
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)


def run_together(payloads):
    script = RACING_HOOK.format(count=len(payloads))
    processes = [start([sys.executable, "-I", "-c", script, "claude", "stop"]) for _ in payloads]
    for process, payload in zip(processes, payloads, strict=True):
        process.stdin.write(as_bytes(payload))
    for process in processes:
        process.stdin.close()
    answers = []
    for process in processes:
        with process:
            answers.append(json.loads(process.stdout.read() or "{}"))
        assert process.returncode == 0
    return answers


@pytest.mark.parametrize(("turns", "blocks"), [(range(20), 2), ([0] * 20, 1)], ids=["many-turns", "one-turn"])
def test_the_budget_holds_across_concurrent_processes(sandbox, turns, blocks):
    sandbox.hook_process("stop", stop_payload(session="warms-the-cache"))

    answers = run_together([stop_payload(turn=f"t{turn}") for turn in turns])

    assert sum("decision" in answer for answer in answers) == blocks
    assert sum("systemMessage" in answer for answer in answers) == 1
    assert Counter(row["verdict"] for row in sandbox.rows()[1:]) == {
        "block": blocks,
        "retry-cap": 20 - blocks,
    }


@pytest.mark.parametrize(
    "env",
    [
        {"PYTHONIOENCODING": "cp932:surrogateescape"},
        {"LC_ALL": "ja_JP.eucjp"},
        {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"},
    ],
    ids=["cp932", "euc-jp", "ascii"],
)
def test_japanese_survives_any_locale_and_a_bom(sandbox, env):
    reply = '名前を"A"にした。' + FAULTY_JA
    stdin = b"\xef\xbb\xbf" + json.dumps(stop_payload(reply), ensure_ascii=False).encode() + b"\r\n"

    assert "結果を貼り付けてください。" in sandbox.hook_process("stop", stdin, env=env)["reason"]
    assert sandbox.rows()[0]["excerpt"].endswith("結果を貼り付けてください。")


def test_the_hook_gives_itself_four_seconds(monkeypatch):
    monkeypatch.setattr(call, "time", mock.Mock(**{"monotonic.side_effect": [100, 101]}))

    assert call.Deadline().remaining == 3


def test_stdin_that_never_closes_ends_in_a_recorded_timeout(sandbox):
    with start(sandbox.hook_command("stop")) as process:
        assert (process.stdout.read(), process.wait()) == (b"", 0)

    assert [(row["host"], row["errors"]) for row in sandbox.rows()] == [
        ("claude", {"timeout": "the hook ran out of time"})
    ]


@pytest.mark.skipif(sys.platform == "win32", reason="closes descriptors through sh")
def test_closed_stdin_is_recorded(sandbox):
    done = subprocess.run(["sh", "-c", 'exec "$@" <&- >&-', "sh", *sandbox.hook_command("stop")], check=False)

    assert done.returncode == 0
    assert [(row["verdict"], row["reasonCodes"]) for row in sandbox.rows()] == [("skipped", ["error:runner"])]


@pytest.mark.parametrize("arguments", [[], ["claude"], ["cursor", "prompt"], ["claude", "--help"]])
def test_a_wrong_command_line_is_recorded_and_blocks_nothing(sandbox, arguments):
    assert hook.respond(arguments, as_bytes(stop_payload()), sandbox.home) == b""
    (row,) = sandbox.rows("errors.jsonl")
    assert row["errors"]["runner"].startswith("usage: ")
    assert row["host"] == (arguments[0] if arguments else "")


def test_a_gate_that_is_named_like_an_event_is_not_taken_for_one(sandbox):
    for stdin in (b"{", stop_payload()):
        assert sandbox.hook("prompt", stdin, "stop") == {}

    assert (sandbox.rows(), sandbox.rows("errors.jsonl")[0]["reasonCodes"]) == ([], ["invalid-json"])


def test_the_answer_is_one_line_of_ascii(sandbox):
    output = hook.respond(["claude", "stop"], as_bytes(stop_payload(FAULTY_JA)), sandbox.home)

    assert (output.isascii(), output.count(b"\n"), output[-2:]) == (True, 1, b"}\n")


def test_input_is_read_up_to_its_limit(sandbox):
    assert "decision" in sandbox.hook("stop", as_bytes(stop_payload()).ljust(hook.MAX_INPUT_BYTES))


def test_input_past_the_limit_is_refused_without_waiting_for_its_end(sandbox):
    with start(sandbox.hook_command("stop")) as process:
        process.stdin.write(bytes(hook.MAX_INPUT_BYTES + 1))
        process.stdin.flush()
        assert (process.stdout.read(), process.wait()) == (b"", 0)

    assert sandbox.rows()[0]["reasonCodes"] == ["input-too-large"]


def test_a_failing_step_is_recorded_and_the_next_still_runs(sandbox, monkeypatch):
    monkeypatch.setattr(stop, "current_turn", None)
    sandbox.configure("typo = 1")

    assert list(sandbox.hook("stop", stop_payload())) == ["systemMessage"]
    assert [(row["sessionId"], row["reasonCodes"]) for row in sandbox.rows()] == [("s1", ["error:runner"])]


def test_a_home_that_cannot_be_written_jams_nothing(sandbox):
    sandbox.write(sandbox.dir, "a file where the folder should be")

    assert "decision" not in sandbox.hook_process("stop", stop_payload())


def imports_of(command, stdin=b""):
    environment = {key: value for key, value in os.environ.items() if not key.startswith("COVERAGE")}
    done = subprocess.run(
        [command[0], "-X", "importtime", *command[1:]],
        input=stdin,
        capture_output=True,
        env=environment,
        check=True,
    )
    return {line.rpartition("|")[2].strip() for line in done.stderr.decode().splitlines()}


@pytest.mark.parametrize(
    ("kind", "payload"),
    [
        ("stop", stop_payload(GOOD)),
        ("stop", stop_payload(FAULTY_JA)),
        ("prompt", {"session_id": "s1", "prompt": "Fix the login test"}),
        ("prompt", {"session_id": "s1", "prompt": "完璧になるまで改善して"}),
    ],
    ids=["pass", "block", "prompt", "reshape"],
)
def test_a_warm_hook_imports_nothing_slow(sandbox, kind, payload):
    sandbox.configure("max_cycles = 4")
    sandbox.hook_process(kind, payload | {"session_id": "warms-the-cache"})
    pythons_own = imports_of([sys.executable, "-I", "-m", "gates.base"])

    imported = imports_of(sandbox.hook_command(kind), as_bytes(payload))

    assert "_json" in imported - pythons_own  # so the list does reach past the hook's own modules
    assert (imported - pythons_own) & SLOW_TO_IMPORT == set()
