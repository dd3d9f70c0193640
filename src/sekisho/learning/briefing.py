"""The approved rules, as the model reads them when a session starts."""

from __future__ import annotations

from gates.base import Message
from runner.event import SIGNATURE, Answer
from runner.home import file_name
from runner.storage import write_atomically
from sekisho.learning.precedence import in_force, tier

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from gates.base import Lang
    from runner.approved import Rule
    from runner.call import Call

# Codex keeps about 10,000 bytes of context, and Claude Code 10,000 characters.
MAX_BYTES = 9_000
_POINTER_BYTES = 500

_OPENING = Message(
    "ユーザーが承認した、このプロジェクトのルールです。食い違うときは、上の節のルールが優先です。",
    "The user approved these rules for this project. Where two conflict, the earlier section wins.",
)
_HEADINGS = {
    "protected": Message("常に守るルール（上書き不可）", "Rules that nothing overrides"),
    "client": Message("顧客 {client} 向けのレッスン", "Lessons for the client {client}"),
    "skill": Message("スキルのレッスン", "Lessons for skills"),
    "global": Message("全体のルール", "General rules"),
}
_IN_SKILL = Message("（スキル {skill} を使うとき）", "(when using the skill {skill}) ")
_YIELDS = Message("（食い違う場合は {rule} が優先）", " (yields to {rule})")
_PAST_LIMIT = Message(
    "上限（全体のルール {rules} 件、指示 {instructions} 件）を超えたため、"
    "{count} 件をモデルに渡していません: {ids}（アーカイブの候補: sekisho learn rules）",
    "Past the limit of {rules} global rules or {instructions} instructions, the model was not given {count}: "
    "{ids} (for what to archive: sekisho learn rules)",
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


def brief(call: Call, beside: str) -> Answer:
    """`beside` is the other context of this start, with which the rules share the client's limit."""
    room = MAX_BYTES - _size(beside)
    rules, past = in_force(call.setup.approved.rules, call.settings)
    lang = call.settings.lang_for(_language_of(rules))
    entries = _entries(rules, lang)
    answer = Answer(context="\n".join(entries))
    if _size(answer.context) > room:
        answer = _overflow(call, rules, entries, room, lang)
    if past:
        limits = {"rules": call.settings.max_global_rules, "instructions": call.settings.max_instructions}
        answer += call.tell_once(_PAST_LIMIT.format(count=len(past), ids=_ids(past), **limits))
    return answer


def _entries(rules: Sequence[Rule], lang: Lang) -> list[str]:
    """One entry for each of `rules`, which are in order of precedence. The headings ride with their first."""
    given = {rule.id for rule in rules}
    entries: list[str] = []
    last = ""
    for rule in rules:
        entry = "" if entries else f"{SIGNATURE} {_OPENING[lang]}\n"
        if (section := tier(rule)) != last:
            entry += f"\n## {_HEADINGS[section].format(client=rule.client)[lang]}\n"
        skill = _IN_SKILL.format(skill=rule.skill)[lang] if rule.skill else ""
        winners = ", ".join(id for id in rule.yields_to.split() if id in given)
        yields = _YIELDS.format(rule=winners)[lang] if winners else ""
        text = rule.text.replace("\n", "\n  ")
        entries.append(f"{entry}- {rule.id}: {skill}{text}{yields}")
        last = section
    return entries


def _overflow(call: Call, rules: Sequence[Rule], entries: Sequence[str], room: int, lang: Lang) -> Answer:
    """As many rules as fit, and where to read them all."""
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
