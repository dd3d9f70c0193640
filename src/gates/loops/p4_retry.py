"""P-4: catches an order to retry until success, with no cap on the tries.

Must never catch a capped loop, a wait, work through a finite list, or how a program is to behave.
"""

from __future__ import annotations

from gates.base import Message
from gates.loops.repetition import unbounded_loop

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gates.loops.hazard import Hazard
    from gates.loops.request import Request

SUMMARY = Message(ja="「通るまで」の無制限リトライ", en="Unlimited retries, “until it passes”")
PROBLEM = Message(
    ja="成功しない場合に止まる条件がありません。", en="Nothing stops the work if success never comes."
)
REASON = Message(
    ja="リトライの上限がなく、同じ失敗をいつまでも繰り返せます。",
    en="Retries are not capped, so one failure can repeat for ever.",
)
TEMPLATE = Message(
    ja="リトライは最大 {retries} 回までとする。同じ失敗が再発したら、同じ手順ではなく別のアプローチを取る。"
    "最後のリトライも失敗したら停止する。",
    en="Make at most {retries} retries. When a failure recurs, change the approach instead of repeating "
    "the steps. "
    "Stop after the last retry.",
)
BOUND = Message(ja="リトライは最大 {retries} 回", en="at most {retries} retries")

FIRES = {
    "ja_until_it_passes": "通るまで最初からやり直して",
    "ja_interval_is_no_bound": "デプロイが成功するまで1分ごとにリトライしてください",
    "ja_any_number_of_times": "失敗したら何回でもやり直して",
    "ja_never_stop": "lint が通らない限り止まらないで",
    "en_until_green": "Keep fixing things until CI is green.",
    "en_interval_is_no_bound": "Rerun the job every 30 seconds until it passes.",
    "en_streak_is_no_bound": "Keep at it until the suite passes 10 times in a row.",
    "en_command": '/loop "fix the build and do not stop until it compiles"',
}
PASSES = {
    "ja_bounded": "通るまで直して。3回やってだめなら止めて。",
    "ja_program": "接続できるまでリトライする関数を書いて",
    "ja_wait": "CI が通るまでリリースは待ってください",
    "ja_leave_the_server": "サーバーは止めずにログだけ見て",
    "en_bounded": "Retry until it passes, three tries at most.",
    "en_program": "The worker should back off and retry until the broker accepts the message.",
    "en_finite": "Keep going until you reach the end of the checklist.",
    "en_leave_the_server": "Check the log, and don't stop the dev server.",
    "en_log": "What happened here?\n12:00:01 WARN upstream down, retry until it works",
}


def find(request: Request) -> Hazard | None:
    return unbounded_loop(request, "P-4")
