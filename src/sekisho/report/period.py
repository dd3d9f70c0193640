"""A stretch of time, and its days on the user's calendar."""

import re
import time
from datetime import date, datetime, timedelta
from typing import NamedTuple
from unicodedata import normalize

from runner.storage import DAY
from sekisho.errors import CommandError

DEFAULT_DAYS = 7
MAX_DAYS_SHOWN = 366

_YEAR_FIRST = re.compile(r"(\d{4})[-/.年](\d\d?)[-/.月](\d\d?)日?|(\d{4})(\d\d)(\d\d)")


class Period(NamedTuple):
    """From `start` up to, but not including, `end`, in epoch seconds."""

    start: float
    end: float

    @classmethod
    def of_day(cls, day: date) -> "Period":
        return cls(_midnight(day), _midnight(day + timedelta(1)))

    @classmethod
    def last(cls, days: int = DEFAULT_DAYS) -> "Period":
        return cls(time.time() - days * DAY, cls.of_day(date.today()).end)

    @classmethod
    def chosen(cls, days: int | None, since: str | None, until: str | None) -> "Period":
        """From the command's options. `until` includes its day."""
        if days and since and until:
            raise CommandError(
                "--days、--since、--until は 2 つまで指定できます。",
                "Give at most two of --days, --since and --until.",
            )
        length = (days or DEFAULT_DAYS) * DAY
        if since:
            start = _parsed(since).start
            period = cls(start, _parsed(until).end if until else start + length if days else cls.last().end)
        elif until:
            period = cls(_parsed(until).end - length, _parsed(until).end)
        else:
            period = cls.last(days or DEFAULT_DAYS)
        if period.start >= period.end:
            raise CommandError(
                "--since が期間の終わりより後です。", "--since is after the end of the period."
            )
        return cls(max(period.start, 2 * DAY), period.end)  # Windows has no local time before 1970

    @property
    def first_day(self) -> date:
        return date.fromtimestamp(self.start)

    @property
    def last_day(self) -> date:
        return date.fromtimestamp(self.end - 0.001)

    def days(self) -> list[date]:
        """The days that it touches, or the last MAX_DAYS_SHOWN of them."""
        count = min((self.last_day - self.first_day).days + 1, MAX_DAYS_SHOWN)
        return [self.last_day - timedelta(back) for back in reversed(range(count))]

    def within(self, other: "Period") -> "Period":
        return Period(max(self.start, other.start), min(self.end, other.end))


def _midnight(day: date) -> float:
    return datetime(day.year, day.month, day.day).timestamp()


def _parsed(written: str) -> Period:
    """A whole day, or the instant of a full ISO 8601 time."""
    text = normalize("NFKC", written).strip()
    try:
        day = _YEAR_FIRST.fullmatch(text)
        moment = datetime(*map(int, filter(None, day.groups()))) if day else datetime.fromisoformat(text)  # type: ignore[arg-type]
        if 1971 <= moment.year < 2900:
            return Period.of_day(moment.date()) if day else Period(moment.timestamp(), moment.timestamp())
    except ValueError:
        pass
    raise CommandError(
        f"{written} は日付として読めません。"
        "2027-01-31 のように年、月、日の順で書いてください（1971 年以降）。",
        f"{written} is not a date. Write the year first, as in 2027-01-31, from 1971 on.",
    )
