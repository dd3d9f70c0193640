import pytest

from runner.hosts import load, tool_of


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
    assert tool_of(name).kind == kind


@pytest.mark.parametrize(
    "output",
    [
        "The user doesn't want to proceed with this tool use.",
        "Permission to use Bash with command rm -r out has been denied.",
        "Claude requested permissions to write to a.py, but you haven't granted it yet.",
        "exec command rejected by user",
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
