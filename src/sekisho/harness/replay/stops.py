"""Judges each transcript's stops, on all cores. Budgets span files, so nothing is decided yet."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple
from uuid import UUID, uuid4

from gates.base import Finding, remembered
from runner.decide import Failure, Hit, Judgement, decide
from runner.home import Home
from runner.pattern_cache import PatternCache
from runner.prompt import bounded_by_hand
from runner.redact import excerpt
from runner.setup import Setup
from sekisho.harness.judge import HAZARDS, NO_MESSAGE, Judge
from sekisho.history import PastTurn, Transcript, map_transcripts, read_turns

if TYPE_CHECKING:
    from gates.base import Mode

NOTHING = Judgement()
# A process keeps its judges for a whole job: owners' gates would else start a Python for each transcript.
_JUDGES: dict[UUID, list[Judge]] = {}


class Stop(NamedTuple):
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


def judge_files(
    transcripts: Sequence[Transcript], setups: Sequence[Setup], only: Sequence[str], since: float
) -> list[tuple[list[Stop], int]]:
    """For each transcript, its stops and the number of lines that were skipped."""
    job = _Job(uuid4(), setups, only, since)
    try:
        return [result for _, result in map_transcripts(job.judge_file, transcripts)]
    finally:
        for judge in _JUDGES.pop(job.id, ()):
            judge.close()


class _Job(NamedTuple):
    """One replay, as it is sent to the worker processes."""

    id: UUID
    setups: Sequence[Setup]
    only: Sequence[str]
    since: float

    def judge_file(self, transcript: Transcript) -> tuple[list[Stop], int]:
        if self.id not in _JUDGES:
            _JUDGES[self.id] = [Judge(setup, self.only) for setup in self.setups]
        reading, followers = read_turns(transcript), list(map(_Follower, _JUDGES[self.id]))
        with PatternCache(Home()):
            stops = list(self._stops(reading.turns, str(transcript.path), followers))
        return stops, reading.skipped

    def _stops(self, turns: Iterable[PastTurn], file: str, followers: list[_Follower]) -> Iterator[Stop]:
        for position, past in enumerate(turns):
            if past.timestamp < self.since:
                continue
            judgements = tuple([follower.judge(past) for follower in followers])
            quiet = all(prompt is reply is NOTHING for prompt, reply in judgements)
            place = (past.timestamp, file, position, past.id, past.session_id, past.key)
            sort = (bool(past.typed), bool(past.turn.reply.strip()), past.rewriting)
            yield Stop(*place, *sort, () if quiet else judgements)


class _Follower:
    """Judges one conversation's turns in order, since a prompt that was reshaped bears on its reply."""

    def __init__(self, judge: Judge) -> None:
        self._judge = judge
        self._bounds: tuple[str, ...] = ()

    def judge(self, past: PastTurn) -> tuple[Judgement, Judgement]:
        prompt = reply = NOTHING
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
        return NOTHING
    return _lightened(
        judgement.failures, *[(hit.gate, hit.mode, hit.finding.evidence) for hit in judgement.hits]
    )


@remembered
def _lightened(failures: tuple[Failure, ...], *found: tuple[str, Mode, str]) -> Judgement:
    """Equal judgements become one object, which is redacted, pickled and held only once."""
    hits = (Hit(gate, mode, Finding(NO_MESSAGE, excerpt(evidence))) for gate, mode, evidence in found)
    kept = decide(Judgement(tuple(hits))).hits
    return Judgement(kept, failures) if kept or failures else NOTHING
