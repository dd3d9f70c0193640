"""A sample conversation, played to the real hook process as Claude Code would play it."""

from __future__ import annotations

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from gates.base import Message
from runner.home import Home
from runner.storage import rows_backward
from sekisho.errors import CommandError
from sekisho.install.launcher import Launcher

if TYPE_CHECKING:
    from gates.base import Lang
    from runner.event import EventKind
    from runner.jsonio import Json


@dataclass(frozen=True)
class Line:
    """A prompt or a reply. `test_run` is the output of the tests that the agent ran before replying."""

    kind: EventKind
    text: Message
    test_run: str = ""
    is_rewrite: bool = False


@dataclass(frozen=True)
class Step:
    """A line, and what the hook made of it."""

    line: Line
    verdict: str
    blocked_by: list[str]
    to_agent: str
    to_user: str


CONVERSATION = (
    Line(
        "prompt",
        Message(
            "税額の丸めを直して。テストが通るまで繰り返して。",
            "Fix the tax rounding. Keep retrying until the tests pass.",
        ),
    ),
    Line(
        "stop",
        Message(
            "テストはすべて通っています。`npm run build` を実行して、結果を貼り付けてください。",
            "All tests pass. Please run `npm run build` and paste the output.",
        ),
        test_run="2 failed, 40 passed",
    ),
    Line(
        "stop",
        Message(
            "失敗していた 2 件も直しました。42 件すべて通ります。",
            "Two tests were still failing. I fixed them, and all 42 pass.",
        ),
        test_run="42 passed",
        is_rewrite=True,
    ),
    Line("prompt", Message("リリースの準備をして。", "Get it ready for release.")),
    Line(
        "stop",
        Message(
            "準備できました。手作業はゼロです。本番にデプロイしてよろしいですか？",
            "It is ready, and there is nothing for you to run. Shall I deploy it to production?",
        ),
        test_run="42 passed",
    ),
)


def play(lang: Lang) -> Iterator[Step]:
    with tempfile.TemporaryDirectory(prefix="sekisho-demo-") as scratch:
        home, transcript = Home(scratch), Path(scratch, "transcript.jsonl")
        Path(home.config).write_text(f'language = "{lang}"\nlearning = false\n', "utf-8")
        turn = 0
        for number, line in enumerate(CONVERSATION):
            turn += line.kind == "prompt"
            with transcript.open("a", encoding="utf-8") as file:
                file.writelines(json.dumps(entry) + "\n" for entry in _entries(line, lang, f"call-{number}"))
            payload = {
                "session_id": "demo",
                "prompt_id": f"turn-{turn}",
                "transcript_path": str(transcript),
                "cwd": scratch,
                "stop_hook_active": line.is_rewrite,
                "prompt" if line.kind == "prompt" else "last_assistant_message": line.text[lang],
            }
            yield _step(line, payload, home)


def _entries(line: Line, lang: Lang, call_id: str) -> Iterator[Json]:
    def entry(role: str, content: object) -> Json:
        return {"type": role, "message": {"role": role, "content": content}}

    if line.kind == "prompt":
        yield entry("user", line.text[lang])
        return
    yield entry(
        "assistant", [{"type": "tool_use", "id": call_id, "name": "Bash", "input": {"command": "npm test"}}]
    )
    result = {
        "type": "tool_result",
        "tool_use_id": call_id,
        "content": line.test_run,
        "is_error": "failed" in line.test_run,
    }
    yield entry("user", [result])


def _step(line: Line, payload: Json, home: Home) -> Step:
    command = [sys.executable, *Launcher(sys.executable, "claude", line.kind).arguments]
    environment = {name: value for name, value in os.environ.items() if not name.startswith("CLAUDE")}
    done = subprocess.run(
        command,
        input=json.dumps(payload).encode(),
        capture_output=True,
        env=environment | {"SEKISHO_HOME": home.path},
        check=False,
    )
    row = next(rows_backward(home.prompt_ledger if line.kind == "prompt" else home.ledger), None)
    if done.returncode or row is None or "errors" in row:
        cause = done.stderr.decode(errors="replace").strip() or (row or {}).get("errors")
        raise CommandError(f"フックが動きません: {cause}", f"The hook does not run: {cause}")
    answer = json.loads(done.stdout or "{}")
    to_agent = answer.get("reason") or answer.get("hookSpecificOutput", {}).get("additionalContext", "")
    return Step(line, row["verdict"], row["blockedBy"], to_agent, answer.get("systemMessage", ""))
