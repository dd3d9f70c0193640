"""The start of a session: give the model the approved rules, and tell the user what waits for them."""

from __future__ import annotations

from gates.base import Message
from runner.event import Answer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from runner.call import Call

_NOT_UPDATED = Message(
    "学習候補を更新できませんでした: {error}", "The learning candidates could not be updated: {error}"
)


def handle(call: Call) -> Answer:
    answer = Answer()
    if call.settings.learning and call.event.source not in ("startup", "clear"):
        from sekisho.learning import reminders

        answer = Answer(context=reminders.recall(call, reminders.BYTES_PER_START))
    if call.setup.approved.rows:
        from sekisho.learning.briefing import brief

        answer = brief(call, beside=answer.context) + answer
    if call.settings.learning:
        answer += _escalate(call)
    return answer


def _escalate(call: Call) -> Answer:
    """A failure here is told, and does not keep the rules from the model."""
    from sekisho.errors import CommandError
    from sekisho.learning.upkeep import Upkeep

    try:
        return sum(map(call.tell, Upkeep(call.home, call.setup).news()), Answer())
    except CommandError as error:
        return call.tell_once(_NOT_UPDATED.format(error=error.message))
    except OSError as error:
        return call.tell_once(_NOT_UPDATED.format(error=error))
