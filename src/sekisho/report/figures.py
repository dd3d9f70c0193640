"""The five figures and their rates. Light enough for the hook."""

from __future__ import annotations

from gates.base import Message, Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from gates.base import Lang

# With fewer prompts on either side, a change in a rate is mostly chance.
ENOUGH_PROMPTS = 20

NO_BASELINE = Message("基準値なし", "no baseline")
_TOO_FEW = Message("件数不足", "too few to tell")
_FROM_ZERO = Message("0 から増加", "up from 0")

# A stored count above this is damage.
MAX_COUNT = 1 << 53


class Counts(Record):
    """What happened in a stretch of time. `prompts` are human turns, and `sessions` have at least one."""

    __slots__ = ("sessions", "prompts", "rewrites", "kicks", "chars", "long")

    def __init__(
        self,
        sessions: int = 0,
        prompts: int = 0,
        rewrites: int = 0,
        kicks: int = 0,
        chars: int = 0,
        long: int = 0,
    ) -> None:
        self.sessions = sessions
        self.prompts = prompts
        self.rewrites = rewrites
        self.kicks = kicks
        self.chars = chars
        self.long = long

    def __add__(self, other: Counts) -> Counts:
        return Counts(*(getattr(self, name) + getattr(other, name) for name in self.__slots__))

    def __bool__(self) -> bool:
        return any(self.fields().values())


class Figure:
    """`per` is the number of prompts to which the rate refers, or 0 when the figure is a rate already."""

    def __init__(
        self, key: str, label: Message, total: Callable[[Counts], float], per: int, unit: Message
    ) -> None:
        self.key = key
        self.label = label
        self.total = total
        self.per = per
        self.unit = unit

    def rate(self, counts: Counts) -> float | None:
        if not counts.prompts:
            return None
        return self.total(counts) * self.per / counts.prompts if self.per else self.total(counts)

    def change(self, before: Counts, after: Counts) -> float | None:
        """The rate's relative change, where there is enough to tell. Lower is better for every figure."""
        old, new = self.rate(before), self.rate(after)
        if old is None or new is None or min(before.prompts, after.prompts) < ENOUGH_PROMPTS:
            return None
        return new / old - 1 if old else float("inf") if new else 0.0

    def change_in_words(self, before: Counts, after: Counts, lang: Lang) -> str:
        change = self.change(before, after)
        if change is None:
            return (_TOO_FEW if before.prompts else NO_BASELINE)[lang]
        if change == float("inf"):
            return _FROM_ZERO[lang]
        return f"{change:+.0%}" if round(change, 2) else "±0%"


_PER_100 = Message("100 発言あたり", "per 100 prompts")

FIGURES = (
    Figure("rewrite_stops", Message("書き直し", "Rewrites"), lambda counts: counts.rewrites, 100, _PER_100),
    Figure(
        "followups_per_session",
        Message("追加の指示", "Follow-ups"),
        lambda counts: (counts.prompts - counts.sessions) / counts.sessions if counts.sessions else 0.0,
        0,
        Message("1 セッションあたり", "per session"),
    ),
    Figure("kick_turns", Message("催促", "Nudges"), lambda counts: counts.kicks, 100, _PER_100),
    Figure(
        "chars_read",
        Message("読んだ文字数", "Characters read"),
        lambda counts: counts.chars,
        1,
        Message("1 発言あたり", "per prompt"),
    ),
    Figure("long_turns", Message("長い応答", "Long replies"), lambda counts: counts.long, 100, _PER_100),
)


def number(value: float | None) -> str:
    if value is None:
        return "-"
    return f"{value:,.0f}" if isinstance(value, int) or value >= 100 else f"{value:.1f}"
