"""One run of labelled cases: how they score, how they differ from the baseline, and whether that passes."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from runner.setup import Setup
from sekisho.errors import CommandError
from sekisho.harness.judge import Judge
from sekisho.harness.suite.baseline import read_baselines
from sekisho.harness.suite.cases import read_cases
from sekisho.harness.suite.files import baseline_of
from sekisho.harness.suite.notes import CHANGES, Note, notes_on
from sekisho.harness.suite.scoring import Outcome, score
from sekisho.harness.suite.tally import Limits, Shortfall, Tallies, tally

_NO_LIMITS = Limits()


@dataclass(frozen=True)
class Suite:
    """`against_other` is true when the baselines were another checkout's, so that nothing awaits approval."""

    outcomes: list[Outcome]
    tallies: Tallies
    notes: list[Note]
    shortfalls: list[Shortfall]
    had_baseline: bool
    against_other: bool
    approved: bool

    @property
    def scored(self) -> int:
        return sum(bool(outcome.scored) for outcome in self.outcomes)

    @property
    def passed(self) -> bool:
        return not self.shortfalls and not any(note.fails for note in self.notes)


def run_suite(
    paths: Sequence[Path],
    setup: Setup,
    limits: Limits = _NO_LIMITS,
    *,
    approve: bool = False,
    private: bool = False,
    other_checkout: Path | None = None,
) -> Suite:
    """`approve` accepts changes and misses, but never a false alarm, and nothing while a gate raises.

    `other_checkout` is another copy of the cases' folder, whose baselines are the ones to compare with.
    """
    baselines = read_baselines(paths, other_checkout)
    with Judge(setup) as judge:
        outcomes = score(read_cases(paths, judge.reply_labels), judge)
    if not any(outcome.scored for outcome in outcomes):
        raise CommandError(
            "採点できるケースがありません。shadow や hint のゲートは --mode ID=block で試せます。",
            "No case can be scored. To try a gate that is in shadow or hint mode: --mode ID=block.",
        )

    had_baseline = other_checkout is not None or any(baseline.entries for baseline in baselines)
    approved = approve and not any(outcome.failures for outcome in outcomes)
    grouped = {baseline_of(file): list(group) for file, group in groupby(outcomes, lambda o: o.case.file)}
    notes: list[Note] = []
    for baseline in baselines:
        group = grouped.get(baseline.path, [])
        notes += notes_on(group, baseline, tell_new=had_baseline)
        if approved:
            baseline.update(
                {o.case.id: o.entry.sealed() if private or o.case.private else o.entry for o in group}
            )
    for note in notes:
        note.fails = not limits.tolerates(note.kind) and not (approved and note.kind in (*CHANGES, "miss"))
        if private:
            note.drop_text()

    tallies = tally(outcomes)
    return Suite(
        outcomes,
        tallies,
        notes,
        list(limits.shortfalls(tallies)),
        had_baseline=had_baseline,
        against_other=other_checkout is not None,
        approved=approved,
    )
