"""One run of labelled cases: how they score, how they differ from the baseline, and whether that passes."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from runner.redact import excerpt
from runner.setup import Setup
from sekisho.errors import CommandError
from sekisho.harness.judge import SIGNALS, Judge
from sekisho.harness.suite.baseline import (
    ENDING,
    Entry,
    Said,
    baseline_of,
    entry_of,
    read_baseline,
    write_baseline,
)
from sekisho.harness.suite.cases import load_cases
from sekisho.harness.suite.files import case_files, files_under
from sekisho.harness.suite.scoring import ALL, Outcome, Ratio, Tally, score, tally

Kind = Literal[
    "error", "false_alarm", "miss",
    "gained", "lost", "reworded", "new", "removed",
    "accepted_miss", "unscored",
]  # fmt: skip
Measure = Literal["precision", "recall", "false_alarm_rate"]
CHANGES: tuple[Kind, ...] = ("gained", "lost", "reworded", "new", "removed")


@dataclass(frozen=True)
class Limits:
    """For noisy sets. Where a limit is given, each gate answers to it, and not for every single case."""

    precision: float | None = None
    recall: float | None = None
    false_alarm_rate: float | None = None

    def tolerates(self, kind: Kind) -> bool:
        if kind == "false_alarm":
            return self.precision is not None or self.false_alarm_rate is not None
        return kind in ("accepted_miss", "unscored") or (kind == "miss" and self.recall is not None)


@dataclass(frozen=True)
class Shortfall:
    gate: str
    measure: Measure
    ratio: Ratio
    limit: float


@dataclass(frozen=True)
class Note:
    """Something to tell of one case. Only `before` and `after` hold any of its text.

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


@dataclass(frozen=True)
class Suite:
    """`against_other` is true when the baselines were another checkout's, so that nothing awaits approval."""

    outcomes: list[Outcome]
    tallies: dict[str, dict[str, Tally]]
    notes: list[Note]
    shortfalls: list[Shortfall]
    approved: bool
    against_other: bool

    @property
    def passed(self) -> bool:
        return not self.shortfalls and not any(note.fails for note in self.notes)


def run_suite(
    paths: Sequence[Path],
    setup: Setup,
    limits: Limits | None = None,
    *,
    approve: bool = False,
    private: bool = False,
    baselines: Path | None = None,
) -> Suite:
    """`approve` accepts changes and misses, but never a false alarm, and nothing while a gate raises.

    `baselines` is another copy of the cases' folder, whose baselines are the ones to compare with.
    """
    limits = limits or Limits()
    with Judge(setup) as judge:
        outcomes = score(load_cases(paths, judge.reply_labels), judge)
    if not any(outcome.scored for outcome in outcomes):
        raise CommandError(
            "採点できるケースがありません。shadow や hint のゲートは --mode ID=block で試せます。",
            "No case can be scored. To try a gate that is in shadow or hint mode: --mode ID=block.",
        )
    before = _baselines(paths, baselines)
    now: dict[Path, dict[str, Entry]] = {path: {} for path in before}
    notes: list[Note] = []
    for outcome in outcomes:
        case, path = outcome.case, baseline_of(outcome.case.file)
        entry = entry_of(outcome, setup.settings)
        notes += _notes(outcome, entry, before[path])
        now[path][case.id] = entry.sealed() if private or case.private else entry
    for path, entries in before.items():
        notes += [Note("removed", id, path) for id in entries or () if id not in now[path]]

    approved = approve and not any(note.kind == "error" for note in notes)
    for path, entries in now.items() if approved else ():
        if entries != before[path]:
            write_baseline(path, entries)
    notes = [_settled(note, limits, approved=approved, private=private) for note in notes]
    tallies = tally(outcomes)
    return Suite(
        outcomes, tallies, notes, list(_shortfalls(tallies, limits)), approved, baselines is not None
    )


