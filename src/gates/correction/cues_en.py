"""The cues of a correction in English, with their weights. A total of 5 makes one."""

from __future__ import annotations

from gates.pattern import Pattern

BRIEF_CHARS = 130
LEAD_CHARS = 200
LONG_CHARS = 320

_FILLER = (
    r"(?:(?:ok(?:ay)?|hm+|um+|uh+|ah|oh|ugh|hey|sorry|well|but|and|also|so|yeah|please|pls|dude|bro|wait"
    r"|again|maybe|btw|i think|(?:it )?looks like)\W{1,4}){0,3}"
)
NOT = r"(?:n'?t| not)"
DONT = rf"do{NOT}"
IS = r"(?:'?s|'re| is| are| was| were)"
_ADVERB = r"(?:(?:just|also|still|already|only|even|always|\w+ly) )?"
_YOU = (
    r"(?:you|u)(?<!if you)(?<!when you)(?<!unless you)(?<!case you)(?<!once you)(?<!thank you)(?<!as you)"
    r"(?<!can you)(?<!could you)(?<!have you)(?<!do you)"
    rf"(?: (?:seem to|appear to|may|might|must))?(?:'ve| have| had)? {_ADVERB}"
)
_STATED = r"(?!.*\?)"
# A past deed of any kind, but for what the agent was told or got right.
_DID = (
    r"(?!\w*eed\b|left off|asked|mentioned|recommended|fixed|solved|nailed|saved|helped|finished|convinced)"
    r"(?:\w+ed|did|put|left|made|(?:re)?wrote|ran|took|built|threw|kept|set|sent|chose|went|gave|got|said"
    r"|told|lost|\w+(?:tten|ken))\b"
)


def cue(*phrases: str) -> Pattern:
    """Phrases that begin at a word. The leading space lets the search skip from word to word."""
    return Pattern(f" (?:{'|'.join(phrases)})")


def opening(*phrases: str) -> str:
    return rf"(?<=\A ){_FILLER}(?:{'|'.join(phrases)})"


def clause(*phrases: str) -> str:
    return rf"(?<![^\n,;:.—-] ){_FILLER}(?:{'|'.join(phrases)})"


# Praise that softens what follows. The prompt is judged from where it ends.
COURTESY = Pattern(
    r" (?=.{0,40}\b(?:thank|great|nice|good|perfect|cool))[\s\S]{1,100}?[,.!\n] "
    r"(?:but|though|however|except|(?:just )?one (?:\w+ )?(?:thing|nit|problem)(?: though)?)\W+"
)

