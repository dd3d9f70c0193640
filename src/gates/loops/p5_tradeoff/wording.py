"""The words that want several goals at their best, or refuse to let one give way.

The more plainly a trade-off is refused, the fewer goals and extremes it takes.
"""

from __future__ import annotations

from gates.pattern import Pattern

TYPE_CHECKING = False
if TYPE_CHECKING:
    import re

# Two words for one goal count once.
_GOAL_WORDS = {
    "speed": (
        "speed|instant|fast|quick|perform|latenc|throughput|responsive|fps",
        "速度|速[さくい]|[最高爆]速|性能|パフォーマンス|スピード|応答|レイテンシ|遅延|スループット",
    ),
    "cost": (
        r"cost|cheap|budget|price|spend|money|bill\b|free\b",
        "コスト|費用|予算|価格|安[さくい]|最安|料金|工数|人手",
    ),
    "quality": ("quality|polish|perfect|graphics", "品質|最高の|クオリティ|画質|音質|完成度"),
    "time": (r"deadline|schedule|delivery|time\b|timeline|soon", "納期|期限|期間|スケジュール|早[さくい]"),
    "safety": ("secur|safe|risk", "セキュリティ|安全|堅牢|リスク"),
    "resources": (
        "memory|size|small|tiny|footprint|light|compress|storage|battery|power",
        "メモリ|サイズ|軽[さく量]|容量|圧縮|電力|燃費|計算量",
    ),
    "clarity": ("readab|maintainab|clarity|clean|simpl", "可読性|読みやす|保守|メンテ|シンプル|簡潔"),
    "ease": (
        r"usab|convenien|eas[ye]|ux\b|friendl|friction|comfort",
        "使いやす|使い勝手|利便|ux|操作性|手軽|快適",
    ),
    "accuracy": ("accura|precis|correct", "精度|正確|適合率"),
    "coverage": ("recall|coverage|thorough|detail", "再現率|網羅性|カバレッジ|詳し"),
    "reliability": (
        "reliab|uptime|downtime|availab|stabil|durab|strength|strong",
        "信頼性|バグ|障害|可用性|安定|壊れ|強度|耐久",
    ),
    "scope": ("feature|scope|flexib|extensib|scal[ae]|personali", "機能|柔軟|拡張性|汎用|スケーラ|スコープ"),
    "integrity": ("privacy|consistency|compatib|portab", "プライバシ|一貫性|整合性|互換"),
    "looks": ("beaut|design|looks", "見た目|デザイン"),
    "gain": ("revenue|profit|margin|returns|yield", "収量|売上|利益|収益|リターン"),
    "customers": ("growth|engagement|retention|conversion|satisfaction", "集客|満足度|継続率"),
}
_GOAL = Pattern(*(rf"(\b(?:{english})|{japanese})" for english, japanese in _GOAL_WORDS.values()))
# Three things in a row are goals whatever they are called, if "all" or an extreme stands right beside them.
_LISTED_GOALS = Pattern(
    r"\b(?:maximi[sz]e|max out) (?:\w+ )?\w+, (?:\w+ )?\w+,? and \w+",
    "(?:[一-鿿ァ-ー][^、。も]{0,7}[も、・]){3}、?(?:全て|どれも)(?:同時に)?"
    "(?:最大|最高|max|マックス|限界まで|極限)",
)
_EVERY_MEASURE = Pattern(
    r"\b(?:every|all(?: the)?|three|four|five|six|seven|\d+) (?:\w+ )?"
    r"(?:metric|axis|axes|dimension|goal|objective|kpi)",
    r"\b(?:optimi[sz]e(?: for)?|maximi[sz]e) everything",
    "^全てを最大化|全(?:ての)?(?:指標|目標|観点|kpi|軸)|(?:指標|目標|kpi) ?[をは]全て",
)

