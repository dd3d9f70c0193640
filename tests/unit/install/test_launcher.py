import os
import shutil
import subprocess
import sys

import pytest

from runner.hook_commands import CONVENTIONS
from sekisho.install.clients import CLIENTS
from sekisho.install.launcher import Launcher, launcher_in
from tests.support.installing import HOSTS, posix_only

FOLDERS = ["plain", "山田 太郎", "O'Neil ‘x’", "$HOME ${HOME} $CLAUDE_PROJECT_DIR", "a`b (x86) & %c%; !d  e"]
SHELLS = [
    *((host, False) for host in HOSTS),
    ("claude", True),
    *(
        pytest.param(
            host, True, marks=pytest.mark.skipif(not shutil.which("pwsh"), reason="needs PowerShell")
        )
        for host in ("codex", "gemini")
    ),
]


def run(host, python, windows):
    entry = CLIENTS[host].command_for(Launcher(str(python), host, "stop"), windows)
    argv = CONVENTIONS[host].argv(entry, {**os.environ, "CLAUDE_PROJECT_DIR": "/p"}, windows)
    return subprocess.run(argv, input="日本語", capture_output=True, encoding="utf-8", check=False)


@posix_only
@pytest.mark.parametrize(("host", "windows"), SHELLS)
def test_any_path_survives_the_clients_shell(sandbox, host, windows):
    python = sandbox.write(os.path.join(*FOLDERS, "python"), '#!/bin/sh\necho "$@"; cat\n')
    python.chmod(0o755)

    assert run(host, python, windows).stdout.split() == ["-I", "-m", "sekisho.hook", host, "stop", "日本語"]


@posix_only
@pytest.mark.parametrize(("host", "windows"), SHELLS[:3] + SHELLS[4:])
def test_a_deleted_interpreter_gives_no_exit_code_that_blocks(sandbox, host, windows):
    harmless = {"claude": (1, 127), "codex": (1, 127), "gemini": (0,)}

    assert run(host, sandbox.project / "gone" / "python", windows).returncode in harmless[host]


@pytest.mark.parametrize("folder", FOLDERS)
@pytest.mark.parametrize("host", HOSTS)
def test_a_command_is_known_again_on_either_system(host, folder):
    for windows, python in ((True, rf"C:\Users\{folder}\python.exe"), (False, f"/home/{folder}/python")):
        launcher = Launcher(python, host, "session-end", ("handoff",))
        entry = CLIENTS[host].command_for(launcher, windows)

        assert launcher_in(entry["command"], entry.get("args")) == launcher


def test_the_windows_commands():
    python = r"C:\Users\山田 太郎\env\Scripts\python.exe"

    assert [CLIENTS[host].command_for(Launcher(python, host, "stop"), True) for host in HOSTS] == [
        {"command": python, "args": ["-I", "-m", "sekisho.hook", "claude", "stop"]},
        {"command": f"& '{python}' -I -m sekisho.hook codex stop"},
        {"command": f"& '{python}' -I -m sekisho.hook gemini stop; exit 0"},
    ]


def test_claude_code_on_windows_prefers_git_bash_to_powershell():
    def shell(entry, **environ):
        return CONVENTIONS["claude"].argv({"command": "x", **entry}, {"PATH": os.curdir, **environ}, True)[0]

    assert shell({}, CLAUDE_CODE_GIT_BASH_PATH=sys.executable) == sys.executable
    assert shell({"shell": "powershell"}, CLAUDE_CODE_GIT_BASH_PATH=sys.executable) == "powershell.exe"
    assert shell({}) == "powershell.exe"


def test_gemini_fills_in_variables_before_the_shell_sees_them():
    command = {"command": "$GEMINI_PROJECT_DIR/a ${B} ${C:-c} $D"}
    argv = CONVENTIONS["gemini"].argv(command, {"GEMINI_PROJECT_DIR": "/x y", "B": "b"}, False)

    assert argv == ["bash", "-c", "'/x y'/a b c $D"]
