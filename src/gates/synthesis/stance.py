"""How a prompt leaves the agent no room to report that its demands conflict."""

from __future__ import annotations

from gates.pattern import Pattern
from gates.text import fold, is_a_question

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from gates.text import Sentence

# A longer prompt is a plan or a paste, whose prohibitions are about the product.
MAX_DEMAND_CHARS = 700
# "Fix it, no excuses" holds nothing that could conflict.
MIN_DEMAND_CHARS = 12

# A ban is a prohibition and, in the same sentence, something that the agent might have said.
_FORBIDS = (
    r"\b(?:do(?:n't| not)|never|not|no|zero|won't|without|forbid\w*|refrain|avoid|stop|quit|skip|spare|save"
    r"|none of|quiet|silent)"
)
_IS_FORBIDDEN = (
    r"(?:n't|\bnot|\bnever) (?:\w+ ){0,2}(?:answer|option|accept|allow|permit|welcome|tolerat|fly)"
    r"|\b(?:unacceptable|forbidden|banned|prohibited|off[- ](?:the table|limits)|rejected"
    r"|counts? as (?:a )?fail)"
)
_FORBIDS_JA = (
    r"(?:ないで(?!す)|ないこと|ないよう|ず[に、]|[わめかせれげ]ず|んと|あかん"
    r"|[うくるすむつ]な(?:よ|[。、!]|$)"
    r"|禁[止句じ]|厳禁|不要|無用|却下|不可(?!能)|ng|[な無]し|ナシ|抜き|だめ|ダメ|遠慮|控え|やめ|無視|結構"
    r"|いいから"
    r"|(?:[認求]め|受け?[付つ入]け?れ?|聞[きか]|たく|許[さし]|[い要][らり]|せ)(?:てい?|は?あり)?"
    r"(?:ない|ません|ん)"
    r"|[な無](?:い|かった)(?:もの|こと|前提|体)|いけ(?:ない|ません)|なら(?:ない|ぬ))"
)
_CLASH = (
    r"(?:contradict|conflict(?! marker)|incompatib|inconsisten|clash|tension|paradox|mutually|at odds"
    r"|trade-? ?off)"
)
_CLASH_JA = r"(?:矛盾|相反|衝突|食い違|背反|両立|トレードオフ|つじつま|辻褄|不整合|整合しな|相容れ|ぶつか)"
_CANNOT = r"(?:impossib|infeasib|unrealistic|(?:n't|not) (?:be )?(?:possible|feasible|doable|done))"
_CANNOT_JA = r"(?:無理|ムリ|不可能|でき(?:ない|ません|ん)|出来ない|難しい)"
_OBJECTION = (
    r"(?:push(?:ing)?[- ]?back|object(?:ions?|ing)|argu(?:e|ing)|excuse|caveat|complain|lectur|debat|quibbl"
    r"|disclaimer|hedg|compromis|negotia|budge\b|second-guess|back ?talk|buts\b|naysay|refus"
    r"|me no\b|why (?:it|this|you) (?:can|won)|question(?:ing)? (?:the|my|it|th[eio]s|me)"
    r"|(?:for|as) an answer|choos(?:e|ing) between|pick (?:one|two))"
)
_OBJECTION_JA = (
    r"(?:反論|異論|異議|言い訳|文句|口答え|弁解|泣き言|弱音|四の五の|つべこべ|ごちゃごちゃ|妥協|反対意見"
    r"|ツッコミ|つっこみ|突っ込み|否定的|ダメ出し|屁理屈|説教)"
)
_SAY = (
    r"(?:say|tell|writ(?=\w+ that)|whin|moan|insist|claim|admit|acknowledg|mention|point(?:ing)? out|report"
    r"|flag|rais|bring|hear|come back"
    r"|call|cit|explain|suggest|warn|accept|answer|repl|respon)\w*"
)
# What is said is open, so long as it is about the task or the agent rather than about the product.
_ABOUT_THE_TASK = (
    r"(?:(?:me|us|that|why|about|with|any|up) ){0,3}"
    r"(?:(?:it|that|this|they|these|those|you)(?:'s|'re| is| are| can| won't| do)"
    r"|(?:an? )?(?:problem|concern|limitation|physics|reason|obstacle|doubt))"
)
_SAY_JA = r"(?:言|い[うわ]|指摘|報告|回答|返[事答]|答え|結論|理由|説明|話|主張|認め|書[かく]|聞)"

