"""Small transcripts in each client's format.

    log = Claude().prompt("Fix it").edit("app.py").shell("pytest", "1 failed", failed=True).reply("Done.")
    sandbox.hook("stop", log.stop_payload(log.write(path), "Done."), host=log.HOST)

Claude, Codex and Gemini have the same methods, and CLIENTS lists them. Each row is a second after the last,
from `start` (by default an hour ago); `at(seconds)` moves the clock.
"""

import copy
import json
import time
import uuid
from pathlib import Path

from runner.storage import timestamp


def new_id():
    return str(uuid.uuid4())


class _Log:
    def __init__(self, session="", folder="/work/shop", start=None):
        self.session = session or new_id()
        self.folder = str(folder)
        self.clock = time.time() - 3600 if start is None else start
        self.turn_id = ""
        self.rows = []

    def at(self, seconds):
        self.clock = seconds
        return self

    def raw(self, row):
        """Any row, or the bytes of a line."""
        self.rows.append(row)
        return self

    def exchange(self, prompt, reply):
        return self.prompt(prompt).reply(reply)

    def fork(self):
        """A new session that begins with a copy of this one."""
        child = copy.deepcopy(self)
        child.session = new_id()
        return child

    def bytes(self, spaced=False):
        separators = (", ", ": ") if spaced else (",", ":")
        return b"".join(
            row
            if isinstance(row, bytes)
            else json.dumps(row, ensure_ascii=False, separators=separators).encode(
                "utf-8", "backslashreplace"
            )
            + b"\n"
            for row in self.rows
        )

    def write(self, path, spaced=False):
        path = Path(path)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(self.bytes(spaced))
        return path

    def save(self, user):
        """Write it where the client would, under the home folder `user`."""
        return self.write(Path(user, self.PLACE.format(self.session)))

    def _payload(self, path, event, **fields):
        common = {"session_id": self.session, "transcript_path": str(path), "cwd": self.folder}
        return common | {"hook_event_name": event} | fields

    def _now(self):
        self.clock += 1
        return timestamp(self.clock - 1)


class Claude(_Log):
    HOST = "claude"
    PLACE = ".claude/projects/-work-shop/{}.jsonl"

    def row(self, kind, **fields):
        """As in the client, only a user row has its type before its body."""
        head = {"parentUuid": None, "isSidechain": False}
        body = {"type": kind} | fields if kind == "user" else fields | {"type": kind}
        tail = {"uuid": new_id(), "timestamp": self._now(), "cwd": self.folder, "sessionId": self.session}
        return self.raw(head | body | tail)

    def user(self, content, **fields):
        return self.row("user", promptId=self.turn_id, message={"role": "user", "content": content}, **fields)

    def assistant(self, *blocks, **fields):
        return self.row("assistant", message={"role": "assistant", "content": list(blocks)}, **fields)

    def prompt(self, text, plan=False):
        self.turn_id = new_id()
        return self.user(text, permissionMode="plan" if plan else "default", origin={"kind": "human"})

    def interject(self, text):
        queued = {
            "type": "queued_command",
            "prompt": text,
            "commandMode": "prompt",
            "origin": {"kind": "human"},
        }
        return self.row("attachment", attachment=queued)

    def notification(self):
        self.turn_id = new_id()
        return self.user("<task-notification>done</task-notification>", origin={"kind": "task-notification"})

    def reply(self, text):
        return self.assistant({"type": "text", "text": text})

    def tool(self, name, arguments, output="", failed=False):
        id = new_id()
        self.assistant({"type": "tool_use", "id": id, "name": name, "input": arguments})
        if failed:
            result = {"type": "tool_result", "content": output, "is_error": True, "tool_use_id": id}
            return self.user([result], toolUseResult=f"Error: {output}")
        result = {"tool_use_id": id, "type": "tool_result", "content": output, "is_error": False}
        return self.user([result], toolUseResult={"stdout": output})

    def shell(self, command, output="", failed=False):
        return self.tool("Bash", {"command": command}, "Exit code 1\n" * failed + output, failed)

    def edit(self, path):
        return self.tool("Edit", {"file_path": path, "old_string": "a", "new_string": "b"}, "Updated.")

    def denied(self, command):
        return self.tool("Bash", {"command": command}, "The user doesn't want to proceed.", failed=True)

    def feedback(self, reason="Try again."):
        return self.user(f"Stop hook feedback:\n{reason}", isMeta=True)

    def interrupt(self):
        return self.user([{"type": "text", "text": "[Request interrupted by user]"}])

    def stop_payload(self, path, reply, **more):
        fields = {"prompt_id": self.turn_id, "stop_hook_active": False, "last_assistant_message": reply}
        return self._payload(path, "Stop", **fields | more)

    def prompt_payload(self, path, prompt, **more):
        return self._payload(path, "UserPromptSubmit", **{"prompt": prompt, "prompt_id": new_id()} | more)


