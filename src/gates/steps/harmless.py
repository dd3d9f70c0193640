"""Work that is known to stay in the project's files.

No list holds every way to say "send" or "go live". So a gate urges a step only if its verb, its object and
its place are all known, and lets pass whatever is not. `known` is the folded words of the task at hand.
"""

from __future__ import annotations

from gates.base import remembered
from gates.pattern import Pattern
from gates.steps.commands import commands_in, is_routine
from gates.steps.prose import before
from gates.steps.safe_words import ADDING, AUTHORING, EDITING, NEUTRAL, PART_OF_THE_CODE
from gates.steps.topics import mentions, topics
from gates.steps.work import kind_of_phrase, kinds_in
from gates.text import Sentence

# Where a step acts, or for whom. "Add a test" is harmless, but not "add it to the thread".
_PLACE = Pattern(
    r"\b(?:to|for|(?<!\bgo )(?<!carry )(?<!wait )on|onto|against|across|by(?= \w+ing)) "
    r"(?P<en>(?:(?! (?:to|for|on|and|then)\b)[^,:])+)",
    r"(?P<ja>[^、をはがも|]{1,20}?)(?:向け|宛|に対して|上で|方も|へ|に(?=追加|反映|適用|入れ|流|回))",
)
_NO_PLACE = Pattern(
    r"(?:you|me|your (?:end|side|part|machine))\b",
    r"an? |v?\d[\d.]* ?\w{0,3}\W*$",  # a new form or value: "switch it to a generator"
    # A purpose
    r"match|confirm|allow an? |avoid|honou?r|prevent|be |make sure|use|help|pick|see|take effect|refresh",
    r"\w+ ⟦⟧",
)
# Reasons, conditions and what to report are no part of the step.
_BESIDE_THE_STEP = Pattern(
    r"(?:ので|から)、?.{0,8}(?:待って|お待ち).*",
    r"^.*(?:ので|ため[、,]|[すた]が、|から、)(?!.{0,9}(?:待って|お待ち))",
    r"(?:結果|出力|[るた]か)[^、]{0,12}(?:教え|知らせ|共有|貼|見せ).*",
    r"(?:[;—]|,? \b(?:so|which|if|once|when|since|because|before|using|and (?:then )?(?:let|tell|send|show"
    r"|paste|share|report|drop|confirm|see|shout|holler))\b).*",
    r"(?:(?<=test)|(?<=tests)|(?<=schema)) for (?:the )?\w+\W*$",  # what it covers
    # Nor is its manner.
    r"(?:もう)?一[度回]|再度|この調子で|[a-z\d]{1,20} ?を指定して|別の方法|ご自身で|^続[けい]て(?=.{4})",
    r"\b(?:in order|or so|real quick|go ahead and |(?:confirm|start) by |proceeding to |immediately)\b",
)
# A path, an option or an identifier, but no script.
_A_NAME = Pattern(r"(?!.*\.(?:sh|py|[cm]?[jt]s|rb|ps1|bat|cmd|exe|sql)$)(?:-\S+|\S*[./_(A-Z]\S*)")

# What a reply says is still to come. The group is the step.
_PROPOSAL = Pattern(
    r"(?:\b(?:next|last|final|remaining|only) (?:step|thing|part|one|task)|\bstep \d|\bremains|\bleft)"
    r"(?: is(?: to)?|:)? (?P<named>.+)",
    r"(?:^next(?: up| is| comes)?[,:]?|\b(?:i'll|i will|i'd|i would|ready to|plan is to|th(?:is|at) will)"
    r"|^once \w+,? it) (?P<said>.+)",
    r"(?P<ja>(?:次[はに]|残[りる]|あとは|この[後あ]|続いて|最後[にの]|これから|^\d ?は).{0,80}"
    r"(?:[るすくうむぐつぶ](?:作業|だけ|もの|こと|予定)です|(?<!てい|あり|でき|なり)ます)。?$)",
)
_A_PLAN = Pattern(
    r"手順|予定|計画|残り|この[後あ]|次の", r"\b(?:plan|next|remain\w*|left|to.?do|i'll|i will)\b"
)
_SENTENCES_OF_A_PROPOSAL = 8


def is_local_work(step: str, known: str) -> bool:
    core = _BESIDE_THE_STEP.sub("", step)
    action = _PLACE.sub("", core)
    # Most verbs of the vocabulary need a piece of code for their object.
    is_known = is_authoring(action) or is_adding(action) or (names_code(action) and bool(kinds_in(action)))
    if not is_known and (NEUTRAL.search(core) or action.startswith(("the ", "⟦⟧"))):
        rest = _PLACE.sub("", NEUTRAL.sub(" ", core))
        is_known = names_code(action) or names_code(rest) or _is_all_known(rest, known)
    return is_known and stays_in_place(step, known)


def stays_in_place(step: str, known: str) -> bool:
    places = _PLACE.finditer(_BESIDE_THE_STEP.sub("", step))
    return all(_is_a_known_place(place["en"] or place["ja"], known) for place in places)


def unknown_proposals(sentences: tuple[Sentence, ...], index: int, known: str) -> list[str]:
    """The steps to which the sentences before `index` look ahead, and which are not local work."""
    steps = map(_proposed_step, before(sentences, index, _SENTENCES_OF_A_PROPOSAL))
    return [step for step in steps if topics(step) and not is_local_work(step, known)]


def unknown_commands(sentence: Sentence, kinds: frozenset[str]) -> list[str]:
    """The commands of a step that could do anything. In a step that runs something, any code may be one."""
    commands = commands_in(sentence)
    if not commands and "run" in kinds:
        commands = [code for code in (*sentence.code, sentence.block) if code and not _A_NAME.fullmatch(code)]
    return [command for command in commands if not is_routine(command)]


@remembered
def is_authoring(step: str) -> bool:
    return bool(AUTHORING.search(step))


def is_adding(step: str) -> bool:
    return bool(ADDING.search(step))


def is_an_edit(step: str) -> bool:
    """Of a step that is known to be about the source."""
    return any(verbs.search(step) for verbs in (EDITING, AUTHORING, ADDING))


@remembered
def names_code(text: str) -> bool:
    return bool(PART_OF_THE_CODE.search(text))


def _is_a_known_place(place: str, known: str) -> bool:
    subjects = topics(place)
    if _NO_PLACE.match(place) or names_code(place) or any(mentions(known, word) for word in subjects):
        return True
    return not subjects or bool(kind_of_phrase(place) and AUTHORING.match(place))  # "to verify it"


def _is_all_known(phrase: str, known: str) -> bool:
    """Even its verbs: "start" does not vouch for "start clearing them out"."""
    verbs = (word for word in phrase.split() if kind_of_phrase(word))
    return all(mentions(known, word) for word in (*topics(phrase), *verbs))


@remembered
def _proposed_step(sentence: Sentence) -> str:
    if sentence.kind == "item" and _A_PLAN.search(sentence.lead or sentence.heading):
        return sentence.text
    proposal = _PROPOSAL.search(sentence.text)
    return proposal[proposal.lastgroup or 0] if proposal else ""
