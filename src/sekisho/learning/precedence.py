"""Which rules apply, which comes first, and which are past the limits."""

from __future__ import annotations

from gates.text import fold

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Literal

    from runner.approved import Rule
    from runner.settings import Settings

    Tier = Literal["protected", "client", "skill", "global"]

TIERS: tuple[Tier, ...] = ("protected", "client", "skill", "global")
_PROTECTED = frozenset(("security", "hardcode"))


def tier(rule: Rule) -> Tier:
    if rule.scope in ("client", "skill"):
        return "client" if rule.scope == "client" else "skill"
    protected = rule.scope == "global" and not _PROTECTED.isdisjoint(rule.category.lower().split("."))
    return "protected" if protected else "global"


def rank(rule: Rule) -> int:
    """Of two rules in conflict, the one of lower rank wins."""
    return TIERS.index(tier(rule))


def applies(rule: Rule, client: str) -> bool:
    return rule.scope != "client" or fold(rule.client) == fold(client)


def meet(one: Rule, other: Rule) -> bool:
    """Whether the two can apply to the same work."""
    pairs = ((one.skill, other.skill), (one.client, other.client))
    return all(not (mine and theirs) or fold(mine) == fold(theirs) for mine, theirs in pairs)


def in_force(rules: Iterable[Rule], settings: Settings) -> tuple[list[Rule], list[Rule]]:
    """The rules that apply, strongest first: those within the limits, and those past them."""
    within: list[Rule] = []
    past: list[Rule] = []
    global_room = settings.max_global_rules
    for rule in sorted((rule for rule in rules if applies(rule, settings.client)), key=rank):
        global_room -= rule.scope == "global"
        fits = len(within) < settings.max_instructions and (rule.scope != "global" or global_room >= 0)
        (within if fits else past).append(rule)
    return within, past
