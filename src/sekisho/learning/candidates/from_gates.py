"""A gate that keeps catching the agent: a rule given up front may save the rewrite."""

from __future__ import annotations

from gates.base import Message
from runner.storage import days_ago, rows_backward
from sekisho.learning.candidates import Correction

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from runner.home import Home
    from runner.jsonio import Json
    from runner.setup import Setup

DAYS = 30
_LEDGER_BYTES = 1 << 21

_RULES = {
    "handoff": Message(
        "自分で実行できる作業は、ユーザーに頼まず自分で行う。",
        "Do the steps that you can do yourself, and do not hand them to the user.",
    ),
    "needless-question": Message(
        "依頼済みの作業の許可や、調べれば分かることは尋ねない。送信・公開・支払い・削除などの承認は尋ねる。",
        "Do not ask leave for work already requested, or for what you can look up. "
        "Still ask before you send, publish, pay or delete.",
    ),
    "unfinished": Message(
        "依頼された作業は、予告で終えずに最後まで行う。", "Finish requested work before you end the turn."
    ),
    "unverified-claim": Message(
        "テストやビルドが通ったと書くのは、最後の編集のあとに実行して通ったときだけにする。",
        "Say that a test or build passed only if it ran, and passed, after your last edit.",
    ),
    "failure-report": Message(
        "できなかったときは、未達成の内容、理由、次の選択肢を書く。",
        "When you give up, say what was not achieved, why, and what could be tried next.",
    ),
    "fake-synthesis": Message(
        "条件が両立しないときは、すべて満たしたと言わず、どれが衝突するかを書く。",
        "When constraints conflict, say which, and do not claim to have met them all.",
    ),
}
_OWNERS_GATE = Message(
    "応答の前に、ゲート {gate} の条件を満たしているか確かめる。",
    "Before you reply, check that the reply meets the gate {gate}.",
)


def rule_for(gate: str) -> Message:
    return _RULES.get(gate) or _OWNERS_GATE.format(gate=gate)


def catches(home: Home, setup: Setup) -> dict[str, list[Correction]]:
    """What each gate objected to in this project lately, oldest first, but for what was marked wrong."""
    if not (found := list(_findings(home, setup.project.key))):
        return {}
    from sekisho.harness.audit.unreviewed import MARKS_FILE

    marks: dict[tuple[str, str], object] = {}
    for mark in rows_backward(home.file(MARKS_FILE)):
        marks.setdefault((str(mark.get("id")), str(mark.get("gate"))), mark.get("mark"))
    already_rules = {rule.id for rule in setup.approved.rules}
    by_gate: dict[str, list[Correction]] = {}
    for row, finding in reversed(found):
        gate = str(finding.get("gate"))
        if gate not in already_rules and marks.get((str(row.get("id")), gate)) != "wrong":
            by_gate.setdefault(gate, []).append(Correction("", str(finding.get("excerpt", "")), row["ts"]))
    return by_gate


def _findings(home: Home, project: str) -> Iterator[tuple[Json, Json]]:
    since = days_ago(DAYS)
    for row in rows_backward(home.ledger, _LEDGER_BYTES):
        findings = row.get("findings")
        if row.get("project") == project and isinstance(findings, list) and str(row.get("ts", "")) >= since:
            yield from ((row, f) for f in findings if isinstance(f, dict) and f.get("mode") == "block")
