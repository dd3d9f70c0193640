"""The cues of a correction in English, with their weights. A total of 4 makes one."""

from __future__ import annotations

from gates.pattern import Pattern

BRIEF_CHARS = 130

_FILLER = (
    r"(?:(?:ok(?:ay)?|hm+|um+|uh+|ah|oh|ugh|hey|sorry|well|but|and|also|so|yeah|please|pls|dude|argh|again)"
    r"\W{1,4}){0,3}"
)
_OPENING = rf"^{_FILLER}"
_CLAUSE = rf"(?:^|\n|[,;:—] ?| - ){_FILLER}"
_DONT = r"(?:don'?t|do not)"
_YOU = r"(?<!if )(?<!when )(?<!unless )\b(?:you|u)(?:'ve| have)? (?:(?:just|also|still|already|only|\w+ly) )?"
_WORD = r"[\w⟦⟧⟪⟫./-]+"

_REJECTS = Pattern(
    rf"{_OPENING}(?:no|nope|nah|no no(?: no)?)"
    r"(?: ?[,.!:—-]+\s*| (?=(?:just|i|im|not|use|that|thats|the|it|we|you|dont|don't|keep|put|do|leave)\b))"
    r"(?!thank|that'?s (?:all|fine|it|ok|good)|it'?s (?:fine|ok)|i'?m good|all good|go ahead|nothing|still"
    r"|same|(?:i|it) (?:still|don'?t (?:see|have|think)|haven'?t|doesn'?t work|didn'?t work)|not yet"
    r"|looks good)[\w⟦]",
    rf"{_OPENING}(?:wrong\b(?! (?:window|chat|tab|terminal|session))|incorrect\b"
    r"|not (?:that|this|there|those|like|quite|what|exactly|the|in)\b)",
    r"\b(?:that|this)(?:'?s| is| was)(?: not|n'?t) (?:quite |really |at all )?"
    r"(?:what (?:i|we)|how (?:i|we|it)|the (?:right|correct|one|point|way|file|\w+ i)|where|right"
    r"|correct|true|it\b)",
    r"\b(?:that|this)(?:'?s| is) (?:just |completely )?(?:the )?"
    r"(?:wrong|incorrect|backwards|overkill|over-?engineered)",
    r"\bis(?: not|n'?t) (?:correct|true|accurate)\b|\bnot what i (?:asked|meant|wanted|said)",
)
_RESTATES = Pattern(
    r"(?<!yesterday )\b(?:i|we) (?:(?:just|already|only|\w+ly) )?"
    r"(?:meant|said(?! i)|told you|asked (?:you|for)|agreed)\b",
    r"\bi (?:did(?:n'?t| not)|never) (?:ask|say|said|tell|told|mean|want|approve|agree)",
    r"\bi'?ve (?:already )?(?:told|said|asked)",
    r"\bwhat i (?:\w+ )?(?:mean|wanted)\b|\bmy (?:point|question) (?:is|was)",
    r"\bi (?:only |just )?wanted (?!to\b)",
    r"\bi(?:'?m| am| was) (?:talking about|referring to|asking (?:about|for))",
    r"\bi(?: was (?:only|just)|'?m not| wasn'?t) asking|^(?:once )?again[:,] (?:no|don|please|use|never)",
    r"\b(?:as|like) i (?:\w+ )?(?:mentioned|explained|wrote|noted)",
    r"\bi (?:already|just) (?:mentioned|explained|gave you|answered)",
    r"\bhow many times (?:do|have|must) i|\bwho (?:told|asked|said) you|\bnobody asked",
    r"\bdid i (?:ask|say|tell)",
    r"\b(?:second|third|last) time\b.{0,12}(?:you|i'm|i've|[:,])",
    r"\bwe(?:'ve| have)? (?:been over|talked about) this",
)
_BLAMES = Pattern(
    rf"{_YOU}(?:forgot|missed|ignored|skipped|broke|misunderstood|misread|overwrote|left out"
    r"|did(?:n'?t| not)|haven'?t|never|should(?:n'?t| not)?(?: have|'ve)|shouldn'?t"
    r"|(?:were|are)(?:n'?t| not)? supposed|keep \w+ing|went (?:too|ahead)"
    r"|(?:have |got )?(?:it|that|this) (?:backwards|wrong)|made (?:that|this|it) up)\b",
    r"\bwhy(?:'d| (?:the \w+ |on earth )?(?:did|are|were|would|do|have|didn'?t|aren'?t|haven'?t)) (?:you|u)\b"
    r"(?! (?:think|say|recommend|suggest|prefer|choose|pick))",
    rf"{_OPENING}(?:wait|hold on|whoa)\W{{1,3}}(?:why (?:are|did)|what(?: are you|[?!])|no\b|that's not)",
    r"\b(?:did|have) you (?:even|actually)\b|\bwhat (?:are you doing|did you (?:just )?do)",
    r"^(?:ugh|argh|seriously|come on)\b(?!.*fail).*\bagain\b",
    r"\byou(?:'?re| are) (?:\w+ ){0,4}(?:wrong|over\w+ing|not (?:supposed|listening|following))",
    r"\byou(?:'re|'ve)? (?!can|could|try|run|do\b|check)\w+(?:ed|ing)\b.{0,50}"
    r"(?:\bthe wrong|\bagain\b|\bwithout \w+|\binstead of|[.,]\s(?:but )?i (?:want|need))",
)
_LAYS_DOWN_A_RULE = Pattern(
    rf"{_CLAUSE}(?:stop|quit) (?!\w*thing)\w+ing\b",
    r"\b(?:can|could|would) you (?:please )?(?:stop|quit) \w+ing",
    rf"(?:^|\n|please )(?:never(?! ?mind)|{_DONT} ever) (?!seen|heard|had|got|been|\w+ed\b)\w",
    r"\b(?:you|we|ai|agent|claude) (?:should|must) never\b|\b(?:ever|never) again\b",
    r"\b(?:from now on|going forward|next time|in (?:the )?future),? (?:please |just )?"
    r"(?:don|do not|never|always|ask|use|run|check|make sure|keep|write|put|answer|reply|tell|show)",
    rf"\b{_DONT} do (?:that|this)|\bno need (?:for you )?to \w+ (?:that|this|it) yourself",
    rf"{_CLAUSE}(?:always )?(?:ask|check with|confirm with|tell)(?: me)? (?:first|before)\b",
    r"\bbefore (?:you )?(?:guess|assum|claim|tell me|say)",
    rf"{_CLAUSE}{_DONT} .{{1,40}}\b(?:again|without asking|unless i)",
)
_TAKES_BACK = Pattern(
    rf"{_CLAUSE}(?:undo|revert|roll back) (?:that|this|it|those|your|what)",
    rf"\b(?:put|change|switch|move|set|bring) (?:it|that|them|those|the(?: {_WORD}){{1,3}}) back\b",
    r"\b(?:previous|old|earlier|original|first) \w+ was (?:better|fine|right)",
    r"\bgo back to (?:that|how|what|the (?:previous|old|original))",
    r"\bi (?:actually )?(?:intended|was expecting|expected you)\b",
    r"\bi thought (?:we|you|i) (?:\w+ )?(?:want|agree|said|were|decid|told|ask)",
    r"\bdidn'?t (?:i|we) (?:say|tell|agree|ask)",
)
_FORBIDS = Pattern(
    rf"{_CLAUSE}(?:just )?{_DONT} (?!worry|forget|know|think|see|have|understand|mind|care|hesitate"
    r"|stop|remember|give up|come back|tell me|write (?:any )?code"
    r"|(?:change|touch|do|edit|implement|modify) any"
    r"|.{1,40}\b(?:yet|until))\w",
    rf"\bno need (?:to|for)\b|\bi (?:really )?{_DONT} (?:want|like|need)\b(?!.*\?)",
    rf"\b(?:you|we) {_DONT} (?:need|have to|want)\b(?!.*\?)",
    r"\b(?:can|could) (?:we|you) (?:please )?(?:not|avoid)\b|\bi'?d (?:much )?(?:rather|prefer)",
    r"\blet'?s not\b",
    r"\Ano (?!problem|worries|rush|idea|thanks|changes|luck|error|output|response|test|need|way|more"
    r"|one)[\w-]+(?: (?:in|on|here|please|for)\b[^,]*)?\Z",
    rf"\bleave (?:{_WORD} ){{1,4}}(?:alone|as (?:it|they) w)",
)
_CONTRASTS = Pattern(
    r"[\w⟦⟧⟪⟫],(?: and)? (?:not|never) "
    r"(?!mind|sure|yet|just|only|really|a big|that i|urgent|now)[\w⟦⟪.](?!.*\?)",
    rf"\bnot (?:{_WORD} ){{0,3}}{_WORD}, (?:use|it'?s)\b|\band not just\b",
)
_STATES_THE_CUSTOM = Pattern(
    r"\bwe (?:always|never) (?!\w+ed\b|had|got|saw)\w(?!.*\?)|\bwe(?:'re| are)(?: not| no longer) using",
    r"\bwe (?:moved|switched) to\b",
    rf"\bwe (?:only|{_DONT}) (?:use|do|commit|push|write|put|allow|\w+ (?:here|in this))\b(?!.*\?)",
    r"\b(?:we|this (?:repo|project|codebase|team)) uses?\b(?!.*\?)(?!.*\n(?:write|add|create|make|build))",
    r"(?:^|\n|please )always \w|\bour (?:convention|style|rule)|\b(?:claude|agents)\.md (?:says|said)",
    r"\byou (?:can|could) (?:actually|just)\b|\byou should (?:be \w+ing|use|always|only|just)\b|\b(?:stick "
    r"(?:to|with)|follow) the (?:existing|same|project)|\byou (?:need|have) to\b.{1,50}\b(?:first|before)\b",
)
_FINDS_FAULT = Pattern(
    r"(?:\bway |\bfar |\bmuch |\bstill |\bis |'s |\bare |^)too "
    r"(?:verbose|long|complicated|complex|much|many|wordy|clever|broad|formal|generic|vague|detailed)",
    r"\b(?:is|are|seems?|was|'s) (?:also |all |\w+ly )?"
    r"(?:unnecessary|redundant|overkill|not (?:needed|necessary))",
    r"\bthe wrong (?:file|branch|place|one|dir|folder|repo|function|approach)",
    r"\bshould(?:n'?t| not) (?:be(?! able)|exist|have|go|live)\b(?!.*\?)",
    r"\bshould(?: have|'ve) (?:been|gone|used)|\bdoes(?:n'?t| not) (?:belong|sound right)",
    r"\b(?:was|were) (?:fine|better|correct|intentional) (?:before|as|the way)",
    r"\b(?:was|were) (?:intentional|there (?:on purpose|for a reason))",
)
_NOTES_A_LAPSE = Pattern(
    rf"{_OPENING}you(?:'re| are|'ve| have)? (?:just |also |still )?"
    r"(?!need|asked|said|mentioned|suggested|fixed|nailed)"
    r"(?:\w+ed|\w+ing|put|left|made|wrote|ran|took)\b(?!.*\?)",
    rf"{_OPENING}(?:that|those|these|your|this (?:change|approach|fix|solution|version))(?: {_WORD}){{0,2}}"
    r"(?:'s|s| is| are| was| were| looks| seems| feels)? (?:an? |the |still |just |all |\w+ly )?"
    r"(?:wrong|old|deprecated|generated|outdated|out of date|misleading|hack|workaround|band-?aid|useless"
    r"|noise|pointless|worse|backwards|(?:(?:does|do|is|are|wo)(?:n'?t| not)|not) (?!work|load|start|compile"
    r"|run|show|appear|happen|seem|help|matter|urgent|bad|a (?:problem|big)))(?!.*\?)",
    r"\b(?:keep|make) (?:it|them|(?:the|your) \w+) (?:short|simpler|brief|concise)",
    r"\bbe (?:more )?(?:concise|brief|careful)",
    r"\b(?:out of|not in|beyond the) scope|\bunrelated (?:files|changes)|\b(?:supposed|meant) to be\b",
    r"\bthe other way (?:a)?round",
    r"\bthe whole point\b|\b(?:is|it's|its) [^,]{1,30}[ ,]actually\W*$|\bdefeats the (?:purpose|point)",
    r"\bbut i (?:want|need)(?:ed)? (?:it|them|this|you)\b",
    r"\b(?:is(?: not|n'?t)|'s not) "
    r"(?:a (?:real )?(?:fix|solution)|acceptable|allowed|ok(?:ay)?\b|your (?:call|job))",
    rf"{_OPENING}(?:less|fewer|no more|enough with|shorter|simpler)\b|\bwe already have\b",
    r"\bthere(?:'s| is) already\b",
)
_HALTS = Pattern(rf"{_OPENING}(?:wait|stop|hold on|hang on|whoa|actually)\b(?! for| until| the)")
_REPLACES = Pattern(r"\binstead\b(?! of)|(?<=\w )(?:instead of|rather than)\b(?!.*\?)")
_DIRECTS = Pattern(
    rf"{_CLAUSE}(?:just|only|leave|keep(?! going))\b|\b(?:is|are) (?:fine|enough)\b|\bthe other\b",
    r"\A(?=.{1,80}\Z)(?:use|in|with|on|put|do (?:it|that) \w|try(?! again)|skip|run|make it|edit|look|read"
    r"|\w+ .* first\b)",
)
_POINTS_AT_THE_AGENT = Pattern(
    rf"{_YOU}(?:\w+ed|put|made|wrote|did|ran)\b|\byour (?:change|edit|fix|answer|repl)"
)