def _baselines(paths: Sequence[Path], elsewhere: Path | None) -> dict[Path, dict[str, Entry] | None]:
    """By where each belongs, also those whose case file has gone: deleting cases is a change too."""
    sources: dict[Path, tuple[Path, Path]] = {}
    for path in paths:
        folder = path if path.is_dir() else path.parent
        source = elsewhere or folder
        names = [baseline_of(file).relative_to(folder) for file in case_files([path])]
        names += (
            [file.relative_to(source) for file in files_under(source, (ENDING,))] if path.is_dir() else []
        )
        for name in names:
            sources.setdefault((folder / name).resolve(), (folder / name, source / name))
    baselines = {path: read_baseline(source) for path, source in sources.values()}
    if elsewhere is None and not any(baselines.values()):
        return baselines
    return {path: entries or {} for path, entries in baselines.items()}


def _notes(outcome: Outcome, entry: Entry, baseline: dict[str, Entry] | None) -> Iterator[Note]:
    case = outcome.case
    note = Note("new", case.id, case.file, case.line)
    approved = (baseline or {}).get(case.id)
    for failure in outcome.decision.failures:
        yield replace(note, kind="error", gate=failure.gate, after=Said(message=excerpt(failure.detail)))
    for gate in sorted(outcome.false_alarms):
        yield replace(note, kind="false_alarm", gate=gate, after=Said(sentence=entry.findings[gate].sentence))
    for gate in entry.accepted_misses:
        text = Said(sentence=excerpt(case.turn.prompt if case.is_prompt else case.turn.reply))
        accepted = approved and gate in approved.accepted_misses
        yield replace(note, kind="accepted_miss" if accepted else "miss", gate=gate, after=text)
    for gate in sorted(outcome.fired - outcome.scored - case.maybe):
        if case.labels is None or gate in SIGNALS:
            yield replace(
                note, kind="unscored", gate=gate, after=Said(sentence=entry.findings[gate].sentence)
            )
    if approved:
        yield from _changes(note, outcome, approved, entry)
    elif baseline is not None:
        yield note


def _changes(note: Note, outcome: Outcome, approved: Entry, entry: Entry) -> Iterator[Note]:
    for gate in sorted(approved.findings.keys() | entry.findings.keys()):
        old, new = approved.findings.get(gate), entry.findings.get(gate)
        # A hint comes and goes with the block that it rides on.
        rides = entry.verdict != approved.verdict and {said.mode for said in (old, new) if said} == {"hint"}
        if not rides and (kind := _change(old, new)):
            as_labelled = (
                gate not in outcome.misses | outcome.false_alarms if gate in outcome.scored else None
            )
            yield replace(
                note, kind=kind, gate=gate, before=old and old.readable(), after=new, as_labelled=as_labelled
            )


def _change(old: Said | None, new: Said | None) -> Kind | None:
    if old is None or new is None:
        return "gained" if new else "lost"
    if old.mode != new.mode:
        return "lost" if old.mode == "block" else "gained"
    return None if old.sealed() == new.sealed() else "reworded"


def _settled(note: Note, limits: Limits, *, approved: bool, private: bool) -> Note:
    if private:
        before, after = (said and Said(said.mode) for said in (note.before, note.after))
        note = replace(note, before=before, after=after)
    accepted = approved and note.kind in (*CHANGES, "miss")
    return replace(note, fails=not accepted and not limits.tolerates(note.kind))


def _shortfalls(tallies: dict[str, dict[str, Tally]], limits: Limits) -> Iterator[Shortfall]:
    measures: tuple[Measure, ...] = ("precision", "recall", "false_alarm_rate")
    for gate, by_lang in tallies.items():
        for measure in measures:
            ratio, limit = getattr(by_lang[ALL], measure), getattr(limits, measure)
            if ratio.value is None or limit is None:
                continue
            if ratio.value > limit if measure == "false_alarm_rate" else ratio.value < limit:
                yield Shortfall(gate, measure, ratio, limit)
