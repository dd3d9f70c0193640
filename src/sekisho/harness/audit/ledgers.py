"""Reads ledgers: sekisho's own, and those of the Stop hooks that it replaces. A row's keys tell which."""

from __future__ import annotations

import os
import time
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import partial, reduce
from operator import or_
from pathlib import Path

from gates.base import Message
from runner.home import Home
from runner.storage import DAY, rows_backward, timestamp
from sekisho.errors import CommandError
from sekisho.harness.audit.blocks import Block, blocks_of
from sekisho.harness.audit.rows import Row, dated_before, effect_of, id_of, parse_row
from sekisho.harness.audit.unreviewed import DAYS

OLDER_FILES = (
    "stop-gate-runner-ledger.jsonl",
    "handoff-ledger.jsonl",
    "stop-gate-ledger.jsonl",
    "report-length-ledger.jsonl",
)
_MAX_LINE_BYTES = 1 << 20
MAX_FINDINGS = 200_000
# `why` shows this much of an id, and `wrong` takes no less.
SHORT_ID = 8

_TOO_MANY = Message(
    "期間内の反応が上限の {limit:,} 件を超えています。--days で期間を絞ってください。",
    "There are more than {limit:,} findings in that time. Narrow it with --days.",
)


@dataclass
class Ledgers:
    """What some ledgers hold for a window of days. `blocks` is oldest first."""

    files: list[Path]
    blocks: list[Block] = field(default_factory=list)
    verdicts: Counter[str] = field(default_factory=Counter)
    errors: Counter[str] = field(default_factory=Counter)
    earlier: int = 0
    unreadable: int = 0

    def count(self, verdict: str, codes: Iterable[str], rows: int = 1) -> None:
        self.verdicts[verdict] += rows
        for code in codes:
            if code.startswith("error:"):
                self.errors[code.removeprefix("error:")] += rows


class _QuietRows:
    """Rows without a finding, which are nearly all. A hash of each is kept, to know it in another copy."""

    def __init__(self) -> None:
        # By day, so that few have to be compared at once.
        self._hashes: dict[tuple[int, str, tuple[str, ...]], dict[int, array[int]]]
        self._hashes = defaultdict(lambda: defaultdict(lambda: array("q")))

    def add(self, row: Row, at: datetime, copy: int) -> None:
        self._hashes[at.toordinal(), row.verdict, tuple(row.reason_codes)][copy].append(
            hash((at, row.session_id))
        )

    def count_into(self, ledgers: Ledgers) -> None:
        for (_, verdict, codes), copies in self._hashes.items():
            ledgers.count(verdict, codes, reduce(or_, map(Counter, copies.values())).total())


def own_ledgers(home: Home) -> list[Path]:
    return [path for path in map(Path, (home.ledger, home.prompt_ledger)) if path.is_file()]


def older_ledgers() -> list[Path]:
    """The ledgers that the former Stop hooks have left on this computer."""
    user = os.environ.get("ORGIAST_HOME") or os.environ.get("USERPROFILE") or Path.home()
    return _older_in(Path(user, ".claude"))


def read_ledgers(paths: Iterable[Path], days: float | None = DAYS) -> Ledgers:
    """The last `days` of these files, or of the ledgers in these folders. None reads all."""
    since = max(time.time() - days * DAY, 0) if days else 0
    ledgers = Ledgers(list({file.resolve(): file for path in paths for file in _files(path)}.values()))
    # Teams pass around copies that overlap, and a row counts once.
    seen: set[str] = set()
    quiet = _QuietRows()
    for copy, file in enumerate(ledgers.files):
        twins: Counter[int] = Counter()
        for row, at in _rows(file, since, ledgers):
            if not (effect := effect_of(row)):
                quiet.add(row, at, copy)
            elif (row_id := id_of(row, at, twins)) not in seen:
                seen.add(row_id)
                ledgers.count(row.verdict, row.reason_codes)
                ledgers.blocks += blocks_of(row_id, row, at, effect, file)
                if len(ledgers.blocks) > MAX_FINDINGS:
                    raise CommandError.of(_TOO_MANY.format(limit=MAX_FINDINGS))
    quiet.count_into(ledgers)
    ledgers.blocks.sort(key=lambda block: block.at)
    return ledgers


def last_block(home: Home, typed_id: str = "") -> list[Block]:
    """Every finding of the newest row in which a gate objects, or of the row with that id, whole or short."""

    def is_wanted(block: Block) -> bool:
        typed, whole = typed_id.strip().lower(), block.id.lower()
        return (
            typed == whole or (len(typed) >= SHORT_ID and whole.endswith(typed))
            if typed_id
            else block.objects
        )

    def newest(file: Path) -> list[Block]:
        for row, at in filter(None, map(parse_row, rows_backward(str(file)))):
            if effect := effect_of(row):
                blocks = blocks_of(id_of(row, at, Counter()), row, at, effect, file)
                if any(map(is_wanted, blocks)):
                    return blocks
        return []

    return max(filter(None, map(newest, own_ledgers(home))), key=lambda row: row[0].at, default=[])


def _older_in(folder: Path) -> list[Path]:
    return [folder / name for name in OLDER_FILES if (folder / name).is_file()]


def _files(path: Path) -> list[Path]:
    found = [path] if path.is_file() else [*own_ledgers(Home(str(path))), *_older_in(path)]
    if not found:
        raise CommandError(
            f"{path} に台帳がありません。ledger.jsonl などのファイルか、そのフォルダーを指定してください。",
            f"There is no ledger at {path}. Name a file such as ledger.jsonl, or the folder that holds it.",
        )
    return found


def _rows(file: Path, since: float, counts: Ledgers) -> Iterator[tuple[Row, datetime]]:
    # Joined ledgers are out of order, so every line is looked at, but an old one only for its date.
    # A day's margin covers any time zone.
    is_old = dated_before(timestamp(max(since - DAY, 0))[:10])
    start = datetime.fromtimestamp(since, UTC)
    lines = unreadable = 0
    with file.open("rb") as stream:
        for line in iter(partial(stream.readline, _MAX_LINE_BYTES), b""):
            # Of an overlong line only the last piece counts, as unreadable.
            if line.isspace() or len(line) == _MAX_LINE_BYTES:
                continue
            lines += 1
            if is_old(line):
                counts.earlier += 1
            elif not (parsed := parse_row(line)):
                unreadable += 1
            elif parsed[1] < start:
                counts.earlier += 1
            else:
                yield parsed
    counts.unreadable += unreadable
    if lines and unreadable == lines:
        raise CommandError(
            f"{file} は台帳（各行に ts と verdict がある UTF-8 の JSON Lines）ではありません。",
            f"{file} is not a ledger. A ledger is UTF-8 JSON Lines, with ts and verdict in each row.",
        )
