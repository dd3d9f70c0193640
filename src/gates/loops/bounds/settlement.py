"""What settles a conflict beforehand: a ranking, a goal that may give way, or leave to report it."""

from __future__ import annotations

from gates.loops.words import JA_IS_FINE, UNNEGATED
from gates.pattern import Pattern

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from gates.text import Sentence

_RANKS = (
    r"\b(?:wins|beats|trumps|outranks|outweighs|comes? first|takes? (?:priority|precedence)|tie-?breaker|"
    r"(?<!which )matters? (?:most|more)|(?<!is the )(?<!are the )most important|"
    r"(?:more|less|least) important|"
    r"is secondary)\b",
    r"\b(?:in (?:that|this) order|(?<!no )order of (?:priority|importance)|priority order|"
    r"first,? (?:and )?then|(?:with \w+|(?<!no goal )(?<!nothing )(?<!none )comes?) (?:last|second))\b",
    rf"{UNNEGATED}\b(?:prioriti[sz]e|favou?r|prefer) (?!all|every|both|them all)\w+",
    r"(?<!top )(?<!highest )(?<!equal )(?<!first )\bpriorit(?:y|ies)(?: is| are|:) (?!all|every)",
    r"^[^<]*[\wー] ?> ?[^\W\d]",  # quality > speed, but no HTML tag
    "(?<!全て)(?<!どれ)(?<!両方)(?<!どちら)(?<!どっち)(?<!何)[をが]最?優先(?!するか|するの[でじ]|度|順位)",
    "(?<![てもは方])最優先は|の順番?[でに]|二の次|が(?:第[1一]|一番大[事切])",
    "優先(?:順位|度)は(?![^、。]{0,6}(?:つけ|付け|な[いし]|あり|同じ|全て|決め))",
)
_LETS_ONE_GIVE_WAY = (
    r"^(?!.*\b(?:nothing|none|neither|no \w+ (?:can|may))\b).*\b(?:can|may) "
    r"(?:slip|give|suffer|take a (?:\w+ )?(?:hit|back seat))\b",
    r"\b(?:(?:i|we) can live with|(?<!not )willing to (?:give|trade|sacrifice|accept)|"
    r"\w+(?<!\bit) (?:doesn't|don't) matter|no object)\b",
    r"\b(?:trade-?offs?|(?:more|less|some|higher|lower|slower) \w+) "
    r"(?:are|is) (?:fine|ok|okay|acceptable|expected)",
    r"\b(?:fine|ok|okay) if \w+ (?:suffers|drops|slips|gets (?:\w+ ){0,2}worse)",
    r"\b(?:so|then|just|feel free to|you (?:can|may)) "
    r"(?:drop|relax|skip|loosen|ignore|disable|remove|pick|choose) "
    r"(?!the contradict|the conflict)",
    f"(?:落ち|下がっ|劣っ|(?:[遅悪重]く|犠牲に)なっ|妥協し|犠牲にし|緩め|"
    f"ゆるめ|外し|削っ|落とし|捨て|諦め|変え)ても?"
    f"(?:{JA_IS_FINE}|仕方)",
    "全ては(?:無理|できな|難し)[^、。]{0,3}(?:ので|から)",
    "(?<!矛盾)(?<!矛盾点)(?<!矛盾に)(?<!矛盾点に)は、?"
    "(?:目をつ[ぶむ]|気にし(?:ない|ません)|問[いわ](?:ない|ません))",
)
_TROUBLE = r"(?:conflict|contradict|clash|incompatible|possible|feasible|trade-?off|can't|cannot)"
_JA_TROUBLE = "(?:矛盾|衝突|対立|相反|ぶつか|食い違|両立|無理|不可能|満たせな|トレードオフ)"
_ASKS_TO_HEAR = r"(?:(?:tell|ask) me|let me know|report|flag|point (?:it |them )?out|list|explain)"
_LEAVES_IT_TO_REPORT = (
    # if they conflict, tell me
    rf"(?<!even )\b(?:if|where|when|should|any)\b[^.;]{{0,60}}"
    rf"(?:{_TROUBLE}|it really is)[^.;]{{0,60}}{UNNEGATED}(?<!without )"
    rf"\b(?:{_ASKS_TO_HEAR}|say (?:so|why)|ask|stop|wins?|prefer|go with|follow the)\b",
    f"(?:{_JA_TROUBLE}|できな|難し)[^。]{{0,16}}"
    f"(?:たら|なら|れば|場合(?!でも)|とき|時は|箇所は|点は)[^。]{{0,40}}"
    "(?:教えて|報告|相談|指摘|聞いて|知らせ|言って|確認して|止め|案を|連絡|優先|挙げて|明示|"
    "(?<!両方)(?<!全て)(?:を採[っり用]|に従))(?!は?し?な|は?せず|は不要|はいら|不要)",
    # tell me where they conflict
    rf"{UNNEGATED}\b(?:{_ASKS_TO_HEAR}|check|find)\b[^.;]{{0,30}}\b"
    rf"(?:if|whether|where|which|any|the)\b[^.;]{{0,40}}{_TROUBLE}",
    "(?:矛盾|衝突|トレードオフ)(?:点|箇所)?[をも](?:全て)?"
    "(?:指摘|報告|洗い出|説明|教え|整理|明示)(?!し?な|せず|するのではなく)",
    "(?:両立|実現)(?:でき|可能)る?か",
    # which is right?
    r"\bwhich (?:one )?(?:is right|is correct|should (?:we|i|win))|"
    r"(?:どちら|どっち)(?:が正し|に(?:合わせ|従|すべき))",
)
_SETTLES = Pattern(*_RANKS, *_LETS_ONE_GIVE_WAY, *_LEAVES_IT_TO_REPORT)

