"""P-5: catches an order to take competing goals all to their extreme, or to reach them with no trade-off.

Must never catch goals with an order of priority, a single goal, or a question about trade-offs.
"""

from __future__ import annotations

from gates.base import Message
from gates.loops.hazard import Hazard
from gates.loops.mood import is_order, ja_clause
from gates.loops.settlement import settles_conflict
from gates.pattern import Pattern

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gates.loops.request import Request

SUMMARY = Message(
    ja="「全制約を満たせ」の実行不能な目標", en="An infeasible goal, “everything, with no trade-off”"
)
PROBLEM = Message(
    ja="競合する目標を同時に最大化することはできません。",
    en="Competing goals cannot all be at their best at once.",
)
REASON = Message(
    ja="目標に優先順位がなく、トレードオフの余地もありません。",
    en="The goals are not ranked, and no room is left for a trade-off.",
)
TEMPLATE = Message(
    ja="目標の優先順位を案として示し、案であることを明記する。下位の目標を満たせない場合は、"
    "そのトレードオフを明示して報告し、"
    "依頼者の判断を仰ぐ。無条件の同時最大化は行わない。",
    en="Propose an order of priority for the goals, and mark it as your proposal. If a lower goal cannot "
    "be met, report "
    "the trade-off and ask the requester to decide. Do not claim to have maximised them all.",
)
BOUND = Message(ja="優先順位を示しトレードオフを報告", en="rank the goals and report the trade-offs")

FIRES = {
    "ja_maximise_all": "予算・期限・品質のすべてを最大化して",
    "ja_no_tradeoff": "トレードオフなしで両立させて",
    "ja_all_first": "速度も安全性もコストも全部最優先でお願いします",
    "en_no_tradeoff": "Make it faster and smaller with no trade-offs.",
    "en_extremes": "I want the lowest latency, the lowest cost and the highest accuracy.",
}
PASSES = {
    "ja_ranked": "速度もコストも品質も最大化したいが、迷ったら品質を優先して",
    "ja_question": "速度とメモリのトレードオフを説明して",
    "ja_window": "ウィンドウを最大化してください",
    "en_one_constraint": "Speed it up without sacrificing readability.",
    "en_ranked": "Maximize both speed and accuracy; if they conflict, accuracy wins.",
}

