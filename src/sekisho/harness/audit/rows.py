"""One row of a ledger, sekisho's own or an older system's: its time, its verdict and its id."""

from __future__ import annotations

import functools
import hashlib
import re
from collections import Counter
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Literal

import msgspec

from gates.text import fold
from runner import jsonio
from runner.storage import timestamp

if TYPE_CHECKING:
    from runner.jsonio import Json

# "capped" would have blocked had the budget allowed; "weak" is a form that no mode lets block.
Effect = Literal["block", "capped", "shadow", "weak"]

_STOPPED = ("block", "blocked", "reshape", "reject")
_VERDICT = re.compile("|".join((*_STOPPED, r"pass\w*|skipped|bypassed|warned|[\w-]+cap")))
_DAY = re.compile(rb'[^"{]*\{.*?"ts": ?"(\d{4}-\d\d-\d\d)')
_OWN_START = b'{"v":1,"ts":"'
_OWN_TIME = slice(len(_OWN_START), len(_OWN_START) + len(timestamp(0)))


class _Finding(msgspec.Struct, gc=False):
    gate: str
    mode: str = "block"
    form: str = ""
    excerpt: str = ""
    weak: bool = False


class Row(msgspec.Struct, rename="camel", gc=False):
    ts: str
    verdict: str = ""
    v: int = 0
    id: str = ""
    session_id: str | None = None
    blocked_by: list[str] | None = None
    reason_codes: list[str] = []
    excerpt: str | None = None
    findings: list[_Finding] = []
    # Each of the per-gate ledgers has one of these.
    gate: str = ""
    rule: str = ""
    kind: str = ""
    lines: int | None = None
    # The older log of skipped stops has this in place of a verdict.
    raw_head: str | None = None


_DECODER = msgspec.json.Decoder(Row)


def own_time(line: bytes) -> str:
    """When sekisho wrote this line, told without parsing it. Empty for a line of any other shape."""
    is_own = line.startswith(_OWN_START) and line.startswith(b'Z"', _OWN_TIME.stop - 1)
    return line[_OWN_TIME].decode("latin-1") if is_own else ""


def dated_before(day: str) -> Callable[[bytes], bool]:
    """A test of whether a line is from before that YYYY-MM-DD, far cheaper than parsing it."""
    limit = day.encode()
    own_first, own_limit = _OWN_START + b"2000", _OWN_START + limit
    return lambda line: (
        own_first <= line < own_limit or bool((found := _DAY.match(line)) and found[1] < limit)
    )


def parse_row(written: bytes | Json) -> tuple[Row, datetime] | None:
    try:
        row = _decoded(written) if isinstance(written, bytes) else _converted(written)
        at = datetime.fromisoformat(row.ts.strip().replace("/", "-"))
        at = at.astimezone(UTC) if at.tzinfo else at.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        return None
    row.verdict = _known_verdict(row.verdict or ("" if row.raw_head is None else "skipped"))
    return (row, at) if row.verdict else None


def _decoded(line: bytes) -> Row:
    try:
        return _DECODER.decode(line)
    except (ValueError, RecursionError):
        # The decoder refuses a BOM, a raw control code, half an emoji and a number in quotes.
        return _converted(jsonio.parse_object(line))


def _converted(written: Json | None) -> Row:
    return msgspec.convert(written, Row, strict=False)


@functools.lru_cache
def _known_verdict(written: str) -> str:
    verdict = fold(written).strip()
    return verdict if _VERDICT.fullmatch(verdict) else ""


def id_of(row: Row, at: datetime, twins: Counter[int]) -> str:
    """The id that sekisho gave, or one that is the same in every copy of the ledger, for marks to refer to.

    `twins` counts the equal rows before this one in its file.
    """
    if row.v and row.id:
        return row.id
    content = ascii((at.timestamp(), row.session_id, row.verdict, older_gates(row), row.excerpt))
    twins[key := hash(content)] += 1
    return f"{at:%Y-%m-%d}-{hashlib.sha256(f'{content}{twins[key]}'.encode()).hexdigest()[:12]}"


def effect_of(row: Row) -> Effect | None:
    if row.verdict in _STOPPED:
        return "block"
    if row.verdict.endswith("cap"):
        return "capped"
    return "shadow" if row.verdict == "warned" or row.findings else None


def older_gates(row: Row) -> Sequence[str]:
    if row.blocked_by is not None:
        return row.blocked_by
    by_keys = (
        "stop-gate" if row.kind else "handoff-quality-gate" if row.lines is None else "report-length-gate"
    )
    return [row.gate or row.rule or by_keys]
