"""Whether a population that was named is to be covered, and whether it is finite after all."""

from __future__ import annotations

from gates.loops.request import mood_en, mood_ja
from gates.loops.words import JA_NUMBER, MUST
from gates.pattern import Pattern

TYPE_CHECKING = False
if TYPE_CHECKING:
    import re

_MUST_BE_COVERED = Pattern(
    rf"\b{MUST} be (?:test|cover|list|document|enumerat|consider|tri|check|explor|account|examin)"
)
_MUST_COVER = Pattern(rf"\b{MUST} (?:\w+ly )?(?:cover|include|list|consider|exercise|address|account for) $")
# "The menu must list every option" describes a program.
_ON_SCREEN = Pattern(r"\b(?:drop-?down|menu|page|screen|picker|ui|form|endpoint|command|function)\b")
_ASKS_WHAT = Pattern(r"^what(?: are|'s| is) $")
# "All combinations are tested": the population opens a clause, and a verb follows it.
_OPENS_A_CLAUSE = Pattern(r"(?:and |now )?(?:[a-z]+ing (?:for |through )?)?")
_IS_A_SUBJECT = Pattern(r"(?: [\w-]+){0,3} (?:is|are|was|were|has|have|had|would|fails?|[a-z]+ed)\b(?! to\b)")
_DOES_NOT_COVER = Pattern(
    # What can be removed or renamed is already there, and so finite.
    r"\b(?:use|sanitize|remove|delete|strip|drop|redact|rename|replace|disable|clear|escape|sort|ignore|skip|"
    r"close|kill|catch) $",
    # the population only describes something
    r"\b(?:(?:that|this|which) (?:covers|handles)|^with|sure|(?:sorry|apologies) for|exhaustive over) $",
    r"\b(?:heading|title|section|chapter|label|page) (?:to|on|about|called) $",
)
_JA_COVERS = Pattern(
    "列挙|網羅|洗い出|挙げ|あげて|出し|だして|試[しせす]|テスト|調[べ査]|検[討証]|考[え慮]|想定|比較|リスト|"
    "一覧|書[いき]|かいて|まとめ|集め|読[んみ]|確認|チェック|探[し索]|潰|つぶ|カバー|対応|教えて|尽く|総当|"
    "評価|分析|提示|示し|表に|ちょうだい|ほしい|シミュレ|計算|目を通|レビュー|ベンチ|回し|[計測]測|測[っり]|"
    "見直|書き出|精査|点検|走らせ|ピックアップ|拾|当たって|実行|作|洗[っい]|用意|探|検索|収集"
)
# 全パターンよろしく needs no verb.
_JA_TRAILS_OFF = Pattern("(?:盛り|全て|で|な|ね|よ|を|お願い(?:します)?|よろしく|頼む|[。!、 ])*")

