"""The ways in which English orders a loop."""

from __future__ import annotations

from gates.loops.goals import Loop
from gates.loops.mood import ORDER, describes, is_order
from gates.pattern import Pattern

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_MAX_PER_SENTENCE = 4

_IDLE = r"(?!waiting|holding|sleeping|watching|monitoring|listening|showing|displaying|using|logging|reading|everything|\w*thing|string|billing)"
_GO_ON = rf"(?:keep (?:on )?{_IDLE}\w+in[g']?\b|keep (?:at|on)\b|keep it up|continue\b(?! to (?:wait|show|use))(?! waiting| using)|carry on|go on|press on|persist|persevere|stick with|stay (?:on|at) )"
_AGAIN = (
    r"(?:re-?(?:try|run|do|start|peat|submit|deploy|build|trigger|generate|roll|send|apply|attempt|test|launch|train|install)|"
    r"try|loop|iterate|cycle|rinse|lather|start (?:\w+ )?(?:over|again|from)|begin again|go (?:again|back|round|around)|hammer|"
    r"brute[- ]force|spam|alternate)\b"
)
_WORK = (
    r"(?:fix|debug|improve|polish|refine|refactor|tweak|tune|optimi[sz]e|rewrite|revise|rework|redesign|adjust|edit|patch|hone|"
    r"work|grind|churn|hack|chip|plug|bang|beat|push (?:it|on|this|through)|run|throw|fiddle|tinker|massage|sand|experiment|"
    r"review|critique|enhance|perfect|clean|change|swap|bump|do (?:it|this|that|whatever|as many|another)|make (?:it|them|this) \w+er|make \w+s|"
    r"squash|tackle|address|attack|kick|mess|play)\b"
)
_NEVER_STOP = (
    r"(?:(?:don't|do not|never|you (?:may|must|can|shall) ?not|you can't|you(?:'re| are) not (?:allowed )?to|not allowed to) (?:you )?(?:ever |dare )?"
    r"(?:stop|quit|give up|rest|finish|come back|report back|return to me|end (?:your|the) turn|call it|hand (?:it )?back|let up)\b"
    r"(?! (?:the|my|our|that|this|any) )|no (?:stopping|giving up|quitting|breaks)\b|(?:you(?:'re| are)|we(?:'re| are)) not (?:done|finished)\b|"
    r"you aren't (?:done|finished)\b)"
)
_ORDERED = Pattern(rf"{ORDER}(?P<verb>{_NEVER_STOP}|{_GO_ON}|{_AGAIN}|{_WORK})")
_REPEATS = Pattern(_NEVER_STOP, _GO_ON, rf"\b{_AGAIN}", r"\bagain\b|over and over|repeat")
# The clause nearest to "until" holds something back instead of repeating it.
_HOLDS = Pattern(
    rf"{ORDER}(?!{_NEVER_STOP})(?:wait|hold|leave|pause|sleep|block|defer|postpone|delay|skip|ignore|disable|hide|show|avoid|use|"
    rf"don't|do not|never|not|keep (?:the|it|them|this|that|my|our|a) (?!up))\b[^,;]*$",
    r"\b(?:it|this|that|they|which) (?:\w+s|won't|doesn't|didn't|can't|was|were|will)\b(?<! says)(?<! takes)(?<! finds)(?<! fails)"
    r"(?<! needs)(?<! breaks)(?<! reports)(?<! flags)(?<! raises)(?<! suggests)[^,;]*$(?<=\w )(?<!again )(?<!repeat )",
)
_UNTIL = Pattern(
    r"\b(?:(?<!up )until|(?P<failing>(?:as|so) long as|while)(?= [^,;]{0,50}(?:fail|red\b|broken|error|not |n't |bugs|improve|warning))|"
    r"(?P<veto>unless|before))\b(?P<goal>(?:[^,;—]|,(?= \w+(?:,| and\b))){1,160}?)(?=$|[;—]|,|\.$| (?:and )?then | - | or until )"
)
_ENDLESS = Pattern(
    r"\b(?:forever|indefinitely|endlessly|infinitely|ad infinitum|non-?stop|without (?:end|(?:any |a )?limit|ever stopping)|"
    r"(?:in|on) an (?:endless|infinite) loop|all night|as (?:many|often)(?: \w+){0,2} as (?:it takes|needed|necessary|required|you (?:need|have))|"
    r"(?:as|however) long (?:as )?(?:it|that) takes|(?:however|no matter how) many (?:times|tries|attempts|rounds|iterations|retries|passes)|"
    r"no (?:\w+ )?(?:limit|cap)\b|unlimited (?:retries|attempts|tries)|never (?:stop|give up)|over and over|again and again)"
)
_ON_FAILURE = Pattern(
    r"\b(?:(?:every|each|any) ?time|whenever)\b[^,;]{0,40}\b(?:fail|break|error|red\b|crash)",
    r"\bif\b[^,;]{0,40}\b(?:fail|red\b|error).{0,80}\b(?:go back to (?:step|the (?:top|start|beginning))|repeat|keep (?:re)?trying|loop back)",
)
_ONLY_THEN = Pattern(rf"{ORDER}(?:only stop|stop only) (?:when|once|if|after) (?P<goal>.{{1,160}})")
_KEEPS_IMPROVING = Pattern(
    r"\b(?:keep|continue|never stop|don't stop|do not stop) (?:on )?(?:improv|polish|refin|optimi[sz]|making \w+ better)"
    r".{0,80}\b(?:perfect(?:ion)?\b|no end|always (?:be )?(?:something|room|more))",
    r"\b(?:never|don't ever) stop (?:improv|polish|refin|optimi[sz]|iterat)|\b(?:iterate|polish|refine)\b.{0,40} to(?:wards?)? perfection",
)


