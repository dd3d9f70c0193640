import json
import sys

import pytest
import tomlkit

from runner.adopted import seconds_of
from runner.call import Deadline
from sekisho.hook import respond
from tests.support.sandbox import FAULTY, GOOD, as_bytes, stop_payload

OBJECT = 'print(\'{"decision": "block", "reason": "Cite a source."}\')'
BLOCK = {"decision": "block", "reason": "R"}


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
    assert sandbox.rows()[0]["findings"][1]["form"] == "command"


def test_a_commands_reason_goes_out_as_written_in_either_language(sandbox):
    adopt(sandbox, (OBJECT, {}))

    assert "## own-0\nCite a source." in stop(sandbox, "直しました。")["reason"]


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


def test_the_hooks_time_grows_by_that_of_the_slowest_command(sandbox):
    adopt(sandbox, ("", {"timeout": 50}), ("", {"timeout": 70}))
    deadline = Deadline()
    before = deadline.at

    respond(["claude", "stop"], as_bytes(stop_payload(GOOD)), sandbox.home, deadline)

    assert deadline.at == before + 70


@pytest.mark.parametrize(
    ("written", "seconds"),
    [({}, 60), ({"timeout": 0}, 60), ({"timeout": 0.5}, 0.5), ({"timeout": float("inf")}, 86_400)],
)
def test_a_timeout_is_the_owners_up_to_a_day_or_else_the_clients(written, seconds):
    assert seconds_of(written, "gemini") == seconds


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
    adopt(sandbox, (f"open('ran', 'w'); {OBJECT}", {}), gates={"own-0": mode})

    assert "decision" not in stop(sandbox)
    assert sandbox.rows()[0]["reasonCodes"] == codes
    assert (sandbox.project / "ran").exists() == (mode != "off")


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


def test_the_messages_of_several_commands_take_a_line_each(sandbox):
    adopt(sandbox, *[(f"print({json.dumps({'systemMessage': said})!r})", {}) for said in ("a", 1, "b")])

    assert stop(sandbox) == {"systemMessage": "a\nb"}


@pytest.mark.parametrize("id", ["handoff", "Handoff", "own-0"])
def test_a_command_does_not_run_under_an_id_that_is_taken(sandbox, id):
    adopt(sandbox, ("", {}), (OBJECT, {"id": id}))

    answer = stop(sandbox)

    assert list(answer) == ["systemMessage"]
    assert "only the first runs" in answer["systemMessage"]
