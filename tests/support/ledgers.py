"""Ledger rows, as sekisho and the Stop hooks before it write them."""

import itertools
import json
import time

from runner.storage import timestamp

NEGATION = "設定を更新しました。user の操作は 0 回で、手作業はゼロです。"
REQUEST = "設定画面を開いて、キーを貼り付けてください。"
OLD_GATE = "handoff-quality-gate"

_serial = itertools.count()


def ago(days):
    return timestamp(time.time() - days * 86_400)


def older_row(excerpt=NEGATION, gate=OLD_GATE, days=1, **more):
    row = {"ts": ago(days), "sessionId": f"s{next(_serial)}", "verdict": "block", "blockedBy": [gate]}
    return row | {"reasonCodes": [gate], "excerpt": excerpt} | more


def own_row(excerpt=REQUEST, gate="handoff", days=1, mode="block", **more):
    finding = {"gate": gate, "mode": mode, "form": "plain", "excerpt": excerpt}
    row = older_row(excerpt, gate, days, v=1, id=f"row-{next(_serial):08}", findings=[finding])
    return row | ({} if mode == "block" else {"verdict": "pass", "blockedBy": []}) | more


def lines(*rows):
    return "".join(json.dumps(row, ensure_ascii=False, separators=(",", ":")) + "\n" for row in rows)
