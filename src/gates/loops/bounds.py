"""The bounds that a user can give: on effort, on breadth, a priority, and leave to report a conflict.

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
    r"chances?|sweeps?)"
)
_KIND_OF_ROUND = (
    "(?:more|further|extra|full|total|failed|quick|short|final|last|good|honest|different|review|fix|test|"
    "ci|improvement|revision|polish(?:ing)?|editing|refactor(?:ing)?|retry|unsuccessful|additional)"
)
_AMOUNT = Pattern(
    rf"(?<![\w.$])(?!one-time)(?:(?P<count>{NUMBER}[ -](?:{_KIND_OF_ROUND} )?{_ROUND}|twice|thrice|[1-9]\d?x|"
    r"once(?= more| only|[,.;]|$| and| at most)|(?:first|second|third|fourth|fifth|sixth|tenth|"
    rf"\d+(?:st|nd|rd|th)) (?:[a-z]+ )?{_ROUND})|(?:{NUMBER}|an|half an)[ -]?(?:more )?(?:minutes?|mins?|"
    r"hours?|hrs?|h|m|days?|dollars?|bucks|usd|tokens|tool calls)|\$\d[\d.]{0,9}|\d\d?(?::\d\d)? ?[ap]m|"
    r"\d\d?:\d\d|noon|midnight)\b"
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
    r"give (?:it|yourself)|or you(?:'ve| have)? (?:spent|hit|used|reach)|or (?:fewer|less)|for the next)\b",
    r"(?<!n't )(?<!not )(?<!never )\b(?:stop(?! hook)|give up|quit|bail|abort|call it|wrap (?:it )?up|"
    r"report back|come back)\b",
    rf"\bfor (?:about )?(?:{NUMBER}|an|half an) |\buntil (?:\d|noon|midnight)|\bby \d",
)
_NAMED_LIMIT = Pattern(
    r"\bmax(?:imum)?[-_ ]?(?:of )?(?:iterations?|iters?|retries|attempts|turns|tries|rounds|loops|cycles|"
    r"budget\S{0,6})(?: is| of|[ =:]){1,3}[1-9]",
    rf"\b(?:{_ROUND}|it) (?:limit|cap|budget)(?: is| of|:)? {NUMBER}\b",
    rf"\b(?:cap|limit) (?:it|this|that|yourself|(?:the )?{_ROUND}) (?:at|to) {NUMBER}\b",
    rf"(?:\b(?:max|at most|up to|no more than|stop (?:after|at)|give up after) {NUMBER}|"
    rf"\b{NUMBER} (?:max|tops|at most))(?:[.,;)]|$)",
    r"\b(?:just|only) (?:make )?(?:once|a single \w+)\b",
    rf"(?:\bcapped at|(?<!no )\blimit(?: is| of|:)|\b{_ROUND}(?: allowed| max| left)?:) {NUMBER}(?:[.,;)]|$)",
)

_JA_ROUND = "(?:回|度|周|巡|往復|ラウンド|サイクル|ターン|イテレーション|セット|トライ|リトライ|ループ|パス)"
_JA_AMOUNT = (
    rf"(?:{JA_NUMBER}(?:{_JA_ROUND}|分間?|時間半?|時半?|円|ドル|トークン)|\$\d+|\d\d?:\d\d|正午|半日|今日中)"
)
_JA_STOPS = (
    "(?:止め|止ま|やめ|中断|中止|終了|終わ|諦め|打ち切|切り上げ|ストップ|ギブアップ|相談|報告|教えて|"
    "聞いて|知らせ|呼んで|戻って[きこ])"
)
_JA_LIMIT = Pattern(
    r"(?:最大|上限|最長|最高|最多|多くて|長くて|せいぜい|限度|リミット|制限時間|持ち時間|予算|締め?切り?|"
    rf"期限|時間は|max|マックス|回数)[^、。\d]{{0,8}}{_JA_AMOUNT}(?!でも)",
    rf"(?:トークン|コスト|費用|課金)[はも]?{JA_NUMBER}(?:まで|以内)",
    rf"(?:回数|リトライ|試行|ループ)の?(?:上限|最大)[は:= ]{{0,2}}{JA_NUMBER}",
    rf"{_JA_AMOUNT}(?:目|くらい|ぐらい|程度|ほど|分)?(?:まで(?!かか|落|失敗し[てた])|だけ|のみ|きり|限り|"
    r"限定|[をが](?:上限|リミット|期限|限度|目安|めど|目処)|以[内下](?!に(?:な|収ま|終わる|完了する))|"
    rf"(?:で|に)(?:必ず|一旦|いったん)?{_JA_STOPS}|で(?:いい|十分|ok|切|区切|タイムアウトと|時間切れ|お願い|"
    r"[。.]?$)|以上は|を(?:超え|越え)(?:ない|ず))",
    rf"{_JA_AMOUNT}(?!おき|ごと|間隔)[^。]{{0,20}}(?:たら|なら|れば|場合|時点で|"
    rf"ても)[^。]{{0,16}}{_JA_STOPS}(?!ず|ない|らず|らない|るな|し[なず])",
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
    r"\b(?:ask|check with) me (?:before|after|between) (?:each|every)\b",
    r"(?:駄目|無理|詰ま|ハマ|はまっ|同じ(?:エラー|失敗)|進展|直らな|通らな|解決しな|難し)[^。]{0,14}"
    rf"(?:たら|なら|れば|場合|とき|時)[^。]{{0,12}}{_JA_STOPS}(?!ず|ない|らず|らない|るな|し[なず]|せず)",
)

_BREADTH = Pattern(
    r"(?<!not )\b(?:at most|up to|no more than|max(?:imum)?(?: of)?|top|best|first|only|just|pick|choose|"
    r"sample(?: of)?|(?:limit|cap|keep|stop|narrow)\w*(?: \w+){0,3} (?:to|at|after|under)|"
    rf"(?:limit|cap|budget)(?: is| of|:)) (?:the )?{NUMBER}\b(?! ?(?:%|ms|seconds?|lines|words|char))",
    rf"\b{NUMBER}(?: [a-z]+){{0,2}},? (?:max|tops|at most|or fewer|or less|is (?:enough|plenty|fine)|"
    r"will do)\b",
    rf"\bthe {NUMBER} (?:most|best|worst|likeliest|main)\b|\bpairwise\b",
    r"(?:最大|上限|多くて|せいぜい|上位|トップ|ベスト|代表的な|主要な|主な|先頭|"
    rf"最初の)[^、。\d]{{0,5}}{JA_NUMBER}(?![\d%行文秒回周度])",
    rf"{JA_NUMBER}(?:件|個|つ|本|案|通り|種類?|パターン|ケース|項目|社|点|サイト|ファイル)(?:くらい|ぐらい|"
    r"程度|ほど)?(?:まで|以内|以下|だけ|のみ|に(?:絞|限|しぼ|抑|厳選)|で(?:いい|十分|ok|よい|良い|打ち切|"
    r"止め)|[をが]上限)|ペアワイズ",
)
_COUNTS_OTHER_THINGS = Pattern(
    r"^if only|\b(?:one|1|two|2|three|3) (?:[\w_]+ ){0,2}(?:commits?|prs?|sentences?|sessions?|runs|"
    r"engineers?|people|developers?|teams?|servers?)\b",
    "表示され|しかな|しかあり",
)
_PRIORITY = Pattern(
    r"\b(?:wins|comes? first|takes? (?:priority|precedence)|matters? (?:most|more)|"
    r"(?:more|most|less|least) important|in (?:that|this) order|(?<!no )order of (?:priority|importance)|"
    r"priority order|first,? (?:and )?then|is secondary|can (?:slip|give|suffer))\b",
    r"(?<!n't )(?<!not )(?<!never )\b(?:prioriti[sz]e|favou?r|prefer) (?!all|every|both|them all)\w+",
    r"[\wー] ?> ?[\wー]|(?<!top )(?<!highest )(?<!equal )(?<!first )\bpriorit(?:y|ies)(?: is| are|:) "
    r"(?!all|every)|\btrade-?offs? (?:are|is) (?:fine|ok|acceptable|expected)",
    r"(?<!全て)(?<!どれ)(?<!両方)(?<!どちら)(?<!どっち)(?<!何)[をが]最?優先(?!するか|するの[でじ]|度|順位)|"
    r"(?<![てもは方])最優先は|の順(?:番)?(?:で|に)|"
    r"優先(?:順位|度)は(?![^、。]{0,6}(?:つけ|付け|な[いし]|あり|同じ|全て|決め))|二の次|"
    r"(?:妥協|犠牲に)して(?:も)?(?:いい|よい|良い|ok|構)",
)
# In a long brief, "I prefer tabs" and "if it can't connect, report it" settle no conflict.
_OF_GOALS = Pattern(
    r"\b(?:conflict|contradict|clash|incompatib|trade|priorit|requirement|constraint|specs?\b|rules?\b|"
    r"polic|goals?\b|(?:im)?possible|(?:in)?feasible|both|all of|which|doubt|speed|fast|perform|latency|"
    r"throughput|cost|budget|quality|deadline|secur|safety|memory|accura|correctness|readab|simplic|reliab|"
    r"scope|size|be done|do it)",
    "矛盾|衝突|相反|ぶつか|食い違|両立|無理|不可能|満た|できな|難し|トレードオフ|優先|要件|条件|制約|仕様|"
    "どちら|どっち|速|性能|コスト|予算|品質|納期|安全|精度|可読|メモリ|保守",
)
_LEAVE_TO_REPORT = Pattern(
    r"(?<!even )\b(?:if|where|when|should|any)\b[^.;]{0,60}(?:conflict|contradict|clash|incompatible|"
    r"impossible|not possible|can't|cannot|infeasible|"
    r"trade-?off)[^.;]{0,60}(?<!n't )(?<!not )(?<!never )(?<!without )"
    r"\b(?:tell me|say so|let me know|ask|report|flag|stop|explain|point (?:it|them) out|list|wins?|prefer|"
    r"go with|follow the)\b",
    r"(?<!n't )(?<!not )(?<!never )\b(?:tell me|let me know|report|flag|point out|list|explain|check|"
    r"ask me)\b[^.;]{0,30}\b(?:if|whether|where|which|any|the)\b[^.;]{0,40}(?:conflict|contradict|clash|"
    r"incompatible|possible|feasible|trade-?off|can't)",
    r"\b(?:so|then|just|feel free to|you (?:can|may)) (?:drop|relax|skip|loosen|ignore|disable|remove|pick|"
    r"choose) (?!the contradict|the conflict)",
    r"(?:緩め|ゆるめ|外し|削っ|落とし|捨て|諦め|変え)て(?:も)?(?:いい|良い|よい|ok|構|かま)",
    r"\bwhich (?:one )?(?:is right|is correct|should (?:we|i|win))",
    r"(?:矛盾|衝突|相反|ぶつか|食い違|両立|無理|不可能|できな|満たせな|難し|トレードオフ)[^。]{0,16}"
    r"(?:たら|なら|れば|場合|とき|時は|箇所は|点は)[^。]{0,40}(?:教えて|報告|相談|指摘|聞いて|知らせ|"
    r"言って|確認して|止めて|優先|挙げて|明示)(?!し?な|せず|は不要|はいら|不要)",
    r"(?:矛盾|衝突|トレードオフ)(?:点|箇所)?[をも](?:指摘|報告|洗い出|説明|教え|整理|明示)(?!し?な|せず)|"
    r"(?:両立|実現)(?:でき|可能)る?か",
    r"(?:どちら|どっち)が正し|(?:どちら|どっち)に(?:合わせ|従|すべき)",
)


def limits_effort(text: str, in_loop: bool = False) -> bool:
    """Whether a sentence caps rounds, time or money, or says when to give up.

    A count needs no "at most" `in_loop`, the sentence that asks for the loop.
    """
    if _NAMED_LIMIT.search(text) or _WAY_OUT.search(text) or (not text.isascii() and _JA_LIMIT.search(text)):
        return True
    return any(
        not _UNBINDS_BEFORE.search(text[max(amount.start() - 60, 0) : amount.start()])
        and not _UNBINDS_AFTER.match(text, amount.end())
        and ((amount["count"] and (in_loop or text.count(" ") < 4)) or _LIMITS.search(text))
        for amount in _AMOUNT.finditer(text)
    )


def limits_breadth(text: str) -> bool:
    """Whether a sentence caps how many things to cover. A cap on rounds belongs to some loop."""
    return bool(_BREADTH.search(_AMOUNT.sub("some", text))) and not _COUNTS_OTHER_THINGS.search(text)


def sets_priority(text: str) -> bool:
    return bool(_PRIORITY.search(text) and _OF_GOALS.search(text))


def allows_diagnosis(text: str) -> bool:
    """Whether a sentence says what to do about a conflict, other than to deny it."""
    return bool(_LEAVE_TO_REPORT.search(text) and _OF_GOALS.search(text))
