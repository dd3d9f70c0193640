"""What `install` registers, as each real client runs it."""

import json
import shlex
import shutil
import subprocess
import sys

import pytest

from tests.e2e.clients import Codex
from tests.support.environments import LinkedEnvironment
from tests.support.installing import Settings, hook, stop_hooks
from tests.support.sandbox import FAULTY, GOOD

TASK = "Fix the broken import."
OLD_HOOK = """
import json, sys
session = json.load(sys.stdin)["session_id"]
print(json.dumps({"decision": "block", "reason": f"Name the ticket for {session}"}))
"""


def test_doctor_is_content_after_a_real_session(client, sandbox):
    client.converse(TASK, FAULTY, GOOD)

    doctor = sandbox.cli_process("doctor")

    assert doctor.returncode == 0, doctor.stdout.decode()
    assert client.verdicts() == ["block", "skipped"]


def test_after_uninstall_the_client_is_as_it_was(client, sandbox):
    assert sandbox.cli_process("uninstall", "--host", client.name).returncode == 0

    assert len(client.converse(TASK, FAULTY).turns) == 1
    assert client.verdicts() == []


@pytest.mark.parametrize("removed", ["package", "environment"])
def test_a_removed_installation_locks_nobody_out(bare_client, sandbox, removed):
    folder = sandbox.root / "山田 太郎's env"
    environment = LinkedEnvironment(folder)
    install = [environment.python, "-m", "sekisho", "install", "--host", bare_client.name]
    subprocess.run(install, check=True)
    assert len(bare_client.converse(TASK, FAULTY, GOOD).turns) == 2

    if removed == "package":
        environment.link.unlink()
    else:
        shutil.rmtree(folder)

    assert len(bare_client.converse(TASK, FAULTY, GOOD).turns) == 1
    doctor = sandbox.cli_process("doctor", "--json")
    assert doctor.returncode == 1
    assert "太郎" in json.dumps(json.loads(doctor.stdout), ensure_ascii=False)


def test_an_adopted_hook_shares_the_message_and_the_budget(bare_client, sandbox):
    command = shlex.join([sys.executable, str(sandbox.write("my hooks/ticket.py", OLD_HOOK))])
    settings = Settings(bare_client.name)
    settings.write(settings.json | stop_hooks(hook(command), event=settings.stop))
    bare_client.install("--adopt", "ticket.py")

    # Left to itself, that hook would send every reply back for ever.
    _, rewrite = bare_client.converse(TASK, FAULTY, GOOD).turns

    assert bare_client.verdicts() == ["block", "skipped"]
    message = rewrite.partition("it approves nothing")[2].partition("wait for the answer")[0]
    assert "## handoff" in message
    assert f"Name the ticket for {sandbox.rows()[0]['sessionId']}" in message


@pytest.mark.parametrize("bare_client", [Codex], ids=[Codex.name], indirect=True)
def test_a_hook_in_codexs_config_is_adopted_and_given_back(bare_client, sandbox):
    script = sandbox.write("note.sh", f"echo ran >> {shlex.quote(str(sandbox.project / 'runs'))}\n")
    config = sandbox.user / ".codex/config.toml"
    tables = f'[[hooks.Stop]]\n[[hooks.Stop.hooks]]\ntype = "command"\ncommand = "sh {script}"\n'
    config.write_text(config.read_text() + tables)

    def runs_in_one_reply():
        runs = sandbox.write("runs", "")
        bare_client.converse(TASK, GOOD)
        return runs.read_text().count("ran")

    bare_client.install("--adopt", "note.sh")
    assert (runs_in_one_reply(), bare_client.verdicts()) == (1, ["pass"])

    assert sandbox.cli_process("uninstall", "--host", "codex").returncode == 0
    assert (runs_in_one_reply(), bare_client.verdicts()) == (1, ["pass"])
