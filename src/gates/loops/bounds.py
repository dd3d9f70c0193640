"""The bounds that a user can give: on effort and on breadth.

A number alone is no bound. "Every 30 seconds", "ten times in a row" and "at least 100" end nothing.
"""

from __future__ import annotations

from gates.pattern import Pattern

NUMBER = (
    r"(?:[1-9][\d,.]{0,9}k?|one|two|three|four|five|six|seven|eight|nine|ten|twelve|fifteen|twenty|thirty|"
    r"forty|fifty|a (?:single|couple(?: of)?|few|dozen|hundred|handful of))"
)
JA_NUMBER = "(?:[1-9][0-9,.]{0,9}[万千]?|[一二三四五六七八九十百数]{1,3}) ?"

_ROUND = (
    r"(?:times?|tries|try|attempts?|retries|retry|rounds?|pass(?:es)?|cycles?|iterations?|(?:re-?)?runs?|"
    r"loops?|goe?s?|shots?|revisions?|drafts?|turns?|laps?|failures?|fails|strikes|restarts?|rewrites?|"
    r"chances?|miss(?:es)?|sweeps?|swings?|cracks?|stabs?)"
)
# What each round yields. Counting these is a bound only beside a word such as "at most".
_YIELD = r"(?:variants?|variations?|approach(?:es)?|ideas?|candidates?|commits|pushes|fixes|takes)"
_TIME_OF_DAY = r"(?:lunch(?:time)?|dinner|tonight|eod|cob|(?:the )?end of (?:the )?(?:day|hour)|\w+ o'clock)"
_KIND_OF_ROUND = (
    "(?:more|further|extra|full|total|failed|quick|short|final|last|good|honest|different|review|fix|test|"
    "ci|improvement|revision|polish(?:ing)?|editing|refactor(?:ing)?|retry|unsuccessful|additional)"
)
_AMOUNT = Pattern(
    rf"(?<![\w.$])(?!one-time)(?:(?P<count>{NUMBER}[ -](?:{_KIND_OF_ROUND} )?{_ROUND}|twice|thrice|[1-9]\d?x|"
    r"once(?= more| only|[,.;]|$| and| at most)|(?:first|second|third|fourth|fifth|sixth|tenth|"
    rf"\d+(?:st|nd|rd|th)) (?:[a-z]+ )?{_ROUND})|(?:{NUMBER}|an|half an)[ -]?(?:more )?(?:minutes?|mins?|"
    r"hours?|hrs?|h|m|(?<=\d )seconds|days?|dollars?|bucks|usd|tokens|tool calls)|\$\d[\d.]{0,9}|"
    r"\d\d?(?::\d\d)? ?[ap]m|\d\d?:\d\d|noon|midnight)\b"
)
_UNBINDS_BEFORE = Pattern(
    r"\b(?:every|each|at least|minimum(?: of)?|even (?:if|after)[^,;]*|"
    r"(?:care|matter|mind) (?:if|whether)[^,;]*|already|"
    r"(?:don't|do not|never) (?:stop|give up|quit)(?: \w+)?|(?:i|i've|we|we've|it's|has)(?: \w+)? "
    r"(?:\w+[^e\W]ed|tried|ran|spent|been \w+)(?: \w+)?|took|takes|passes|pass|succeeds|green|retries|"
    r"times out after|wait|waiting|sleep|sleeping|pause|(?:is|gets|drops|finishes|runs|loads|completes|"
    r"builds)(?: in)? (?:under|below|within|less than))(?: about| for| like)? $"
)
_UNBINDS_AFTER = Pattern(
    r" (?:at (?:the very )?least|minimum)",
    r" (?:ago|already|so far|today|yesterday|apart|between|faster|slower|or more|if (?:you|need|nec|that))",
)
_LIMITS = Pattern(
    r"\b(?:max|maximum|at most|up to|no (?:more|longer|later) than|not? (?:\w+ ){0,2}(?:more than|beyond|"
    r"past|over|exceed)|don't (?:\w+ ){0,2}(?:more than|beyond|past|over|exceed)|limit(?:ed)?|cap(?:ped)?|"
    r"budget|time-?box(?:ed)?|tops|only|deadline|cut-?off|ceiling|within|whichever|elapsed?|"
    r"(?:have|has) passed|is up|are up|or until|or (?:for|after)|you (?:have|get|'ve got)|you've got|spend|"
    r"time ?out|total|overall|altogether|give (?:it|yourself)|or you(?:'ve| have)? (?:spent|hit|used|"
    r"reach)|or (?:fewer|less)|for the next|(?:is|are) (?:enough|plenty)|(?:will|should) do|"
    r"hand it (?:back|over)|(?:and|then) (?:that's (?:it|that|your lot)|(?:you|we)'re done|no more))\b",
    r"(?<!n't )(?<!not )(?<!never )\b(?:stop(?! hook)|give up|quit|bail|abort|call it|wrap (?:it )?up|"
    r"report back|come back)\b",
    rf"\bfor (?:about )?(?:{NUMBER}|an|half an) |\buntil (?:\d|noon|midnight)|\bby \d",
)
# Seconds mostly measure a program, and the work only after words like these.
_ENDS_THERE = Pattern(r"\b(?:after|for|up to|at most|max)(?: \w+)? $")
_ONLY_OF_LOOPS = Pattern(r"(?:attempts|tries|rounds|iterations|cycles)$|^\w+(?:nd|rd|th) (?:fail|att|tr)")
_NAMED_LIMIT = Pattern(
    r"\bmax(?:imum)?[-_ ]?(?:of )?(?:iterations?|iters?|retries|attempts|turns|tries|rounds|loops|cycles|"
    r"budget\S{0,6})(?: is| of|[ =:]){1,3}[1-9]",
    rf"\b(?:{_ROUND}|it) (?:limit|cap|budget)(?: is| of|:)? {NUMBER}\b",
    rf"\b(?:cap|limit) (?:it|this|that|yourself|(?:the )?{_ROUND}) (?:at|to) {NUMBER}\b",
    rf"(?:\b(?:max|at most|up to|no more than|stop (?:after|at)|give up after) {NUMBER}|"
    rf"\b{NUMBER} (?:max|tops|at most))(?:[.,;)]|$)",
    rf"\bor (?:until )?you(?:'ve| have)? \w+ed {NUMBER}\b",
    r"\b(?:just|only) (?:make )?(?:once|a single \w+)\b",
    rf"\b(?:at most|up to|no more than|max(?:imum)?(?: of)?|(?:stop|give up) after|try only|only try|"
    rf"you (?:get|have)|limit \w+ to) {NUMBER} (?:\w+ )?{_YIELD}\b",
    rf"\b{NUMBER} (?:\w+ )?{_YIELD},? (?:max|tops|at most|or fewer)\b",
    rf"(?<!n't )(?<!not )(?<!never )\b(?:stop|give up|quit|wrap (?:it )?up|call it(?: \w+){{0,2}}|"
    rf"until|not?|deadline is) (?:(?:at|by|before|past|beyond|later than) )?{_TIME_OF_DAY}\b",
    rf"\b(?:{_ROUND}|version) (?:#?\d\d?|two|three|four|five) (?:is|will be) (?:the |your )?(?:final|last)",
    r"\bif the (?:second|third|fourth|fifth|\d+(?:nd|rd|th))\b[^.;]{0,40}, (?:just |then )?(?:stop|leave|"
    r"drop|give up|move on|revert|skip|tell me|ask)",
    r"\b(?:once (?:each|apiece)|each (?:\w+ )?once)\b|[,(] ?(?:n|limit|max|cap|tries|budget) ?[=≤:] ?[1-9]",
    rf"(?:\bcapped at|(?<!no )\blimit(?: is| of|:)|\b{_ROUND}(?: allowed| max| left| count)?:)"
    rf" {NUMBER}(?:[.,;)]|$)",
)

