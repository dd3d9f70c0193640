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
NOT = r"(?:n'?t'?| not)"
DONT = rf"do{NOT}"
IS = r"(?:'?s|'re| is| are| was| were)"
_BE = r"(?:\w+'s|\w+'re|its|thats|is|are|was|were|seems?|feels?|looks?)"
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
    rf"(?:i|we)(?<!yesterday i)(?<!what i)(?<!what we)(?<!where i)(?:'ve| have| had)? {_ADVERB}"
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
    r"i thought (?:we|you|i)(?:'d)? (?:\w+ )?(?:want|agree|said|were|decid|told|ask)",
)
_CHALLENGES = cue(
    rf"why(?<!explain why)(?:'d| (?:the \w+ |on earth )?(?:did|are|were|would|do|have|can){NOT}?)? "
    r"(?:you|u)\b"
    r"(?<!don't you)(?<!dont you)(?! (?:think|say|recommend|suggest|prefer))",
    r"(?:did|do|are|have|can) (?:you|u) (?:even|not|actually (?:read|run|test|check|look|try))\b",
    r"(?:are|r) (?:you|u) (?:doing|talking|kidding|serious|just|sure|stupid|blind)"
    r"|what (?:did|have) you (?:just )?do",
    rf"(?:did|were|are|should|have|ca){NOT} (?:you|u)\b|wrong with you",
)
_LAYS_DOWN_A_RULE = cue(
    clause(
        r"(?:(?:can|could|would) you (?:please )?|you (?:need|have) to |just )?(?:stop|quit) "
        r"(?!\w*thing)\w+ing\b",
        r"(?:always )?(?:ask|check with|confirm with|tell)(?: me)? (?:first|before)\b",
        rf"{DONT} (?:do th(?:at|is)|.{{1,40}}\b(?:again|without \w+ing|unless i))",
    ),
    r"(?:you|we|ai|agent|claude) (?:should|must) never\b|n?ever again\b|from now(?: on|,)|going forward"
    rf"|(?<!the )next time|future reference|\w+{NOT} happen again|{DONT} want (?:you|u)\b",
    r"in (?:the )?future,? (?!we|i\b|it|th)\w|so (?:that )?you (?:remember|don'?t)|make you remember",
    r"(?:it|that|this|them|those|up|out|by|tests?|the \w+) your ?self\b",
    r"(?:(?:rather|prefer(?:red)?|wish)(?: that| if)? you|(?:better|great) if (?:you|it) didn)",
    r"(?:remove|drop|delete|take|without|no|not|don'?t) .{0,40}(?:co-?author|generated (?:by|with) claude)",
    r"(?:instead of|rather than) (?:just )?(?:guess|assum|ask|tell)",
)
_BLAMES = cue(
    rf"{_YOU}(?:forg[eo]t|miss|ignor|skipp|brok|mis[a-z]{{4}}|overwr|left out|hallucinat|overlook|omit|lied"
    rf"|mixed|messed|screwed|(?:did|have|were){NOT}|never|not \w+ed|should{NOT}"
    rf"|should(?: have|'ve) (?:been|{_DID})|(?:were|are){NOT}? (?:supposed|meant)|meant|keep \w+ing"
    r"|(?:have |got )?(?:it|that|this) (?:backwards|wrong))",
    r"(?:you'?re|you are|u r|ur) (?!not wrong)(?:\w+ ){0,4}"
    r"(?:wrong|over\w+ing|mistaken|confus|missing|mixing|lying|guessing)",
    r"(?:you'?re|you are) (?:still |just )?not (?!wrong|to |allowed|permitted)",
    rf"(?:you'?re |{_YOU})(?:{_DID}|\w+ing\b).{{0,60}}"
    r"\b(?:the wrong|again\b|without \w|instead of|even though)",
)
_REJECTS = cue(
    # Without a pause or a clause after it, "no" only says that there is none of something.
    opening(
        r"(?:no+|nope|nah)(?: no| mate| man| dude){0,3}(?: ?[,.!:—-]+\s*| (?=(?:just|i|im|not|use|the|this"
        rf"|thats?|its?|we|you|{DONT}|keep|put|do|leave|remove|delete|make|other one)\b))"
        r"(?!thank|that'?s (?:all|fine|it|ok|good)|it'?s (?:fine|ok)|i'?m good|all good|go ahead|nothing"
        r"|let'?s|still|same|not yet|looks good|i (?:still|haven|don'?t (?:see|have)))[\w⟦]",
        r"wrong\b(?! (?:window|chat|tab|terminal|session))|incorrect\b",
        r"not[ !]+(?!sure|yet|bad|now|\w+ing|in a|a (?:problem|big)|much|able|found|to worry)",
        r"(?:close|almost|nearly|not bad)(?: there)?[,.] (?:but|just|except|only)\b",
    ),
    rf"(?:that|this|it)(?:'?s| is| was)(?: still| also)?{NOT} (?:quite |\w+ly |at all )?"
    r"(?:what|how|the (?:one|point|way|file|\w+ i)\b|where|right|it\b|a (?:bug|typo))",
    rf"{_BE}{NOT} (?:quite |\w+ly )?(?:correct|true|accurate|the (?:right|correct))\b{_STATED}",
    rf"(?:that|this)(?: \w+)?{IS} (?:just |all |\w+ly )?(?:the )?"
    r"(?:wrong|incorrect|backwards|false|opposite)(?! when)",
    r"⟪⟫\W{1,4}no, ",  # the agent's words, quoted and denied
    r"not (?:what (?:i|we)|i (?:want|mean|ask)\w*)\b"
    rf"|i (?:disagree|{DONT} (?:agree|think (?:that(?:'?s| is)|you)\b))",
)
_SWEARS = cue(
    r"\w{0,6}(?:fuck|shit(?:ty)?\b)(?<!holy shit)|wt[fh]\b|ffs|jfc|the hell\b|stupid(?! question)|idiot"
    r"|moron|asshole|in circles"
)
_CONTRASTS = cue(
    r"(?:(?<=[\w⟧⟫], )(?:not|never(?! stop))|(?:and|[-—]) not) "
    r"(?!mind|sure|yet|really|a big|that i|urgent|now|work|\w+ing\b|be\b|have\b|\w+ly\b)[\w⟦⟪.]"
    rf"(?!\w*, when ){_STATED}",
)
_TAKES_BACK = cue(
    clause(r"(?:(?:can|could) you |just )?(?:undo|revert|roll ?back|restore|redo)\b(?! the .{0,16}commit)"),
    r"(?:put|change|switch|move|set|bring|add) (?:(?:it|that|them|those|(?:the|my)(?: \S+){1,3}) )?back\b"
    r"|go back to (?:that|how|what|the (?:prev|old|orig))",
    rf"(?:remove|delete|drop|revert|undo|get rid of) (?:\S+ ){{1,5}}{_YOU}{_DID}",
    r"w(?:as|ere) (?:fine|better|correct|right|intentional|deliberate|there (?:on purpose|for a reason))",
)
_EXPECTED_OTHERWISE = cue(
    rf"i(?<!than i) {_ADVERB}(?:wanted|needed|intended|expected|preferred|liked)\b(?! to (?:ask|know|check))",
    rf"i was {_ADVERB}(?:hoping|expecting|looking for|after|under the impression)"
    r"|(?<!'m )(?:supposed|meant) (?:to be|as)\b",
    r"the (?:whole )?(?:plan|idea|goal|point|intent\w*) was\b|the whole point"
    r"|should(?:n'?t)?(?: have|'ve) (?:been|\w+ed)",
    rf"(?:should (?:live|go|be)|belongs?) (?:in|within|inside|under)\b(?! \d){_STATED}",
    r"but i (?:want|need) (?:it|them|this|you)|(?:as|like) i (?:\w+ )?(?:mentioned|explained|wrote)\b(?! we)",
)
_STATES_THE_CUSTOM = cue(
    rf"we (?:always|never) (?!\w+ed\b|ha|got|saw|know)\w{_STATED}",
    clause(
        rf"we (?:only|{DONT}) (?!\w+ed\b|always|ha|got|saw|know|see|need|want)\w{_STATED}",
        r"(?:we|this (?:repo|project|codebase|team)) "
        r"(?:uses?(?! th[ia])|already (?!\w+ed)\w+|moved|switched)\b(?![\s\S]*\?)",
        r"always \w(?!.*\?)|remember(?:[,:]| that| we)|(?:keep|bear) in mind",
    ),
    rf"we(?:'re| are) (?:not|no longer|still) (?:using|on)\b{_STATED}|our (?:convention|style|rule)"
    r"|(?:stick (?:to|with)|follow) (?:the (?:existing|same|convention)|what|our)",
    r"(?:in|for) this (?:repo|project|codebase)\W+please|like the rest\b",
    r"we were using .{1,40} (?:before|earlier)|(?:was|been) \w+ed (?:\w+ ){1,2}ago\W*\Z",
    r"there(?:'s| is) (?:already|no such(?! thing))",
    opening(r"(?:i|we|you|that|it)(?:'s|'ve| is| have)? already (?:did|done|tried|ran|there|checked)"),
)
_FINDS_FAULT = cue(
    rf"{_BE} (?:\w+ )?(?:in+ac+urate|backwards|misleading|useless|pointless|lazy"
    r"|sloppy|hack[sy]?|workaround|band-?aid|noise|nonsense|garbage|terrible|ugly|confusing|unacceptable"
    r"|made up|unnecessary|redundant|overkill|over-?(?:engineer|complicat)\w+)\b",
    r"the wrong (?:file|branch|place|one|dir|folder|repo|function|approach|thing|way)",
    r"makes no sense|defeats|other way a?round|(?:just|only) (?:hid|mask|silenc|suppress)",
    rf"still (?:do|does|is|are){NOT} (?:us(?:e|ing)|follow)",
    rf"(?:(?:{_BE}|way|far|still|much|bit|little|tad) |(?<=\A ))too "
    r"(?!bad|late|slow|soon|\w+ (?:on|when) )\w",
    rf"(?:{_BE}|do|does){NOT} (?:\w+ly |quite |sound |look |seem )?(?:right|make (?:any |much )?sense|ok\b"
    r"|acceptable|consistent|a (?:\w+ )?(?:fix|solution)|fixing|count|follow|reflect|represent|belong)",
    clause(r"(?:less|fewer|enough with|shorter|simpler)\b"),
)
_NOTES_A_DEED = cue(
    clause(rf"{_YOU}{_DID}{_STATED}", rf"you(?:'re| are) {_ADVERB}(?!doing (?:gr|w)|going|amazing)\w+ing\b"),
    opening(rf"(?:what|the(?: \w+){{1,2}}) {_YOU}{_DID}{_STATED}"),
    r"you (?:said|told me)\b",
    rf"your (?:\w+ )?(?:answer|repl|respon|summar|analy|assum|(?:change|edit|fix|approach)\b){_STATED}",
)
# "That doesn't …" is about what the agent just showed, unless it only reports how the program behaves.
_DENIES = cue(
    opening(
        rf"(?:that|thats|this|those|these)(?: \w+){{0,2}}(?:{IS}| do| does| wo| will)?(?<! ca){NOT} "
        r"(?!work|load|start|compile|run|show|appear|happen|seem|help|matter|urgent|bad"
        rf"|a (?:problem|big)){_STATED}"
    )
)
_TELLS_THE_AGENT_HOW = cue(
    rf"{_YOU}(?:(?:should|need to|have to)(?! (?:add|make an?|create|build|have|see|be able)\b)"
    r"|can (?:actually|just(?! commit| push| merge| go))|(?:do )?have access)\b"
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
    rf"no need\b|(?!(?<= i ){DONT} need to)(?:do|does|did){NOT} (?:\w+ly )?(?:need|have to)\b{_STATED}",
    r"would(?: have|'ve) (?:done|sufficed|been)|more (?:\w+ )?than (?:i|we|this|it)\b|(?:of|in|the) scope",
)
_RULES_OUT = cue(
    rf"(?:should|must)(?<!that should){NOT} (?!be able){_STATED}|{DONT} think .{{1,40}} should",
    clause(rf"i {_ADVERB}{DONT} (?:\w+ly )?(?:want(?! to lose)|like)\b{_STATED}"),
    rf"what i {DONT} (?:like|want)",
)
# A prompt that opens by restating or narrowing the request says that the agent misread it.
_RESTATES = cue(
    opening(
        r"i mean (?!(?:it|this|that|i|we|you|if)\b)",
        rf"(?:just|only) the\b{_STATED}",
        r"(?:it'?s|it is|it(?:'d| would) be) better if (?:you|u)\b",
    )
)
_REPLACES = cue(r"instead\b(?! of \d)|rather\b|i(?:'d| would)? prefer|actually\W*\Z")
_OBJECTS = cue(opening(r"(?:(?:yes|right)\W+)?but\b|(?:wait|stop|hold on|whoa)\b(?! for| until| the|,? let)"))
_DOUBTS = cue(
    clause(
        rf"why (?:(?:are|did|do(?=n)){NOT}? we|(?!\w*thing)\w+ing)\b",
        rf"(?:is|are|was|does|should|would){NOT} (?:th|it|we)",
    ),
    r"(?:really|even) (?:need|necessary)|(?:necessary|needed)\?|do you (?:remember|reali[sz]e)",
)