_RECALLS_THE_REQUEST = cue(
    rf"(?:i|we)(?<!yesterday i)(?<!what i)(?<!where i)(?:'ve| have| had)? {_ADVERB}"
    r"(?:meant|said(?! i\b| we'| to (?:my|our))"
    r"|did (?:ask|say|tell)|told (?:you|u)|ask (?:you|u)|asked(?!.*\b(?:my|they|he|she)\b)|agreed|specified"
    r"|requested)\b",
    rf"(?:i|we) (?:did{NOT}|never) "
    r"(?:ask|say|said|tell|told|talk|mean|want|allow|approve|agree|request|mention)",
    r"what i (?:\w+ )?(?:meant?|wanted|said|asked for) (?:is|was|are)\b|i was(?:n'?t| not) clear"
    r"|my (?:point|question|request|instructions?) (?:is|was|were)",
    rf"i(?:'?m| am| was){NOT}? {_ADVERB}(?:talking|referring|asking|saying|telling)",
    r"how many times (?:do|have|must) i|who (?:told|asked|said)|nobody asked|did(?:n'?t)? (?:i|we) ?"
    r"(?:not )?(?:ask|say|tell|agree|decide)|(?:second|third|last) time\b.{0,12}(?:you|i'm|i've|[:,])",
    r"(?:been over|talked about|discussed) this"
    r"|(?:claude|agents|gemini)\.md (?:\w+ )?(?:says|said|tells|states)",
)
_CHALLENGES = cue(
    rf"why(?<!explain why)(?:'d| (?:the \w+ |on earth )?(?:did|are|were|would|do|have|can){NOT}?)? "
    r"(?:you|u)\b"
    r"(?<!don't you)(?<!dont you)(?! (?:think|say|recommend|suggest|prefer))",
    r"(?:did|do|are|have|can) (?:you|u) (?:even|not|actually (?:read|run|test|check|look|try))\b",
    r"(?:are|r) (?:you|u) (?:doing|talking|kidding|serious|just|sure|stupid|blind)"
    r"|what (?:did|have) you (?:just )?do",
    rf"(?:did|were|are|should|have|ca){NOT} (?:you|u)\b|wrong with you"
    r"|do you (?:remember|understand|reali[sz]e)",
)
_LAYS_DOWN_A_RULE = cue(
    clause(
        r"(?:(?:can|could|would) you (?:please )?|you (?:need|have) to |just )?(?:stop|quit) "
        r"(?!\w*thing)\w+ing\b",
        r"(?:always )?(?:ask|check with|confirm with|tell)(?: me)? (?:first|before)\b",
        rf"{DONT} (?:do th(?:at|is)|.{{1,40}}\b(?:again|without \w+ing|unless i))",
    ),
    r"(?:you|we|ai|agent|claude) (?:should|must) never\b|n?ever again\b|from now(?: on|,)|going forward"
    r"|next time|future reference",
    r"in (?:the )?future,? (?!we|i\b|it|th)\w|so (?:that )?you (?:remember|don'?t)|make you remember",
    r"(?<!familiarize )(?<!for )yourself\b|before (?:you )?(?:guess|assum|claim)",
    r"(?:(?:rather|prefer(?:red)?|wish)(?: that| if)? you|(?:better|great) if (?:you|it) didn)"
    r"|i(?:'d| would) have (?:preferred|liked)",
    r"(?:instead of|rather than) (?:just )?(?:guess|assum|ask|tell)"
    r"|(?:claude|agents|gemini)\.md.{0,20} (?:never|not|always)\b",
)
_BLAMES = cue(
    rf"{_YOU}(?:forg[eo]t|miss|ignor|skipp|brok|mis[a-z]{{4}}|overwr|left out|hallucinat|overlook|omit|lied"
    rf"|mixed|messed|screwed|(?:did|have|were){NOT}|never|not \w+ed|should{NOT}?(?: have|'ve)|should{NOT}"
    rf"|(?:were|are){NOT}? (?:supposed|meant)|meant|keep \w+ing"
    r"|(?:have |got )?(?:it|that|this) (?:backwards|wrong))",
    r"(?:you'?re|you are|u r|ur) (?!not wrong)(?:\w+ ){0,4}"
    r"(?:wrong|over\w+ing|mistaken|confus|missing|mixing|lying|guessing)",
    r"(?:you'?re|you are) (?:still |just )?not (?!wrong|to |allowed|permitted)"
    r"|you(?:'ve| have)(?: still)? not\b",
)
_REJECTS = cue(
    opening(
        r"(?:no+|nope|nah)\b(?! (?:problem|worr|rush|idea|(?:other )?change|luck|error|output|response|way"
        r"|more|one\b|need|matter|notes|tests?\b))"
        r"\W*+(?!thank|that'?s (?:all|fine|it|ok|good)|it'?s (?:fine|ok)|i'?m good|all good|go ahead|nothing"
        r"|still|same|not yet|looks good|i (?:still|haven|don'?t (?:see|have)))[\w⟦]",
        r"wrong\b(?! (?:window|chat|tab|terminal|session))|incorrect\b|not (?!sure|yet|bad|now|\w+ing|in a)",
        r"(?:close|almost|nearly|not bad|better)(?: there)?[,.] (?:but|just|except|only)\b",
    ),
    rf"(?:that|this|it)(?:'?s| is| was)(?: still| also)?{NOT} (?:quite |\w+ly |at all )?"
    r"(?:what|how|the|where|right|correct|true|it\b|just|a (?:bug|typo))",
    opening(
        r"(?:i|we|you|that|it)(?:'s|'ve| is| was| have)? already (?:did|done|tried|been|ran|there|checked)"
    ),
    r"your (?:\w+ ){1,2}(?:is|are|was|were|seems?) (?:\w+ ){0,2}(?:off|wrong|incorrect|flawed)\b",
    rf"(?:that|this)(?: \w+)?{IS} (?:just |all |\w+ly )?(?:the )?"
    r"(?:wrong|incorrect|backwards|false|opposite)(?! when)",
    r"not (?:what (?:i|we)|i (?:want|mean|ask)\w*)\b"
    rf"|i (?:disagree|{DONT} (?:agree|think (?:th(?:at|is)|you|we|so)))",
)
_SWEARS = cue(
    r"\w{0,6}(?:fuck|shit(?:ty)?\b)(?<!holy shit)|wt[fh]\b|ffs|jfc|the hell\b|stupid(?! question)|idiot"
    r"|moron|asshole|in circles"
)
_SIGHS = cue(
    r"(?:ugh+|a+r+g+h+|omg|(?:god ?)?damn|dumb|crap|seriously|come on|c'mon|bruh|jesus)\b"
    r"|(?:god|christ)'?s? sake",
)
_CONTRASTS = cue(
    r"(?:(?<=[\w⟧⟫], )(?:not|never(?! stop))|(?:and|[-—]) not) "
    rf"(?!mind|sure|yet|really|a big|that i|urgent|now|work|\w+ing\b|be\b|have\b|\w+ly\b)[\w⟦⟪.]"
    rf"(?!\w*, when ){_STATED}",
    r"not (?!what|sure)(?:\S+ ){0,3}\S+, (?:use|it'?s|just|only)\b|⟦⟧ not ⟦⟧|other way a?round|the opposite",
)
_TAKES_BACK = cue(
    clause(
        r"(?:(?:can|could) you |just )?(?:undo|revert|roll ?back|restore|redo)\b(?! the (?:\w+ ){0,2}commit)"
    ),
    r"(?:put|change|switch|move|set|bring|add) (?:(?:it|that|them|those|(?:the|my)(?: \S+){1,3}) )?back\b"
    r"|back to (?:that|how|what|the (?:prev|old|orig))",
    rf"(?:remove|delete|drop|revert|undo|get rid of) (?:\S+ ){{1,5}}{_YOU}{_DID}",
    r"w(?:as|ere) (?:fine|better|correct|right|intentional|deliberate|there (?:on purpose|for a reason))",
)
_EXPECTED_OTHERWISE = cue(
    rf"i(?<!than i) {_ADVERB}(?:wanted|needed|intended|expected|thought (?:we|you|i)|preferred|liked)\b"
    r"(?! to (?:ask|know|check))",
    rf"i was {_ADVERB}(?:hoping|expecting|looking for|after|under the impression)"
    r"|(?<!'m )(?:supposed|meant) (?:to|as)\b",
    r"the (?:whole )?(?:plan|idea|goal|point|intent\w*) was\b|the whole point"
    r"|should(?:n'?t)?(?: have|'ve) (?:been|\w+ed)",
    r"but i (?:want|need)|(?:as|like) i (?:\w+ )?(?:mentioned|explained|wrote)\b(?! we)"
    r"|to (?:rephrase|clarify|be clear)",
)
_STATES_THE_CUSTOM = cue(
    rf"we(?<!so we)(?<!do we) (?:always|never|only|{DONT}) "
    rf"(?!\w+ed\b|always|ha|got|saw|know|see|need)\w{_STATED}",
    clause(
        r"(?:we|this (?:repo|project|codebase|team)) "
        rf"(?:uses?(?! th[ia])|already (?!\w+ed)\w+|moved|switched)\b{_STATED}"
    ),
    rf"we(?:'re| are)(?: not| no longer| still)? (?:using|on)\b{_STATED}|our (?:convention|style|rule)"
    r"|stick (?:to|with)",
    clause(r"always \w(?!.*\?)|remember\b|(?:keep|bear) in mind"),
    r"(?:in|for) this (?:repo|project|codebase)\W+please|like the rest\b|there(?:'s| is) (?:already|no such)",
)
_FINDS_FAULT = cue(
    r"(?:the wrong|inaccurate|backwards|misleading"
    r"|useless|pointless|lazy|sloppy|hack[sy]?|workaround|band-?aid|noise|nonsense|garbage|terrible|ugly"
    r"|no good|confusing|unacceptable|made up|makes no sense|defeats)\b",
    r"too (?<!worry too )(?!bad|late|slow|soon|\w+ (?:on|when) )\w|(?:is|way) to (?:much|many|long|big)"
    r"|(?:just|only|merely) (?:hid|mask|paper|silenc|suppress)",
    rf"\w+{NOT} (?:\w+ly |quite |sound |look |seem |the )?"
    r"(?:right|correct|true|accurate|make sense|good|ok\b|acceptable"
    r"|a (?:\w+ )?(?:fix|solution)|fixing|count|follow)",
    clause(r"(?:less|fewer|enough with|shorter|simpler)\b"),
    r"(?:keep|make|be) (?:\w+ ){0,2}(?:short|simple|brief|concise|careful)(?!\w* than)",
    clause(r"(?:re-?read|read) .{1,30} again|(?:check|read|look|do it) (?:\w+ )?(?:properly|carefully)"),
)
_SPEAKS_OF_THE_AGENT = cue(
    rf"{_YOU}{_DID}|(?:you'?re|you are) {_ADVERB}(?!doing (?:gr|w)|going|amazing)(?:\w+ing|on)\b",
    r"your (?:\w+ )?(?:change|edit|fix|answer|repl|respon|summar|code|solution|approach|plan|analy|assum"
    r"|last|prev)",
)
_TELLS_THE_AGENT_HOW = cue(
    rf"{_YOU}(?:should|must|need to|have to|can (?:actually|just(?! commit| push| merge| go))"
    r"|(?:do )?have access)\b"
)
_FORBIDS = cue(
    clause(
        rf"(?:just )?(?:{DONT}|never) "
        r"(?!(?:i|we|you)\b|worry|forget|know|think|see|ha[vd]|understand|mind|care|hesitate|necessar"
        r"|bother|stop|settle|remember|give up|come back|been|got|write (?:any )?code"
        r"|(?:change|touch|do|edit|implement|modify|miss|skip) any|.{1,40}\b(?:yet|until))\w"
    ),
    r"c(?:an|ould) (?:we|you) (?:please )?(?:not|avoid)\b|let'?s not (?!worry)"
    r"|leave .{1,30}(?:alone|as (?:it|they) w)",
)
_FINDS_IT_NEEDLESS = cue(
    rf"no need\b|(?:do|does|did){NOT} (?:\w+ly )?(?:want(?! to lose)|like|need|have to|belong)\b{_STATED}",
    r"unnecessary|redundant|overkill|over-?(?:engineer|complicat|board)|not (?:\w+ )?(?:needed|necessary)",
    r"would(?: have|'ve) (?:done|sufficed|been)|more (?:\w+ )?than (?:i|we|this|it)\b|(?:of|in|the) scope",
)
_RULES_OUT = cue(rf"(?:should|must)(?<!that should){NOT} (?!be able){_STATED}|{DONT} think .{{1,40}} should")
_REPLACES = cue(r"instead\b(?! of \d)|rather\b|i(?:'d| would)? prefer|actually\W*\Z")
_STATES_A_NORM = cue(
    rf"(?:should(?<!we should)(?<!i should)(?:n'?t)?|belongs?)\b(?! (?:i|we|be able)\b){_STATED}"
)
_OBJECTS = cue(
    opening(
        r"(?:(?:yes|right|sure)\W+)?but\b"
        r"|(?:wait|stop|halt|hold on|hang on|whoa)\b(?! for| until| the|,? let)",
        r"(?:actually|hm+|um+|uh+|huh|what[?!])(?!\w)",
    )
)
_DOUBTS = cue(
    clause(rf"why(?! (?:not|don'?t))\b|(?:is|are|was|does|should|would){NOT} (?:th|it|we)"),
    r"(?:really|even) (?:need|necessary)|(?:necessary|needed)\?",
)
_STEERS = cue(
    opening(r"(?:remove|delete|drop|get rid of) (?:th\w+|all)\b"), clause(r"use\b|(?:double[ -])?check again")
)
_POINTS_BACK = cue(opening(r"(?:that|thats|this|those|these|they|your|neither|none of)\b"))

