"""The registered commands, started as the clients start them on Windows."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from sekisho.install.clients import CLIENTS
from sekisho.install.launcher import Launcher
from tests.support.environments import LinkedEnvironment
from tests.support.installing import Settings
from tests.support.sandbox import FAULTY_JA, stop_payload

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="needs Windows, or `nox -s windows`")


def assert_blocks_in_japanese(command, sandbox):
    payload = json.dumps(stop_payload(FAULTY_JA), ensure_ascii=False).encode()
    done = subprocess.run(command, input=payload, capture_output=True, check=False)

    assert (done.returncode, done.stderr) == (0, b"")
    assert "貼り付けてください" in json.loads(done.stdout.decode("ascii"))["reason"]
    assert [row["verdict"] for row in sandbox.rows()] == ["block"]


def test_claude_code_starts_the_hook_from_a_path_with_spaces_and_japanese(sandbox):
    # The second byte of 表 in code page 932 is a backslash.
    python = LinkedEnvironment(sandbox.root / "山田 太郎 (表) & co").python
    subprocess.run([python, "-m", "sekisho", "install", "--host", "claude"], check=True)

    (entry,) = Settings("claude").entries()

    assert Path(entry["command"]) == python
    assert_blocks_in_japanese([entry["command"], *entry["args"]], sandbox)
    assert sandbox.cli_process("doctor").returncode == 0


def test_the_command_for_codex_also_runs_in_cmd_when_its_path_has_no_spaces(sandbox):
    """Codex uses PowerShell, and falls back on cmd.exe."""
    with tempfile.TemporaryDirectory(prefix="山田表", dir=os.environ["SYSTEMDRIVE"] + os.sep) as folder:
        launcher = Launcher(str(LinkedEnvironment(folder).python), "codex", "stop")
        command = CLIENTS["codex"].command_for(launcher, windows=True)["command"]

        assert_blocks_in_japanese(f'cmd.exe /C "{command}"', sandbox)
