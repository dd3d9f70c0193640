"""What the clients' modules share. Nothing that a client wrote is trusted to have the right shape."""

from __future__ import annotations

import os

from gates.base import Record
from runner.event import SIGNATURE, Event

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping
    from typing import Final, Literal

    from runner.event import Answer, EventKind
    from runner.jsonio import Json

    Parser = Callable[[bytes], Json | None]
    Sort = Literal[0, 1, 2, 3]
    EntryKind = Literal[
        "session",  # a header; `id` names the conversation that a fork descends from
        "subagent",  # a header, of a file that is not a main conversation
        "start",  # a turn begins, and every prompt until the next one belongs to it
        "prompt",  # typed by a human
        "interjection",  # the same, while the agent was working
        "machine",  # a turn that no human asked for
        "note",  # words that the client added, such as the body of a slash command
        "agent",  # the agent wrote text, called a tool, or both
        "copy",  # the client recorded the agent's earlier words again, after the prompt that led to them
        "result",  # a tool answered
        "feedback",  # a Stop hook sent the reply back
        "interrupt",
    ]

# How a line is sorted by its bytes.
NOISE: Final = 0  # no part of the conversation
WORK: Final = 1  # calls, results or thinking, without text
SPEECH: Final = 2  # the agent's, and may hold text
UNKNOWN: Final = 3

COMMON_EVENTS: dict[EventKind, str] = {
    "stop": "Stop",
    "prompt": "UserPromptSubmit",
    "session-start": "SessionStart",
    "session-end": "SessionEnd",
}

# Ends a string that was too long to read.
CLIPPED = " […]"

_MACHINE_TAGS = (
    "<task-notification",
    "<teammate-message",
    "<subagent_notification",
    "<hook_prompt",
    "Stop hook feedback:",
)


class Entry(Record):
    """A transcript row in terms that are the same for every client.

    `time` is as the client wrote it: ISO 8601, or epoch milliseconds. `key` is the client's id for the
    turn. `last` is the last block of `text`, and `calls` says that the row holds a tool call.
    """

    __slots__ = ("kind", "text", "id", "time", "last", "calls", "key", "plan", "session", "folder")

    def __init__(
        self,
        kind: EntryKind,
        text: str = "",
        id: str = "",
        time: object = None,
        last: str = "",
        calls: bool = False,
        key: str = "",
        plan: bool = False,
        session: str = "",
        folder: str = "",
    ) -> None:
        self.kind = kind
        self.text = text
        self.id = id
        self.time = time
        self.last = last
        self.calls = calls
        self.key = key
        self.plan = plan
        self.session = session
        self.folder = folder


def string(value: object) -> str:
    return value if isinstance(value, str) else ""


def usable_path(value: object) -> str:
    path = string(value)
    try:
        return "" if b"\0" in os.fsencode(path) else path
    except UnicodeError:
        return ""


def mapping(value: object) -> Json:
    return value if isinstance(value, dict) else {}


def mappings(value: object) -> list[Json]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def texts(content: object) -> list[str]:
    """The text blocks of a message's content, which may also be a bare string."""
    if isinstance(content, str):
        return [content]
    return [text for block in mappings(content) if (text := string(block.get("text")))]


def without_leading_tags(text: str, names: tuple[str, ...]) -> str:
    """`text` without the elements that a front end put before the user's words."""
    text, start = text.strip(), 0
    while text.startswith("<", start):
        name = text[start + 1 : start + 40].partition(">")[0]
        end = text.find(f"</{name}>", start) if name in names else -1
        if end < 0:
            break
        start = end + len(f"</{name}>")
        while text[start : start + 1].isspace():
            start += 1
    return text[start:]


def is_from_machine(prompt: str) -> bool:
    return prompt.lstrip().startswith((*_MACHINE_TAGS, SIGNATURE))


def home_folder(environ: Mapping[str, str]) -> str:
    return environ.get("USERPROFILE" if os.name == "nt" else "HOME") or os.path.expanduser("~")


def common_event(payload: Json, project: str = "") -> Event:
    """The fields that all clients spell alike."""
    prompt = string(payload.get("prompt"))
    return Event(
        session_id=string(payload.get("session_id")),
        folder=usable_path(project) or usable_path(payload.get("cwd")),
        transcript=os.path.expanduser(usable_path(payload.get("transcript_path"))),
        prompt=prompt,
        # The transcript lags, so where the key is missing there is nothing safe to judge.
        reply=string(payload.get("last_assistant_message")),
        rewriting=payload.get("stop_hook_active") not in (None, False, "", "false"),
        plan_mode=payload.get("permission_mode") == "plan",
        by_machine=bool(payload.get("agent_id")) or is_from_machine(prompt),
        source=string(payload.get("source")),
    )


def common_output(event_name: str, kind: EventKind, answer: Answer, fit: Callable[[str], str]) -> Json:
    """Only keys that every client knows: Codex drops an answer that has any other."""
    output: Json = {}
    if answer.block and kind in ("stop", "prompt"):
        output = {"decision": "block", "reason": fit(answer.block)}
    # On the reply event, context would make Claude Code rewrite outside the budget.
    elif answer.context and kind in ("prompt", "session-start"):
        output = {
            "hookSpecificOutput": {"hookEventName": event_name, "additionalContext": fit(answer.context)}
        }
    if answer.notice and kind != "session-end":
        output["systemMessage"] = fit(answer.notice)
    return output


def fitted(text: str, limit: int, encoding: str) -> str:
    """`text` in at most `limit` bytes. Lone surrogates go too, because Codex refuses their escapes."""
    if 4 * len(text) <= limit:
        encoding = "utf-8"  # it fits in any, and this one needs no import
    data = text.encode(encoding, "replace")
    if len(data) <= limit:
        return data.decode(encoding)
    return data[: limit - len("…".encode(encoding))].decode(encoding, "ignore") + "…"
