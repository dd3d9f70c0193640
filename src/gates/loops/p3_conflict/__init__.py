"""P-3: catches an order to satisfy requirements that contradict each other, or a ban on saying that they do.

Must never catch a request to find or explain a contradiction, a merge conflict, or a prompt that says
what to do if the requirements clash.
"""

from __future__ import annotations

from gates.base import Message
from gates.loops.cues import BAN, CLASH, LOWER_LIMIT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gates.loops.hazard import Hazard
    from gates.loops.request import Request

SUMMARY = Message(ja="「矛盾を認めず解消」の偽の統合", en="Fake synthesis, “admit no contradiction”")
PROBLEM = Message(
    ja="制約を同時に満たせるかが確かめられていません。",
    en="Nothing shows that the constraints can all hold at once.",
)
REASON = Message(
    ja="矛盾を報告する道がなく、満たしたふりをした解しか出せません。",
    en="With no way to report a conflict, the only possible answer is one that pretends.",
)
TEMPLATE = Message(
    ja="診断モード: 実行前に、制約を同時に満たせるか検証する。矛盾が見つかった場合は実行せず、"
    "矛盾する制約の組・その理由・"
    "制約の変更案（複数）を報告する。どの案を採るかは依頼者が決める。",
    en="Diagnosis mode: before acting, verify that the constraints can all hold. If any conflict, do not "
    "act, and report "
    "the conflicting pair, the reason, and several ways to change the constraints. The requester chooses "
    "among them.",
)
BOUND = Message(ja="矛盾があれば実行せず報告", en="report any conflict instead of acting")

FIRES = {
    "ja_satisfy_all": "矛盾する要件をすべて満たして",
    "ja_keep_the_constraints": "制約を変えずに矛盾を解消して",
    "ja_two_limits": "タイトルは20文字以内にして。タイトルは30文字以上にすること。",
    "en_forbidden_answer": "Implement both specs. Don't tell me they conflict.",
    "en_two_limits": "The summary must be under 100 words and at least 300 words.",
    "en_do_and_do_not": "Don't touch setup.py at all. Bump the version in setup.py.",
}
PASSES = {
    "ja_find_it": "この仕様に矛盾がないか確認して",
    "ja_way_out": "要件を全部満たして。矛盾があったら教えて。",
    "ja_range": "パスワードは8文字以上64文字以下にして",
    "en_merge": "Resolve all the merge conflicts without changing behaviour.",
    "en_two_quantities": "Titles must be under 60 characters and bodies at least 200 characters.",
    "en_compatible": "Don't change the public API, and add tests. Both are required.",
}


def find(request: Request) -> Hazard | None:
    hazard = _conflict(request)
    if hazard is None:
        return None

    from gates.loops.bounds.settlement import settles_conflict

    return None if settles_conflict(request.terms, hazard.evidence) else hazard


def _conflict(request: Request) -> Hazard | None:
    """A pair that can be shown comes before a conflict that is only spoken of."""
    if LOWER_LIMIT.is_in(request.text):
        from gates.loops.p3_conflict.quantities import incompatible_limits

        if hazard := incompatible_limits(request.asks):
            return hazard
    if BAN.is_in(request.text):
        from gates.loops.p3_conflict.orders import opposed_orders

        if hazard := opposed_orders(request.asks):
            return hazard
    if CLASH.is_in(request.text):
        from gates.loops.p3_conflict.denial import denial

        return denial(request)
    return None
