"""Spreads transcripts over the machine's cores."""

import gc
import os
import signal
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Protocol, TypeVar

# Below this, starting processes costs more than it saves. They start far more slowly without fork.
PARALLEL_BYTES = 16 << 20 if sys.platform == "linux" else 200 << 20
MAX_WORKERS = 4
_BATCH_BYTES = 4 << 20


class Sized(Protocol):
    @property
    def size(self) -> int: ...


Job = TypeVar("Job", bound=Sized)
Result = TypeVar("Result")


def map_transcripts(
    function: Callable[[Job], Result], transcripts: Sequence[Job]
) -> Iterator[tuple[Job, Result]]:
    """Each transcript with `function`'s result, in any order. Function and result must be picklable.

    A transcript that the client deletes meanwhile is left out.
    """
    total = sum(transcript.size for transcript in transcripts)
    workers = min(_cores(), len(transcripts), MAX_WORKERS)
    if total < PARALLEL_BYTES or workers < 2:
        yield from _with_progress((_run(function, [transcript]) for transcript in transcripts), total)
        return

    from concurrent.futures import ProcessPoolExecutor, as_completed
    from multiprocessing import get_context

    context = get_context("fork" if sys.platform == "linux" else "spawn")
    pool = ProcessPoolExecutor(workers, context, signal.signal, (signal.SIGINT, signal.SIG_IGN))
    gc.freeze()  # else a worker's collector walks, and so copies, all that it inherits
    try:
        # Submitting forks the workers, which must happen before the progress bar starts its thread.
        done = as_completed([pool.submit(_run, function, batch) for batch in _batches(transcripts)])
        yield from _with_progress((future.result() for future in done), total)
    finally:
        gc.unfreeze()
        pool.shutdown(cancel_futures=True)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _batches(jobs: Iterable[Job]) -> Iterator[list[Job]]:
    """The largest first, so that no core is left with a long one at the end. Small ones travel together."""
    batch: list[Job] = []
    size = 0
    for job in sorted(jobs, key=lambda job: -job.size):
        batch.append(job)
        if (size := size + job.size) >= _BATCH_BYTES:
            yield batch
            batch, size = [], 0
    yield batch


def _run(function: Callable[[Job], Result], batch: list[Job]) -> list[tuple[Job, Result]]:
    results = []
    for job in batch:
        try:
            results.append((job, function(job)))
        except FileNotFoundError:
            continue
    return results


def _with_progress(batches: Iterable[list[tuple[Job, Result]]], total: int) -> Iterator[tuple[Job, Result]]:
    if total < PARALLEL_BYTES or not sys.stderr.isatty():
        for batch in batches:
            yield from batch
        return

    from rich.progress import BarColumn, DownloadColumn, Progress, TimeRemainingColumn

    from sekisho.cli.console import console, t

    columns = (t("履歴を読み込み中", "Reading history"), BarColumn(), DownloadColumn(), TimeRemainingColumn())
    with Progress(*columns, console=console(err=True), transient=True, redirect_stdout=False) as progress:
        task = progress.add_task("", total=total)
        for batch in batches:
            progress.advance(task, sum(job.size for job, _ in batch))
            yield from batch
