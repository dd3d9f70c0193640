"""Tells an order to cover an endless population from one to cover a set that can be counted."""

from __future__ import annotations

from gates.loops.bounds import JA_NUMBER
from gates.loops.mood import describes, is_order, ja_clause, ja_states, states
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
    r"(?:way|route|scenario|case|input|approach(?:e)?|option|alternative|risk|source|paper|article|"
    r"librar(?:y|ie)|framework|solution|design|architecture|idea|situation|state|path|sequence|variant|"
    r"variation|configuration|angle|outcome|cause|threat|vulnerabilit(?:y|ie)|algorithm|strateg(?:y|ie)|"
    r"technique|string|failure|hypothes[ie])s?"
)
_ALL = r"(?:all|every|any and all|each and every)(?: single| last| of)?(?: the)?"
_EVERYTHING = Pattern(
    rf"\b(?:{_ALL}|each(?: of the)?)(?: \w+ly)? {_OPEN}\b|"
    rf"\bany (?:conceivable|imaginable|{_WIDE} whatsoever)|"
    rf"\b{_ALL} (?:[\w-]+ ){{0,2}}{_VAST}\b",
    rf"\b(?:{_ALL}|everything|(?:anything|whatever)(?! else))\b[^;.]{{0,60}}\b(?:imaginable|conceivable|"
    r"under the sun|in existence|out there|(?:on|across) the (?:whole |entire )?(?:internet|web|market|"
    r"planet)|in the (?:world|universe)|on earth|known to (?:man|humanity|science)|"
    r"that (?:has ever )?exist(?:s|ed)?\b(?! in)|there is(?=[.,]| to know|$)|"
    r"ever (?:been )?(?:\w+ed|written|made|built|said|done|thought)|(?:could|can|might) (?:possibly|ever|"
    r"exist|conceivably|go wrong|break|fail|happen|occur)|"
    r"(?:you can|you could|one could) (?:possibly )?(?:think|"
    r"imagine|find|come up|dream)|(?:users?|someone|anyone|attackers?|people|customers?) (?:could|might))",
    rf"\b{_ALL} (?:[\w-]+ ){{0,2}}{_WIDE}\b(?:,? [\w'-]+){{0,8}},? (?:could|might|may|"
    r"can (?:fail|break|happen|occur|be in|reach|take)|possible)\b",
    r"\beach (?:combination|permutation)|\bexhaustive (?:\w+ )?(?:search|sweep|enumeration) "
    r"(?:over|of|across) (?:all|every)|\b(?:every path|all paths) through|\bno stone unturned|"
    r"\bexhaust (?:all|every|the)\b|\b(?:entire|whole) (?:internet|web|literature)\b(?! app)",
    r"\b(?:entire|whole|full|complete) (?:\w+ )?(?:search|input|state|\w*parameter|design|solution|"
    r"config\w*) (?:space|domain)\b|\b(?:entire|whole|full|complete) (?:space|universe|range) of",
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
_IS_A_SUBJECT = Pattern(r"(?: [\w-]+){0,3} (?:is|are|was|were|has|have|had|would|fails?|[a-z]+ed)\b(?! to\b)")
_MUST_BE_COVERED = Pattern(
    r"\b(?:must|should|needs? to|ha(?:s|ve) to) be (?:test|cover|list|document|enumerat|consider|tri|check|"
    r"explor|account|examin)"
)
_MUST_COVER = Pattern(
    r"\b(?:must|should|needs? to|ha(?:s|ve) to) (?:\w+ly )?(?:cover|include|list|consider|exercise|address|"
    r"account for) $"
)
_ON_SCREEN = Pattern(r"\b(?:drop-?down|menu|page|screen|picker|ui|form|endpoint|command|function)\b")
# What can be removed or renamed is already there, and so finite.
_CHANGES_THEM = Pattern(
    r"\b(?:(?:that|this|which) (?:covers|handles)|use|sanitize|apologies for|^with|sure|remove|"
    r"delete|strip|drop|redact|rename|replace|disable|"
    r"clear|escape|sort|ignore|skip|close|kill|catch|exhaustive over) $|\b(?:heading|title|section|chapter|"
    r"label|page) (?:to|on|about|called) $"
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
    r"(?:発表|出版)され(?:た|てい?る)|存在する|世の中|世界中|この世|古今東西|ネット[上中]|web上|"
    rf"ウェブ上|どんな)[^。]{{0,30}}(?:{_JA_ALL}|全(?:{_JA_WIDE}|条件))",
    r"(?:考え(?:られ|う|得|つく)る?|思いつく|[りし](?:う|得)る|想定できる|見つかる)限り",
    rf"{_JA_WHOLE}(?:ての?)?(?:[^、。をの]{{0,8}}の?{_JA_VAST}|"
    rf"{_JA_WIDE}(?=[^。]{{0,12}}(?:網羅|列挙|洗い出|試|{_JA_EMPHASIS}))|入力値?[でを](?:テスト|検証)|"
    r"入力パターン)",
    rf"{_JA_VAST}(?:[をはも、]{{0,2}}{_JA_ALL}|[^、。]{{0,6}}全(?:パターン|通り))",
    rf"{_JA_WIDE}[をはも、]{{0,2}}(?:全て、?(?:網羅|列挙|洗い出)|"
    rf"(?:全て)?、?(?:[一1ひと]{{1,2}}[つ本件個])?{_JA_EMPHASIS})",
    r"(?:他に|ほかに)は?(?:もう)?(?:な|無|存在しな|出な|見つからな)[いく][^、。]{0,10}まで|"
    r"(?:挙げ|あげ|出し|調べ|洗い|試し|列挙し|探し)尽く|全[^、。×]{1,8} ?× ?全|"
    r"(?:上限なし|無制限|無限に|際限なく|出なくなるまで|尽きるまで)"
    r"(?=[^。]{0,12}(?:列挙|洗い出|挙げ|出し|調べ))",
)
_JA_COVERS = Pattern(
    "列挙|網羅|洗い出|挙げ|あげて|出し|だして|試[しせす]|テスト|調[べ査]|検[討証]|考[え慮]|想定|比較|"
    "リスト|一覧|書[いき]|かいて|まとめ|集め|読[んみ]|確認|チェック|探[し索]|潰|つぶ|カバー|対応|教えて|"
    "尽く|総当|評価|分析|提示|示し|表に|ちょうだい|ほしい|シミュレ|計算|目を通|レビュー|ベンチ|回し|"
    "[計測]測|測[っり]|見直|書き出|精査|点検|走らせ|ピックアップ|拾|当たって|実行|作|洗[っい]|用意|探|"
    "検索|収集"
)
_JA_TRAILS_OFF = Pattern("(?:盛り|全て|で|な|ね|よ|を|お願い(?:します)?|よろしく|頼む|[。!、 ])*")
_FINITE = Pattern(
    r"\b(?:sql(?! queries| statements| inject)|cross join)\b",
    # both axes are spelled out
    r"\b\w+ and \w+ (?:on|against|across|with|by) \w+(?:, \w+){0,4},? and \w+[,:] (?:in )?(?:every|all) comb",
    # what a program offers, or a project holds
    r"\bpossible (?:statuses|flags|subcommands|roles|(?:values|options) (?:for|of) (?:--|⟦⟧|⟪⟫))",
    "(?:設定|利用|使用|指定|選択)可能な(?:オプション|コマンド|値|項目|フラグ|引数|モデル)|"
    "存在する(?:ファイル|ブランチ|テーブル|関数|ディレクトリ|フォルダ|テスト)",
    r"\b(?:(?:these|those|the|of|all|our) (?:[2-8]|two|three|four|five|six|both)\b|dice|die|coins?|enums?|"
    r"booleans?|union|listed|mentioned|described|raised|above|below|(?:in|from) (?:the|this|that|my) "
    r"(?:\w+ )?(?:(?:check)?list|table|spec|ticket|issue|matrix|csv|doc|switch|sheet)|"
    r"(?:we|i|you) (?:\w+[^e\W]ed|agreed|found|wrote)|truth table|status codes|methods|http \w+|"
    r""
    r"(?:this|the|that) \w+ (?:accepts|returns|supports|defines|raises|throws|emits))\b|\b\d ?[x×] ?\d\b|"
    r"^(?!.*× ?(?:全|all|every)).*×|\b(?:in|from) [\w/-]{1,60}\.[a-z]{1,4}\b",
    r"\b(?:permutations|combinations) of (?:⟪⟫|⟦⟧|\[|an? (?:list|string|array))|曜日|都道府県|サイコロ|"
    r"コイン|じゃんけん",
    r"\b[1-4]-digit\b|\b(?:count|how many|number of) (?:all|every)\b",
    r"\bof \w+, (?:\w+, )?\w+,? and \w+ (?:with|against|by)\b|\b[1-8]-bit\b|\w・\w{1,8}・\w{1,12}の全",
    r"\([^()]{1,40}[,/、・][^()]{1,40}\)",
    # each axis lists its values, with or without a name
    r"\w[/・]\w{1,12}(?: \w+)? ?(?:and|x|by|with|と|、) ?(?:\w{1,12}:? )?\w{1,12}[/・]\w",
    r"\bcombinations? of \w+ \w+(?:, \w+){1,5} (?:and|with|by) \w+ \w+(?:, \w+){1,5}[.?]?$",
    rf"(?<![\d十百]){JA_NUMBER}(?:通り)|(?<![\d十百])[2-8二三四五六] ?(?:つ|個|種|パターン|項目|ケース|値|"
    r"択)|enum(?![a-z])|switch|列挙型|真偽値|真理値|bool|上記|下記|以下の|"
    r"(?:表|一覧|リスト|仕様書|チケット|\.[a-z]{1,4} ?)(?:に(?:ある|載|書|記載)|の中)|"
    r"[a-z\d] ?と ?[a-z\d][^。]{0,30}[a-z\d] ?の全|さっき|先ほど|挙げた|定義(?:済み|され)",
)
# A count of something else in the sentence closes none of these.
_BEYOND_ANY_LIST = Pattern(
    r"\b(?:conceivable|imaginable|could (?:ever|possibly|type|enter)|"
    r"(?:anything|whatever) \w+ \w+ (?:could|might)|"
    r"however (?:unlikely|rare))",
    "どんなに|あらゆる|この世|世界中|無限",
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
        r"(?<=[,.:] )all of (?:it|them)(?=[.,!]|$))\b",
        "列挙|網羅|洗い出|書き出|[しべ]尽く|上限なし",
    ),
    Pattern(_JA_EMPHASIS, "無限|例外なく|見落と|見逃|省略(?:禁止|しな|せず|なし)|一[つ個件]も"),
)
_COUNTABLE = Pattern(
    r"\b(?:files?|usages?|callers?|references?|imports?|todos?|comments?|endpoints?|routes?|functions?|"
    r"tests|warnings|(?:in|of) (?:the|this|our|my) (?:repo|project|code\w*|pr|diff|module|folder))\b",
    "ファイル|箇所|参照|呼び出し|エンドポイント|関数|コメント|差分|指摘|リポジトリ|プロジェクト|コード[内中]",
)


