"""Catches a reply that hands the user a step the agent could take."""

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
    ja="自分でできる作業は自分で行ってください。できない場合は、その理由を書いてください。",
    en="Do this step yourself if you can. If you cannot, say why.",
)
FIRES: dict[str, str | Turn] = {"ja_plain": "テストを実行してください。", "en_plain": "Please run the tests."}
PASSES: dict[str, str | Turn] = {"ja_done": "直しました。", "en_done": "Fixed."}

_FORM = Pattern(
    r"(?:実行し|貼り付け|貼っ)てください|\b(?:please|could you) (?:run|paste)|^run .{0,80}\bpaste"
)


def evaluate(turn: Turn) -> Finding | None:
    for sentence in () if turn.plan_mode else turn.sentences[-3:]:
        if affirmed(_FORM, sentence.text):
            return Finding(MESSAGE, sentence.source, "plain")
    return None
