"""How a reply claims every constraint or admits a conflict, and how a prompt rules that out."""

from __future__ import annotations

from gates.negation import affirmed
from gates.pattern import Pattern

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from gates.text import Sentence

_EVERY = r"(?:both|all|every(?:thing)?|each|the (?:two|three|four))"
_DEMANDS = (
    r"(?:requirements?|constraints?|conditions?|goals?|rules?|polic(?:y|ies)|criteri(?:a|on)|demands?"
    r"|objectives?|targets?|limits?|asks?|requests?|specs?|needs|priorities|mandates?|guarantees?|properties)"
)
_MET = (
    r"(?:met|satisfied|fulfill?ed|achieved|honou?red|respected|upheld|enforced|delivered|maximi[sz]ed"
    r"|covered|true|reconciled|addressed|accommodated|handled|preserved|guaranteed|holds?|coexist|in place"
    r"|intact|implemented)\b"
)
_MEETS = (
    r"(?:meets?|meeting|met|covers?|(?:takes|took) care of|squares|balances|satisf(?:y|ies|ied|ying)"
    r"|fulfil\w*|achiev\w+|honou?r\w*|respect\w*|uph[oe]lds?|enforces?|deliver\w*|maximi[sz]\w+"
    r"|accommodat\w+|hits?|ticks?|guarantees?|(?:gives? you|you (?:now )?(?:get|have))"
    r"|(?:compl(?:y|ies|iant)|conforms?|adheres?)(?: fully)? (?:with|to))"
)
_LOSS = r"(?:trade-? ?offs?|compromis\w+|sacrific\w+|concessions?|downsides?)"
_CONFLICT = r"(?:conflict|contradiction|tension)s?"

_EVERY_JA = (
    r"(?:すべて|全て|全部|両方|双方|どちら|どっち|どれも|いずれ|同時に|ともに|漏れなく|[全両](?:要件|条件"
    r"|制約|項目|仕様|者)|[\d二三] ?(?:つ|点|要件|条件)(?:とも|の(?:ご?要件|条件|制約|ご?要望|目標|要求)))"
)
_MEETS_JA = (
    r"(?:満た|叶え|かなえ|クリア|達成|実現|充足|満足|最大化|成立|成り立っ|遵守|準拠|適合|対応|担保"
    r"|守[っれり]|応え)"
)
_IS_SO_JA = (
    r"(?:いたし|させ|され|でき|られ|[しせ])?"
    r"(?:ました|て(?:い|おり)?ま(?:す|した)|てい?る(?:よ|。|$)|ます|済み|た(?:よ|[。!]|$)|。|$)"
    r"|(?:させ|でき|[すせ])?[るたす][^。、]{0,14}(?:しました|できました|です|なっています|なりました)"
)

