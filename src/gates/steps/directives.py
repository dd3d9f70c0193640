"""Finds where a sentence tells its reader to do some work. Prompts and hand-offs share this grammar."""

from __future__ import annotations

from gates.base import Record
from gates.negation import is_negated
from gates.pattern import Pattern
from gates.steps.prose import JA_ON_YOUR_SIDE, ON_YOUR_SIDE
from gates.steps.work import JAPANESE_VERB, kind_of_phrase
from gates.text import is_japanese

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator


class Directive(Record):
    """`step` is the text of what to do, and `kinds` the kinds of work in it.

    `manner` is "request" (please, してください), "need" (you'll have to, する必要があります), "advice"
    (I'd suggest, するとよいです), "bare" (an English imperative) or "shown" (just a command).
    """

    __slots__ = ("manner", "kinds", "step")

    def __init__(self, manner: str, kinds: frozenset[str], step: str) -> None:
        self.manner = manner
        self.kinds = kinds
        self.step = step


def directives(text: str, imperatives: bool = True) -> list[Directive]:
    """The directives in a Sentence's text, but not those that it negates or merely reports."""
    return list(_japanese(text)) if is_japanese(text) else _english(text, imperatives)


def _by_manner(frames: dict[str, tuple[str, ...]]) -> str:
    return "|".join(f"(?P<{manner}>{'|'.join(forms)})" for manner, forms in frames.items())


# English: a frame, then the verb.

_FILLERS = (
    r"(?:(?:please|kindly|just|simply|now|then|also|first|next|finally|still|quickly|manually|maybe|probably"
    r"|though|ok|okay|yes|so|and|go ahead and|go and|go(?= (?:re-?)?(?:run|build))|try to),? ){0,4}"
)
_WILL = r"(?:'ll| will|'d| would| may| might|(?:'re|'m) (?:going to|gonna))"
_FRAMES = {
    "request": (
        r"please|pls|kindly|why don't you|do me a favou?r and|mind(?= \w+ing)",
        r"(?:can|could|would|will) (?:you|u)(?! like| prefer| rather| want)(?: mind| be (?:\w+ ){1,3}to)?",
        r"any chance you (?:could|can)|are you able to",
        # A condition that is a polite request
        r"if you (?:could|can|would)(?:n't mind)?|(?:appreciate it|be \w+|help) if you(?: could| would)?",
        r"if you(?= (?:paste|share|send|(?:re-?)?run)\b.*\b(?:i|we)(?:'ll| can| will))",
        rf"(?:i{_WILL}? |^(?:just )?)(?:need|want|like|ask) you to",
        r"i'll (?:let you|leave it to you to)|wait(?:ing)? (?:for|on) you to",
        # A reminder
        r"(?:be|make) sure (?:to|you)|(?<!to )remember to|do(?:n't| not) forget to",
    ),
    "need": (
        rf"you(?:{_WILL}|'ve)?(?: (?:just|also|still|now|then|only|do|"
        rf"(?:probab|like|real|definite|actual|simp|obvious|unfortunate)ly)){{0,2}}"
        r" (?:(?:need|have|got|ought) to|gotta|must|should(?! (?:now )?(?:be|see|get)\b))",
        r"you(?:'ll| will| may| might)(?: \w+)? (?:want to|wanna)|^(?:might|may) (?:want to|wanna)"
        r"(?=.*\byou)",
        # What is left is the reader's
        r"all (?:you (?:need|have) to do|that(?:'s| is) left(?: for you)?(?: to do)?|that remains) is"
        r"(?: for you)?(?: to)?",
        r"(?:left|remains|up|over) (?:for|to) you(?: to do)?(?: is(?: to)?| to|:)|is for you to",
        rf"(?:left|step|thing) {ON_YOUR_SIDE} is(?: to)?|i'll leave(?= \w+ing.{{0,80}} to you)",
    ),
    "advice": (
        r"i(?:'d| would)? (?:recommend|suggest|advise)(?: that)?(?: you)?|feel free to|you (?:can|could)",
        r"(?:^|\bit(?:'s| is|'d be| would be| might be) (?:probably |also )?)"
        r"(?:worth|a good idea to|best to)",
    ),
}
# Far quicker than the frames, and true of all of them.
_HINT_OF_A_FRAME = Pattern(
    r"you| u |favo|pl(?:ease|s)|kindly|mind|sure|remember|forget|recommend|suggest|advise|free|worth|idea"
    r"|best|left is|remains is"
)
_FRAME = Pattern(rf"\b(?:{_by_manner(_FRAMES)}),? {_FILLERS}(?=[a-z⟦])")

