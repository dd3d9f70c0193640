"""Picks the part of a prompt that is worth reading, so that a megabyte of pasted log costs little."""

from __future__ import annotations

WHOLE_CHARS = 24_000
END_CHARS = 3_000
NEAR_CHARS = 300
MAX_LANDMARKS = 8  # of each kind
MAX_ALIKE_LINES = 8

# Each costs a pass over the whole paste, so there are few.
_LANDMARKS = ("until ", " possible ", "contradict", "るまで", "あらゆる", "矛盾")
_BULLETS = ("- ", "* ", "・", ". ", ") ")
_LEFT_OUT = "> …"
_WITHOUT_DIGITS = dict.fromkeys(range(ord("0"), ord("9") + 1))


def excerpt(prompt: str) -> str:
    """Without runs of machine-made lines. Of a huge prompt, only the ends and what is near a landmark."""
    lines = (prompt if len(prompt) <= WHOLE_CHARS else _sampled(prompt)).split("\n")
    if len(lines) <= MAX_ALIKE_LINES:
        return "\n".join(lines)
    openings = [line[:48].translate(_WITHOUT_DIGITS)[:20] for line in lines]
    counts = dict.fromkeys(openings, 0)
    for line, opening in zip(lines, openings, strict=True):
        # Short lines and list items are alike in people's writing too.
        counts[opening] += len(opening) == 20 and not line.lstrip(" 0123456789").startswith(_BULLETS)
    kept: list[str] = []
    for line, opening in zip(lines, openings, strict=True):
        if counts[opening] <= MAX_ALIKE_LINES:
            kept.append(line)
        elif kept[-1:] != [_LEFT_OUT]:
            kept.append(_LEFT_OUT)
    return "\n".join(kept)


def ends(prompt: str) -> str:
    return prompt if len(prompt) <= WHOLE_CHARS else f"{prompt[:END_CHARS]}\n{prompt[-END_CHARS:]}"


def _sampled(prompt: str) -> str:
    spans = [(at - NEAR_CHARS, at + NEAR_CHARS) for word in _LANDMARKS for at in _places(prompt, word)]
    parts: list[str] = []
    done = 0
    for near, far in sorted([(0, END_CHARS), *spans, (len(prompt) - END_CHARS, len(prompt))]):
        start, end = _break_after(prompt, near) if near > done else done, _break_after(prompt, far)
        if start > done:
            # A fence that opens or closes in the gap decides whether what follows is code.
            fenced = prompt.find("`", done, start) >= 0 and prompt.count("```", done, start) % 2
            parts.append("\n```\n" if fenced else "\n")
        parts.append(prompt[start:end])
        done = max(end, done)
    return "".join(parts)


def _break_after(prompt: str, at: int) -> int:
    """Where to cut, so as to leave no half of a line or, failing that, of a word that may be a secret."""
    breaks = (prompt.find(end, at, at + NEAR_CHARS // 2) for end in "\n。 ")
    return next((end + 1 for end in breaks if end >= 0), at)


def _places(prompt: str, word: str) -> list[int]:
    places = [END_CHARS - NEAR_CHARS]
    while len(places) <= MAX_LANDMARKS and (at := prompt.find(word, places[-1] + NEAR_CHARS)) >= 0:
        places.append(at)
    return places[1:]
