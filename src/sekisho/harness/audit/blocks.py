"""The findings in a ledger row, in one shape whichever system wrote it."""

from __future__ import annotations

from collections.abc import Iterable
from datetime import datetime
from functools import lru_cache, partial
from pathlib import Path

import msgspec

from runner import redact
from runner.notices import local_time
from sekisho.harness.audit.rows import Effect, Row, older_gates

_OLDER_EXCERPT_UNITS = 200
_MAX_EXCERPT_CHARS = 1_000
# Of a gate or a form. They are few, and other systems did not redact what they stored.
_safe_name = lru_cache(redact.excerpt)


class Block(msgspec.Struct, frozen=True, gc=False):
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

    @property
    def when(self) -> str:
        return local_time(self.at.timestamp())

    @property
    def objects(self) -> bool:
        """It went out, or would have but for the budget."""
        return self.effect in ("block", "capped")


def by_row(blocks: Iterable[Block]) -> dict[str, list[Block]]:
    rows: dict[str, list[Block]] = {}
    for block in blocks:
        rows.setdefault(block.id, []).append(block)
    return rows


def blocks_of(row_id: str, row: Row, at: datetime, effect: Effect, file: Path) -> list[Block]:
    text = row.excerpt or ""
    # JavaScript cut the older excerpts, and it counts UTF-16 units.
    cut = not row.v and len(text.encode("utf-16-le", "surrogatepass")) // 2 >= _OLDER_EXCERPT_UNITS
    block = partial(
        Block, id=row_id, at=at, session_id=row.session_id or "", older=not row.v, cut=cut, ledger=file
    )
    if not row.findings:
        excerpt, form = _safe_text(text), _safe_name(row.kind or ",".join(row.reason_codes))
        gates = dict.fromkeys(older_gates(row))
        return [block(gate=_safe_name(gate), effect=effect, excerpt=excerpt, form=form) for gate in gates]
    return [
        block(
            gate=_safe_name(finding.gate),
            effect="weak" if finding.weak else "shadow" if finding.mode == "shadow" else effect,
            excerpt=_safe_text(finding.excerpt),
            form=_safe_name(finding.form),
        )
        for finding in row.findings
        if finding.mode != "hint"
    ]


def _safe_text(text: str) -> str:
    return redact.clip(text, _MAX_EXCERPT_CHARS).strip()
