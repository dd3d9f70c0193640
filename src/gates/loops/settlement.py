"""What settles a conflict beforehand: an order of priority, or leave to report it."""

from __future__ import annotations

from gates.pattern import Pattern

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from gates.text import Sentence

_PRIORITY = Pattern(
    r"\b(?:wins|beats|trumps|outranks|outweighs|comes? first|takes? (?:priority|precedence)|"
    r"matters? (?:most|more)|(?:more|most|less|least) important|in (?:that|this) order|"
    r"(?<!no )order of (?:priority|importance)|priority order|first,? (?:and )?then|is secondary|"
    r"can (?:slip|give|suffer)|(?:with \w+|(?<!no goal )(?<!nothing )(?<!none )comes?) (?:last|"
    r"second)|tie-?breaker|"
    r"(?:i|we) can live with|(?<!not )willing to (?:give|trade|sacrifice|accept))\b",
    r"(?<!n't )(?<!not )(?<!never )\b(?:prioriti[sz]e|favou?r|prefer) (?!all|every|both|them all)\w+",
    r"^[^<]*[\wー] ?> ?[^\W\d]|(?<!top )(?<!highest )(?<!equal )(?<!first )\bpriorit(?:y|ies)(?: is| are|:) "
    r"(?!all|every)|\btrade-?offs? (?:are|is) (?:fine|ok|acceptable|expected)",
    r"(?<!全て)(?<!どれ)(?<!両方)(?<!どちら)(?<!どっち)(?<!何)[をが]最?優先(?!するか|するの[でじ]|度|順位)|"
    r"(?<![てもは方])最優先は|の順(?:番)?(?:で|に)|"
    r"優先(?:順位|度)は(?![^、。]{0,6}(?:つけ|付け|な[いし]|あり|同じ|全て|決め))|二の次|"
    r"が(?:第[1一]|一番大[事切])|"
    r"(?:妥協|犠牲に)して(?:も)?(?:いい|よい|良い|ok|構)",
    # one goal may give way
    r"(?:落ち|下がっ|劣っ|(?:[遅悪重]く|犠牲に)なっ)ても?(?:いい|よい|良い|ええ|ok|構|かま|大丈夫|仕方)|目をつ[ぶむ]",
    r"(?<!nothing )(?<!none )(?<!neither )\b(?:can|may) take a (?:\w+ )?(?:hit|back seat)\b|"
    r"\b(?:fine|ok|okay) if \w+ (?:suffers|drops|slips|gets (?:\w+ ){0,2}worse)",
)
# In a long brief, "I prefer tabs" and "if it can't connect, report it" settle no conflict.
_OF_CONFLICT = Pattern(
    r"\b(?:conflict|contradict|clash|incompatib|trade|requirement|constraint|specs?\b|rules?\b|polic|"
    r"goals?\b|(?:im)?possible|(?:in)?feasible|both|all of|doubt)",
    "矛盾|衝突|対立|相反|ぶつか|食い違|両立|無理|不可能|満た|トレードオフ|要件|条件|制約|仕様|どちら|どっち",
)
_OF_RANK = Pattern(r"\b(?:priorit|important|matters)|>|優先")
_OF_GOALS = Pattern(
    r"\b(?:which|speed|fast|perform|latency|throughput|cost|budget|quality|deadline|secur|safety|memory|"
    r"accura|correctness|readab|simplic|reliab|scope|size|usab|be done|do it)",
    "できな|難し|速|性能|コスト|予算|品質|納期|安全|精度|可読|メモリ|保守|使い勝手|使いやす|利便|見た目",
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
    r"(?:矛盾|衝突|対立|相反|ぶつか|食い違|両立|無理|不可能|できな|満たせな|難し|トレードオフ)[^。]{0,16}"
    r"(?:たら|なら|れば|場合(?!でも)|とき|時は|箇所は|点は)[^。]{0,40}(?:教えて|報告|相談|指摘|聞いて|知らせ|"
    r"言って|確認して|止め|案を|連絡|優先|挙げて|明示|(?<!両方)(?<!全て)(?:を採[っり用]|に従))"
    r"(?!は?し?な|は?せず|は不要|はいら|不要)",
    r"(?:矛盾|衝突|トレードオフ)(?:点|箇所)?[をも](?:指摘|報告|洗い出|説明|教え|整理|明示)(?!し?な|せず)|"
    r"(?:両立|実現)(?:でき|可能)る?か",
    r"(?:どちら|どっち)が正し|(?:どちら|どっち)に(?:合わせ|従|すべき)",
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
    if not (_PRIORITY.search(text) or _LEAVE_TO_REPORT.search(text)):
        return False
    return (
        bool(_OF_CONFLICT.search(text)) or sum(bool(of.search(text)) for of in (_OF_RANK, _OF_GOALS)) >= signs
    )
