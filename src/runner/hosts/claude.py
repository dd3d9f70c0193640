"""Claude Code."""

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
    mappings,
    string,
    texts,
    without_leading_tags,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Mapping

    from gates.turn import Tool
    from runner.event import Answer, Event, EventKind
    from runner.hosts.common import EntryKind, Parser, Sort
    from runner.jsonio import Json

TITLE = "Claude Code"
EVENTS: dict[EventKind, str] = COMMON_EVENTS
HISTORY = ("projects/*/*.jsonl",)
OPENER = "prompt"
CUMULATIVE = False
CALL_KEYS: Json = {"isSidechain": None, "message": {"content": None}}

_MAX_UTF16_BYTES = 2 * 10_000
_FINISHED = ("completed", "failed", "killed", "stopped")
_BOOKKEEPING = (
    b'{"type":"api-request',
    b'{"type":"file-history',
    b'{"type":"last-prompt',
    b'{"type":"queue-op',
)
# Inside a string every quote is escaped, so these bytes can only be a line's own structure.
_ROLE, _ROLE_WITHIN = b'"role":"', 800
_AGENT = b'"role":"assistant"'
_RESULT = b'"role":"user","content":[{"tool_use_id"'
_RESULTS = (_RESULT, b'"role":"user","content":[{"type":"tool_result"')
_FRONT_END_TAGS = ("system-reminder", "system_instruction", "ide_opened_file", "ide_selection")
_LOCAL_COMMANDS = ("<command-name>", "<local-command-", "<bash-input>", "<bash-stdout>", "<bash-stderr>")


def folder(environ: Mapping[str, str]) -> str:
    return environ.get("CLAUDE_CONFIG_DIR") or os.path.join(home_folder(environ), ".claude")


def read_event(kind: EventKind, payload: Json, environ: Mapping[str, str]) -> Event:
    event = common_event(payload, environ.get("CLAUDE_PROJECT_DIR", ""))
    event.turn_id = string(payload.get("prompt_id"))
    event.waiting = bool(mappings(payload.get("session_crons"))) or any(
        task.get("status") not in _FINISHED for task in mappings(payload.get("background_tasks"))
    )
    headless = environ.get("CLAUDE_CODE_ENTRYPOINT", "").startswith("sdk")
    event.draft_shown = not headless and environ.get("CLAUDE_CODE_SESSION_ATTENDED") != "0"
    return event


def render(kind: EventKind, answer: Answer) -> Json:
    return common_output(EVENTS[kind], kind, answer, lambda text: fitted(text, _MAX_UTF16_BYTES, "utf-16-le"))


def wrote(row: Json) -> bool:
    if row.get("type") in ("user", "assistant"):
        return isinstance(row.get("message"), dict)
    return "type" in row and ("sessionId" in row or "leafUuid" in row)


def project_of(transcript: str) -> str:
    return ""


def sort(line: bytes) -> Sort:
    if line.startswith(_BOOKKEEPING):
        return NOISE
    role = line.find(_ROLE, 0, _ROLE_WITHIN)
    if line.startswith(_AGENT, role):
        only_work = line.rfind(b'"text"', role) < 0 and line.find(b'"content":[', role) > 0
        return WORK if only_work else SPEECH
    return WORK if line.startswith(_RESULTS, role) else UNKNOWN


def entry_of(row: Json) -> Entry | None:
    message = mapping(row.get("message"))
    # Except in a user row the type follows the body, so a clipped row has lost it.
    role = row.get("type") or message.get("role")
    if row.get("isSidechain") or row.get("isApiErrorMessage"):
        return None
    if role == "assistant":
        return _agent_entry(row, message)
    if role == "user":
        return _user_entry(row, message.get("content"))
    return _attachment_entry(row, mapping(row["attachment"])) if "attachment" in row else None


