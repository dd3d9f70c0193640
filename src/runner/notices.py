"""Tells the user what governs the gates: a mistaken, changed or unapproved file, and a pause."""

from __future__ import annotations

import time
import zlib

from gates.base import Message
from runner import jsonio
from runner.event import Answer
from runner.storage import read_bytes, write_atomically

TYPE_CHECKING = False
if TYPE_CHECKING:
    from runner.call import Call
    from runner.home import Home

_MAX_PROBLEMS = 8
_CHANGED = Message(
    "{file} が変更されました。心当たりがなければ内容を確認してください。",
    "{file} has changed. If that was not you, read it.",
)
_PAUSED = Message(
    "ゲートは {until} まで一時停止中です（再開: sekisho pause off）。",
    "The gates are paused until {until} (to resume: sekisho pause off).",
)


def handle(call: Call) -> Answer:
    answer = sum(map(call.tell_once, call.setup.problems[:_MAX_PROBLEMS]), Answer())
    if call.paused_until:
        answer += call.tell_once(_PAUSED.format(until=local_time(call.paused_until)))
    if unapproved := call.setup.unapproved():
        answer += call.tell_once(unapproved)
    if note_config(call.home):
        answer += call.tell(_CHANGED.format(file=call.home.config))
    return answer


def local_time(seconds: float) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(seconds))


def note_config(home: Home) -> bool:
    """Remember config.toml as it is now. True when it differs from a version remembered before."""
    path = home.file("config-seen.json")
    try:
        current = jsonio.dump({"v": 1, "crc32": zlib.crc32(read_bytes(home.config) or b"")})
        seen = read_bytes(path)
        if seen != current:
            write_atomically(path, current)
    except OSError:
        return False
    return seen not in (None, current)
