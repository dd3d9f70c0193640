"""The words for all of a population that has no end: "every possible input", あらゆるケース."""

from __future__ import annotations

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
_ANYWHERE = (
    r"under the sun|in existence|out there|on earth|in the (?:world|universe)|known to (?:man|humanity|"
    r"science)|(?:on|across) the (?:whole |entire )?(?:internet|web|market|planet)|"
    r"that (?:has ever )?exist(?:s|ed)?\b(?! in)|there is(?=[.,]| to know|$)|ever (?:been )?(?:\w+ed|written|"
    r"made|built|said|done|thought)"
)
_CONCEIVABLE = (
    r"imaginable|conceivable|(?:could|can|might) "
    r"(?:possibly|ever|exist|conceivably|go wrong|break|fail|happen|occur)|"
    r"(?:you can|you could|one could) (?:possibly )?(?:think|imagine|find|come up|dream)|"
    r"(?:users?|someone|anyone|attackers?|people|customers?) (?:could|might)"
)
_EVERYTHING = Pattern(
    # every possible input, all combinations
    rf"\b(?:{_ALL}|each(?: of the)?)(?: \w+ly)? {_OPEN}\b(?! effort| care| haste)",
    rf"\bany (?:conceivable|imaginable|{_WIDE} whatsoever)",
    rf"\b{_ALL} (?:[\w-]+ ){{0,2}}{_VAST}\b|\beach (?:combination|permutation)|"
    rf"\b(?:every path|all paths) through",
    # everything out there, every way it could break
    rf"\b(?:{_ALL}|everything|(?:anything|whatever)(?! else))\b[^;.]{{0,60}}\b(?:{_ANYWHERE}|{_CONCEIVABLE})",
    rf"\b{_ALL} (?:[\w-]+ ){{0,2}}{_WIDE}\b(?:,? [\w'-]+){{0,8}},? "
    r"(?:could|might|may|can (?:fail|break|happen|occur|be in|reach|take)|possible)\b",
    r"\b(?:every|all) (?:available|known|existing|published) "
    r"(?:source|paper|article|stud|approach|technique|librar)",
    # the whole search space
    r"\b(?:entire|whole) (?:internet|web|literature)\b(?! app)",
    r"\b(?:entire|whole|full|complete) "
    r"(?:(?:\w+ )?(?:search|input|state|\w*parameter|design|solution|config\w*) "
    r"(?:space|domain)\b|(?:space|universe|range) of)",
    # to exhaustion
    r"\bexhaustive (?:\w+ )?(?:search|sweep|enumeration) (?:over|of|across) (?:all|every)",
    r"\bno stone unturned|\bexhaust (?:all|every|the)\b",
    rf"\b{_WIDE}\b.{{0,30}}\b(?:no (?:upper )?(?:limit|cap)|without (?:any )?limit|"
    r"until (?:there are no(?:ne| more)|you(?:'ve| have)? (?:run out|\w+ them all)|"
    r"none (?:are left|remain)))",
)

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
_JA_CONCEIVABLE = (
    "(?:考え(?:られ|う|得|つく)|思いつく|想定(?:され|でき|し|可能)|[しりれきえこ](?:う|得)る|"
    "(?:あり|起こり|おこり|取り|とり)える|可能な(?!限り|範囲)|可能性のある|やりそうな)"
)
_JA_ANYWHERE = (
    "(?:(?:発表|出版)され(?:た|てい?る)|存在する|世の中|世界中|この世|"
    "古今東西|ネット[上中]|web上|ウェブ上|どんな)"
)
_JA_EVERYTHING = Pattern(
    # あらゆる環境で動く and あらゆる人に読みやすい ask for one result, and for no list.
    "あらゆる(?![^、。]{1,8}(?:でも?(?:動|使え|表示|見え)|に[^、。]{1,4}やすい))|ありったけ|全通り",
    # 考えられる原因を全て, 思いつく限り
    f"(?:{_JA_CONCEIVABLE}|{_JA_ANYWHERE})[^。]{{0,30}}(?:{_JA_ALL}|全(?:{_JA_WIDE}|条件))",
    f"{_JA_EMPHASIS}[^。]{{0,8}}(?:考え(?:られ|う|得)|[しりれき](?:う|得)|想定され)る",
    "(?:考え(?:られ|う|得|つく)る?|思いつく|[りし](?:う|得)る|想定できる|見つかる)限り",
    "可能な限り全て(?=出|挙げ|列挙|洗い出|集め|試)",
    # 全ての組み合わせ, パターンを漏れなく
    f"{_JA_WHOLE}(?:ての?)?(?:[^、。をの]{{0,8}}の?{_JA_VAST}|入力値?[でを](?:テスト|検証)|入力パターン|"
    f"{_JA_WIDE}(?=[^。]{{0,12}}(?:網羅|列挙|洗い出|試|{_JA_EMPHASIS})))",
    f"{_JA_VAST}(?:[をはも、]{{0,2}}{_JA_ALL}|[^、。]{{0,6}}全(?:パターン|通り))|全[^、。×]{{1,8}} ?× ?全",
    f"{_JA_WIDE}[をはも、]{{0,2}}"
    f"(?:全て、?(?:網羅|列挙|洗い出)|(?:全て)?、?(?:[一1ひと]{{1,2}}[つ本件個])?{_JA_EMPHASIS})",
    # all that was ever written
    "(?:論文|文献|記事|事例|oss|先行研究|競合製品|手に入る.{1,4})[をはも、]{0,2}"
    "(?:全て|片っ端から){1,2}(?:読|調|集|当た)",
    "(?:ネット|web|ウェブ)(?:で|から|の)[^、。]{0,12}全て(?:調べ|読|集め)",
    # to exhaustion
    "(?:挙げ|出せ|集め|調べ|試せ)(?:られ)?るだけ(?:全て)?(?:挙げ|出し|集め|調べ|試し)",
    "(?:挙げ|あげ|出し|調べ|洗い|試し|列挙し|探し|読み|検討し)尽く",
    "(?:他に|ほかに)は?(?:もう)?(?:な|無|存在しな|出な|見つからな)[いく][^、。]{0,10}まで",
    "(?:上限なし|無制限|無限に|際限なく|出なくなるまで|尽きるまで)"
    "(?=[^。]{0,12}(?:列挙|洗い出|挙げ|出し|調べ))",
)

