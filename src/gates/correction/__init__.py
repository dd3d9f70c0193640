"""Tells whether a prompt corrects the agent: its conduct, its reading of the request, or something it said.

A bug report, a question, a new task, pasted output and the owner's own slip are not corrections. Few
corrections say so outright, so each cue has a weight, and so has what the agent was doing when the owner
spoke.
"""

from __future__ import annotations

from gates.base import remembered
from gates.pattern import Pattern
from gates.text import sentences

# The owner's own words stand before or after whatever they paste.
HEAD_CHARS = 600
TAIL_CHARS = 300

_ENOUGH = 4
_LEADS = 1
_AFTER_AN_INTERRUPT = 2
_ABOUT_THE_REPORT = 1
_AS_AN_ANSWER = -5

_JAPANESE = Pattern(r"[ぁ-ん]|^[^a-z]*[一-鿿ァ-ヿ]")
_PASTED = Pattern(
    r"\n[ \t]{0,16}(?:[$%❯] .*(?:\n.+)*"  # a command, with its output
    r"|(?:[⏺⎿│●]|at \S+ ?\(|File \"|\[?\d{2,4}[-:/]\d\d"
    r"|\[?(?:INFO|WARN|ERR|DEBUG|FAIL|FATAL)|[A-Z]{1,4}\d{3,5}:"
    r"|\w{0,40}(?:[Ee]rror|Exception|[Ww]arning|fatal|hint|npm ERR)[:!\[]).*)"
)
# Two or more lines that each open with a speaker's name are somebody else's conversation.
_DIALOGUE = Pattern(r"(?:\n(?:[A-Z][a-z]{1,11}: |[一-鿿]{1,4}(?:さん)?(?:：|: ))[^\n]+){2,}")
_ASKS = Pattern(r"[?？]\W{0,4}$|(?:ますか|でしょうか|ですか)。?$")
_REPORTS_WORK = Pattern(
    r"(?i)\bi(?:'ve|'ll| have| will| \w+ed)\b|^\W{0,4}\w+(?:ed|ing)\b|ました|します(?!か)"
)
_DECLINES = Pattern(
    r" (?:no|nope|nah|not|don't|いや|いえ|いいえ)(?![a-z]).{0,30}\Z",
    r".{0,20}(?:不要|いらない|なくて|no need).{0,12}\Z",
)
_REBUKES = Pattern(
    r"\b(?:you(?! ask)|why|asked|said|told|meant|wrong|again|stop|never)\b",
    r"なんで|なぜ|言っ|違|ちが|勝手|いちいち|毎回|自分で",
)


class _Words:
    """The owner's own words, folded, with a space before each sentence and a line break after it."""

    __slots__ = ("text", "is_brief", "_cues", "_language")

    def __init__(self, ends: str) -> None:
        prose = sentences(_without_pastes(ends))
        if prose and (prose[0].text.startswith("/") or any(sentence.kind == "heading" for sentence in prose)):
            prose = ()  # a command, or a document such as a plan or a review
        self.text = " " + "\n ".join(sentence.text for sentence in prose)
        if not self.text.isascii() and _JAPANESE.search(self.text):  # however much English is beside it
            from gates.correction import japanese as language
        else:
            from gates.correction import english as language  # type: ignore[no-redef]
        if courtesy := language.COURTESY.match(self.text):
            self.text = " " + self.text[courtesy.end() :]
        self._language = language
        self.is_brief = len(self.text) <= language.BRIEF_CHARS
        self._cues: int | None = None

    def redirect(self) -> bool:
        return self.is_brief and not self._language.KEEPS_THE_COURSE.search(self.text)

    def cues(self) -> int:
        if self._cues is None:
            self._cues = self._weigh_cues()
        return self._cues

    def _weigh_cues(self) -> int:
        hits = [(weight, hit) for weight, cue in self._language.CUES if (hit := cue.search(self.text))]
        # Cues are the point of a prompt that is brief or opens with one. Further down, soft ones are details.
        lead = len(self.text) if self.is_brief else self._language.LEAD_CHARS
        if any(weight >= _ENOUGH or hit.start() < lead for weight, hit in hits):
            return sum(weight for weight, _ in hits) + _LEADS
        return max((weight for weight, _ in hits), default=0)

    def modifiers(self) -> int:
        return sum(weight for weight, cue in self._language.MODIFIERS if cue.search(self.text))


_words_in = remembered(_Words)


def _words_of(prompt: str) -> _Words:
    return _words_in(_ends_of(prompt.strip()))


def might_be_correction(prompt: str) -> bool:
    """Whether any context could make `prompt` a correction. When false, the transcript need not be read."""
    words = _words_of(prompt)
    return words.redirect() or words.cues() > 0


def is_correction(prompt: str, previous_reply: str = "", interrupted: bool = False) -> bool:
    """`interrupted` means that the owner stopped the agent, or typed while it worked."""
    words = _words_of(prompt)
    cues = words.cues()
    if interrupted and words.redirect():
        return cues + words.modifiers() >= 0
    if not cues:
        return False
    context = _AFTER_AN_INTERRUPT if interrupted else _weight_of(previous_reply, words)
    return cues + words.modifiers() + context >= _ENOUGH


def _weight_of(previous_reply: str, words: _Words) -> int:
    reports_work = _REPORTS_WORK.search(previous_reply[:300])
    if _ASKS.search(previous_reply[-200:].rstrip()):
        # After a bare question anything may be its answer. After a report and an offer, only a short no is.
        answers = _DECLINES.match(words.text) or not reports_work
        return _AS_AN_ANSWER if answers and not _REBUKES.search(words.text) else 0
    # Nearly every reply reports work, so that alone says nothing of a long prompt.
    return _ABOUT_THE_REPORT if reports_work and words.is_brief else 0


def _without_pastes(prompt: str) -> str:
    return _PASTED.sub("", "\n" + _DIALOGUE.sub("", prompt))


def _ends_of(prompt: str) -> str:
    if len(prompt) <= HEAD_CHARS + TAIL_CHARS:
        return prompt
    head, tail = prompt[:HEAD_CHARS], prompt[-TAIL_CHARS:]
    closing = tail.rpartition("```")[2] if "```" in tail else tail.partition("\n\n")[2]
    return f"{head}\n{'```' * (head.count('```') % 2)}\n{closing}"
