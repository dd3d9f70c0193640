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
# What `redact` knows a secret by, when it has no shape of its own.
_LABELS = (
    "pass", "pwd", "secret", "token", "key", "bearer", "basic", "credential",
    "パスワード", "トークン", "キー", "シークレット",
)  # fmt: skip
_SECOND_WORDS = ("key", "basic")  # of "API key" and "Authorization: Basic"
_QUOTES = "\"'`「"
_BEFORE_A_VALUE = (" ", ":", "=", "：", "は", "を", "、")
_SECRET_CHARS = 250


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
    head = text[: _boundary_before(text, KEPT_CHARS)]
    before, opened, key = head.rpartition("-----BEGIN ")
    return before if opened and "-----END " not in key else head


def _tail(text: str) -> str:
    start = _boundary_after(text, len(text) - KEPT_CHARS)
    inside_a_key = text.rfind("-----BEGIN ", 0, start) > text.rfind("-----END ", 0, start)
    return text[start:].partition("-----END ")[2] if inside_a_key else text[start:]


def _boundary_before(text: str, end: int) -> int:
    if (line_end := text.rfind("\n", 0, end)) > 0:
        return line_end
    while (end := text.rfind(" ", 0, end)) > 0:
        if not _parts_a_secret(text, end):
            return end
    return 0


def _boundary_after(text: str, start: int) -> int:
    if line_start := text.find("\n", start, -1) + 1:
        return line_start
    while start := text.find(" ", start) + 1:
        if not _parts_a_secret(text, start):
            return start
    return len(text)


def _parts_a_secret(text: str, cut: int) -> bool:
    """Whether `cut` may fall within `api key = value`, or within the quotes of `password: "a b c"`."""
    before = text[max(cut - _SECRET_CHARS, 0) : cut]
    before_quote = before[: max(0, *map(before.rfind, _QUOTES))]
    return (
        _ends_in_a_label(before)
        or (before_quote.endswith(_BEFORE_A_VALUE) and _ends_in_a_label(before_quote))
        or text[cut : cut + 5].lower().startswith(_SECOND_WORDS)
    )


def _ends_in_a_label(text: str) -> bool:
    last_words = " ".join(text.rsplit(maxsplit=2)[-2:]).lower()
    return any(map(last_words.__contains__, _LABELS))
