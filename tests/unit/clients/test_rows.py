"""What single rows mean, in the shapes that the transcript builders do not write."""

import json
from unittest.mock import ANY

import pytest

from runner.hosts import load
from runner.hosts.common import Entry
from runner.jsonio import parse_object

STAMP = {"uuid": "u", "id": "u", "timestamp": "now"}


def claude(kind, content, model="m", **fields):
    return "claude", STAMP | {"type": kind, "message": {"content": content, "model": model}} | fields


def attachment(kind, **fields):
    return "claude", STAMP | {"type": "attachment", "attachment": {"type": kind} | fields}


def codex(row="event_msg", **payload):
    return "codex", {"type": row, "timestamp": "now", "payload": payload}


def item(kind, **fields):
    return codex(type="item_completed", item={"type": kind, "id": "u"} | fields)


def gemini(kind, content, **fields):
    return "gemini", STAMP | {"type": kind, "content": content} | fields


def blocks(*texts):
    return [{"text": text} for text in texts]


def called(name, status="success", **response):
    call = {"name": name, "status": status, "result": [{"functionResponse": {"response": response}}]}
    return gemini("gemini", "", toolCalls=[call])


@pytest.mark.parametrize(
    ("row", "entry"),
    [
        (claude("assistant", "Hi"), Entry("agent", "Hi", "u", "now", "Hi")),
        (claude("assistant", blocks("A", "B")), Entry("agent", "A\nB", "u", "now", "B")),
        (claude("assistant", "No response.", "<synthetic>"), None),
        (claude("assistant", "API Error: 529", isApiErrorMessage=True), None),
        (claude("user", "Go"), Entry("prompt", "Go", "u", "now")),
        (claude("user", blocks("A", "B")), Entry("prompt", "A\nB", "u", "now")),
        *(
            (claude("user", f"<{tag}>ls</{tag}>"), Entry("machine", ANY, "u", "now"))
            for tag in ("command-name", "local-command-stdout", "bash-input", "bash-stdout")
        ),
        (claude("user", "Go", origin={"kind": "cron"}), Entry("machine", "Go", "u", "now")),
        (claude("user", "<teammate-message>"), Entry("machine", ANY, "u", "now")),
        (attachment("hook_additional_context", hookEvent="Stop"), Entry("feedback")),
        (attachment("hook_additional_context", hookEvent="SessionStart"), None),
        (attachment("queued_command", prompt="Go", isMeta=True), None),
        (attachment("queued_command", prompt="<task-notification>"), None),
        (
            attachment("queued_command", prompt=blocks("<ide_selection>x</ide_selection>", "A", "B")),
            Entry("interjection", "A\nB", "u", "now"),
        ),
        (codex("session_meta", source={"internal": 1}), Entry("subagent")),
        (codex("session_meta", thread_source="subagent"), Entry("subagent")),
        (codex("session_meta", id="b", forked_from_id="a"), Entry("session", id="a", session="b")),
        (item("AgentMessage", content=blocks("A", "B")), Entry("agent", "AB", "u", "now", "AB")),
        (item("UserMessage", content=blocks("A", "B\n")), Entry("prompt", "A\nB", "u", "now")),
        (item("UserMessage", content=blocks("<subagent_notification>")), Entry("machine", "", "u", "now")),
        (item("FileChange"), Entry("agent", "", "u", "now", calls=True)),
        (
            codex(type="item_completed", item={"type": "FileChange"}, completed_at_ms=0),
            Entry("agent", time="now", calls=True),
        ),
        (codex("response_item", type="custom_tool_call_output"), Entry("result")),
        (item("HookPrompt"), Entry("feedback")),
        (item("CollabAgentToolCall"), None),
        (codex(type="turn_started", turn_id="t"), Entry("start", key="t")),
        (codex(type="user_message", message="Go"), Entry("prompt", "Go", "", "now")),
        (
            codex("response_item", type="function_call", call_id="c"),
            Entry("agent", "", "c", "now", calls=True),
        ),
        (codex("response_item", type="message", role="assistant", content=blocks("<hook_prompt> is")), None),
        (("gemini", {"sessionId": "s", "projectHash": "0"}), Entry("session", id="s", session="s")),
        (gemini("user", [{"functionResponse": {}}, *blocks("Binary content provided.")]), None),
        (gemini("info", "Update available."), None),
        (gemini("warning", "The context is nearly full."), None),
        (gemini("user", "I ran the following shell command:\nls"), None),
        (gemini("user", "<state_snapshot>So far</state_snapshot>"), None),
        (gemini("user", "Here is a summary of changes in the editor."), None),
        (gemini("user", "System: Potential loop detected."), None),
        (gemini("user", "Here is the user's editor context."), None),
        (gemini("user", blocks("A", "B")), Entry("prompt", "A\nB", "u", "now")),
        (gemini("user", "[sekisho] Run it."), Entry("feedback")),
        (gemini("user", "Please continue.", displayContent="Go"), None),
        (gemini("gemini", blocks("[The previous response was interrupted"), thoughts=[]), Entry("interrupt")),
        (
            gemini("gemini", [{"text": "Hm", "thought": True}, *blocks("A", "B")], thoughts=[], model="m"),
            Entry("agent", "AB", "u", "now", "AB"),
        ),
    ],
)
def test_entries(row, entry):
    assert load(row[0]).entry_of(row[1]) == entry


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        (item("CommandExecution", cmd="ls", exit_code=2), ("ls", "", True, False)),
        (
            item("FileChange", changes={"a": 1, "b": 1}, status="failed", stderr="Read-only file system"),
            ("a\nb", "Read-only file system", True, True),
        ),
        (
            codex(type="custom_tool_call", name="apply_patch", input="*** Delete File: a\n+cut \ud83d"),
            ("a", "", False, False),
        ),
        (
            codex(type="custom_tool_call", name="apply_patch", input="*** Add File: a: 1\n*** Move to: b"),
            ("a: 1\nb", "", False, False),
        ),
        (called("glob", "error", error="Denied by policy"), ("", "Denied by policy", True, True)),
        (called("run_shell_command", output="\nExit Code: 0\nPID: 7"), ("", ANY, False, False)),
        (called("run_shell_command", output="lint\nExit Code: 0\nExit Code: 2"), ("", ANY, True, False)),
        (
            called("run_shell_command", output="<untrusted_context>\nok\n</untrusted_context>"),
            ("", "ok", False, False),
        ),
    ],
)
def test_calls(row, expected):
    (tool,) = load(row[0]).calls_in([json.dumps(row[1]).encode()], parse_object)

    assert (tool.input, tool.output_tail, tool.is_error, tool.denied) == expected


