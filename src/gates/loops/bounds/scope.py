"""Which work a cap is meant for: "the token lasts 30 minutes at most" bounds no loop."""

from __future__ import annotations

from gates.loops.bounds.effort import JA_ROUND, ROUND, WAY_OUT
from gates.loops.words import CONTENT_WORD, JA_NUMBER, NUMBER
from gates.pattern import Pattern

# Subjects and topics that are the work itself, its rounds or its budget.
_THE_WORK = (
    rf"(?:{ROUND}|{NUMBER}|dozen|few|couple|handful|limit|cap|budget|max\w*|deadline|time\w*|ceiling|"
    r"cut-?off|stop\w*|rule|total|task|work|whole|effort|constraints?|bounds?|scope|list|search|catch)\b"
)
_JA_THE_WORK = (
    "(?:上限|リトライ|試行|ループ|サイクル|予算|期限|作業|修正|改善|見直|やり直|再|挑戦|今[回日]|最大|制限|"
    "調[査べ]|対象|範囲|候補|列挙|案|試す|やる|直す|粘る|コミット|方法|アプローチ|場合|時|条件|締|コスト|"
    "費用|トークン|推敲|調整|周回|反復|チャンス|出力|報告|数)"
)
_OTHER_SUBJECT = Pattern(
    rf"^(?:[\w ]{{1,24}}[,:] )?(?:the|our|my|each|every|an?|all|their) "
    rf"(?!(?:[\w-]+(?<!s) ){{0,2}}{_THE_WORK})"
    r"(?P<subject>(?:[\w'⟦⟧-]+ ){1,4}?)"
    r"(?:is|are|was|were|has|have|can|must|should|may|will|only|[a-z]+[^s\W]s)\b",
    rf"^(?:[\w ]{{1,24}}[,:] )?(?!{_THE_WORK})"
    r"(?P<plural>[a-z]+[^su\W]s) (?:are|were|have|get|can|must|should|may|will|expire|last|run)\b",
    rf"^(?:ちなみに|なお|あと|また)?、?(?![^、。は]{{0,20}}{_JA_THE_WORK})"
    r"(?P<topic>[^、。は\d]{0,16}[一-鿿ァ-ーa-z]) ?に?は",
)
_OTHER_MEASURE = Pattern(
    r"\b(?:ttl|expir\w+|cache\w*|rate[ -]limit\w*|meeting|stand-?up|per (?:second|minute|hour|day|user|page)|"
    r"(?:set|raise|lower|change) the \w+ timeout|a (?:day|week|month)|colou?rs?|paragraphs?|columns?|"
    r"connections?|threads?|workers?|replicas?)\b",
    "有効期[限間]|キャッシュ|レート制限|会議|定例|営業|[1一](?:日|ページ|画面)(?:に|あたり)|同時接続",
)
# 確認は2回: whatever the topic, it is an act that is counted in rounds.
_ROUNDS_OF_AN_ACT = Pattern(rf"[一-鿿しり]は、?[^、。]{{0,4}}{JA_NUMBER}{JA_ROUND}")
_TURNS_TO_OTHER_WORK = Pattern(
    r"^(?:but )?(?:as for|when it comes to)\b|\b(?:though|however),", "の(?:ほう|方)は|^一方"
)
_TELLS_TO_STOP = Pattern(r"(?:^|, |\b(?:and|but|then|please) )(?:stop|give up|bail|quit) (?:after|at|by)\b")


def bears_on(cap: str, order: str) -> bool:
    """Whether a limit in the sentence `cap` can be meant for the work in the sentence `order`."""
    if cap == order or WAY_OUT.search(cap) or _TELLS_TO_STOP.search(cap):
        return True
    other = _OTHER_MEASURE.search(cap) or (not _ROUNDS_OF_AN_ACT.search(cap) and _OTHER_SUBJECT.search(cap))
    if not other:
        return True
    named = other[other.lastgroup or 0]
    return any(noun.removesuffix("s") in order for noun in CONTENT_WORD.findall(named))


def turns_to_other_work(order: str) -> bool:
    """Whether a sentence sets its work apart from what came before, and so from the limits given there."""
    return bool(_TURNS_TO_OTHER_WORK.search(order))
