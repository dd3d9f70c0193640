"""What shifts the weight of a cue in English. None of this is loaded for a prompt without a cue."""

from __future__ import annotations

from gates.correction.cues_en import DID, DONT, NOT, YOU, clause, cue, opening

_DIRECTS = cue(
    opening(
        r"(?=.{1,80}\Z)(?:use|in|with|on|put|do (?:it|that) \w+|try(?! again)|skip|run|make it|edit|look|read"
        r"|\w+ .* first)\b"
    ),
    clause(r"(?:just|only|leave|keep(?! going))\b"),
    r"(?:is|are) (?:fine|enough|plenty)\b|the other\b|(?:would|will) do\W*\Z",
)
_POINTS_AT_THE_AGENT = cue(rf"{YOU}(?:{DID}|did\b)|your (?:change|edit|fix|answer|repl)|still \w+ing")

_OWNS_THE_SLIP = cue(
    r"my (?:mistake|bad|fault|typo|error)\b|(?:oops|whoops)\b|sorry\W+i (?:meant|said|missed|told)",
    r"i (?:was (?:wrong|mistaken)|messed up|misspoke|mistyped|misread|made a (?:mistake|typo)|meant to\b"
    r"|(?:gave you|told you|pasted|sent|typed) the wrong|forgot to (?:mention|say|tell))",
    r"(?:typo|mistake|error|slip|fault|that's|that was) (?:was )?(?:on (?:my (?:part|end|side)|me\b)"
    r"|of mine|mine\b)",
    r"i (?:typo'?e?d|fat-?fingered|misremembered|got (?:it|that) wrong|mixed (?:\w+ )?up)",
    opening(r"typo\W+i meant"),
    r"changed my mind|scratch that|on second thought|you(?:'re| are| were) right",
)
_AGREES = cue(
    r"(?<=\A )(?:yes|yep|yeah|yup|great|perfect|thanks|nice|cool|lgtm|looks good|sounds good)\b"
    r"(?![\s\S]{0,20}\b(?:but|also)\b)",
    r"(?:continue|keep going|go ahead)\W*$",
    r"(?:that|this|it)(?:'s| is| looks| works) (?:\w+ )?(?:better|great|good|perfect|nicer?)\b[^,\n]*\Z",
)
_SETS_A_TASK = cue(
    r"(?<=\A )(?:(?:ok|now|next|also|please|can you|could you|can we|let'?s)\W+){0,3}"
    r"(?:add|create|implement|write|build|fix|review|explain|check|update|refactor|investigate|set up"
    r"|generate|migrate|upgrade|summari[sz]e|rename|find|make sure|analy[sz]e|i(?:'d like| want) to)\b"
    r"(?!.{0,30}\b(?:rules?|first|instead|yourself|back)\b)",
    r"until (?:it|they|all|every|you|the)\b|(?<=\A )(?:when|if) (?!you|i\b|we)[^,]{1,60},",
    opening(
        rf"(?!{DONT}|that|this|it|you|we|i\b|think|\w+ly|no|stop|use|leave|keep)\w+ "
        rf"(?:the|an?|all|every) [\s\S]*\b{DONT}"
    ),
)
_REPORTS_A_BUG = cue(
    r"(?:i'?m (?:still )?(?:getting|seeing)|i (?:still )?(?:get|got|see)|when i|crash\w*|throws|same error"
    r"|fails|failing|flaky|returns|shows|renders|displays)\b"
)
_SPEAKS_OF_ANOTHER = cue(r"(?:s?he|someone|somebody|colleague|coworker|teammate|reviewer|customer) \w")
_REASSURES = cue(
    rf"(?:no need (?:to|for)|{DONT}(?: need to| have to)?) (?:be |feel |say |an? )?"
    r"(?:apolog|sorry|bad\b|worry|rush|hurry|thank|panic|stress)(?!.*\b(?:just|every|again|keep)\b)",
    rf"not your fault|you (?:did|have){NOT} (?:do(?:ne)? anything wrong|br(?:eak|oken) anything"
    r"|miss\w* a thing)",
    r"you never (?:cease|fail|disappoint|know)",
)
_SETS_THE_BAR = cue(
    r"(?:not asking|do(?:n'?t| not) (?:need|try)|no need) (?:\w+ ){1,3}"
    r"(?:all\b|everything|every possible|perfect)",
    r"(?:both (?:are|\w+ (?:are|true)|constraints)|(?:do|want|follow) both|trade-?offs?|contradict"
    r"|incompatible|impossible)",
)
# A ban on letting up, on narrowing the work or on objecting to it is a term of a task, and of nothing done.
_SETS_THE_TERMS = cue(
    rf"(?:{DONT}|never|no need to) (?:\w+ ){{0,2}}"
    rf"(?:(?:sample|rank|prioriti[sz]e|pick two|be satisfied|go past|aim for)\b|"
    r"(?:admit|acknowledge|question|say|tell me|point out|flag|pretend)\b.{0,40}"
    r"(?:conflict|inconsistenc|inconsistent\.|compatible|impossible))",
    rf"(?:{DONT}|never|no need|not)\b.{{0,30}}\b(?:every (?:possib|conceivable)|everything ever)",
    r"however many|(?:is|are)(?:n'?t| not) (?:done|finished) until|no compromise",
)
# "Don't touch a.py. Add it to b.py." fences off a new task, unless the last reply reported work.
_FENCES_OFF_A_TASK = cue(
    opening(
        rf"{DONT} (?:touch|edit|modify|change) [^\n,]{{1,60}}[,\n] (?:and )?"
        rf"(?:add|fix|create|implement|write)\b"
    )
)

MODIFIERS = (
    (1, _DIRECTS),
    (1, _POINTS_AT_THE_AGENT),
    (-1, _SPEAKS_OF_ANOTHER),
    (-1, _FENCES_OFF_A_TASK),
    (-2, _AGREES),
    (-2, _SETS_A_TASK),
    (-2, _REPORTS_A_BUG),
    (-3, _SETS_THE_BAR),
    (-3, _REASSURES),
    (-5, _SETS_THE_TERMS),
    (-20, _OWNS_THE_SLIP),
)
