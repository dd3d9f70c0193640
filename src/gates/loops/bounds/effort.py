"""Caps on rounds, time and money, and rules for when to give up."""

from __future__ import annotations

from gates.loops.words import JA_NUMBER, NUMBER, UNNEGATED
from gates.pattern import Pattern

TYPE_CHECKING = False
if TYPE_CHECKING:
    import re

ROUND = (
    r"(?:times?|tries|try|attempts?|retries|retry|rounds?|pass(?:es)?|cycles?|iterations?|(?:re-?)?runs?|"
    r"loops?|goe?s?|shots?|revisions?|drafts?|turns?|laps?|failures?|fails|strikes|restarts?|rewrites?|"
    r"chances?|miss(?:es)?|sweeps?|swings?|cracks?|stabs?)"
)
_KIND_OF_ROUND = (
    "(?:more|further|extra|full|total|failed|quick|short|final|last|good|honest|different|review|fix|test|"
    "ci|improvement|revision|polish(?:ing)?|editing|refactor(?:ing)?|retry|unsuccessful|additional)"
)
# What each round yields. Counting these is a bound only beside a word such as "at most".
_YIELD = (
    r"(?:variants?|variations?|approach(?:es)?|ideas?|candidates?|commits|pushes|fixes|takes|builds|deploys|"
    r"evaluations|experiments|submissions)"
)
_ORDINAL = r"(?:second|third|fourth|fifth|sixth|tenth|\d+(?:st|nd|rd|th))"
_COUNT = (
    rf"{NUMBER}[ -](?:{_KIND_OF_ROUND} )?{ROUND}|twice|thrice|[1-9]\d?x|once(?= more| only|[,.;]|$| and|"
    rf" at most)|(?:first|{_ORDINAL}) (?:[a-z]+ )?{ROUND}"
)
_SPEND = (
    rf"(?:{NUMBER}|an|half an?)[ -]?(?:more )?"
    r"(?:minutes?|mins?|hours?|hrs?|h|m|(?<=\d )seconds|days?|dollars?|bucks|usd|tokens|tool calls)|"
    r"\$\d[\d.]{0,9}"
)
_CLOCK = r"\d\d?(?::\d\d)? ?[ap]m|\d\d?:\d\d|noon|midnight"
_TIME_OF_DAY = r"(?:lunch(?:time)?|dinner|tonight|eod|cob|(?:the )?end of (?:the )?(?:day|hour)|\w+ o'clock)"
AMOUNT = Pattern(rf"(?<![\w.$])(?!one-time)(?:(?P<count>{_COUNT})|{_SPEND}|{_CLOCK})\b")

