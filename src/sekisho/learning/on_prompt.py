"""The prompt event: record a correction, and remind the model of this session's."""

from __future__ import annotations

from gates.base import Message
from gates.correction import is_correction, might_be_correction
from runner.event import Answer
from sekisho.learning import reminders

TYPE_CHECKING = False
if TYPE_CHECKING:
    from runner.call import Call

_NOT_RECORDED = Message(
    "指摘を記録できませんでした: {error}", "This correction could not be recorded: {error}"
)


def handle(call: Call) -> Answer:
    if not call.settings.learning or call.event.by_machine:
        return Answer()
    if might_be_correction(call.event.prompt):
        from runner.transcript import previous_reply

        reply, interrupted = previous_reply(call.host, call.event)
        opens_session = bool(call.event.transcript) and not reply
        if is_correction(call.event.prompt, reply, interrupted, opens_session=opens_session):
            return _learn(call, reply)
    return Answer(context=reminders.recall(call, reminders.BYTES_PER_PROMPT))


def _learn(call: Call, reply: str) -> Answer:
    """Neither write depends on the other, and the model hears of the correction even if both fail."""
    from runner.redact import excerpt
    from sekisho.learning import corrections

    text = excerpt(call.event.prompt, corrections.MAX_TEXT_CHARS)
    answer = Answer(context=reminders.add(call, text))
    try:
        corrections.record(call, text, excerpt(reply, corrections.MAX_REPLY_CHARS))
    except OSError as error:
        answer += call.tell_once(_NOT_RECORDED.format(error=excerpt(str(error), 300)), "not-recorded")
    return answer
