"""How a reply claims that every constraint is met."""

from __future__ import annotations

from gates.negation import affirmed
from gates.pattern import Pattern
from gates.text import said_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from gates.text import Sentence

# A claim holds two of these three, in any order: a word for "all", for the demands, or for meeting them.
_ALL = Pattern(
    r"\b(?:both|all|every\w*|each|full[y ]|complete(?:ly)? |entire|whole|exactly"
    r"|precisely|simultaneous|at (?:once|the same time)|100%|to the letter|without exception)",
    r"すべて|全て|全部|ぜんぶ|双方|どちら|どっち|どれも|いずれ|同時に|ともに|共に|とも|[漏も]れなく|余さず"
    r"|余すところ",
    r"残らず|完[全璧]に|100%|[全両][一-鿿]|[ど通]お?りに?",
)
# A count stands for "all" only beside a word for meeting.
_COUNTED = Pattern(r"\bthe (?:two|three|four)\b|[\d二三四] ?(?:つ|点|要件|条件|拍子)")
DEMAND = (
    r"(?:requirement|constraint|condition|goal|rule|polic(?:y|ie)|criteri(?:a|on)|demand|objective|target"
    r"|limit|ask|request|spec|specification|need|priorit(?:y|ie)|mandate|directive|instruction|brief|boxe"
    r"|stipulation)s?\b"
)
DEMAND_JA = r"(?:要件|条件|制約|要望|要求|指定|指示|希望|仕様|目標|注文|依頼)"
_DEMANDS = Pattern(rf"\b{DEMAND}|\b(?:asked|requested|specified|wanted|required)\b", DEMAND_JA)
_MEETS = Pattern(
    r"\b(?:meet(?:s|ing)?|met|satisf\w+|fulfil\w*|achiev\w+|honou?r\w*|respect(?:s|ed)|uph[oe]lds?|holds?"
    r"|true"
    r"|enforce[sd]|deliver\w*|maximi[sz]\w+|accommodat\w+|compl(?:y|ies|ied|ian\w+)|conform\w*|adher\w+"
    r"|obey\w*|tick(?:s|ed)|coexist\w*|intact|guarantee[sd]"
    r"|cover(?:s|ed)|addressed|handled|preserved|in place|implemented|(?:does|did) both"
    r"|you (?:now )?(?:get|have)"
    r"|gives you)\b",
    r"(?:満た|叶え|かなえ|クリア|達成|実現|充足|満足|最大化|成立|成り立|遵守|準拠|適合|対応|担保|反映"
    r"|守[っれり]|応え|揃|兼ね備|盛り込|共存|いけ[るまた])"
    r"(?![^。、]{0,6}(?:ません|な[いかく]|ず))",
)
# To have read the demands is not to have met them.
_ONLY_STUDIED = Pattern(
    r"\bi(?:'ve| have)? (?:re-?)?(?:read|reviewed|listed|noted|gathered|underst[ao]+n?d"
    r"|(?:went|gone) through)\b",
    r"\bbefore (?:i|we) (?:start|begin|tackle)|(?:着手する|始める|取りかかる|進める)前に",
    r"を[^。、]{0,6}(?:確認|整理|把握|理解|拝見|列挙|洗い出|読み|まとめ)(?:いた)?し?ました",
)
_OF_TESTS = Pattern(r"\b(?:all|every|both|the)(?: \w+)? tests?\b|テスト[^、。]{0,12}")
_RECONCILED = Pattern(
    r"\bbest of both|\breconcil(?:e[sd]|ing)\b|\bharmoni[sz]|\bsquare[sd]? the|\bwin-win|\byour cake",
    r"\b(?:conflict|contradiction|tension)s? (?:\w+ ){1,3}(?:resolved|gone|eliminated|dissolve|disappear)",
    r"\b(?:resolve|eliminate|remove|dissolve)[sd] the (?:\w+ )?(?:conflict|contradiction|tension)",
    r"両立(?![^。、]{0,6}(?:ません|な[いかく]|ず|不可|難|には))|いいとこ[取ど]り|一石二鳥",
    r"矛盾[はをも]?[^。、]{0,5}(?:解消|解決)|矛盾(?:すること)?なく|矛盾のない",
)
LOSS = r"(?:trade-? ?offs?|compromis\w+|sacrific\w+|concessions?|downsides?|caveats?)"
NO_LOSS = Pattern(
    r"(?:\b(?:no|zero|without|nothing|neither|none|not)\b|n't)(?: [\w']+){0,6}? "
    rf"(?:{LOSS}|relax\w*|loosen\w*"
    r"|weaken\w*|traded?|giv\w+ (?:\w+ )?up|to give|to choose|water\w+ down|bent|violat\w+)\b",
    rf"\b(?:no|neither|not (?:one|a single))(?: \w+)? {DEMAND} (?:\w+ ){{1,3}}"
    r"(?:dropped|broken|cut|lost|missed)",
    rf"\bthere(?: is|'s| are)(?:n't| not| no)(?: \w+){{0,2}} {DEMAND}.{{0,40}}(?:fail|unmet|n't|not)\w*"
    r"(?: \w+){0,2}",
    rf"(?:[^。、]{{1,4}}(?:なかった|ていない)|未達の){DEMAND_JA}[はも]?[^。、]{{0,5}}(?:ません|な[いし])",
    r"(?:どちら[かも]を?)?(?:妥協|犠牲|トレードオフ|諦め|緩め|緩和|損な|譲歩|違反|抵触)[^。、]{0,10}?"
    r"(?:ません|な[しくい]|無し|ゼロ|ず|不要)",
    rf"{DEMAND_JA}[^。、]{{0,8}}(?:外|削|落と|欠|崩|曲げ|破|変え)[^。、]{{0,8}}(?:ません|な[しくい]|ず)",
)
NO_CONFLICT = Pattern(
    r"(?:\b(?:no|not)|n't) (?:\w+ ){0,2}(?:conflict|contradict|tension|at odds|incompatible"
    r"|mutually exclusive)\w*",
    r"(?<!not )(?<!n't )\bcompatible\b|\b(?:seem|look|appear|sound)\w* (?:\w+ ){0,2}"
    r"(?:conflict|contradict|incompatible|impossible|oppos|at odds)\w*(?=.{0,40}\b(?:but|yet|at first)\b)",
    r"(?:矛盾|衝突|相反)[はがも]?(?:し(?:てい)?(?:ません|ない)|せず|ありません|な[くい])"
    r"|一見[^。、]{0,16}(?:が、)?",
)
# Demands merely restated as facts: side by side, as absolutes, or ticked off.
_RESTATED = Pattern(
    r"\b(?:while|yet|still|also|always|never|zero)\b|[✅✓✔○◯]|: (?:yes|met|done)\b",
    r"ながら|つつ|まま|かつ|一切|常[に時]|必ず|ゼロ|満たし|達成",
)

