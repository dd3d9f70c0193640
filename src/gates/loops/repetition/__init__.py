"""Finds orders to repeat work, for P-1 and P-4, which differ only in what the repetition waits for."""

from __future__ import annotations

from gates.loops.cues import LOOP
from gates.loops.hazard import Hazard
from gates.loops.repetition import english, goals
from gates.loops.request import mood_en

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from gates.loops.request import Request


def unbounded_loop(request: Request, pattern: str) -> Hazard | None:
    """The first loop of this pattern that has no bound."""
    if request.loops is None:
        request.loops = list(_loops(request))
    looping = {index for index, _ in request.loops}
    for index, kind in request.loops:
        if kind == pattern and not _is_bounded(request, index, looping):
            return Hazard(pattern, request.asks[index].source)
    return None


def _is_bounded(request: Request, index: int, looping: set[int]) -> bool:
    """A bound in a loop's own sentence is that loop's alone. One that stands by itself holds for them all."""
    from gates.loops.bounds.effort import limits_effort
    from gates.loops.bounds.scope import bears_on, turns_to_other_work

    order = request.asks[index].text
    first = index if turns_to_other_work(order) else 0
    others = (term.text for at, term in enumerate(request.terms) if at >= first and at not in looping)
    return limits_effort(order, in_loop=True) or any(
        limits_effort(cap) and bears_on(cap, order) for cap in others
    )


def _loops(request: Request) -> Iterator[tuple[int, str]]:
    """Each loop's pattern, with the index of its sentence."""
    for index, sentence in request.near(LOOP):
        earlier, later = request.before(index), request.after(index)
        found = list(english.loops(sentence.text, earlier, later))
        if not sentence.text.isascii():
            from gates.loops.repetition import japanese

            found += japanese.loops(sentence.text, earlier, later)
        context = (earlier, sentence.lead, sentence.heading, sentence.text)
        for loop in found:
            for_the_agent = goals.is_development(loop) or not (
                loop.described or any(map(_asks_for_program, context))
            )
            if for_the_agent and (pattern := goals.pattern_of(loop)):
                yield index, pattern


def _asks_for_program(text: str) -> bool:
    if text.isascii():
        return mood_en.asks_for_program(text)
    from gates.loops.request import mood_ja

    return mood_ja.asks_for_program(text) or mood_en.asks_for_program(text)
