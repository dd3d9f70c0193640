import json
import os
import subprocess
import sys

import pytest
import tomlkit

from runner import child
from runner.child import Ended
from runner.hook_commands import CONVENTIONS, Reading
from tests.support.installing import posix_only
from tests.support.sandbox import FAULTY, GOOD, stop_payload

OBJECT = 'print(\'{"decision": "block", "reason": "Cite a source."}\')'
BLOCK = {"decision": "block", "reason": "R"}
PASS, BLOCKS = Reading(), Reading("R")


def adopt(sandbox, *commands, **settings):
    tables = [
        {"id": f"own-{number}", "command": sys.executable, "args": ["-I", "-c", code], **more}
        for number, (code, more) in enumerate(commands)
    ]
    sandbox.configure(tomlkit.dumps({"stop_commands": tables} | settings))


def stop(sandbox, reply=GOOD, **more):
    return sandbox.hook("stop", stop_payload(reply, cwd=str(sandbox.project), **more))


def test_adopted_commands_share_the_message_the_cap_and_the_ledger(sandbox):
    adopt(sandbox, (OBJECT, {}), ("import sys; sys.stderr.write('Shorter.'); sys.exit(2)", {}))
    answers = [stop(sandbox, FAULTY, turn=turn) for turn in "abc"]

    assert all(part in answers[0]["reason"] for part in ("## handoff", "Cite a source.", "Shorter."))
    assert [row["verdict"] for row in sandbox.rows()] == ["block", "block", "retry-cap"]
    assert sandbox.rows()[0]["blockedBy"] == ["handoff", "own-0", "own-1"]


def test_a_command_gets_the_clients_input_as_it_came(sandbox):
    adopt(sandbox, ("import sys; open('seen', 'wb').write(sys.stdin.buffer.read())", {}))
    stdin = json.dumps(stop_payload("直しました。" * 40_000), indent=3, ensure_ascii=False).encode()
    sandbox.hook("stop", stdin)

    assert (sandbox.project / "seen").read_bytes() == stdin


def test_commands_run_side_by_side(sandbox):
    meet = "import os, time\nopen('{}', 'w')\nwhile not os.path.exists('{}'): time.sleep(0.01)\n" + "exit(2)"
    adopt(sandbox, (meet.format("a", "b"), {"timeout": 30}), (meet.format("b", "a"), {"timeout": 30}))

    assert "without giving a reason" in stop(sandbox)["reason"]
    assert sandbox.rows()[0]["blockedBy"] == ["own-0", "own-1"]


def test_a_crash_a_hang_and_a_missing_program_are_errors_that_stop_no_other(sandbox):
    adopt(
        sandbox,
        ("raise ValueError(input())", {}),
        ("import time; time.sleep(600)", {"timeout": 0.2}),
        ("", {"command": "no-such-program"}),
        (OBJECT, {}),
    )

    assert stop(sandbox)["decision"] == "block"
    (row,) = sandbox.rows()
    assert row["blockedBy"] == ["own-3"]
    assert row["reasonCodes"][-3:] == ["error:own-0", "error:own-1", "error:own-2"]
    assert GOOD not in json.dumps(row)


def test_a_command_may_outlast_the_hooks_own_time(sandbox):
    adopt(sandbox, (f"import time; time.sleep(4.5); {OBJECT}", {"timeout": 60}))

    assert sandbox.hook_process("stop", stop_payload(GOOD))["decision"] == "block"


@pytest.mark.parametrize(
    ("scope", "runs"),
    [
        ({"host": "Claude"}, True),
        ({"host": "codex"}, False),
        ({"project": "."}, True),
        ({"project": "../proj"}, False),
    ],
)
def test_a_command_runs_only_for_its_client_and_project(sandbox, scope, runs):
    adopt(sandbox, (OBJECT, scope))

    assert ("decision" in stop(sandbox)) == runs


@pytest.mark.parametrize(("mode", "codes"), [("shadow", ["shadow:own-0"]), ("off", [])])
def test_a_command_has_a_mode_like_any_gate(sandbox, mode, codes):
    adopt(sandbox, (OBJECT, {}), gates={"own-0": mode})

    assert "decision" not in stop(sandbox)
    assert sandbox.rows()[0]["reasonCodes"] == codes