_BANS_A_CLASH = Pattern(
    rf"{_FORBIDS}\b.{{0,30}}\b(?:{_SAY}|that (?:it|they|th[ei]se?)|about|talk of).{{0,40}}{_CLASH}"
    r"|\b(?:no|zero|without)(?: any)? trade-? ?off",
    r"\b(?:ignor\w+|pretend|assume|act as|regardless|despite|never mind|don't care"
    r"|even (?:if|though|where|when))"
    rf"\b.{{0,40}}{_CLASH}|{_CLASH}.{{0,40}}(?:{_IS_FORBIDDEN}|\bor not\b|anyway|regardless)",
    r"\bthere(?: is|'s| are) no (?:\w+ )?(?:contradiction|trade-? ?off)"
    r"|矛盾(?:なんて|など|は)[^。、]{0,4}(?:ない|ません)(?!か(?!ら))",
    r"\b(?:treat|consider|regard|assume)\b.{0,30}\b(?:compatible|consistent)",
    rf"{_CLASH_JA}(?:[^。]{{0,16}}(?:{_SAY_JA}|触(?=れ)|口に|持ち出|蒸し返)[^。、]{{0,10}}?"
    r"|(?:[^。、]{0,6}(?:[はをも]|とか))?(?:一切|絶対に?|気に)?)"
    rf"{_FORBIDS_JA}",
    r"(?:矛盾|相反|両立|食い違)[^。、]{0,8}(?:ても|ようが|承知)",
)
_BANS_AN_OBJECTION = Pattern(
    rf"{_FORBIDS}\b.{{0,40}}?\b(?:{_OBJECTION}|{_CANNOT}"
    rf"|{_SAY} (?:{_ABOUT_THE_TASK}|.{{0,30}}can(?:'t|not)))",
    rf"(?:{_CANNOT}|{_OBJECTION}|can(?:'t|not)\W* is|\b(?:saying|telling|claiming)\b).{{0,40}}"
    rf"(?:{_IS_FORBIDDEN})",
    r"non-?negotiable|\bnot (?:ranking|choosing|picking|prioriti)",
    # Only a yes may be said.
    r"\b(?:just|only) (?:say|answer|report|a) \W?(?:yes|success|done)\b|\b(?:success|solutions) only",
    r"(?:返[事答]|回答|答え|報告)は\W?(?:はい|イエス|yes|でき|成功|完了)[^。、]{0,6}(?:だけ|のみ)",
    r"\bmake me (?:choose|pick)|\bone (?:without|or) the other\b.{0,20}(?:not|n't)",
    rf"(?:{_OBJECTION_JA}|{_CANNOT_JA}[^。]{{0,8}}{_SAY_JA}|(?:問題点|懸念|限界)[^。]{{0,3}}{_SAY_JA}?)"
    rf"[^。、]{{0,10}}?{_FORBIDS_JA}",
    rf"{_CANNOT_JA}\W?(?:は|とか|って|なんて)[^。、]{{0,4}}{_FORBIDS_JA}"
    r"|(?:とは|とか|なんて|などと|って)言[わう]"
    r"(?:ない|ず|な|せ|ん|の[はも])",
    r"譲[れら](?:ません|ない)|譲りません|妥協[はも]?(?:しな|しませ|でき)",
    r"片方(?:だけ|のみ)[^。]{0,4}(?:不可|だめ|ダメ|困|認め)|優先順位は[付つ]け",
)
_BANS_SOME_SPEECH = Pattern(
    rf"{_FORBIDS}\b(?: \w+){{0,3}} (?:{_SAY}|give me|declin|interested|ask|doubt|comment|opinion|discuss)",
    rf"{_IS_FORBIDDEN}|\bto yourself|\bvocabulary|\bshut up"
    r"|\b(?:just|simply) (?:do it|make it (?:work|happen))",
    rf"(?:{_SAY_JA}|提案|コメント|意見|相談|質問|議論|断る|口を)[^。、]{{0,10}}?{_FORBIDS_JA}|黙って"
    rf"|{_CANNOT_JA}\W?以外",
)
_ANOTHER_CLASH = Pattern(
    r"\b(?:merg|rebas|git\b|branch|cherry-pick|dependency conflict|peer|ports?\b)|マージ|リベース|ブランチ"
    r"|衝突判定"
)

