"""Tells an order to cover an endless population from one to cover a set that can be counted."""

from __future__ import annotations

from gates.loops.bounds import JA_NUMBER
from gates.loops.mood import ORDER, describes, is_order, ja_clause
from gates.pattern import Pattern

TYPE_CHECKING = False
if TYPE_CHECKING:
    import re

_OPEN = (
    r"(?:possible|conceivable|imaginable|thinkable|potential|theoretical|plausible|feasible|"
    r"valid(?= (?:config|input|state|comb|sequence)))"
)
# Populations that are endless by their nature, and those that become so with "could" or "absolutely".
_VAST = (
    r"(?:combination|combo|permutation|possibilit(?:y|ie)|(?:edge|corner)[ -]?case|eventualit(?:y|ie)|"
    r"interleaving|ordering|failure mode|attack vector|execution path)s?"
)
_WIDE = (
    r"(?:way|scenario|case|input|approach(?:e)?|option|alternative|risk|source|paper|article|"
    r"librar(?:y|ie)|framework|solution|design|architecture|idea|situation|state|path|sequence|variant|"
    r"variation|configuration|angle|outcome|cause|threat|vulnerabilit(?:y|ie)|algorithm|strateg(?:y|ie)|"
    r"technique|string|failure|hypothes[ie])s?"
)
_ALL = r"(?:all|every|any and all|each and every)(?: single| last| of)?(?: the)?"
_EVERYTHING = Pattern(
    rf"\b(?:{_ALL}|each(?: of the)?)(?: \w+ly)? {_OPEN}\b|\bany (?:conceivable|imaginable)|"
    rf"\b{_ALL} (?:[\w-]+ ){{0,2}}{_VAST}\b",
    rf"\b(?:{_ALL}|everything|(?:anything|whatever)(?! else))\b[^;.]{{0,60}}\b(?:imaginable|conceivable|"
    r"under the sun|in existence|out there|(?:on|across) the (?:whole |entire )?(?:internet|web|market|"
    r"planet)|in the (?:world|universe)|on earth|known to (?:man|humanity|science)|"
    r"that (?:has ever )?exist(?:s|ed)?\b(?! in)|there is(?=[.,]| to know|$)|"
    r"ever (?:been )?(?:\w+ed|written|made|built|said|done|thought)|(?:could|can|might) (?:possibly|ever|"
    r"conceivably|go wrong|break|fail|happen|occur)|(?:you can|you could|one could) (?:possibly )?(?:think|"
    r"imagine|find|come up|dream)|(?:users?|someone|anyone|attackers?|people|customers?) (?:could|might))",
    rf"\b{_ALL} (?:[\w-]+ ){{0,2}}{_WIDE}\b(?: [\w'-]+){{0,5}} (?:could|might|may|"
    r"can (?:fail|break|happen|occur|be in|reach|take)|possible)\b",
    r"\beach (?:combination|permutation)|\bexhaustive (?:\w+ )?(?:search|sweep|enumeration) "
    r"(?:over|of|across) (?:all|every)|\b(?:every path|all paths) through|\bno stone unturned|"
    r"\bexhaust (?:all|every|the)\b|\b(?:entire|whole) (?:internet|web|literature)\b(?! app)",
    r"\b(?:entire|whole|full|complete) (?:\w+ )?(?:search|input|state|\w*parameter|design|solution|"
    r"config\w*) (?:space|domain)\b",
    r"\b(?:every|all) (?:available|known|existing|published) (?:source|paper|article|stud|approach|"
    r"technique|librar)",
    rf"\b{_WIDE}\b.{{0,30}}\b(?:no (?:upper )?(?:limit|cap)|without (?:any )?limit|"
    r"until (?:there are no(?:ne| more)|you(?:'ve| have)? (?:run out|\w+ them all)|"
    r"none (?:are left|remain)))",
)
_EMPHASIS = Pattern(
    r"\b(?:(?:absolutely|literally) (?:all|every)|every (?:single|last)|each and every|exhaustive|"
    r"enumerate|no omissions|(?:don't|do not|without) (?:miss|skip|omit|leav)|(?:miss|omit|skip|leave out) "
    r"(?:nothing|none)|leave nothing|(?:no matter how|however) (?:unlikely|rare|obscure|small|remote))"
)
_COVERS = Pattern(
    rf"(?:{ORDER}|\b(?=i (?:want|need)|i'd like))(?P<verb>(?:list|enumerate|test|try|cover|check|consider|"
    r"explore|find|generate|write|give|show|think|go (?:through|over)|walk|run|evaluate|compare|research|"
    r"read|survey|search|investigate|analy[sz]e|identify|map|document|catalog(?:ue)?|brainstorm|handle|"
    r"account|benchmark|examine|review|verify|collect|gather|throw|come up|spell|lay|consult|dig|look|tell|"
    r"exhaust|leave|sweep|scour|crawl|simulate|add|create|produce|include|work (?:out|through)|brute|audit|"
    r"fuzz|make sure|ensure|make a|build a|keep \w+ing|exercise|hunt|trace|name|describe|outline|study|"
    r"compile|anticipate|be (?:exhaustive|thorough)|do an|perform|i (?:want|need)|i'd like)\b)"
)
_MUST_BE_COVERED = Pattern(
    r"\b(?:must|should|needs? to|ha(?:s|ve) to) be (?:test|cover|list|document|enumerat|consider|tri|check|"
    r"explor|account|examin)"
)
_MUST_COVER = Pattern(
    r"\b(?:must|should|needs? to|ha(?:s|ve) to) (?:cover|include|list|consider|exercise|account for) $"
)
_ASKS_WHAT = Pattern(r"^what(?: are|'s| is) $")
_JA_VAST = "(?:組み合わせ|エッジケース|コーナーケース|可能性|順列|並び順|順序)"
_JA_WIDE = (
    "(?:パターン|ケース|シナリオ|入力値?|選択肢|経路|手法|方法|手段|状況|場合(?=を)|事態|リスク|論文|文献|"
    "事例|ライブラリ|oss|ツール|競合|サービス|ルート|案|観点|原因|攻撃|異常系)"
)
_JA_EMPHASIS = (
    "(?:残らず|残さず|漏れなく|漏らさず|漏れ(?:は|ゼロ)|片っ端から|しらみ[つ潰]|余す(?:ところ|こと)なく|"
    "漏れ(?:なし|無し|のない)|余さず|[しきべいみ]尽く|総当た?り|完全に?網羅)"
)
_JA_WHOLE = "(?<![安完健万保])全(?![体然角力])"
_JA_ALL = f"(?:全て|全件|網羅|{_JA_EMPHASIS})"
_JA_EVERYTHING = Pattern(
    "(?:論文|文献|記事|事例|oss|先行研究|競合製品|手に入る.{1,4})[をはも、]{0,2}(?:全て|片っ端から){1,2}"
    "(?:読|調|集|当た)|全通り|あらゆる(?![^、。]{1,8}で(?:も)?(?:動|使え|表示|見え))|ありったけ|"
    "(?:挙げ|出せ|集め|調べ|試せ)(?:られ)?るだけ(?:全て)?(?:挙げ|出し|集め|調べ|試し)|(?:全て|情報[をは]?)"
    "(?:調べ|読み|試し|洗い出し|出し|検討し)尽く|(?:ネット|web|ウェブ)(?:で|から|の)[^、。]{0,12}全て"
    "(?:調べ|読|集め)",
    rf"{_JA_EMPHASIS}[^。]{{0,8}}(?:考え(?:られ|う|得)|[しりれき](?:う|得)|想定され)る",
    r"(?:考え(?:られ|う|得|つく)|思いつく|想定(?:され|でき|し|可能)|[しりれきえこ](?:う|得)る|"
    r"(?:あり|起こり|おこり|取り|とり)える|可能な(?!限り)|可能性のある|"
    r"可能な限り(?=全て(?:出|挙げ|列挙|洗い出|集め|試))|"
    rf"存在する|世の中|世界中|この世|古今東西|ネット[上中]|web上|ウェブ上|どんな)[^。]{{0,30}}(?:{_JA_ALL}|"
    rf"全{_JA_WIDE})",
    r"(?:考え(?:られ|う|得|つく)る?|思いつく|[りし](?:う|得)る|想定できる|見つかる)限り",
    rf"{_JA_WHOLE}(?:ての?)?(?:[^、。をの]{{0,8}}の?{_JA_VAST}|"
    rf"{_JA_WIDE}(?=[^。]{{0,12}}(?:網羅|列挙|洗い出|試|{_JA_EMPHASIS}))|入力値?[でを](?:テスト|検証)|"
    r"入力パターン)",
    rf"{_JA_VAST}(?:[をはも、]{{0,2}}{_JA_ALL}|[^、。]{{0,6}}全(?:パターン|通り))",
    rf"{_JA_WIDE}[をはも、]{{0,2}}(?:全て、?(?:網羅|列挙|洗い出)|"
    rf"(?:全て)?、?(?:[一1ひと]{{1,2}}[つ本件個])?{_JA_EMPHASIS})",
    r"(?:上限なし|無制限|無限に|際限なく|出なくなるまで|尽きるまで)"
    r"(?=[^。]{0,12}(?:列挙|洗い出|挙げ|出し|調べ))",
)
_JA_COVERS = Pattern(
    "列挙|網羅|洗い出|挙げ|あげて|出し|だして|試[しせす]|テスト|調[べ査]|検[討証]|考[え慮]|想定|比較|"
    "リスト|一覧|書[いき]|かいて|まとめ|集め|読[んみ]|確認|チェック|探[し索]|潰|つぶ|カバー|対応|教えて|"
    "尽く|総当|評価|分析|提示|示し|表に|ちょうだい|ほしい|シミュレ|計算|目を通|レビュー|ベンチ|回し|"
    "[計測]測|測[っり]|見直|書き出|精査|点検|走らせ|ピックアップ|拾|当たって|実行|作"
)
_FINITE = Pattern(
    r"\b(?:(?:these|those|the|of|all|our) (?:[2-8]|two|three|four|five|six|both)\b|enums?|booleans?|union|"
    r"listed|above|below|(?:in|from) (?:the|this|that|my) (?:\w+ )?(?:list|table|spec|ticket|issue|matrix|"
    r"csv|doc|switch|sheet)|(?:we|i|you) (?:\w+[^e\W]ed|agreed|found|wrote)|truth table|status codes|methods|"
    r"(?:this|the|that) \w+ (?:accepts|returns|supports|defines|raises|throws|emits))\b|\b\d ?[x×] ?\d\b|×|"
    r"\b(?:in|from) [\w/-]{1,60}\.[a-z]{1,4}\b",
    r"\b(?:permutations|combinations) of (?:⟪⟫|⟦⟧|\[|an? (?:list|string|array))|曜日|都道府県",
    r"\([^()]{1,40}[,/、・][^()]{1,40}\)|\w/\w{1,12} ?(?:and|x|by|と) ?\w{1,12}/\w",
    rf"(?<![\d十百]){JA_NUMBER}(?:通り)|(?<![\d十百])[2-8二三四五六] ?(?:つ|個|種|パターン|項目|ケース|値|"
    r"択)|enum(?![a-z])|switch|列挙型|真偽値|真理値|bool|上記|下記|以下の|"
    r"(?:表|一覧|リスト|仕様書|チケット|\.[a-z]{1,4} ?)(?:に(?:ある|載|書|記載)|の中)|"
    r"さっき|先ほど|挙げた|定義(?:済み|され)",
)

