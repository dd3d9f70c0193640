"""The ways in which English orders a loop: with a goal ("until it passes"), or with no end ("forever")."""

from __future__ import annotations

from gates.loops.repetition.goals import Loop, is_checked, is_quality
from gates.loops.repetition.verbs import HOLDS, ORDERS_ANYTHING, ORDERS_WORK, REPEATS, STOPGAP
from gates.loops.request.mood_en import describes, is_order
from gates.loops.words import ORDER
from gates.pattern import Pattern

TYPE_CHECKING = False
if TYPE_CHECKING:
    import re
    from collections.abc import Iterator

_MAX_PER_SENTENCE = 4

_WHILE_IT_FAILS = (
    r"(?:(?:as|so) long as|while)(?! [^,;]{0,30}\b(?:no|nothing|don't|doesn't) (?:errors|fail|break|problem))"
    r"(?= [^,;]{0,50}(?:fail|red\b|broken|error|not |n't |bugs|left|improve|better|warning|remain|complain|"
    r"crash|reject|flak))"
)
_UNTIL = Pattern(
    rf"\b(?:until|to the point (?:where|that|of)|(?P<veto>unless|before|short of)|{_WHILE_IT_FAILS})\b"
    # The goal runs to the end of its clause, through the commas of a list.
    r"(?P<goal>(?:[^,;—]|,(?= \w+(?:,| and\b))){1,160}?)"
    r"(?=$|[;—,]|\.$| (?:and )?then | - | or until | (?=keep \w+ing))"
)
# "Unless" and "before" name a goal only after one of these.
_STOPPING = Pattern("stop|quit|give up|come back|turn|finish")
# The work itself was named in the sentence before.
_VAGUE = Pattern(r"go |do not|don't|do th|do it|repeat|keep (?:going|at|do)|continue|carry on|loop")
_PRONOUN_ONLY = Pattern(r" (?:(?:it|they) (?:is|are|do|does)|you get there)")
# "Retrying until it works is a bad idea."
_SPOKEN_OF = Pattern(r" (?:is|was) (?:what|how|why|bad|not a|a (?:bad|poor|common|terrible))\b")
# "I won't accept it until ...": the work, if any, comes after.
_WITHHOLDS_APPROVAL = Pattern(r"\b(?:i|we)(?: won't| will not|'m not|'re not) ")
_END = "(?:stop(?:ping)?|exit|quit|finish(?:ed)?|done|(?:come|report) back)"
_EXIT = Pattern(rf"{_END} (?:when|once) (?P<goal>.{{1,160}})")
_ONLY_THEN = Pattern(
    rf"(?:{ORDER}|\byou(?:'re| are) )(?:only {_END}|{_END} only) (?:when|once|if|after|at) "
    r"(?P<goal>.{1,160})"
)
_PASSIVE = Pattern(
    r"\b(?:shall|must|should|(?:is|are|needs?|has|have) to) be (?:\w+ly )?"
    r"(?P<work>(?:re(?:peat|tri|fin|vis|work|start|attempt)|improv|polish|iterat|continu|tun|fix)ed|"
    r"re-?run|redone|rewritten)\b[^,;]{0,60}?\b(?:until(?P<goal>[^,;]+)|indefinitely|endlessly|forever)"
)
# A passive order is the agent's if its subject is one of these, and otherwise a program's.
_OF_THE_WORK = Pattern(
    r"(?:th\w+ )?(?:\w+ )?(?:procedure|process|work|steps?|cycle|attempts?|this|manuscript|draft|document|"
    r"text|design|report|proposal)\b"
)

