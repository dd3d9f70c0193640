"""The cues of a correction in English, with their weights. A total of 4 makes one."""

from __future__ import annotations

from gates.pattern import Pattern

BRIEF_CHARS = 130
LEAD_CHARS = 60

_FILLER = (
    r"(?:(?:ok(?:ay)?|hm+|um+|uh+|ah|oh|ugh|hey|sorry|well|but|and|also|so|yeah|please|pls|dude|argh|again"
    r"|maybe|btw|i think|(?:it )?looks like)\W{1,4}){0,3}"
)
_DONT = r"do(?:n'?t| not)"
_NOT = r"(?:n'?t| not)"
_ADVERB = r"(?:(?:just|also|still|already|only|even|\w+ly) )?"
_YOU = (
    r"(?:you|u)(?<!if you)(?<!when you)(?<!unless you)(?<!case you)"
    rf"(?: (?:seem to|appear to|may|might|must)(?= have))?(?:'ve| have)? {_ADVERB}"
)
_WORD = r"[\w⟦⟧⟪⟫@./-]+"
_RULE_FILE = r"(?:claude|agents|gemini)\.md"
_STATED = r"(?!.*(?:\?|, (?:how|what|can|could) (?:do|is|you|we|i)\b))"
# A past deed of any kind, but for what the agent was told, said or got right.
_DID = (
    r"(?!\w*eed\b|asked|mentioned|suggested|proposed|recommended|fixed|solved|nailed|saved|helped|finished"
    r"|convinced)(?:\w+ed|put|left|made|wrote|rewrote|ran|took|built|threw|kept|set|split|sent|chose|undid"
    r"|went|gave|written|taken|chosen|given)\b"
)
_NEVER = rf"(?:never|{_DONT} ever) (?!mind|seen|heard|had|got|been|stop|give up|\w+(?:ed|[^s]s)\b)\w"
_PROHIBITION = (
    rf"(?:just )?{_DONT} (?!worry|forget|know|think|see|have|understand|mind|care|hesitate|necessar|bother"
    r"|stop|settle|remember|give up|come back|tell me (?:the|any|how)|write (?:any )?code"
    r"|(?:change|touch|do|edit|implement|modify|miss|skip) any|.{1,40}\b(?:yet|until))\w+"
)


def _cue(*phrases: str) -> Pattern:
    """Phrases that begin at a word. The leading space lets the search skip from word to word."""
    return Pattern(f" (?:{'|'.join(phrases)})")


def _opening(*phrases: str) -> str:
    return rf"(?<=\A ){_FILLER}(?:{'|'.join(phrases)})"


def _clause(*phrases: str) -> str:
    return rf"(?<![^\n,;:—-] ){_FILLER}(?:{'|'.join(phrases)})"


# Praise that softens what follows. The prompt is judged from where it ends.
COURTESY = Pattern(
    r" (?=.{0,40}\b(?:thank|great|nice|good|perfect|cool))[\s\S]{1,100}?[,.!\n] "
    r"(?:but|though|however|except|(?:just )?one (?:\w+ )?(?:thing|nit|problem)(?: though)?)\W+"
)