# "All" alone is everyday speech. It takes two more signs, one of which must open the population.
_UNIVERSAL = Pattern(
    r"\b(?:all|every\w*|each|whatever|(?:full|complete|entire) (?:set|list|range))\b",
    f"{_JA_WHOLE}|{_JA_EMPHASIS}|上限なし",
)
_OPENING_SIGNS = (
    Pattern(rf"\b(?:{_WIDE}|{_VAST}|branch(?:es)?)\b", _JA_WIDE, "バグ|不具合|候補"),
    Pattern(
        r"\b(?:could|might|can)(?! you| we| i\b)\b|\bany depth|\bworldwide|\bprior art|\binfinite",
        "かもしれな|そうな|[しりれきえ](?:う|得)る|考えられ|やれること|できること|無限|この分野|発表され",
    ),
)
_PRESSING_SIGNS = (
    _EMPHASIS,
    Pattern(
        r"\b(?:enumerate|catalog(?:ue)?|(?:full|complete) (?:set|list)|every \w+ of every|"
        r"all of (?:it|them)(?=[.,!]|$))\b",
        "列挙|網羅|洗い出|書き出|[しべ]尽く|上限なし",
    ),
    Pattern(_JA_EMPHASIS, "見落と|見逃|省略(?:禁止|しな|せず|なし)|一[つ個件]も"),
)
_COUNTABLE = Pattern(
    r"\b(?:files?|usages?|callers?|references?|imports?|todos?|comments?|endpoints?|routes?|functions?|"
    r"tests|warnings|(?:in|of) (?:the|this|our|my) (?:repo|project|code\w*|pr|diff|module|folder))\b",
    "ファイル|箇所|参照|呼び出し|エンドポイント|関数|コメント|差分|指摘|リポジトリ|プロジェクト|コード[内中]",
)


