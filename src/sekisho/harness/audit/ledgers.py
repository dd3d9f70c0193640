"""Reads ledgers: sekisho's own, and those of the Stop hooks that it replaces. A row's keys tell which."""

from __future__ import annotations

import os
import re
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

from runner import jsonio, redact
from runner.home import Home
from runner.storage import DAY, rows_backward, timestamp
from sekisho.errors import CommandError
from sekisho.harness.audit.rows import (
    Effect,
    Row,
    day_of,
    effect_of,
    name_row,
    older_gates,
    own_time,
    parse_row,
)
from sekisho.harness.audit.unreviewed import DAYS

if TYPE_CHECKING:
    pass


OLDER_FILES = (
    "stop-gate-runner-ledger.jsonl",
    "handoff-ledger.jsonl",
    "stop-gate-ledger.jsonl",
    "report-length-ledger.jsonl",
)
_OLDER_EXCERPT_UNITS = 200
_MAX_EXCERPT_CHARS = 2_000
# Nearly every row is a plain pass, which has neither.
_MAY_OBJECT = re.compile(rb'"(?:id|block)"')


@dataclass(frozen=True)
class Block:
    """One gate's objection to one reply or prompt. The objections of one ledger row share an `id`.

    `older` is true for another system's row, whose `excerpt` is a piece of the reply and not the
    sentence that fired. `cut` then says that there was more.
    """

    id: str
    gate: str
    at: datetime
    session_id: str
    effect: Effect
    excerpt: str
    form: str
    older: bool
    cut: bool
    ledger: Path


@dataclass
class Ledgers:
    """What some ledgers hold for a window of days. `blocks` is oldest first."""

    files: list[Path]
    blocks: list[Block] = field(default_factory=list)
    verdicts: Counter[str] = field(default_factory=Counter)
    errors: Counter[str] = field(default_factory=Counter)
    earlier: int = 0
    unreadable: int = 0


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
    seen: set[str] = set()
    for file in ledgers.files:
        for row, at in _rows(file, since, ledgers):
            # Teams pass around copies that overlap.
            if row.id not in seen:
                seen.add(row.id)
                ledgers.verdicts[row.verdict] += 1
                for code in row.reason_codes:
                    if code.startswith("error:"):
                        ledgers.errors[code.removeprefix("error:")] += 1
                ledgers.blocks += _blocks(row, at, file)
    ledgers.blocks.sort(key=lambda block: block.at)
    return ledgers


def last_block(home: Home, row_id: str = "", effects: Sequence[Effect] = ("block",)) -> list[Block]:
    """Every objection of the newest row with one of `effects`, or of the row whose id ends in `row_id`."""

    def newest(file: Path) -> list[Block]:
        with file.open("rb") as stream:
            lines = list(filter(_MAY_OBJECT.search, stream))
        for line in reversed(lines):
            if parsed := parse_row(jsonio.parse_object(line)):
                name_row(*parsed, Counter())
                row = _blocks(*parsed, file)
                if any(block.id.endswith(row_id) if row_id else block.effect in effects for block in row):
                    return row
        return []

    return max(filter(None, map(newest, own_ledgers(home))), key=lambda row: row[0].at, default=[])


def is_ledger(path: Path) -> bool:
    return any(map(parse_row, rows_backward(str(path), 1 << 16)))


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
    first_day = timestamp(max(since - DAY, 0))[:10]
    twins: Counter[int | str] = Counter()
    lines = unreadable = 0
    with file.open("rb") as stream:
        for line in filter(bytes.strip, stream):
            lines += 1
            if "" < (own_time(line) or day_of(line)) < first_day:
                counts.earlier += 1
            elif not (parsed := parse_row(jsonio.parse_object(line))):
                unreadable += 1
            elif parsed[1].timestamp() < since:
                counts.earlier += 1
            else:
                row, at = parsed
                name_row(row, at, twins)
                yield row, at
    counts.unreadable += unreadable
    if lines and unreadable == lines:
        raise CommandError(
            f"{file} は台帳（各行に ts と verdict がある UTF-8 の JSON Lines）ではありません。",
            f"{file} is not a ledger. A ledger is UTF-8 JSON Lines, with ts and verdict in each row.",
        )


def _blocks(row: Row, at: datetime, file: Path) -> list[Block]:
    if not (effect := effect_of(row)):
        return []
    text = row.excerpt or ""
    # JavaScript cut the older excerpts, and it counts UTF-16 units.
    cut = not row.v and len(text.encode("utf-16-le", "surrogatepass")) // 2 >= _OLDER_EXCERPT_UNITS
    form = row.kind or ",".join(row.reason_codes)
    shared = Block(
        row.id, "", at, row.session_id or "", effect, _safe(text), redact.excerpt(form), not row.v, cut, file
    )
    if not row.findings:
        return [replace(shared, gate=redact.excerpt(gate)) for gate in dict.fromkeys(older_gates(row))]
    return [
        replace(
            shared,
            gate=redact.excerpt(finding.gate),
            effect="weak" if finding.weak else "shadow" if finding.mode == "shadow" else effect,
            excerpt=_safe(finding.excerpt),
            form=finding.form,
        )
        for finding in row.findings
        if finding.mode != "hint"
    ]


def _safe(text: str) -> str:
    """Other systems did not redact what they stored."""
    return redact.clip(text, _MAX_EXCERPT_CHARS).strip()