class Codex(_Log):
    """With `legacy`, the conversation is written as messages without ids instead of completed items."""

    HOST = "codex"
    PLACE = ".codex/sessions/2027/01/01/rollout-{}.jsonl"

    def __init__(self, session="", folder="/work/shop", start=None, legacy=False, source="cli"):
        super().__init__(session, folder, start)
        self.legacy = legacy
        self.row("session_meta", id=self.session, cwd=self.folder, source=source)

    def row(self, kind, **payload):
        head = {"timestamp": self._now(), "ordinal": len(self.rows), "type": kind}
        return self.raw(head | {"payload": payload})

    def item(self, kind, **fields):
        item = {"type": kind, "id": new_id()} | fields
        ids, at = {"thread_id": self.session, "turn_id": self.turn_id}, int(self.clock * 1000)
        return self.row("event_msg", type="item_completed", **ids, item=item, completed_at_ms=at)

    def fork(self):
        child = super().fork()
        copied, child.rows = child.rows, []
        child.row(
            "session_meta", id=child.session, forked_from_id=self.session, cwd=self.folder, source="cli"
        )
        child.rows += [row | {"timestamp": timestamp(child.clock)} for row in copied]
        return child

    def prompt(self, text, plan=False):
        self.turn_id = new_id()
        mode = "plan" if plan else "default"
        self.row("event_msg", type="task_started", turn_id=self.turn_id, collaboration_mode_kind=mode)
        return self.interject(text)

    def interject(self, text):
        self.row("response_item", type="message", role="user", content=[{"type": "input_text", "text": text}])
        if self.legacy:
            return self.row("event_msg", type="user_message", message=text)
        return self.item("UserMessage", content=[{"type": "text", "text": text}])

    def reply(self, text):
        if self.legacy:
            self.row("event_msg", type="agent_message", message=text)
        else:
            self.item("AgentMessage", content=[{"type": "Text", "text": text}])
        content = [{"type": "output_text", "text": text}]
        return self.row("response_item", type="message", role="assistant", content=content)

    def tool(self, name, arguments, output="", item=None):
        id = new_id()
        self.row(
            "response_item", type="function_call", name=name, arguments=json.dumps(arguments), call_id=id
        )
        if item and not self.legacy:
            self.item(**item, id=id)
        return self.row("response_item", type="function_call_output", call_id=id, output=output)

    def shell(self, command, output="", failed=False):
        item = {
            "kind": "CommandExecution",
            "command": ["/bin/bash", "-lc", command],
            "status": "failed" if failed else "completed",
            "aggregated_output": output,
            "exit_code": int(failed),
        }
        told = f"Process exited with code {int(failed)}\nOutput:\n{output}"
        return self.tool("exec_command", {"cmd": command}, told, item)

    def edit(self, path):
        patch = f"*** Begin Patch\n*** Update File: {path}\n-a\n+b\n*** End Patch"
        item = {"kind": "FileChange", "changes": {path: {"type": "update"}}, "status": "completed"}
        return self.tool("apply_patch", {"input": patch}, "Success.", item)

    def denied(self, command):
        return self.tool("exec_command", {"cmd": command}, "exec command rejected by user")

    def feedback(self, reason="Try again."):
        content = [
            {"type": "input_text", "text": f'<hook_prompt hook_run_id="stop:0">{reason}</hook_prompt>'}
        ]
        self.row("response_item", type="message", role="user", content=content)
        return self if self.legacy else self.item("HookPrompt", fragments=[{"text": reason}])

    def interrupt(self):
        return self.row("event_msg", type="turn_aborted", reason="interrupted")

    def stop_payload(self, path, reply, **more):
        fields = {"turn_id": self.turn_id, "stop_hook_active": False, "last_assistant_message": reply}
        return self._payload(path, "Stop", **fields | more)

    def prompt_payload(self, path, prompt, **more):
        return self._payload(path, "UserPromptSubmit", **{"prompt": prompt, "turn_id": new_id()} | more)