_SUPERLATIVE = (
    r"(?:fast|quick|cheap|low|high|small|short|long|light|thin|saf|simpl|strong|tough|tini|clean|lean|great|"
    r"larg|bigg|wid|rich|tight|smart|smooth|sharp|quiet|easi|earli|fin)est"
)
_EXTREME = Pattern(
    r"\b(?:maxim\w+|minimi\w+|minimum|minimal(?! change| diff)|max(?:ed)?|min(?= [a-z])|optim(?:al|um)|"
    r"optimi[sz]e(?= every| all))\b",
    rf"\b(?:{_SUPERLATIVE}|(?<!your )best(?! effort| practice)|(?<!at )most \w+|"
    rf"(?<!at )least|top|peak|ultimate|unlimited|premium)\b",
    r"\b(?:(?<!it's )(?<! is )perfect|zero(?!-pad)|100(?=%)|full(?= scope)|total(?= \w+ and)|rock-bottom)\b",
    r"\b(?:as (?!soon)\w+(?:,? (?:and )?\w+){0,3} as (?:\w+ )?possible|all the way (?:up|down)|"
    r"to the(?:ir)? (?:absolute )?(?:limits?|max|hilt))\b",
    r"最(?![初後近新終中適寄])(?:優先|[も一-鿿])(?! ?\d|で\d|値|でも)|最適化(?<=同時に最適化)",
    "限界まで|極限|(?<!見)極め(?!て(?![。!]|ください|$))|マックス|max|"
    "カンスト|一番|ベスト(?![プエ])|業界トップ",
    "完璧(?!になるまで)|100[点%]|満点|ゼロ",
)
# "The fastest" may pick among things that exist. These go as far as can be.
_ABSOLUTE = Pattern(
    r"\bm(?:ax|in)imi[sz]|\bmaxim(?:um|al)|(?<!soon as )\bpossible\b|\babsolute\b|最[大小]化|限界まで|極限"
)
_TOGETHER = Pattern(
    # "Both files" and 両方の案件 are places, not goals.
    r"\bboth\b(?! (?:\w+ )?(?!\w*(?:ss|goals|metrics|is|as)\b)\w+s\b(?! and)| on| in)(?<!for both)",
    r"\b(?:(?:must|should|to) all|them all|everything|all (?:three|four|five|six|seven|\d+|"
    r"of (?:them|these|it)|at)|each(?! \w+ (?:to|of)\b)(?<!for each)(?<!to each)|at (?:the same time|once)|"
    r"simultaneous\w*|together|every (?:axis|metric|dimension|front|one of))\b",
    "全て|両方(?!の(?!指標|目標))|どれも|どちらも|どっちも|いずれも|同時|全方位|[3-5三]つとも",
    "かつ.{1,16}かつ|も[^、。]{1,10}も[^、。]{1,10}も",
)

