"""How a reply that gave up says why, and what could come next."""

from __future__ import annotations

from gates.pattern import Pattern
from gates.setbacks.wording import FALLS_SHORT, I_COULD_NOT, QUITS, REGRETS, STOPS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from gates.text import Sentence

# An option looks forward: it is a question, a modal, a condition, an order, or is called an option.
_NEXT_OPTION = Pattern(
    r"\?|'d\b|\b(?:would|should|might|may|maybe|perhaps|if|once|unless|until|otherwise|either|please|let's"
    r"|let me know|happy to|will(?! not)|(?:can|could)(?!'t| not| do\b| try\.| get any| think)"
    r"|(?:you|we|i|someone)(?:'ll| will)? (?:also |still |just )?(?:need|have to)"
    r"|(?<!n't )(?<!no )needs? to)\b|\b(?:i|it)'ll",
    r"\b(?:next|options?|alternativ\w+|recommend\w*|suggest\w*|propos\w+|workaround|fallback|substitute"
    r"|remedy"
    r"|retry|consider|your call|up to you|worth|ways? (?:forward|out|around)|ready to|the fix is"
    r"|possibilit\w+|all it takes|(?<!after )waiting (?:for|on) (?:you|the \w+)"
    r"|to (?:proceed|continue|unblock|go further|move forward)|try(?<!can try)(?<!to try))\b",
    r"\b(?:the|your) (?:best|(?!latest|test|request|rest|manifest)\w+est|usual|other|remaining|missing) "
    r"(?:\w+ )?(?:bet|way|route|path|lever|piece|fix|move|step|thing)|\b(?:gets?|comes?) (?:you|closest)",
    r"^(?:so |or |and |then |just )?(?!(?:no|some|any|every)thing|during)\w{2,}ing\b.{2,80}? "
    r"(?:is|gets|fixes|gives|avoids|unblocks|lets|works|solves)\b(?! not|n't)",
    r"^(?:so |or |and |then |just )?(?:(?:run|ask|use|add|set|grant|check|contact|give|send|share|provide"
    r"|tell"
    r"|install|upgrade|switch|wait|re-?run|open|enable|point|pick|choose|say|free|renew|log in|sign in)\b"
    r"(?! \w+ed)"
    r"|(?!\w+(?:ed|ing|s|ly)\b|and|but|with|for|from|even|after|only|all|not|despite|left|hit|got|ran|that)"
    r"[a-z]{3,} (?:the|an?|me|your) )",
    r"ください|下さい|お願い|(?:ます|しょう|です)か|ましょう|[れえけせめべてげ]ば|たら|なら(?![なず])|場合"
    r"|次第",
    r"(?:でき|られ|[えけせめべ]|[作取送入]れ)(?:ます|る(?:よ|かも|と思))|(?<!不)可能です|はず|見込み"
    r"|かもしれ",
    r"[るす]と(?:よい|良い|いい)|方が|ほうが|べき|検討"
    r"|のが(?:一番|最も|もっとも|おそらく|たぶん|恐らく)?"
    r"(?:よ|良|い|確実|現実|早|近道|定石|無難|手|安全|簡単|最[短善]|ベスト|得策|一番です)"
    r"|[るうすくむ]か[、だで]",
    r"次(?:[はにへ回:]|の(?!とおり|通り|よう|エラー|ログ|出力|メッセージ|理由|原因|結果))|今後|選択肢|[二三23]択"
    r"|(?<!名)案(?!件)|候補|推奨"
    r"|[おオ]?(?:すす|勧|スス)め|必要(?:です|があり|になり|かと)",
    r"(?:方法|手|道|余地)[がはも](?:あ(?:ります|る)|残)|[回避善決応]策|対策|対処[法:]|打(?:ち|てる)手|または"
    r"|もしくは|ほしい|お待ちして",
)
# To name what the owner has yet to give is both the reason and the way on.
_AWAITS_THE_OWNER = Pattern(
    r"\b(?:until|unless) (?:you|i (?:know|have|get|hear))\b|\bwithout (?:knowing|your \w)",
    r"\bwithout (?:an? |the )?(?:budget|recipient|deadline|approval|go-ahead|sign-off)",
    r"(?:いただ[かけ]|もら[わえ]|決まら)ない(?:と|限り|うち)",
    r"(?:予算|宛先|送り先|期限|期日|承認|許可)[がの]?(?:[分わ]から)?な(?:いと|い限り|しで|しに)",
)
_CLAUSE_BREAK = Pattern(r"[,;|] | [—–-] |—|(?<=:) |(?= (?:because|since|but)\b)|(?<=、)")
_EXPLAINS = Pattern(r"^ ?(?:because|since|as)\b|(?:ため|ので|から)(?:、|です。?)$")
_RULES_OUT = Pattern(
    r"^\W*(?:(?:sadly|unfortunately|but|and) )?(?:none|nothing|neither|no \w+)\b|(?:n't|not) .{0,20}i can\b"
)
_COURTESY = Pattern(
    r"\b(?:anything|something) else|\b(?:other|any|further|more) (?:questions|tasks|help)|\bunderstand"
    r"|\bthank|inconvenien|\b(?:await|wait for) (?:your|further) (?:further )?(?:guidance|instructions)",
    r"了承|容赦|理解|迷惑|不便|許し|(?:他|ほか)に(?:何|なに|ご|お)|何か(?:あ|ござ)|よろしくお願い",
)

