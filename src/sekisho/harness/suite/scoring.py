"""Sets what fired against what was labelled."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from runner.decide import Decision, decide
from sekisho.harness.judge import HAZARDS, PROMPT_LABELS, SIGNALS, Judge
from sekisho.harness.suite.cases import Case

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
    def precision(self) -> Ratio:
        return Ratio(self.hits, self.hits + self.false_alarms)

    @property
    def recall(self) -> Ratio:
        return Ratio(self.hits, self.hits + self.misses)

    @property
    def false_alarm_rate(self) -> Ratio:
        return Ratio(self.false_alarms, self.false_alarms + self.quiet)


@dataclass(frozen=True)
class Outcome:
    """`scored` holds the labels on which this case has a say."""

    case: Case
    decision: Decision
    scored: frozenset[str]

    @property
    def fired(self) -> frozenset[str]:
        return frozenset(self.decision.blocked_by)

    @property
    def verdict(self) -> str:
        if self.case.is_prompt:
            return "pass" if self.fired.isdisjoint(HAZARDS) else "unsafe"
        return self.decision.verdict

    @property
    def expected(self) -> frozenset[str]:
        return self.scored & (self.case.labels or frozenset())

    @property
    def misses(self) -> frozenset[str]:
        return self.expected - self.fired

    @property
    def false_alarms(self) -> frozenset[str]:
        return (self.fired & self.scored) - self.expected


def score(cases: Sequence[Case], judge: Judge) -> list[Outcome]:
    signals = _signals_by_file(cases)
    in_play = {
        label for label in (*judge.reply_labels, *PROMPT_LABELS) if judge.mode_of(label) in ("block", "off")
    }
    outcomes = []
    for case in cases:
        if case.is_prompt:
            judgement = judge.prompt(case.turn.prompt, case.previous_reply or "", case.interrupted)
            labels = {*HAZARDS, *signals[case.file], *["correction"] * (case.previous_reply is not None)}
        else:
            judgement = judge.reply(case.turn)
            labels = set(judge.reply_labels)
        # A weak form blocks in no mode, so a case that only it catches is a miss.
        watching = {hit.gate for hit in judgement.hits if hit.mode != "block" and not hit.finding.weak}
        scored = set() if case.labels is None else (labels & in_play) - watching - case.maybe
        outcomes.append(Outcome(case, decide(judgement), frozenset(scored)))
    return outcomes


def tally(outcomes: Iterable[Outcome]) -> dict[str, dict[str, Tally]]:
    """By gate, then by language and ALL. A gate that neither fired nor should have is left out."""
    tallies: dict[str, dict[str, Tally]] = defaultdict(lambda: defaultdict(Tally))
    for outcome in outcomes:
        fired, expected = outcome.fired, outcome.expected
        for gate in outcome.scored:
            for counts in (tallies[gate][ALL], tallies[gate][outcome.case.lang]):
                counts.hits += gate in fired and gate in expected
                counts.misses += gate in expected and gate not in fired
                counts.false_alarms += gate in fired and gate not in expected
                counts.quiet += gate not in fired and gate not in expected
    return {
        gate: dict(sorted(tallies[gate].items()))
        for gate in sorted(tallies, key=lambda gate: (gate in PROMPT_LABELS, gate))
        if tallies[gate][ALL].precision.of or tallies[gate][ALL].misses
    }


def _signals_by_file(cases: Sequence[Case]) -> dict[Path, set[str]]:
    """A file answers for the signals that it marks: whoever labels hazards writes "ok" on a correction.

    A file of nothing but "ok" holds the near misses for the rest of its set, and answers for what those mark.
    """
    marked: dict[Path, set[str]] = defaultdict(set)
    for case in cases:
        if case.is_prompt:
            marked[case.file] |= (case.labels or frozenset()) | case.maybe
    anywhere = set().union(*marked.values())
    return {file: (labels or anywhere).intersection(SIGNALS) for file, labels in marked.items()}
