"""corrections.jsonl: one row each time the owner corrects the agent."""

from __future__ import annotations

import os

from gates.base import Record
from runner.storage import timestamp
from sekisho.learning.private_file import PrivateFile

TYPE_CHECKING = False
if TYPE_CHECKING:
    from runner.home import Home
    from runner.jsonio import Json
    from runner.setup import Setup

DECISIONS_FILE = "decisions.jsonl"
MAX_TEXT_CHARS = 600
MAX_REPLY_CHARS = 400

# Where this and other tools that keep a file of the same name put the owner's words, and what led to them.
_TEXT_KEYS = ("correction", "message", "prompt", "text")
_REPLY_KEYS = ("reply", "context", "pattern")


class Correction(Record):
    """`text` is what the owner said, and `reply` what the agent had said. Both are redacted."""

    __slots__ = ("text", "reply", "ts", "skill")

    def __init__(self, text: str, reply: str = "", ts: str = "", skill: str = "") -> None:
        self.text = text
        self.reply = reply
        self.ts = ts
        self.skill = skill


def corrections_file(home: Home, setup: Setup) -> PrivateFile:
    return PrivateFile(home, setup.project, setup.settings.corrections_file, "corrections.jsonl")


def record(home: Home, setup: Setup, correction: Correction, session_id: str) -> None:
    file = corrections_file(home, setup)
    row: Json = {
        "v": 1,
        "ts": timestamp(),
        "sessionId": session_id[:200],
        "correction": correction.text,
        "reply": correction.reply,
    }
    if file.is_shared:
        row["project"] = setup.project.key
    path = file.to_write()
    if os.path.isfile(path):
        os.chmod(path, os.stat(path).st_mode & 0o600)  # another tool may have begun the file
    home.append(path, row)


def words_in(row: Json) -> str:
    """The owner's words as the row has them. Another tool's row has not been redacted."""
    return _first(row, _TEXT_KEYS)


def correction_in(row: Json) -> Correction:
    from runner.redact import excerpt

    return Correction(
        excerpt(words_in(row), MAX_TEXT_CHARS),
        excerpt(_first(row, _REPLY_KEYS), MAX_REPLY_CHARS),
        excerpt(_first(row, ("ts", "timestamp")), 40),
        excerpt(_first(row, ("skill",)), 80),
    )


def _first(row: Json, keys: tuple[str, ...]) -> str:
    for key in keys:
        if isinstance(value := row.get(key), str) and value.strip():
            return value
    return ""
