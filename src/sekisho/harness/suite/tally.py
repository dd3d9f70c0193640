"""Precision and recall of each gate, and the limits that a noisy set may hold them to."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal, get_args

from sekisho.harness.judge import PROMPT_LABELS
from sekisho.harness.suite.notes import Kind
from sekisho.harness.suite.scoring import Outcome

Measure = Literal["precision", "recall", "false_alarm_rate"]
MEASURES: tuple[Measure, ...] = get_args(Measure)
ALL = "all"
_Z = 1.959964  # 95%


@dataclass(frozen=True)
class Ratio:
    count: int
    of: int

    @property
    def value(self) -> float | None:
        return self.count / self.of if self.of else None

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval, which stays honest for small counts and at 0% and 100%."""
        if not self.of:
            return 0.0, 1.0
        middle = self.count + _Z**2 / 2
        spread = _Z * math.sqrt(self.count * (self.of - self.count) / self.of + _Z**2 / 4)
        scale = self.of + _Z**2
        return max((middle - spread) / scale, 0.0), min((middle + spread) / scale, 1.0)


@dataclass
class Tally:
    hits: int = 0
    misses: int = 0
    false_alarms: int = 0
    quiet: int = 0

    @property
    def is_idle(self) -> bool:
        return not (self.hits or self.misses or self.false_alarms)

    @property
    def precision(self) -> Ratio:
        return Ratio(self.hits, self.hits + self.false_alarms)

    @property
    def recall(self) -> Ratio:
        return Ratio(self.hits, self.hits + self.misses)

    @property
    def false_alarm_rate(self) -> Ratio:
        return Ratio(self.false_alarms, self.false_alarms + self.quiet)


Tallies = dict[str, dict[str, Tally]]


def tally(outcomes: Iterable[Outcome]) -> Tallies:
    """By gate, then by language and ALL. A gate that neither fired nor should have is left out."""
    tallies: Tallies = defaultdict(lambda: defaultdict(Tally))
    alike = Counter((each.case.lang, each.scored, each.fired, each.expected) for each in outcomes)
    for (lang, scored, fired, expected), cases in alike.items():
        for gate in scored:
            for counts in (tallies[gate][ALL], tallies[gate][lang]):
                counts.hits += cases * (gate in fired and gate in expected)
                counts.misses += cases * (gate in expected and gate not in fired)
                counts.false_alarms += cases * (gate in fired and gate not in expected)
                counts.quiet += cases * (gate not in fired and gate not in expected)
    return {
        gate: dict(sorted(tallies[gate].items()))
        for gate in sorted(tallies, key=lambda gate: (gate in PROMPT_LABELS, gate))
        if not tallies[gate][ALL].is_idle
    }


@dataclass(frozen=True)
class Shortfall:
    gate: str
    measure: Measure
    ratio: Ratio
    limit: float


@dataclass(frozen=True)
class Limits:
    """Where a limit is given, each gate answers to it, and not for every single case."""

    precision: float | None = None
    recall: float | None = None
    false_alarm_rate: float | None = None

    def tolerates(self, kind: Kind) -> bool:
        if kind == "false_alarm":
            return self.precision is not None or self.false_alarm_rate is not None
        return kind in ("accepted_miss", "unscored") or (kind == "miss" and self.recall is not None)

    def shortfalls(self, tallies: Tallies) -> Iterator[Shortfall]:
        for gate, by_lang in tallies.items():
            for measure in MEASURES:
                ratio, limit = getattr(by_lang[ALL], measure), getattr(self, measure)
                if ratio.value is None or limit is None:
                    continue
                if ratio.value > limit if measure == "false_alarm_rate" else ratio.value < limit:
                    yield Shortfall(gate, measure, ratio, limit)
