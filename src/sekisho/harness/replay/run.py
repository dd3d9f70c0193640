"""What the gates would have done to past conversations. Nothing is recorded, and no budget is spent."""

from __future__ import annotations

import time
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from runner.cap import Spent
from runner.decide import decide
from runner.redact import excerpt
from runner.setup import Setup
from runner.storage import DAY
from sekisho.harness.judge import PROMPT_LABELS, Judge
from sekisho.harness.replay.results import Found, Judged, Replay
from sekisho.harness.replay.stops import NOTHING, Stop, judge_files
from sekisho.history import find_transcripts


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
    results = judge_files(transcripts, setups, only, since)
    # A fork repeats its parent's turns, which count where they came first.
    stops: dict[str, Stop] = {}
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


def _decide_in_order(result: Replay, stops: Sequence[Stop], index: int, setup: Setup) -> None:
    spent: dict[str, Spent] = defaultdict(Spent)
    for stop in stops:
        if stop.typed:
            result.prompts += 1
            spent[stop.session_id] = spent[stop.session_id].after_prompt()
        prompt, reply = stop.judgements[index] if stop.judgements else (NOTHING, NOTHING)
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