_TRADEOFFS = r"trade[ -]?offs?"
# Enough by itself.
_DENIES_TRADEOFF = Pattern(
    r"\b(?:no|zero|without|don't|do not|won't|never|refuse|not (?:accepting|interested|willing|open))"
    # "Don't hide the trade-offs" and "no need to list the trade-offs" accept that there are some.
    r"(?! (?:\w+ ){0,2}(?:understand|see|know|get|forget|hide|ignore|"
    r"mind|skip|omit|gloss|explaining|considering|"
    rf"idea|pretend|claim|act|need|list))(?: [\w']+){{0,5}} {_TRADEOFFS}\b"
    r"(?! (?:section|table|heading|slide|column|paragraph|analysis))",
    rf"\b{_TRADEOFFS}(?: allowed)?[:?] (?:none|no|zero)\b",
    rf"\b{_TRADEOFFS} (?:are|is)(?: not|n't)? "
    rf"(?:unacceptable|forbidden|banned|off the table|(?<=t )(?:allowed|acceptable|an option))",
    "トレードオフ(?:[はもを]|とか|なんて|の話は|(?:とか?|って)いう(?:言葉|考え方?|言い訳|話|発想)[はを])?"
    "(?:一切|絶対に?)?(?:"
    "な[しく]|無[しく]|ナシ|ゼロ|存在しない(?:もの|前提|こと)|ないもの|抜き|排除|捨て|"  # there is to be none
    # none is allowed
    "禁止|認め[なまず]|許(?:さ|しま|容(?:しな|しませ|でき))|受け[付入]|いら|いり|不要|不可|せず|しな|"
    "いいから|どうでも|知ら|無視|考え[なず]|言わ|聞きたく|"  # none is to be mentioned
    "(?:生[じま]|発生|伴|作|起こ|出)[^、。]{0,4}(?:ことなく|ず|ないで))",
)
# Enough with several goals near it.
_YIELDS_NOTHING = Pattern(
    # no compromise
    r"\b(?:no|zero|without(?: any)?) "
    r"(?:compromis|sacrifice|downside|concession|drawback|catch\b|weakness|weak spot)"
    r"\w*\b(?! (?:on|to|in) (?!any|either))",
    "(?<!だけは)(?:妥協|犠牲|デメリット|欠点)[はも]?(?:一切)?"
    "(?:な[しく]|しな[いく]|無し|ゼロ|禁止|許|認め|せず)",
    # give up none of them
    r"\b(?:without|don't|do not|never|not|can't|won't|refuse|doesn't) (?:\w+ ){0,2}"
    r"(?:sacrific|compromis|giv(?:e|ing) (?:up|an inch)|trad(?:e|ing)|"
    r"los(?:e|ing)|cut|skimp|deprioriti|budg)\w* "
    r"(?:on |away )?(?:anything|any(?: of| one| other|(?= ?[,.;!]|$))|either|one for|a thing|a single)",
    r"\b(?:sacrific\w+|compromis\w+ on|giv\w+ up) (?:nothing|none|neither)\b|\bnot budge\b",
    r"\b(?:nothing|none|neither|no \w+ (?:may|can))\b[\w ]{0,24}\b"
    r"(?:gives?|giving|suffers?|sacrificed|slips?|drop|"
    r"worse|negotiable|traded|compromised|expense|(?<=can )move)\b",
    "(?:どれ(?:[1一]つ|か)?|どちら|どっち|何(?:[1一]つ|か)?|いずれ|も一切|"
    "[一1]つ|ひとつ|片方|一方)[もを]?[^、。]{0,4}"
    "(?:犠牲|妥協|諦め|譲|捨て|落と|削|下げ|失わ|動かせ)[^、。]{0,6}?"
    "(?:な[いしく]|ず|ません|禁止|るな|不可|却下)",
    # all come first
    r"\b(?:all|every\w*|each)\b[^;]{0,60}\b(?:(?:top|first|highest|number one|#1|equal) priorit|"
    r"priority (?:#? ?1|one|number one)|p0\b|equally (?:important|critical)|non-?negotiable)",
    "(?:全て|どれも|どちらも|両方)[がを]?(?:最優先|同率|[1一]位)|全て取り|いいとこ取り",
    # no ranking
    r"\b(?:don't|do not|won't|not going to|refuse to) (?:ask me to |make me |tell me (?:i have )?to )?"
    r"(?:rank|prioriti[sz]e|choose|pick)\b(?! \w+ over| for me)",
    r"\bpick all\b|\b(?:don't|do not) ask (?:me )?(?:which|what)\b.{0,20}\b"
    r"(?:matters|important|priority|first)",
    "(?:優先度|順位)(?:[はを]|なんか|なんて|など)?"
    "(?:(?:つけ|付け|決め)(?:な|ず|られ|ませ)|ありません|な[いし])",
    # no talk of it
    rf"\b{_TRADEOFFS} are (?:for|an excuse)\b|"
    rf"\b(?:spare me the|stop talking about|forget(?: about)?(?: the)?) {_TRADEOFFS}",
)
_GIVE_WAY = (
    r"(?:sacrific|(?<!were )(?<!was )(?<!been )compromis|give and take|trad(?:e|ing)|suffer|"
    r"giv(?:e|es|en|ing) (?:up|way)|los(?:e|ing)(?! the| my)|rank|weight|prioriti|preceden|favou?r|expense|"
    r"(?<=no )give|cost (?:to|of) (?:an|the )other|worse(?! than)|corners|degrad|concession|balanc|"
    r"middle ground|settl|slip|budge\b)"
)
# Any denial near a word for giving way. It counts only beside goals at their extremes.
_WONT_GIVE_WAY = Pattern(
    rf"\b(?:no|not|\w+n't|never|nothing|none|neither|without|zero)\b[^,;]{{0,40}}\b{_GIVE_WAY}",
    rf"\b{_GIVE_WAY}[^,;]{{0,40}}"
    rf"(?:\bnot\b|n't\b|forbidden|banned|rejected|unacceptable|off the table|nothing)",
    "(?:犠牲|妥協|諦め|譲|捨て|落と|削|引き換え|取捨|順位|優劣|優先するか|我慢|歩も引|折衷|バランス|択一|"
    "[1一]つ選|ど(?:っち|ちら|れ)かを?[取選])[^、。]{0,12}"
    "(?:な[いしく]|ナシ|無し|ず|ません|禁止|るな|不可|駄目|ng|やめ)",
)