_OWNS_THE_SLIP = Pattern(
    r"\bmy (?:mistake|bad|fault|typo|error)\b|^(?:oops|whoops)\b|\bsorry\W+i (?:meant|said|missed|told)",
    r"\bi (?:was (?:wrong|mistaken)|messed up|misspoke|mistyped|misread|made a (?:mistake|typo)"
    r"|(?:gave you|told you|pasted|sent|typed) the wrong|forgot to (?:mention|say|tell))",
    r"\bchanged my mind|\bon second thought|\byou(?:'re| are| were) right|\bi meant to\b",
)
_AGREES = Pattern(
    r"^(?:yes|yep|yeah|yup|great|perfect|thanks|nice|cool|lgtm|looks good|sounds good)\b(?!.{0,20}\bbut\b)",
    r"\b(?:continue|carry on|keep going|go ahead)\W*$",
)
_SETS_A_TASK = Pattern(
    r"^(?:(?:ok|now|next|also|please|can you|could you|can we|let'?s)\W+){0,3}"
    r"(?:add|create|implement|write|build|fix|review|explain|check|update|refactor|investigate"
    r"|set up|generate"
    r"|migrate|upgrade|summari[sz]e|rename|find|make sure)\b(?!.{0,30}\b(?:rules?|first|instead)\b)"
)
_REPORTS_A_BUG = Pattern(
    r"\b(?:i'?m (?:still )?(?:getting|seeing)|i (?:still )?(?:get|got|see)|when i|crash\w*|throws|same error"
    r"|still fail\w*|returns|shows|renders|displays)\b"
)