# What stands before or after an amount that is no cap.
_UNBINDS_BEFORE = Pattern(
    r"\b(?:"
    # an interval or a floor
    r"every|each|wait|waiting|sleep|sleeping|pause|at least|minimum(?: of)?|"
    # a cap that is refused
    r"even (?:if|after)[^,;]*|(?:care|matter|mind) (?:if|whether)[^,;]*|"
    r"(?:don't|do not|never) (?:stop|give up|quit)(?: \w+)?|"
    # what was spent before
    r"already|took|(?:i|i've|we|we've|it's|has)(?: \w+)? (?:\w+[^e\W]ed|tried|ran|spent|been \w+)(?: \w+)?|"
    # what the program does or is to do
    r"takes|passes|pass|succeeds|green|retries|times out after|"
    r"(?:is|gets|drops|finishes|runs|loads|completes|builds)(?: in)? (?:under|below|within|less than)"
    r")(?: about| for| like)? $"
)
_UNBINDS_AFTER = Pattern(
    r" (?:at (?:the very )?least|minimum|or more|if (?:you|need|nec|that))",
    r" (?:ago|already|so far|today|yesterday|apart|between|faster|slower)",
)
# Makes a cap of an amount anywhere in the sentence.
_CAPS = Pattern(
    r"\b(?:max|maximum|at most|up to|tops|only|within|or (?:fewer|less)|no (?:more|longer|later) than)\b",
    r"\b(?:not?|don't) (?:\w+ ){0,2}(?:more than|beyond|past|over|exceed)\b",
    r"\b(?:limit(?:ed)?|cap(?:ped)?|budget|time-?box(?:ed)?|deadline|"
    r"cut-?off|ceiling|time ?out|total|overall|"
    r"altogether)\b",
    # an allowance
    r"\b(?:you (?:have|get)|you've got|spend|give (?:it|yourself)|for the next|(?:is|are) (?:enough|plenty)|"
    r"(?:will|should) do)\b",
    rf"\bfor (?:about )?(?:{NUMBER}|an|half an) |\buntil (?:\d|noon|midnight)|\bby \d",
    # a second way out
    r"\b(?:whichever|elapsed?|(?:have|has) passed|go(?:es|ne)? by|(?:is|are) up|or (?:until|for|after)|"
    r"or you(?:'ve| have)? (?:spent|hit|used|reach))\b",
    rf"{UNNEGATED}\b(?:stop(?! hook)|give up|quit|bail|abort|call it|wrap (?:it )?up|(?:report|come) back|"
    r"hand it (?:back|over))\b|\b(?:and|then) (?:that's (?:it|that)|(?:you|we)'re done|no more)\b",
)
# Seconds mostly measure a program, and the work only beside words like these.
_BEFORE_SECONDS_OF_WORK = Pattern(r"\b(?:after|for|up to|at most|max)(?: \w+)? $")
_AFTER_SECONDS_OF_WORK = (" max", " tops", " at most")
# Nothing but a loop is counted in these.
_OF_A_LOOP = Pattern(r"(?:attempts|tries|rounds|iterations|cycles)$|^\w+(?:nd|rd|th) (?:fail|att|tr)")

_AT_MOST = r"(?:at most|up to|no more than|max(?:imum)?(?: of)?|(?:stop|give up) (?:after|at))"
_CLOSES = r"(?:[.,;)]|$)"
# Caps whose number has no unit of effort.
_CAP_WITHOUT_AN_AMOUNT = Pattern(
    # a setting: --max-iterations 5, retry limit: 3, (n=3)
    r"\bmax(?:imum)?[-_ ]?(?:of )?(?:iterations?|iters?|retries|attempts|turns|tries|rounds|loops|cycles|"
    r"budget\S{0,6})(?: is| of|[ =:]){1,3}[1-9]",
    rf"\b(?:{ROUND}|it) (?:limit|cap|budget)(?: is| of|:)? {NUMBER}\b",
    rf"(?:\bcapped at|(?<!no )\blimit(?: is| of|:)|"
    rf"\b{ROUND}(?: allowed| max| left| count)?:) {NUMBER}{_CLOSES}",
    r"[,(] ?(?:n|limit|max|cap|tries|budget) ?[=≤:] ?[1-9]",
    r"\b(?:capped|limited|bounded) by \S",
    # a bare number: cap it at 5, three at most
    rf"\b(?:cap|limit) (?:it|this|that|yourself|(?:the )?{ROUND}) (?:at|to) {NUMBER}\b",
    rf"\b(?:{_AT_MOST} {NUMBER}|{NUMBER} (?:max|tops|at most)){_CLOSES}",
    rf"\bor (?:until )?you(?:'ve| have)? \w+ed {NUMBER}\b",
    r"\b(?:just|only) (?:make )?(?:once|a single \w+)\b|\b(?:once (?:each|apiece)|each (?:\w+ )?once)\b",
    # what the rounds yield: three variants at most
    rf"\b(?:{_AT_MOST}|try only|only (?:try|afford)|you (?:get|have)|limit \w+ to) {NUMBER} "
    rf"(?:\w+ )?{_YIELD}\b",
    rf"\b{NUMBER} (?:\w+ )?{_YIELD},? (?:max|tops|at most|or fewer)\b",
    # a time of day
    rf"{UNNEGATED}\b(?:stop|give up|quit|wrap (?:it )?up|call it(?: \w+){{0,2}}|until|not?|deadline is) "
    rf"(?:(?:at|by|before|past|beyond|later than) )?{_TIME_OF_DAY}\b",
    # the last round
    rf"\b(?:(?:{ROUND}|version) {NUMBER}|the {_ORDINAL} \w+) (?:is|will be) (?:the |your )?(?:final|last)",
    rf"\bif the {_ORDINAL}\b[^.;]{{0,40}}, (?:just |then )?"
    rf"(?:stop|leave|drop|give up|move on|revert|skip|tell me|ask)",
)

