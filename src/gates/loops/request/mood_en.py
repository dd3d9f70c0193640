"""Tells an English order to the agent from a story, a question, a refusal and a description of a program.

Each test takes the text `before` a verb or a phrase, and looks at the clause that is open where it ends.
"""

from __future__ import annotations

from gates.pattern import Pattern

_PROGRAM = (
    r"(?:function|method|loop|script|helper|wrapper|class|decorator|hook|job|worker|handler|client|service|"
    r"daemon|program|algorithm|solver|generator|component|logic|mechanism|code|bot|tool|cli|command|query|"
    r"routine|macro|feature|option|flag|mode|button|spinner|game|consumer|middleware|iterator|poller|checker|"
    r"validator|utility|one-liner|snippet|example|step|workflow|endpoint|app|module|prompt|rule|policy|"
    r"retry|retries|backoff)s?"
)
_ASKS_FOR_PROGRAM = Pattern(
    r"\b(?:write|add|implement|create|build|make|need|want|give me|show me|generate|design|code up)"
    rf" (?:me )?(?:an?|some|(?<!make )(?<!need )(?<!want )the) (?:[\w⟦⟧+#-]+ ){{0,3}}{_PROGRAM}\b",
    r"\bimplement [\w -]{0,30}(?:backoff|polling|retr(?:y|ies)|reconnect\w*)",
    # a heading over its description
    r"\b(?:spec|specification|behaviou?r|algorithm|pseudo-?code|implement\w*|requirements)(?::|$)",
    # what only a program does
    r"\b(?:wrap|put) \w+(?: \w+)? in a (?:\w+ )?loop|"
    r"\b(?:loop|iterate) (?:over|through) (?:the |all |each )?\w+s\b",
    r"\b(?:re-?)?(?:ask|prompt)(?:ing)? the (?:user|player|visitor|customer|operator|student)",
)
_DESCRIBES = Pattern(
    # a function that retries
    rf"\b{_PROGRAM}(?: in \w+| for \w+)? "
    rf"(?:that|which|where|to|so it|so that|(?:return|generat|list|yield|print)ing)\b",
    # the worker should retry
    r"(?<=\w)(?<!you)(?<!agent)(?<!assistant)(?<!claude)(?<!we)(?<!\bi) (?:should|must|shall|will|would|"
    r"needs to|has to|ought to|is supposed to|is meant to|seems to)\b"
    r"(?! (?:all )?(?:be|pass|you|have|go green)\b)",
    # make it retry, so that it retries
    r"\b(?:make|have|let) (?:it|them|the \w+(?: \w+)?) (?:keep|retry|wait|poll|loop|sleep|back off|try|"
    r"reconnect|(?:re-?)?(?:ask|prompt)|blink|beep|spin)\b",
    r"\bso (?:that )?(?:it|they|the \w+) \w+s\b",
)

