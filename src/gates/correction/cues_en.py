"""The cues of a correction in English, with their weights. A total of 4 makes one."""

from __future__ import annotations

from gates.pattern import Pattern

BRIEF_CHARS = 130
LEAD_CHARS = 60

_FILLER = (
    r"(?:(?:ok(?:ay)?|hm+|um+|uh+|ah|oh|ugh|hey|sorry|well|but|and|also|so|yeah|please|pls|dude|argh|again"
    r"|maybe|btw|i think|(?:it )?looks like)\W{1,4}){0,3}"
)
DONT = r"do(?:n'?t| not)"
NOT = r"(?:n'?t| not)"
_ADVERB = r"(?:(?:just|also|still|already|only|even|\w+ly) )?"
YOU = (
    r"(?:you|u)(?<!if you)(?<!when you)(?<!unless you)(?<!case you)"
    rf"(?: (?:seem to|appear to|may|might|must)(?= have))?(?:'ve| have)? {_ADVERB}"
)
_WORD = r"[\w⟦⟧⟪⟫@./-]+"
_RULE_FILE = r"(?:claude|agents|gemini)\.md"
# Goes after a phrase that counts only if no question follows it.
_STATED = r"(?!.*(?:\?|, (?:how|what|can|could) (?:do|is|you|we|i)\b))"
# A past deed of any kind, but for what the agent was told, said or got right.
DID = (
    r"(?!\w*eed\b|asked|mentioned|suggested|proposed|recommended|fixed|solved|nailed|saved|helped|finished"
    r"|convinced)(?:\w+ed|put|left|made|wrote|rewrote|ran|took|built|threw|kept|set|split|sent|chose|undid"
    r"|went|gave|written|taken|chosen|given)\b"
)
_NEVER = rf"(?:never|{DONT} ever) (?!mind|seen|heard|had|got|been|stop|give up|\w+(?:ed|[^s]s)\b)\w"
# "Don't", where it is no courtesy, no order to go on and no limit for the time being.
_PROHIBITION = (
    rf"(?:just )?{DONT} (?!worry|forget|know|think|see|have|understand|mind|care|hesitate|necessar|bother"
    r"|stop|settle|remember|give up|come back|tell me (?:the|any|how)|write (?:any )?code"
    r"|(?:change|touch|do|edit|implement|modify|miss|skip) any|.{1,40}\b(?:yet|until))\w+"
)


def cue(*phrases: str) -> Pattern:
    """Phrases that begin at a word. The leading space lets the search skip from word to word."""
    return Pattern(f" (?:{'|'.join(phrases)})")


def opening(*phrases: str) -> str:
    """Phrases that begin the prompt, but for an "okay" or a "hmm"."""
    return rf"(?<=\A ){_FILLER}(?:{'|'.join(phrases)})"


def clause(*phrases: str) -> str:
    """Phrases that begin any sentence or clause."""
    return rf"(?<![^\n,;:—-] ){_FILLER}(?:{'|'.join(phrases)})"


# Praise that softens what follows. The prompt is judged from where it ends.
COURTESY = Pattern(
    r" (?=.{0,40}\b(?:thank|great|nice|good|perfect|cool))[\s\S]{1,100}?[,.!\n] "
    r"(?:but|though|however|except|(?:just )?one (?:\w+ )?(?:thing|nit|problem)(?: though)?)\W+"
)

