"""Finds where a sentence tells its reader to do some work. Prompts and hand-offs share this grammar."""

from __future__ import annotations

from gates.base import Record
from gates.negation import is_negated
from gates.pattern import Pattern
from gates.steps.work import JAPANESE_VERB, kind_of_phrase
from gates.text import is_japanese

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator


class Directive(Record):
    """`step` is the text of what to do, and `kinds` the kinds of work in it.

    `manner` is "request" (please, してください), "need" (you'll have to, する必要があります), "advice"
    (I'd suggest, するとよいです) or "bare" (an English imperative).
    """

    __slots__ = ("manner", "kinds", "step")

    def __init__(self, manner: str, kinds: frozenset[str], step: str) -> None:
        self.manner = manner
        self.kinds = kinds
        self.step = step


def directives(text: str, imperatives: bool = True) -> list[Directive]:
    """The directives in a Sentence's text, but not those that it negates or merely reports."""
    return list(_japanese(text) if is_japanese(text) else _english(text, imperatives))


# English: a frame, then the verb.

_FILLERS = (
    r"(?:(?:please|kindly|just|simply|now|then|also|first|next|finally|still|quickly|manually|maybe|probably"
    r"|though|ok|okay|yes|so|and|go ahead and|go and|go(?= (?:re-?)?(?:run|build))|try to),? ){0,4}"
)
_REQUEST = (
    r"please|pls|kindly|(?:can|could|would|will) (?:you|u)(?! like| prefer| rather| want)(?: mind"
    r"| be (?:\w+ ){1,3}to)?"
    r"|why don't you|do me a favou?r and|mind(?= \w+ing)|if you (?:could|can|would)(?:n't mind)?"
    r"|if you(?= (?:paste|share|send|run)\b.*\bi(?:'ll| can| will))"
    r"|(?:appreciate it|be \w+|help) if you(?: could| would)?|any chance you (?:could|can)"
    r"|are you able to|i(?:'ll| will|'d| would|'m going to)? (?:need|want|like|ask) you to"
    r"|^(?:just )?need you to|i'll (?:let you|leave it to you to)|(?:be|make) sure (?:to|you)"
    r"|(?<!to )remember to"
    r"|do(?:n't| not) forget to"
)
_NEED = (
    r"you(?:'ll| will|'d| would| may| might|'re going to|'re gonna|'ve)?(?: (?:just|also|still|now|then|only"
    r"|do|(?:probab|like|real|definite|actual|simp|obvious|unfortunate)ly)){0,2}"
    r" (?:(?:need|have|got|ought) to|gotta|must|should)"
    r"|you(?:'ll| will| may| might)(?: \w+)? (?:want to|wanna)"
    r"|^(?:might|may) (?:want to|wanna)(?=.*\byou)"
    r"|all (?:you (?:need|have) to do|that(?:'s| is) left(?: for you)?(?: to do)?"
    r"|that remains) is(?: for you)?(?: to)?|(?:left|remains|up|over) (?:for|to) you(?: to do)?(?: is(?: to)?"
    r"| to|:)|is for you to|left on your (?:end|side) is(?: to)?|i'll leave(?= \w+ing.{0,80} to you)"
)
_ADVICE = (
    r"i(?:'d| would)? (?:recommend|suggest)(?: that)?(?: you)?|feel free to|you (?:can|could)"
    r"|(?:^|\bit(?:'s| is|'d be| would be| might be) (?:probably |also )?)(?:worth|a good idea to|best to)"
)
_CLAUSE_START = (
    r"^[^\w⟦⟪]{0,4}|^[^:]{0,24}: |\byou[^:]{0,30}: |\bbut do |[;|] |[—–→] ?| - |, (?=so |just )| so (?=just )"
)
_OPENING_PHRASE = (
    r"^(?:to|once|after|afterwards|when|before|if|in|from|on|for|with|inside"
    r"|at)\b(?![^,]{0,90}\b(?:it|they) will)[^,]{0,90}, "
)
# Far quicker than the frames, and true of all of them.
_HINT_OF_A_FRAME = Pattern(
    r"you| u |favo|pl(?:ease|s)|kindly|mind|sure|remember|forget|recommend|suggest|free|worth|idea|best|is to"
    r"|is for|left is|remains is"
)
_FRAME = Pattern(
    rf"\b(?:(?P<request>{_REQUEST})|(?P<need>{_NEED})|(?P<advice>{_ADVICE})),? {_FILLERS}(?=[a-z⟦])"
)
_IMPERATIVE = Pattern(
    rf"(?P<bare>{_OPENING_PHRASE}|{_CLAUSE_START}){_FILLERS}(?=bring |[a-z-]++(?<!ing)(?<!ran)(?<!built))"
)
_BEFORE_A_CHAINED_VERB = Pattern(r"(?:,|\band|\bthen|\bby) (?:(?:and|then|also|just) )?(?=[a-z])")
_VERBS_READ = 12
_FORBIDS = Pattern(r"(?:don't|do not|not|never|no|avoid|refrain|stop|skip)\b")
_REPORTED = Pattern(
    r"\b(?:says?|said|reads|prints?|shows?|displays?|tells? \w+|asks?(?: \w+)?|message|warning|before|after)"
    r"(?: is| was| that)?[:,]? $"
)


