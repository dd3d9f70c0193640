"""The cues of a correction in English. A total of 4 makes one."""

from __future__ import annotations

from gates.pattern import Pattern

_FILLER = r"(?:(?:ok(?:ay)?|hm+|um+|uh+|ah|oh|ugh|hey|sorry|well|but|and|also|so|yeah|please|pls|dude|argh)\W{1,4}){0,3}"
_OPENING = rf"^{_FILLER}"
_CLAUSE = rf"(?:^|\n|[,;:—] ?| - ){_FILLER}"
_DONT = r"(?:don'?t|do not)"
_YOU_DID = r"(?:you|u)(?:'ve| have)? (?:just |also |still |already |only |completely |accidentally )?"

CUES = {
    "rejects": (
        4,
        Pattern(
            rf"{_OPENING}(?:no|nope|nah|no no(?: no)?)(?:[,.!:—-]+\s*| (?=just|i\b|im\b|not|use|that|the|it|we|you|don|keep|put|do\b))"
            r"(?!thanks|thank you|that'?s (?:all|fine|it|ok|good)|it'?s (?:fine|ok)|i'?m good|all good|go ahead|nothing|still|same)\w",
            rf"{_OPENING}(?:wrong\b|incorrect\b|not (?:that|this|there|those|like|quite|what|exactly|the)\b)",
            r"\b(?:that|this|it)(?:'?s| is| was)(?: not|n'?t) (?:quite |really |at all )?(?:what (?:i|we)|how (?:i|we|it)|the (?:right|correct|one|point|way|file)|where|right|correct|true|it\b)",
            r"\b(?:that|this)(?:'?s| is) (?:just |completely )?(?:the )?(?:wrong|incorrect|backwards|overkill|over-?engineered)|\bis(?: not|n'?t) (?:correct|true|accurate)\b",
        ),
    ),
    "restates": (
        4,
        Pattern(
            r"\b(?:i|we) (?:(?:actually|just|already|only|specifically|explicitly|clearly|literally|really) )?(?:meant|said|told you|asked (?:you|for))\b",
            r"\bi (?:did(?:n'?t| not)|never) (?:ask|say|tell|mean|want|approve)|\bwhat i (?:\w+ )?(?:mean|want(?:ed)? was)\b|\bmy (?:point|question) (?:is|was)",
            r"\bi(?:'?m| am| was) (?:talking about|referring to|asking (?:about|for))|\bhow many times|\bi'?ve (?:already )?(?:told|said|asked)|\bwho (?:told|asked) you|\bnobody asked|\bi only wanted",
        ),
    ),
    "blames": (
        4,
        Pattern(
            rf"\b{_YOU_DID}(?:forgot|missed|ignored|skipped|broke|misunderstood|misread|overwrote|left out|did(?:n'?t| not)|haven'?t|never|should(?:n'?t| not)?(?: have|'ve)|shouldn'?t|(?:were|are)(?:n'?t| not)? supposed|keep \w+ing|went (?:too|ahead))\b",
            r"\bwhy (?:the \w+ )?(?:did|are|were|would|do|have)(?:n'?t)? (?:you|u)\b(?! (?:think|say|recommend|suggest|prefer|choose))(?<!don't you)",
            r"\byou(?:'?re| are) (?:\w+ ){0,4}(?:wrong|over\w+ing|not (?:supposed|listening|following))|\byou\b[^\n]{0,50}\b(?:the wrong|again[.!]|without (?:asking|my|being))",
        ),
    ),
    "forbids from now on": (
        4,
        Pattern(
            rf"{_CLAUSE}(?:stop|quit) (?!and|it\b|the|thing)\w+ing\b",
            rf"{_CLAUSE}(?:never(?! ?mind)|{_DONT} ever) (?!seen|heard|had|got|been|\w+ed\b)\w|\b(?:should|must) never\b",
            r"\b(?:from now on|going forward|next time|in (?:the )?future),? (?:please |just )?(?:don|do not|never|always|ask|use|run|check|make sure|keep|write|put)",
            rf"\b{_DONT} do (?:that|this)|\bno need (?:for you )?to \w+ (?:that|this|it) yourself|\b{_DONT} [^\n]{{1,40}}\b(?:again|without asking|unless i)",
        ),
    ),
    "takes back": (
        3,
        Pattern(
            rf"{_CLAUSE}(?:undo|revert|roll back) (?:that|this|it|those|your|what)|\b(?:put|change|switch|move|set) (?:[\w⟦⟧]+ ){{1,3}}back\b",
            r"\bi thought (?:we|you|i) (?:\w+ )?(?:want|agree|said|were|decid|told|ask)",
        ),
    ),
    "forbids": (
        3,
        Pattern(
            rf"{_CLAUSE}(?:just )?{_DONT} (?!worry|forget|know|think|see|have|understand|mind|care|hesitate|stop|write (?:any )?code|change anything|remember)\w",
            r"\bno need (?:to|for)\b|\bi (?:really )?(?:don'?t|do not) (?:want|like|need)\b|\byou (?:don'?t|do not) (?:need|have) to",
            r"\b(?:can|could) (?:we|you) (?:please )?(?:not|avoid|stop \w+ing)\b|\bi'?d (?:much )?(?:rather|prefer)",
        ),
    ),
    "contrasts": (
        3,
        Pattern(
            r"[\w⟦⟧⟪⟫], not (?!sure|yet|just|only|really|a big|that i)[\w⟦⟪.]|\bnot [\w⟦⟧ ]{1,24}, (?:use|it'?s|but)\b"
        ),
    ),
    "states the custom": (
        3,
        Pattern(
            r"\bwe (?:always |only |never |don'?t |do not )(?:use|do|commit|push|write|put|allow)\b|\b(?:we|this (?:repo|project|codebase|team)) uses?\b(?![^\n]*\?)",
            rf"{_CLAUSE}always \w|\bour (?:convention|style|rule)|\b(?:claude|agents)\.md (?:says|said)|\bremember(?:,| that| to| we)",
        ),
    ),
    "finds fault": (
        3,
        Pattern(
            r"\b(?:way |far |much |still |is |'s |are )too (?:verbose|long|complicated|complex|much|many|wordy|clever|broad|formal|generic|vague)|^too \w+",
            r"\b(?:is|are|seems?|was|'s) (?:also |all |\w+ly )?(?:unnecessary|redundant|not (?:needed|necessary))|\bthe wrong (?:file|branch|place|one|dir|folder|repo|function|approach)",
            r"\bshould(?:n'?t| not) (?:be|exist|have|go|live)\b|\bdoes(?:n'?t| not) belong",
        ),
    ),
    "halts": (2, Pattern(rf"{_OPENING}(?:wait|stop|hold on|hang on|whoa|actually)\b(?! for| until| the)")),
    "replaces": (2, Pattern(r"\binstead\b|\brather than\b")),
    "narrows": (
        1,
        Pattern(
            rf"{_CLAUSE}(?:just|only|leave|keep)\b|\b(?:is|are) (?:fine|enough)\b|\bas (?:it )?(?:is|was)\b|\balone\b"
        ),
    ),
    "points at the agent's work": (
        1,
        Pattern(rf"\b{_YOU_DID}(?:\w+ed|put|made|wrote|did|ran)\b|\byour (?:change|edit|fix)"),
    ),
    "is terse": (
        1,
        Pattern(
            r"\A(?=.{1,60}\Z)(?:.*\n)?(?:use|in|with|on|the other|put|do it|try|skip|run it|make it|that|it'?s)\b",
            r"\A[^\n]{0,12}[.!]\n[^\n]{1,60}\Z",
        ),
    ),
    "owns the slip": (
        -8,
        Pattern(
            r"\bmy (?:mistake|bad|fault|typo|error)\b|\bi (?:was (?:wrong|mistaken)|messed up|misspoke|mistyped|misread|made a (?:mistake|typo)|gave you the wrong|(?:pasted|sent|typed) the wrong|forgot to (?:mention|say|tell))",
            r"^(?:oops|whoops)\b|\bsorry\W+i (?:meant|said|missed|told)|\bchanged my mind|\bon second thought|\byou(?:'re| are| were) right",
        ),
    ),
    "agrees": (
        -2,
        Pattern(
            r"^(?:yes|yep|yeah|yup|great|perfect|thanks|nice|cool|lgtm|looks good|sounds good)\b(?![^\n]{0,20}\bbut\b)"
        ),
    ),
    "sets a new task": (
        -2,
        Pattern(
            r"^(?:(?:ok|now|next|please|can you|could you|let'?s)\W+){0,3}(?:add|create|implement|write|build|fix|review|explain|check|update|refactor|investigate|set up|generate)\b"
        ),
    ),
    "reports a bug": (
        -2,
        Pattern(
            r"\b(?:i'?m (?:still )?(?:getting|seeing)|i (?:still )?(?:get|got|see)|when i|crash\w*|throws|same error|still fail\w*)\b"
        ),
    ),
}