# An imperative has no frame: it stands at the start of a clause.
_THEN_A_VERB = rf"{_FILLERS}(?=bring |[a-z-]++(?<!ing)(?<!ran)(?<!built)|(?<=just )⟦⟧)"
_OPENING_PHRASE = (
    r"(?:to|once|after|afterwards|when|before|if|in|from|on|for|with|inside|at)\b"
    r"(?![^,]{0,90}\b(?:it|they) will)[^,]{0,90}, "
)
_LABEL = r"(?:[^:]{0,24}|[^:]{0,60}\byou[^:]{0,30}): "
_FIRST_CLAUSE = Pattern(rf"(?:{_OPENING_PHRASE}|[^\w⟦⟪]{{0,4}}){_THEN_A_VERB}")
_AFTER_A_LABEL = Pattern(_LABEL + _THEN_A_VERB)
_LATER_CLAUSE = Pattern(
    rf"(?:; |\| |— ?|– ?|→ ?|- (?<= - )|, (?=so |just |but do )(?:but do )?){_THEN_A_VERB}"
)

_BEFORE_A_CHAINED_VERB = Pattern(r"(?:,|\band|\bthen|\bby) (?:(?:and|then|also|just) )?(?=[a-z])")
_VERBS_READ = 12
_FORBIDS = Pattern(r"(?:don't|do not|not|never|no|avoid|refrain|stop|skip)\b")
_REPORTED = Pattern(
    r"\b(?:says?|said|reads|prints?|shows?|displays?|tells? \w+|asks?(?: \w+)?|message|warning|(?:before"
    r"|after)(?! that))(?: is| was| that)?[:,]? $"
)


def _english(text: str, imperatives: bool) -> list[Directive]:
    """The first one only, since its step runs to the end of the sentence."""
    for frame in _FRAME.finditer(text) if _HINT_OF_A_FRAME.search(text) else ():
        manner, step = frame.lastgroup or "", text[frame.end() :]
        # After "could you" any word is a verb, but not after "you can".
        is_a_step = manner != "advice" or kind_of_phrase(step)
        if is_a_step and _is_meant(text[: frame.start()], step) and not is_negated(text, *frame.span()):
            return [Directive(manner, _chained_kinds(step), step)]
    if imperatives:
        label = _AFTER_A_LABEL.match(text) if ": " in text else None
        for start in (_FIRST_CLAUSE.match(text), label, *_LATER_CLAUSE.finditer(text)):
            if start and kind_of_phrase(step := text[start.end() :]) and _is_meant(text[: start.end()], step):
                return [Directive("bare", _chained_kinds(step), step)]
    return []


def _is_meant(lead_in: str, step: str) -> bool:
    return not _REPORTED.search(lead_in[-30:]) and not _FORBIDS.match(step)


def _chained_kinds(step: str) -> frozenset[str]:
    chained = _BEFORE_A_CHAINED_VERB.split(step)[1:_VERBS_READ]
    return frozenset(filter(None, map(kind_of_phrase, (step, *chained))))


# Japanese: a chain of verbs, then the ending.

