"""The built-in reply gates, in the order in which their reasons are given."""

from __future__ import annotations

from gates import (
    failure_report,
    fake_synthesis,
    handoff,
    long_reply,
    needless_question,
    next_action,
    unfinished,
    unverified_claim,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gates.base import Gate

GATES: dict[str, Gate] = {
    "handoff": handoff,
    "needless-question": needless_question,
    "unfinished": unfinished,
    "unverified-claim": unverified_claim,
    "failure-report": failure_report,
    "fake-synthesis": fake_synthesis,
    "next-action": next_action,
    "long-reply": long_reply,
}