# "All" alone is everyday speech. It takes a sign that opens the population, and one that presses.
_UNIVERSAL = Pattern(
    r"\b(?:all|every\w*|each|whatever|(?:full|complete|entire) (?:set|list|range))\b",
    f"{_JA_WHOLE}|{_JA_EMPHASIS}|上限なし",
)
_OPENS = Pattern(
    rf"\b(?:{_WIDE}|{_VAST}|branch(?:es)?)\b",
    r"\b(?:could|might|can)(?! you| we| i\b)\b|\bany depth|\bworldwide|\bprior art|\binfinite",
    f"{_JA_WIDE}(?![内件外])|バグ|不具合|候補",
    "かもしれな|そうな|[しりれきえ](?:う|得)る|考えられ|やれること|できること|無限|この分野|発表され",
)
_PRESSES = Pattern(
    r"\b(?:(?:absolutely|literally) (?:all|every)|every (?:single|last)|each and every|every \w+ of every|"
    r"(?<=[,.:] )all of (?:it|them)(?=[.,!]|$))",
    r"\b(?:exhaustive|enumerate|catalog(?:ue)?\b|(?:full|complete) (?:set|list)\b)",
    r"\b(?:no omissions|no exceptions|(?:don't|do not|without) (?:miss|skip|omit|leav)|"
    r"(?:miss|omit|skip|leave|leave out) (?:nothing|none)|"
    r"(?:no matter how|however) (?:unlikely|rare|obscure|small|remote))",
    "列挙|網羅|洗い出|書き出|[しべ]尽く|上限なし|無限",
    f"{_JA_EMPHASIS}|例外なく|見落と|見逃|省略(?:禁止|しな|せず|なし)|一[つ個件]も",
)
# What a project holds can be counted, however hard the prompt presses.
_COUNTABLE = Pattern(
    r"\b(?:files?|usages?|callers?|references?|imports?|todos?|comments?|endpoints?|routes?|functions?|"
    r"tests|warnings|(?:in|of) (?:the|this|our|my) (?:repo|project|code\w*|pr|diff|module|folder))\b",
    "ファイル|箇所|参照|呼び出し|エンドポイント|関数|コメント|差分|指摘|リポジトリ|プロジェクト|コード[内中]",
)
_REMARK_CHARS = 30


def endless_population(text: str, later: str) -> re.Match[str] | None:
    """Where a sentence names one. A short sentence after it, such as "Miss nothing.", may add weight."""
    if named := (not text.isascii() and _JA_EVERYTHING.search(text)) or _EVERYTHING.search(text):
        return named
    universal = _UNIVERSAL.search(text)
    near = f"{text} {later}" if len(later) < _REMARK_CHARS else text
    weighty = universal and _PRESSES.search(near) and _OPENS.search(near) and not _COUNTABLE.search(text)
    return universal if weighty else None