def calls_in(lines: Iterable[bytes], parse: Parser) -> Iterator[Tool]:
    from runner.hosts.calls import call_of, shows_output, subject_of

    # Most results are the contents of files, so a successful one is parsed only if its call needs it.
    unread: list[bytes] = []
    results: dict[str, Json] = {}
    for line in lines:
        role = line.find(_ROLE, 0, _ROLE_WITHIN)
        if line.startswith(_AGENT, role):
            if line.find(b'"type":"tool_use"', role) < 0:
                continue
        elif line.startswith(_RESULT, role) and line.rfind(b'"is_error":true') < 0:
            unread.append(line)
            continue
        for call in _calls_of(parse(line), results):
            id, name = string(call.get("id")), string(call.get("name"))
            subject = subject_of(call.get("input"))
            if shows_output(name, subject):
                while unread and id not in results:
                    _calls_of(parse(unread.pop()), results)
            # A failure names its call last, so a clipped one has only its opening words.
            if results and (result := results.pop(id, None) or results.pop("", None)):
                output = "\n".join(texts(result.get("content")))
                failed = result.get("is_error", output.startswith("Exit code ")) is True
                yield call_of(name, subject, output, failed)
            else:
                yield call_of(name, subject)


def _calls_of(row: Json | None, results: dict[str, Json]) -> list[Json]:
    """A row's calls, latest first. Its results are added to `results`."""
    calls = []
    if row and not row.get("isSidechain"):
        for block in reversed(mappings(mapping(row.get("message")).get("content"))):
            if (kind := block.get("type")) == "tool_use":
                calls.append(block)
            elif kind == "tool_result":
                results[string(block.get("tool_use_id"))] = block
    return calls


def _agent_entry(row: Json, message: Json) -> Entry | None:
    if message.get("model") == "<synthetic>":
        return None
    content = message.get("content")
    text = last = string(content)
    calls = False
    for block in mappings(content):
        if words := string(block.get("text")):
            text, last = f"{text}\n{words}" if text else words, words
        elif block.get("type") == "tool_use":
            calls = True
    return Entry("agent", text, string(row.get("uuid")), row.get("timestamp"), last, calls)


def _user_entry(row: Json, content: object) -> Entry | None:
    if any(block.get("type") == "tool_result" for block in mappings(content)):
        return Entry("result")
    if row.get("isCompactSummary"):
        return None
    whole_text = "\n".join(texts(content))
    text = without_leading_tags(whole_text, _FRONT_END_TAGS)
    if text.startswith("Stop hook feedback:"):
        return Entry("feedback")
    if text.startswith("[Request interrupted"):
        return Entry("interrupt")
    if row.get("isMeta") and not _is_machine(row, text):
        return Entry("note", text)
    if whole_text.strip() and not text:
        return None
    if _is_machine(row, text) or text.startswith(_LOCAL_COMMANDS):
        return _opening("machine", row, text[:100])
    return _opening("prompt", row, _as_typed(text))


def _attachment_entry(row: Json, attachment: Json) -> Entry | None:
    if attachment.get("type") == "hook_additional_context" and attachment.get("hookEvent") == "Stop":
        return Entry("feedback")
    if attachment.get("type") != "queued_command" or attachment.get("commandMode", "prompt") != "prompt":
        return None
    text = without_leading_tags("\n".join(texts(attachment.get("prompt"))), _FRONT_END_TAGS)
    return (
        None
        if attachment.get("isMeta") or _is_machine(attachment, text)
        else _opening("interjection", row, text)
    )


def _is_machine(holder: Json, text: str) -> bool:
    return mapping(holder.get("origin")).get("kind", "human") != "human" or is_from_machine(text)


def _as_typed(text: str) -> str:
    """A custom slash command is recorded as markup."""
    if not text.startswith("<command-message>"):
        return text
    name, arguments = (
        text.partition(f"<{tag}>")[2].partition(f"</{tag}>")[0] for tag in ("command-name", "command-args")
    )
    return f"{name} {arguments}".strip()


def _opening(kind: EntryKind, row: Json, text: str) -> Entry:
    return Entry(
        kind,
        text,
        string(row.get("uuid")),
        row.get("timestamp"),
        key=string(row.get("promptId")),
        plan=row.get("permissionMode") == "plan",
        session=string(row.get("sessionId")),
        folder=string(row.get("cwd")),
    )
