"""Makes a Tool of a call and its result, cut so that no secret loses the part by which it is known."""

from __future__ import annotations

from runner import jsonio
from runner.hosts import kind_of, tool_of
from runner.hosts.common import CLIPPED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gates.turn import Tool

KEPT_CHARS = 2_000

_SUBJECTS = (
    "command", "cmd", "file_path", "absolute_path", "notebook_path", "pattern", "url", "query", "path",
    "dir_path", "skill", "description", "message", "prompt",
)  # fmt: skip
_LOGS = (".output", ".log", ".out", ".txt")
_LABELS = (
    "pass",
    "pwd",
    "secret",
    "token",
    "key",
    "bearer",
    "basic",
    "credential",
    "パスワード",
    "トークン",
    "キー",
)


def subject_of(arguments: object) -> str:
    """A call's command or path, or failing that all its arguments."""
    if isinstance(arguments, str):
        return arguments
    if not isinstance(arguments, dict):
        return ""
    for key in _SUBJECTS:
        if (value := arguments.get(key)) is None:
            continue
        if isinstance(value, str):
            return value
        if isinstance(value, list) and value and all(isinstance(word, str) for word in value):
            return _script_of(value)
    try:
        return jsonio.dump(arguments).decode()
    except RecursionError:
        return ""


def shows_output(name: str, subject: str) -> bool:
    """False where a successful call only echoes a file, which says nothing about the work."""
    kind = kind_of(name)
    return subject.endswith(_LOGS) if kind == "read" else kind != "edit"


def call_of(name: str, subject: str, output: str = "", is_error: bool = False) -> Tool:
    if output and (output.endswith(CLIPPED) or not (is_error or shows_output(name, subject))):
        output = ""
    if len(subject) > 2 * KEPT_CHARS:
        subject = f"{_head(subject)}\n…\n{_tail(subject)}"
    if len(output) <= KEPT_CHARS:
        return tool_of(name, subject, output, is_error)
    tool = tool_of(name, subject, _tail(output), is_error)
    # A refusal comes first, and the user's reason after it may be long.
    tool.denied |= tool_of(name, "", output[:300], is_error).denied
    return tool


def _script_of(words: list[str]) -> str:
    through_a_shell = len(words) > 2 and words[-2].lower() in ("-c", "-lc", "-command", "/c")
    return words[-1] if through_a_shell else " ".join(words)


def _head(text: str) -> str:
    head = text[:KEPT_CHARS]
    head = head.rpartition("\n")[0] or head.rpartition(" ")[0]
    before, opened, key = head.rpartition("-----BEGIN ")
    return before if opened and "-----END " not in key else head


def _tail(text: str) -> str:
    if len(text) <= KEPT_CHARS:
        return text
    start = _boundary_after(text, len(text) - KEPT_CHARS)
    inside_a_key = text.rfind("-----BEGIN ", 0, start + 10) > text.rfind("-----END ", 0, start)
    return text[start:].partition("-----END ")[2] if inside_a_key else text[start:]


def _boundary_after(text: str, start: int) -> int:
    if line_start := text.find("\n", start, -1) + 1:
        return line_start
    # Within a line, the words after "password:" or "Bearer" leave with their label.
    while start := text.find(" ", start) + 1:
        before = " ".join(text[max(start - 200, 0) : start].lower().split()[-2:])
        if not any(label in before for label in _LABELS):
            return start
    return len(text)
