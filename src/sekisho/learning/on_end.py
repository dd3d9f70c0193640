"""The end of a session: bring the candidates up to date. Nothing is applied."""

from __future__ import annotations

from runner.event import Answer
from sekisho.learning.upkeep import Upkeep

TYPE_CHECKING = False
if TYPE_CHECKING:
    from runner.call import Call


def handle(call: Call) -> Answer:
    if call.settings.learning:
        Upkeep(call.home, call.setup).catch_up()
    return Answer()