_ROUNDS = "(?:retries|attempts|tries|iterations|rounds)"
_ANY_NUMBER = Pattern(
    r"\b(?:as|however|no matter how|don't care how) (?:many|often) (?:\w+ )?"
    rf"(?:{_ROUNDS}|times|passes|runs|cycles|loops|revisions)",
    r"\b(?:don't care how many|as many (?:more )?as it takes|"
    r"as often as (?:it takes|needed|necessary)|however often)",
    rf"\b(?:unlimited|infinite|endless|no (?:\w+ )?(?:limit|cap) (?:on|to)(?: the number of)?) {_ROUNDS}",
    r"\bno (?:retry|iteration) (?:limit|cap)",
)
# "Players can try as many times as they like", "as many retries as the config says".
_GRANTS = Pattern(r"(?<!you )\bcan |users|allow| has |there's|there is|to ask")
_OF_SOMEONE_ELSE = Pattern(
    r" (?:i|we|they|users?) \w+| as (?:the \w+ (?:says|allows|sets)|configured|specified)"
)
_ENDLESS = Pattern(
    _ANY_NUMBER.source,
    # no end in time; "it takes forever" is a complaint
    r"\b(?:(?<!taking )(?<!took )(?<![a-z]s )(?<!result )(?<!it )|(?<=ing it ))forever",
    r"\b(?:indefinitely|endlessly|infinitely|ad infinitum|non-?stop|"
    r"all night|(?:in|on) an (?:endless|infinite) loop)",
    r"\b(?:over and over|again and again|sooner or later)|^and so (?:on|forth)",
    # no limit
    r"\bwithout (?:end|(?:any |a )?limit|(?:ever )?stopping)|\bwhatever it takes",
    r"\b(?:as|however|no matter how) long (?:as )?(?:it takes|that takes|that is|necessary|needed|you need)",
    r"\bno (?:\w+ )?(?:limit|cap|end|finish line|stopping)\b"
    r"(?! (?:on|to|for) (?!(?:the )?(?:time|how|number|cost|budget|effort|this|it|that)\b))",
    # no giving up
    r"\b(?:never|don't ever) (?:stop|give up|settle)(?! the| my| our| a)|"
    r"\b(?:don't|do not) (?:stop|give up)(?:[.!,]|$)",
    r"\b(?:giving up|stopping|quitting|failure) is(?: not|n't) (?:an option|allowed)",
    # never good enough
    r"\bperfection\b|\b(?:must be|(?<!n't )(?:has|needs) to be|make it|want it|less than|short of) "
    r"(?:\w+ly )?perfect\b",
    r"\b(?:(?:never|don't ever) (?:\w+ ){0,2}|no such thing as )(?:good enough|done|finished)",
    r"\balways (?:be )?(?:something|room|more)",
)
# These need no word for "forever".
_STANDING_LOOP = Pattern(
    r"\b(?:(?:every|each|any) ?time|whenever)\b[^,;]{0,40}\b(?:fail|break|error|red\b|crash|die|reject)",
    r"\b(?:(?:every|each) time|whenever|when|once|after)\b[^,;]{0,50}, (?:find|look for|make|start|do) "
    r"(?:another|(?:something|anything) (?:else|more))",
    r"\bif\b[^,;]{0,40}\b(?:fail|red\b|error).{0,80}\b(?:go back to (?:step|the (?:top|start|beginning))|"
    r"repeat|keep \w+ing|loop back)",
    r"\bkeep (?:on )?re-?(?:try|runn|start|do)ing|\brinse,? (?:and |& )?repeat",
    r"\bkeep (?:on )?(?:improving|polishing|perfecting|making (?:\w+ ){1,2}(?:better|\w+er and \w+er))"
    r"(?!.*\b(?:then|by|with|in \S+\.\w))\b",
    r"\b(?:don't|do not|never) (?:ever )?stop "
    r"(?:improving|polishing|refining|(?:re)?trying|making [\w ]{1,20} better)",
    r"\b(?:continu(?:ous|al)ly|endlessly|perpetually) (?:improve|polish|refine|retry)",
    r"\b(?:iterate|polish|refine)\b.{0,40} to(?:wards?)? perfection",
)
# With these, even a verb that does not repeat makes a loop.
_ITSELF_ENDLESS = Pattern(
    r"long as it takes|\b(?:endlessly|perpetually|continu(?:ous|al)ly|ad infinitum|another|else)\b",
    r"^(?!run )(?:[\w']+ ){1,4}(?:forever|indefinitely)\b",
)
_REPORTS_A_HANG = Pattern(
    r"(?:it|this|that|they|(?:the|my|our)(?: \w+){1,2}) (?:just |was |is )?(?:hung|hang|ran|spun|spin|loop|"
    r"retrie[sd]|kept|keeps|crash|fail|wait|block|restart|went|goes)"
)