_JA_ROUND = "(?:回|度|周|巡|往復|ラウンド|サイクル|ターン|イテレーション|セット|トライ|リトライ|ループ|パス)"
_JA_YIELD = "(?:案|稿|(?<!一)通り|手|コミット)(?!だけ|のみ|で[いお十o。.]|で$)"
_JA_AMOUNT = (
    rf"(?:{JA_NUMBER}(?:{_JA_ROUND}|{_JA_YIELD}|分間?|時間半?|時半?|円|ドル|トークン|min)|\$\d+|"
    r"にかい(?= ?(?:失敗|やっ|試|駄目|落ち))|"
    r"\d\d?:\d\d|正午|半日|今日中|(?:お昼|夕方|定時)(?=まで[でに]|[でに]))"
)
_JA_STOPS = (
    "(?:止め|止ま|やめ|中断|中止|終了|終わ|諦め|打ち切|切り上げ|ストップ|ギブアップ|相談|報告|教えて|"
    "聞いて|知らせ|連絡|そこまで|おしまい|(?<=で)(?:しま[いえお]|仕舞|終い|おわ[りっ]|勘弁|堪忍)|"
    "打ち止め|手を引|見切|撤退|保留|声を?かけ|呼んで|戻って[きこ])(?!(?:っ?たり|"
    "[はも])?[らしせ]?(?:ず|ない)|るな|"
    "っ?(?:ては|ちゃ)(?:駄目|いけ))"
)
_JA_LIMIT = Pattern(
    r"(?:最大|上限|最長|最高|最多|多くて|長くて|せいぜい|限度|リミット|制限時間|持ち時間|予算|締め?切り?|"
    rf"期限|チャンス|時間は|max|マックス|回数)[^、。\d]{{0,8}}{_JA_AMOUNT}(?!でも)",
    rf"(?:案|候補|コミット|方法|アプローチ|手段|"
    rf"試すの)[はも]?[^、。\d]{{0,4}}{JA_NUMBER}(?:[つ個件本案]|パターン)"
    r"(?:まで|以内|だけ|のみ)",
    rf"[、( ](?:上限|最大|max)[は:= ]{{0,2}}{JA_NUMBER}(?:[。)]|で|$)|\([〜~≤]{_JA_AMOUNT}\)",
    rf"{JA_NUMBER}{_JA_ROUND}目(?:以降)?は(?:(?:やら|し|試さ|いら)な|なし|無し|不要|禁止|ない)",
    rf"^(?:リトライ|再試行|再実行|試行|修正|やり直し)は(?![^。]*(?:最低|少なくとも|既に|すでに|もう))"
    rf"[^。]{{0,24}}{JA_NUMBER}{_JA_ROUND}(?:です|ね|で)?[。.]?$",
    rf"(?:トークン|コスト|費用|課金)[はも]?{JA_NUMBER}(?:まで|以内)",
    rf"(?:回数|リトライ|試行|ループ)の?(?:上限|最大)[は:= ]{{0,2}}{JA_NUMBER}",
    rf"{_JA_AMOUNT}(?:目|くらい|ぐらい|程度|ほど|分)?(?:まで(?!かか|落|失敗し[てた])|だけ|のみ|きり|限り|"
    r"限定|[をが](?:上限|リミット|最後|最終|締め?切|限界|期限|限度|目安|めど|目処)|"
    r"以[内下](?!に(?:な|収ま|終わる|完了する))|"
    rf"(?:で|に)(?:必ず|一旦|いったん)?{_JA_STOPS}|で(?:いい|ええ|十分|ok|切|区切|時間切れ|お願い|"
    r"タイムアウト(?:[とにでね。扱]|$)|[。.]?$)|以上は|を(?:超え|越え)(?:ない|ず))",
    rf"{_JA_AMOUNT}(?!おき|ごと|間隔)[^。]{{0,20}}(?:たら|なら|れば|場合|時点で|"
    rf"ても)[^。]{{0,16}}{_JA_STOPS}",
    rf"{JA_NUMBER}秒(?:で|[経た]っ(?:たら|ても)[^。]{{0,12}}){_JA_STOPS}",
    rf"(?:か、?|または|もしくは|あるいは){_JA_AMOUNT}[^、。]{{0,8}}まで",
    rf"(?<!最低)(?<!少なくとも)(?<!もう)(?<![\d何]){JA_NUMBER}{_JA_ROUND}(?:繰り返|回し|やり直|試し|"
    r"リトライ)し?て(?!も|る|い)",
)
_WAY_OUT = Pattern(
    r"\b(?:if|when|once|unless)\b[^.;]{0,50}(?:stuck|same (?:error|failure|thing)|no progress|"
    r"not (?:making|getting)|still|can't|cannot|doesn't (?:work|help)|blocked|stalls?|in circles)[^.;]{0,50}"
    r"(?<!n't )(?<!not )(?<!never )\b(?:stop|give up|ask me|tell me|let me know|come back|report|bail|"
    r"ping me|escalate)\b",
    r"\b(?:stop|give up|ask me|bail|tell me)(?: and \w+(?: \w+)?)? (?:if|when|as soon as)\b[^.;]{0,30}"
    r"(?:stuck|same (?:error|failure)|no progress|still|can't|stalls?)(?<!don't stop if)",
    r"(?<!n't )(?<!not )(?<!never )\b(?:stop|give up|bail) (?:if|when|once|the (?:moment|minute)|as soon as)"
    r"\b[^.;]{0,30}\b(?:repeat|recur|twice|in circles|out of ideas)",
    r"\b(?:ask|check with) me (?:before|after|between) (?:each|every)\b",
    r"(?:駄目|無理|詰ま|ハマ|はまっ|同じ(?:エラー|失敗)|進展|直らな|通らな|解決しな|難し)[^。]{0,14}"
    rf"(?:たら|なら|れば|場合|とき|時)[^。]{{0,12}}{_JA_STOPS}",
)