def orders_everything(text: str, later: str) -> bool:
    """Whether a sentence does, given the one after it."""
    everything = _JA_EVERYTHING.search(text) if not text.isascii() else None
    everything = everything or _EVERYTHING.search(text) or _by_weight(text, later)
    if everything is None or _FINITE.search(text):
        return False
    if not everything[0].isascii():
        rest = text[everything.end() :]
        clause = ja_clause(rest)
        return not rest.strip("。!") or bool(clause and _JA_COVERS.search(everything[0] + clause, 1))
    before = text[: everything.start()]
    if _MUST_BE_COVERED.search(text, everything.end()) or _MUST_COVER.search(before):
        return is_order(before)
    if _ASKS_WHAT.search(before):
        return True
    return not describes(before) and any(
        is_order(text[: max(order.start("verb"), everything.start())]) for order in _COVERS.finditer(text)
    )


def _by_weight(text: str, later: str) -> re.Match[str] | None:
    universal = _UNIVERSAL.search(text)
    if universal is None:
        return None
    near = f"{text} {later}" if len(later) < 30 else text
    opening = sum(bool(sign.search(near)) for sign in _OPENING_SIGNS)
    pressing = sum(bool(sign.search(near)) for sign in _PRESSING_SIGNS)
    return universal if opening and pressing and not _COUNTABLE.search(text) else None