@pytest.mark.parametrize(
    ("answer", "mode", "keys"),
    [({}, "block", ["systemMessage"]), (BLOCK, "block", ["decision", "reason", "systemMessage"]),
     ({}, "hint", ["systemMessage"]), (BLOCK, "shadow", [])],
    ids=["pass", "block", "hint", "shadow"],
)  # fmt: skip
def test_the_user_sees_a_commands_own_message_every_time_unless_it_only_watches(sandbox, answer, mode, keys):
    said = json.dumps(answer | {"systemMessage": "出典: 3\n引用: 1"})
    adopt(sandbox, (f"print({said!r})", {}), gates={"own-0": mode})

    for turn in "ab":
        output = stop(sandbox, turn=turn)

        assert list(output) == keys
        assert output.get("systemMessage", "出典: 3\n引用: 1") == "出典: 3\n引用: 1"
    assert "出典" not in json.dumps(sandbox.rows(), ensure_ascii=False)


@pytest.mark.parametrize("id", ["handoff", "Handoff", "own-0"])
def test_a_command_does_not_run_under_an_id_that_is_taken(sandbox, id):
    adopt(sandbox, ("", {}), (OBJECT, {"id": id}))

    answer = stop(sandbox)

    assert list(answer) == ["systemMessage"]
    assert "only the first runs" in answer["systemMessage"]


def test_a_flood_of_output_is_cut():
    ended = child.run(
        [sys.executable, "-I", "-c", "print('x' * 3_000_000)"], b"y" * 1_000_000, 60, os.environ
    )

    assert (ended.code, len(ended.out)) == (0, child.MAX_OUTPUT_BYTES)


@posix_only
def test_a_child_left_in_the_background_is_not_waited_for():
    ended = child.run(["sh", "-c", "sleep 600 & echo $!"], b"", 600, os.environ)

    assert subprocess.run(["sh", "-c", f"kill {int(ended.out)}"], check=False).returncode == 0


@posix_only
def test_a_hung_commands_children_end_with_it(sandbox):
    os.mkfifo("pipe")
    held = os.open("pipe", os.O_RDONLY | os.O_NONBLOCK)
    with pytest.raises(TimeoutError):
        child.run(["sh", "-c", "sleep 600 > pipe & wait"], b"", 0.3, os.environ)

    os.set_blocking(held, True)
    with open(held, "rb") as pipe:
        assert pipe.read() == b""


def error(code):
    return Reading(error=f"exit code {code}")


@pytest.mark.parametrize(
    ("code", "out", "err", "claude", "codex", "gemini"),
    [
        (0, BLOCK, "", BLOCKS, BLOCKS, BLOCKS),
        (0, BLOCK | {"x": 1}, "", BLOCKS, Reading(error="a block that Codex would not accept"), BLOCKS),
        (0, BLOCK | {"continue": False}, "", PASS, PASS, PASS),
        (0, {"decision": "deny", "reason": "R"}, "", PASS, PASS, BLOCKS),
        (0, {"hookSpecificOutput": {"additionalContext": "R"}}, "", BLOCKS, PASS, PASS),
        (0, "plain words", "", PASS, PASS, PASS),
        (1, BLOCK, "", BLOCKS, error(1), BLOCKS),
        (1, "", "R", error(1), error(1), error(1)),
        (2, "", "R\n", BLOCKS, BLOCKS, BLOCKS),
        (2, "", "", Reading(""), error(2), error(2)),
        (3, "", "R", error(3), error(3), BLOCKS),
        (127, "", "not found", error(127), error(127), error(127)),
        (2, "", "python3: can't open file 'a.py'", *[Reading(error="its script is missing")] * 3),
    ],
)
def test_an_answer_is_read_as_each_client_would(code, out, err, claude, codex, gemini):
    ended = Ended(code, (out if isinstance(out, str) else json.dumps(out)).encode(), err.encode())

    assert [convention.read(ended) for convention in CONVENTIONS.values()] == [claude, codex, gemini]
