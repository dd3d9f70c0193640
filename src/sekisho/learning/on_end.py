"""The end of a session: bring the candidates up to date. Nothing is applied."""

from __future__ import annotations

from runner.event import Answer
from sekisho.learning import escalations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from runner.call import Call


def handle(call: Call) -> Answer:
    if call.settings.learning:
        escalations.catch_up(call.home, call.setup)
    return Answer()
