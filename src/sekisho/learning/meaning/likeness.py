"""Whether two gists ask for the same thing, or for opposite things.

A wrong merge hides a correction and a wrong conflict wastes the owner's time, so doubt means neither.
"""

from __future__ import annotations

from sekisho.learning.meaning import vocabulary
from sekisho.learning.meaning.gist import COMMON, RIVALS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from runner.approved import Rule
    from sekisho.learning.meaning.gist import Gist, Ideas

_DECISIVE = frozenset(vocabulary.DECISIVE.split())
# One of these alone says too little to make two requests the same.
_VAGUE = (COMMON - RIVALS.keys()) | frozenset(vocabulary.QUALITIES.split())
# A text with more ideas than this may mention a word without asking for it.
_MAX_SUBJECTS = 4


class Relations:
    """The rules that already ask for what `text` does, and those that ask for its opposite."""

    def __init__(self, text: str, gist: Gist, rules: Iterable[tuple[Rule, Gist]]) -> None:
        self.duplicates: list[Rule] = []
        self.conflicts: list[Rule] = []
        relevant = gist.ideas.union(*(RIVALS.get(idea, ()) for idea in gist.wanted))
        for rule, other in rules:
            if rule.text == text:
                self.duplicates.append(rule)
            elif all(map(relevant.isdisjoint, other.sides)):
                continue
            elif is_same(gist, other):
                self.duplicates.append(rule)
            elif is_conflict(gist, other):
                self.conflicts.append(rule)


def is_same(one: Gist, other: Gist) -> bool:
    # Most corrections in a long file differ by a name, which is the quickest thing to see.
    if not (one.names <= other.names or other.names <= one.names):
        return False
    mine, theirs = one.ideas, other.ideas
    if mine.isdisjoint(theirs) or not _DECISIVE.isdisjoint(mine ^ theirs):
        return False
    if one.occasion and other.occasion and not _close(one.occasion, other.occasion):
        return False
    # "Log with the logger, not print" and "don't log with print" put a word that they share on either side.
    shared = mine & theirs
    wanted = (one.wanted | one.occasion, other.wanted | other.occasion)
    banned = (one.banned, other.banned)
    if _close(*wanted, shared):
        agreed, rest = True, banned
    else:
        agreed, rest = _close(*banned, shared) and not _is_swap(*wanted), wanted
    if not agreed or is_conflict(one, other):
        return False
    # A long text that shares one remark with a short one is about something else.
    return len((rest[0] | rest[1]) - shared) <= 2 + len(shared)


def is_conflict(one: Gist, other: Gist) -> bool:
    contested = _asked_against(one, other) | _asked_against(other, one) | _rivals(one.wanted, other.wanted)
    if not contested:
        return False
    # "Comments in Japanese" and "commit messages in English" are about different things.
    mine, theirs = (gist.ideas - contested - RIVALS.keys() for gist in (one, other))
    fewer, more = sorted((len(mine), len(theirs)))
    return 2 * len(mine & theirs) > fewer if fewer else more <= _MAX_SUBJECTS


def _asked_against(asking: Gist, banning: Gist) -> Ideas:
    wanted, banned = asking.wanted, banning.banned
    if banned and banned <= wanted:
        return banned
    # To ban "any" outright is against asking for it, even when the ban also says where.
    is_narrower = wanted and wanted <= banned and not wanted <= _VAGUE and not asking.occasion
    if is_narrower:
        return wanted
    # "Commit without asking" is against "ask before you commit".
    return wanted & banned if banning.wanted and banning.wanted <= asking.occasion else frozenset()


def _rivals(mine: Ideas, theirs: Ideas) -> Ideas:
    only_mine, only_theirs = mine - theirs, theirs - mine
    rivals = frozenset(idea for idea in only_mine if not only_theirs.isdisjoint(RIVALS.get(idea, ())))
    # Two values for the very same thing.
    differing = only_mine | only_theirs
    if only_mine and only_theirs and mine & theirs and all(map(str.isdecimal, differing)):
        return differing
    return rivals


def _close(mine: Ideas, theirs: Ideas, shared_anywhere: Ideas = frozenset()) -> bool:
    if not (shared := mine & theirs):
        return False
    only_mine, only_theirs = mine - theirs - shared_anywhere, theirs - mine - shared_anywhere
    extra = len(only_mine) + len(only_theirs)
    if only_mine and only_theirs:
        return not _is_swap(mine, theirs) and len(shared) >= max(extra, 3)
    if len(shared) == 1 and extra:
        return extra == 1 and not shared <= _VAGUE
    # A word that the vocabulary lacks is more likely to carry the point.
    return extra + len((only_mine | only_theirs) - COMMON) <= len(shared) + 1


def _is_swap(mine: Ideas, theirs: Ideas) -> bool:
    """Each names something that the other does not, in the same place: "tabs in Go" and "tabs in YAML"."""
    only_mine, only_theirs = mine - theirs, theirs - mine
    if len(only_mine) == len(only_theirs) == 1:
        return True
    return not (RIVALS.keys().isdisjoint(only_mine) or RIVALS.keys().isdisjoint(only_theirs))