CUES = (
    (6, _RECALLS_THE_REQUEST),
    (6, _CHALLENGES),
    (6, _LAYS_DOWN_A_RULE),
    (5, _BLAMES),
    (5, _SWEARS),
    (4, _REJECTS),
    (4, _CONTRASTS),
    (4, _TAKES_BACK),
    (4, _EXPECTED_OTHERWISE),
    (4, _STATES_THE_CUSTOM),
    (4, _FINDS_FAULT),
    (4, _SPEAKS_OF_THE_AGENT),
    (4, _TELLS_THE_AGENT_HOW),
    (4, _RULES_OUT),
    (3, _SIGHS),
    (3, _FORBIDS),
    (3, _FINDS_IT_NEEDLESS),
    (3, _REPLACES),
    (2, _STATES_A_NORM),
    (2, _OBJECTS),
    (2, _DOUBTS),
    (2, _STEERS),
    (2, _POINTS_BACK),
)

# After an interrupt, a brief prompt redirects unless it is a question, an addition, a chore or a "go on".
KEEPS_THE_COURSE = cue(
    r"\S*\?|(?<=\A )(?:\S{0,12}$|(?:how|what|why|where|when|which|is|are|can|could|does|did|here|i|sorry|ok"
    r"|okay)\b)",
    r"(?:also|too|as well|btw|fyi|afterwards|when (?:you're )?(?:done|finished)|continue|resume|proceed|go on"
    r"|carry on|pick (?:it )?up|again|keep going|do it$|commit|push|merged?|thanks|never ?mind|now)\b",
)
