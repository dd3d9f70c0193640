"""Sorts corrections into groups that ask for the same thing. The groups are cached between readers."""

from __future__ import annotations

import os

from gates.text import fold
from runner.redact import excerpt
from sekisho.learning import short_id
from sekisho.learning.candidates import MAX_EVIDENCE, Candidate
from sekisho.learning.candidates.reader import Reader
from sekisho.learning.corrections import MAX_TEXT_CHARS
from sekisho.learning.meaning import likeness
from sekisho.learning.meaning.gist import Gist, gist_of, without_opener

TYPE_CHECKING = False
if TYPE_CHECKING:
    from runner.home import Home
    from runner.setup import Setup
    from sekisho.learning.candidates import Place

MAX_GROUPS = 20_000
_MAX_COMPARISONS = 24


class Groups:
    """Each of `all` has its first wording. `left_out` counts the corrections that went to make room."""

    def __init__(self, home: Home, setup: Setup, deadline: float = float("inf")) -> None:
        self.reader = Reader(home, setup)
        # An upgrade may group differently.
        cache, key = f"groups-{setup.project.key}", (self.reader.paths, os.stat(__file__).st_mtime_ns)
        cached = home.recall(cache, key)
        rows, self.left_out = [], 0
        if cached and self.reader.resume(cached[0]):
            _, rows, self.left_out = cached
        self._start_with([Candidate(id, text, Gist(*sides), *said) for id, text, sides, *said in rows])

        before = list(self.reader.progress)
        for words, place in self.reader.unread(deadline):
            self._add(words, place)
        if self.reader.progress != before:
            rows = [(g.id, g.text, g.gist.sides, g.count, g.places) for g in self.all]
            home.remember(cache, key, (self.reader.progress, rows, self.left_out))

    def like(self, text: str, gist: Gist) -> Candidate | None:
        """The group that asks for what `text` does."""
        if group := self._by_gist.get(_identity(text, gist)):
            return group
        # A rare idea says most about who could match, and a recent group is the likeliest to be repeated.
        sharing = sorted((self._by_idea.get(idea, []) for idea in sorted(gist.ideas)), key=len)
        nearest: dict[str, Candidate] = {}
        for groups in sharing:
            nearest |= {group.id: group for group in reversed(groups[-_MAX_COMPARISONS:])}
            if len(nearest) >= _MAX_COMPARISONS:
                break
        compared = list(nearest.values())[:_MAX_COMPARISONS]
        return next((group for group in compared if likeness.is_same(gist, group.gist)), None)

    def _add(self, words: str, place: Place) -> None:
        if (group := self._by_words.get(words)) is None:
            text = without_opener(excerpt(words, MAX_TEXT_CHARS))
            gist = gist_of(text)
            group = self.like(text, gist) or self._open(text, gist)
            if len(words) <= MAX_TEXT_CHARS and len(self._by_words) < MAX_GROUPS:
                self._by_words[words] = group
        group.count += 1
        group.places = (*group.places, place)[-MAX_EVIDENCE:]

    def _open(self, text: str, gist: Gist) -> Candidate:
        if len(self.all) >= MAX_GROUPS:
            self._make_room()
        id = short_id(text)
        while id in self._ids:
            id = short_id(id + text)
        self._include(group := Candidate(id, text, gist))
        return group

    def _make_room(self) -> None:
        by_weight = sorted(self.all, key=Candidate.weight)
        lightest = {group.id: group.count for group in by_weight[: MAX_GROUPS // 4]}
        self.left_out += sum(lightest.values())
        self._start_with([group for group in self.all if group.id not in lightest])

    def _start_with(self, groups: list[Candidate]) -> None:
        self.all: list[Candidate] = []
        self._ids: set[str] = set()
        self._by_gist: dict[object, Candidate] = {}
        self._by_idea: dict[str, list[Candidate]] = {}
        self._by_words: dict[str, Candidate] = {}
        for group in groups:
            self._include(group)

    def _include(self, group: Candidate) -> None:
        self.all.append(group)
        self._ids.add(group.id)
        self._by_gist[_identity(group.text, group.gist)] = group
        for idea in group.gist.ideas:
            self._by_idea.setdefault(idea, []).append(group)


def _identity(text: str, gist: Gist) -> object:
    """A correction with no idea in it is only like the same words."""
    return "".join(filter(str.isalnum, fold(text))) if gist.is_empty else gist.sides
