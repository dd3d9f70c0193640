"""What shifts the weight of a cue in English. None of this is loaded for a prompt without a cue."""

from __future__ import annotations

from gates.correction.cues_en import DONT, IS, NOT, clause, cue, opening
from gates.pattern import Pattern

# As often said of a running program as of the agent's work.
_SEES_A_FLAW = cue(r"(?:wrong(?<!'m wrong)|worse|incorrect|outdated|deprecated|(?<=t )(?:match|exist))")
_ADDRESSES_THE_AGENT = cue(r"(?:you|u)(?<!can you)(?<!could you)(?<!would you)(?<!thank you)(?<!if you)r?\b")
_SIGHS = cue(r"(?:ugh+|a+r+g+h+|omg|(?:god ?)?damn|dumb|crap|seriously|come on|c'mon|bro|bruh|dude|jesus)\b")
_POINTS_BACK = cue(
    opening(r"(?:that|thats|this|those|these|they|your|neither|none of|use .{1,50} (?:instead|rather))\b")
)
_NEGATES = Pattern(r"n't\b| (?:not|no|never|(?:do|does|did|is|was|are|have|should|ca|wo)nt)\b")
_INSISTS = cue(r"(?:already|actually|again|still|even|properly|carefully|literally|obviously|at all)\b")
_NARROWS = cue(
    clause(r"(?:just(?! curious| before)|only|use|leave|keep(?! going))\b"),
    r"(?:is|are) (?:fine|enough|plenty)\b|the other\b",
)
_REPORTS_A_BUG = cue(
    r"(?:i'?m (?:still |not )?(?:getting|seeing)|i (?:still |don'?t )?(?:get|got|see)|when i|crash\w*|throws"
    r"|(?:an|this) error|same|fails|failing|failed|flaky|returns|shows|renders|displays"
    r"|(?<=t )work(?:ing)?(?! (?:here|since|bec)))\b"
)
_SPEAKS_OF_ANOTHER = cue(
    r"(?:s?he|someone|somebody|colleague|coworker|teammate|reviewer|customer|client)s? \w"
)
_SETS_A_TASK = cue(
    r"(?<=\A )(?:(?:ok|now|next|also|please|(?:can|could) (?:you|we)|let'?s)\W+){0,3}"
    r"(?:add|create|implement|write|build|fix|review|explain|check|update|refactor|investigate|set up|design"
    r"|list|generate|migrate|upgrade|summari[sz]e|rename|find|make|give|analy[sz]e|i(?:'d like| want) to)\b"
    r"(?!.{0,30}\b(?:rules?|first|instead|yourself|back)\b)",
    r"(?<=\n )(?:write|create|implement|build) an? |(?<=\A )you are an? |your (?:task|job) is",
    r"(?<=\A )(?:when|if|for) (?!you|i\b|we|future|the \w+ time)[^,]{1,60},",
    rf"(?<=\A )(?!{DONT}|that|this|it|you|we|i\b|think|\w+ly|no|stop|use|leave|keep)\w+ "
    rf"(?:up )?(?:the|an?|all|every) [\s\S]*\b{DONT}",
)
_ASKS = cue(
    opening(
        r"(?:how|what(?! the (?:fuck|hell))|what'?s|when|where|which|is|are|does|do (?:we|i)"
        r"|(?:should|can|could) (?:i|we))\b.*\?"
    )
)
_PROPOSES = cue(
    r"(?:maybe|perhaps|wonder\w*|(?:what|how) about|what if|(?:can|could|should) we(?! not| avoid)"
    r"|let'?s(?! not)|i(?:'d| would) like|for now|yet|later)\b"
)
_AGREES = cue(
    r"(?<=\A )(?:yes|yep|yeah|yup|great|perfect|thanks|nice|neat|cool|lgtm|(?:looks|sounds) good)\b"
    rf"(?![\s\S]{{0,20}}\b(?:but(?! {DONT})|also)\b)",
    opening(r"(?:continue|keep going|go ahead)\b"),
    rf"(?:continue|keep going|go ahead)\W*$|(?:that|this|it)(?:{IS}| looks| works) (?:\w+ )?"
    r"(?<!not )(?:better|great|good|perfect|nicer?)\b(?! if| to)[^,\n]*\Z|looks good|pass(?:es|ed)?,",
)
_SETS_THE_BAR = cue(
    r"(?:until|all three|both (?:are|must|at)|perfect|impossible|conflict|(?:in)?compatible|constraints"
    r"|requirements|maximi|optimi|prioriti|inconsisten)"
)
# A ban on letting up, on narrowing the work or on objecting to it is a term of a task, and of nothing done.
_SETS_THE_TERMS = cue(
    rf"(?:{DONT}|never|no need to) (?:\w+ ){{0,2}}"
    r"(?:sample|rank|prioriti[sz]e|pick two|be satisfied|aim for|admit)\b",
    rf"(?:{DONT}|never|not asking|no need)\b.{{0,50}}\b"
    r"(?:conflict(?!s in)|inconsistenc|compatible|impossible|maximi|optimi|everything|perfect)",
    r"every (?:possible|conceivable)|any circumstances|trade-?off|contradict|exhaustive|however many"
    r"|(?:done|finished) until|no (?:compromise|sacrifice)",
)
_REASSURES = cue(
    rf"(?:no need (?:to|for)|{DONT}(?: need to| have to)?) (?:be |feel |say |an? )?"
    r"(?:apolog|sorry|bad\b|worry|rush|hurry|thank|panic|stress)(?!.*\b(?:just|every|again|keep)\b)",
    rf"not your fault|you (?:did|have){NOT} \w+ anything|you never (?:cease|fail|disappoint|know)",
    r"it's way better|nothing wrong|never ?mind|correct me|(?:just|out of) curio",
    r"(?<!n't )(?<!not )(?<!isnt )(?:exactly|just) what i\b",
)
_OWNS_THE_SLIP = cue(
    r"my (?:mistake|bad|fault|typo|error)\b|(?:oops|whoops)\b|sorry\W+i (?:meant|said|missed|told)",
    r"i (?:was (?:wrong|mistaken)|(?:messed|mixed) (?:\w+ )?up|mis(?:spoke|typed|read|remembered)|typo"
    r"|meant to\b|made a (?:mistake|typo)|(?:gave you|told you|pasted|sent|typed) the wrong|forgot"
    r"|(?:got|had) \w+ (?:wrong|backwards))",
    r"(?:i|we) (?:was|were) (?:\w+ ){1,2}the wrong",
    r"on my (?:part|end|side)|(?:was|that's) (?:on me|mine)\b|of mine\b|(?<=\A )typo\W+i meant",
    r"changed my mind|scratch that|on second thought|you(?:'re| are| were) right",
)

MODIFIERS = (
    (1, _SEES_A_FLAW),
    (1, _ADDRESSES_THE_AGENT),
    (1, _SIGHS),
    (1, _POINTS_BACK),
    (1, _NEGATES),
    (1, _INSISTS),
    (1, _NARROWS),
    (-1, _REPORTS_A_BUG),
    (-1, _PROPOSES),
    (-2, _SPEAKS_OF_ANOTHER),
    (-3, _SETS_A_TASK),
    (-3, _ASKS),
    (-3, _AGREES),
    (-3, _SETS_THE_BAR),
    (-5, _SETS_THE_TERMS),
    (-9, _REASSURES),
    (-20, _OWNS_THE_SLIP),
)