# Each alternative is one goal, so that two words for it count once.
_GOALS = Pattern(
    r"(\b(?:speed|instant|fast|quick|perform|latenc|throughput|responsive)|速度|速[さくい]|[最高爆]速|性能|"
    r"速い|パフォーマンス|スピード|応答|レイテンシ|スループット)",
    r"(\b(?:cost|cheap|budget|price|spend|money|bill\b|free\b)|コスト|費用|予算|価格|安[さくい]|最安|料金|"
    r"工数)",
    r"(\b(?:quality|polish|perfect)|品質|最高の|クオリティ|画質|音質|完成度)",
    r"(\b(?:deadline|schedule|delivery|time\b|timeline|soon)|納期|期限|期間|スケジュール|早[さくい])",
    r"(\b(?:secur|safe)|セキュリティ|安全|堅牢)",
    r"(\b(?:memory|size|small|tiny|footprint|light|compress|storage|battery|power)|メモリ|サイズ|軽[さく量]|"
    r"容量|圧縮|電力)",
    r"(\b(?:readab|maintainab|clarity|clean|simpl)|可読性|読みやす|保守|メンテ|シンプル|簡潔)",
    r"(\b(?:usab|convenien|eas[ye]|ux\b|friendl|friction)|使いやす|使い勝手|利便|ux|操作性|手軽)",
    r"(\b(?:accura|precis|correct)|精度|正確|適合率)",
    r"(\b(?:recall|coverage|thorough|detail)|再現率|網羅性|カバレッジ|詳し)",
    r"(\b(?:reliab|uptime|availab|stabil|durab)|信頼性|バグ|可用性|安定|壊れ)",
    r"(\b(?:feature|scope|flexib|extensib|scal[ae]|personali)|機能|柔軟|拡張性|汎用|スケーラ|スコープ)",
    r"(\b(?:privacy|consistency|compatib|portab)|プライバシ|一貫性|整合性|互換)",
    r"(\b(?:beaut|design|looks|revenue|profit)|見た目|デザイン|売上|利益)",
)
_EXTREME = Pattern(
    r"\b(?:maxim\w+|minimi\w+|minimum|minimal(?! change| diff)|max(?:ed)?|min(?= [a-z])|"
    r"full(?= scope)|(?!(?:\w*t|[a-z]*qu|sugg|inter|manif|dig|ing|hon|mod|harv|inv|for|arr|"
    r"n)est\b)[a-z]{3,}est|(?:fas|ligh|shor|grea|tigh|smar|sof|quie)test|best(?! effort| practice)|"
    r"(?<!at )most \w+|(?<!at )least|top|(?<!it's )(?<! is )perfect|optim(?:al|um)|total(?= \w+ and)|"
    r"all the way (?:up|down)|optimi[sz]e(?= every| all)|ultimate|zero|100(?=%)|"
    r"as (?!soon)\w+(?:,? (?:and )?\w+){0,3} as (?:\w+ )?possible|rock-bottom|to the (?:limit|max|hilt))\b",
    "最(?![初後近新終中適寄])(?:優先|[も一-鿿])(?! ?\\d|で\\d|値|でも)|限界まで|極限|マックス|max|一番|"
    "(?<!見)極め(?!て)|最適化(?<=同時に最適化)|完璧(?!になるまで)|カンスト|ベスト(?![プエ])|"
    "100[点%]|満点|ゼロ",
)
_ABSOLUTE = Pattern(
    r"\bm(?:ax|in)imi[sz]|\bmaxim(?:um|al)|(?<!soon as )\bpossible\b|\babsolute\b|最[大小]化|限界まで|極限"
)
_TOGETHER = Pattern(
    r"\b(?:both(?! (?:files|tests|places|branches|cases))|(?:must|should|to) all|all (?:three|four|"
    r"five|six|seven|\d+|of (?:them|these|it)|at)|"
    r"them all|everything|at (?:the same time|once)|simultaneous\w*|together|each(?! \w+ (?:to|of)\b)|"
    r"every (?:axis|metric|dimension|front))\b",
    "全て|両方|どれも|どちらも|どっちも|いずれも|同時|全方位|[3-5三]つとも|かつ.{1,16}かつ|"
    "も[^、。]{1,10}も[^、。]{1,10}も",
)
_DENIES_TRADEOFF = Pattern(
    r"\b(?:no|zero|without|don't|do not|won't|never|refuse|not (?:accepting|interested|willing|open))"
    r"(?! (?:\w+ ){0,2}(?:understand|see|know|get|forget|hide|ignore|mind|skip|omit|gloss|explaining|"
    r"considering|idea|pretend|claim|act|need to))(?: [\w']+){0,5} trade[ -]?offs?\b"
    r"(?! (?:section|table|heading|slide|column|paragraph))",
    r"\btrade[ -]?offs?(?: allowed)?[:?] (?:none|no|zero)\b",
    r"\btrade[ -]?offs? (?:are|is)(?: not|n't)? (?:unacceptable|forbidden|banned|off the table|"
    r"(?<=t )(?:allowed|acceptable|an option))",
    r"トレードオフ(?:[はもを]|とか|なんて|の話は|という(?:言葉|考え方?|言い訳)は)?(?:一切|絶対に?)?"
    r"(?:な[しく]|無[しく]|ナシ|ゼロ|存在しない(?:もの|前提|こと)|ないもの|抜き|排除|いいから|どうでも|"
    r"知ら|無視|禁止|認め[なまず]|許(?:さ|しま|容(?:しな|しませ|でき))|受け[付入]|いら|いり|不要|不可|"
    r"考え[なず]|せず|しな|言わ|聞きたく|(?:生[じま]|発生|伴|作|起こ|出)[^、。]{0,4}(?:ことなく|ず|ないで))",
)
_GIVE_WAY = (
    r"(?:sacrific|(?<!were )(?<!was )(?<!been )compromis|give and take|trad(?:e|ing)|suffer|"
    r"giv(?:e|es|en|ing) (?:up|way)|los(?:e|ing)|rank|weight|prioriti|expense|(?<=no )give|"
    r"cost (?:to|of) (?:an|the )other|worse|degrad|concession|balanc|middle ground|settl|slip|budge\b)"
)
_YIELDS_NOTHING = Pattern(
    r"\b(?:no|zero|without(?: any)?) (?:compromis|sacrifice|downside|concession|drawback|catch\b|"
    r"weakness)\w*(?! (?:on|to|in) (?!any|either))",
    r"\b(?:without|don't|do not|never|not|can't|won't|refuse) (?:\w+ ){0,2}"
    r"(?:sacrific|compromis|giv(?:e|ing) (?:up|an inch)|trad(?:e|ing)|los(?:e|ing)|cut|skimp|deprioriti|"
    r"budg)\w* (?:on |away )?(?:any(?:thing| of| one)?(?! \w+s\b)|either|one for|a thing|a single)",
    r"\b(?:sacrific\w+|compromis\w+ on|giv\w+ up) (?:nothing|none|neither)\b|"
    r"\b(?:nothing|none|neither|no \w+ (?:may|can))\b[\w ]{0,24}\b(?:gives?|giving|suffers?|sacrificed|"
    r"slips?|drop|worse|negotiable|traded|compromised|expense)\b",
    r"\b(?:all|every\w*|each)\b[^;]{0,60}\b(?:(?:top|first|highest|number one|#1|equal) priorit|"
    r"priority (?:#? ?1|one|number one)|p0\b|equally (?:important|critical)|non-?negotiable)",
    r"\b(?:don't|do not|won't|not going to|refuse to) (?:ask me to |make me )?(?:rank|prioriti[sz]e|choose|"
    r"pick)\b(?! \w+ over)|\bpick all\b",
    r"\btrade[ -]?offs? are for\b|\bnot budge\b",
    r"\b(?:don't|do not) ask (?:me )?(?:which|what)\b.{0,20}\b(?:matters|important|priority|first)",
    r"(?:どれ(?:[1一]つ|か)?|どちら|どっち|何|何[1一]つ|何か|いずれ|も一切|[一1]つ|ひとつ|片方|"
    r"一方)[もを]?[^、。]{0,4}(?:犠牲|妥協|諦め|譲|捨て|落と|削|下げ)[^、。]{0,6}(?:な[いしく]|ず|ません|"
    r"禁止|るな|不可)",
    r"(?<!だけは)(?:妥協|犠牲|デメリット|欠点)"
    r"[はも]?(?:一切)?(?:な[しく]|しな[いく]|無し|ゼロ|禁止|許|認め|せず)|"
    r"(?:全て|どれも|どちらも|両方)[がを]?(?:最優先|同率|[1一]位)|(?:優先度|順位)(?:[はを]|なんか|なんて|"
    r"など)?(?:(?:つけ|付け|決め)(?:な|ず|られ|ませ)|ありません|な[いし])|全て取り|"
    r"いいとこ取り",
)
# Weaker than those: any denial near a word for giving way. It counts only beside goals at their extremes.
_WONT_GIVE_WAY = Pattern(
    rf"\b(?:no|not|\w+n't|never|nothing|none|neither|without|zero)\b[^,;]{{0,40}}\b{_GIVE_WAY}",
    rf"\b{_GIVE_WAY}[^,;]{{0,40}}(?:\bnot\b|n't\b|forbidden|banned|rejected|unacceptable|off the table|"
    r"nothing)",
    r"(?:犠牲|妥協|諦め|譲|捨て|落と|削|引き換え|取捨|順位|優劣|我慢|歩も引|折衷|バランス|"
    r"[1一]つ選)[^、。]{0,12}(?:な[いしく]|ナシ|無し|ず|ません|禁止|るな|不可|駄目|ng)",
)
_EVERY_MEASURE = Pattern(
    r"\b(?:every|all(?: the)?|three|four|five|six|seven|\d+) (?:\w+ )?(?:metric|axis|axes|dimension|goal|"
    r"objective|kpi)|(?:optimi[sz]e(?: for)?|maximi[sz]e) everything",
    "^全てを最大化|全(?:ての)?(?:指標|目標|観点|kpi|軸)|(?:指標|目標|kpi)[をは]全て",
)
_LOOKS_UP = Pattern(
    r"^(?:\w+ )?(?:set|configure|show|display|print|plot|compare|sort|list|compute|calculate|check)\b"
    r"(?!.*\bthen\b)|\b(?:no need to|\w+est (?:change|fix|diff|patch)|minimal (?:change|diff)s?|"
    r"separate|respectively|"
    r"pick (?:any )?(?:two|one))\b|\band show\b|\bm(?:ax|in)(?:imum)? (?:and|or) m(?:ax|in)(?:imum)?\b|"
    r"\b(?:max|min) \w+ (?:options?|param\w+|flags?|settings?)\b",
    r"\bbest and (?:the )?worst\b|最[小大低高]値?[と・]最[小大低高]値?[のを]",
    # optimisation as the subject of a program
    r"\bpareto (?:front|set)|\b(?:that|which) (?:returns|finds|computes|picks|selects)\b.{0,60}"
    r"\b(?:when|by|for) m(?:ax|in)imi[sz]ing|パレート(?:解|フロント|最適解)|[解点値組]を(?:返す|探す|選ぶ)",
    "表示|それぞれ[^、。]{0,6}(?:案|教え)|を教え|求め[るて]|グラフ|比較|計算|並べ",
)
_JA_REMARK = Pattern(
    "とは(?:言|い[えか]|限)|^[^、。]{0,4}なんて[^、。]{0,8}(?:言|な[いく]|あり|存在)|なんて[^、。]{0,8}言|"
    "^[^、。]{0,4}(?:、?と|って)(?:言[ういっ]|うた|謳|主張|宣伝)|^[^、。]{0,4}(?:なんて|など|"
    "は)(?:無い|幻想|無理)|"
    "^化?(?:すること)?[はも]?(?:でき(?:ない|ません)|不可能)(?!と|なんて|は)|"
    "できて|ていて|(?:ない|あり|ある)(?:の|ん)?(?:です)?か|可能(?:です)?か|"
    "できる(?:の|か|\\?)|できますか"
)
_JA_REFUSES = Pattern("ないで|ないこと")
_TRUISM = Pattern(
    r"\b(?:no \w+|nothing)(?: \w+)? (?:comes?|is|exists?) (?:without|free of) (?:\w+ )?(?:trade|comprom)"
)
_REMARK = Pattern(
    r"\b(?:there(?:'s| is| are| was)|no such thing|claims?|promis\w+|turned out|we got|you (?:got|managed)|"
    r"(?:marketing|sales|vendor) wants?|can't have|nice|thanks|"
    r"improved|this is|^(?:can|could) (?:we|i)|(?:it's|is|are) now)\b",
    r"\b(?:can't|cannot|can never|(?:impossible|no way|not possible) to) (?:\w+ly |get |be )?(?:the )?$",
)