CUES = (
    (6, _RECALLS_THE_REQUEST),
    (6, _CHALLENGES),
    (6, _LAYS_DOWN_A_RULE),
    (6, _BLAMES),
    (5, _REJECTS),
    (4, _TELLS_THE_AGENT_HOW),
    (4, _SWEARS),
    (4, _TAKES_BACK),
    (4, _EXPECTED_OTHERWISE),
    (4, _STATES_THE_CUSTOM),
    (4, _FINDS_FAULT),
    (4, _RULES_OUT),
    (4, _RESTATES),
    (3, _FORBIDS),
    (3, _FINDS_IT_NEEDLESS),
    (3, _DOUBTS),
    (3, _NOTES_A_DEED),
    (3, _CONTRASTS),
    (2, _OBJECTS),
    (2, _DENIES),
    (2, _REPLACES),
)

# After an interrupt, a brief prompt redirects unless it is a question, an addition, a chore or a "go on".
KEEPS_THE_COURSE = cue(
    r"\S*\?|(?<=\A )(?:\S{0,12}$|(?:how|what|why|where|when|which|is|are|can|could|does|did|here|i|sorry|ok"
    r"|okay)\b)",
    r"(?:also|too|as well|btw|fyi|afterwards|when (?:you're )?(?:done|finished)|continue|resume|proceed|go on"
    r"|carry on|pick (?:it )?up|again|keep going|do it$|commit|push|merged?|thanks|never ?mind|now)\b",
)
