"""What the gates would have done to past conversations. Nothing is recorded, and no budget is spent."""

from __future__ import annotations

import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple
from uuid import UUID, uuid4

from gates.base import Finding, remembered
from runner.cap import Spent
from runner.decide import Failure, Hit, Judgement, decide
from runner.home import Home
from runner.pattern_cache import PatternCache
from runner.prompt import bounded_by_hand
from runner.redact import excerpt
from runner.setup import Setup
from runner.storage import DAY
from sekisho.harness.judge import HAZARDS, NO_MESSAGE, PROMPT_LABELS, Judge
from sekisho.history import PastTurn, Transcript, find_transcripts, map_transcripts, read_turns

if TYPE_CHECKING:
    from gates.base import Mode

_NOTHING = Judgement()
# A process keeps its judges for a whole job: owners' gates would else start a Python for each transcript.
_BENCHES: dict[UUID, _Bench] = {}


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


class _Stop(NamedTuple):
    """What crosses from a worker process, in the order in which stops are taken. `judgements` has a pair for
    each setup, the prompt's and the reply's, or is empty when nothing at all was found.
    """

    at: float
    file: str
    position: int
    id: str
    session_id: str
    key: str
    typed: bool
    replied: bool
    rewriting: bool
    judgements: tuple[tuple[Judgement, Judgement], ...]


def replay(setup: Setup, paths: Sequence[Path] = (), only: Sequence[str] = (), days: float = 0) -> Replay:
    """With no `paths`, over the clients' own history. `only` names the gates to run."""
    return replay_each([setup], paths, only, days)[0]


def replay_each(
    setups: Sequence[Setup], paths: Sequence[Path], only: Sequence[str], days: float
) -> list[Replay]:
    """A replay for each setup, from one reading of the history."""
    since = time.time() - days * DAY if days else 0
    transcripts = [
        each for each in find_transcripts(paths) if not since or each.path.stat().st_mtime >= since
    ]
    job = _Job(uuid4(), setups, only, since)
    try:
        results = [result for _, result in map_transcripts(job.judge_file, transcripts)]
    finally:
        if bench := _BENCHES.pop(job.id, None):
            for judge in bench.judges:
                judge.close()
    # A fork repeats its parent's turns, which count where they came first.
    stops: dict[str, _Stop] = {}
    for stop in sorted(stop for found, _ in results for stop in found):
        stops.setdefault(stop.id, stop)
    replays = []
    for index, setup in enumerate(setups):
        judge = Judge(setup, only)
        labels = [label for label in (*judge.reply_labels, *PROMPT_LABELS) if judge.is_chosen(label)]
        result = Replay(labels, len(results), sum(skipped for _, skipped in results))
        _decide_in_order(result, list(stops.values()), index, setup)
        replays.append(result)
    return replays


class _Job(NamedTuple):
    """One replay, as it is sent to the worker processes."""

    id: UUID
    setups: Sequence[Setup]
    only: Sequence[str]
    since: float

    def judge_file(self, transcript: Transcript) -> tuple[list[_Stop], int]:
        if self.id not in _BENCHES:
            judges = [Judge(setup, self.only) for setup in self.setups]
            _BENCHES[self.id] = _Bench(judges, PatternCache(Home()))
        judges, patterns = _BENCHES[self.id]
        reading = read_turns(transcript)
        with patterns:
            stops = list(self._stops(reading.turns, str(transcript.path), list(map(_Follower, judges))))
        return stops, reading.skipped

    def _stops(self, turns: Iterable[PastTurn], file: str, followers: list[_Follower]) -> Iterator[_Stop]:
        for position, past in enumerate(turns):
            if past.timestamp < self.since:
                continue
            judgements = tuple([follower.judge(past) for follower in followers])
            quiet = all(prompt is reply is _NOTHING for prompt, reply in judgements)
            place = (past.timestamp, file, position, past.id, past.session_id, past.key)
            sort = (bool(past.typed), bool(past.turn.reply.strip()), past.rewriting)
            yield _Stop(*place, *sort, () if quiet else judgements)


class _Bench(NamedTuple):
    judges: list[Judge]
    patterns: PatternCache


class _Follower:
    """Judges one conversation's turns in order, since a prompt that was reshaped bears on its reply."""

    def __init__(self, judge: Judge) -> None:
        self._judge = judge
        self._bounds: tuple[str, ...] = ()

    def judge(self, past: PastTurn) -> tuple[Judgement, Judgement]:
        prompt = reply = _NOTHING
        if past.typed:
            prompt = self._judge.prompt(
                past.typed, past.previous_reply, past.interrupted, opens_session=not past.previous_reply
            )
            self._bounds = self._bounds_of(past.typed, prompt)
        if not past.rewriting:
            past.turn.bounds = self._bounds
            reply = self._judge.reply(past.turn)
        return _light(prompt), _light(reply)

    def _bounds_of(self, typed: str, prompt: Judgement) -> tuple[str, ...]:
        mode = self._judge.settings.prompt_mode
        if mode == "reshape" and (reshaped := [hit.gate for hit in prompt.hits if hit.gate in HAZARDS]):
            return tuple(reshaped)
        if mode == "off" or prompt.failures:
            return ()
        return tuple(hazard.pattern for hazard in bounded_by_hand(typed))


def _light(judgement: Judgement) -> Judgement:
    """Without the hints that have no block to ride on, and of each finding only its redacted sentence."""
    if not judgement.hits and not judgement.failures:
        return _NOTHING
    return _lightened(
        judgement.failures, *[(hit.gate, hit.mode, hit.finding.evidence) for hit in judgement.hits]
    )


@remembered
def _lightened(failures: tuple[Failure, ...], *found: tuple[str, Mode, str]) -> Judgement:
    """Equal judgements become one object, which is redacted, pickled and held only once."""
    hits = (Hit(gate, mode, Finding(NO_MESSAGE, excerpt(evidence))) for gate, mode, evidence in found)
    kept = decide(Judgement(tuple(hits))).hits
    return Judgement(kept, failures) if kept or failures else _NOTHING


def _decide_in_order(result: Replay, stops: Sequence[_Stop], index: int, setup: Setup) -> None:
    spent: dict[str, Spent] = defaultdict(Spent)
    for stop in stops:
        if stop.typed:
            result.prompts += 1
            spent[stop.session_id] = spent[stop.session_id].after_prompt()
        prompt, reply = stop.judgements[index] if stop.judgements else (_NOTHING, _NOTHING)
        budget_left = spent[stop.session_id].allows(stop.key, setup.settings.max_blocks_per_session)
        decision = decide(reply, budget_left=budget_left)
        if decision.verdict == "block":
            spent[stop.session_id] = spent[stop.session_id].after_block(stop.key)
        for failure in prompt.failures + reply.failures:
            result.errors[failure.gate, excerpt(failure.detail)] += 1
        hits = prompt.hits + decision.hits
        result.judged[stop.id] = Judged(
            "" if not stop.replied else "skipped" if stop.rewriting else decision.verdict,
            tuple([Found(hit.gate, hit.mode, hit.finding.evidence, stop.at, stop.file) for hit in hits]),
        )