_TE = r"(?:といて|て|(?<=[んい])(?<![^つ]ない)で)"
_COULD_YOU = r"(?:ます[?かでと]|ません[?かで]|ない[?かで]|る[?かとで]|れば|たら)"
_AFTER_TE = (
    r"[ねよなや]?[。!~〜ー]*$|ね|[ほ欲]しい|ちょうだい",
    r"くれ(?:(?:[るな]い?|へん|ん|ます|ません)[?か]|ると|[。!]?$)",
    rf"もら(?:え{_COULD_YOU}|っても?(?:いい|よ|良)|いたい|う必要)",
)
_ENDINGS = {
    "request": (
        rf"{_TE}(?:{'|'.join(_AFTER_TE)})",
        r"(?:ください|下さい)(?<!ないでください)(?<!(?:控え|遠慮|避け|やめ|安心)ください)",
        r"お?願い(?:いた|致)?(?:します|ます|申し|でき(?!ません。)|した[いく]|して[もよ]|ね|っす|[。!]?$)"
        r"|願えます",
        rf"(?:いただ|頂)(?:け{_COULD_YOU}|きた[いく]|く(?:必要|形|こと[にで]|だけ)|いても)",
        # With the verb of asking left out, or another in its place
        r"よろしく(?!お)|まで$(?<=.{6})|頼(?:む|みます|める)|お?任せし(?:ます|ても)|(?:を?お)?忘れ"
        r"(?:なく|ずに)",
        # Curt
        r"(?:しろ|せよ|なさい|されたし|こと(?<=[るすの]こと))[。!]?$",
    ),
    "need": (r"必要があ(?<=[るすくうむ]....)|が必要(?:です|にな)|だけです(?<=[るす]....)",),
    "advice": (r"を(?:お(?:すす|勧|薦)め|推奨)|と(?<=[るすくうむ]と)(?:よい|良い|いい|安心|確実)",),
}
_JAPANESE_ENDING = Pattern(_by_manner(_ENDINGS))
_JAPANESE_CLAUSE_BREAK = Pattern(r"ので|ため[、,]|(?<=[すたんだ])(?<!お手数です)(?:が|けど|から)|ました[、,]")
# What may stand between a verb and the ending that governs it.
_LINK = Pattern(
    # The next verb of a chain: して, し、, したら, のうえ. But not している or してある.
    r"(?:\s?(?:を|も|まで)?し|(?:を|も|まで)[行やか][っいけ])?(?:直し)?"
    rf"(?:{_TE}(?!い[るたなま]|あ[るりっ]|おり|[きい]た|る|た|な[いく]|も)|[、,]|(?<=し)[一-鿿ァ-ー]|た(?:ら|うえ|上|あと|後))",
    r"の?(?:うえ|上|後)|(?:いただ|頂)[きい]|[と・](?=.{0,12}$)",
    # Courtesies
    r"のほど、?(?:よろしく)?$|(?:の|だけ)、?ご?対応|は、?(?:お手数ですが|恐れ入りますが)、?(?:ご?対応|$)",
    # Who is to do it: 適用はそちらで
    r"(?:に(?:つい|つきまし)て)?は、?[^、]{2,12}(?:で|にて|に)(?:ご?(?:実施|対応))?$",
    # Nothing but particles, or a second noun as in 動作確認
    r"(?:の[方ほ][うど]?)?(?:\s?[をはも、]|だけ|まで)*\s?(?:し|する?|る|やっ|し?直し)?(?:こと|の)?"
    rf"(?:{JA_ON_YOUR_SIDE})?$",
    r"(?:確認|テスト|チェック)を?(?:して)?$",
)
_QUOTED_ENDING = Pattern(
    r"(?:ね|ませ)?(?:と(?!思|存|考え)|って|など|の(?:ような|文|表)|(?:があ)?(?:りまし|っ)た)"
)
_ENDINGS_READ = 4


def _japanese(text: str) -> Iterator[Directive]:
    start = 0
    for ending in list(_JAPANESE_ENDING.finditer(text))[-_ENDINGS_READ:]:
        # The て that begins some endings belongs to the verb.
        end = ending.start() + (ending[0][0] in "てで")
        step = _JAPANESE_CLAUSE_BREAK.split(text[start:end])[-1]
        start = ending.end()
        if _QUOTED_ENDING.match(text, start) or is_negated(text, *ending.span()):
            continue
        governed = (verb for verb in JAPANESE_VERB.finditer(step) if _LINK.match(step, verb.end()))
        yield Directive(ending.lastgroup or "", frozenset(verb.lastgroup or "" for verb in governed), step)
