"""How often each gate's blocks are false: by the owner's marks, and for older ledgers by a guess."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from runner.home import Home
from sekisho.harness.audit.blocks import Block
from sekisho.harness.audit.ledgers import Ledgers, own_ledgers, read_ledgers
from sekisho.harness.audit.marks import Mark, Marks
from sekisho.harness.audit.rows import Effect
from sekisho.harness.audit.suspects import is_handoff, looks_false
from sekisho.harness.audit.unreviewed import DAYS

MAX_FALSE_RATE = 0.30
ENOUGH_MARKS = 10


@dataclass(frozen=True)
class GateRecord:
    """One gate's objections, each with its mark. Those of weak forms are left out: they never block."""

    gate: str
    marked: tuple[tuple[Block, Mark | None], ...]

    @property
    def blocks(self) -> int:
        return self.count("block")

    def count(self, effect: Effect) -> int:
        return sum(block.effect == effect for block, _ in self.marked)

    @cached_property
    def _marks(self) -> Counter[Mark | None]:
        return Counter(mark for _, mark in self.marked)

    @property
    def right(self) -> int:
        return self._marks["right"]

    @property
    def wrong(self) -> int:
        return self._marks["wrong"]

    @property
    def reviewed(self) -> int:
        return self.right + self.wrong

    @cached_property
    def unreviewed(self) -> list[Block]:
        return [block for block, mark in self.marked if mark is None]

    @cached_property
    def suspects(self) -> list[Block]:
        """Unmarked hand-offs whose excerpt asks for nothing."""
        return list(filter(looks_false, self.unreviewed))

    @cached_property
    def guessed(self) -> int:
        """The unmarked blocks for which the guess stands in. Sekisho's own are never assumed right."""
        return sum(block.older and bool(block.excerpt) for block in self.unreviewed) * is_handoff(self.gate)

    @cached_property
    def false_rate(self) -> float | None:
        """None while there is too little to tell. An older hand-off gate has one at once, as a guess."""
        is_guessed_at = is_handoff(self.gate) and any(block.older for block, _ in self.marked)
        if self.reviewed < ENOUGH_MARKS and not is_guessed_at:
            return None
        false, among = self.wrong + sum(block.older for block in self.suspects), self.reviewed + self.guessed
        return false / among if among else None

    @property
    def fix_first(self) -> bool:
        return (self.false_rate or 0) > MAX_FALSE_RATE

    @property
    def earns_block(self) -> bool:
        """The gate only watches, and its marks say that it could be trusted to block."""
        watching = self.marked[-1][0].effect == "shadow"
        return watching and self.reviewed >= ENOUGH_MARKS and not self.fix_first


@dataclass(frozen=True)
class Audit:
    days: float | None
    ledgers: Ledgers
    marks: Marks

    @cached_property
    def gates(self) -> dict[str, GateRecord]:
        """The worst first, by the marks as they stood when this was first read."""
        by_gate: dict[str, list[tuple[Block, Mark | None]]] = {}
        for block in self.ledgers.blocks:
            if block.effect != "weak":
                by_gate.setdefault(block.gate, []).append((block, self.marks.of(block)))
        records = [GateRecord(gate, tuple(marked)) for gate, marked in by_gate.items()]
        records.sort(key=lambda record: (not record.fix_first, -len(record.marked), record.gate))
        return {record.gate: record for record in records}

    @property
    def fix_first(self) -> list[str]:
        return [gate for gate, record in self.gates.items() if record.fix_first]


def audit(home: Home, paths: Iterable[Path] | None = None, days: float | None = DAYS) -> Audit:
    """Without `paths`, of the ledgers in `home`."""
    ledgers = read_ledgers(own_ledgers(home) if paths is None else paths, days)
    return Audit(days, ledgers, Marks(home, ledgers.files))
