"""Gemini CLI. It sends a hook's reason back as a prompt, and writes a message again whenever it changes."""

from __future__ import annotations

import os

from runner.event import SIGNATURE
from runner.hosts.common import (
    COMMON_EVENTS,
    NOISE,
    UNKNOWN,
    Entry,
    common_event,
    common_output,
    fitted,
    home_folder,
    mapping,
    mappings,
    string,
    texts,
    without_leading_tags,
)
from runner.storage import read_bytes, rows_backward

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Mapping

    from gates.turn import Tool
    from runner.event import Answer, Event, EventKind
    from runner.hosts.common import Parser, Sort
    from runner.jsonio import Json

TITLE = "Gemini CLI"
EVENTS: dict[EventKind, str] = COMMON_EVENTS | {"stop": "AfterAgent", "prompt": "BeforeAgent"}
HISTORY = ("tmp/*/chats/*.jsonl",)
OPENER = "prompt"
CUMULATIVE = True
CALL_KEYS: Json = {"toolCalls": None}

_MAX_UTF16_BYTES = 2 * 60_000
_NO_TEXT = "[no response text]"
_BLOCKED = "Agent execution blocked: "
_CUT_SHORT = "[The previous response was interrupted"
_ATTACHED = "--- Content from referenced files ---"
_CONTEXT_TAGS = ("hook_context",)
_OWN_WORDS = (
    "<session_context>",
    "<state_snapshot>",
    "[System: ",
    "System: Potential loop",
    "I ran the following shell command:",
    "Here is the user's editor",
    "Here is a summary of changes",
)


def folder(environ: Mapping[str, str]) -> str:
    return os.path.join(environ.get("GEMINI_CLI_HOME") or home_folder(environ), ".gemini")


def read_event(kind: EventKind, payload: Json, environ: Mapping[str, str]) -> Event:
    event = common_event(payload, environ.get("GEMINI_PROJECT_DIR", ""))
    event.prompt = _as_typed(event.prompt)
    reply = string(payload.get("prompt_response"))
    event.reply = "" if reply == _NO_TEXT else reply
    if kind == "prompt" and not event.by_machine:
        event.by_machine = _is_ours(event.prompt) or _is_last_reason(event)
    return event


def render(kind: EventKind, answer: Answer) -> Json:
    return common_output(EVENTS[kind], kind, answer, lambda text: fitted(text, _MAX_UTF16_BYTES, "utf-16-le"))


def wrote(row: Json) -> bool:
    return "projectHash" in row or "$set" in row or row.get("type") == "gemini"


def project_of(transcript: str) -> str:
    marker = os.path.join(os.path.dirname(os.path.dirname(transcript)), ".project_root")
    try:
        return (read_bytes(marker, 1 << 16) or b"").decode("utf-8-sig", "replace").strip()
    except OSError:
        return ""


def sort(line: bytes) -> Sort:
    # A result is also written into its call, which is where it is read.
    is_result = line.find(b'"type":"user","content":[{"functionResponse"', 0, 200) >= 0
    return NOISE if is_result or line.startswith(b'{"$') else UNKNOWN


def entry_of(row: Json) -> Entry | None:
    kind, content = row.get("type"), row.get("content")
    if kind == "gemini":
        return _agent_entry(row, content)
    if kind == "user":
        return None if any("functionResponse" in part for part in mappings(content)) else _user_entry(row)
    if kind == "warning" and string(content).startswith(_BLOCKED):
        return Entry("feedback", string(content).removeprefix(_BLOCKED).strip())
    if kind == "info" and string(content).startswith("Request cancelled"):
        return Entry("interrupt")
    if "projectHash" in row:
        id = string(row.get("sessionId"))
        return Entry("subagent") if row.get("kind") == "subagent" else Entry("session", id=id, session=id)
    return None


def calls_in(lines: Iterable[bytes], parse: Parser) -> Iterator[Tool]:
    from runner.hosts.calls import call_of, subject_of

    seen: set[str] = set()
    for line in lines:
        for call in reversed(mappings((parse(line) or {}).get("toolCalls"))):
            id, name = string(call.get("id")), string(call.get("name"))
            if id and id in seen:
                continue
            seen.add(id)
            output, exit_code = _outcome(call)
            failed = call.get("status") in ("error", "cancelled") or exit_code not in ("", "0")
            tool = call_of(name, subject_of(call.get("args")), output, failed)
            tool.denied |= call.get("status") == "cancelled"
            yield tool


def _agent_entry(row: Json, content: object) -> Entry | None:
    parts = [part for part in mappings(content) if not part.get("thought")]
    text = "".join(texts(parts or string(content)))
    if parts and "thoughts" in row and "model" not in row:
        # No model wrote this. Compression records the history that it keeps again, under new ids.
        return Entry("interrupt" if text.startswith(_CUT_SHORT) else "copy")
    calls = mappings(row.get("toolCalls"))
    plan = any(call.get("name") == "enter_plan_mode" for call in calls)
    return Entry("agent", text, string(row.get("id")), row.get("timestamp"), text, bool(calls), plan=plan)


def _user_entry(row: Json) -> Entry | None:
    parts = texts(row.get("content"))
    sent = "\n".join(part for part in parts if not part.startswith("<hook_context>") or _as_typed(part))
    text = _as_typed(sent)
    if not text or text.startswith(_OWN_WORDS):
        return None
    # What the user typed is kept beside what was sent, wherever the two differ.
    shown = _as_typed("".join(texts(row.get("displayContent"))))
    expanded = shown.startswith("/") or _ATTACHED in sent
    if _is_ours(text) or (shown and shown != text and not expanded):
        return None if text == "Please continue." else Entry("feedback")
    return Entry("prompt", shown or text, string(row.get("id")), row.get("timestamp"))


def _as_typed(prompt: str) -> str:
    return without_leading_tags(prompt, _CONTEXT_TAGS).partition(_ATTACHED)[0].strip()


def _is_ours(prompt: str) -> bool:
    """The reasons of all hooks come joined, with ours on any line."""
    return f"\n{SIGNATURE}" in f"\n{prompt}"


def _is_last_reason(event: Event) -> bool:
    """Another hook's reason has no mark, but in a terminal it has just been shown as a warning."""
    try:
        last = next(filter(None, map(entry_of, rows_backward(event.transcript, 1 << 15))), None)
    except OSError:
        return False
    return last == Entry("feedback", event.prompt)


def _outcome(call: Json) -> tuple[str, str]:
    """A call's output, and the exit code that a failed command has among its closing lines."""
    responses = [
        mapping(mapping(part.get("functionResponse")).get("response"))
        for part in mappings(call.get("result"))
    ]
    output = "\n".join(string(response.get("error") or response.get("output")) for response in responses)
    output = output.removeprefix("<untrusted_context>\n").removesuffix("\n</untrusted_context>")
    if call.get("name") != "run_shell_command":
        return output, ""
    closing = output[-200:].rpartition("\nExit Code: ")
    return output, closing[2].partition("\n")[0] if closing[1] else ""
