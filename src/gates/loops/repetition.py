"""Finds orders to repeat work, for P-1 and P-4, which differ only in what the repetition waits for."""

from __future__ import annotations

from gates.loops import goals, repetition_en
from gates.loops.bounds import bears_on, limits_effort, turns_to_other_work
from gates.loops.hazard import Hazard
from gates.loops.mood import asks_for_program

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from gates.loops.request import Request


def unbounded_loop(request: Request, pattern: str) -> Hazard | None:
    """The first loop of this pattern that has no bound.

    A bound in a loop's own sentence is that loop's alone. One that stands by itself holds for them all.
    """
    if request.loops is None:
        request.loops = list(_loops(request))
    loops = request.loops
    looping = {index for index, _ in loops}
    for index, kind in loops:
        sentence = request.asks[index]
        if kind == pattern and not limits_effort(sentence.text, in_loop=True):
            first = index if turns_to_other_work(sentence.text) else 0
            others = (term.text for at, term in enumerate(request.terms) if at >= first and at not in looping)
            if not any(limits_effort(term) and bears_on(term, sentence.text) for term in others):
                return Hazard(pattern, sentence.source)
    return None


def _loops(request: Request) -> Iterator[tuple[int, str]]:
    """Each loop's pattern, with the index of its sentence."""
    for index, sentence in request.cued("P-4"):
        around = request.before(index), request.after(index)
        found = list(repetition_en.loops(sentence.text, *around))
        if not sentence.text.isascii():
            from gates.loops import repetition_ja

            found += repetition_ja.loops(sentence.text, *around)
        for loop in found:
            context = (around[0], sentence.lead, sentence.heading, sentence.text)
            if not goals.is_development(loop) and (loop.described or any(map(asks_for_program, context))):
                continue
            if pattern := goals.pattern_of(loop):
                yield index, pattern