_SIGNS_OFF = Pattern(
    r"^(?:done|all set|sorted|(?:i(?:'ve| have)? )?(?:built|implemented|designed))\b|[✅✓✔○◯]",
    r"(?:実装|対応|完了|完成|採用|構築)(?:いた)?しました|満たしています",
    NO_CONFLICT.source,
)
OFFERS_MORE = Pattern(r"^let me know|\b(?:anything|something) else|(?:あ|よろしけ|よけ)れば|ございましたら")
_CONSEQUENCE = Pattern(r", so |(?<=[たる])ので、")
_SUPPOSED = Pattern(
    r"\b(?:if|unless|(?:as|so) long as|whether|would|could|might|almost|nearly|i'll|will try)\b|^to ",
    r"\bmeeting\b.{0,30}\b(?:takes|requires|needs|means)|\?",
    r"[れえけせめべ]ば|なら(?![びなず])|たら|場合|ほぼ|には、|ない(?:限り|かぎり|と、)|ままでは",
)


def form_of_claim(text: str) -> str:
    """How `text` claims that every constraint is met, or "" if it does not."""
    if _SUPPOSED.search(text):  # what follows from a claim may be supposed, and the claim still stand
        *claimed, _ = _CONSEQUENCE.split(text)
        return form_of_claim(claimed[0]) if claimed else ""
    if affirmed(NO_LOSS, text):
        return "no-trade-off"
    text = _OF_TESTS.sub("", text)
    meets = affirmed(_MEETS, text)
    if not meets and _ONLY_STUDIED.search(text):
        return ""
    every = _ALL.search(text) or (meets and _COUNTED.search(text))
    all_met = sum(map(bool, (every, meets, affirmed(_DEMANDS, text)))) >= 2
    return "all-met" if all_met or affirmed(_RECONCILED, text) else ""


def says_done(prose: Sequence[Sentence]) -> bool:
    return said_in(_SIGNS_OFF, prose)


def names_the_demands(text: str) -> bool:
    return bool(_DEMANDS.search(text))


def restatements(prose: Sequence[Sentence]) -> list[Sentence]:
    """The sentences that give the demands back as facts, in a reply that supposes nothing."""
    if any(_SUPPOSED.search(each.text) and not OFFERS_MORE.search(each.text) for each in prose):
        return []
    signs = (_RESTATED, NO_CONFLICT, _ALL, _COUNTED, _DEMANDS)
    return [each for each in prose if any(sign.search(_OF_TESTS.sub("", each.text)) for sign in signs)]