CUES = {
    "rejects": (4, _REJECTS),
    "restates": (4, _RESTATES),
    "blames": (4, _BLAMES),
    "lays down a rule": (4, _LAYS_DOWN_A_RULE),
    "takes back": (3, _TAKES_BACK),
    "forbids": (3, _FORBIDS),
    "contrasts": (3, _CONTRASTS),
    "states the custom": (3, _STATES_THE_CUSTOM),
    "finds fault": (3, _FINDS_FAULT),
    "notes a lapse": (3, _NOTES_A_LAPSE),
    "halts": (2, _HALTS),
    "replaces": (2, _REPLACES),
    "directs": (1, _DIRECTS),
    "points at the agent": (1, _POINTS_AT_THE_AGENT),
    "agrees": (-2, _AGREES),
    "sets a task": (-2, _SETS_A_TASK),
    "reports a bug": (-2, _REPORTS_A_BUG),
    "owns the slip": (-20, _OWNS_THE_SLIP),
}

# After an interrupt, a brief prompt redirects unless it is a question, an addition, a chore or a "go on".
KEEPS_THE_COURSE = Pattern(
    r"\?|^\S{0,12}$|^(?:how|what|why|where|when|which|is|are|can|could|does|did|here|i(?:'ve|'ll|'m)?"
    r"|sorry|ok|okay)\b",
    r"\b(?:also|too|as well|btw|fyi|afterwards|when (?:you're )?(?:done|finished)|continue|resume|proceed"
    r"|go on|again|keep going|do it$|commit|push|merged?|thanks|never ?mind|now)\b",
)
