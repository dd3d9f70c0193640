"""Tells whether a prompt corrects the agent: its conduct, its reading of the request, or something it said.

A bug report, a question, a new task, pasted output and the owner's own slip are not corrections. Few
corrections say so outright, so each cue has a weight, and so has what the agent was doing when the owner
spoke.
"""

from __future__ import annotations

from gates.pattern import Pattern
from gates.text import sentences

# The owner's own words stand before or after whatever they paste.
HEAD_CHARS = 600
TAIL_CHARS = 300

_ENOUGH = 4
_BRIEF = 1
_AFTER_AN_INTERRUPT = 2
_AFTER_A_REPORT = 1
_AS_AN_ANSWER = -5

_JAPANESE = Pattern(r"[ぁ-ん]|^[^a-z]*[一-鿿ァ-ヿ]")
_PASTED_LINE = Pattern(
    r"(?m)^[ \t]{0,16}(?:[$%❯⏺⎿│●]|at \S+ ?\(|File \"|\[?\d{2,4}[-:/]\d\d"
    r"|\[?(?:INFO|WARN|ERR|DEBUG|FAIL|FATAL)"
    r"|\w{0,40}(?:[Ee]rror|Exception|[Ww]arning|fatal|hint|npm ERR)[:!\[]).*"
)
_ASKS = Pattern(r"[?？]\W{0,4}$|(?:ますか|でしょうか|ですか)。?$")
_REPORTS_WORK = Pattern(r"(?i)\bi(?:'ve|'ll| have| will| \w+ed)\b|^\W{0,4}\w+(?:ed|ing)\b|ました|します")
_ANSWERS = Pattern(
    r"(?:no|nope|nah|not|don't|いや|いえ|いいえ)(?![a-z]).{0,30}\Z",
    r".{0,20}(?:不要|いらない|なくて|no need).{0,12}\Z",
)
_REBUKES = Pattern(
    r"\b(?:you|why|asked|said|told|meant|wrong|again|stop|never)\b|なんで|なぜ|言っ|違|ちが|勝手|いちいち"
)


def might_be_correction(prompt: str) -> bool:
    """Whether any context could make `prompt` a correction. When false, the transcript need not be read."""
    return is_correction(prompt, interrupted=True)


def is_correction(prompt: str, previous_reply: str = "", interrupted: bool = False) -> bool:
    """`interrupted` means that the owner stopped the agent, or typed while it worked."""
    prose = sentences(_PASTED_LINE.sub("", _ends_of(prompt.strip())))
    if not prose or prose[0].text.startswith("/") or any(sentence.kind == "heading" for sentence in prose):
        return False  # a command, or a document such as a plan or a review
    words = "\n".join(sentence.text for sentence in prose)
    if _JAPANESE.search(words):  # however much English is pasted beside it
        from gates.correction_ja import BRIEF_CHARS, CUES, KEEPS_THE_COURSE
    else:
        from gates.correction_en import BRIEF_CHARS, CUES, KEEPS_THE_COURSE
    weights = [weight for weight, cue in CUES.values() if cue.search(words)]
    # A cue is the whole point of a brief prompt, and often a mere detail of a long one.
    brief = len(words) <= BRIEF_CHARS
    weight = sum(weights) + (_BRIEF if brief and max(weights, default=0) > 1 else 0)
    if interrupted:
        redirects = brief and not KEEPS_THE_COURSE.search(words)
        return weight + (_ENOUGH if redirects else _AFTER_AN_INTERRUPT) >= _ENOUGH
    return weight + _weight_of(previous_reply, words) >= _ENOUGH


def _weight_of(previous_reply: str, words: str) -> int:
    if _ASKS.search(previous_reply[-200:].rstrip()):
        return _AS_AN_ANSWER if _ANSWERS.match(words) and not _REBUKES.search(words) else 0
    return _AFTER_A_REPORT if _REPORTS_WORK.search(previous_reply[:300]) else 0


def _ends_of(prompt: str) -> str:
    if len(prompt) <= HEAD_CHARS + TAIL_CHARS:
        return prompt
    head, tail = prompt[:HEAD_CHARS], prompt[-TAIL_CHARS:]
    closing = tail.rpartition("```")[2] if "```" in tail else tail.partition("\n\n")[2]
    return f"{head}\n{'```' * (head.count('```') % 2)}\n{closing}"
