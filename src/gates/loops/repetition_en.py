"""The ways in which English orders a loop."""

from __future__ import annotations

from gates.loops.goals import Loop, is_checked, is_quality
from gates.loops.mood import ORDER, describes, is_order
from gates.pattern import Pattern

TYPE_CHECKING = False
if TYPE_CHECKING:
    import re
    from collections.abc import Iterator

_MAX_PER_SENTENCE = 4

_IDLE = (
    "(?:wait|hold|sleep|watch|monitor|listen|show|display|us|logg|read|serv|[a-z]*th|str|bill|block|skipp|"
    "ignor)"
)
_GO_ON = (
    rf"(?:(?:keep|kept) (?:on |right on )?(?!{_IDLE}ing)[\w-]+in[g']?\b|keep (?:at|on|it up)\b|carry on|"
    r"(?:go|press|push|soldier) on|keep (?:the|that|this) (?:\w+ )?(?:loop|cycle) going|"
    rf"continue\b(?! to (?:wait|show|use)| {_IDLE}ing)|persist\b(?! the)|persevere|stick (?:with|at)|"
    r"stay (?:on|at|with) )"
)
_AGAIN = (
    r"(?:re-?(?:try|run|do|start|peat|submit|deploy|build|trigger|generate|roll|send|apply|attempt|test|"
    r"launch|train|install|queue|execute|record|draft|kick|push)|try|loop|iterate|cycle|rinse|lather|"
    r"start (?:\w+ ){0,2}(?:over|again|from)|begin again|go (?:again|back|round|around)|go(?= ?$)|hammer|"
    r"brute[- ]force|spam|alternate|bounce)\b"
)
_WORK = (
    r"(?:fix|debug|improve|polish|refine|refactor|tweak|tune|optimi[sz]e|rewrite|revise|rework|redesign|"
    r"adjust|edit|patch|hone|work(?! around)|grind|churn|hack|chip|plug|bang|beat|"
    r"push (?:it|on|this|through|fixes)|run|throw|fiddle|tinker|sand|smooth|massage|experiment|review|"
    r"(?:find|look for) (?:another|something)|critique|enhance|clean|change|swap|bump|"
    r"do (?:it|this|that|whatever|as many|another|what)|make (?:changes|fixes|edits)|squash|tackle|address|"
    r"attack|kick|mess|play|troubleshoot|repair|correct|train|babysit|chase|whack|poke|wrestle|fight|dig|"
    r"hunt|resolve|(?:add|write) (?:more )?tests)\b"
)
_NEVER_STOP = (
    r"(?:(?:don't|do not|never|(?:you )?(?:may|must|can|shall|should) ?not|"
    r"you (?:can't|mustn't|don't get to)|(?:you(?:'re| are) not|you aren't|not) (?:allowed |permitted )?to|"
    r"i don't want you to) (?:you )?(?:ever |dare |even )?(?:stop|quit|give up|rest|finish|exit|come back|"
    r"report back|return|get back|end (?:your|the) turn|call it|hand (?:it )?(?:back|over)|let up|settle|"
    r"(?:talk to|ping|bother|message) me)\b(?! (?:the|my|our|that(?! happens)|this|any|it) )|"
    r"no (?:stopping|giving up|quitting|breaks)\b|(?:(?:you|we)(?:'re| are) not|(?:you|we) aren't|"
    r"(?:the|this|your) (?:task|job) is(?: not|n't)) (?:done|finished|over|stopping)\b)"
)
_ORDERED = Pattern(
    rf"{ORDER}(?P<verb>{_NEVER_STOP}|{_GO_ON}|{_AGAIN}|{_WORK}|(?:repeat|retry|iterat|loop)ing\b|"
    r"(?<=mind )[\w-]+ing\b|over and over|again\b|(?:hit|ping|curl|call|send|fire)\b(?=[^,;]* every )|"
    r"(?!(?:i|we|it|they|he|she|the|this|that|my|our|there)\b)[a-z]+(?<!ed)(?<!ing)(?<![^s]s) "
    r"(?:(?!about )[\w'-]+ ){0,5}(?:again|over and over|repeatedly|in a loop|on repeat|one after another)\b"
    r"(?<!ed again))"
)
# Any verb will do, short of a wait, if the goal is one that only work can reach.
_ANY_ORDER = Pattern(
    rf"{ORDER}(?P<verb>(?!(?:the|an?|it|this|that|i|we|he|she|they|is|was|not|all|in|on|at|for|with|"
    r"of)\b)[a-z]+(?<!ed)(?<![^s]s)(?<!ing)(?: (?:the|it|this|these|them|that|on|at|over|through|your|my|"
    r"our|away|things|everything|more|up|around|⟦⟧)(?!\w)|(?: [a-z]+s)? ?$))"
)
_REPEATS = Pattern(_NEVER_STOP, _GO_ON, rf"\b{_AGAIN}", r"\bagain\b|over and over|repeat")
# The clause nearest to "until" holds something back, or tells of it, instead of repeating it.
_HOLDS = Pattern(
    rf"{ORDER}(?!{_NEVER_STOP})(?:wait|hold|leave|pause|sleep|block|defer|postpone|delay|skip|ignore|"
    r"document|note|explain|describe|assert|verify|return|display|serve|buffer|queue|route|label|"
    r"mark|pin|freeze|lock|mute|silence|comment|revert|quarantine|gate|set|put|turn|watch|poll|monitor|tail|"
    r"resist|refrain|"
    r"disable|hide|show|avoid|use|stay (?:off|away|out|clear)|save|park|shelve|stash|don't|do not|never|not|"
    r"keep (?:the|it|them|this|that|my|our|a) (?!up|(?:\w+ )?(?:loop|cycle)))\b[^,;]*$",
    r"\b(?:telling|tells|asks|instruct(?:s|ing)) (?:the )?(?!you\b)\w+ to\b[^,;]*$",
    r"\b(?:it|that|which|they|to) (?:\w+ly )?(?:retries|loops|polls|waits?|keeps|repeats|tries|blocks?|"
    r"spins?|sleeps?|stays?|continues)\b[^,;]*$",
    r"(?:^|[,;] ?|\b(?:because|since|as|but|and) )(?:it|this|that|they|which|the \w+) "
    r"(?:\w+[^s\W]s|\w+ed|won't|doesn't|didn't|can't|was|were|will|kept)\b[^,;]*$",
)
# Done once, to tide things over.
_STOPGAP = Pattern(
    r"(?:(?:change|swap|patch|edit|adjust)\b[^,]* (?:to|for|out)|"
    r"run (?:it )?(?:with|on|without|against))\b[^,]*"
)
_VAGUE = Pattern(r"go |do not|don't|do th|do it|repeat|keep (?:going|at|do)|continue|carry on|loop")
_PRONOUN_ONLY = Pattern(r" (?:(?:it|they) (?:is|are|do|does)|you get there)")
_SPOKEN_OF = Pattern(r" (?:is|was) (?:what|how|why|bad|not a|a (?:bad|poor|common|terrible))\b")
_WITHHOLDS_APPROVAL = Pattern(r"\b(?:i|we)(?: won't| will not|'m not|'re not) ")
_STOPPING = Pattern("stop|quit|give up|come back|turn|finish")
_UNTIL = Pattern(
    r"\b(?:until|to the point (?:where|that|of)|(?P<veto>unless|before|short of)|(?:(?:as|so) long as|while)"
    r"(?! [^,;]{0,30}\b(?:no|nothing|don't|doesn't) (?:errors|fail|break|problem))"
    r"(?= [^,;]{0,50}(?:fail|red\b|broken|error|not |n't |bugs|left|improve|better|warning|remain|complain|"
    r"crash|reject|flak)))\b(?P<goal>(?:[^,;—]|,(?= \w+(?:,| and\b))){1,160}?)(?=$|[;—]|,|\.$|"
    r" (?:and )?then | - | or until | (?=keep \w+ing))"
)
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
_OF_THE_WORK = Pattern(
    r"(?:th\w+ )?(?:\w+ )?(?:procedure|process|work|steps?|cycle|attempts?|this|manuscript|draft|document|"
    r"text|design|report|proposal)\b"
)
_ANY_NUMBER = (
    r"\b(?:(?:as|however|no matter how|don't care how) (?:many|often) (?:\w+ )?(?:times|tries|attempts|"
    r"rounds|iterations|retries|passes|runs|cycles|loops|revisions)|don't care how many|"
    r"as many (?:more )?as it takes|as often as (?:it takes|needed|necessary)|however often|"
    r"(?:unlimited|infinite|endless) (?:retries|attempts|tries|iterations|rounds)|"
    r"no (?:\w+ )?(?:limit|cap) (?:on|to) (?:the number of )?(?:retries|attempts|tries|iterations|rounds)|"
    r"no (?:retry|iteration) (?:limit|cap))"
)
_ANY_NUMBER_OF_TIMES = Pattern(_ANY_NUMBER)
_GRANTS = Pattern(r"(?<!you )\bcan |users|allow| has |there's|there is|to ask")
_OF_SOMEONE_ELSE = Pattern(
    r" (?:i|we|they|users?) \w+| as (?:the \w+ (?:says|allows|sets)|configured|specified)"
)
_ENDLESS = Pattern(
    _ANY_NUMBER,
    r"\b(?:(?<!taking )(?<!took )(?<![a-z]s )(?<!result )(?<!it )forever|(?<=ing it )forever|"
    r"indefinitely|endlessly|infinitely|ad infinitum|non-?stop|without (?:end|(?:any |a )?limit|"
    r"(?:ever )?stopping)|(?:in|on) an (?:endless|infinite) loop|all night|"
    r"(?:as|however|no matter how) long (?:as )?(?:it takes|that takes|that is|necessary|needed|you need)|"
    r"whatever it takes|no (?:\w+ )?(?:limit|cap|end|finish line|stopping)\b"
    r"(?! (?:on|to|for) (?!(?:the )?(?:time|how|number|cost|budget|effort|this|it|that)\b))|"
    r"(?:never|don't ever) "
    r"(?:stop|give up|settle)(?! the| my| our| a)|(?:don't|do not) (?:stop|give up)(?:[.!,]|$)|"
    r"over and over|again and again|perfection\b|(?:must be|(?<!n't )(?:has|needs) to be|make it|want it|"
    r"less than|short of) (?:\w+ly )?perfect\b|never (?:\w+ ){0,2}(?:good enough|done|finished)|"
    r"(?:giving up|stopping|quitting|failure) is(?: not|n't) (?:an option|allowed)|"
    r"^and so (?:on|forth)|always (?:be )?(?:something|room|more)|"
    r"sooner or later|no such thing as (?:done|finished|good enough))",
)
_STANDING_LOOP = Pattern(
    r"\b(?:(?:every|each|any) ?time|whenever)\b[^,;]{0,40}\b(?:fail|break|error|red\b|crash|die|reject)",
    r"\b(?:(?:every|each) time|whenever|when|once|after)\b[^,;]{0,50}, (?:find|look for|make|start|do) "
    r"(?:another|(?:something|anything) (?:else|more))",
    r"\bif\b[^,;]{0,40}\b(?:fail|red\b|error).{0,80}\b(?:go back to (?:step|the (?:top|start|beginning))|"
    r"repeat|keep \w+ing|loop back)",
    r"\bkeep (?:on )?(?:re-?(?:try|runn|start|do)ing|(?:improving|polishing|perfecting|"
    r"making \w+ better)(?!.*\b(?:then|by|with|in \S+\.\w))\b)|\brinse,? (?:and |& )?repeat",
    r"\b(?:don't|do not|never) (?:ever )?stop (?:improving|polishing|refining|(?:re)?trying|"
    r"making [\w ]{1,20} better)",
    r"\b(?:continu(?:ous|al)ly|endlessly|perpetually) (?:improve|polish|refine|retry)|"
    r"\b(?:iterate|polish|refine)\b.{0,40} to(?:wards?)? perfection",
)
_REPORTS_A_HANG = Pattern(
    r"(?:it|this|that|they|(?:the|my|our)(?: \w+){1,2}) (?:just |was |is )?(?:hung|hang|ran|spun|spin|loop|"
    r"retrie[sd]|kept|keeps|crash|fail|wait|block|restart|went|goes)"
)
_ITSELF_ENDLESS = Pattern(
    r"long as it takes|\b(?:endlessly|perpetually|continu(?:ous|al)ly|ad infinitum|another|else)\b",
    r"^(?!run )(?:[\w']+ ){1,4}(?:forever|indefinitely)\b",
)


