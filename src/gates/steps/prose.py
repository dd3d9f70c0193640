"""What the three gates alike look for in a reply's prose."""

from __future__ import annotations

from gates.pattern import Pattern
from gates.text import Sentence

ON_YOUR_SIDE = r"(?:on|from|at) your (?:end|side|part|machine)"
JA_ON_YOUR_SIDE = (
    r"(?:ご?自身|お?手元|手動|手作業|そちら(?:側|の環境)?|そっち|(?:ユーザー様?|お客様)側?)(?:で|にて)"
)
BY_HAND = Pattern(JA_ON_YOUR_SIDE, rf"\b(?:yourself|manually|by hand|{ON_YOUR_SIDE})\b")

AS_WELL = Pattern(r"(?<![てで])も", r"\b(?:also|too|as well)\b")
ONCE_MORE = Pattern(r"もう一度|再度|改めて|再実行", r"\b(?:again|re-?run)\b")
LIKEWISE = Pattern(r"同様|同じ(?:よう|要領)", r"\bthe same\b")
CARRY_ON = Pattern(r"続[け行き]|継続|このまま", r"\b(?:continu|keep|carry|go on|finish|press on)")
POINTS_BACK = Pattern(
    r"(?:それ|これ)(?!から|より|では|と)|[こそ]の(?!あと|後|間)|上記",
    r"^(?:then|so)\b|\b(?:this|them|these|those|above)\b",
    r"\b(?<!if )(?<!whether )(?<!how )(?<!what )it\b(?! would|'d)",
    r"\bthat\b(?! (?:you|the|it|all|they|there)\b)",
)
# Says that a task is under way.
THE_REST = Pattern(
    # What is left
    r"残[りる]|残って|続き|後半|あと ?\d|次の|未(?:着手|対応|実装)",
    r"\b(?:the (?:rest|others?|next(?! step)|second|last \w+)|remain\w*|left|\w+(?<!good)(?<!ready) to go"
    r"(?! \w))\b",
    # How far it has come
    r"まず|半分|ここまで|途中|\d ?(?:件|個|つ|ファイル|[箇か]所|本)(?:中|のうち|目)",
    r"\b(?:so far|half|(?:the |^)first|(?:\d+|one|two|three|four) (?:out )?of (?!them)\w+)\b",
    # Numbered steps
    r"(?:ステップ|手順|フェーズ) ?\d|^\d ?[はがを]",
    r"\b(?:step|phase|part) (?:\d|one)\b",
)


def ending(sentences: tuple[Sentence, ...], count: int) -> list[int]:
    """The indexes of the last sentences, and of the last outside a list: a long list hides nothing."""
    everything = range(len(sentences))
    if len(sentences) <= count:
        return list(everything)
    prose = [index for index in everything if sentences[index].kind == "prose"]
    return sorted({*prose[-count:], *everything[-count:]})


def before(sentences: tuple[Sentence, ...], index: int, count: int) -> tuple[Sentence, ...]:
    return sentences[max(index - count, 0) : index]