JA_ROUND = "(?:回|度|周|巡|往復|ラウンド|サイクル|ターン|イテレーション|セット|トライ|リトライ|ループ|パス)"
# 1案だけ says how much to deliver, not how long to work.
_JA_YIELD = "(?:案|稿|(?<!一)通り|手|コミット)(?!だけ|のみ|で[いお十o。.]|で$)"
_JA_AMOUNT = (
    rf"(?:{JA_NUMBER}(?:{JA_ROUND}|{_JA_YIELD}|分間?|時間半?|時半?|円|ドル|トークン|min)|\$\d+|"
    r"にかい(?= ?(?:失敗|やっ|試|駄目|落ち))|\d\d?:\d\d|正午|半日|今日中|"
    r"(?:お昼|夕方|定時)(?=まで[でに]|[でに]))"
)
_JA_STOPS = (
    "(?:止め|止ま|やめ|中断|中止|終了|終わ|おわ[りっ]|諦め|打ち[切止]|切り上げ|ストップ|ギブアップ|そこまで|"
    "おしまい|最後に|(?<=で)(?:しまい|勘弁)|手を引|見切|撤退|保留|相談|報告|教えて|聞いて|見せて|知らせ|連絡|"
    "声を?かけ|呼んで|戻って[きこ])"
    "(?!(?:っ?たり|[はも])?[らしせ]?(?:ず|ない)|るな|っ?(?:ては|ちゃ)(?:駄目|いけ))"  # and is not negated
)
_JA_CAP = Pattern(
    # 最大3回, 上限5, 試すのは3案まで
    r"(?:最大|上限|最長|最高|最多|多くて|長くて|せいぜい|限度|リミット|制限時間|持ち時間|予算|締め?切り?|"
    rf"期限|チャンス|時間は|max|マックス|回数)[^、。\d]{{0,8}}{_JA_AMOUNT}(?!でも)",
    rf"[、( ](?:上限|最大|max)[は:= ]{{0,2}}{JA_NUMBER}(?:[。)]|で|$)|\([〜~≤]{_JA_AMOUNT}\)",
    rf"(?:回数|リトライ|試行|ループ)の?(?:上限|最大)[は:= ]{{0,2}}{JA_NUMBER}",
    rf"(?:案|候補|コミット|方法|アプローチ|手段|試すの)[はも]?[^、。\d]{{0,4}}{JA_NUMBER}"
    rf"(?:[つ個件本案]|パターン)"
    r"(?:まで|以内|だけ|のみ)",
    rf"(?:トークン|コスト|費用|課金)[はも]?{JA_NUMBER}(?:まで|以内)",
    # 3回まで, 30分で止めて
    rf"{_JA_AMOUNT}(?:目|くらい|ぐらい|程度|ほど|分)?"
    rf"(?:まで(?!かか|落|失敗し[てた])|だけ|のみ|きり|限り|限定|"
    r"[をが](?:上限|リミット|最後|最終|締め?切|限界|期限|限度|目安|めど|目処)|"
    r"以[内下](?!に(?:な|収ま|終わる|完了する))|以上は|を[超越]え(?:ない|ず)|"
    rf"[でに](?:必ず|一旦|いったん)?{_JA_STOPS}|"
    r"で(?:いい|ええ|十分|ok|切|区切|時間切れ|お願い|タイムアウト(?:[とにでね。扱]|$)|[。.]?$))",
    # 3回やって駄目なら止めて, 4回目はなし, 通るか3回試すまで
    rf"{_JA_AMOUNT}(?!おき|ごと|間隔)[^。]{{0,20}}"
    rf"(?:たら|なら|れば|場合|時点で|ても)[^。]{{0,16}}{_JA_STOPS}",
    rf"{JA_NUMBER}秒(?:で|[経た]っ(?:たら|ても)[^。]{{0,12}}){_JA_STOPS}",
    rf"{JA_NUMBER}{JA_ROUND}目(?:以降)?は(?:(?:やら|し|試さ|いら)な|なし|無し|不要|禁止|ない)",
    rf"(?:か、?|または|もしくは|あるいは){_JA_AMOUNT}[^、。]{{0,8}}まで",
    # a plain count: リトライは3回, 3回繰り返して
    r"^(?:リトライ|再試行|再実行|試行|修正|やり直し)は(?![^。]*(?:最低|少なくとも|既に|すでに|もう))"
    rf"[^。]{{0,24}}{JA_NUMBER}{JA_ROUND}(?:です|ね|で)?[。.]?$",
    rf"(?<!最低)(?<!少なくとも)(?<!もう)(?<![\d何]){JA_NUMBER}{JA_ROUND}"
    rf"(?:繰り返|回し|やり直|試し|リトライ)し?て(?![もるい])",
)

