"""What one sentence of a prompt orders, and what it forbids."""

from __future__ import annotations

from gates.base import remembered
from gates.pattern import Pattern
from gates.steps.directives import directives
from gates.steps.topics import mentions, topics
from gates.steps.work import JAPANESE_VERB, english_kind
from gates.text import is_japanese

_CLAUSE_START = Pattern(r"\blet'?s |, (?=(?:find|fix|look|check|figure|make|sort|go|can|could)\b)")
_CLAUSES_READ = 8
_POLITELY = r"^(?:please |(?:can|could|would) you (?:please )?)?"
_NO_VERB = (
    r"is|are|was|were|has|have|had|does|did|can|could|will|would|should|for|in|on|at|to|of|with|from|after"
    r"|before|when|if|but|and|so|now|then|not|all|also|just|only|yes|no|ok|okay|thanks|why|what|how|where"
    r"|\w+(?:ed|ing|ly|s)"
)
_CHANGES_NOTHING = (
    r"explain|describe|summari[sz]e|list|stop|ignore|forget|like|love|got|run|test|execute|build|restart|try"
    r"|show|tell|share|send|paste"
)
# An order to get something done, or in words that the vocabulary lacks, is an order to change something.
_SOME_OTHER_ORDER = Pattern(
    rf"{_POLITELY}(?:get|finish|complete|stop the|give the|build the(?! project| app| image))\b",
    rf"{_POLITELY}(?!(?:{_NO_VERB}|{_CHANGES_NOTHING})\b)[a-z]{{3,}} (?:(?:up|down|out|to) )?"
    r"(?:the|this|an?|all|every|each|as|our|my|⟦⟧)\b[^?]*$",
    r"(?:yes,? |ok,? |just )*(?:go with|do it)\b",
)
_ASKS_ONLY_FOR_WORDS = Pattern(
    r"説明|解説|要約|添削|講評|考え|聞かせ|答え|回答|意見|検討|相談|提案|挙げ|列挙|待っ|やめ|(?<!を)止め|つけて$"
    r"|^.{0,4}$",
    r"^(?:explain|describe|summari[sz]e|list|think|consider|note|remember|be|stop|wait|help|clarify"
    r"|remind)\b",
)
_ASKS_TO_READ_UP = Pattern(r"(?:説明|解説|要約)して", rf"{_POLITELY}(?:explain|summari[sz]e)\b")
# 体言止め: a terse order ends in the bare verb.
_ENDS_IN_A_VERB = Pattern(rf"(?:{JAPANESE_VERB.source})(?:する)?[。!]?$")
# A second order in the same sentence: "…and tell the team", 直して、先方に伝えて.
AND_THEN = Pattern(
    r"(?:,| and| then) (?:then )?"
    r"(?=(?!tell me|show me|let me)[a-z]+ (?:the|it|them|an?|our|every\w*|out|up)\b)",
    r"(?:[てで]、|てから、?|たら、?|して(?=[一-鿿ァ-ー]))(?!.{0,12}(?:教え|見せ|報告))",
)

_PROHIBITION = Pattern(
    r"(?P<ja>[^、,]{0,40}?)(?:(?<!つ)ないで(?!す|しょ)|ないこと|なくて(?:いい|よい|良い)|禁止|するな"
    r"|(?<![はま必先])(?<!とりあえ)(?<!変わら)ず[にで、]|は不要|はまだ)",
    r"\b(?:don't|do not|never|without|no need to|must not|hold off on) "
    r"(?!forget|ask|stop|know|understand|see|think|(?:any )?(?:warning|error|failure)s)(?P<en>[^,;.]{1,60})",
)
# "The tests don't run" forbids nothing, but "fix the totals don't run the tests" does.
_A_COMPLAINT = Pattern(
    r"\b(?:they|(?:the|my|our|these|those) (?:[\w-]+ ){0,2}\w+s) (?:don't|do not) \w+"
    r"(?=$|[.,;!?]| (?:at all|any ?more|in|on|after|since|because|when|for|with|and|locally|\w+ly)\b)"
)
_ANYTHING = Pattern(r"何も|なにも|一切|まだ|コマンド", r"\b(?:any\w*|yet|commands?)\b")


def kinds_ordered(text: str) -> tuple[set[str], bool]:
    """The kinds of work that a sentence orders, and whether its verb is unfamiliar."""
    clauses = _CLAUSE_START.split(text)[:_CLAUSES_READ]
    given = [order for part in clauses for order in directives(part) if order.manner in ("request", "bare")]
    kinds = {kind for order in given for kind in order.kinds}
    if _ASKS_TO_READ_UP.search(text):
        kinds.add("inspect")
    if not given and is_japanese(text) and (verb := _ENDS_IN_A_VERB.search(text)):
        return {verb.lastgroup or ""}, False
    unlisted = any(not order.kinds and not _ASKS_ONLY_FOR_WORDS.search(order.step) for order in given)
    if unlisted or (kinds <= {"proceed", "show", "run"} and _SOME_OTHER_ORDER.match(text)):
        return kinds | {"change"}, not kinds
    return kinds, False


def without_prohibitions(text: str) -> str:
    return _PROHIBITION.sub("", text)


@remembered
def prohibits(text: str, step: str, kinds: frozenset[str]) -> bool:
    bans = (ban["ja"] or ban["en"] or "" for ban in _PROHIBITION.finditer(_A_COMPLAINT.sub("", text)))
    return any(_covers(ban, step, kinds) for ban in bans)


def _covers(ban: str, step: str, kinds: frozenset[str]) -> bool:
    verbs = (english_kind(ban.partition(" ")[0]), *(verb.lastgroup for verb in JAPANESE_VERB.finditer(ban)))
    banned, subjects = set(filter(None, verbs)), topics(ban)
    if _ANYTHING.search(ban) or (not subjects and banned <= kinds | {"proceed"}):
        return True
    return "run" in kinds & banned or any(mentions(step, topic) for topic in subjects)
