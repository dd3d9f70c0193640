"""Catches a reply that announces requested work and stops."""

from __future__ import annotations

from gates.base import Finding, Message
from gates.negation import affirmed
from gates.pattern import Pattern

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gates.base import Mode
    from gates.turn import Turn

MODE: Mode = "block"
MESSAGE = Message(
    ja="予告した作業が終わっていません。依頼の範囲内で終えるか、止めた理由を書いてください。",
    en="You announced this work and stopped. Finish what was requested, or say why you stopped.",
)
FIRES: dict[str, str | Turn] = {
    "ja_plain": "次に、テストを修正します。",
    "en_plain": "Now I'll fix the test.",
}
PASSES: dict[str, str | Turn] = {"ja_done": "直しました。", "en_done": "Fixed."}

_FORM = Pattern(r"^次に.{0,60}ます。|^now i'll")


def evaluate(turn: Turn) -> Finding | None:
    for sentence in () if turn.plan_mode else turn.sentences[-3:]:
        if affirmed(_FORM, sentence.text):
            return Finding(MESSAGE, sentence.source, "plain")
    return None
