"""Whatever is wrong in a file or a payload, no hook records an error and no command ends in a traceback."""

import json
import tempfile
from pathlib import Path
from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from runner.child import Ended
from runner.settings import Settings as Defaults
from runner.settings_file import CHECKS
from runner.storage import rows_backward, timestamp
from sekisho.hook import STEPS
from tests.support.damage import as_json, as_lines, as_toml, damaged, torn
from tests.support.installing import HOSTS, Settings, hook, stop_hooks
from tests.support.ledgers import older_row, own_row
from tests.support.sandbox import FAULTY, Sandbox, clean_environment
from tests.support.transcripts import CLIENTS, Claude, Codex

CORRECTION = "No, that's wrong. Never use tabs in this repository."
ENDLESS = "Keep improving it until it is perfect."
CLAIM = "All tests pass. Please run `pytest` and paste the output."

randoms = st.randoms(use_true_random=True)
clients = st.sampled_from([*CLIENTS, lambda **options: Codex(legacy=True, **options)])
# Each example runs several commands.
fewer = settings(max_examples=settings().max_examples // 4)


@pytest.fixture
def new_user(sandbox, monkeypatch):
    """Makes a sandbox for one example. Nothing is left running behind it."""
    monkeypatch.setattr("sekisho.report.refresh.start_in_background", mock.Mock())
    monkeypatch.setattr("sekisho.cli.install.start_in_background", mock.Mock())

    def make():
        box = Sandbox(Path(tempfile.mkdtemp(dir=sandbox.root)))
        for name, value in clean_environment(box.user).items():
            monkeypatch.setenv(name, value)
        monkeypatch.chdir(box.project)
        return box

    return make


def conversation(client, box):
    log = client(folder=box.project).prompt("Fix the import").edit("app.py").shell("pytest", "1 failed", True)
    log.reply(CLAIM).feedback().denied("git push").interrupt()
    return log.prompt(CORRECTION).edit("app.py").shell("pytest", "2 passed").reply(CLAIM)


def payloads(log, path):
    common = {"source": "startup", "permission_mode": "default", "agent_id": ""}
    return {
        "session-start": log.prompt_payload(path, "", **common),
        "prompt": log.prompt_payload(path, f"{CORRECTION} {ENDLESS}", **common),
        "stop": log.stop_payload(path, CLAIM, background_tasks=[{"status": "completed"}], **common),
        "session-end": log.prompt_payload(path, "", reason="exit"),
    }


def run_hooks(box, log, path="", spoil=lambda payload: payload):
    answers = {kind: box.hook(kind, spoil(payloads(log, path)[kind]), host=log.HOST) for kind in STEPS}
    logs = (box.home.ledger, box.home.prompt_ledger, box.home.error_log)
    rows = [row for file in logs for row in rows_backward(file) if row.get("host") == log.HOST]
    assert [
        (row["reasonCodes"], row.get("errors")) for row in rows if "error:" in str(row["reasonCodes"])
    ] == []
    return answers


def run_commands(box, *commands, input=None):
    """The sandbox lets any exception through."""
    for command in commands:
        result = box.cli(*command.split(), input=input)
        assert result.exit_code in (0, 1, 2)
        assert "\x1b" not in result.output
        if "--json" in command and result.exit_code != 2:
            json.loads(result.stdout, parse_constant=pytest.fail)


@given(clients, randoms)
def test_payloads(new_user, client, random):
    box = new_user()
    log = conversation(client, box)

    run_hooks(box, log, log.save(box.user), lambda payload: as_json(damaged(payload, random), random))


@given(clients, randoms)
def test_transcripts_in_the_hook(new_user, client, random):
    box = new_user()
    log = conversation(client, box)
    path = box.write("log.jsonl", as_lines(damaged(log.rows, random, times=20), random))

    run_hooks(box, log, path)


@fewer
@given(clients, randoms)
def test_transcripts_in_commands(new_user, client, random):
    box = new_user()
    log = conversation(client, box)
    log.save(box.user).write_bytes(as_lines(damaged(log.rows, random, times=30), random))

    run_commands(
        box, "replay --save", "replay --diff --json", "report --by-project --html r.html", "report --json"
    )


@fewer
@given(randoms)
def test_ledgers(new_user, random):
    box = new_user()
    rows = [older_row(), older_row(kind="ask", blockedBy=None), own_row(mode="shadow"), own_row()]
    rows.insert(0, own_row(reasonCodes=["error:handoff"], errors={"handoff": "ValueError"}, project="p"))
    marks = [
        {"v": 1, "ts": timestamp(), "id": row["id"], "gate": "handoff", "mark": "wrong"} for row in rows[3:]
    ]
    case = {"v": 1, "id": rows[-1]["id"], "prompt": "Fix it", "reply": FAULTY, "tools": [{"name": "Bash"}]}
    for file, content in (("ledger.jsonl", rows), ("prompts.jsonl", rows[:1]), ("errors.jsonl", rows[:1])):
        box.write(box.dir / file, as_lines(damaged(content, random, times=6), random))
    box.write(box.dir / "marks.jsonl", as_lines(damaged(marks, random), random))
    box.write(box.dir / "cases" / f"{case['id']}.json", as_json(damaged(case, random), random))

    run_commands(box, "why", "why --json", "audit --all", "audit --json", "wrong", "doctor", "report")
    run_commands(box, "audit --review --all", input="r\nw\n" * 3)
    run_commands(box, "audit --export out.jsonl", "prune")
    run_hooks(box, Claude(folder=box.project))


@fewer
@given(randoms)
def test_the_owners_settings(new_user, random):
    box = new_user()
    values = {key: getattr(Defaults, key) for key in CHECKS} | {
        "client": "shop",
        "gates": {"handoff": "block"},
    }
    values["stop_commands"] = [
        {"id": "mine", "command": "no-such-hook", "timeout": 5, "project": "elsewhere"}
    ]
    # A command that is run and fails is rightly an error, so this one is for another client.
    values = damaged(values, random, times=8)
    if isinstance(commands := values.get("stop_commands"), list):
        values["stop_commands"] = [
            each | {"host": "codex"} if isinstance(each, dict) else each for each in commands
        ]
    box.configure(torn(as_toml(values), random) if random.randrange(10) == 9 else as_toml(values))

    log = conversation(Claude, box)
    run_hooks(box, log, log.save(box.user))
    run_commands(box, "gates", "doctor", "learn list", "trust")
    run_commands(box, "check", "check --prompt", input=f"{FAULTY} {ENDLESS}")


@fewer
@given(randoms)
def test_the_pause_and_other_notes(new_user, random):
    box = new_user()
    Settings("claude").install()
    log = conversation(Claude, box)
    log.save(box.user)
    run_commands(box, "report", "pause 1h")
    for file in sorted(box.dir.rglob("*.json")):
        file.write_bytes(as_json(damaged(json.loads(file.read_bytes()), random), random))

    run_hooks(box, log)
    run_commands(box, "pause", "report", "uninstall --host claude", "pause off")


@fewer
@given(st.sampled_from(HOSTS), randoms)
def test_a_clients_settings(new_user, monkeypatch, host, random):
    box = new_user()
    # The trial runs would take most of the time, and they have tests of their own.
    monkeypatch.setattr("runner.child.run", lambda *_: Ended(1))
    monkeypatch.setattr("sekisho.cli.install.probe", mock.Mock(failure_of=lambda *_: None))
    file = Settings(host)
    others = hook("no-such-gate.sh", timeout=5, name="mine"), [hook("no-such-node", args=["stop-gate.mjs"])]
    file.write(stop_hooks(*others, event=file.stop) | {"hooksConfig": {"enabled": True, "disabled": ["x"]}})
    file.install()
    file.write(as_json(damaged(file.json, random, times=5), random))

    run_hooks(box, CLIENTS[HOSTS.index(host)](folder=box.project))
    install = f"install --host {host}"
    run_commands(box, "doctor --json", f"{install} --migrate --dry-run", f"{install} --adopt no-such-gate.sh")
    run_commands(box, f"uninstall --host {host}")
