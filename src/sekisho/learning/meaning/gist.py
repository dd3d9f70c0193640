"""What a correction or a rule asks for, whatever its wording or language: what is wanted, and what is not.

"Indent with tabs, not spaces" and タブで字下げして have the same gist. No model is involved: words map to
ideas through `vocabulary`, and `phrases` say on which side each stands.
"""

from __future__ import annotations

from gates.base import Record
from gates.pattern import Pattern
from gates.text import fold
from sekisho.learning.meaning import vocabulary
from sekisho.learning.meaning.phrases import OPENER, TOKEN

TYPE_CHECKING = False
if TYPE_CHECKING:
    Ideas = frozenset[str]

MAX_CHARS = 600
_MAX_WORDS_SEEN = 50_000

_PHRASES = {"pull request": "pr", "pull requests": "pr", "check with": "ask"}
_ENDING = Pattern(r"(?:'s|(?<![su])s|ies|(?<=\w{3})(?:ing|ed|ied)|(?<=al)ly)$")
_DOUBLED_OR_MUTE = Pattern(r"(?<=([b-df-hj-np-tv-z]))\1$|(?<=\w{3})[ey]$|(?<=...)ー$")
_JOINS = Pattern(r"(?<=[a-z])[ _\-](?=[a-z])")
_WITH_UNIT = Pattern(r"(\d+)-?[a-z]{1,7}")


def _stem(word: str) -> str:
    return _DOUBLED_OR_MUTE.sub("", _ENDING.sub("", word) if len(word) > 3 else word)


def _known_words() -> dict[str, str]:
    known = dict.fromkeys(map(_stem, _FILLER), "")
    for line in [*vocabulary.CHOICES.replace("|", " ").split(), *vocabulary.SYNONYMS.strip().splitlines()]:
        known |= dict.fromkeys(map(_stem, line.split()), line.split()[0])
    return known


_FILLER = frozenset(vocabulary.FILLER.split())
_KNOWN = _known_words()
_CHOICES = [line.split("|") for line in vocabulary.CHOICES.strip().splitlines()]
RIVALS = {one: frozenset(words.split()) - {one} for words, _ in _CHOICES for one in words.split()}
IMPLIED = {one: frozenset(subjects.split()) for words, subjects in _CHOICES for one in words.split()}
COMMON = frozenset(_KNOWN.values())
_seen: dict[str, tuple[str, ...]] = {}


class Gist(Record):
    """What is wanted, what is banned, and on what occasion. "Push to main" is banned as a whole."""

    __slots__ = ("wanted", "banned", "occasion", "names")

    def __init__(self, wanted: Ideas, banned: Ideas, occasion: Ideas) -> None:
        self.wanted = wanted
        self.banned = banned
        self.occasion = occasion
        # Numbers, paths and identifiers, which have no synonyms.
        self.names = frozenset(idea for side in self.sides for idea in side if not idea.isalpha())

    @property
    def sides(self) -> tuple[Ideas, Ideas, Ideas]:
        return self.wanted, self.banned, self.occasion

    @property
    def ideas(self) -> Ideas:
        return self.wanted | self.banned | self.occasion

    @property
    def is_empty(self) -> bool:
        """As that of "No, not like that" is."""
        return not any(self.sides)


def without_opener(text: str) -> str:
    """`text` without the "No," that only made sense in the conversation."""
    opener = OPENER.match(text)
    return text[opener.end() :].strip() or text if opener else text


def gist_of(text: str) -> Gist:
    reading = _Reading()
    for token in TOKEN.finditer(fold(without_opener(text[:MAX_CHARS]))):
        if token.lastgroup == "word":
            reading.clause += _seen.get(token[0]) or _ideas(token[0])
        elif token.lastgroup not in ("skip", "skipped"):
            getattr(reading, str(token.lastgroup))()
    return reading.result()


