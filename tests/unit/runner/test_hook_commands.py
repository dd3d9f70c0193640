"""A hook command is started, and its answer is read, as its own client would."""

import json
import sys
from unittest import mock

import pytest

from runner import hook_commands
from runner.child import Ended
from runner.hook_commands import CONVENTIONS, Reading, argv_of

BLOCK = {"decision": "block", "reason": "R"}
CODEX_EXTRAS = {"continue": True, "stopReason": "", "suppressOutput": True, "systemMessage": ""}
PASS, BLOCKS = Reading(), Reading("R")
UNACCEPTABLE = Reading(error="a block that Codex would not accept")
POWERSHELL = ["powershell.exe", "-NoProfile", "-NonInteractive", "-Command"]


@pytest.fixture
def argv(sandbox, monkeypatch):
    def on(platform, host, hook, **environ):
        monkeypatch.setattr(hook_commands, "sys", mock.Mock(platform=platform))
        return argv_of(host, {"command": "check"} | hook, {"PATH": str(sandbox.project)} | environ)

    return on


def program(sandbox, name):
    path = sandbox.write(name + ".exe" * (sys.platform == "win32"), "")
    path.chmod(0o755)
    return path


@pytest.mark.parametrize(
    ("platform", "host", "hook", "environ", "expected"),
    [
        ("linux", "claude", {}, {"SHELL": "/bin/zsh"}, ["/bin/sh", "-c", "check"]),
        ("linux", "codex", {}, {"SHELL": "/bin/zsh"}, ["/bin/zsh", "-c", "check"]),
        ("linux", "codex", {}, {}, ["/bin/sh", "-c", "check"]),
        ("win32", "claude", {}, {}, [*POWERSHELL, "check"]),
        ("win32", "claude", {"shell": "bash"}, {}, ["bash", "-c", "check"]),
        ("win32", "codex", {}, {}, [*POWERSHELL, "check"]),
        ("win32", "gemini", {}, {}, [*POWERSHELL, "check; if ($LASTEXITCODE -ne 0) { exit $LASTEXITCODE }"]),
    ],
)
def test_a_command_runs_in_its_clients_shell(argv, platform, host, hook, environ, expected):
    assert argv(platform, host, hook, **environ) == expected


@pytest.mark.parametrize(("environ", "script"), [({"CLAUDE_PROJECT_DIR": "/x y"}, "/x y/a"), ({}, "/a")])
def test_claude_codes_args_need_no_shell_and_may_name_the_project(argv, environ, script):
    assert argv("linux", "claude", {"args": ["${CLAUDE_PROJECT_DIR}/a"]}, **environ) == ["check", script]


@pytest.mark.parametrize(("platform", "quoted"), [("linux", "'it'\"'\"'s'"), ("win32", "'it''s'")])
def test_gemini_quotes_its_own_variables_for_the_shell_and_no_others(argv, platform, quoted):
    hook = {"command": "$GEMINI_CWD $MINE $GEMINI_PLANS_DIR"}

    command = argv(platform, "gemini", hook, GEMINI_CWD="it's", MINE="a b")[-1]

    assert command.partition(";")[0] == f"{quoted} a b $GEMINI_PLANS_DIR"


def test_the_newer_powershell_is_preferred(sandbox, argv):
    pwsh = program(sandbox, "pwsh")

    assert pwsh.samefile(argv("win32", "codex", {})[0])


@pytest.mark.parametrize("folder", ["cmd", "mingw64/bin"])
def test_git_bash_is_found_beside_git(sandbox, argv, folder):
    git, bash = program(sandbox, f"Git/{folder}/git"), sandbox.write("Git/bin/bash.exe", "")

    found = argv("win32", "claude", {}, PATH=str(git.parent), CLAUDE_CODE_GIT_BASH_PATH="gone.exe")

    assert found == [str(bash), "-c", "check"]


def error(code):
    return Reading(error=f"exit code {code}")


@pytest.mark.parametrize(
    ("code", "out", "err", "claude", "codex", "gemini"),
    [
        (0, BLOCK, "", BLOCKS, BLOCKS, BLOCKS),
        (0, BLOCK | {"x": 1}, "", BLOCKS, UNACCEPTABLE, BLOCKS),
        (0, BLOCK | CODEX_EXTRAS, "", BLOCKS, BLOCKS, BLOCKS),
        (0, {"decision": "block"}, "", Reading(""), UNACCEPTABLE, Reading("")),
        (0, BLOCK | {"continue": False}, "", PASS, PASS, PASS),
        (0, {"decision": "deny", "reason": "R"}, "", PASS, PASS, BLOCKS),
        (0, {"hookSpecificOutput": {"additionalContext": "R"}}, "", BLOCKS, PASS, PASS),
        (0, "plain words", "", PASS, PASS, PASS),
        (1, BLOCK, "", BLOCKS, error(1), BLOCKS),
        (1, "", "R", error(1), error(1), error(1)),
        (2, "", "R\n", BLOCKS, BLOCKS, BLOCKS),
        (2, "", "", Reading(""), error(2), error(2)),
        (3, "", "R", error(3), error(3), BLOCKS),
        (126, "", "not executable", error(126), error(126), error(126)),
        (2, "", b"R\x82", *[Reading("R\ufffd")] * 3),
        (2, "", "R\ncan't open file a", *[Reading("R\ncan't open file a")] * 3),
        (2, "", "python3: can't open file 'a.py'", *[Reading(error="its script is missing")] * 3),
    ],
)
def test_an_answer_is_read_as_each_client_would(code, out, err, claude, codex, gemini):
    printed = out if isinstance(out, str) else json.dumps(out)
    ended = Ended(code, printed.encode(), err if isinstance(err, bytes) else err.encode())

    assert [convention.read(ended) for convention in CONVENTIONS.values()] == [claude, codex, gemini]
