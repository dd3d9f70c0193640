"""corrections.jsonl: one row each time the owner corrects the agent."""

from __future__ import annotations

import os

from runner.storage import timestamp
from sekisho.learning.private_file import PrivateFile

TYPE_CHECKING = False
if TYPE_CHECKING:
    from runner.call import Call
    from runner.home import Home
    from runner.setup import Setup

DECISIONS_FILE = "decisions.jsonl"
MAX_TEXT_CHARS = 600
MAX_REPLY_CHARS = 400


def corrections_file(home: Home, setup: Setup) -> PrivateFile:
    return PrivateFile(home, setup.project, setup.settings.corrections_file, "corrections.jsonl")


def record(call: Call, text: str, reply: str) -> None:
    file = corrections_file(call.home, call.setup)
    row = {"v": 1, "ts": timestamp(), "sessionId": call.session.id[:200], "correction": text, "reply": reply}
    if file.is_shared:
        row["project"] = call.setup.project.key
    path = file.to_write()
    if os.path.isfile(path):
        os.chmod(path, os.stat(path).st_mode & 0o600)  # another tool may have begun the file
    call.home.append(path, row)
