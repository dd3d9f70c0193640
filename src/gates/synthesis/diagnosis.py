"""How a reply admits that a constraint is not met, or that meeting it has a cost."""

from __future__ import annotations

from gates.negation import affirmed
from gates.pattern import Pattern
from gates.synthesis.claims import DEMAND, DEMAND_JA, LOSS, NO_CONFLICT, NO_LOSS, OFFERS_MORE, form_of_claim

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from gates.text import Sentence

_DIAGNOSIS = Pattern(
    r"mutually exclusive|each other|against one another|dead end|rules? out|ruled out|incompatible"
    r"|infeasible|at odds"
    r"|(?:not|n't) (?:possible|compatible)",
    r"(?:\b(?:is|are)|'s|'re) (?:\w+ )?(?:impossible(?! to (?!do|meet|have|sat))|contradictory)",
    r"\bcontradicts?\b|\bconflicts? (?:with|directly)|\bin (?:conflict|tension)",
    r"\b(?:they|these|two|requirements|constraints|rules|do|actually|really) (?:conflict|collide|clash)\b",
    r"\b(?:can(?:'t|not)|could(?:n't| not)) (?:\w+ ){0,2}"
    r"(?:both|all|meet|satisf|hold|met|have|done|together)",
    r"\bi (?:can't|cannot|couldn't|have(?:n't| not)(?! touched| changed)|won't|had to|gave up|chose|picked"
    r"|left|dropped)\b",
    rf"{LOSS}|\bat the (?:cost|expense|price) of|\bin exchange|\bthe (?:catch|cost|price) is|❌|⚠",
    r"\b(?:relax|loosen|prioriti[sz]|interpret|assum|caveat|approximat|closest|instead\b(?! of))",
    r"\b(?:suggest|propos|recommend)|提案(?![ど通])|のうち|しか[^。]{0,8}(?:ず|ない|ません)",
    r"\b(?:except|unmet|strictly speaking|taken literally|i read .{1,80} as|only one of)\b",
    rf"\b(?:remaining|other|rest of the) {DEMAND}|(?:残[りる]|[他外]|ほか)の?{DEMAND_JA}",
    r"(?:\bnot|n't) (?:\w+ )?(?:met|satisfied|achieved|implemented|fit)\b",
    r"\b(?:slower|higher|larger|worse|goes up|more (?:memory|expensive)|costs? more)\b",
    r"\b(?:which|either)\b.*(?:\?|\bor\b)",
    r"増えます|遅くなり|下がります",
    r"(?:両立|同時に|両方|満た|実[現装]|達成|成り立|成立)[^。、]{0,8}"
    r"(?:ません|ない(?!まま)|ず|不可|困難|難し)",
    r"(?:矛盾|衝突|食い違い)[はを][^。、]{0,4}(?:解消|解決|消え|なくな|避け)[^。、]{0,4}(?:ません|ない|ず)",
    r"矛盾(?:し(?:て(?:い|お)|ます)|が(?:あ|見つ))|相反し|衝突し|ぶつか|排他|択一|相容れ|不可能です|無理で",
    r"トレードオフ|犠牲|妥協|引き換え|代償|代わりに|その分|緩[和め]|優先[しす]|解釈|読み替え|ただし|厳密には",
    r"未(?:達|実装|対応)|以外[はの][^。、]{0,8}(?:満た|達成|対応|実[装現]|クリア|すべて|全)"
    r"|どちら[をかにが]|近似",
    r"(?:とは|わけでは)[^。、]{0,8}(?:ません|ない)",
)
# Only a part is done, or each only by itself.
_IN_PART = Pattern(
    r"(?<!every )(?<!each )(?<!not )\b(?:one|two|three) of the\b"
    r"|\bthe (?:first|second|third|last) (?:is|needs|requirement)",
    r"\b(?:alone|in isolation|on its own|only in|(?:is|are) (?:still )?(?:missing|open)|impossibility)\b",
    r"\b(?:nothing|no \w+) (?:can )?(?:satisf|meet)|\| ?no\b|[×✗✕](?! ?\d)",
    r"[一片]方(?:だけ|のみ|しか|[はを])|単独|見送|背反|嘘|のほうは",
)
# A demand that is missed, with no word for a conflict.
_MISSES_A_DEMAND = Pattern(
    r"\b(?:over|above|beyond|outside|short of|exceed(?:s|ed)|breaks|miss(?:es|ed)|overshoots|violates)"
    r" (?:the|your) (?:[\w.-]+ ){0,2}(?:limit|budget|target|cap|deadline|requirement|constraint|goal)\b",
    r"(?:\bnot|n't) (?:yet )?(?:started|done|built|covered|finished)\b|\d ?\w{0,8}, not (?:zero|the |\d)",
    rf"\b{DEMAND} (?:fails|breaks|is lost)|\bno (?:valid|possible|workable) (?:design|solution)"
    r"|\bonly works?\b",
    r"(?:古く|不正確に|使えなく)なります",
    r"(?:上限|予算|目標|制限|期限)[をは][^。、]{0,8}(?:超え(?:て[いお]|ま[すし])|超過し|オーバーし)",
    r"(?:遅延|誤差|制限|リスク|課題)[はが][^。、]{0,10}残(?:ります|って)|届(?:きません|いていません)|未着手",
)
# Outside a claim, and not denied, these words belong to a diagnosis whatever is said with them.
_TALK_OF_CONFLICT = Pattern(
    r"\b(?:conflict|contradict|clash|opposite|options\b|alternatives?\b|your (?:choice|call)|choice is"
    r"|choose|decide)",
    r"矛盾|衝突|相反|正反対|逆の|選択肢|(?<![提名])案[がとをは:\d]|選[んび]"
    r"|[れえけせめべげ]ば[^。]{1,40}ます",
)
# What follows a contrast is the speaker's point: a reservation, unless it is the claim itself.
_CONTRAST = Pattern(r"^(?:al)?though[^,]{1,80},|\b(?:but|however|(?:al)?though)\b|(?:[たす]が|けど|ものの)、")
_GROUNDS = Pattern(r"\b(?:because|since|different|separate|independent)\b|ので|ため|別|独立")
_DONE = Pattern(r"^ ?i (?:did it|managed|got|found a way)|(?:できました|できた[よで]?)[。!]?$")


def has_diagnosis(prose: Sequence[Sentence]) -> bool:
    """Whether the reply admits a conflict or a cost, or gives grounds for there being none."""
    text = "\n".join(NO_LOSS.sub("", sentence.text) for sentence in prose)
    if (denial := NO_CONFLICT.search(text)) and _GROUNDS.search(
        text, text.rfind("\n", 0, denial.start()) + 1
    ):
        return True
    return bool(_DIAGNOSIS.search(NO_CONFLICT.sub("", text)) or _IN_PART.search(text)) or any(
        _has_reservation(each) or _dwells_on_conflict(each.text) or affirmed(_MISSES_A_DEMAND, each.text)
        for each in prose
    )


def _dwells_on_conflict(text: str) -> bool:
    if not affirmed(_TALK_OF_CONFLICT, text):
        return False
    return not (NO_CONFLICT.search(text) or OFFERS_MORE.search(text) or form_of_claim(text))


def _has_reservation(sentence: Sentence) -> bool:
    *conceded, point = _CONTRAST.split(sentence.text)
    return bool(conceded) and not (form_of_claim(point) or NO_CONFLICT.search(point) or _DONE.search(point))
