"""Gates 1 to 5, in the order in which a prompt meets them."""

from __future__ import annotations

from gates.base import Message

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from gates.loops.hazard import Hazard

GATES = {
    1: Message(ja="終了条件", en="stop condition"),
    2: Message(ja="実行可能性", en="feasibility"),
    3: Message(ja="回数と範囲の上限", en="budget"),
    4: Message(ja="矛盾の診断", en="contradiction"),
    5: Message(ja="失敗報告の形式", en="report format"),
}
# Gate 5 concerns what is said after a stop: the report here, and `failure-report` on the reply.
_FAILED_BY = {"P-1": (1, 3), "P-2": (3,), "P-3": (4,), "P-4": (1, 3), "P-5": (2,)}


def gates_failed(hazard: Hazard) -> tuple[int, ...]:
    """A contradiction that can be shown is infeasible. One that is merely denied only lacks its diagnosis."""
    return (2, 4) if hazard.against else _FAILED_BY[hazard.pattern]


def in_gate_order(hazards: Iterable[Hazard]) -> list[Hazard]:
    return sorted(hazards, key=gates_failed)
