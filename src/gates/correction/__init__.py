"""Tells whether a prompt corrects the agent: its conduct, its reading of the request, or something it said.

A bug report, a question, a new task, pasted output and the owner's own slip are not corrections. Few
corrections say so outright, and no list of phrases covers the rest. So signs add up: each has a weight, and
so has what the agent was doing when the owner spoke.

Each language has its `cues`, which are searched for in every prompt, and its `modifiers`: the signs against,
and those so common in other prompts that they count only beside a cue.
"""

from __future__ import annotations

from gates.base import remembered
from gates.pattern import Pattern
from gates.text import sentences

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    Weighted = Iterable[tuple[int, Pattern]]

# The owner's own words stand before or after whatever they paste.
HEAD_CHARS = 600
TAIL_CHARS = 300

_ENOUGH = 5
# What the manner of a prompt adds to its cues.
_SHOUTED = 2
_BRIEF = 1
_LONG = -1
# What its place in the conversation adds.
_AS_A_REDIRECTION = 4
_AFTER_AN_INTERRUPT = 2
_AS_AN_ANSWER = -2
_AS_THE_FIRST_PROMPT = -2
_AS_A_REFUSAL = -20

# Kana make a prompt Japanese, however much English is beside them.
_JAPANESE = Pattern(r"[ぁ-ん]|^[^a-z]*[一-鿿ァ-ヿ]")
_PASTED = Pattern(
    r"\n[ \t]{0,16}(?:[$%❯] .*(?:\n.+)*"  # a command, with its output
    r"|(?:[⏺⎿│●]|at \S+ ?\(|File \"|\[?\d{2,4}[-:/]\d\d"
    r"|\[?(?:INFO|WARN|ERR|DEBUG|FAIL|FATAL)|[A-Z]{1,4}\d{3,5}:"
    r"|\w{0,40}(?:[Ee]rror|Exception|[Ww]arning|fatal|hint|help|npm ERR)[:!\[]).*)"
)
# Two or more lines that each open with a speaker's name are somebody else's conversation.
_DIALOGUE = Pattern(r"(?:\n(?:[A-Z][a-z]{1,11}: |[一-鿿]{1,4}(?:さん)?(?:：|: ))[^\n]+){2,}")
_SHOUTS = Pattern(
    r"[?？!！]{2}|\b[A-Z']{2,20} [A-Z']{1,20} [A-Z']{2,20}\b|\b(?:NOT?|NEVER|DON'?T|STOP|ONLY|ALWAYS|WHY)\b"
)
_ASKS = Pattern(r"[?？]\W{0,4}$|(?:ますか|でしょうか|ですか)。?$")
_REPORTS_WORK = Pattern(
    r"(?i)\bi(?:'ve|'ll| have| will| \w+ed)\b|^\W{0,4}\w+(?:ed|ing)\b|ました|します(?!か)"
)
_DECLINES = Pattern(
    r" (?:no|nope|nah|not|don't|いや|いえ|いいえ|ううん)(?![a-z]).{0,30}\Z",
    r".{0,20}(?:不要|いらない|なくて|no need).{0,12}\Z",
)
_REBUKES = Pattern(
    r"\b(?:you(?! ask)|why|asked|said|told|meant|wrong|again|stop|never)\b",
    r"なんで|なぜ|言っ|違|ちが|勝手|いちいち|毎回|自分で",
)


class _Words:
    """The owner's own words, folded, with a space before each sentence and a line break after it."""

    __slots__ = ("text", "weight", "_cues", "_is_japanese")

    def __init__(self, prompt: str) -> None:
        prose = sentences(_without_pastes(prompt))
        if prose and (prose[0].text.startswith("/") or any(sentence.kind == "heading" for sentence in prose)):
            prose = ()  # a command, or a document such as a plan or a review
        text = " " + "\n ".join(sentence.text for sentence in prose)
        self._is_japanese = not text.isascii() and bool(_JAPANESE.search(text))
        if self._is_japanese:  # the hook loads only the language that it meets
            from gates.correction import cues_ja as cues
        else:
            from gates.correction import cues_en as cues  # type: ignore[no-redef]
        self._cues = cues
        courtesy = cues.COURTESY.match(text)
        self.text = " " + text[courtesy.end() :] if courtesy else text
        self.weight = self._weigh(cues.CUES)
        if self.weight > _SHOUTED and any(_SHOUTS.search(sentence.source) for sentence in prose):
            self.weight += _SHOUTED

    def could_redirect(self) -> bool:
        """Whether they would change the agent's course if they interrupted it."""
        return len(self.text) <= self._cues.BRIEF_CHARS and not self._cues.KEEPS_THE_COURSE.search(self.text)

    def modified_weight(self) -> int:
        if self._is_japanese:
            from gates.correction import modifiers_ja as modifiers
        else:
            from gates.correction import modifiers_en as modifiers  # type: ignore[no-redef]
        shift = sum(weight for weight, modifier in modifiers.MODIFIERS if modifier.search(self.text))
        if len(self.text) <= self._cues.BRIEF_CHARS:
            shift += _BRIEF
        elif len(self.text) > self._cues.LONG_CHARS:
            shift += _LONG
        return self.weight + shift

    def _weigh(self, cues: Weighted) -> int:
        """A cue that is enough by itself counts anywhere. Far down a prompt, a softer one is a detail."""
        lead = self.text[: self._cues.LEAD_CHARS]
        return sum(weight for weight, cue in cues if cue.search(self.text if weight >= _ENOUGH else lead))


# Both questions below are asked of one prompt, which is read only once.
_read = remembered(_Words)


def might_be_correction(prompt: str) -> bool:
    """Whether any context could make `prompt` a correction. When false, the transcript need not be read."""
    words = _read(_ends_of(prompt))
    if words.could_redirect():
        return True
    return words.weight > 0 and words.modified_weight() + _AFTER_AN_INTERRUPT >= _ENOUGH


def is_correction(
    prompt: str, previous_reply: str = "", interrupted: bool = False, *, opens_session: bool = False
) -> bool:
    """`interrupted` means that the owner stopped the agent, or typed while it worked.

    An empty `previous_reply` may only be unknown. `opens_session` says that there was none.
    """
    words = _read(_ends_of(prompt))
    if interrupted and words.could_redirect():
        context = _AS_A_REDIRECTION
    elif not words.weight:
        return False
    elif interrupted:
        context = _AFTER_AN_INTERRUPT
    else:
        context = _AS_THE_FIRST_PROMPT if opens_session else _weight_of(previous_reply, words)
    return words.modified_weight() + context >= _ENOUGH


def _weight_of(previous_reply: str, words: _Words) -> int:
    if not _ASKS.search(previous_reply[-200:].rstrip()) or _REBUKES.search(words.text):
        return 0
    if _DECLINES.match(words.text):
        return _AS_A_REFUSAL
    # After a bare question anything may be its answer, but an offer after a report is often ignored.
    return 0 if _REPORTS_WORK.search(previous_reply[:300]) else _AS_AN_ANSWER


def _without_pastes(prompt: str) -> str:
    return _PASTED.sub("", "\n" + _DIALOGUE.sub("", prompt))


def _ends_of(prompt: str) -> str:
    prompt = prompt.strip()
    if len(prompt) <= HEAD_CHARS + TAIL_CHARS:
        return prompt
    head, tail = prompt[:HEAD_CHARS], prompt[-TAIL_CHARS:]
    closing = tail.rpartition("```")[2] if "```" in tail else tail.partition("\n\n")[2]
    return f"{head}\n{'```' * (head.count('```') % 2)}\n{closing}"