class Gemini(_Log):
    HOST = "gemini"
    PLACE = ".gemini/tmp/shop/chats/session-{}.jsonl"

    def __init__(self, session="", folder="/work/shop", start=None, kind="main"):
        super().__init__(session, folder, start)
        self.typed = ""
        self.raw({"sessionId": self.session, "projectHash": "0" * 64, "kind": kind})
        self.row("user", [{"text": "<session_context>Today is a day.</session_context>"}])

    def row(self, kind, content, **fields):
        self.raw({"id": new_id(), "timestamp": self._now(), "type": kind, "content": content} | fields)
        return self.raw({"$set": {"lastUpdated": timestamp(self.clock)}})

    def prompt(self, text):
        self.typed = text
        return self.row("user", [{"text": text}])

    def reply(self, text):
        return self.row("gemini", text, thoughts=[], model="flash")

    def tool(self, name, arguments, output="", status="success"):
        """Text that comes just before a call is written again, with the call in it."""
        if self.rows[-2].get("type") != "gemini":
            self.reply("")
        message, call = self.rows[-2], {"id": new_id(), "name": name, "args": arguments}
        result = [{"functionResponse": {"id": call["id"], "name": name, "response": {"output": output}}}]
        self.raw(message | {"toolCalls": [call | {"status": "scheduled"}]})
        self.raw(message | {"toolCalls": [call | {"status": status, "result": result}]})
        return self.row("user", result)

    def shell(self, command, output="", failed=False):
        told = f"Output: {output}" + "\nExit Code: 1" * failed
        return self.tool("run_shell_command", {"command": command}, told)

    def edit(self, path):
        return self.tool("replace", {"file_path": path, "old_string": "a", "new_string": "b"}, "Modified.")

    def denied(self, command):
        return self.tool("run_shell_command", {"command": command}, status="cancelled")

    def feedback(self, reason="Try again."):
        return self.row("user", [{"text": reason}], displayContent=[{"text": self.typed}])

    def interrupt(self):
        return self.row("info", "Request cancelled.")

    def compress(self, *exchanges):
        """The summary, and the (prompt, reply) pairs that are kept, are recorded as new messages."""
        for prompt, reply in (("<state_snapshot>So far</state_snapshot>", "Got it."), *exchanges):
            self.prompt(prompt).row("gemini", [{"text": reply}], thoughts=[])
        return self

    def stop_payload(self, path, reply, **more):
        fields = {"prompt": self.typed, "prompt_response": reply, "stop_hook_active": False}
        return self._payload(path, "AfterAgent", **fields | more)

    def prompt_payload(self, path, prompt, **more):
        return self._payload(path, "BeforeAgent", **{"prompt": prompt} | more)


CLIENTS = (Claude, Codex, Gemini)
