"""How often each gate's blocks are false: by the owner's marks, and for older ledgers by a guess."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from runner.home import Home
from sekisho.harness.audit.ledgers import Block, Ledgers, own_ledgers, read_ledgers
from sekisho.harness.audit.marks import Mark, Marks
from sekisho.harness.audit.rows import Effect
from sekisho.harness.audit.suspects import holds_imperative
from sekisho.harness.audit.unreviewed import DAYS

MAX_FALSE_RATE = 0.30
ENOUGH_MARKS = 10


def is_handoff(gate: str) -> bool:
    return "handoff" in gate or gate.startswith("manual-request")


def looks_false(block: Block) -> bool:
    return is_handoff(block.gate) and bool(block.excerpt) and not holds_imperative(block.excerpt)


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

    @property
    def right(self) -> int:
        return sum(mark == "right" for _, mark in self.marked)

    @property
    def wrong(self) -> int:
        return sum(mark == "wrong" for _, mark in self.marked)

    @property
    def unreviewed(self) -> list[Block]:
        return [block for block, mark in self.marked if mark is None]

    @cached_property
    def suspects(self) -> list[Block]:
        """Unmarked hand-offs whose excerpt asks for nothing."""
        return list(filter(looks_false, self.unreviewed))

    @property
    def guessed(self) -> int:
        """The unmarked blocks for which the guess stands in. Sekisho's own are never assumed right."""
        return sum(block.older and bool(block.excerpt) for block in self.unreviewed) * is_handoff(self.gate)

    @property
    def false_rate(self) -> float | None:
        """None while there is too little to tell."""
        marks = self.right + self.wrong
        if marks < ENOUGH_MARKS and not any(block.older for block, _ in self.marked if is_handoff(self.gate)):
            return None
        false = self.wrong + sum(block.older for block in self.suspects)
        return false / (marks + self.guessed) if marks + self.guessed else None

    @property
    def fix_first(self) -> bool:
        return (self.false_rate or 0) > MAX_FALSE_RATE

    @property
    def earns_block(self) -> bool:
        """The gate only watches, and its marks say that it could be trusted to block."""
        watching = self.marked[-1][0].effect == "shadow"
        return watching and self.right + self.wrong >= ENOUGH_MARKS and not self.fix_first


@dataclass(frozen=True)
class Audit:
    """`gates` has the worst first."""

    days: float | None
    ledgers: Ledgers
    gates: dict[str, GateRecord]

    @property
    def fix_first(self) -> list[str]:
        return [gate for gate, record in self.gates.items() if record.fix_first]


def audit(home: Home, paths: Iterable[Path] | None = None, days: float | None = DAYS) -> Audit:
    """Without `paths`, of the ledgers in `home`."""
    ledgers = read_ledgers(own_ledgers(home) if paths is None else paths, days)
    marks = Marks(home, ledgers.files)
    by_gate: dict[str, list[tuple[Block, Mark | None]]] = {}
    for block in ledgers.blocks:
        if block.effect != "weak":
            by_gate.setdefault(block.gate, []).append((block, marks.of(block)))
    records = [GateRecord(gate, tuple(marked)) for gate, marked in by_gate.items()]
    records.sort(key=lambda record: (not record.fix_first, -len(record.marked), record.gate))
    return Audit(days, ledgers, {record.gate: record for record in records})
