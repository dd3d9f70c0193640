"""What single rows mean, in the shapes that the transcript builders do not write."""

import json
from unittest.mock import ANY

import pytest

from runner.hosts import load
from runner.hosts.calls import call_of, subject_of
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
        (claude("user", "Go"), Entry("prompt", "Go", "u", "now")),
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
        (item("FileChange"), Entry("agent", "", "u", "now", calls=True)),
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
        (codex(type="local_shell_call", action={"command": ["cmd", "/c", "dir"]}), ("dir", "", False, False)),
        (
            codex(type="custom_tool_call", name="apply_patch", input="*** Add File: a: 1\n*** Move to: b"),
            ("a: 1\nb", "", False, False),
        ),
        (called("glob", "error", error="Denied by policy"), ("", "Denied by policy", True, True)),
        (called("run_shell_command", output="\nExit Code: 0\nPID: 7"), ("", ANY, False, False)),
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


def test_geminis_project_is_where_its_variable_says():
    assert load("gemini").read_event("stop", {"cwd": "/a/b"}, {"GEMINI_PROJECT_DIR": "/a"}).folder == "/a"


def test_only_a_shells_script_stands_for_its_whole_command():
    assert subject_of({"command": ["git", "add", "a"]}) == "git add a"


def test_a_private_key_that_the_cut_would_leave_open_goes_and_takes_no_later_words():
    key = "-----BEGIN " + "PRIVATE KEY-----\n" + "zq\n" * 800

    assert call_of("Bash", "cat\n" + key + "so\n" * 1_000).input.startswith("cat\n\n…")