_BREADTH = Pattern(
    r"(?<!not )\b(?:at most|up to|no more than|max(?:imum)?(?: of)?|top|best|first|only|just|pick|choose|"
    r"sample(?: of)?|(?:limit|cap|keep|stop|narrow)\w*(?: \w+){0,3} (?:to|at|after|under)|"
    rf"(?:limit|cap|budget)(?: is| of|:)) (?:the )?{NUMBER}\b(?! ?(?:%|ms|seconds?|lines|words|char))",
    rf"\b{NUMBER}(?: [a-z]+){{0,2}},? (?:max|tops|at most|or fewer|or less|is (?:enough|plenty|fine)|"
    r"will do)\b",
    rf"\bthe {NUMBER} (?:most|best|worst|likeliest|main)\b|\bpairwise\b",
    rf"\b(?:stop|quit) (?:when|once) you(?:'ve)? (?:hit|reach|have|get to|got|reached) {NUMBER}\b",
    r"\bfits? (?:on|in) (?:a|one) (?:single )?(?:page|slide|screen)|(?:枚|ページ|"
    r"画面)に収まる(?:範囲|分|だけ)",
    r"(?:最大|上限|多くて|せいぜい|上位|トップ|ベスト|代表的な|主要な|主な|先頭|"
    rf"最初の)[^、。\d]{{0,5}}{JA_NUMBER}(?![\d%行文秒回周度])",
    rf"{JA_NUMBER}(?:件|個|つ|本|案|通り|種類?|パターン|ケース|項目|社|点|サイト|ファイル)(?:くらい|ぐらい|"
    r"程度|ほど)?(?:まで|以内|以下|だけ|のみ|に(?:絞|限|しぼ|抑|厳選)|で(?:いい|十分|ok|よい|良い|打ち[切止]|"
    r"止め)|も?(?:あれば|出れば|出たら)(?:十分|いい|ok|止め|終)|[をが]上限)|ペアワイズ",
)
_COUNTS_OTHER_THINGS = Pattern(
    r"^if only|\bnot (?:just|only)\b|\b(?:one|1|two|2|three|3) (?:[\w_]+ ){0,2}(?:commits?|prs?|sentences?|"
    r"sessions?|runs|engineers?|people|developers?|teams?|servers?)\b",
    "[1一](?:つの)?ファイル|表示され|しかな|しかあり",
)