def _ideas(word: str) -> tuple[str, ...]:
    if word not in _seen:
        if len(_seen) >= _MAX_WORDS_SEEN:
            _seen.clear()
        stem = _stem(_PHRASES.get(word) or (_JOINS.sub("", word)))
        if word in _FILLER:
            ideas = []
        elif measure := _WITH_UNIT.fullmatch(word):
            ideas = [measure[1], _KNOWN.get(_stem(word.lstrip("0123456789-")), "")]
        else:
            ideas = [_KNOWN.get(stem, stem)] if word.isascii() or stem in _KNOWN else _compound(word)
        _seen[word] = tuple(filter(None, ideas))
    return _seen[word]


def _compound(run: str) -> list[str]:
    """The known words in a run of kanji or katakana, and what is left between them."""
    for length in range(min(len(run), 10), 1, -1):
        for start in range(len(run) - length + 1):
            if (part := _stem(run[start : start + length])) in _KNOWN:
                return [*_compound(run[:start]), _KNOWN[part], *_compound(run[start + length :])]
    return [_KNOWN.get(run, _stem(run))]


class _Reading:
    """Sorts ideas clause by clause. English marks a clause before its words, and Japanese after them."""

    def __init__(self) -> None:
        self.clause: list[str] = []
        self._wanted: set[str] = set()
        self._banned: set[str] = set()
        self._occasion: set[str] = set()
        self._side = self._wanted
        self._topic_length = 0
        self._replacing = False
        self._condition: list[str] = []

    def result(self) -> Gist:
        self.end()
        implied = {idea for choice in self._wanted | self._banned for idea in IMPLIED.get(choice, ())}
        wanted, banned = self._wanted - implied, self._banned - implied
        occasion = self._occasion - wanted - banned
        return Gist(frozenset(wanted), frozenset(banned - wanted), frozenset(occasion))

    def end(self) -> None:
        self._close(self._side, self._wanted)

    want = but = end

    def ban(self) -> None:
        self._close(self._side, self._banned)

    why = ban

    def ban_subject(self) -> None:
        """In "secrets must not be logged", the words before the ban belong to it."""
        self._side = self._banned

    def replace(self) -> None:
        self.ban()
        self._replacing = True

    def link(self) -> None:
        if self._replacing:
            self.end()

    def untouched(self) -> None:
        self.clause.append("edit")
        self._close(self._banned, self._wanted)

    alone = untouched

    def after(self) -> None:
        self.occasion()
        self.clause.append("after")

    def afterwards(self) -> None:
        self.clause.append("after")
        self.on_occasion()

    def without(self) -> None:
        """To ban a commit without asking is to want asking, on the occasion of a commit."""
        if self._side is self._banned:
            self._close(self._occasion, self._wanted)
        else:
            self._close(self._side, self._banned)

    def occasion(self) -> None:
        self._close(self._side, self._occasion)

    def reason(self) -> None:
        self._close(self._side, set())

    def unasked(self) -> None:
        self._condition = ["ask"]

    def lacking(self) -> None:
        self._condition = self.clause[self._topic_length :]
        del self.clause[self._topic_length :]

    def wanted(self) -> None:
        self._close(self._wanted, self._wanted)

    def banned(self) -> None:
        if self._condition:
            self._wanted.update(self._condition)
            self._condition = []
            self._close(self._occasion, self._wanted)
        else:
            self._close(self._banned, self._wanted)

    def contrast(self) -> None:
        self._wanted.update(self.clause[: self._topic_length])
        del self.clause[: self._topic_length]
        self._close(self._banned, self._wanted)

    def on_occasion(self) -> None:
        self._close(self._occasion, self._wanted)

    def for_reason(self) -> None:
        self._close(set(), self._wanted)

    def topic(self) -> None:
        self._topic_length = len(self.clause)

    def _close(self, side: set[str], following: set[str]) -> None:
        self._add(self.clause, side)
        self._add(self._condition, self._banned)
        self.clause, self._condition, self._topic_length, self._side = [], [], 0, following
        self._replacing = False

    def _add(self, ideas: list[str], side: set[str]) -> None:
        # To ban one of two choices is to want the other.
        if side is self._banned and any(len(RIVALS.get(idea, ())) == 1 for idea in ideas):
            for idea in ideas:
                self._wanted |= RIVALS[idea] if len(RIVALS.get(idea, ())) == 1 else {idea}
        else:
            side.update(ideas)