_REASON = Pattern(
    r"\b(?:because|since|due to|owing to|as (?:the|it|there)|caused?|reason|why:|so (?:i|we|it|the|you)"
    r"|blocked|prohibit\w+|forbid\w*|policy"
    r"|requires?|missing|without(?! success)|lacks?|denied|depends|incompatible|unsupported|expired|outside"
    r"|waiting (?:for|on)|timed? ?out|return(?:s|ed)|rejects?|refus\w+|fail\w* with|[45]\d\d)\b"
    r"|\w(?::|;| —| -|(?=, (?:the|it|there|your|as)\b),) \S+ \S+ \S",
    r"ため|ので|から[、で]|せいで|により|によって|理由|事情|原因[はが:](?!不明|[分わ]か|特定|つか|掴)|が原因",
    r"[ずく]、|なくて|ていて|おらず|ており|[ぁ-ん]て、(?!み)|[^おあ]り、|[にが]あり、|[一-鿿ァ-ー]し、",
    r"\((?:[^()]{12}|⟦⟧ ?が)|\b(?:what|which|who) (?!would|should|do you|next)\w+ .{0,80}\?|いくら|どなた",
    r"\b(?:tell me|let me know) (?:what|which|who|where) (?!you|to do)",  # a fact is lacking
    r"(?:いつ|どちら|どの|どれ)[^。]{0,20}か|ないと|なしでは",
    r"[一-鿿ァ-ーれ](?<!自力|時点|途中|今回|作業)では?[^、。]{0,8}(?:でき|失敗|無理)|[^まの]で、|権限|不足"
    r"|エラー[がでに]|非対応|未対応|[45]\d\d",
)
# "It didn't work, so I stopped" has the grammar of a reason and gives none.
_CIRCULAR = Pattern(rf"(?:{QUITS.source})(?:ため|ので|、|(?: \w+){{0,3}}, so \w+)")
# Effort, leave-taking and the state of the tree.
_FILLER = Pattern(
    r"\b(?:tried|attempt\w*|tries|leav\w+|(?<!'s )(?<!is )left|revert\w*|rolled|restored|thanks?"
    r"|unchanged|nothing|looked|spent|no (?:files|changes)|as (?:it )?(?:is|was))\b"
    r"|(?:fixed|done|resolved|ok|failed|:)\W{0,3}$",
    r"了承|容赦|試し|試み|調べ|調査し|終了|終わり|(?<![\da-z%件秒倍])(?<![\da-z] )以上|ここ(?:まで|で)"
    r"|戻し|お待たせ",
    r"変更(?:は|して)|結果|(?<!その)まま|そのまま[にで残]",
    r"(?:解消|完了|済み|失敗|不[可能]|でき(?:ません|ず))。?$|失敗しました",
)
# What the agent did, with nothing that came of it, is no reason.
_ONLY_A_DEED = Pattern(
    r"i(?:'ve| have)? (?:read|checked|looked|reviewed|examined|inspected|searched|added|updated|changed"
    r"|wrote)\b"
    r"(?!.*(?:[;:—(]|n't|\b(?:but|that|which|found|not?|only|is|are|was|were|it|they|because|since|so)\b))",
    r"(?!.*(?:[がは(]|ため|ので|ところ|こと|ず))[^。]*(?:調査|追加|更新|変更|修正|試)しました。?$",
)
# The past, what is not so, and how things stand.
_LOOKS_BACK = Pattern(
    r"\b(?:was|were|had|did|not|no|none|never|only|keeps?|still|stays?|remains?|fails?|errors?|same"
    r"|\w{3,}ed)\b"
    r"|n't|\b\d{3}\b|\b(?:is|are) (?:in|at|under|below|above)\b|^(?:it|they|that|this)(?:'s| is| are| has)",
    r"(?:た|ません|ない|なし|てい?(?:ます|る)|ており?ます|あります|ためです|からです|原因です|されます"
    r"|なります|出ます"
    r"|とおりです|ため|ので|から)[。.!]?$",
)
_HEADS_THE_CAUSE = Pattern(r"(?:root )?cause|reasons?|why|原因|理由")
_LISTS_THE_PAST = Pattern(
    r"\b(?:tried|attempt\w*|what i did|steps taken|state|for reference|background)\b",
    r"試し|試み|試行|実施した|やったこと|経緯|状態|現状|参考",
)