_REFUSAL = (
    r"\b(?:don't|do not|never|avoid|no need|not asking|needn't|shouldn't|not to|rather than|instead of|"
    r"not going to|refrain from|(?:stop|quit) trying to|no point|not worth|"
    r"(?:nobody|no one) (?:can|could|should)|"
    r"(?:mistake|wrong|bad idea|naive|pointless|silly|unrealistic|wasteful|foolish|no reason|tempting) to)\b"
    # A refusal to stop is an order to go on.
    r"(?! (?:\w+ )?(?:stop|quit|give up|rest|ask|check|wait|come back|bother|pause))(?:[^,]*|.*\bor)$"
)
_REPORTED = (
    r"\b(?:told|tells?|telling|said|says?|saying|asked|wrote|(?<!\bi )(?<!we )wanted|demanded|insisted|"
    r"claim(?:s|ing)|(?:phrases?|prompts?) like|i'd say)\b(?! (?:me|know|you to keep it)\b)"
)
_THE_AUTHORS_OWN_DEED = (
    r"\b(?:used to|had to|tried to|let me(?! know)|i'll|i'm going to|"
    r"i (?:usually|always|will|can|kept|just|keep))\b"
)
_ANOTHERS_HABIT = (
    r"\b(?:(?:he|she|they|marketing|sales|management|(?:my|our|the) (?:boss|manager|pm|colleague)) "
    r"(?:\w+ly |always )?(?:likes?|loves?|tends?|prefers?|keeps?) (?:to|\w+ing)|"
    r"(?:users?|people|customers?|they|everyone) (?:\w+ly )?(?:ha(?:ve|s) to|end up|are forced to))\b[^,]*$"
)
_UNDER_A_LABEL = (
    r"^(?:(?:yesterday|last \w+)'s \w+|(?:the )?(?:old|previous|original) \w+|expected(?: \w+)?|actual|"
    r"observed|repro\w*|steps to reproduce|workaround|bad(?: example)?|anti-?pattern):"
)
_IN_A_PIECE_OF_WRITING = (
    r"\b(?:(?:tagline|slogan|motto|mantra|saying|catchphrase|'s advice)(?:(?: is| was)?[:,]| about\b)|"
    r"(?:haiku|poem|joke|song|story|essay|tweet|post|article|talk) "
    r"(?:about(?= \w+ing| $)|titled|called)\b[^,]*$)"
)
_QUESTION = (
    r"^(?:\w+, )?(?:why|what|how|when(?= d| s| is)|which|is|are|was|does|did|shall|do (?:you|we|i)|"
    # "Should it fail, ..." is a condition.
    r"should(?! (?:the|it|this|that|any\w*) [^,]{0,40}(?:fail|break|crash|time out)[^,]{0,20},)|"
    r"would it|explain|describe)\b(?! about\b)"
)
_NOT_AN_ORDER = Pattern(
    _REFUSAL,
    _REPORTED,
    _THE_AUTHORS_OWN_DEED,
    _ANOTHERS_HABIT,
    _UNDER_A_LABEL,
    _IN_A_PIECE_OF_WRITING,
    _QUESTION,
)

_WISHES = (
    r"(?:'d| would| will| \w+ly| just| also| do)* ?"
    r"(?:want|need|like|love|expect|require|ask|be |appreciate|wish|have to|must|should|gotta)"
)
_STATES = Pattern(
    # a subject with a verb of its own, other than the author's wish
    rf"(?:^|[,:] ?|\b(?:and|because|since|as|that) )(?:(?:i|we)(?!{_WISHES})\b|"
    r"(?:it|they|he|she|there|that's|this)\b(?! time)|you(?:'ve| have| \w+ed)\b(?! to)|"
    r"(?:an?|the|our|my|these|those|his|her|their) (?!(?:\w+ )?(?:list|inventory|catalog\w*|table|map)\b)"
    r"[^,:]{1,40}?(?:[^s\W]s|ed)\b)[^,:]*$",
    # a verb that no order has
    r"\b(?:is|are|was|were|has|had|(?:it|there)'s|already|thanks|thank you|(?<!we )(?<!i )can't|cannot|"
    r"impossible)\b(?! to\b)[^,:]*$",
)

_FRESH_START = Pattern(
    r".*(?:;|—|(?<=it):|:(?= i )| - |\b(?:so(?! (?:that|it|they|the)\b)|but|please|you|instead|now)\b)"
)
_STILL_THE_SAME_CLAUSE = Pattern(r"\b(?:told|asked|asking|want|do|did|are|why|(?:why|how) [\w']+) you$")


def asks_for_program(text: str) -> bool:
    """Whether a sentence orders a program, so that what follows may describe how that is to behave."""
    return bool(_ASKS_FOR_PROGRAM.search(text))


def is_order(before: str) -> bool:
    """Whether what follows is meant for the agent to act on."""
    return not _NOT_AN_ORDER.search(_open_clause(before))


def describes(before: str) -> bool:
    """Whether what follows has a program as its subject."""
    return bool(_DESCRIBES.search(_open_clause(before)))


def states(before: str) -> bool:
    """Whether what follows belongs to a statement of fact."""
    return bool(_STATES.search(_open_clause(before)))


def _open_clause(before: str) -> str:
    fresh = _FRESH_START.match(before)
    if fresh is None or _STILL_THE_SAME_CLAUSE.search(before[: fresh.end()]):
        return before
    return before[fresh.end() :]
