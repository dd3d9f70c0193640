"""`sekisho prune`: keep the home folder small."""

from __future__ import annotations

import os
import time
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path

import click

from runner import housekeeping, jsonio
from runner.home import Home
from runner.storage import DAY, days_ago, write_atomically
from sekisho.cli.console import json_option, print_json, say, t
from sekisho.cli.failures import DRAFT_ENDING
from sekisho.harness.audit.rows import own_time


@click.command(
    "prune",
    help=t(
        "台帳の古い行、期限切れのケース、古いキャッシュを削除します。"
        "印を付けたケース、ルール、基準値は残ります。",
        "Delete old ledger rows, expired cases and idle caches. Marked cases, rules and the baseline stay.",
    ),
)
@click.option(
    "--days",
    type=click.IntRange(1, 10_000),
    default=90,
    metavar="N",
    show_default=True,
    help=t("残す日数。", "Days to keep."),
)
@click.option("--dry-run", is_flag=True, help=t("数えるだけで削除しません。", "Count, and delete nothing."))
@json_option
def command(days: int, dry_run: bool, as_json: bool) -> None:
    home = Home()
    oldest = days_ago(days)
    # Files go first: on a full disk they make the room that rewriting a ledger needs.
    files = {*map(Path, housekeeping.expired(home)), *_leftovers(home)}
    for file in () if dry_run else files:
        file.unlink(missing_ok=True)
    ledgers = [path for path in map(Path, (home.ledger, home.prompt_ledger, home.error_log)) if path.exists()]
    rows = sum(_drop_rows_before(oldest, ledger, home, dry_run=dry_run) for ledger in ledgers)
    if as_json:
        print_json({"rows": rows, "files": len(files)})
    elif dry_run:
        say(
            t(
                f"削除の対象: {rows:,} 行、{len(files):,} ファイル",
                f"Would delete {rows:,} rows and {len(files):,} files.",
            )
        )
    else:
        say(
            t(
                f"{rows:,} 行と {len(files):,} ファイルを削除しました。",
                f"Deleted {rows:,} rows and {len(files):,} files.",
            )
        )


def _leftovers(home: Home) -> Iterator[Path]:
    """Caches that nothing has renewed, as of projects long gone, and drafts whose writer was killed."""
    caches = (file for file in Path(home.file("cache")).glob("*") if file.suffix != ".lock")
    drafts = (file for file in Path(home.path).rglob("*.tmp") if DRAFT_ENDING.search(file.name))
    for files, days in ((caches, housekeeping.KEPT_DAYS), (drafts, 1)):
        oldest = time.time() - days * DAY
        yield from (file for file in files if file.is_file() and file.stat().st_mtime < oldest)


def _drop_rows_before(oldest: str, ledger: Path, home: Home, *, dry_run: bool) -> int:
    """The rows are sifted without the lock, so that hooks wait only while those that stay are copied."""

    def is_old(line: bytes) -> bool:
        written = own_time(line) or (jsonio.parse_object(line) or {}).get("ts")
        return isinstance(written, str) and written < oldest

    with ledger.open("rb") as file:
        sifted = os.fstat(file.fileno())
        old = bytes(map(is_old, file))
    if dry_run or not any(old):
        return sum(old)

    def staying() -> Iterator[bytes]:
        """With the rows that hooks have added since."""
        with ledger.open("rb") as file:
            yield from (line for line, drop in zip_longest(file, old) if line and not drop)

    with home.lock:
        if not os.path.samestat(sifted, ledger.stat()):  # another prune was quicker
            return 0
        write_atomically(str(ledger), staying(), durable=True)
    return sum(old)