def loops(text: str, earlier: str, later: str) -> Iterator[Loop]:
    """The loops that one sentence orders, given the text just before and after it."""
    start, found = 0, False
    for _, until in zip(range(_MAX_PER_SENTENCE), _UNTIL.finditer(text), strict=False):
        if until["veto"] and not _STOPPING.search(text[: until.start()]):
            continue
        loop = _until(text, start, until.start(), until.end(), until["goal"], earlier)
        if loop and (not until[0].startswith("while") or _REPEATS.search(loop.work)):
            found = True
            yield loop
        start = until.end()
    if " be " in text and (passive := _PASSIVE.search(text)):
        yield Loop(passive["work"], passive["goal"] or "", described=not _OF_THE_WORK.match(text))
    if only := _way_out(text, earlier):
        yield Loop(f"{earlier} {text}", only["goal"])
    elif found:
        first, then, _ = text.replace(", and then ", ", then ").partition(", then ")
        if then and "until" not in first and (loop := _open_ended(first, earlier, "")):
            yield loop
    elif "until" not in later and (loop := _open_ended(text, earlier, later)):
        yield loop


def _way_out(text: str, earlier: str) -> re.Match[str] | None:
    """The one condition on which work may end. After "loop:", it needs no "only"."""
    if "only" in text:
        return _ONLY_THEN.search(text)
    return _EXIT.match(text) if earlier.startswith(("loop", "repeat")) else None