@pytest.mark.parametrize(
    ("row", "writers"),
    [
        (claude("user", "Go")[1], ["claude"]),
        (claude("assistant", "Hi")[1], ["claude"]),
        ({"type": "summary", "leafUuid": "u"}, ["claude"]),
        ({"type": "queue-operation", "sessionId": "s"}, ["claude"]),
        *((codex(kind)[1], ["codex"]) for kind in ("session_meta", "event_msg", "response_item")),
        *((row, ["gemini"]) for row in ({"projectHash": ""}, {"$set": {}}, {"type": "gemini"})),
        ({"type": "order", "payload": {}}, []),
    ],
)
def test_one_row_tells_which_client_wrote_it(row, writers):
    assert [name for name in ("claude", "codex", "gemini") if load(name).wrote(row)] == writers


def test_codexs_local_shell_has_no_name_of_its_own():
    _, row = codex(type="local_shell_call", action={"command": ["cmd", "/c", "dir"]})
    (tool,) = load("codex").calls_in([json.dumps(row).encode()], parse_object)

    assert (tool.kind, tool.input) == ("shell", "dir")


@pytest.mark.parametrize(
    ("written", "typed"),
    [
        ("<ide_opened_file>a</ide_opened_file>\n <system-reminder>b</system-reminder>Go", "Go"),
        ("<system-reminder>a</system-reminder><system-reminder>b</system-reminder>Go", "Go"),
        ("<ide_selection>a</ide_selection>Drop </ide_selection>", "Drop </ide_selection>"),
        ("<div>a</div> is not centred", "<div>a</div> is not centred"),
        ("<system-reminder> shows up in my logs", "<system-reminder> shows up in my logs"),
    ],
)
def test_only_what_a_front_end_put_first_is_taken_off_a_prompt(written, typed):
    assert load("claude").entry_of(claude("user", written)[1]).text == typed
