"""The start of a session: give the model the approved rules, and tell the user what waits for them."""

from __future__ import annotations

from gates.base import Message
from runner.event import Answer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from gates.base import Lang
    from runner.approved import Rule
    from runner.call import Call

# Codex keeps about 10,000 bytes of context, and Claude Code 10,000 characters.
MAX_BYTES = 9_000
_POINTER_BYTES = 500

_PAST_LIMIT = Message(
    "上限（全体のルール {rules} 件、指示 {instructions} 件）を超えたため、"
    "{count} 件をモデルに渡していません: {ids}（アーカイブの候補: sekisho learn rules）",
    "Past the limit of {rules} global rules or {instructions} instructions, the model was not given {count}: "
    "{ids} (for what to archive: sekisho learn rules)",
)
_NOT_UPDATED = Message(
    "学習候補を更新できませんでした: {error}", "The learning candidates could not be updated: {error}"
)
_READ_THE_REST = Message(
    "残りの {count} 件はここに収まりません。作業の前に {file} を読んでください。",
    "{count} more do not fit here. Read {file} before you start.",
)
_TOO_LONG = Message(
    "ルールが長く、{count} 件はクライアントの上限に収まりません。モデルにはファイルで読むよう伝えました: "
    "{ids}（アーカイブの候補: sekisho learn rules）",
    "The rules are longer than the client takes, so the model was told to read {count} of them from a file: "
    "{ids} (for what to archive: sekisho learn rules)",
)


def handle(call: Call) -> Answer:
    answer = Answer()
    if call.settings.learning and call.event.source not in ("startup", "clear"):
        from sekisho.learning import reminders

        answer = Answer(context=reminders.recall(call, reminders.BYTES_PER_START))
    if call.setup.approved.rows:
        answer = _brief(call, MAX_BYTES - _size(answer.context)) + answer
    if call.settings.learning:
        answer += _escalate(call)
    return answer


def _escalate(call: Call) -> Answer:
    from sekisho.learning import escalations

    try:
        return sum(map(call.tell, escalations.due(call.home, call.setup)), Answer())
    except OSError as error:  # the rules must reach the model all the same
        return call.tell_once(_NOT_UPDATED.format(error=error))


def _brief(call: Call, room: int) -> Answer:
    from sekisho.learning import briefing, precedence

    rules, past = precedence.in_force(call.setup.approved.rules, call.settings)
    lang = call.settings.lang_for(_language_of(rules))
    entries = briefing.lines(rules, lang)
    answer = Answer(context="\n".join(entries))
    if _size(answer.context) > room:
        answer = _overflow(call, rules, entries, room, lang)
    if past:
        limits = {"rules": call.settings.max_global_rules, "instructions": call.settings.max_instructions}
        answer += call.tell_once(_PAST_LIMIT.format(count=len(past), ids=_ids(past), **limits))
    return answer


def _overflow(call: Call, rules: Sequence[Rule], entries: Sequence[str], room: int, lang: Lang) -> Answer:
    from runner.home import file_name
    from runner.storage import write_atomically

    fitting = 0
    while (room := room - _size(entries[fitting]) - 1) > _POINTER_BYTES:
        fitting += 1
    file = call.home.file("sessions", f"{file_name(call.session.id)}.rules.md")
    try:
        write_atomically(file, "\n".join(entries).encode("utf-8", "replace"))
    except OSError:
        file = ", ".join(dict.fromkeys(rule.file for rule in rules[fitting:]))
    rest = rules[fitting:]
    pointer = _READ_THE_REST.format(count=len(rest), file=file)[lang]
    told = call.tell_once(_TOO_LONG.format(count=len(rest), ids=_ids(rest)))
    return Answer(context="\n".join([*entries[:fitting], "", pointer])) + told


def _language_of(rules: Sequence[Rule]) -> Lang:
    from gates.text import Sentence, language_of

    return language_of(Sentence(rule.text, rule.text) for rule in rules[:8])


def _ids(rules: Sequence[Rule]) -> str:
    return ", ".join(rule.id for rule in rules[:40]) + ", …" * (len(rules) > 40)


def _size(text: str) -> int:
    return len(text.encode("utf-8", "replace"))
