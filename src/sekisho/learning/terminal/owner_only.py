"""Tells the owner from the agent. This guards against accidents; it is not a security boundary."""

from __future__ import annotations

import os
import sys

from sekisho.errors import CommandError

# What the clients set for the commands that their agents run.
AGENT_MARKERS = (
    "AI_AGENT",
    "CLAUDECODE",
    "CLAUDE_CODE_SESSION_ID",
    "CODEX_CI",
    "CODEX_SANDBOX",
    "CODEX_SESSION_ID",
    "CODEX_THREAD_ID",
    "GEMINI_CLI",
    "GEMINI_CLI_IN_SHELL",
)


def require_owner() -> None:
    if marker := next(filter(os.environ.get, AGENT_MARKERS), None):
        raise CommandError(
            f"承認できるのは本人だけです。環境変数 {marker} があるため、エージェントの実行とみなしました。"
            "ご自分のターミナルで実行してください。",
            f"Only the owner approves, and {marker} shows that an agent is running this. "
            "The owner must run it in a terminal of their own.",
        )
    if not _has_terminal():
        raise CommandError(
            "承認には、--yes を付けた場合もターミナルが必要です。ご自分のターミナルで実行してください。",
            "Approving needs a terminal, even with --yes. The owner must run it in a terminal of their own.",
        )


def _has_terminal() -> bool:
    if sys.platform == "win32":  # pragma: no cover - run by `nox -s windows`
        # There NUL also claims to be a terminal.
        return type(getattr(sys.stdin.buffer, "raw", None)).__name__ == "_WindowsConsoleIO"
    return sys.stdin is not None and sys.stdin.isatty()