_COUNTED = (
    r"\b(?:these|those|the|of|all|our) (?:[2-8]|two|three|four|five|six|both)\b|"
    r"\b[1-4]-digit\b|\b[1-8]-bit\b",
    r"\b\d ?x ?\d\b|^(?!.*× ?(?:全|all|every)).*×",
    rf"(?<![\d十百])(?:{JA_NUMBER}通り|[2-8二三四五六] ?(?:つ|個|種|パターン|項目|ケース|値|択))",
)
_SPELLED_OUT = (
    r"\([^()]{1,40}[,/、・][^()]{1,40}\)",  # (red, blue)
    # states: red, green
    r"\b(?:states|values|options)\b[^:]{0,40}: \w+(?:, \w+){1,6}(?:,? (?:and|or) \w+)?\.?$",
    # on/off and light/dark
    r"\w[/・]\w{1,12}(?: \w+)? ?(?:and|x|by|with|と|、) ?(?:\w{1,12}:? )?\w{1,12}[/・]\w",
    r"\bof \w+, (?:\w+, )?\w+,? and \w+ (?:with|against|by)\b",  # of a, b and c with ...
    r"\bcombinations? of \w+ \w+(?:, \w+){1,5} (?:and|with|by) \w+ \w+(?:, \w+){1,5}[.?]?$",
    r"\b\w+ and \w+ (?:on|against|across|with|by) \w+(?:, \w+){0,4},? and \w+[,:] (?:in )?(?:every|all) comb",
    r"\b(?:permutations|combinations) of (?:⟪⟫|⟦⟧|\[|an? (?:list|string|array))",
    r"\w・\w{1,8}・\w{1,12}の全|[a-z\d] ?と ?[a-z\d][^。]{0,30}[a-z\d] ?の全",
)
_LISTED_ELSEWHERE = (
    r"\b(?:listed|mentioned|described|raised|above|below|(?:we|i|you) (?:\w+[^e\W]ed|agreed|found|wrote))\b",
    r"\b(?:in|from) (?:(?:the|this|that|my) (?:\w+ )?"
    r"(?:(?:check)?list|table|spec|ticket|issue|matrix|csv|doc|switch|sheet)|[\w/-]{1,60}\.[a-z]{1,4})\b",
    r"上記|下記|以下の|さっき|先ほど|挙げた|(?:表|一覧|リスト|仕様書|チケット|\.[a-z]{1,4} ?)"
    r"(?:に(?:ある|載|書|記載)|の中)|フォルダ(?:の|内|にある)",
)
_DEFINED_BY_A_PROGRAM = (
    r"\b(?:enums?|booleans?|union|truth table|(?:status|exit|error) codes|methods|http \w+|cross join)\b",
    r"\bsql\b(?! queries| statements| inject)|\b(?:count|how many|number of) (?:all|every)\b",
    r"\b(?:this|the|that) \w+ (?:accepts|supports|defines|(?:return|raise|throw|emit)s|"
    r"can (?:return|raise|throw|emit))\b",
    r"\bpossible (?:statuses|flags|subcommands|roles|(?:values?|options) (?:for|of) (?:--|⟦⟧|⟪⟫))",
    r"\b(?:options|flags) (?:that )?(?:the|this) (?:cli|command|tool|script)\b",
    "enum(?![a-z])|switch|列挙型|真偽値|真理値|bool|定義(?:済み|され)|httpメソッド|"
    "(?:関数|メソッド|api)が(?:返|投げ)|(?:ステータス|終了|エラー)コード",
    "(?:設定|利用|使用|指定|選択)可能な(?:オプション|コマンド|値|項目|フラグ|引数|モデル)",
    "存在する(?:ファイル|ブランチ|テーブル|関数|ディレクトリ|フォルダ|テスト)",
)
_SMALL_BY_NATURE = r"\b(?:dice|die|coins?)\b|曜日|都道府県|サイコロ|コイン|じゃんけん"
_FINITE = Pattern(*_COUNTED, *_SPELLED_OUT, *_LISTED_ELSEWHERE, *_DEFINED_BY_A_PROGRAM, _SMALL_BY_NATURE)
# "The states are idle, busy and done" closes the set for the sentence after it.
_LISTS_THE_SET = Pattern(
    r"\b(?:states|values|options|flags|roles|modes|statuses|types|inputs|choices)(?: are|:) (?:just |only )?"
    r"[\w⟦⟧-]+(?:, [\w⟦⟧-]+){0,6},? (?:and|or) [\w⟦⟧-]+\.?$",
    r"(?:状態|値|選択肢|フラグ|ロール|権限|モード|ステータス|"
    r"種別)は[^、。]{1,12}(?:[、・/][^、。]{1,12}){1,6}"
    r"(?:です|だけ|のみ|の[2-8]つ)[^、。]{0,4}。?$",
)
# A count of something else in the sentence closes none of these.
_BEYOND_ANY_LIST = Pattern(
    r"\b(?:conceivable|imaginable|could (?:ever|possibly|type|enter)|(?:anything|whatever) \w+ \w+ (?:could|"
    r"might)|however (?:unlikely|rare))",
    "どんなに|あらゆる|この世|世界中|無限",
)


def is_finite(text: str, earlier: str) -> bool:
    return bool(_FINITE.search(text) or _LISTS_THE_SET.search(earlier)) and not _BEYOND_ANY_LIST.search(text)


def is_to_be_covered(population: re.Match[str]) -> bool:
    """Whether the agent is told to cover it, rather than told about it."""
    text = population.string
    before, rest = text[: population.start()], text[population.end() :]
    if not population[0].isascii():
        rest = rest.removeprefix("全て")
        order = mood_ja.order_in(rest)
        covers = order and _JA_COVERS.search(population[0] + order, 1) and not mood_ja.states(text)
        return bool(covers or _JA_TRAILS_OFF.fullmatch(rest))
    if _MUST_BE_COVERED.search(rest) or _MUST_COVER.search(before):
        return mood_en.is_order(before) and not _ON_SCREEN.search(before)
    if _ASKS_WHAT.search(before):
        return True
    if _OPENS_A_CLAUSE.fullmatch(before.rpartition(", ")[2]) and _IS_A_SUBJECT.match(rest):
        return False
    only_told = mood_en.describes(before) or mood_en.states(before) or _DOES_NOT_COVER.search(before)
    return mood_en.is_order(before) and not only_told
