"""Whether recent blocks still wait for the owner's mark. Light enough for the hook."""

from __future__ import annotations

import os

from runner import jsonio
from runner.storage import days_ago, rows_backward

TYPE_CHECKING = False
if TYPE_CHECKING:
    from runner.home import Home

MARKS_FILE = "marks.jsonl"
DAYS = 7
# About a week of heavy use.
_TAIL_BYTES = 1 << 19


def unmarked_blocks(home: Home, days: float = DAYS) -> int:
    """How many replies sent back in the last `days` have a gate that is marked neither right nor wrong."""
    since = days_ago(days)
    waiting = _blocks(home.ledger, since)
    decided = set()
    for mark in rows_backward(home.file(MARKS_FILE)) if waiting else ():
        if str(mark.get("ts")) < since:
            break
        key = (str(mark.get("id")), str(mark.get("gate")))
        if key not in decided and mark.get("mark"):
            waiting.discard(key)
        decided.add(key)
    return len({row_id for row_id, _ in waiting})


def _blocks(ledger: str, since: str) -> set[tuple[str, str]]:
    if not os.path.isfile(ledger):
        return set()
    with open(ledger, "rb") as file:
        file.seek(max(file.seek(0, os.SEEK_END) - _TAIL_BYTES, 0))
        tail = file.read()
    blocks: set[tuple[str, str]] = set()
    end = len(tail)
    # Nearly every row is a pass, and only the others are worth parsing.
    while (found := tail.rfind(b'"verdict":"block"', 0, end)) >= 0:
        end = tail.rfind(b"\n", 0, found) + 1
        row = jsonio.parse_object(tail[end : tail.find(b"\n", found) + 1])
        if row and isinstance(gates := row.get("blockedBy"), list):
            if str(row.get("ts")) < since:
                break
            blocks |= {(str(row.get("id")), str(gate)) for gate in gates}
    return blocks