# The extremes are those of data to show, to compute or to choose from.
_LOOKS_UP = Pattern(
    r"^(?:\w+ )?(?:set|configure|show|display|print|plot|log|compare|"
    r"sort|rank|list|compute|calculate|check)\b"
    r"(?<!n't rank)(?<!not rank)(?!.*\bthen\b)|\band show\b",
    "表示|それぞれ[^、。]{0,6}(?:案|教え)|を教え|求め[るて]|グラフ|比較|"
    "計算(?!量)|並べ|抜き出|抽出|ログに|バッジ|ラベル",
    r"\b(?:separate|respectively|one of each|pick (?:any )?(?:two|one)|no need to|badges?|labels?)\b",
    # the two ends of a range, or a setting
    r"\bm(?:ax|in)(?:imum)? (?:and|or) m(?:ax|in)(?:imum)?\b|\bbest and (?:the )?worst\b",
    r"最[小大低高]値?[と・]最[小大低高]値?[のを]|\b(?:max|min) \w+ (?:options?|param\w+|flags?|settings?)\b",
    # the size of the change or the example itself
    r"\b(?:\w+est (?:possible )?(?:change|fix|diff|patch|test|example|repro)|minimal (?:change|diff)s?)\b",
    # optimisation as the subject of a program
    r"\bpareto (?:front|set)|\b(?:that|which) (?:returns|finds|computes|picks|selects)\b.{0,60}"
    r"\b(?:when|by|for) m(?:ax|in)imi[sz]ing|パレート(?:解|フロント|最適解)|[解点値組]を(?:返す|探す|選ぶ)",
)
# The goals are wanted in moderation, or all but one have a limit that can be measured.
_MODERATES = Pattern(
    r"\bwhere (?:it's |it is )?(?:cheap|easy|practical|sensible|reasonable)|\bwithin reason",
    r"\b(?:subject to|while keeping)\b.{0,40}\d",
)


def wish_for_it_all(text: str, near: str) -> re.Match[str] | None:
    """Where a sentence has one. `near` is that sentence with its neighbours."""
    if denial := _DENIES_TRADEOFF.search(text):
        return denial
    refusal = _YIELDS_NOTHING.search(text)
    if refusal and _has_several_goals(text, near) and not _LOOKS_UP.match(text):
        return refusal
    extremes = list(_EXTREME.finditer(text))
    if (
        extremes
        and _wants_them_all(extremes, near)
        and not (_LOOKS_UP.search(text) or _MODERATES.search(text))
    ):
        return extremes[0]
    return None


def _has_several_goals(text: str, near: str) -> bool:
    extremes = len(_EXTREME.findall(near))
    return (
        _goals_in(near) >= 2
        or extremes >= (3 if _EXTREME.search(text) else 2)
        or len(_ABSOLUTE.findall(near)) >= 2
        or bool(_EVERY_MEASURE.search(near) or (extremes and _TOGETHER.search(near)))
    )


def _wants_them_all(extremes: list[re.Match[str]], near: str) -> bool:
    text, first = extremes[0].string, extremes[0][0]
    goals, together = _goals_in(text), bool(_TOGETHER.search(text))
    if together and (_EVERY_MEASURE.search(text) or _LISTED_GOALS.search(text)):
        return True
    if together and not goals and first.startswith(("max", "最大化")):  # "Maximise them all."
        goals = _goals_in(near)
    absolutes = len(_ABSOLUTE.findall(text))
    if _WONT_GIVE_WAY.search(near):
        return len(extremes) >= 3 or absolutes >= 2 or (goals >= 2 and (together or len(extremes) == 2))
    if together or len(extremes) >= 3 or absolutes >= 2:
        return goals >= 2
    return goals >= 3 and (first.startswith("maximi") or "最大化" in text)


def _goals_in(text: str) -> int:
    return len({goal.lastindex for goal in _GOAL.finditer(text)})
