"""Finds what would keep a prompt from ever ending: patterns P-1 to P-5.

A prompt passes through these in turn. Most hold no cue, and for them nothing after the first row is loaded.

    excerpt, spelling, cues    the part worth reading, in one spelling, and the patterns it could hold
    request/                   the author's own sentences, and which of them are orders
    p1_... to p5_...           one pattern each; P-1 and P-4 share repetition/
    bounds/                    what makes a pattern safe after all
    hazard, checks             what was found, and the gates that it fails
    reshape, report            what the model and the user are told

`words` holds the vocabulary that several of them need.
"""

from __future__ import annotations

from gates.loops.cues import suspects
from gates.loops.excerpt import ends, excerpt
from gates.loops.spelling import respell
from gates.text import fold

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from gates.loops.hazard import Hazard, LoopPattern
    from gates.text import Sentence

AS_IS = "sekisho:as-is"
# Opens the paragraph of bounds that reshaping appends.
MARK = "[sekisho:limits]"

_MODULES = {
    "P-1": "p1_perfection",
    "P-2": "p2_enumeration",
    "P-3": "p3_conflict",
    "P-4": "p4_retry",
    "P-5": "p5_tradeoff",
}


def inspect(prompt: str) -> tuple[Hazard, ...]:
    """At most one hazard for each pattern. A safe prompt has none, nor has one marked `sekisho:as-is`."""
    own, appended = split_bounds(prompt)
    text = excerpt(own)
    suspected = suspects(respell(fold(text)))
    if not suspected:
        return ()

    from gates.loops.request import read_request

    request = read_request(text, appended)
    hazards = tuple(filter(None, (load(name).find(request) for name in suspected)))
    return () if hazards and (is_exempt(prompt) or is_exempt(text)) else hazards


def forbids_conflict(prose: Sequence[Sentence]) -> bool:
    """Whether a prompt leaves no room to admit a conflict or a trade-off."""
    from gates.loops.request import Request

    request = Request(prose)
    return any(load(name).find(request) for name in suspects(request.text) if name in ("P-3", "P-5"))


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


def load_all() -> dict[str, LoopPattern]:
    return {name: load(name) for name in _MODULES}
