"""Finds what would keep a prompt from ever ending: patterns P-1 to P-5.

Most prompts hold no cue of any pattern, and for them nothing more than the cues is loaded.
"""

from __future__ import annotations

from gates.loops.cues import suspects
from gates.loops.excerpt import ends, excerpt
from gates.loops.spelling import respell
from gates.text import fold

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gates.loops.hazard import Hazard, LoopPattern

AS_IS = "sekisho:as-is"
# Opens the paragraph of bounds that reshaping appends.
MARK = "[sekisho:limits]"

PATTERNS: dict[str, LoopPattern]  # loaded on first use
_MODULES = {"P-1": "perfection", "P-2": "enumeration", "P-3": "conflict", "P-4": "retry", "P-5": "tradeoff"}


def inspect(prompt: str) -> tuple[Hazard, ...]:
    """At most one hazard for each pattern. A safe prompt has none, nor has one marked `sekisho:as-is`."""
    own, appended = split_bounds(prompt)
    text = excerpt(own)
    if not suspects(respell(fold(text))):
        return ()

    from gates.loops.request import read_request

    request = read_request(text, appended)
    hazards = tuple(filter(None, (load(name).find(request) for name in suspects(request.text))))
    return () if hazards and (is_exempt(prompt) or is_exempt(text)) else hazards


def is_exempt(prompt: str) -> bool:
    return AS_IS in fold(ends(prompt)).replace(": ", ":")


def split_bounds(prompt: str) -> tuple[str, list[str]]:
    """The author's own text, and each paragraph of bounds that reshaping added to it."""
    own, *marked = prompt.split(MARK) if MARK in ends(prompt) else [prompt]
    parts = [part.replace("\r\n", "\n").partition("\n\n") for part in marked]
    own = "\n\n".join([own.rstrip(), *(after.rstrip() for _, _, after in parts if after.strip())])
    return own, [bounds for bounds, _, _ in parts]


def load(name: str) -> LoopPattern:
    pattern: LoopPattern = __import__(f"{__name__}.{_MODULES[name]}", fromlist=["find"])
    return pattern


def __getattr__(name: str) -> dict[str, LoopPattern]:
    if name != "PATTERNS":
        raise AttributeError(name)
    return {pattern: load(pattern) for pattern in _MODULES}
