"""Tells whether a prompt corrects the agent: its conduct, its reading of the request, or something it said.

A bug report, a question, a new task, pasted output and the owner's own slip are not corrections. Few corrections
say so outright, so each cue has a weight, and so has what the agent was doing when the owner spoke.
"""

from __future__ import annotations

from gates.pattern import Pattern
from gates.text import sentences

# The owner's own words stand before or after whatever they paste.
HEAD_CHARS = 600
TAIL_CHARS = 300

SURE, LIKELY, FAINT = 4, 2, 1


def might_be_correction(prompt: str) -> bool:
    """Whether any context could make `prompt` a correction. When false, the transcript need not be read."""
    return _weight(_own_words(prompt)) + _INTERRUPT >= SURE


def is_correction(prompt: str, previous_reply: str = "", interrupted: bool = False) -> bool:
    """`interrupted` means that the owner stopped the agent, or typed while it worked."""
    words = _own_words(prompt)
    weight = _weight(words)
    if weight + _INTERRUPT < SURE:
        return False
    return weight + (_INTERRUPT if interrupted else _weight_of_reply(previous_reply, words)) >= SURE


_INTERRUPT = 3
_ASKED = Pattern(r"[?？]\W{0,4}$|(?:ますか|でしょうか|ですか)。?\s*$|(?i:let me know (?:which|if|whether))")
_REPORTED_WORK = Pattern(r"(?i)\b(?:i(?:'ve|'ll| have| will)|i \w+ed)\b|^\W*\w+ed\b|ました|します")
_REBUKE = Pattern(r"\b(?:you|why|asked|said|told|meant|wrong|again)\b|なんで|なぜ|言っ|違|ちが|勝手")
_PASTED_LINE = Pattern(
    r"(?m)^(?:[ \t]*(?:[$%❯⏺⎿│●]|at |File \"|\[?\d{2,4}[-:/]\d\d|[A-Z]{4,7}\b[:\]]|\w*Error:)).*"
)


def _own_words(prompt: str) -> str:
    prompt = prompt.strip()
    if len(prompt) > HEAD_CHARS + TAIL_CHARS:
        head = prompt[:HEAD_CHARS]
        closing = prompt[-TAIL_CHARS:].partition("\n\n")[2]
        prompt = head if head.count("```") % 2 or "```" in closing else f"{head}\n{closing}"
    prose = sentences(_PASTED_LINE.sub("", prompt))
    if any(sentence.kind == "heading" for sentence in prose):
        return ""  # a document, such as a plan or a review
    return "\n".join(sentence.text for sentence in prose)


def _weight(words: str) -> int:
    if words.isascii() or not _KANA.search(words):
        from gates.correction_en import CUES
    else:
        from gates.correction_ja import CUES
    return sum(weight for weight, cue in CUES.values() if cue.search(words))


_KANA = Pattern(r"[ぁ-ヿ一-鿿]")


def _weight_of_reply(reply: str, words: str) -> int:
    ending = reply[-300:].strip()
    if _ASKED.search(ending):
        return 0 if _REBUKE.search(words) else -LIKELY  # "no, the second one" only answers the question
    return FAINT if _REPORTED_WORK.search(reply[:300]) else 0