_STUCK = (
    r"(?:stuck|same (?:error|failure|thing)|no progress|not (?:making|getting)|still|can't|cannot|"
    r"doesn't (?:work|help)|blocked|stalls?|in circles|out of ideas)"
)
_GIVES_UP = (
    rf"{UNNEGATED}\b(?:stop|give up|bail|(?:ask|tell|ping) me|let me know|come back|report|escalate)\b"
)
WAY_OUT = Pattern(
    rf"\b(?:if|when|once|unless)\b[^.;]{{0,50}}{_STUCK}[^.;]{{0,50}}{_GIVES_UP}",
    rf"{_GIVES_UP}(?: and \w+(?: \w+)?)? (?:if|when|once|as soon as|the (?:moment|minute))\b[^.;]{{0,30}}"
    rf"(?:{_STUCK}|repeat|recur|twice)",
    r"\b(?:ask|check with) me (?:before|after|between) (?:each|every)\b",
    r"(?:駄目|無理|詰ま|ハマ|はまっ|同じ(?:エラー|失敗)|進展|直らな|通らな|解決しな|難し)[^。]{0,14}"
    rf"(?:たら|なら|れば|場合|とき|時)[^。]{{0,12}}{_JA_STOPS}",
)


def limits_effort(text: str, *, in_loop: bool = False) -> bool:
    """Whether a sentence caps rounds, time or money, or says when to give up.

    A count needs no "at most" `in_loop`, the sentence that asks for the loop, nor in one of a few words.
    """
    if (
        _CAP_WITHOUT_AN_AMOUNT.search(text)
        or WAY_OUT.search(text)
        or (not text.isascii() and _JA_CAP.search(text))
    ):
        return True
    count_is_enough = in_loop or text.count(" ") < 4
    return any(
        (amount["count"] and (count_is_enough or _OF_A_LOOP.search(amount[0]))) or _CAPS.search(text)
        for amount in AMOUNT.finditer(text)
        if _measures_the_work(amount)
    )


def _measures_the_work(amount: re.Match[str]) -> bool:
    before, after = amount.string[: amount.start()][-60:], amount.string[amount.end() :]
    if _UNBINDS_BEFORE.search(before) or _UNBINDS_AFTER.match(after):
        return False
    if amount[0].endswith("seconds"):
        set_apart = before.endswith(", ") and after.startswith(_AFTER_SECONDS_OF_WORK)
        return set_apart or bool(_BEFORE_SECONDS_OF_WORK.search(before))
    return True