_REJECTS = cue(
    opening(
        r"(?:no+|nope|nah)(?: no){0,3}(?: mate| man| dude)?(?: ?[,.!:—-]+\s*"
        rf"| (?=(?:just|i|im|not|use|that|thats|t[he]{{2}}|it|its|we|you|{DONT}|keep|put|do|leave|let'?s"
        r"|other one)\b))"
        r"(?!thank|that'?s (?:all|fine|it|ok|good)|it'?s (?:fine|ok)|i'?m good|all good|go ahead|nothing"
        r"|still|same|(?:i|it) (?:still|don'?t (?:see|have|think)|haven'?t|doesn'?t work|didn'?t work)"
        r"|not yet|looks good|there (?:is|are)n)[\w⟦]",
        r"wrong\b(?! (?:window|chat|tab|terminal|session))|incorrect\b",
        r"not (?:that|this|there|those|like|quite|exactly|the|in(?! a (?:hurry|rush)))\b",
    ),
    rf"th(?:at|is)(?:'?s| is| was)(?: still| also)?{NOT} (?:quite |really |at all |exactly )?"
    r"(?:what (?:i|we)|how (?:i|we|it)|the (?:right|correct|one|point|way|file|\w+ i)|where|right"
    r"|correct|true|it\b)",
    r"th(?:at|is)(?:'?s| is) (?:just |\w+ly )?(?:the )?"
    r"(?:wrong|incorrect|backwards|overkill|over-?engineered)",
    rf"(?:is|was){NOT} the (?:right|best|correct) (?:call|move|choice|approach|fix|way|place"
    rf"|idea)\b{_STATED}",
    rf"your (?:\w+ ){{1,2}}(?:is|are|was|were|seems?|looks?) (?:a (?:bit|little) |way |{_ADVERB})"
    rf"(?:off\b|wrong|incorrect|mistaken|inaccurate|backwards|flawed|outdated|misleading){_STATED}",
    rf"is{NOT} (?:correct|true|accurate)\b|not what (?:i|we) (?:asked|meant|wanted|said|agreed|had in mind)",
    rf"i (?:disagree|{DONT} (?:agree|think th(?:at|is)(?:'?s| is) (?:right|true|correct|what|how|the)))",
)
_RESTATES = cue(
    rf"i(?<!yesterday i) {_ADVERB}(?:did (?:ask|say|tell|mention)|meant"
    r"|said(?! i| to (?:my|our|him|her|them)\b)|told you"
    r"|ask(?:ed)? you|asked for(?!.*\b(?:they|he|she)\b))\b",
    rf"we(?:'ve| have| had)? {_ADVERB}(?:said(?! we)|agreed|(?:been over|talked about|discussed) this)\b",
    rf"i (?:did{NOT}|never) (?:ask|say|said|tell|told|mean|want|approve|agree|request|mention)",
    r"i'?ve (?:already )?(?:told|said|asked)|i (?:already|just) (?:mentioned|explained|gave you|answered)",
    r"what i (?:\w+ )?(?:mean|wanted)\b|my (?:point|question|request) (?:is|was)",
    r"i (?:only |just )?wanted (?!to\b)|i (?:only|just) needed (?!to\b)",
    r"i(?:'?m| am| was) (?:talking about|referring to|asking (?:about|for))",
    r"i(?: was (?:only|just)|'?m not| wasn'?t) (?:asking|talking)",
    r"as i (?:\w+ )?(?:mentioned|explained|wrote|noted)(?: earlier| before| above| already|[,.]|$)",
    rf"i was{NOT} clear|(?:let me|to) (?:rephrase|clarify|be clear)\W+(?:i|it|we|the)\b{_STATED}",
    r"how many times (?:do|have|must) i|who (?:told|asked|said) you|nobody asked|did i (?:ask|say|tell)",
    r"(?:second|third|last) time\b.{0,12}(?:you|i'm|i've|[:,])",
    r"(?<![^\n] )again[:,] (?:no|don|please|use|never)",
)
_BLAMES = cue(
    rf"{YOU}(?:forgot(?:ten)?|missed|ignored|skipped|broken?|misunderstood|misread|overwr(?:ote|itten)"
    r"|left out|hallucinated|overlooked|omitted|misinterpreted|misspel(?:led|t)|mixed up|lost track"
    rf"|did{NOT}|haven'?t|never|should{NOT}?(?: have|'ve)|shouldn'?t|(?:were|are){NOT}? (?:supposed|meant)"
    r"|said you|keep \w+ing|went (?:too|ahead)|(?:have |got )?(?:it|that|this) (?:backwards|wrong)"
    r"|made \w+ up)\b",
    # What the agent said or made, and then a fault in it.
    rf"(?<=\A )(?:what|the(?: \w+){{1,2}}) you (?:said|told|picked|chose|{DID})[^\n?]{{0,50}}"
    r"(?:\b(?:is|are|was|were) (?:\w+ )?(?:wrong|incorrect|outdated|too|confusing|misleading|unclear)\b"
    r"|, but (?:we|our|this|i)\b)",
    r"your (?:\w+ ){1,2}(?:left out|missed|ignore[sd]|omit|broke|contradict|removed|deleted)",
    rf"you (?:suggested|mentioned|gave me|{DID}) (?:does|is|are|do){NOT} (?:exist|real|right|needed|used)",
    rf"why(?:'d| (?:the \w+ |on earth )?(?:did|are|were|would|do|have){NOT}?) (?:you|u)\b"
    r"(?<!don't you)(?<!dont you)(?! (?:think|say|recommend|suggest|prefer|choose|pick))",
    r"did you (?:even\b|actually (?:read|run|test|check|look|try))"
    rf"|what (?:are you doing|did you (?:just )?do)|were{NOT} you supposed",
    r"you(?:'?re| are) (?:\w+ ){0,4}(?:wrong|over\w+ing|mistaken|confusing|missing the|mixing"
    r"|not (?:supposed|listening|following))",
    rf"you(?:'re|'ve)? {_ADVERB}(?:{DID}|\w+ing\b).{{0,60}}"
    r"(?:\bthe wrong|\bagain\b|\bwithout \w+|\binstead of|\beven though|[.,]\s+(?:but |and )?i(?: want| need"
    r"|'d))",
    opening(r"(?:wait|hold on|whoa)\W{1,3}(?:why (?:are|did)|what(?: are you|[?!])|no\b|that's not)"),
    r"(?<=\A )(?:ugh|argh|seriously|come on)\b(?!.*fail).*\bagain\b",
)
_LAYS_DOWN_A_RULE = cue(
    clause(
        r"(?:(?:can|could|would) you (?:please )?)?(?:stop|quit) (?!\w*thing)\w+ing\b",
        r"(?:always )?(?:ask|check with|confirm with|tell)(?: me)? (?:first|before)\b",
        rf"{DONT} (?:do th(?:at|is)|.{{1,40}}\b(?:again|without \w+ing|unless i))",
    ),
    opening(_NEVER),
    r"(?:you|we|ai|agent|claude) (?:should|must) never\b|n?ever again\b",
    r"(?:from now on|going forward|next time|in (?:the )?future|for future reference),? (?:please |just )?"
    r"(?:don|do not|never|always|ask|use|run|check|make sure|keep|write|put|answer|reply|tell|show|you)",
    rf"so (?:that )?you (?:remember|{DONT} (?:forget|do|make|repeat|keep))|make you remember",
    rf"(?:{_RULE_FILE}|a rule|remember)\b.{{0,30}}\b(?:never|not to|to not|always|{DONT})\b",
    r"no need (?:for you )?to \w+ (?:that|this|it) yourself",
    r"before (?:you )?(?:guess|assum|claim|tell me|say)",
    r"(?:instead of|rather than) (?:just )?(?:guessing|assuming|speculating|asking me|telling me"
    r"|apologi[sz]ing"
    r"|making \w+ up)",
    r"i(?:'d| would) have (?:preferred|liked(?! to))\b",
    r"i(?:'d| would)? (?:have |much )?(?:rather|prefer(?:red)?)(?: that| if)? you\b|i wish you(?:'d| had)",
)
_TAKES_BACK = cue(
    clause(
        r"(?:(?:can|could) you )?(?:undo|revert|roll back|restore) "
        r"(?:that|this|it|those|your|what|the (?:\w+ )?(?:change|edit))"
    ),
    rf"(?:remove|delete|drop|revert|undo|get rid of) (?:{_WORD} ){{1,5}}{YOU}{DID}",
    rf"(?:put|change|switch|move|set|bring|add) (?:it|that|them|those|(?:the|my)(?: {_WORD}){{1,3}}) back\b",
    r"would(?: have|'ve) (?:done|sufficed|been (?:fine|enough|better|simpler))"
    rf"|did{NOT} (?:need|have) to be",
    r"(?:previous|old|earlier|original|first) \w+ was (?:better|fine|right)",
    r"go back to (?:that|how|what|the (?:previous|old|original))",
    rf"i {_ADVERB}(?:intended|was expecting|expected you|liked it better|preferred)\b",
    r"i thought (?:we|you|i)(?:'d)? (?:\w+ )?(?:want|agree|said|were|decid|told|ask)",
    r"didn'?t (?:i|we|you) (?:\w+ )?(?:say|tell|agree|ask|decide)",
    r"the (?:plan|idea|goal|point|intent\w*) was (?:to|that|not)\b|what we (?:\w+ ){1,3}to avoid",
)
_FORBIDS = cue(
    opening(
        _PROHIBITION,
        r"no (?!problem|worr|rush|idea|thank|changes|luck|error|output|response|test|need|way|more|one)"
        r"[\w-]+(?: (?:in|on|here|please|for)\b[^,]*)?\Z",
    ),
    rf"no need (?:to|for)\b|(?:i|you|we) {_ADVERB}{DONT} (?:want|like|need|have to)\b{_STATED}",
    r"c(?:an|ould) (?:we|you) (?:please )?(?:not|avoid)\b|i'?d (?:much )?(?:rather|prefer)|let'?s not\b",
    r"be (?:\w+ ){1,2}if (?:you|it) didn'?t",
    rf"leave (?:{_WORD} ){{1,4}}(?:alone|as (?:it|they) w)",
)
_CONTRASTS = cue(
    r"(?:(?<=[\w⟧⟫], )(?:not|never(?! stop))|(?:and|[-—]) not) "
    rf"(?!mind|sure|yet|just|only|really|a big|that i|urgent|now|\w+ing\b|be\b|have\b)[\w⟦⟪.]{_STATED}",
    rf"not (?!what|sure)(?:{_WORD} ){{0,3}}{_WORD}, (?:use|it'?s)\b|and not just\b|⟦⟧ not ⟦⟧"
    r"|not .{1,40} as you (?:said|mentioned|claimed|wrote)",
)
_STATES_THE_CUSTOM = cue(
    rf"we (?:always|never) (?!\w+ed\b|had|got|saw)\w{_STATED}|we(?:'re| are)(?: not| no longer) (?:using|on)",
    opening(r"we(?:'re| are) (?:still )?(?:on|using) [^,]{1,30}, so [^,]{1,40}(?:\bout|n't \w+)\W*\Z"),
    r"we (?:moved|switched) to\b",
    rf"we (?:only|{DONT}) (?:use|do|commit|push|write|put|allow|support|\w+ (?:here|in this))\b{_STATED}",
    clause(rf"(?:we|this (?:repo|project|codebase|team)) uses?\b{_STATED}(?!.*\n (?:write|add|create|make))"),
    rf"our (?:convention|style|rule)|{_RULE_FILE} (?:\w+ )?(?:says|said|tells|states)",
    r"you can (?:actually|just(?! commit| push| merge| go| do| continue))\b"
    r"|you should (?:be \w+ing|use|always|only|just)\b",
    opening(r"(?:[\w⟦⟧-]+ ){1,3}(?:in|for) this (?:repo|project|codebase|house)\W+(?:please|remember)\W*\Z"),
    r"(?:stick (?:to|with)|follow) (?:the (?:existing|same|project)|what|our)",
    r"you (?:need|have) to\b.{1,50}\b(?:first|before)\b",
    r"(?:it|that|this|them|those|up|out|tests?) yourself\b|you(?<!do you) (?:do )?have access",
    opening(r"always \w|remember(?:[,:]| that| we| to always)"),
    r"please always\b|(?:keep|bear) in mind\W+(?:\w+ ){0,2}you\b",
)
_FINDS_FAULT = cue(
    # Too much.
    r"(?:is|are|it's|that's|way|far|still) too (?:verbose|long|complicated|complex|much|many|wordy|clever"
    r"|broad|formal|generic|vague|detailed)\b(?! on | when )",
    opening(
        r"(?:(?:that|this)(?:'?s| is| feels| seems) )?(?:a (?:bit|little|tad) |way |far |much )?too "
        r"(?!bad|late|slow|soon)\w",
        r"(?:that|this)(?:'?s| is) (?:\w+ )?(?:a lot|more (?:\w+ )?than)\b.{0,30}\b(?:for|need|ask|want)",
    ),
    rf"(?:is|are|seems?|was) {_ADVERB}(?:unnecessary|redundant|overkill|not (?:needed|necessary))",
    # In the wrong place, or better as it was.
    r"the wrong (?:file|branch|place|one|dir|folder|repo|function|approach|thing)|wrong way a?round",
    rf"should{NOT} (?<!that shouldn't )(?<!which shouldn't )"
    rf"(?:be(?! able)|exist|have|go|live)\b{_STATED}|should (?:live|go|stay) (?:in|under)\b",
    rf"should(?: have|'ve) (?:been|gone|used|stayed)|does{NOT} (?:belong|sound right|need to change)",
    r"w(?:as|ere) (?:(?:fine|better|correct) (?:before|as|the way)|intentional|deliberate"
    r"|there (?:on purpose|for a reason))",
    r"(?:just|only|merely) (?:hid|mask|paper|silenc|suppress|mov)\w+ (?:it|the|over)\b",
    # The advice does not apply.
    rf"(?:do(?:es)?|wo|will|would){NOT} work (?:here|for us|since|because)\b",
    r"none of (?:that|this|those) (?:appl|is (?:need|relevant))"
    r"|so (?:that|this|it) (?:won'?t|doesn'?t apply|can'?t be (?:the|right|it))",
)
_NOTES_A_LAPSE = cue(
    # What the agent did, stated without praise.
    clause(rf"you(?:'re| are|'ve| have)? {_ADVERB}(?:{DID}|(?!doing|going|amazing)\w+ing\b){_STATED}"),
    # A verdict on it.
    opening(
        rf"(?:that|those|these|your|this (?:change|approach|fix|solution|version))(?: {_WORD}){{0,2}}"
        r"(?:'s|s| is| are| was| were| looks| seems| feels)? (?:an? |the |still |just |all |\w+ly )?"
        r"(?:wrong|old|deprecated|generated|outdated|out of date|misleading|inaccurate|incorrect|hack"
        r"|workaround|band-?aid|useless|noise|pointless|worse|backwards"
        rf"|(?:(?:does|do|is|are|wo){NOT}|not) (?!work|load|start|compile"
        rf"|run|show|appear|happen|seem|help|matter|urgent|bad|a (?:problem|big))){_STATED}",
    ),
    # Its way of writing.
    opening(
        r"(?:less|fewer|enough with|shorter|simpler|no more(?! error|fail|warn|issue|question|change))\b",
        r"(?:in )?(?:plain )?(?:english|japanese)\W*(?:please\W*)?\Z",
    ),
    r"(?:keep|make) (?:it|them|(?:the|your) \w+) (?:short|simpler|brief|concise)",
    r"be (?:more )?(?:concise|brief|careful)",
    # A habit that is back, a near miss, and a claim denied with its grounds.
    opening(
        r"(?!(?:try|run|do|go|check|test|thank|h[ie]|me|once|it|same|work|green|down|up)\w*\b)"
        r"(?:[\w⟦⟧-]+ ){1,3}(?<!ing )(?<!ed )(?<!fails )(?<!crashes )(?<!down )again(?:\.\.\.|\?!| ugh)",
        r"(?:close|almost|nearly|not bad|better)(?: there)?[,.] (?:but|just|except|only)\b",
        rf"(?:it|that|they|those)(?:'s|'re| is| are| was| were){NOT} "
        r"(?:unused|dead|a (?:typo|duplicate|mistake)|redundant|optional|deprecated|obsolete|safe to|yours)",
    ),
    # The work departs from the request.
    r"(?:ones?|items?|points?|things?|steps?|part) (?:that )?i (?:listed|asked|mentioned|requested)\b.{0,20}"
    r"(?:missing|n't|not)\b",
    r"(?:out of|not in|beyond the) scope|unrelated (?:files|changes)|(?:supposed|meant) to be\b",
    r"other way a?round|the whole point|defeats the (?:purpose|point)"
    r"|(?:is|it's) [^,]{1,30} actually[.!]*\Z|(?<=, )actually[.!]*\Z|like the rest of\b",
    r"but i (?:want|need)(?:ed)? (?:it|them|this|you)\b",
    # It does not count as the work.
    rf"is{NOT} {_ADVERB}(?:(?:a (?:real |proper )?)?(?:fix(?:ing)?\b|sol(?:ution|ving))|acceptable"
    r"|allowed|ok(?:ay)?\b|your (?:call|job))",
    rf"does{NOT} count as|(?<=\A )that(?:'s| is) the [^.\n]{{1,30}}[.,]\s+i (?:need|want|mean)",
    # The agent overlooked what is there.
    r"we already have\b|there(?:'s| is) (?:already|no such(?! thing as))\b",
    opening(
        r"(?:i|we|you|that|it)(?:'s|'ve| is| was| have)? already (?:did|done|tried|been|ran|there|checked)",
        r"are you sure\b.*\n.*[^?]\Z|(?:re-?read|read) .{1,30}\b(?:again|carefully|properly)\b",
    ),
    r"(?:it|that|this)(?:'s| is) (?:not a bug|intended|intentional|by design|on purpose)",
)
_OBJECTS = cue(
    r"(?<=\A )but (?!what|how|if|then|why)(?:\S+ ){1,12}(?:not|never|\w+n't)\b(?!.*\?)",
    rf"why (?:(?:are|did|do){NOT} we|(?!\w*thing)\w+ing (?:the|an?|this|that))\b",
)
_HALTS = cue(opening(r"(?:wait|stop|hold on|hang on|whoa|actually)\b(?! for| until| the|,? let)"))
_REPLACES = cue(
    rf"instead\b(?! of){_STATED}|(?:it|this|that|them) .{{1,40}} instead\W*\Z",
    rf"(?:use|just|still|please|try|check|should|needs? to) .{{1,90}} (?:instead of|rather than)\b{_STATED}",
    opening(r"(?:instead of|rather than) (?:\w+ing|that|this|the)\b.*, (?:just|use)\b"),
)
# Later in a prompt, a prohibition is as often a condition on a new task.
_ADDS_A_PROHIBITION = cue(rf"(?<=[\n,;:—-] ){_FILLER}(?:{_PROHIBITION}|{_NEVER})")

CUES = (
    (4, _REJECTS),
    (4, _RESTATES),
    (4, _BLAMES),
    (4, _LAYS_DOWN_A_RULE),
    (3, _TAKES_BACK),
    (3, _FORBIDS),
    (3, _CONTRASTS),
    (3, _STATES_THE_CUSTOM),
    (3, _FINDS_FAULT),
    (3, _NOTES_A_LAPSE),
    (2, _OBJECTS),
    (2, _HALTS),
    (2, _REPLACES),
    (2, _ADDS_A_PROHIBITION),
)

# After an interrupt, a brief prompt redirects unless it is a question, an addition, a chore or a "go on".
KEEPS_THE_COURSE = cue(
    r"\S*\?|(?<=\A )(?:\S{0,12}$|(?:how|what|why|where|when|which|is|are|can|could|does|did|here|i|sorry|ok"
    r"|okay)\b)",
    r"(?:also|too|as well|btw|fyi|afterwards|when (?:you're )?(?:done|finished)|continue|resume|proceed|go on"
    r"|carry on|pick (?:it )?up|again|keep going|do it$|commit|push|merged?|thanks|never ?mind|now)\b",
)