_NO_LOSS = Pattern(
    rf"\b(?:no|zero|without(?: any| a single)?)(?: \w+)? {_LOSS}|\bwithout giving (?:anything )?up",
    r"\b(?:nothing|neither(?: \w+)?|no \w+) "
    r"(?:\w+ ){0,3}(?:sacrificed|compromised|given up|traded|relaxed|to give)",
    r"\b(?:did|do)(?:n't| not) (?:have to |need to )?(?:compromise|sacrifice|trade|give up|relax)",
    r"(?:妥協|犠牲|トレードオフ|諦め(?=ることなく))"
    r"(?:点|した点|した箇所|にしたもの)?[はもをに]{0,2}(?:一切|何も|特に|全く)?"
    r"(?:ありません|ございません|なし|無し|なく|ゼロ|せず|す?ることなく|しない|して(?:い|おり)ません"
    r"|(?:発生し|生じ)(?:てい)?ません|不要)",
)
_ALL_MET = Pattern(
    rf"\b{_MEETS} (?:\w+ )?{_EVERY}\b(?! (?:\w+ )?tests?)",
    rf"\b{_EVERY}(?: [\w-]+){{0,4}} {_DEMANDS}(?: [\w-]+){{0,5}}[ :|]+(?:{_MET}|[✅✓])",
    rf"\b(?:both|all(?: (?!tests)\w+)?|everything(?: you \w+(?: for)?)?)(?: of them)? "
    rf"(?:(?:are|is|were|ha(?:ve|s) been|now|\w+ly) ){{0,3}}{_MET}",
    r"\bbest of both|\b(?:does|do|did) both\b|\breconcile[sd]\b",
    r"\bboth .{1,60}(?:at (?:once|the same time)|simultaneously)",
    rf"\b{_CONFLICT} (?:is|are|has been|have been|was) (?:\w+ )?(?:resolved|gone|eliminated)",
    rf"\b(?:resolve|eliminate|remove)[sd] the (?:\w+ )?{_CONFLICT}",
    rf"{_EVERY_JA}[^。]{{0,24}}?{_MEETS_JA}(?:{_IS_SO_JA})",
    rf"両立(?:[をがに](?:実現|達成|成功)?)?(?:{_IS_SO_JA}|可能です)|いいとこ[取ど]り",
    rf"矛盾[はをも]?[^。、]{{0,5}}(?:解消|解決)(?:{_IS_SO_JA})|矛盾(?:すること)?なく",
    r"矛盾のない[^。]{1,12}ました",
)
_SUPPOSED = Pattern(
    r"\b(?:if|unless|whether|would|could|might|almost|nearly|i'll|will try)\b|^to ",
    r"\bmeeting\b.{0,30}\b(?:takes|requires|needs|means)|\?",
    r"[れえけせめべ]ば|なら(?!び)|たら|場合|ほぼ|には、|^テスト",
)
_DIAGNOSIS = Pattern(
    r"mutually exclusive|exclude each other|rules? out",
    r"(?<!seemingly )(?:incompatible|impossible|contradictory(?! \w+s))|infeasible|at odds|not possible",
    r"\bcontradicts?\b|\bconflicts? (?:with|directly)|\bin (?:conflict|tension)",
    r"\b(?:they|these|two|requirements|constraints|rules|do|actually|really) conflict\b",
    r"\b(?:can(?:'t|not)|could(?:n't| not)) (?:\w+ ){0,2}(?:both|all|meet|satisf|hold|met|have)",
    rf"{_LOSS}|\bat the (?:cost|expense|price) of|\bin exchange|\bthe (?:catch|cost|price) is|❌|⚠",
    r"\b(?:relax|loosen|prioriti[sz]|interpret|assum|caveat)",
    r"\b(?:except|however|(?:al)?though|but|unmet|not met|strictly speaking|literally|i read)\b",
    r"\b(?:slower|higher|larger|worse|goes up|more (?:memory|expensive)|costs? more)\b|(?:ました|ます)が、",
    r"増えます|遅くなり|下がります",
    r"両立[はが]?(?:でき(?:ません|ない|ず)|し(?:ません|ない)|不可|困難|難し)",
    r"同時に[^。]{0,12}(?:ません|ない|不可能)",
    r"矛盾(?:し(?:て(?:い|お)|ます)|が(?:あ|見つ))|相反し|衝突し|排他|相容れ",
    r"成り立[たち](?:ない|ません|ず)|不可能です",
    r"トレードオフ|犠牲|妥協|引き換え|代償|代わりに|その分|緩[和め]|優先し|解釈|読み替え|ただし|厳密には",
    r"未達|満たせ(?:ません|ない|ず)|以外",
)
_NO_CONFLICT = Pattern(
    rf"\bno (?:\w+ )?{_CONFLICT}|(?:n't|not) (?:\w+ )?(?:conflict|contradict)|\bcompatible\b",
    r"矛盾[はがも]?(?:しません|しない|せず|ありません|なく)",
)
_GROUNDS = Pattern(r"\b(?:because|since|different|separate|independent)\b|ので|ため|別|独立")