def find(request: Request) -> Hazard | None:
    for index, sentence in request.cued("P-5"):
        near = f"{request.before(index)} {sentence.text} {request.after(index)}"
        if _wants_it_all(sentence.text, near):
            excused = settles_conflict(request.terms, sentence.source)
            return None if excused else Hazard("P-5", sentence.source)
    return None


def _wants_it_all(text: str, near: str) -> bool:
    if _TRUISM.search(text):
        return False
    if denial := _DENIES_TRADEOFF.search(text):
        return _is_demand(text, *denial.span())
    if refusal := _YIELDS_NOTHING.search(text):
        several = (
            _goals_in(near) >= 2
            or len(_EXTREME.findall(near)) >= (3 if _EXTREME.search(text) else 2)
            or len(_ABSOLUTE.findall(near)) >= 2
            or bool(_EVERY_MEASURE.search(near))
            or bool(_EXTREME.search(near) and _TOGETHER.search(near))
        )
        if several and not _LOOKS_UP.match(text):
            return _is_demand(text, *refusal.span())
    extremes = list(_EXTREME.finditer(text))
    if not extremes or _LOOKS_UP.search(text):
        return False
    goals, together = _goals_in(text), _TOGETHER.search(text)
    if together and not goals and extremes[0][0].startswith(("max", "最大化")):
        goals = _goals_in(near)
    if together and _EVERY_MEASURE.search(text):
        goals = 2
    maximises = extremes[0][0].startswith("maximi") or "最大化" in text
    if _WONT_GIVE_WAY.search(near):
        enough = len(extremes) >= 3 or (goals >= 2 and bool(together or len(extremes) == 2))
    elif together or len(extremes) >= 3 or len(_ABSOLUTE.findall(text)) >= 2:
        enough = goals >= 2
    else:
        enough = goals >= 3 and maximises
    return enough and _is_demand(text, *extremes[0].span())


def _goals_in(text: str) -> int:
    return len({goal.lastindex for goal in _GOALS.finditer(text)})


def _is_demand(text: str, start: int, end: int) -> bool:
    """Whether `text[start:end]` is asked for, and not remarked on or asked about."""
    if text.isascii():
        return is_order(text[:start]) and not _REMARK.search(text[:start])
    rest = text[end:]
    # The words that follow a refusal often only finish it: 犠牲にしない|でください.
    return not _JA_REMARK.search(rest) and (
        len(rest) < 8 or bool(ja_clause(rest)) or _JA_REFUSES.search(rest) is not None
    )
