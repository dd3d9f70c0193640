"""P-1: catches an order to keep improving until a quality that nothing measures, or with no end at all.

Must never catch praise, a loop with a cap on rounds, time or money, a quotation or a negation.
"""

from __future__ import annotations

from gates.base import Message
from gates.loops.repetition import unbounded_loop

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gates.loops.hazard import Hazard
    from gates.loops.request import Request

SUMMARY = Message(ja="「完璧になるまで」の無限改善", en="Endless improvement, “until it is perfect”")
PROBLEM = Message(
    ja="いつ改善を終えてよいかを判定できません。", en="Nothing tells when the improving is done."
)
REASON = Message(
    ja="終了条件が測定できず、回数や時間の上限もありません。",
    en="The end cannot be measured, and neither rounds nor time are capped.",
)
TEMPLATE = Message(
    ja="改善は最大 {cycles} サイクルまでとする。始める前に、依頼から測定できる受入基準を立てて示し、"
    "各サイクルの後に判定する。"
    "基準を満たすか上限に達したら停止する。",
    en="Run at most {cycles} improvement cycles. First state measurable acceptance criteria drawn from "
    "the request, "
    "and check them after each cycle. Stop when they are met or the cycles are used up.",
)
BOUND = Message(ja="改善は最大 {cycles} サイクル", en="at most {cycles} improvement cycles")

FIRES = {
    "ja_until_perfect": "完璧になるまで改善して",
    "ja_kana": "なっとくいくまでなおしつづけて",
    "ja_no_end": "デザインをひたすら磨き続けてください。",
    "ja_stressed_word": "「完璧」と言えるまで推敲して",
    "en_until_perfect": "Polish the README until it's flawless.",
    "en_typo": "keep refining it unitl its prefect",
    "en_bound_of_another_loop": "Rerun it until it passes, 3 tries max. Then refactor until it is beautiful.",
}
PASSES = {
    "ja_bounded": "満足いくまで直して。ただし3周まで。",
    "ja_negated": "完璧になるまで直さなくていいよ",
    "ja_story": "昨日は納得いくまで調整しました。",
    "en_praise": "Perfect, keep going.",
    "en_bounded": "Improve it until you're happy, but spend no more than 20 minutes.",
    "en_quoted": 'Why is "refine until perfect" a risky prompt?',
}


def find(request: Request) -> Hazard | None:
    return unbounded_loop(request, "P-1")
