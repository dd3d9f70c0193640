"""Codex CLI. Its transcripts hold the conversation as completed items or, in the legacy mode, as messages."""

from __future__ import annotations

import os

from runner.hosts.common import (
    COMMON_EVENTS,
    NOISE,
    SPEECH,
    UNKNOWN,
    WORK,
    Entry,
    common_event,
    common_output,
    fitted,
    home_folder,
    is_from_machine,
    mapping,
    string,
    texts,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Mapping

    from gates.turn import Tool
    from runner.event import Answer, Event, EventKind
    from runner.hosts.common import Parser, Sort
    from runner.jsonio import Json

TITLE = "Codex"
EVENTS: dict[EventKind, str] = COMMON_EVENTS
HISTORY = ("sessions/**/*.jsonl", "archived_sessions/**/*.jsonl")
OPENER = "start"
CUMULATIVE = False
CALL_KEYS: Json = {}

_MAX_BYTES = 9_800
_CALLS = ("function_call", "custom_tool_call", "local_shell_call")
_OUTPUTS = ("function_call_output", "custom_tool_call_output")
_TOOL_ITEMS = ("CommandExecution", "FileChange")
_BOOKKEEPING = (b'"type":"token_', b'"type":"world_state"', b'"type":"turn_context"', b'"type":"compacted"')
_PAYLOAD = b'"payload":{"type":"'
_SORTS: dict[bytes, Sort] = {
    **dict.fromkeys((b"token_count", b"reasoning", b"agent_reasoning", b"thread_settings_applied"), NOISE),
    **{name.encode(): WORK for name in _CALLS + _OUTPUTS},
}
_IDE_LEAD = "## My request for Codex:"
_EXIT_CODE = ("Process exited with code ", "Exit code: ")
_FAILURES = ("failed", "rejected", "aborted", "error")
_PATCHED = ("*** Update File: ", "*** Add File: ", "*** Delete File: ", "*** Move to: ")


def folder(environ: Mapping[str, str]) -> str:
    return environ.get("CODEX_HOME") or os.path.join(home_folder(environ), ".codex")


def read_event(kind: EventKind, payload: Json, environ: Mapping[str, str]) -> Event:
    event = common_event(payload)
    event.prompt = _as_typed(event.prompt)
    event.turn_id = string(payload.get("turn_id"))
    event.draft_shown = False
    return event


def render(kind: EventKind, answer: Answer) -> Json:
    return common_output(EVENTS[kind], kind, answer, lambda text: fitted(text, _MAX_BYTES, "utf-8"))


def wrote(row: Json) -> bool:
    return row.get("type") in ("session_meta", "event_msg", "response_item") and "payload" in row


def project_of(transcript: str) -> str:
    return ""


def sort(line: bytes) -> Sort:
    if line.startswith(_BOOKKEEPING, line.find(b'"type":"', 0, 100)):
        return NOISE
    payload = line.find(_PAYLOAD, 0, 150)
    if payload < 0:
        return UNKNOWN
    name = line[payload + len(_PAYLOAD) : payload + 60].partition(b'"')[0]
    if name != b"item_completed":
        return _SORTS.get(name, UNKNOWN)
    item = line.find(b'"item":{', 0, 400)
    if line.startswith((b'"item":{"type":"CommandExecution"', b'"item":{"type":"FileChange"'), item):
        return WORK
    return SPEECH if line.startswith(b'"item":{"type":"AgentMessage"', item) else UNKNOWN


def entry_of(row: Json) -> Entry | None:
    payload = mapping(row.get("payload"))
    if row.get("type") == "session_meta":
        return _header(payload)
    kind, time = payload.get("type"), row.get("timestamp")
    if kind == "item_completed":
        # A fork that copies its parent stamps the rows anew, but leaves the time inside them.
        own_time = payload.get("completed_at_ms")
        return _item_entry(
            mapping(payload.get("item")), own_time if own_time and type(own_time) is int else time
        )
    if kind in ("task_started", "turn_started"):
        plan = payload.get("collaboration_mode_kind") == "plan"
        return Entry("start", key=string(payload.get("turn_id")), plan=plan)
    if kind in ("user_message", "agent_message") and row.get("type") == "event_msg":
        make = _prompt if kind == "user_message" else _speech
        return make(texts(payload.get("message")), "", time)
    if kind == "message" and payload.get("role") == "user":
        return (
            Entry("feedback") if "".join(texts(payload.get("content"))).startswith("<hook_prompt") else None
        )
    if kind in _CALLS:
        return Entry("agent", id=string(payload.get("call_id")), time=time, calls=True)
    if kind in _OUTPUTS:
        return Entry("result")
    return Entry("interrupt") if kind == "turn_aborted" else None


def calls_in(lines: Iterable[bytes], parse: Parser) -> Iterator[Tool]:
    outputs: dict[str, str] = {}
    completed: set[str] = set()
    for line in lines:
        payload = mapping((parse(line) or {}).get("payload"))
        item, id = mapping(payload.get("item")), string(payload.get("call_id"))
        if payload.get("type") in _OUTPUTS:
            outputs[id] = "\n".join(texts(payload.get("output")))
        elif item.get("type") in _TOOL_ITEMS and item.get("source") != "user_shell":
            # An item tells how a command ended even if it outlived its call, or ran inside a script.
            completed.add(string(item.get("id")))
            yield _completed_tool(item)
        elif payload.get("type") in _CALLS and id not in completed:
            yield _called_tool(payload, outputs.pop(id, ""), parse)


def _header(meta: Json) -> Entry:
    source, id = mapping(meta.get("source")), string(meta.get("id"))
    if "subagent" in source or "internal" in source or meta.get("thread_source") == "subagent":
        return Entry("subagent")
    return Entry(
        "session", id=string(meta.get("forked_from_id")) or id, session=id, folder=string(meta.get("cwd"))
    )


def _item_entry(item: Json, time: object) -> Entry | None:
    kind, id = item.get("type"), string(item.get("id"))
    if kind in ("UserMessage", "AgentMessage"):
        return (_prompt if kind == "UserMessage" else _speech)(texts(item.get("content")), id, time)
    if kind in _TOOL_ITEMS:
        return Entry("agent", id=id, time=time, calls=True)
    return Entry("feedback") if kind == "HookPrompt" else None


def _prompt(blocks: list[str], id: str, time: object) -> Entry:
    text = _as_typed("\n".join(blocks))
    return Entry("machine", "", id, time) if is_from_machine(text) else Entry("prompt", text, id, time)


def _speech(blocks: list[str], id: str, time: object) -> Entry:
    text = "".join(blocks)
    return Entry("agent", text, id, time, text)


def _as_typed(prompt: str) -> str:
    """The editor extension puts open files and selections before the request."""
    return prompt.rpartition(_IDE_LEAD)[2].strip()


def _completed_tool(item: Json) -> Tool:
    from runner.hosts.calls import call_of, subject_of

    failed = item.get("status") in ("failed", "declined") or bool(item.get("exit_code"))
    if item["type"] == "FileChange":
        tool = call_of(
            "apply_patch", "\n".join(mapping(item.get("changes"))), string(item.get("stderr")), failed
        )
    else:
        tool = call_of("exec_command", subject_of(item), string(item.get("aggregated_output")), failed)
    tool.denied |= item.get("status") == "declined"
    return tool


def _called_tool(call: Json, output: str, parse: Parser) -> Tool:
    from runner.hosts.calls import call_of, subject_of

    name, written = (
        string(call.get("name")) or "local_shell",
        string(call.get("arguments") or call.get("input")),
    )
    arguments = call.get("action") or parse(written.encode(errors="replace")) or written
    subject = subject_of(arguments)
    if name == "apply_patch":
        patch = string(mapping(arguments).get("input")) or subject
        subject = "\n".join(
            line.partition(": ")[2] for line in patch.splitlines() if line.startswith(_PATCHED)
        )
    return call_of(name, subject, output, _has_failed(output))


def _has_failed(output: str) -> bool:
    if output.startswith(("{", "[")):
        _, found, code = output.rpartition('"exit_code":')
        return bool(found) and not code.lstrip().startswith(("0", "null"))
    header, divided, _ = output.partition("Output:\n")
    for lead in _EXIT_CODE:
        if lead in header:
            return not header.rpartition(lead)[2].startswith("0")
    # A call that never started has only a message.
    return not divided and any(word in header[:60].lower() for word in _FAILURES)
