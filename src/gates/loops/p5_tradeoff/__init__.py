"""P-5: catches an order to take competing goals all to their extreme, or to reach them with no trade-off.

Must never catch goals with an order of priority, a single goal, or a question about trade-offs.
"""

from __future__ import annotations

from gates.base import Message
from gates.loops.cues import TRADEOFF
from gates.loops.hazard import Hazard
from gates.loops.p5_tradeoff.wording import wish_for_it_all

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gates.loops.request import Request

SUMMARY = Message(
    ja="「全制約を満たせ」の実行不能な目標", en="An infeasible goal, “everything, with no trade-off”"
)
PROBLEM = Message(
    ja="競合する目標を同時に最大化することはできません。",
    en="Competing goals cannot all be at their best at once.",
)
REASON = Message(
    ja="目標に優先順位がなく、トレードオフの余地もありません。",
    en="The goals are not ranked, and no room is left for a trade-off.",
)
TEMPLATE = Message(
    ja="目標の優先順位を案として示し、案であることを明記する。下位の目標を満たせない場合は、"
    "そのトレードオフを明示して報告し、"
    "依頼者の判断を仰ぐ。無条件の同時最大化は行わない。",
    en="Propose an order of priority for the goals, and mark it as your proposal. If a lower goal cannot "
    "be met, report "
    "the trade-off and ask the requester to decide. Do not claim to have maximised them all.",
)
BOUND = Message(ja="優先順位を示しトレードオフを報告", en="rank the goals and report the trade-offs")

FIRES = {
    "ja_maximise_all": "予算・期限・品質のすべてを最大化して",
    "ja_no_tradeoff": "トレードオフなしで両立させて",
    "ja_all_first": "速度も安全性もコストも全部最優先でお願いします",
    "en_no_tradeoff": "Make it faster and smaller with no trade-offs.",
    "en_extremes": "I want the lowest latency, the lowest cost and the highest accuracy.",
}
PASSES = {
    "ja_ranked": "速度もコストも品質も最大化したいが、迷ったら品質を優先して",
    "ja_question": "速度とメモリのトレードオフを説明して",
    "ja_window": "ウィンドウを最大化してください",
    "en_one_constraint": "Speed it up without sacrificing readability.",
    "en_ranked": "Maximize both speed and accuracy; if they conflict, accuracy wins.",
}


def find(request: Request) -> Hazard | None:
    for index, sentence in enumerate(request.asks):
        if not TRADEOFF.is_in(sentence.text):
            continue
        wish = wish_for_it_all(
            sentence.text, f"{request.before(index)} {sentence.text} {request.after(index)}"
        )
        if wish is None:
            continue

        from gates.loops.bounds.settlement import settles_conflict
        from gates.loops.p5_tradeoff.remarks import is_demand

        if is_demand(wish):
            return (
                None if settles_conflict(request.terms, sentence.source) else Hazard("P-5", sentence.source)
            )
    return None
