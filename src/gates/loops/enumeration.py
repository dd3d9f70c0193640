"""P-2: catches an order to cover everything in a population that has no end: all inputs, all combinations, all sources.

Must never catch a set that the prompt lists or counts, a capped search, or a program that enumerates.
"""

from __future__ import annotations

from gates.base import Message
from gates.loops.bounds import JA_NUMBER, limits_breadth, limits_effort
from gates.loops.hazard import Hazard
from gates.loops.mood import ORDER, describes, is_order, ja_clause
from gates.pattern import Pattern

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
    ja="対象は重要な順に、情報源は最大 {sources} 件、設計案は最大 {designs} 件、レビュー観点やケースは最大 {review_points} 件までとする。"
    "それ以上必要なら、理由を示して拡張してよいか確認する。",
    en="Cover at most {sources} sources, {designs} designs and {review_points} review points or cases, the weightiest first. "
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

_OPEN = r"(?:possible|conceivable|imaginable|thinkable|potential|theoretical|existing|known)"
_VAST = (
    r"(?:combination|combo|permutation|possibilit(?:y|ie)|(?:edge|corner)[ -]?case|eventualit(?:y|ie)|interleaving|ordering|"
    r"failure mode|attack vector|(?:execution|code) path)s?"
)
_ALL = r"(?:all|every|any and all|each and every)(?: single| last| of)?(?: the)?"
_EVERYTHING = Pattern(
    rf"\b(?:{_ALL}|each|any)(?: \w+ly)? (?!existing|known){_OPEN}\b|\b{_ALL} (?:[\w-]+ ){{0,2}}{_VAST}\b",
    rf"\b(?:{_ALL}|everything|anything|whatever)\b[^,;.]{{0,50}}\b(?:imaginable|conceivable|under the sun|in existence|out there|"
    r"(?:on|across) the (?:whole |entire )?(?:internet|web|market|planet)|in the world|on earth|known to (?:man|humanity)|that exists?|there (?:is|are)\b(?! in)|"
    r"ever (?:been )?(?:\w+ed|written|made|built)|(?:could|can|might) (?:possibly|ever|conceivably|go wrong)|"
    r"(?:you can|you could|one could) (?:possibly )?(?:think|imagine|find|come up)|"
    r"(?:users?|someone|anyone|attackers?|people) (?:could|might))",
    r"\bevery (?:\w+ ){1,2}possible\b|\bexhaustive(?:ly)? (?:list|enumerat|search|test)\w*\b.{0,40}\b(?:all|every)\b|\bno stone unturned",
    r"\b(?:entire|whole|full|complete) (?:\w+ )?(?:search|input|state|parameter|design|solution) space\b|\b(?:entire|whole) (?:internet|web)\b(?! app)",
    r"\b(?:scenarios|cases|ideas|options|alternatives|examples|sources|approaches|risks)\b.{0,30}\b(?:no (?:upper )?(?:limit|cap)|without (?:any )?limit)",
)
_COVERS = Pattern(
    rf"(?:{ORDER}|\b(?=i (?:want|need)|i'd like))(?P<verb>(?:list|enumerate|test|try|cover|check|consider|explore|find|generate|write|give|"
    r"show|think|go (?:through|over)|walk|run|evaluate|compare|research|read|survey|search|investigate|analy[sz]e|identify|map|"
    r"document|catalog(?:ue)?|brainstorm|handle|account|benchmark|examine|review|verify|collect|gather|throw|come up|spell|lay|"
    r"dig|look|tell|exhaust|leave|sweep|scour|crawl|simulate|add|create|produce|include|work (?:out|through)|brute|audit|fuzz|"
    r"make sure|ensure|make a|build a|keep \w+ing|exercise|hunt|trace|name|describe|outline|study|compile|anticipate|"
    r"i (?:want|need)|i'd like)\b)"
)
_JA_VAST = "(?:組み合わせ|パターン|ケース|可能性|順列|シナリオ|入力値?|選択肢|経路|手法|方法|手段|状況|事態)"
_JA_ALL = "(?:全て|全件|一つ残らず|1つ残らず|ひとつ残らず|残らず|漏れなく|片っ端から|しらみ[つ潰]|余すところなく|余さず|網羅|[しきべい]尽く|総当た?り)"
_JA_EVERYTHING = Pattern(
    "あらゆる|ありったけ",
    rf"(?:考え(?:られ|う|得|つく)|思いつく|想定(?:され|でき|し|可能)|(?:起こり|おこり|あり|[さ取と][れり])(?:う|得|え)る|可能な|存在する|世の中|世界中|この世|"
    rf"古今東西|ネット上|web上|ウェブ上)[^。]{{0,30}}{_JA_ALL}",
    r"(?:考え(?:られ|う|得|つく)る?|思いつく|あり(?:う|得)る|想定できる)限り",
    rf"全(?:ての?)?(?:[^、。をの]{{0,8}}の?(?:組み合わせ|エッジケース|コーナーケース|可能性|順列)|{_JA_VAST}(?=[^。]{{0,12}}(?:網羅|列挙|洗い出|試|漏れなく|尽く)))",
    rf"(?:組み合わせ|エッジケース|コーナーケース|可能性|順列)[をはも、]{{0,2}}{_JA_ALL}|{_JA_VAST}[をはも、]{{0,2}}(?:全て|完全に|漏れなく)(?:網羅|列挙|洗い出)",
    r"(?:上限なし|無制限|際限なく|出なくなるまで|尽きるまで)(?=[^。]{0,12}(?:列挙|洗い出|挙げ|出し|調べ))",
)
_JA_COVERS = Pattern(
    "列挙|網羅|洗い出|挙げ|あげて|出し|だして|試[しせす]|テスト|調[べ査]|検[討証]|考[え慮]|想定|比較|リスト|一覧|書[いき]|かいて|まとめ|集め|"
    "読[んみ]|確認|チェック|探[し索]|潰|つぶ|カバー|対応|教えて|尽く|総当|評価|分析|当たって|実行|作"
)
_FINITE = Pattern(
    r"\b(?:(?:these|those|the|of|all|our) (?:[2-8]|two|three|four|five|six|both)\b|enums?|booleans?|union|listed|above|below|"
    r"(?:in|from) (?:the|this|that|my) (?:\w+ )?(?:list|table|spec|ticket|issue|matrix|csv|doc|switch|sheet)|"
    r"(?:we|i|you) (?:\w+ed|found|wrote)|truth table|status codes)\b|\b\d ?[x×] ?\d\b|×|\b(?:in|from) [\w/-]{1,60}\.[a-z]{1,4}\b",
    r"\([^()]{1,40}[,/、・][^()]{1,40}\)|\b\w+/\w+ (?:and|x|by) \w+/\w+",
    rf"(?<![\d十百]){JA_NUMBER}(?:通り)|(?<![\d十百])[2-8二三四五六] ?(?:つ|個|種|パターン|項目|ケース|値|択)|enum|列挙型|真偽値|真理値|bool|"
    r"上記|下記|以下の|(?:表|一覧|リスト|仕様書|チケット|\.[a-z]{1,4} ?)(?:に(?:ある|載|書|記載)|の中)|さっき|先ほど|挙げた|定義(?:済み|され)",
)


def find(request: Request) -> Hazard | None:
    for sentence in request.asks:
        if _orders_everything(sentence.text) and not _FINITE.search(sentence.text):
            bounded = any(limits_breadth(term.text) or _limits_search(term.text) for term in request.terms)
            return None if bounded else Hazard("P-2", sentence.source)
    return None


def _limits_search(text: str) -> bool:
    """A cap on time ends a search too, but one on rounds belongs to some loop."""
    return any(unit in text for unit in ("min", "hour", "$", "分", "時")) and limits_effort(text)


def _orders_everything(text: str) -> bool:
    if not text.isascii() and (everything := _JA_EVERYTHING.search(text)):
        clause = ja_clause(text[everything.start() :])
        return bool(_JA_COVERS.search(clause, 2))
    everything = _EVERYTHING.search(text)
    if everything is None:
        return False
    before = text[: everything.start()]
    return not describes(before) and any(
        is_order(text[: max(order.start("verb"), everything.start())]) for order in _COVERS.finditer(text)
    )