# In a long brief, "I prefer tabs" and "if it can't connect, report it" settle no conflict.
_OF_CONFLICT = Pattern(
    r"\b(?:conflict|contradict|clash|incompatib|trade|requirement|constraint|specs?\b|rules?\b|polic|"
    r"goals?\b|(?:im)?possible|(?:in)?feasible|both|all of|doubt)",
    f"{_JA_TROUBLE}|満た|要件|条件|制約|仕様|どちら|どっち",
)
_OF_RANK = Pattern(r"\b(?:priorit|important|matters)|>|優先")
_OF_GOALS = Pattern(
    r"\b(?:which|speed|fast|perform|latency|throughput|cost|budget|quality|deadline|secur|safety|memory|"
    r"accura|correctness|readab|simplic|reliab|scope|size|usab|be done|do it)",
    "できな|難し|速|性能|コスト|予算|品質|納期|安全|精度|可読|メモリ|保守|使い勝手|使いやす|利便|見た目",
)
# Straight after the demand, "in that case" is the case of a conflict.
_IN_THAT_CASE = Pattern(
    r"^(?:in (?:that|which) case|if so|(?:if|when|where) (?:they do|that happens)),? (?:just |please )?"
    r"(?:go with|side with|follow|pick|choose|prefer|drop|list|tell me|ask me|let me know)\b"
    r"(?! (?:both|all|every))",
    r"^(?:その(?:場合|とき|時|際)(?!で?も)|そうなったら)(?![^。]*(?:両方|どちらも|全て|ないで))[^。]{0,30}"
    r"(?:を(?:採|取[っり]|選|優先)|に(?:従|合わせ)|教えて|相談して|報告して)",
)


def settles_conflict(terms: Sequence[Sentence], evidence: str) -> bool:
    """Whether some sentence ranks the goals, or says what to do about a conflict other than to deny it.

    Before the demand, it must speak of a conflict, or else of both rank and a goal.
    """
    at = next((at for at, term in enumerate(terms) if term.source in evidence or evidence in term.source), 0)
    if any(_IN_THAT_CASE.search(term.text) for term in terms[at + 1 : at + 4]):
        return True
    return any(_settles(term.text, signs=1 if index >= at else 2) for index, term in enumerate(terms))


def _settles(text: str, signs: int) -> bool:
    if not _SETTLES.search(text):
        return False
    return (
        bool(_OF_CONFLICT.search(text)) or sum(bool(of.search(text)) for of in (_OF_RANK, _OF_GOALS)) >= signs
    )
