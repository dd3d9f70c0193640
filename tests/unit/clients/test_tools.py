import pytest

from runner.hosts import kind_of, load, tool_of


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("Bash", "shell"),
        ("PowerShell", "shell"),
        ("exec_command", "shell"),
        ("run_shell_command", "shell"),
        ("Write", "edit"),
        ("apply_patch", "edit"),
        ("replace", "edit"),
        ("Grep", "read"),
        ("read_file", "read"),
        ("Task", "agent"),
        ("Skill", "agent"),
        ("spawn_agent", "agent"),
        ("TaskOutput", "poll"),
        ("write_stdin", "poll"),
        ("AskUserQuestion", "ask"),
        ("mcp__desk__AskUserQuestion", "ask"),
        ("ExitPlanMode", "plan"),
        ("TodoWrite", "other"),
        ("mcp__tracker__create_issue", "other"),
        ("", "other"),
    ],
)
def test_kind(name: str, kind: str) -> None:
    assert kind_of(name) == kind


@pytest.mark.parametrize(
    "output",
    [
        "The user doesn't want to proceed with this tool use.",
        "Permission to use Bash with command rm -r out has been denied.",
        "Claude requested permissions to write to a.py, but you haven't granted it yet.",
        "Claude requested permissions to edit .git/config, which is a sensitive file.",
        "This command requires approval",
        "This Bash command contains multiple operations that require approval: git push",
        "Writing to this folder needs approval, because git could run what is in it.",
        "Permission for this action was denied by a safety check.",
        "PreToolUse:Bash hook error: not on this branch",
        "[Request interrupted by user for tool use]",
        "exec command rejected by user",
        "exec command aborted by user after 3 s",
        'exec_command failed: Rejected("not allowed here")',
        "approval policy is Never; reject command",
        "failed in sandbox: exit code 1",
        "Command was cancelled by user before it could complete.",
        "[Operation Cancelled] Reason: Operation cancelled.",
        "Tool execution blocked: not on this branch",
        "rm in '/etc' was blocked. Only the working directory may be changed.",
        "Permission for this tool use was denied.",
        "Tool execution denied by policy.",
        "bind: Operation not permitted",
        "touch: cannot touch '/etc/x': Read-only file system",
        "[Operation Cancelled] Reason: User did not allow tool call",
    ],
)
def test_a_refusal_is_denied_only_when_the_call_failed(output: str) -> None:
    assert tool_of("Bash", "x", output, is_error=True).denied
    assert not tool_of("Read", "notes.md", output, is_error=False).denied


def test_an_ordinary_failure_is_not_denied() -> None:
    assert not tool_of("Bash", "git push", "! [rejected] main -> main", is_error=True).denied


def test_an_unknown_client_is_refused() -> None:
    with pytest.raises(ValueError, match="cursor"):
        load("cursor")