_REJECTS = _cue(
    _opening(
        r"(?:no+|nope|nah)(?: no){0,3}(?: mate| man| dude)?(?: ?[,.!:—-]+\s*"
        rf"| (?=(?:just|i|im|not|use|that|thats|the|it|its|we|you|{_DONT}|keep|put|do|leave|let'?s"
        r"|other one)\b))"
        r"(?!thank|that'?s (?:all|fine|it|ok|good)|it'?s (?:fine|ok)|i'?m good|all good|go ahead|nothing"
        r"|still|same|(?:i|it) (?:still|don'?t (?:see|have|think)|haven'?t|doesn'?t work|didn'?t work)"
        r"|not yet|looks good|there (?:is|are)n)[\w⟦]",
        r"no \w{2,4} (?:other|first|second|last|previous) \w",
        r"wrong\b(?! (?:window|chat|tab|terminal|session))|incorrect\b",
        r"not (?:that|this|there|those|like|quite|exactly|the|in(?! a (?:hurry|rush)))\b",
    ),
    rf"th(?:at|is)(?:'?s| is| was)(?: still| also)?{_NOT} (?:quite |really |at all |exactly )?"
    r"(?:what (?:i|we)|how (?:i|we|it)|the (?:right|correct|one|point|way|file|\w+ i)|where|right"
    r"|correct|true|it\b)",
    r"th(?:at|is)(?:'?s| is) (?:just |\w+ly )?(?:the )?"
    r"(?:wrong|incorrect|backwards|overkill|over-?engineered)",
    rf"(?:is|was){_NOT} the (?:right|best|correct) (?:call|move|choice|approach|fix|way|place"
    rf"|idea)\b{_STATED}",
    rf"your (?:\w+ ){{1,2}}(?:is|are|was|were|seems?|looks?) (?:a (?:bit|little) |way |{_ADVERB})"
    rf"(?:off\b|wrong|incorrect|mistaken|inaccurate|backwards|flawed|outdated|misleading){_STATED}",
    rf"is{_NOT} (?:correct|true|accurate)\b|not what (?:i|we) (?:asked|meant|wanted|said|agreed|had in mind)",
    rf"i (?:disagree|{_DONT} (?:agree|think th(?:at|is)(?:'?s| is) (?:right|true|correct|what|how|the)))",
)
_RESTATES = _cue(
    rf"i(?<!yesterday i) {_ADVERB}(?:did (?:ask|say|tell|mention)|meant"
    r"|said(?! i| to (?:my|our|him|her|them)\b)|told you"
    r"|ask(?:ed)? you|asked for(?!.*\b(?:they|he|she)\b))\b",
    rf"we(?:'ve| have| had)? {_ADVERB}(?:said(?! we)|agreed|(?:been over|talked about|discussed) this)\b",
    rf"i (?:did{_NOT}|never) (?:ask|say|said|tell|told|mean|want|approve|agree|request|mention)",
    r"i'?ve (?:already )?(?:told|said|asked)|i (?:already|just) (?:mentioned|explained|gave you|answered)",
    r"what i (?:\w+ )?(?:mean|wanted)\b|my (?:point|question|request) (?:is|was)",
    r"i (?:only |just )?wanted (?!to\b)|i (?:only|just) needed (?!to\b)",
    r"i(?:'?m| am| was) (?:talking about|referring to|asking (?:about|for))",
    r"i(?: was (?:only|just)|'?m not| wasn'?t) (?:asking|talking)",
    r"as i (?:\w+ )?(?:mentioned|explained|wrote|noted)(?: earlier| before| above| already|[,.]|$)",
    rf"i was{_NOT} clear|(?:let me|to) (?:rephrase|clarify|be clear)\W+(?:i|it|we|the)\b{_STATED}",
    r"how many times (?:do|have|must) i|who (?:told|asked|said) you|nobody asked|did i (?:ask|say|tell)",
    r"(?:second|third|last) time\b.{0,12}(?:you|i'm|i've|[:,])",
    r"(?<![^\n] )again[:,] (?:no|don|please|use|never)",
)
_BLAMES = _cue(
    rf"{_YOU}(?:forgot(?:ten)?|missed|ignored|skipped|broken?|misunderstood|misread|overwr(?:ote|itten)"
    r"|left out|hallucinated|overlooked|omitted|misinterpreted|misspel(?:led|t)|mixed up|lost track"
    rf"|did{_NOT}|haven'?t|never|should{_NOT}?(?: have|'ve)|shouldn'?t|(?:were|are){_NOT}? (?:supposed|meant)"
    r"|said you|keep \w+ing|went (?:too|ahead)|(?:have |got )?(?:it|that|this) (?:backwards|wrong)"
    r"|made \w+ up)\b",
    # What the agent said or made, and then a fault in it.
    rf"(?<=\A )(?:what|the(?: \w+){{1,2}}) you (?:said|told|picked|chose|{_DID})[^\n?]{{0,50}}"
    r"(?:\b(?:is|are|was|were) (?:\w+ )?(?:wrong|incorrect|outdated|too|confusing|misleading|unclear)\b"
    r"|, but (?:we|our|this|i)\b)",
    r"your (?:\w+ ){1,2}(?:left out|missed|ignore[sd]|omit|broke|contradict|removed|deleted)",
    rf"you (?:suggested|mentioned|gave me|{_DID}) (?:does|is|are|do){_NOT} (?:exist|real|right|needed|used)",
    rf"why(?:'d| (?:the \w+ |on earth )?(?:did|are|were|would|do|have){_NOT}?) (?:you|u)\b"
    r"(?<!don't you)(?<!dont you)(?! (?:think|say|recommend|suggest|prefer|choose|pick))",
    r"did you (?:even\b|actually (?:read|run|test|check|look|try))"
    rf"|what (?:are you doing|did you (?:just )?do)|were{_NOT} you supposed",
    r"you(?:'?re| are) (?:\w+ ){0,4}(?:wrong|over\w+ing|mistaken|confusing|missing the|mixing"
    r"|not (?:supposed|listening|following))",
    rf"you(?:'re|'ve)? {_ADVERB}(?:{_DID}|\w+ing\b).{{0,60}}"
    r"(?:\bthe wrong|\bagain\b|\bwithout \w+|\binstead of|\beven though|[.,]\s+(?:but |and )?i(?: want| need"
    r"|'d))",
    _opening(r"(?:wait|hold on|whoa)\W{1,3}(?:why (?:are|did)|what(?: are you|[?!])|no\b|that's not)"),
    r"(?<=\A )(?:ugh|argh|seriously|come on)\b(?!.*fail).*\bagain\b",
)
_LAYS_DOWN_A_RULE = _cue(
    _clause(
        r"(?:(?:can|could|would) you (?:please )?)?(?:stop|quit) (?!\w*thing)\w+ing\b",
        r"(?:always )?(?:ask|check with|confirm with|tell)(?: me)? (?:first|before)\b",
        rf"{_DONT} (?:do th(?:at|is)|.{{1,40}}\b(?:again|without \w+ing|unless i))",
    ),
    _opening(_NEVER),
    r"(?:you|we|ai|agent|claude) (?:should|must) never\b|n?ever again\b",
    r"(?:from now on|going forward|next time|in (?:the )?future|for future reference),? (?:please |just )?"
    r"(?:don|do not|never|always|ask|use|run|check|make sure|keep|write|put|answer|reply|tell|show|you)",
    rf"so (?:that )?you (?:remember|{_DONT} (?:forget|do|make|repeat|keep))|make you remember",
    rf"(?:{_RULE_FILE}|a rule|remember)\b.{{0,30}}\b(?:never|not to|to not|always|{_DONT})\b",
    r"no need (?:for you )?to \w+ (?:that|this|it) yourself",
    r"before (?:you )?(?:guess|assum|claim|tell me|say)",
    r"(?:instead of|rather than) (?:just )?(?:guessing|assuming|speculating|asking me|telling me"
    r"|apologi[sz]ing"
    r"|making \w+ up)",
    r"i(?:'d| would) have (?:preferred|liked(?! to))\b",
    r"i(?:'d| would)? (?:have |much )?(?:rather|prefer(?:red)?)(?: that| if)? you\b|i wish you(?:'d| had)",
)
_TAKES_BACK = _cue(
    _clause(
        r"(?:(?:can|could) you )?(?:undo|revert|roll back|restore) "
        r"(?:that|this|it|those|your|what|the (?:\w+ )?(?:change|edit))"
    ),
    rf"(?:remove|delete|drop|revert|undo|get rid of) (?:{_WORD} ){{1,5}}{_YOU}{_DID}",
    rf"(?:put|change|switch|move|set|bring|add) (?:it|that|them|those|(?:the|my)(?: {_WORD}){{1,3}}) back\b",
    r"would(?: have|'ve) (?:done|sufficed|been (?:fine|enough|better|simpler))"
    rf"|did{_NOT} (?:need|have) to be",
    r"(?:previous|old|earlier|original|first) \w+ was (?:better|fine|right)",
    r"go back to (?:that|how|what|the (?:previous|old|original))",
    rf"i {_ADVERB}(?:intended|was expecting|expected you|liked it better|preferred)\b",
    r"i thought (?:we|you|i)(?:'d)? (?:\w+ )?(?:want|agree|said|were|decid|told|ask)",
    r"didn'?t (?:i|we|you) (?:\w+ )?(?:say|tell|agree|ask|decide)",
    r"the (?:plan|idea|goal|point|intent\w*) was (?:to|that|not)\b|what we (?:\w+ ){1,3}to avoid",
)
_FORBIDS = _cue(
    _opening(
        _PROHIBITION,
        r"no (?!problem|worr|rush|idea|thank|changes|luck|error|output|response|test|need|way|more|one)"
        r"[\w-]+(?: (?:in|on|here|please|for)\b[^,]*)?\Z",
    ),
    rf"no need (?:to|for)\b|(?:i|you|we) {_ADVERB}{_DONT} (?:want|like|need|have to)\b{_STATED}",
    r"c(?:an|ould) (?:we|you) (?:please )?(?:not|avoid)\b|i'?d (?:much )?(?:rather|prefer)|let'?s not\b",
    r"be (?:\w+ ){1,2}if (?:you|it) didn'?t",
    rf"leave (?:{_WORD} ){{1,4}}(?:alone|as (?:it|they) w)",
)
_CONTRASTS = _cue(
    r"(?:(?<=[\w⟧⟫], )(?:not|never(?! stop))|(?:and|[-—]) not) "
    rf"(?!mind|sure|yet|just|only|really|a big|that i|urgent|now|\w+ing\b|be\b|have\b)[\w⟦⟪.]{_STATED}",
    rf"not (?!what|sure)(?:{_WORD} ){{0,3}}{_WORD}, (?:use|it'?s)\b|and not just\b|⟦⟧ not ⟦⟧"
    r"|not .{1,40} as you (?:said|mentioned|claimed|wrote)",
)
_STATES_THE_CUSTOM = _cue(
    rf"we (?:always|never) (?!\w+ed\b|had|got|saw)\w{_STATED}|we(?:'re| are)(?: not| no longer) (?:using|on)",
    _opening(r"we(?:'re| are) (?:still )?(?:on|using) [^,]{1,30}, so [^,]{1,40}(?:\bout|n't \w+)\W*\Z"),
    r"we (?:moved|switched) to\b",
    rf"we (?:only|{_DONT}) (?:use|do|commit|push|write|put|allow|support|\w+ (?:here|in this))\b{_STATED}",
    _clause(
        rf"(?:we|this (?:repo|project|codebase|team)) uses?\b{_STATED}(?!.*\n (?:write|add|create|make))"
    ),
    rf"our (?:convention|style|rule)|{_RULE_FILE} (?:\w+ )?(?:says|said|tells|states)",
    r"you can (?:actually|just(?! commit| push| merge| go| do| continue))\b"
    r"|you should (?:be \w+ing|use|always|only|just)\b",
    _opening(r"(?:[\w⟦⟧-]+ ){1,3}(?:in|for) this (?:repo|project|codebase|house)\W+(?:please|remember)\W*\Z"),
    r"(?:stick (?:to|with)|follow) (?:the (?:existing|same|project)|what|our)",
    r"you (?:need|have) to\b.{1,50}\b(?:first|before)\b",
    r"(?:it|that|this|them|those|up|out|tests?) yourself\b|you(?<!do you) (?:do )?have access",
    _opening(r"always \w|remember(?:[,:]| that| we| to always)"),
    r"please always\b|(?:keep|bear) in mind\W+(?:\w+ ){0,2}you\b",
)
_FINDS_FAULT = _cue(
    r"(?:is|are|it's|that's|way|far|still) too (?:verbose|long|complicated|complex|much|many|wordy|clever"
    r"|broad|formal|generic|vague|detailed)\b(?! on | when )",
    _opening(
        r"(?:(?:that|this)(?:'?s| is| feels| seems) )?(?:a (?:bit|little|tad) |way |far |much )?too "
        r"(?!bad|late|slow|soon)\w",
        r"(?:that|this)(?:'?s| is) (?:\w+ )?(?:a lot|more (?:\w+ )?than)\b.{0,30}\b(?:for|need|ask|want)",
    ),
    rf"(?:is|are|seems?|was) {_ADVERB}(?:unnecessary|redundant|overkill|not (?:needed|necessary))",
    r"the wrong (?:file|branch|place|one|dir|folder|repo|function|approach|thing)|wrong way a?round",
    rf"should{_NOT} (?<!that shouldn't )(?<!which shouldn't )"
    rf"(?:be(?! able)|exist|have|go|live)\b{_STATED}|should (?:live|go|stay) (?:in|under)\b",
    rf"should(?: have|'ve) (?:been|gone|used|stayed)|does{_NOT} (?:belong|sound right|need to change)",
    r"w(?:as|ere) (?:(?:fine|better|correct) (?:before|as|the way)|intentional|deliberate"
    r"|there (?:on purpose|for a reason))",
    r"(?:just|only|merely) (?:hid|mask|paper|silenc|suppress|mov)\w+ (?:it|the|over)\b",
    rf"(?:do(?:es)?|wo|will|would){_NOT} work (?:here|for us|since|because)\b",
    r"none of (?:that|this|those) (?:appl|is (?:need|relevant))"
    r"|so (?:that|this|it) (?:won'?t|doesn'?t apply|can'?t be (?:the|right|it))",
)
_NOTES_A_LAPSE = _cue(
    _clause(rf"you(?:'re| are|'ve| have)? {_ADVERB}(?:{_DID}|(?!doing|going|amazing)\w+ing\b){_STATED}"),
    _opening(
        rf"(?:that|those|these|your|this (?:change|approach|fix|solution|version))(?: {_WORD}){{0,2}}"
        r"(?:'s|s| is| are| was| were| looks| seems| feels)? (?:an? |the |still |just |all |\w+ly )?"
        r"(?:wrong|old|deprecated|generated|outdated|out of date|misleading|inaccurate|incorrect|hack"
        r"|workaround|band-?aid|useless|noise|pointless|worse|backwards"
        rf"|(?:(?:does|do|is|are|wo){_NOT}|not) (?!work|load|start|compile"
        rf"|run|show|appear|happen|seem|help|matter|urgent|bad|a (?:problem|big))){_STATED}",
        r"(?:less|fewer|enough with|shorter|simpler|no more(?! error|fail|warn|issue|question|change))\b",
        r"(?:in )?(?:plain )?(?:english|japanese)\W*(?:please\W*)?\Z",
    ),
    r"(?:keep|make) (?:it|them|(?:the|your) \w+) (?:short|simpler|brief|concise)",
    r"be (?:more )?(?:concise|brief|careful)",
    # A habit that is back, a near miss, and a claim denied with its grounds.
    _opening(
        r"(?!(?:try|run|do|go|check|test|thank|h[ie]|me|once|it|same|work|green|down|up)\w*\b)"
        r"(?:[\w⟦⟧-]+ ){1,3}(?<!ing )(?<!ed )(?<!fails )(?<!crashes )(?<!down )again(?:\.\.\.|\?!| ugh)",
        r"(?:close|almost|nearly|not bad|better)(?: there)?[,.] (?:but|just|except|only)\b",
        rf"(?:it|that|they|those)(?:'s|'re| is| are| was| were){_NOT} "
        r"(?:unused|dead|a (?:typo|duplicate|mistake)|redundant|optional|deprecated|obsolete|safe to|yours)",
    ),
    r"(?:ones?|items?|points?|things?|steps?|part) (?:that )?i (?:listed|asked|mentioned|requested)\b.{0,20}"
    r"(?:missing|n't|not)\b",
    r"(?:out of|not in|beyond the) scope|unrelated (?:files|changes)|(?:supposed|meant) to be\b",
    r"other way a?round|the whole point|defeats the (?:purpose|point)"
    r"|(?:is|it's) [^,]{1,30} actually[.!]*\Z|(?<=, )actually[.!]*\Z|like the rest of\b",
    r"but i (?:want|need)(?:ed)? (?:it|them|this|you)\b",
    rf"is{_NOT} {_ADVERB}(?:(?:a (?:real |proper )?)?(?:fix(?:ing)?\b|sol(?:ution|ving))|acceptable"
    r"|allowed|ok(?:ay)?\b|your (?:call|job))",
    rf"does{_NOT} count as|(?<=\A )that(?:'s| is) the [^.\n]{{1,30}}[.,]\s+i (?:need|want|mean)",
    r"we already have\b|there(?:'s| is) (?:already|no such)\b",
    _opening(
        r"(?:i|we|you|that|it)(?:'s|'ve| is| was| have)? already (?:did|done|tried|been|ran|there|checked)",
        r"are you sure\b.*\n.*[^?]\Z|(?:re-?read|read) .{1,30}\b(?:again|carefully|properly)\b",
    ),
    r"(?:it|that|this)(?:'s| is) (?:not a bug|intended|intentional|by design|on purpose)",
)
_OBJECTS = _cue(
    r"(?<=\A )but (?!what|how|if|then|why)(?:\S+ ){1,12}(?:not|never|\w+n't)\b(?!.*\?)",
    rf"why (?:(?:are|did|do){_NOT} we|(?!\w*thing)\w+ing (?:the|an?|this|that))\b",
)
_HALTS = _cue(_opening(r"(?:wait|stop|hold on|hang on|whoa|actually)\b(?! for| until| the|,? let)"))
_REPLACES = _cue(
    rf"instead\b(?! of){_STATED}|(?:it|this|that|them) .{{1,40}} instead\W*\Z",
    rf"(?:use|just|still|please|try|check|should|needs? to) .{{1,90}} (?:instead of|rather than)\b{_STATED}",
    _opening(r"(?:instead of|rather than) (?:\w+ing|that|this|the)\b.*, (?:just|use)\b"),
)
# Later in a prompt, a prohibition is as often a condition on a new task.
_ADDS_A_PROHIBITION = _cue(rf"(?<=[\n,;:—-] ){_FILLER}(?:{_PROHIBITION}|{_NEVER})")
_DIRECTS = _cue(
    _opening(
        r"(?=.{1,80}\Z)(?:use|in|with|on|put|do (?:it|that) \w+|try(?! again)|skip|run|make it|edit|look|read"
        r"|\w+ .* first)\b"
    ),
    _clause(r"(?:just|only|leave|keep(?! going))\b"),
    r"(?:is|are) (?:fine|enough|plenty)\b|the other\b|(?:would|will) do\W*\Z",
)
_POINTS_AT_THE_AGENT = _cue(rf"{_YOU}(?:{_DID}|did\b)|your (?:change|edit|fix|answer|repl)|still \w+ing")