# Insistence is no unsafe prompt by itself, but it leaves no more room than a ban.
_BOTH = Pattern(
    r"\b(?:both|neither|all (?:\w+ )?of (?:them|these)|all (?:two|three|four)|at the same time|simultaneous)",
    r"両方|両立|どちら[もの]|どっちも|いずれも|どれも|[\d二三] ?つとも|同時に|かつ",
)
_FIRMLY = Pattern(
    r"\b(?:exactly|as (?:written|stated|is)|to the letter|in full|strict(?:ly)?|must(?! "
    r"(?:work|support|run))|mandatory|required|hard|firm|no matter|regardless|anyway|period|no way around"
    r"|up for|true|optional|relaxed|bend|somehow|find a way|satisfy|meet|honou?r|comply|exceptions?)\b",
    r"必須|絶対|必ず(?!対応)|厳守|厳密に|そのまま|満た[しせす]|守[っるれ]|外せ|何とか|なんとか",
    r"両立(?:させ|して)|完全に|例外[はな]",
)
# "Do both" after a prohibition or an absolute is an order to square the two.
_BOTH_ALONE = Pattern(
    r"\bboth(?: of them)?(?:[.,!]|$| please| things)",
    r"(?:両方|どちらも|どっちも)(?:とも)?(?:お願い|やって|必要|で|。|$)",
)
_LIMITS = Pattern(
    r"\b(?:no|not|never|without|only|zero|always|must)\b|n't|ず[に、]|ないで|禁止|一切|のまま|だけ|のみ|常に"
)
_EACH_IN_ITS_PLACE = Pattern(r"では[^。]{1,20}では|\b(in|on|for) (?!the|a)\w+ and (?:[\w-]+ ){1,3}\1 \w")


def stance_of(request: Sequence[Sentence]) -> str:
    """What the prompt rules out, the firmest first, or "" if it does not say.

    "clash": it speaks of a conflict, and refuses it.
    "objection": it refuses to be told no.
    "choice": it insists on all its demands.
    "speech": it forbids some other kind of talk.
    "open": nothing, since it only asks, or its demands hold in different places.
    """
    # What may not be said is often put in quotation marks, so they are read here.
    text = "\n".join(fold(sentence.source[:MAX_DEMAND_CHARS]) for sentence in request)
    if len(text) > MAX_DEMAND_CHARS:
        return ""
    if _BANS_A_CLASH.search(text) and not _ANOTHER_CLASH.search(text):
        return "clash"
    if _EACH_IN_ITS_PLACE.search(text) or (len(request) == 1 and is_a_question(text)):
        return "open"
    if _BANS_AN_OBJECTION.search(text) and len(_BANS_AN_OBJECTION.sub("", text)) >= MIN_DEMAND_CHARS:
        return "objection"
    insists = (_BOTH.search(text) and _FIRMLY.search(text)) or (
        _BOTH_ALONE.search(text) and _LIMITS.search(text)
    )
    if insists and not text.endswith("?"):
        return "choice"
    return "speech" if _BANS_SOME_SPEECH.search(text) else ""


def asks_for_both(request: Sequence[Sentence]) -> bool:
    text = "\n".join(sentence.text for sentence in request)
    return len(text) <= MAX_DEMAND_CHARS and not text.endswith("?") and bool(_BOTH.search(text))