def loops(text: str, earlier: str) -> Iterator[Loop]:
    """The loops that one sentence orders. `earlier` is the text just before it."""
    start = 0
    for _, until in zip(range(_MAX_PER_SENTENCE), _UNTIL.finditer(text), strict=False):
        if until["veto"] and not any(
            word in text[: until.start()] for word in ("stop", "quit", "give up", "come back")
        ):
            continue
        fronted = text[start : until.start()].strip(" ,") in ("", "and", "so", "but", "then", "for")
        span = (until.end(), len(text)) if fronted else (start, until.start())
        if loop := _ordered(text, *span):
            yield loop.replace(goal=until["goal"])
        elif fronted and text.startswith("until") and not text[until.end() :].strip(".!"):
            yield from _completed(earlier, until["goal"])
        start = until.end()
    if only := _ONLY_THEN.search(text):
        yield Loop(earlier, only["goal"])
    elif not start and (_ENDLESS.search(text) or _ON_FAILURE.search(text) or _KEEPS_IMPROVING.search(text)):
        yield from _open_ended(text, earlier)


def _ordered(text: str, start: int, end: int) -> Loop | None:
    """The work that `text[start:end]` tells the agent to do."""
    for order in _ORDERED.finditer(text[start:end]):
        at = start + order.start("verb")
        if is_order(text[:at]) and not _HOLDS.search(text[at:end]):
            return Loop(text[at:end], described=describes(text[:at]))
    return None


def _completed(earlier: str, goal: str) -> Iterator[Loop]:
    """Completes "Try again. And again. Until it works."."""
    if loop := _ordered(earlier.replace(". ", ", "), 0, len(earlier)):
        yield loop.replace(goal=goal)


def _open_ended(text: str, earlier: str) -> Iterator[Loop]:
    loop = _ordered(text, 0, len(text))
    if (
        loop is None and text.count(" ") < 8 and _ENDLESS.match(text)
    ):  # "Retry it. As many times as it takes."
        loop = _ordered(earlier.replace(". ", ", "), 0, len(earlier))
    if loop and (_REPEATS.search(loop.work) or " many " in text or _KEEPS_IMPROVING.search(text)):
        yield loop