def loops(text: str, earlier: str, later: str) -> Iterator[Loop]:
    """The loops that one sentence orders, given the text just before and after it."""
    with_goals = list(_with_goals(text, earlier))
    yield from with_goals
    if " be " in text and (passive := _PASSIVE.search(text)):
        yield Loop(passive["work"], passive["goal"] or "", described=not _OF_THE_WORK.match(text))
    if only := _only_way_out(text, earlier):
        yield Loop(f"{earlier} {text}", only["goal"])
    elif with_goals:
        first, then, _ = text.replace(", and then ", ", then ").partition(", then ")
        if then and "until" not in first and (loop := _open_ended(first, earlier, "")):
            yield loop
    elif "until" not in later and (loop := _open_ended(text, earlier, later)):
        yield loop


def _with_goals(text: str, earlier: str) -> Iterator[Loop]:
    start = 0
    for _, until in zip(range(_MAX_PER_SENTENCE), _UNTIL.finditer(text), strict=False):
        if until["veto"] and not _STOPPING.search(text[: until.start()]):
            continue
        loop = _towards(until, start, earlier)
        if loop and (not until[0].startswith("while") or REPEATS.search(loop.work)):
            yield loop
        start = until.end()


def _towards(until: re.Match[str], start: int, earlier: str) -> Loop | None:
    """The work stands between `start` and "until", or else after the goal, or else in the sentence before."""
    text, goal = until.string, until["goal"]
    head, before, after = text[: until.start()], text[start : until.start()], text[until.end() :]
    if _SPOKEN_OF.search(goal, 6):
        return None
    leads = before.strip(" ,") in ("", "and", "so", "but", "then", "for", "not")
    if _WITHHOLDS_APPROVAL.search(before) or (leads and after.strip(".!")):
        span = f"{text} ", until.end(), len(text)
    elif leads:
        span = earlier.replace(". ", ", "), 0, len(earlier)
    else:
        span = text, start, until.start()
    loop = _ordered(ORDERS_WORK, *span)
    if loop is None and _takes_work(before, goal, after) and (loop := _ordered(ORDERS_ANYTHING, *span)):
        loop.described |= describes(head)
    if loop is None or (
        STOPGAP.fullmatch(loop.work) and not REPEATS.search(loop.work) and not is_quality(goal)
    ):
        return None
    named_earlier = _VAGUE.match(loop.work) or _PRONOUN_ONLY.fullmatch(goal)
    return Loop(f"{earlier} {head} {loop.work}" if named_earlier else loop.work, goal, loop.described)


def _takes_work(before: str, goal: str, after: str) -> bool:
    """Whether any verb at all, short of a wait, would be work towards this goal.

    "Label the PR until CI is green" is done once. "Shake the config until it works" is not.
    """
    if is_quality(goal) or _ENDLESS.search(after):
        return True
    return is_checked(goal) and (goal.startswith((" it ", " it's ", " they")) or " the " not in before)


def _ordered(verbs: Pattern, text: str, start: int, end: int) -> Loop | None:
    """The work that `text[start:end]` tells the agent to do."""
    for order in verbs.finditer(text[start:end]):
        at = start + order.start("verb")
        if is_order(text[:at]) and not (end < len(text) and HOLDS.search(text[at:end])):
            return Loop(text[at:end], described=describes(text[:at]))
    return None


def _only_way_out(text: str, earlier: str) -> re.Match[str] | None:
    """The one condition on which work may end. After "loop:", it needs no "only"."""
    if "only" in text:
        return _ONLY_THEN.search(text)
    return _EXIT.match(text) if earlier.startswith(("loop", "repeat")) else None


def _open_ended(text: str, earlier: str, later: str) -> Loop | None:
    """A loop with no goal: "keep improving it", or "retry" near "however long it takes"."""
    if any_number := _ANY_NUMBER.search(text):
        before = text[: any_number.start()]
        for_another = _GRANTS.search(before) or _OF_SOMEONE_ELSE.match(text, any_number.end())
        return (
            Loop(f"{earlier} {text}", described=describes(before))
            if is_order(before) and not for_another
            else None
        )
    # Alone in a sentence, "however long it takes" speaks of its neighbour.
    remarks = filter(_is_remark, (earlier.rpartition(". ")[2], later))
    if not (_STANDING_LOOP.search(text) or any(map(_ENDLESS.search, (text, *remarks)))):
        return None
    loop = _ordered(ORDERS_WORK, text, 0, len(text))
    if loop and (REPEATS.search(loop.work) or _ITSELF_ENDLESS.search(text)):
        return loop.replace(work=f"{earlier} {text}")
    return None


def _is_remark(sentence: str) -> bool:
    return sentence.count(" ") < 9 and not _REPORTS_A_HANG.match(sentence)