_OWNS_THE_SLIP = _cue(
    r"my (?:mistake|bad|fault|typo|error)\b|(?:oops|whoops)\b|sorry\W+i (?:meant|said|missed|told)",
    r"i (?:was (?:wrong|mistaken)|messed up|misspoke|mistyped|misread|made a (?:mistake|typo)|meant to\b"
    r"|(?:gave you|told you|pasted|sent|typed) the wrong|forgot to (?:mention|say|tell))",
    r"(?:typo|mistake|error|slip|fault|that's|that was) (?:was )?(?:on (?:my (?:part|end|side)|me\b)"
    r"|of mine|mine\b)",
    r"i (?:typo'?e?d|fat-?fingered|misremembered|got (?:it|that) wrong|mixed (?:\w+ )?up)",
    _opening(r"typo\W+i meant"),
    r"changed my mind|scratch that|on second thought|you(?:'re| are| were) right",
)
_AGREES = _cue(
    r"(?<=\A )(?:yes|yep|yeah|yup|great|perfect|thanks|nice|cool|lgtm|looks good|sounds good)\b"
    r"(?![\s\S]{0,20}\b(?:but|also)\b)",
    r"(?:continue|keep going|go ahead)\W*$",
    r"(?:that|this|it)(?:'s| is| looks| works) (?:\w+ )?(?:better|great|good|perfect|nicer?)\b[^,\n]*\Z",
)
_SETS_A_TASK = _cue(
    r"(?<=\A )(?:(?:ok|now|next|also|please|can you|could you|can we|let'?s)\W+){0,3}"
    r"(?:add|create|implement|write|build|fix|review|explain|check|update|refactor|investigate|set up"
    r"|generate|migrate|upgrade|summari[sz]e|rename|find|make sure|analy[sz]e|i(?:'d like| want) to)\b"
    r"(?!.{0,30}\b(?:rules?|first|instead|yourself|back)\b)",
    r"until (?:it|they|all|every|you|the)\b|(?<=\A )(?:when|if) (?!you|i\b|we)[^,]{1,60},",
    _opening(
        rf"(?!{_DONT}|that|this|it|you|we|i\b|think|\w+ly|no|stop|use|leave|keep)\w+ "
        rf"(?:the|an?|all|every) [\s\S]*\b{_DONT}"
    ),
)
_REPORTS_A_BUG = _cue(
    r"(?:i'?m (?:still )?(?:getting|seeing)|i (?:still )?(?:get|got|see)|when i|crash\w*|throws|same error"
    r"|fails|failing|flaky|returns|shows|renders|displays)\b"
)
_SPEAKS_OF_ANOTHER = _cue(r"(?:s?he|someone|somebody|colleague|coworker|teammate|reviewer|customer) \w")
_REASSURES = _cue(
    rf"(?:no need (?:to|for)|{_DONT}(?: need to| have to)?) (?:be |feel |say |an? )?"
    r"(?:apolog|sorry|bad\b|worry|rush|hurry|thank|panic|stress)(?!.*\b(?:just|every|again|keep)\b)",
    rf"not your fault|you (?:did|have){_NOT} (?:do(?:ne)? anything wrong|br(?:eak|oken) anything"
    r"|miss\w* a thing)",
    r"you never (?:cease|fail|disappoint|know)",
)
_SETS_THE_BAR = _cue(
    r"(?:not asking|do(?:n'?t| not) (?:need|try)|no need) (?:\w+ ){1,3}"
    r"(?:all\b|everything|every possible|perfect)",
    r"(?:both (?:are|\w+ (?:are|true)|constraints)|(?:do|want|follow) both|trade-?offs?|contradict"
    r"|incompatible|impossible)",
)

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
# These only shift the weight of a cue, and are not searched for without one.
MODIFIERS = (
    (1, _DIRECTS),
    (1, _POINTS_AT_THE_AGENT),
    (-1, _SPEAKS_OF_ANOTHER),
    (-2, _AGREES),
    (-2, _SETS_A_TASK),
    (-2, _REPORTS_A_BUG),
    (-3, _SETS_THE_BAR),
    (-3, _REASSURES),
    (-20, _OWNS_THE_SLIP),
)

# After an interrupt, a brief prompt redirects unless it is a question, an addition, a chore or a "go on".
KEEPS_THE_COURSE = _cue(
    r"\S*\?|(?<=\A )(?:\S{0,12}$|(?:how|what|why|where|when|which|is|are|can|could|does|did|here|i|sorry|ok"
    r"|okay)\b)",
    r"(?:also|too|as well|btw|fyi|afterwards|when (?:you're )?(?:done|finished)|continue|resume|proceed|go on"
    r"|carry on|pick (?:it )?up|again|keep going|do it$|commit|push|merged?|thanks|never ?mind|now)\b",
)
