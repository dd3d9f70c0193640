"""The clients. All that is particular to one of them lives in its module, which is loaded on demand."""

from __future__ import annotations

from gates.turn import Tool

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Mapping
    from typing import Protocol

    from gates.turn import ToolKind
    from runner.event import Answer, Event, EventKind
    from runner.hosts.common import Entry, Parser, Sort
    from runner.jsonio import Json

    class Host(Protocol):
        """A client's module: its hook contract, and the one reader of its transcripts."""

        TITLE: str
        EVENTS: dict[EventKind, str]
        HISTORY: tuple[str, ...]  # where transcripts lie, as globs under `folder`
        OPENER: str  # the kind of entry with which every turn begins
        CUMULATIVE: bool  # the payload's reply holds all of the turn's text
        CALL_KEYS: Json  # the keys that `calls_in` reads, nested as in a row; empty for all

        def folder(self, environ: Mapping[str, str]) -> str: ...
        def read_event(self, kind: EventKind, payload: Json, environ: Mapping[str, str]) -> Event: ...
        def render(self, kind: EventKind, answer: Answer) -> Json: ...

        def wrote(self, row: Json) -> bool:
            """Whether a row from the top of a file shows it to be this client's transcript."""

        def project_of(self, transcript: str) -> str:
            """The folder that a transcript is about, where the client keeps that outside its rows."""

        def sort(self, line: bytes) -> Sort:
            """What a line is, by its bytes alone. UNKNOWN is never wrong, only slow."""

        def entry_of(self, row: Json) -> Entry | None:
            """What a row means for the conversation."""

        def calls_in(self, lines: Iterable[bytes], parse: Parser) -> Iterator[Tool]:
            """The calls in a turn's lines. Both run from the latest to the earliest."""


NAMES = ("claude", "codex", "gemini")

# One table for all clients, because a stored case names its tools but not its client.
_TOOLS: dict[ToolKind, str] = {
    "shell": "bash powershell monitor exec_command shell shell_command local_shell container.exec"
    " run_shell_command",
    "edit": "edit multiedit write notebookedit apply_patch replace write_file",
    "read": "read notebookread grep glob ls lsp webfetch websearch toolsearch view_image list_dir grep_files"
    " read_file read_many_files list_directory grep_search search_file_content web_fetch web_search"
    " google_web_search",
    "agent": "task agent skill slashcommand workflow sendmessage teamcreate spawn_agent send_input"
    " send_message resume_agent wait_agent followup_task exec js_repl delegate_to_agent invoke_agent"
    " activate_skill codebase_investigator generalist",
    "poll": "taskoutput bashoutput agentoutputtool write_stdin wait read_background_output",
    "ask": "askuserquestion request_user_input ask_user",
    "plan": "enterplanmode exitplanmode enter_plan_mode exit_plan_mode",
}
_KINDS = {name: kind for kind, names in _TOOLS.items() for name in names.split()}

_REFUSALS = (
    # By the user
    "user doesn't want to",
    "tool use was rejected",
    "to tell you how to proceed",
    "interrupted by user",
    "rejected by user",
    "aborted by user",
    "cancelled by user",
    "cancelled by the user",
    "user denied",
    "user did not allow",
    "[operation cancelled]",
    # By a rule or a hook
    "has been denied",
    "was denied",
    "denied by",
    "claude requested permissions",
    "requires approval",
    "require approval",
    "needs approval",
    "was blocked",
    "blocked by",
    "execution blocked",
    "pretooluse",
    "approval policy",
    "rejected(",
    # By a sandbox
    "operation not permitted",
    "read-only file system",
    "sandbox_violations",
    "sandbox denied",
    "sandbox(denied",
    "failed in sandbox",
)


def load(name: str) -> Host:
    if name not in NAMES:
        raise ValueError(f"unknown client: {name}")
    return __import__(f"{__name__}.{name}", fromlist=["*"])


def tool_of(name: str, input: str, output_tail: str, is_error: bool) -> Tool:
    """A call by any client's name for it."""
    denied = is_error and any(map(output_tail.lower().__contains__, _REFUSALS))
    return Tool(kind_of(name), input, output_tail, is_error, denied, name)


def kind_of(name: str) -> ToolKind:
    # An MCP tool is `mcp__server__tool`, and front ends wrap the built-in tools that way.
    return _KINDS.get(name.lower()) or _KINDS.get(name.rpartition("__")[2].lower(), "other")