def _english(text: str, imperatives: bool) -> Iterator[Directive]:
    """The first one only, since its step runs to the end of the sentence."""
    frames = _FRAME.finditer(text) if _HINT_OF_A_FRAME.search(text) else ()
    for frame in (*frames, *(_IMPERATIVE.finditer(text) if imperatives else ())):
        manner, step = frame.lastgroup or "", text[frame.end() :]
        kind = kind_of_phrase(step)
        # After "could you" any word is a verb, whereas a sentence may start with anything.
        if (not kind and manner in ("bare", "advice")) or _REPORTED.search(
            text[: frame.end() if manner == "bare" else frame.start()][-30:]
        ):
            continue
        if not _FORBIDS.match(step) and (manner == "bare" or not is_negated(text, *frame.span())):
            chained = map(kind_of_phrase, _BEFORE_A_CHAINED_VERB.split(step)[1:_VERBS_READ])
            yield Directive(manner, frozenset(filter(None, (kind, *chained))), step)
            return


# Japanese: a chain of verbs, then the ending.

_TE = r"(?:といて|て|(?<=[んい])(?<![^つ]ない)で)"
_JAPANESE_ENDING = Pattern(
    rf"(?P<request>{_TE}(?:[ねよなや]?[。!~〜ー]*$|ね|くれ(?:(?:[るな]い?|へん|ん)[?か]|ま(?:す|せん)[?か]"
    r"|ると|[。!]?$)"
    r"|[ほ欲]しい|ちょうだい|もら(?:え(?:ます[?かで]|ません[?かで]|ない[?かで]|る[?かとで]|れば|たら)"
    r"|っても?(?:いい|よ|良)|いたい|う必要))|(?<!ないで)(?<!控え)(?<!遠慮)(?<!避け)(?<!やめ)(?<!安心)"
    r"(?:ください|下さい)"
    r"|お?願い(?:いた|致)?(?:します|ます|申し|でき(?!ません。)|したい|したく|しても|ね|っす|[。!]?$)|願えます"
    r"|(?:いただ|頂)(?:け(?:ます(?:か|で|と|\?)|ません[?かで]|ないで|る[とかで]|れば|たら)|きたい|きたく"
    r"|く(?:必要|形|こと[にで]|だけ)|いても)|よろしく(?!お)|(?<=.{4})まで$|頼(?:む|みます|める)"
    r"|お?任せし(?:ます|ても)"
    r"|(?:を?お)?忘れ(?:なく|ずに)|(?:しろ|せよ|なさい|されたし|[るすの]こと)[。!]?$)",
    r"(?P<need>(?<=[るすくうむ])必要があ|が必要(?:です|にな)|(?<=[るす])だけです)",
    r"(?P<advice>を(?:お(?:すす|勧|薦)め|推奨)|(?<=[るすくうむ])と(?:よい|良い|いい|安心|確実))",
)
_JAPANESE_CLAUSE_BREAK = Pattern(r"ので|ため[、,]|(?<=[すたんだ])(?<!お手数です)(?:が|けど|から)|ました[、,]")
# What may follow a verb that the ending governs: て, し、, のうえ, したら, or nothing but particles.
_LINK = Pattern(
    r"(?:いただ|頂)[きい]|と(?=.{0,12}$)|(?:\s?(?:を|も|まで)?し"
    rf"|(?:を|も|まで)[行やか][っいけ])?(?:直し)?(?:{_TE}(?!い[るたなま]|あ[るりっ]|おり|[きい]た|る|た"
    r"|な[いく]|も)|[、,]|た(?:ら|うえ|上|あと|後))|の?(?:うえ|上|後)|(?:の|だけ)、?ご?対応"
    r"|(?:に(?:つい|つきまし)て)?は、?[^、]{2,12}(?:で|にて|に)(?:ご?(?:実施|対応))?$"
    r"|のほど、?(?:よろしく)?$|(?:確認|テスト|チェック)を?(?:して)?$"
    r"|は、?(?:お手数ですが|恐れ入りますが)、?(?:ご?対応|$)"
    r"|(?:の[方ほ][うど]?)?(?:\s?[をはも、]|だけ|まで)*\s?(?:し|する?|る|やっ|し?直し)?(?:こと"
    r"|の)?(?:お手元で|そちらで|ご自身で|手動で)?$"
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
        kinds = {
            verb.lastgroup or "" for verb in JAPANESE_VERB.finditer(step) if _LINK.match(step, verb.end())
        }
        yield Directive(ending.lastgroup or "", frozenset(kinds), step)