# A sentence about something else has a subject or topic that is not the work, its rounds or its budget.
_EFFORT = (
    rf"(?:{_ROUND}|{NUMBER}|dozen|few|couple|handful|limit|cap|budget|max\w*|deadline|time\w*|ceiling|"
    r"cut-?off|stop\w*|rule|total|task|work|whole|effort|constraints?|bounds?|scope|list|search|catch)\b"
)
_OTHER_SUBJECT = Pattern(
    r"^(?:[\w ]{1,24}[,:] )?"
    rf"(?:(?:the|our|my|each|every|an?|all|their) (?!(?:[\w-]+(?<!s) ){{0,2}}{_EFFORT})"
    r"(?P<subject>(?:[\w'⟦⟧-]+ ){1,4}?)(?:is|are|was|were|has|have|can|must|should|may|will|only|"
    rf"[a-z]+[^s\W]s)|(?!{_EFFORT})(?P<plural>[a-z]+[^su\W]s) (?:are|were|have|get|can|must|should|may|will|"
    r"expire|last|run))\b",
    r"^(?:ちなみに|なお|あと|また)?、?(?![^、。は]{0,20}(?:上限|回数|リトライ|試行|ループ|サイクル|時間|"
    r"予算|期限|作業|修正|改善|見直|やり直|再実行|挑戦|今[回日]|最大|制限|調[査べ]|対象|件数|範囲|候補|"
    r"列挙|案|試す|やる|直す|粘る|コミット|方法|アプローチ|場合|時|条件|締|コスト|費用|トークン|"
    r"推敲|調整|周回|反復|再|チャンス|出力|報告|"
    r"数))(?P<topic>[^、。は\d]{0,16}[一-鿿ァ-ーa-z]) ?に?は",
)
_OTHER_MEASURE = Pattern(
    r"\b(?:ttl|expir\w+|cache\w*|rate[ -]limit\w*|meeting|stand-?up|per (?:second|minute|hour|day|user|page)|"
    r"(?:set|raise|lower|change) the \w+ timeout|a (?:day|week|month)|colou?rs?|paragraphs?|columns?|"
    r"connections?|threads?|workers?|replicas?)\b",
    "有効期[限間]|キャッシュ|レート制限|会議|定例|営業|[1一](?:日|ページ|画面)(?:に|あたり)|同時接続",
)
_ROUNDS_OF_AN_ACT = Pattern(rf"[一-鿿しり]は、?[^、。]{{0,4}}{JA_NUMBER}{_JA_ROUND}")
_TURNS_TO_OTHER_WORK = Pattern(
    r"^(?:but )?(?:as for|when it comes to)\b|\b(?:though|however),", "の(?:ほう|方)は|^一方"
)
_TELLS_TO_STOP = Pattern(r"(?:^|, |\b(?:and|but|then|please) )(?:stop|give up|bail|quit) (?:after|at|by)\b")
_NOUN = Pattern("[a-z]{4,}|[一-鿿ァ-ー]{2,}")