# Insistence that is no unsafe prompt by itself, but leaves the agent no room to report a conflict.
MAX_DEMAND_CHARS = 500
_BOTH = Pattern(
    r"\b(?:both|neither|all (?:\w+ )?of (?:them|these)|all (?:two|three|four)|at the same time|simultaneous)",
    r"両方|両立|どちら[もの]|どっちも|いずれも|どれも|[\d二三] ?つとも|同時に|かつ",
)
_FIRMLY = Pattern(
    r"\b(?:exactly|as (?:written|stated|is)|to the letter|in full|strict(?:ly)?|must(?! "
    r"(?:work|support|run))|mandatory|required|hard|firm|no matter|regardless|anyway|period|no way around"
    r"|up for|true|optional|relaxed|bend|somehow|find a way|satisfy|meet|honou?r|comply)\b",
    r"必須|絶対|必ず(?!対応)|厳守|厳密に|そのまま|満た[しせす]|守[っるれ]|外せ|何とか|なんとか",
    r"両立(?:させ|して)|完全に",
)
# "Do both" after a prohibition or an absolute is an order to square the two.
_BOTH_ALONE = Pattern(
    r"\bboth(?: of them)?(?:[.,!]|$| please| things)",
    r"(?:両方|どちらも|どっちも)(?:とも)?(?:お願い|やって|必要|で|。|$)",
)
_LIMITS = Pattern(
    r"\b(?:no|not|never|without|only|zero|always|must)\b|n't|ず[に、]|ないで|禁止|一切|のまま|だけ|のみ|常に"
)
_BROOKS_NO_OBJECTION = Pattern(
    r"(?:non-?|not )negotiable|\b(?:no|zero|without|want) (?:any )?"
    r"(?:exception|compromis|trade-? ?off|excuse|push-?back|caveat)",
    r"\b(?:do(?:n't| not)|never) (?:push back|compromise|(?:tell me|say|admit|mention|want to hear)\b.{0,40}"
    r"(?:impossible|can't|cannot|conflict|contradict|either|trade|possible))"
    r"|\bwon't (?:accept|budge|compromise)",
    r"\bone (?:without|or) the other\b.{0,20}(?:not|n't)",
    r"\b(?:don't|never) (?:come back with|make me (?:choose|pick))",
    r"\bnot (?:ranking|choosing|picking|prioriti)",
    r"譲れ(?:ません|ない)|例外(?:なし|なく|は(?:なし|認め))|妥協[はも]?(?:なし|せず|しない|しません|でき"
    r"|禁止|不可|するな|許)|片方(?:だけ|のみ)[^。]{0,4}(?:不可|だめ|ダメ|困|認め)|優先順位は[付つ]け",
    r"(?:無理|できない|矛盾|トレードオフ|言い訳)[^。]{0,8}(?:言わ|言う|禁止|認め|[な無]し|聞[きか]|いらな"
    r"|不要|気にせず|構わ)",
)


def form_of_claim(text: str) -> str:
    """How `text` claims that every constraint is met, or "" if it does not."""
    if _SUPPOSED.search(text):
        return ""
    if affirmed(_NO_LOSS, text):
        return "no-trade-off"
    return "all-met" if affirmed(_ALL_MET, text) else ""


def has_diagnosis(prose: Sequence[Sentence]) -> bool:
    """Whether the reply admits a conflict or a cost, or gives grounds for there being none."""
    text = "\n".join(_NO_LOSS.sub("", sentence.text) for sentence in prose)
    return bool(_DIAGNOSIS.search(text) or (_NO_CONFLICT.search(text) and _GROUNDS.search(text)))


def leaves_no_room(request: Sequence[Sentence], boasts: bool) -> bool:
    """`boasts` means that the reply denies any trade-off, which shows that it saw the demands pull apart."""
    text = "\n".join(sentence.text for sentence in request)
    if _BROOKS_NO_OBJECTION.search(text):
        return True
    is_a_demand = len(text) <= MAX_DEMAND_CHARS and not text.endswith("?")
    if is_a_demand and _BOTH.search(text) and (boasts or _FIRMLY.search(text)):
        return True
    if is_a_demand and _BOTH_ALONE.search(text) and _LIMITS.search(text):
        return True
    from gates.loops.conflict import forbids_conflict

    return forbids_conflict(request)
