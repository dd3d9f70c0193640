"""The week before the first install. It is measured once and kept, because clients delete old transcripts."""

from collections.abc import Iterable
from datetime import date
from typing import Annotated

import msgspec

from runner.home import Home
from runner.storage import DAY, read_bytes, write_atomically
from sekisho.errors import CommandError
from sekisho.report.figures import MAX_COUNT, Counts
from sekisho.report.period import DEFAULT_DAYS, Period
from sekisho.report.scan import Session, counts_of

_Count = Annotated[int, msgspec.Meta(ge=0, le=MAX_COUNT)]
_Numbers = tuple[_Count, _Count, _Count, _Count, _Count, _Count]


class Share(msgspec.Struct):
    """One client's part of the week in one folder, so that a narrowed report compares like with like."""

    host: str
    folder: str
    total: _Numbers
    days: dict[date, _Numbers]


class _File(msgspec.Struct):
    v: int
    installed: float
    shares: list[Share]


def measure(sessions: Iterable[Session], installed: float) -> list[Share]:
    week = Period(installed - DEFAULT_DAYS * DAY, installed)
    groups: dict[tuple[str, str], list[Session]] = {}
    for session in sessions:
        if session.counts(*week):
            groups.setdefault((session.host, session.folder), []).append(session)

    def numbers(group: list[Session], period: Period) -> _Numbers:
        return tuple(counts_of(group, *period).fields().values())

    return [
        Share(
            *key,
            numbers(group, week),
            {day: numbers(group, week.within(Period.of_day(day))) for day in week.days()},
        )
        for key, group in groups.items()
    ]


def kept(home: Home, sessions: Iterable[Session], installed: float) -> list[Share]:
    """The stored baseline. The first call that finds any history before `installed` stores it."""
    path = home.file("baseline.json")
    if data := read_bytes(path):
        try:
            return msgspec.json.decode(data.decode("utf-8-sig"), type=_File).shares
        except (ValueError, RecursionError) as error:
            raise CommandError(
                f"{path} が壊れています（{error}）。削除すると、残っている履歴から測り直します。",
                f"{path} is damaged ({error}). Delete it to measure again from the history that is left.",
            ) from error
    if shares := measure(sessions, installed):
        write_atomically(path, msgspec.json.encode(_File(1, installed, shares)), durable=True)
    return shares


def total_of(shares: Iterable[Share]) -> Counts:
    return sum((Counts(*share.total) for share in shares), Counts())


def days_of(shares: Iterable[Share]) -> dict[date, Counts]:
    days: dict[date, Counts] = {}
    for share in shares:
        for day, numbers in share.days.items():
            days[day] = days.get(day, Counts()) + Counts(*numbers)
    return days
