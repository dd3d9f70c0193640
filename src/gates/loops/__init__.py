"""Finds what would keep a prompt from ever ending: patterns P-1 to P-5.

Most prompts hold no cue of any pattern, and for them nothing more than the cues is loaded.
"""

from __future__ import annotations

from gates.loops.cues import excerpt, suspects

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gates.loops.hazard import Hazard, LoopPattern

AS_IS = "sekisho:as-is"

PATTERNS: dict[str, LoopPattern]  # loaded on first use
_MODULES = {"P-1": "perfection", "P-2": "enumeration", "P-3": "conflict", "P-4": "retry", "P-5": "tradeoff"}


def inspect(prompt: str) -> tuple[Hazard, ...]:
    """At most one hazard for each pattern. A safe prompt has none, nor has one marked `sekisho:as-is`."""
    text = excerpt(prompt)
    if not suspects(text) or is_exempt(text) or AS_IS in prompt:
        return ()

    from gates.loops.request import read_request

    request = read_request(text)
    found = (load(name).find(request) for name in suspects(request.text))
    return tuple(filter(None, found))


def is_exempt(prompt: str) -> bool:
    from gates.text import fold

    return AS_IS in fold(prompt).replace(": ", ":")


def load(name: str) -> LoopPattern:
    pattern: LoopPattern = __import__(f"{__name__}.{_MODULES[name]}", fromlist=["find"])
    return pattern


def __getattr__(name: str) -> dict[str, LoopPattern]:
    if name != "PATTERNS":
        raise AttributeError(name)
    return {pattern: load(pattern) for pattern in _MODULES}
