"""The six-field report on a prompt that was stopped."""

from __future__ import annotations

from gates.base import Message, Record
from gates.loops import AS_IS, load
from gates.loops.checks import GATES, gates_failed, in_gate_order
from gates.loops.reshape import bounds_in_brief, instruction, pair_of, quoted, with_bounds

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from gates.base import Lang
    from gates.loops.hazard import Hazard, Limits

# With the rest of the report, this stays within the smallest size limit of any client.
MAX_REPEATED_BYTES = 2_400

_LABELS = {
    "instruction": Message(ja="問題のある指示", en="Problem instruction"),
    "gate": Message(ja="該当ゲート", en="Gate"),
    "problem": Message(ja="未達/矛盾の内容", en="What is unmet or contradictory"),
    "reason": Message(ja="理由", en="Reason"),
    "alternative": Message(ja="安全な代替案", en="Safe alternative"),
    "stop_condition": Message(ja="推奨される stop condition", en="Recommended stop condition"),
}
_CONTRADICTS = Message(
    ja="一方を守るともう一方に反します。どちらを変えるかは依頼者にしか決められません。",
    en="Keeping one breaks the other, and only you can decide which to change.",
)
_SEND_IT = Message(
    ja="「安全な代替案」をそのまま送れば通ります。元のまま送るには、プロンプトに {as_is} "
    "と書き足してください。",
    en="The safe alternative passes if you send it as it is. To send your prompt unchanged, add {as_is} "
    "to it.",
)
_APPEND_IT = Message(
    ja="「安全な代替案」をプロンプトの末尾に足せば通ります。元のまま送るには、{as_is} と書き足してください。",
    en="Add the safe alternative to the end of your prompt and it passes. To send it unchanged, add {as_is}.",
)


class Report(Record):
    """The six fields."""

    __slots__ = tuple(_LABELS)

    def __init__(
        self, instruction: str, gate: str, problem: str, reason: str, alternative: str, stop_condition: str
    ) -> None:
        self.instruction = instruction
        self.gate = gate
        self.problem = problem
        self.reason = reason
        self.alternative = alternative
        self.stop_condition = stop_condition

    def render(self, lang: Lang) -> str:
        return "\n".join(f"[{_LABELS[name][lang]}]: {value}" for name, value in self.fields().items())


def report_on(prompt: str, hazards: Sequence[Hazard], limits: Limits, lang: Lang) -> Report:
    """The alternative is the whole reshaped prompt or, where that is too long to repeat, the part to add."""
    hazards = in_gate_order(hazards)
    sentences = (text for hazard in hazards for text in (hazard.evidence, hazard.against) if text)
    return Report(
        instruction=_joined(map(quoted, sentences), " / "),
        gate=_joined((_gate_of(hazard, lang) for hazard in hazards), " / "),
        problem=_joined((pair_of(h) if h.against else load(h.pattern).PROBLEM)[lang] for h in hazards),
        reason=_joined((_CONTRADICTS if h.against else load(h.pattern).REASON)[lang] for h in hazards),
        alternative=with_bounds(prompt if fits(prompt) else "", instruction(hazards, limits, lang)),
        stop_condition=bounds_in_brief(hazards, limits)[lang],
    )


def what_next(prompt: str) -> Message:
    return (_SEND_IT if fits(prompt) else _APPEND_IT).format(as_is=AS_IS)


def fits(prompt: str) -> bool:
    return len(prompt[: MAX_REPEATED_BYTES + 1].encode("utf-8", "replace")) <= MAX_REPEATED_BYTES


def _gate_of(hazard: Hazard, lang: Lang) -> str:
    first = gates_failed(hazard)[0]
    return f"Gate {first} ({GATES[first][lang]}): {hazard.pattern}"


def _joined(parts: Iterable[str], between: str = " ") -> str:
    return between.join(dict.fromkeys(parts)).replace("。 ", "。")
