"""What a replay found."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from sekisho.harness.judge import PROMPT_LABELS


class Found(NamedTuple):
    """A finding on a past turn. `sentence` is redacted."""

    gate: str
    mode: str
    sentence: str
    at: float
    file: str


class Judged(NamedTuple):
    """`verdict` is the reply's, and "" for a prompt that got none."""

    verdict: str
    findings: tuple[Found, ...] = ()


@dataclass
class GateFindings:
    """`found` is newest first. `rewrites` counts the blocks in which this gate had a part."""

    found: list[Found] = field(default_factory=list)
    rewrites: int = 0

    @property
    def findings(self) -> int:
        return len(self.found)

    @property
    def sentences(self) -> list[str]:
        return [found.sentence for found in self.found]


@dataclass
class Replay:
    """`judged` is by turn id, oldest first. `errors` counts each (gate, what went wrong)."""

    labels: Sequence[str]
    transcripts: int = 0
    skipped_lines: int = 0
    prompts: int = 0
    judged: dict[str, Judged] = field(default_factory=dict)
    errors: Counter[tuple[str, str]] = field(default_factory=Counter)

    @cached_property
    def verdicts(self) -> Counter[str]:
        return Counter(judged.verdict for judged in self.judged.values() if judged.verdict)

    @property
    def turns(self) -> int:
        return self.verdicts.total()

    @cached_property
    def gates(self) -> dict[str, GateFindings]:
        gates = {label: GateFindings() for label in self.labels}
        for judged in reversed(self.judged.values()):
            for found in judged.findings:
                gates[found.gate].found.append(found)
                blocked = judged.verdict == found.mode == "block" and found.gate not in PROMPT_LABELS
                gates[found.gate].rewrites += blocked
        return gates
