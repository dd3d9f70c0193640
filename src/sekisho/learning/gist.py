"""What a correction or a rule asks for, whatever its wording or language: what is wanted, and what is not.

"Indent with tabs, not spaces" and タブで字下げして have the same gist. No model is involved: words map to
ideas through `vocabulary`, and a few turns of phrase say on which side each stands.
"""

from __future__ import annotations

from gates.pattern import Pattern
from gates.text import fold
from sekisho.learning import vocabulary

TYPE_CHECKING = False
if TYPE_CHECKING:
    Ideas = frozenset[str]
    # What is wanted, what is banned, and on what occasion. "Push to main" is banned as a whole.
    Gist = tuple[Ideas, Ideas, Ideas]

MAX_CHARS = 600

_OPENER = Pattern(
    r"(?i)(?:(?:no+|nope|nah|wrong|actually|again|wait|hey|ugh|hmm+|stop|not (?:that|like that|quite)"
    r"|that['’]?s (?:wrong|not (?:it|right|what i (?:meant|asked(?: for)?|said|wanted))))"
    r"(?:[,.!:;…]+ | [-–—]+ |[–—])"
    r"|(?:いや(?:いや)?|いえ|(?:違|ちが)(?:う(?:よ|って)?|います)|だから|そう(?:じゃ|では)(?:ない(?:よ|です)?|なく)"
    r"|ちょっと待って)[、。,!！…\s]+|そう(?:じゃ|では)なくて[、,\s]*)+"
)

# The names of the groups are the turns of phrase that `_Reading` knows.
_TOKEN = Pattern(
    r"(?P<skip>\bfrom now on\b|\bgoing forward\b|\b(?:how many|every|each|next|this|last) times?\b"
    r"|\bi (?:already |just )?(?:told|asked)\b|\bin the future\b|絶対(?!パス)"
    r"|(?:何[度回]も|前にも|さっきも)言[っいわ][ぁ-ん]{0,6}|(?:じゃ|では)ないですか"
    r"|ないと(?:だめ|ダメ|いけない)|なければ[ぁ-ん]{0,5})",
    r"(?P<wanted_next>\b(?:don't|do not|never) (?:forget|skip)\b|\b(?:forgot|forgetting)\b|\bstop skipping\b"
    r"|\b(?:why )?(?:didn't|don't|aren't|haven't) you\b|\byou (?:didn't|did not|haven't|never)\b)",
    r"(?P<ban_subject>\b(?:(?:should|must|may|can)(?:n't| not| never)"
    r"|(?:is|are) (?:not allowed|forbidden|banned|too))\b)",
    r"(?P<ban>\b(?:don'?t|not|never|no|stop|quit|avoid|cannot|skip|omit|drop|enough|instead of|rather than)\b"
    r"|\b[a-z]{2,6}n't\b|\bwhy (?:did|do|are|would|have) you\b|\byou keep\b"
    r"|\btoo(?: many| much|(?= long| verbose))\b"
    r"|\b(?:get rid of|leave out|remove)\b)",
    r"(?P<without>\b(?:without|unless|until)\b)",
    r"(?P<occasion>\b(?:before|after|when|whenever|while|prior to)\b)",
    r"(?P<reason>\b(?:because|since|otherwise|so that)\b|(?<=[,.;] )(?:it|that|they)(?:'s|'re| is| are| \w+s)\b)",
    r"(?P<unasked>(?:勝手に|無断で|黙って|断りな[くし]に?))",
    r"(?P<wanted>忘れ(?:ないで|ずに?|て)|(?:ない|なかった)(?:の|んですか|んだ)(?=[?。]|$))",
    r"(?P<contrast>(?:じゃ|では)なく|の?代わりに|のかわりに|より)",
    r"(?P<lacking>(?:せ|(?<=[らかわさ]))ずに?|な[しく][にで]|無しで)",
    r"(?P<banned>ない|ません|やめ|止めて|禁止|不要|厳禁|だめ|ダメ|駄目|なくて|避け|控え"
    r"|すぎ|過ぎ|(?<=[るうすく])な(?![ぁ-ん])|なし)",
    r"(?P<on_occasion>前に|前は|(?<![今以最])後[にはで]|[たる](?:とき|時)|の(?:とき|時)|たら|てから)",
    r"(?P<for_reason>(?<=[いるだたす])(?:から|ので)|なので)",
    r"(?P<topic>(?<=[^ぁ-ん])[にで]?は)",
    r"(?P<end>[。、!?;\n]|[,.:](?= |$)|\bbut\b| [-–—] )",
    r"(?P<word>pull requests?|hard[- ]cod\w+|(?:full|half)[- ]width|check with|auto-generated"
    r"|[a-z0-9_](?:[a-z0-9_'/.+#\-]{0,60}[a-z0-9_+#])?"
    r"|書き換|握りつぶ|握り潰|埋め込|決め打|[べベ][たタ]書|[たタ][めメ]口|です・?ます(?=調|で|体)|である調|関係の?ない|まとめ|いじ"
    r"|(?:(?!禁止|不要|厳禁|勝手に|無断で|忘れ|過ぎ|(?<![名事以])前[には]|(?<![今以最])後[にはで])[一-鿿々]){1,12}"
    r"|[ァ-ヺー]{2,24}|[^\W\x00-\x7fぁ-ヿ一-鿿]{1,40})",
)
_PHRASES = {"pull request": "pr", "pull requests": "pr", "check with": "ask"}
_ENDING = Pattern(r"(?:'s|(?<![su])s|ies|(?<=\w{3})(?:ing|ed|ied))$")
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


def without_opener(text: str) -> str:
    """`text` without the "No," that only made sense in the conversation."""
    opener = _OPENER.match(text)
    return text[opener.end() :].strip() or text if opener else text


def gist_of(text: str) -> Gist:
    reading = _Reading()
    for token in _TOKEN.finditer(fold(without_opener(text[:MAX_CHARS]))):
        if token.lastgroup == "word":
            reading.clause += _seen.get(token[0]) or _ideas(token[0])
        elif token.lastgroup != "skip":
            getattr(reading, str(token.lastgroup))()
    return reading.result()


def _ideas(word: str) -> tuple[str, ...]:
    if word not in _seen:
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
        self._condition: list[str] = []

    def result(self) -> Gist:
        self.end()
        implied = {idea for choice in self._wanted | self._banned for idea in IMPLIED.get(choice, ())}
        wanted, banned = self._wanted - implied, self._banned - implied
        return frozenset(wanted), frozenset(banned - wanted), frozenset(self._occasion - wanted - banned)

    def end(self) -> None:
        self._close(self._side, self._wanted)

    wanted_next = end

    def ban(self) -> None:
        self._close(self._side, self._banned)

    def ban_subject(self) -> None:
        """In "secrets must not be logged", the words before the ban belong to it."""
        self._side = self._banned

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

    def _add(self, ideas: list[str], side: set[str]) -> None:
        # To ban one of two choices is to want the other.
        if side is self._banned and any(len(RIVALS.get(idea, ())) == 1 for idea in ideas):
            for idea in ideas:
                self._wanted |= RIVALS[idea] if len(RIVALS.get(idea, ())) == 1 else {idea}
        else:
            side.update(ideas)