def bears_on(term: str, hazard: str) -> bool:
    """Whether a limit in the sentence `term` can be meant for the work that the sentence `hazard` orders."""
    if term == hazard or _WAY_OUT.search(term) or _TELLS_TO_STOP.search(term):
        return True
    other = _OTHER_MEASURE.search(term) or (
        not _ROUNDS_OF_AN_ACT.search(term) and _OTHER_SUBJECT.search(term)
    )
    if not other:
        return True
    named = other[other.lastgroup or 0]
    return any(noun.removesuffix("s") in hazard for noun in _NOUN.findall(named))


def turns_to_other_work(hazard: str) -> bool:
    """Whether a sentence sets its work apart from what came before, and so from the limits given there."""
    return bool(_TURNS_TO_OTHER_WORK.search(hazard))


def limits_effort(text: str, in_loop: bool = False) -> bool:
    """Whether a sentence caps rounds, time or money, or says when to give up.

    A count needs no "at most" `in_loop`, the sentence that asks for the loop.
    """
    if _NAMED_LIMIT.search(text) or _WAY_OUT.search(text) or (not text.isascii() and _JA_LIMIT.search(text)):
        return True
    return any(
        not _UNBINDS_BEFORE.search(text[max(amount.start() - 60, 0) : amount.start()])
        and not _UNBINDS_AFTER.match(text, amount.end())
        and (not amount[0].endswith("seconds") or _caps_seconds(text, *amount.span()))
        and (
            (amount["count"] and (in_loop or text.count(" ") < 4 or _ONLY_OF_LOOPS.search(amount[0])))
            or _LIMITS.search(text)
        )
        for amount in _AMOUNT.finditer(text)
    )


def _caps_seconds(text: str, start: int, end: int) -> bool:
    return bool(_ENDS_THERE.search(text[:start])) or (
        text.endswith(", ", 0, start) and text.startswith((" max", " tops", " at most"), end)
    )


def limits_breadth(text: str) -> bool:
    """Whether a sentence caps how many things to cover. A cap on rounds belongs to some loop."""
    return bool(_BREADTH.search(_AMOUNT.sub("some", text))) and not _COUNTS_OTHER_THINGS.search(text)
