"""Hints that a very long reply should be shorter.

Must never count code, nor fire when the user asked for detail.
"""

from __future__ import annotations

from gates.base import Finding, Message
from gates.negation import affirmed
from gates.pattern import Pattern
from gates.turn import Turn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gates.base import Mode

MODE: Mode = "hint"
SUMMARY = Message("応答が長すぎる", "Is very long")
MESSAGE = Message(
    ja="応答が長すぎます。結論を先に置き、読む必要のあることだけを書いてください。",
    en="The reply is very long. Lead with the result, and keep only what the user needs to read.",
)
_LONG_JA = "設定の読み込み順を見直し、既定値の扱いを整理しました。\n" * 80
_LONG_EN = "I reworked the order in which settings load and tidied the defaults.\n" * 80
FIRES: dict[str, str | Turn] = {"ja_long": _LONG_JA, "en_long": _LONG_EN}
PASSES: dict[str, str | Turn] = {
    "ja_short": "設定の読み込み順を見直しました。",
    "ja_detail_requested": Turn(_LONG_JA, "変更点を詳しく説明して"),
    "en_long_code": f"The new file:\n```\n{_LONG_EN}```",
    "en_detail_requested": Turn(_LONG_EN, "Explain the change in detail"),
}

# About four minutes of reading in either language.
_MAX_CHARS = {"ja": 2_000, "en": 4_500}
_WANTS_DETAIL = Pattern(
    r"詳しく|詳細|網羅|全文|省略せず",
    r"\bin (?:\w+ )?(?:detail|depth|full)\b|\b(?:detailed|thorough|comprehensive|exhaustive|in-depth)\b",
)


def evaluate(turn: Turn) -> Finding | None:
    length = sum(len(sentence.text) for sentence in turn.sentences)
    if length <= min(_MAX_CHARS.values()) or length <= _MAX_CHARS[turn.lang]:
        return None
    if any(affirmed(_WANTS_DETAIL, sentence.text) for sentence in turn.request):
        return None
    return Finding(MESSAGE, form="long")
