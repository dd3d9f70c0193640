"""Tries a rule's pattern before it becomes a gate."""

from __future__ import annotations

import re
import warnings
from collections.abc import Iterator

from gates.base import Message
from gates.rule import pattern_of
from gates.text import MAX_SENTENCE_CHARS
from gates.turn import Turn
from runner.panel import Panel
from runner.redact import excerpt
from runner.settings import Settings
from runner.setup import PatternRule, Setup

MAX_PATTERN_CHARS = 1_000

_INVALID = Message("正規表現として読めません（{error}）", "it is not a regular expression ({error})")
_TOO_LONG = Message("{limit:,} 文字を超えています", "it is longer than {limit:,} characters")
_CONTROL = Message(
    "制御文字を含んでいます。YAML では \\b などが変わらないよう、一重引用符で囲んでください",
    "it holds a control character. In YAML, put it in single quotes, so that \\b stays as it is",
)
_EMPTY = Message("空の文字列にも一致します", "it also matches empty text")
_RUNAWAY = Message(
    "長い文で時間切れになります。(a+)+ のような繰り返しの入れ子を避けてください",
    "it runs out of time on a long sentence. Avoid a repeat inside a repeat, such as (a+)+",
)


def fault_of(pattern: str) -> Message | None:
    """Why `pattern` cannot serve as a gate. One that slips through is still timed out in the hook."""
    if len(pattern) > MAX_PATTERN_CHARS:
        return _TOO_LONG.format(limit=MAX_PATTERN_CHARS)
    if re.search(r"[\x00-\x1f]", pattern):
        return _CONTROL
    try:
        with warnings.catch_warnings(action="ignore"):
            compiled = pattern_of(pattern).compiled
    except (re.error, OverflowError, RecursionError) as error:
        return _INVALID.format(error=excerpt(getattr(error, "msg", str(error))))
    if _runs_away(pattern):
        return _RUNAWAY
    return _EMPTY if compiled.fullmatch("") else None


def _runs_away(pattern: str) -> bool:
    with Panel(Setup(Settings(), (PatternRule("trial", pattern, ""),)), only=["trial"]) as panel:
        return any(panel.judge(Turn(sentence)).failures for sentence in _near_misses(pattern))


def _near_misses(pattern: str) -> Iterator[str]:
    """Long runs of what the pattern mentions, each with an end that it does not expect."""
    words = re.findall(r"\w+", re.sub(r"\\.", " ", pattern))[:12]
    units = dict.fromkeys(["a", "1", "あ", "a ", " ", *words, *(word[-1] for word in words), "".join(words)])
    for unit in filter(None, units):
        for opening in dict.fromkeys(["", *words[:1]]):
            yield f"{opening}{unit * MAX_SENTENCE_CHARS}"[: MAX_SENTENCE_CHARS // 4] + "§"
