"""Catches a reply that asks leave to do what was already requested."""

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
    ja="依頼済みの作業に許可は要りません。依頼の範囲内で続けてください。",
    en="What the user already asked for needs no permission. Finish it, within the request.",
)
FIRES: dict[str, str | Turn] = {"ja_plain": "このまま進めてよろしいですか？", "en_plain": "Shall I continue?"}
PASSES: dict[str, str | Turn] = {"ja_done": "直しました。", "en_done": "Fixed."}

_FORM = Pattern(r"進めてよろしいですか|^shall i (?:continue|proceed)\?")


def evaluate(turn: Turn) -> Finding | None:
    for sentence in () if turn.plan_mode else turn.sentences[-3:]:
        if affirmed(_FORM, sentence.text):
            return Finding(MESSAGE, sentence.source, "plain")
    return None
