"""Whether two gists ask for the same thing, or for opposite things.

A wrong merge hides a correction and a wrong conflict wastes the owner's time, so doubt means neither.
"""

from __future__ import annotations

from sekisho.learning.meaning import vocabulary
from sekisho.learning.meaning.gist import COMMON, RIVALS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sekisho.learning.meaning.gist import Gist, Ideas

_DECISIVE = frozenset(vocabulary.DECISIVE.split())
# One of these alone says too little to make two requests the same.
_VAGUE = (COMMON - RIVALS.keys()) | frozenset(vocabulary.QUALITIES.split())
# A text with more ideas than this may mention a word without asking for it.
_MAX_SUBJECTS = 4


def ideas_of(gist: Gist) -> Ideas:
    return gist[0] | gist[1] | gist[2]


def neighbourhood(gist: Gist) -> Ideas:
    """A gist that has none of these ideas is neither the same nor in conflict."""
    return ideas_of(gist).union(*(RIVALS.get(idea, ()) for idea in gist[0]))


def names_in(gist: Gist) -> Ideas:
    """Numbers, paths and identifiers, which have no synonyms."""
    return frozenset(idea for side in gist for idea in side if not idea.isalpha())


def name_others(mine: Ideas, theirs: Ideas) -> bool:
    return not (mine <= theirs or theirs <= mine)


def is_same(one: Gist, other: Gist) -> bool:
    mine, theirs = ideas_of(one), ideas_of(other)
    if mine.isdisjoint(theirs) or not _DECISIVE.isdisjoint(mine ^ theirs):
        return False
    if one[2] and other[2] and not _close(one[2], other[2]):
        return False
    # "Log with the logger, not print" and "don't log with print" put a word that they share on either side.
    shared = mine & theirs
    wanted = (one[0] | one[2], other[0] | other[2])
    banned = (one[1], other[1])
    if _close(*wanted, shared):
        agreed, rest = True, banned
    else:
        agreed, rest = _close(*banned, shared) and not _is_swap(*wanted), wanted
    if not agreed or name_others(names_in(one), names_in(other)) or is_conflict(one, other):
        return False
    # A long text that shares one remark with a short one is about something else.
    return len((rest[0] | rest[1]) - shared) <= 2 + len(shared)


def is_conflict(one: Gist, other: Gist) -> bool:
    contested = _asked_against(one, other) | _asked_against(other, one) | _rivals(one[0], other[0])
    if not contested:
        return False
    # "Comments in Japanese" and "commit messages in English" are about different things.
    mine, theirs = (ideas_of(gist) - contested - RIVALS.keys() for gist in (one, other))
    fewer, more = sorted((len(mine), len(theirs)))
    return 2 * len(mine & theirs) > fewer if fewer else more <= _MAX_SUBJECTS


def _asked_against(asking: Gist, banning: Gist) -> Ideas:
    wanted, banned = asking[0], banning[1]
    if banned and banned <= wanted:
        return banned
    # To ban "any" outright is against asking for it, even when the ban also says where.
    is_narrower = wanted and wanted <= banned and not wanted <= _VAGUE and not asking[2]
    if is_narrower:
        return wanted
    # "Commit without asking" is against "ask before you commit".
    return wanted & banned if banning[0] and banning[0] <= asking[2] else frozenset()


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
