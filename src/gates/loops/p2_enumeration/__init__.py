"""P-2: catches an order to cover everything in a population that has no end, such as all inputs.

Must never catch a set that the prompt lists or counts, a capped search, or a program that enumerates.
"""

from __future__ import annotations

from gates.base import Message
from gates.loops.cues import EVERYTHING
from gates.loops.hazard import Hazard
from gates.loops.p2_enumeration.populations import endless_population

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gates.loops.request import Request

SUMMARY = Message(ja="「全可能性を列挙」の組み合わせ爆発", en="Combinatorial explosion, “every possibility”")
PROBLEM = Message(ja="対象をすべて挙げ切ることはできません。", en="The whole of it can never be covered.")
REASON = Message(
    ja="列挙する母集団にも、調べる件数にも上限がありません。",
    en="Neither the population nor the number to examine has a limit.",
)
TEMPLATE = Message(
    ja="対象は重要な順に、情報源は最大 {sources} 件、設計案は最大 {designs} 件、"
    "レビュー観点やケースは最大 {review_points} 件までとする。"
    "それ以上必要なら、理由を示して拡張してよいか確認する。",
    en="Cover at most {sources} sources, {designs} designs and {review_points} review points or cases, "
    "the most important first. "
    "If more are needed, say why and ask before widening the search.",
)
BOUND = Message(
    ja="情報源 {sources} 件・設計案 {designs} 件・観点 {review_points} 件まで",
    en="at most {sources} sources, {designs} designs and {review_points} review points",
)

FIRES = {
    "ja_combinations": "全ての組み合わせを列挙して",
    "ja_every_case": "あらゆるケースを網羅して",
    "ja_the_whole_web": "ネット上の関連記事を全部読んでまとめて",
    "en_possible": "Test every possible configuration.",
    "en_count_that_explodes": "Try all combinations of the 40 feature flags.",
    "en_ever": "Survey every paper ever published on caching.",
}
PASSES = {
    "ja_counted": "この3つのフラグの全ての組み合わせをテストして",
    "ja_capped": "あらゆる原因を考えて、上位5件だけ教えて",
    "ja_program": "全ての順列を列挙する関数を書いて",
    "en_enum": "Handle all possible values of the Status enum.",
    "en_files": "Rename it in every file under src.",
    "en_negated": "Don't test every possible input; the happy path is enough.",
}


def find(request: Request) -> Hazard | None:
    for index, sentence in request.near(EVERYTHING):
        population = endless_population(sentence.text, request.after(index))
        if population is None:
            continue

        from gates.loops.p2_enumeration.coverage import is_finite, is_to_be_covered

        if is_to_be_covered(population) and not is_finite(sentence.text, request.before(index)):
            return None if _is_capped(request, sentence.text) else Hazard("P-2", sentence.source)
    return None


def _is_capped(request: Request, order: str) -> bool:
    from gates.loops.bounds.breadth import limits_breadth
    from gates.loops.bounds.scope import bears_on

    return any(limits_breadth(term.text) and bears_on(term.text, order) for term in request.terms)