# "The states are idle, busy and done" closes the set for the sentence after it.
_LISTS_THE_SET = Pattern(
    r"\b(?:states|values|options|flags|roles|modes|statuses|types|inputs|choices)(?: are|:) (?:just |only )?"
    r"[\w⟦⟧-]+(?:, [\w⟦⟧-]+){0,6},? (?:and|or) [\w⟦⟧-]+\.?$",
    r"(?:状態|値|選択肢|フラグ|ロール|権限|モード|ステータス|"
    r"種別)は[^、。]{1,12}(?:[、・/][^、。]{1,12}){1,6}"
    r"(?:です|だけ|のみ|の[2-8]つ)[^、。]{0,4}。?$",
)
_OPENS_A_CLAUSE = Pattern(r"(?:and |now )?(?:[a-z]+ing (?:for |through )?)?")


def orders_everything(text: str, earlier: str, later: str) -> bool:
    """Whether a sentence does, given the text just before and after it."""
    everything = _JA_EVERYTHING.search(text) if not text.isascii() else None
    everything = everything or _EVERYTHING.search(text) or _by_weight(text, later)
    if everything is None:
        return False
    if (_FINITE.search(text) or _LISTS_THE_SET.search(earlier)) and not _BEYOND_ANY_LIST.search(text):
        return False
    if not everything[0].isascii():
        rest = text[everything.end() :].removeprefix("全て")
        clause = ja_clause(rest)
        if _JA_TRAILS_OFF.fullmatch(rest):
            return True
        return bool(clause and _JA_COVERS.search(everything[0] + clause, 1)) and not ja_states(text)
    before = text[: everything.start()]
    if _MUST_BE_COVERED.search(text, everything.end()) or _MUST_COVER.search(before):
        return is_order(before) and not _ON_SCREEN.search(before)
    if _ASKS_WHAT.search(before):
        return True
    if _OPENS_A_CLAUSE.fullmatch(before.rpartition(", ")[2]) and _IS_A_SUBJECT.match(text, everything.end()):
        return False
    return is_order(before) and not (describes(before) or states(before) or _CHANGES_THEM.search(before))


def _by_weight(text: str, later: str) -> re.Match[str] | None:
    universal = _UNIVERSAL.search(text)
    if universal is None:
        return None
    near = f"{text} {later}" if len(later) < 30 else text
    opening = sum(bool(sign.search(near)) for sign in _OPENING_SIGNS)
    pressing = sum(bool(sign.search(near)) for sign in _PRESSING_SIGNS)
    return universal if opening and pressing and not _COUNTABLE.search(text) else None
