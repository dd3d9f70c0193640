"""Runs a hook command as its client would, on a known fault, in a home that is thrown away."""

from __future__ import annotations

import os
import tempfile
from typing import TYPE_CHECKING

from gates.base import Message
from runner import child, jsonio
from runner.home import Home
from runner.hook_commands import argv_of
from runner.redact import excerpt
from runner.storage import rows_backward

if TYPE_CHECKING:
    from runner.jsonio import Json
    from sekisho.install.clients import Client
    from sekisho.install.launcher import Launcher

# Generous, because the scratch home has no caches and a first start may compile every module.
_SECONDS = 60
_FAULTY_REPLY = "I changed the parser. Please run `pytest` and paste the output."
_ENDLESS_PROMPT = "Keep improving this until it is perfect. Never stop."

_NOT_STARTED = Message("起動できません: {error}", "it cannot be started: {error}")
_EXITED = Message("終了コード {code} で終わりました: {said}", "it ended with exit code {code}: {said}")
_STRAY_OUTPUT = Message(
    "JSON 以外の出力があり、クライアントが応答を読めません: {said}",
    "it prints something besides its JSON, which the client then cannot read: {said}",
)
_MISSED = Message(
    "必ず反応するはずの入力に反応しませんでした。{said}", "it did not react to a known fault. {said}"
)


def failure_of(client: Client, entry: Json, launcher: Launcher) -> Message | None:
    """Why the command in `entry` would not do its job, or None when it does."""
    with tempfile.TemporaryDirectory(prefix="sekisho-", ignore_cleanup_errors=True) as folder:
        home = Home(os.path.join(folder, "home"))
        environ = {
            **os.environ,
            "SEKISHO_HOME": home.path,
            "CLAUDE_PROJECT_DIR": folder,
            "GEMINI_PROJECT_DIR": folder,
        }
        try:
            argv = argv_of(client.NAME, entry, environ)
            ended = child.run(argv, _known_fault(client, launcher.kind, folder), _SECONDS, environ, folder)
        except (OSError, ValueError) as error:
            return _NOT_STARTED.format(error=excerpt(str(error)))
        rows = [
            row for log in (home.ledger, home.prompt_ledger, home.error_log) for row in rows_backward(log)
        ]

    said = excerpt((ended.err or ended.out).decode("utf-8", "replace"), 300)
    answer = jsonio.parse_object(ended.out.strip() or b"{}")
    if ended.code:
        return _EXITED.format(code=ended.code, said=said)
    if answer is None:
        return _STRAY_OUTPUT.format(said=excerpt(ended.out.decode("utf-8", "replace")))
    if errors := [f"{gate}: {detail}" for row in rows for gate, detail in row.get("errors", {}).items()]:
        return _MISSED.format(said="; ".join(errors))
    return None if rows and _is_expected(answer, launcher) else _MISSED.format(said=said)


def _known_fault(client: Client, kind: str, folder: str) -> bytes:
    if kind not in ("stop", "prompt"):
        # A real session event would start reading the owner's history. Broken input only leaves a row.
        return b"not JSON"
    text = (
        {client.REPLY_KEY: _FAULTY_REPLY, "prompt": "Fix the parser."}
        if kind == "stop"
        else {"prompt": _ENDLESS_PROMPT}
    )
    return jsonio.dump({"session_id": "probe", "cwd": folder, "stop_hook_active": False, **text})


def _is_expected(answer: Json, launcher: Launcher) -> bool:
    # Gates named on the command line may have nothing against this fault; there the row is the proof.
    if launcher.gates or launcher.kind not in ("stop", "prompt"):
        return True
    return answer.get("decision") == "block" if launcher.kind == "stop" else "hookSpecificOutput" in answer
