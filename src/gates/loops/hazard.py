"""What a loop pattern is made of, and what it finds."""

from __future__ import annotations

from gates.base import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Protocol

    from gates.base import Message
    from gates.loops.request import Request

    class LoopPattern(Protocol):
        """A module that finds one pattern. Its docstring says what it catches and what it never may.

        PROBLEM and REASON fill the report. TEMPLATE is the bound that the model is given, and BOUND
        the few words in which the user hears of it. All may name the fields of Limits.
        """

        SUMMARY: Message
        PROBLEM: Message
        REASON: Message
        TEMPLATE: Message
        BOUND: Message

        @property
        def FIRES(self) -> Mapping[str, str]: ...
        @property
        def PASSES(self) -> Mapping[str, str]: ...
        def find(self, request: Request) -> Hazard | None: ...


class Hazard(Record):
    """A pattern and the sentence that shows it. In a plain contradiction, `against` is the other half."""

    __slots__ = ("pattern", "evidence", "against")

    def __init__(self, pattern: str, evidence: str, against: str = "") -> None:
        self.pattern = pattern
        self.evidence = evidence
        self.against = against


class Limits(Record):
    """The numbers that the templates put in place of a missing bound."""

    __slots__ = ("cycles", "retries", "sources", "designs", "review_points")

    def __init__(
        self, cycles: int = 3, retries: int = 2, sources: int = 5, designs: int = 3, review_points: int = 7
    ) -> None:
        self.cycles = cycles
        self.retries = retries
        self.sources = sources
        self.designs = designs
        self.review_points = review_points