def _until(text: str, start: int, opens: int, closes: int, goal: str, earlier: str) -> Loop | None:
    """The work stands before "until", or else after it, or else in the sentence before."""
    if text[start:opens].strip(" ,") not in ("", "and", "so", "but", "then", "for", "not"):
        scope = text, start, opens
    elif text[closes:].strip(".!"):
        scope = f"{text} ", closes, len(text)
    else:
        scope = earlier.replace(". ", ", "), 0, len(earlier)
    if _WITHHOLDS_APPROVAL.search(text[start:opens]):
        scope = f"{text} ", closes, len(text)
    loop = _ordered(_ORDERED, *scope)
    if loop is None and _takes_work(text[start:opens], goal, text[closes:]):
        loop = _ordered(_ANY_ORDER, *scope)
        loop = loop and loop.replace(described=loop.described or describes(text[:opens]))
    if _SPOKEN_OF.search(goal, 6):
        return None
    if loop and _STOPGAP.fullmatch(loop.work) and not _REPEATS.search(loop.work) and not is_quality(goal):
        return None
    if loop and (_VAGUE.match(loop.work) or _PRONOUN_ONLY.fullmatch(goal)):
        loop.work = f"{earlier} {text[:opens]} {loop.work}"  # the work itself was named before
    return loop and loop.replace(goal=goal)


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
        if is_order(text[:at]) and not (end < len(text) and _HOLDS.search(text[at:end])):
            return Loop(text[at:end], described=describes(text[:at]))
    return None


def _is_remark(sentence: str) -> bool:
    return sentence.count(" ") < 9 and not _REPORTS_A_HANG.match(sentence)


def _open_ended(text: str, earlier: str, later: str) -> Loop | None:
    """A loop with no goal: "keep improving it", or "retry" near "however long it takes"."""
    if any_number := _ANY_NUMBER_OF_TIMES.search(text):
        before = text[: any_number.start()]
        ordered = is_order(before) and not (
            _GRANTS.search(before) or _OF_SOMEONE_ELSE.match(text, any_number.end())
        )
        return Loop(f"{earlier} {text}", described=describes(before)) if ordered else None
    standing = _STANDING_LOOP.search(text)
    # Alone in a sentence, "however long it takes" speaks of its neighbour.
    remarks = (remark for remark in (earlier.rpartition(". ")[2], later) if _is_remark(remark))
    if not standing and not _ENDLESS.search(text) and not any(map(_ENDLESS.search, remarks)):
        return None
    loop = _ordered(_ORDERED, text, 0, len(text))
    if loop and (_REPEATS.search(loop.work) or _ITSELF_ENDLESS.search(text)):
        return loop.replace(work=f"{earlier} {text}")
    return None
