"""The approved rules, as the model reads them when a session starts."""

from __future__ import annotations

from gates.base import Message
from runner.event import SIGNATURE
from sekisho.learning.precedence import tier

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from gates.base import Lang
    from runner.approved import Rule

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


def lines(rules: Sequence[Rule], lang: Lang) -> list[str]:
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