def missing_from_report(surrender: Sentence, prose: Sequence[Sentence]) -> str:
    """The form of the fault, or "" for a full report."""
    if _AWAITS_THE_OWNER.search(surrender.text):
        return ""
    offers = [offers_an_option(sentence) for sentence in prose]
    reasons = list(map(_gives_a_reason, prose, offers))
    if any(offers):
        return "" if any(reasons) else "no-reason"
    # No vocabulary covers every option, so what looks forward once the setback is explained is taken for one.
    explained = max(reasons.index(True), prose.index(surrender)) if any(reasons) else len(prose)
    return "" if any(map(_looks_forward, prose[explained + 1 :])) else "no-next-option"


def is_explained(sentence: Sentence) -> bool:
    return bool(_REASON.search(_CIRCULAR.sub("", sentence.text)))


def is_background(sentence: Sentence) -> bool:
    """An item in a list of what was tried, or of how things were left."""
    return sentence.kind == "item" and bool(_LISTS_THE_PAST.search(sentence.lead or sentence.heading))


def offers_an_option(sentence: Sentence) -> bool:
    if is_background(sentence) and not sentence.text.endswith("?"):
        return False
    return any(
        _NEXT_OPTION.search(clause)
        and not any(other.search(clause) for other in (_EXPLAINS, _RULES_OUT, _COURTESY, STOPS))
        and (not QUITS.search(clause) or clause.startswith("if "))
        for clause in _CLAUSE_BREAK.split(sentence.text)
    )


def _gives_a_reason(sentence: Sentence, is_an_option: bool) -> bool:
    """No vocabulary covers every reason, so a statement that is nothing else is taken for one."""
    if sentence.block and not is_an_option:
        return True
    if _ONLY_A_DEED.match(sentence.text):
        return False
    if is_explained(sentence):
        return True
    state, joined, _ = sentence.text.partition("; ")
    if is_an_option and joined and state.count(" ") > 2 and _is_news(state) and not _ONLY_A_DEED.match(state):
        return True
    if is_an_option and any(" " in code for code in sentence.code):
        return True  # the command that is offered shows what is in the way
    if (
        is_an_option
        or sentence.kind == "heading"
        or is_background(sentence)
        or _COURTESY.search(sentence.text)
    ):
        return False
    if sentence.kind == "item" and _NEXT_OPTION.search(sentence.lead or sentence.heading):
        return False
    clauses = [clause for clause in sentence.text.split(", ") if clause.count(" ") >= 2]
    return any(map(_is_news, (sentence.text, *clauses)))


def _looks_forward(sentence: Sentence) -> bool:
    text = sentence.text
    if sentence.kind == "heading" or is_background(sentence) or _COURTESY.search(text):
        return False
    return _is_news(text) and not (_LOOKS_BACK.search(text) or _HEADS_THE_CAUSE.fullmatch(sentence.heading))


def _is_news(text: str) -> bool:
    return not any(kind.search(text) for kind in (QUITS, I_COULD_NOT, STOPS, FALLS_SHORT, REGRETS, _FILLER))
