"""The English verbs that order work to go on, and those that only hold something back."""

from __future__ import annotations

from gates.loops.words import ORDER
from gates.pattern import Pattern

# "Keep waiting" is no work, and "keep things" no verb.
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
_STOP = (
    r"(?:stop|quit|give up|rest|finish|exit|(?:come|report|get) back|return|end (?:your|the) turn|call it|"
    r"hand (?:it )?(?:back|over)|let up|settle|(?:talk to|ping|bother|message) me)\b"
    r"(?! (?:the|my|our|that(?! happens)|this|any|it) )"  # with an object, it is a server that is not to stop
)
_NEVER_STOP = (
    r"(?:(?:don't|do not|never|(?:you )?(?:may|must|can|shall|should) ?not|you (?:can't|mustn't|"
    r"don't get to)|(?:you(?:'re| are) not|you aren't|not) (?:allowed |permitted )?to|i don't want you to) "
    rf"(?:you )?(?:ever |dare |even )?{_STOP}|no (?:stopping|giving up|quitting|breaks)\b|"
    r"(?:(?:you|we)(?:'re| are) not|(?:you|we) aren't|(?:the|this|your) (?:task|job) is(?: not|n't)) "
    r"(?:done|finished|over|stopping)\b)"
)
# Any word in its base form that is no pronoun, article or preposition.
_ANY_VERB = (
    r"(?!(?:the|an?|it|this|that|i|we|he|she|they|my|our|there|is|was|not|all|in|on|at|for|with|of)\b)"
    r"[a-z]+(?<!ed)(?<!ing)(?<![^s]s)"
)
_ANYTHING_AGAIN = (
    rf"{_ANY_VERB} (?:(?!about )[\w'-]+ ){{0,5}}"
    r"(?:again|over and over|repeatedly|in a loop|on repeat|one after another)\b(?<!ed again)"
)

ORDERS_WORK = Pattern(
    rf"{ORDER}(?P<verb>{_NEVER_STOP}|{_GO_ON}|{_AGAIN}|{_WORK}|(?:repeat|retry|iterat|loop)ing\b|"
    r"(?<=mind )[\w-]+ing\b|over and over|again\b|(?:hit|ping|curl|call|send|fire)\b(?=[^,;]* every )|"
    rf"{_ANYTHING_AGAIN})"
)
ORDERS_ANYTHING = Pattern(
    rf"{ORDER}(?P<verb>{_ANY_VERB}"
    rf"(?: (?:the|it|this|these|them|that|on|at|over|through|your|my|our|away|things|"
    r"everything|more|up|around|⟦⟧)(?!\w)|(?: [a-z]+s)? ?$))"
)
REPEATS = Pattern(_NEVER_STOP, _GO_ON, rf"\b{_AGAIN}", r"\bagain\b|over and over|repeat")

# The clause nearest to "until" holds something back, or tells of it, instead of repeating it.
HOLDS = Pattern(
    rf"{ORDER}(?!{_NEVER_STOP})(?:don't|do not|never|not|avoid|resist|refrain|stay (?:off|away|out|clear)|"
    # waits
    r"wait|hold|leave|pause|sleep|watch|poll|monitor|tail|"
    # puts off
    r"block|defer|postpone|delay|skip|ignore|save|park|shelve|stash|buffer|queue|"
    # sets a state
    r"label|mark|pin|freeze|lock|mute|silence|comment|revert|quarantine|gate|set|put|turn|disable|hide|show|"
    r"use|return|display|serve|route|keep (?:the|it|them|this|that|my|our|a) (?!up|(?:\w+ )?(?:loop|cycle))|"
    # tells
    r"document|note|explain|describe|assert|verify)\b[^,;]*$",
    r"\b(?:(?:telling|tells|asks|instruct(?:s|ing)) (?:the )?(?!you\b)\w+ to|"
    r"(?:explain(?:s|ing)|on|about) why)\b[^,;]*$",
    # something else is the subject
    r"\b(?:it|that|which|they|to) (?:\w+ly )?(?:retries|loops|polls|waits?|keeps|repeats|tries|blocks?|"
    r"spins?|sleeps?|stays?|continues)\b[^,;]*$",
    r"(?:^|[,;] ?|\b(?:because|since|as|but|and) )(?:it|this|that|they|which|the \w+) "
    r"(?:\w+[^s\W]s|\w+ed|won't|doesn't|didn't|can't|was|were|will|kept)\b[^,;]*$",
)
# Done once, to tide things over.
STOPGAP = Pattern(
    r"(?:(?:change|swap|patch|edit|adjust)\b[^,]* (?:to|for|out)|"
    r"run (?:it )?(?:with|on|in|without|against))\b[^,]*"
)
