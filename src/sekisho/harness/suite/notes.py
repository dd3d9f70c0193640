"""What there is to tell of a case: where the gates go against its labels, and what changed since approval."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Literal

import msgspec

from sekisho.harness.judge import SIGNALS
from sekisho.harness.suite.baseline import Baseline, Entry, Said
from sekisho.harness.suite.scoring import Outcome

Kind = Literal[
    "error", "false_alarm", "miss",
    "gained", "lost", "reworded", "new", "removed",
    "accepted_miss", "unscored",
]  # fmt: skip
CHANGES: tuple[Kind, ...] = ("gained", "lost", "reworded", "new", "removed")


class Note(msgspec.Struct, gc=False):
    """Only `before` and `after` hold any of the case's text.

    For a change, `as_labelled` says whether the gate now agrees with the case's label, if it has one.
    """

    kind: Kind
    case: str
    file: Path
    line: int = 0
    gate: str = ""
    before: Said | None = None
    after: Said | None = None
    as_labelled: bool | None = None
    fails: bool = False

    def drop_text(self) -> None:
        self.before, self.after = (said and Said(said.mode) for said in (self.before, self.after))


def notes_on(outcomes: Sequence[Outcome], baseline: Baseline, *, tell_new: bool) -> Iterator[Note]:
    """`outcomes` are those of the one case file that `baseline` belongs to."""
    for outcome in outcomes:
        case = outcome.case
        approved = baseline.entries.get(case.id)
        yield from _against_labels(outcome, approved.accepted_misses if approved else ())
        if approved:
            yield from _changes(outcome, approved)
        elif tell_new:
            yield Note("new", case.id, case.file, case.line)
    present = {outcome.case.id for outcome in outcomes}
    yield from (Note("removed", id, baseline.path) for id in baseline.entries if id not in present)


def _against_labels(outcome: Outcome, accepted_misses: Sequence[str]) -> Iterator[Note]:
    case = outcome.case
    note = partial(Note, case=case.id, file=case.file, line=case.line)
    for failure in outcome.failures:
        yield note("error", gate=failure.gate, after=Said(message=failure.detail))
    for gate in sorted(outcome.false_alarms):
        yield note("false_alarm", gate=gate, after=Said(sentence=outcome.findings[gate].sentence))
    for gate in sorted(outcome.misses):
        kind: Kind = "accepted_miss" if gate in accepted_misses else "miss"
        yield note(kind, gate=gate, after=Said(sentence=outcome.excerpt))
    for gate in sorted(outcome.fired - outcome.scored - case.maybe):
        if case.labels is None or gate in SIGNALS:
            yield note("unscored", gate=gate, after=Said(sentence=outcome.findings[gate].sentence))


def _changes(outcome: Outcome, approved: Entry) -> Iterator[Note]:
    if outcome.findings == approved.findings:
        return
    case, disputed = outcome.case, outcome.misses | outcome.false_alarms
    for gate in sorted(approved.findings.keys() | outcome.findings.keys()):
        old, new = approved.findings.get(gate), outcome.findings.get(gate)
        # A hint comes and goes with the block that it rides on.
        if outcome.verdict != approved.verdict and {said.mode for said in (old, new) if said} == {"hint"}:
            continue
        if kind := _change(old, new):
            as_labelled = gate not in disputed if gate in outcome.scored else None
            yield Note(kind, case.id, case.file, case.line, gate, old and old.readable(), new, as_labelled)


def _change(old: Said | None, new: Said | None) -> Kind | None:
    if old is None or new is None:
        return "gained" if new else "lost"
    if old.mode != new.mode:
        return "lost" if old.mode == "block" else "gained"
    return None if old.sealed() == new.sealed() else "reworded"
