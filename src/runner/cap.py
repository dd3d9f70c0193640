"""The one budget that all gates share: so many blocks a session, and never two in a turn."""

from __future__ import annotations

from gates.base import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Literal

_REMEMBERED_TURNS = 100


class Spent(Record):
    """A session's blocks so far, and the turns that had them. A turn that nothing identifies is ""."""

    __slots__ = ("blocks", "turns")

    def __init__(self, blocks: int = 0, turns: tuple[str, ...] = ()) -> None:
        self.blocks = blocks
        self.turns = turns

    def allows(self, turn: str, limit: int | Literal["unlimited"]) -> bool:
        return turn not in self.turns and (limit == "unlimited" or self.blocks < limit)

    def after_block(self, turn: str) -> Spent:
        return Spent(self.blocks + 1, (*self.turns, turn)[-_REMEMBERED_TURNS:])

    def after_prompt(self) -> Spent:
        """Only a new prompt shows that an unidentified turn has ended."""
        return Spent(self.blocks, tuple(filter(None, self.turns)))
