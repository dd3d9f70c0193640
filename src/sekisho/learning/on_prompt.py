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
        if is_correction(call.event.prompt, reply, interrupted):
            return _learn(call, reply)
    return Answer(context=reminders.recall(call, reminders.BYTES_PER_PROMPT))


def _learn(call: Call, reply: str) -> Answer:
    """Neither write depends on the other, and the model hears of the correction even if both fail."""
    from gates.text import language_of, sentences
    from runner.redact import excerpt
    from sekisho.learning import corrections

    text = excerpt(call.event.prompt, corrections.MAX_TEXT_CHARS)
    lang = language_of(sentences(text))
    warning = Answer()
    try:
        correction = corrections.Correction(text, excerpt(reply, corrections.MAX_REPLY_CHARS))
        corrections.record(call.home, call.setup, correction, call.session.id)
    except OSError as error:
        warning = call.tell_once(_NOT_RECORDED.format(error=excerpt(str(error), 300)), "not-recorded")
    try:
        reminders.keep(call, text, lang)
        context = reminders.recall(call, reminders.BYTES_PER_PROMPT)
    except OSError:
        context = ""
    return warning + Answer(context=context or reminders.compose(call, [text], lang))
