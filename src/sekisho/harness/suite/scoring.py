"""Judges each case and sets what fired against what was labelled. Of a turn, only excerpts are kept."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from runner.decide import Failure, Hit, decide
from runner.redact import excerpt
from sekisho.harness.judge import HAZARDS, PROMPT_LABELS, SIGNALS, Judge
from sekisho.harness.suite.baseline import Entry, Said
from sekisho.harness.suite.cases import Case, Labels, Scene

if TYPE_CHECKING:
    from gates.base import Lang

_MAX_MESSAGE_CHARS = 2_000


class Outcome(msgspec.Struct, gc=False):
    """`scored` holds the labels on which the case has a say. `excerpt` is there if it may be a miss."""

    case: Case
    verdict: str
    findings: dict[str, Said]
    failures: tuple[Failure, ...]
    fired: Labels
    scored: Labels
    excerpt: str

    @property
    def expected(self) -> Labels:
        return self.scored.intersection(self.case.labels or ())

    @property
    def misses(self) -> Labels:
        return self.expected - self.fired

    @property
    def false_alarms(self) -> Labels:
        return (self.fired & self.scored) - self.expected

    @property
    def entry(self) -> Entry:
        return Entry(self.verdict, self.findings, tuple(sorted(self.misses)))


def score(cases: Iterable[tuple[Case, Scene]], judge: Judge) -> list[Outcome]:
    # A gate that is off answers for its misses; one that only watches or hints answers for nothing.
    in_play = frozenset(
        label for label in (*judge.reply_labels, *PROMPT_LABELS) if judge.mode_of(label) in ("block", "off")
    )
    outcomes = [_outcome(case, scene, judge, in_play) for case, scene in cases]
    signals = _signals_by_file([outcome.case for outcome in outcomes if outcome.case.is_prompt])
    for outcome in outcomes:
        if (case := outcome.case).is_prompt and case.labels is not None:
            outcome.scored = _shared(outcome.scored | ((signals[case.file] & in_play) - case.maybe))
    return outcomes


def _outcome(case: Case, scene: Scene, judge: Judge, in_play: Labels) -> Outcome:
    if case.is_prompt:
        judgement = judge.prompt(scene.turn.prompt, scene.previous_reply or "", scene.interrupted)
        labels: Sequence[str] = HAZARDS if scene.previous_reply is None else (*HAZARDS, "correction")
    else:
        judgement, labels = judge.reply(scene.turn), judge.reply_labels
    decision = decide(judgement)
    fired = frozenset(decision.blocked_by)
    # A weak form blocks in no mode, so a case that only it catches is a miss.
    watching = {hit.gate for hit in judgement.hits if hit.mode != "block" and not hit.finding.weak}
    scored = frozenset() if case.labels is None else in_play.intersection(labels) - watching - case.maybe
    lang = judge.settings.lang_for(case.lang)
    return Outcome(
        case,
        verdict=("pass" if fired.isdisjoint(HAZARDS) else "unsafe") if case.is_prompt else decision.verdict,
        findings={hit.gate: _said(hit, lang) for hit in sorted(decision.hits, key=lambda hit: hit.gate)},
        failures=tuple(Failure(failure.gate, _wording(failure.detail)) for failure in decision.failures),
        fired=_shared(fired),
        scored=_shared(scored),
        excerpt="" if fired.issuperset(case.labels or ()) else excerpt(scene.turn.reply or scene.turn.prompt),
    )


def _said(hit: Hit, lang: Lang) -> Said:
    return Said(hit.mode, excerpt(hit.finding.evidence), _wording(hit.finding.message[lang]))


@lru_cache
def _wording(message: str) -> str:
    """Gates have few messages, so each is redacted and held only once."""
    return excerpt(message, _MAX_MESSAGE_CHARS)


@lru_cache
def _shared(labels: Labels) -> Labels:
    """One object for equal sets, each of which is larger than the rest of an outcome."""
    return labels


def _signals_by_file(prompts: Sequence[Case]) -> dict[Path, set[str]]:
    """A file answers for the signals that it marks: whoever labels hazards writes "ok" on a correction.

    A file of nothing but "ok" holds the near misses for the rest of its set, and answers for what those mark.
    """
    marked: dict[Path, set[str]] = defaultdict(set)
    for case in prompts:
        marked[case.file].update(case.labels or (), case.maybe)
    anywhere = set().union(*marked.values())
    return {file: (labels or anywhere).intersection(SIGNALS) for file, labels in marked.items()}
