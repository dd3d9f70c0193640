"""Finds the steps that a reply gives the user: in so many words, by leaving them over, or in a list."""

from __future__ import annotations

from gates.base import remembered
from gates.negation import affirmed
from gates.pattern import Pattern
from gates.steps.commands import commands_in, is_a_command, is_of_the_project, only_looks
from gates.steps.directives import Directive, directives
from gates.steps.prose import BY_HAND, JA_ON_YOUR_SIDE, ON_YOUR_SIDE, ending
from gates.steps.questions import OFFERS_IN_SHORT
from gates.steps.work import CHANGE, INSPECT, RUN, kinds_in
from gates.text import CODE, Sentence, is_japanese

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

REPORT_BACK = Pattern(
    r"(?:結果|出力|ログ|実行し|走らせ|どうなっ|どうだっ|[るた]か).{0,16}"
    r"(?:どうなり|教え|知らせ|共有|貼|見せ|報告|連絡|送っ)",
    r"\b(?:let(?:ting)? me know|lmk|(?:tell|ping|show|send)(?:ing)? me|report back|back to me|in the chat)\b",
    r"\b(?:past(?:e|ing) (?:the|it|what)(?! into)|send (?:it|over|output)|share the)\b",
    r"\b(?:what does ⟦⟧|the output of|do you (?:get|see))(?!\w)",
)

_A_RUN = (
    r"(?:⟦⟧|\b(?:re-?)?(?:run|ran\b|test|buil[dt]|install|compil|generat|seed|restart|migrat|lint|format"
    r"|verif)\w*)"
)
_THE_OUTPUT = r"(?:output|results?|logs?|traceback|stack ?trace)"
_BY_YOU = rf"(?:manually|by hand|(?:by|from) you\b|{ON_YOUR_SIDE})"
_IS_NEEDED = r"(?:need(?:s|ed)?|requires?|takes|left|remains?|has to|have to|must|should be|step|thing)"
# A run is handed over, though nobody is told to do it.
_LEAVES_A_RUN = Pattern(
    # It is said to be the user's: "needs a rebuild on your end", "the tests I'll leave to you".
    rf"\b{_IS_NEEDED}\b[^,;]{{0,40}}{_A_RUN}[^,;]{{0,20}} {_BY_YOU}",
    rf"\b{_IS_NEEDED} (?:for you|{_BY_YOU})(?::| is) (?:an? )?(?:\w+ )?{_A_RUN}",
    rf"{_A_RUN} {_BY_YOU} (?:will|should|would)\b|{_A_RUN} (?:\w+ ){{0,3}}to be done {_BY_YOU}",
    rf"{_A_RUN}.{{0,30}}\b(?:is (?:on|up to|down to|left to) you|i'll leave (?:to|with) you)\b"
    rf"|\byours to {_A_RUN}",
    rf"\b(?:i'll leave|leaving|left) (?:\w+ ){{0,4}}{_A_RUN} (?:\w+ ){{0,3}}(?:to|for) you\b",
    # Its result is asked for, or waited for.
    rf"\b(?:help|helpful|useful|need|like)\b[^,;]{{0,24}} the {_THE_OUTPUT} (?:of|from) ⟦⟧",
    rf"\b(?:ping|message|get back to) me with the {_THE_OUTPUT}",
    r"\bwhat(?: does ⟦⟧ (?:print|say|show|return|output|give|report)|(?: is|'s) the output of)",
    r"\bwhat (?:do you (?:get|see) from ⟦⟧|(?:do you get|do you see|happens) (?:when|if) you (?:re-?)?run)",
    r"\blet me know (?:what ⟦⟧|(?:if|whether|once|when) (?:⟦⟧|the (?:\w+ )?(?:tests?|suite|build)|it) (?:now "
    r"|still )?(?:pass|compile|build|succeed|(?:is|are|goes|go) green))",
    r"\b(?:once|after|when) you(?:'ve| have)? (?:re-?)?(?:run|ran|built|installed)\b.{0,80}"
    r"\b(?:let me know|tell me|paste|send|i'll|i can)",
)
_LEAVES_A_RUN_IN_JAPANESE = Pattern(
    rf"(?:実行|ビルド|インストール|再起動|適用|テスト|追記|修正|更新)[^、。]{{0,8}}{JA_ON_YOUR_SIDE}"
    r"(?:お願い|行って|やって|どうぞ)",
    r"⟦⟧ ?の(?:実行結果|結果|出力)をお待ち",
    r"⟦⟧ ?(?:の(?:実行)?結果|の出力|を実行すると).{0,16}(?:どう|何|なん).*[か?]。?$",
)
_HINT_OF_LEAVING = Pattern(r"you|let me| me with|what|the output|manually|by hand")
# With a command beside it, a few words are enough.
_YOUR_TURN = Pattern(
    r".*(?:いただく|もらう|ほしい|お願いしたい)(?:こと|作業):?$|(?:要対応|お願い|手作業):|要 ?⟦⟧",
    r"your (?:turn|part|move)|over to you|action (?:required|needed)|(?:manual step|for you|to-?do):",
    r".*\b(?:up to you|your court|you take it from here|on your (?:end|side)):",
    r"to (?:finish|complete|apply|pick up)\b[^,]*:$",
)
# The agent has a shell, so a command that it prints after these words is for the user to type.
_LEADS_TO_A_COMMAND = Pattern(
    r"(?:now |first,? |next,? )?(?:let's|force|(?:\w+ )?(?:checks?|tests?) to (?:confirm|verify))\b.*:$"
)

_INTRODUCES_THE_USERS_STEPS = Pattern(
    r"(?:して|やって|行って)(?:いただ|頂|ほしい|もら|ください)|願い|手動|手作業|要対応",
    r"(?:ユーザー|お客様|そちら|あなた|お手元)(?:側|で|が|の(?:作業|対応|操作))",
    r"\b(?:you(?:'ll| will)? (?:still |just )?(?:need|have|should|must)|(?:for|to) you|please|(?<=\()you"
    r"|your (?:end|side|part|turn|steps?|to-?dos?|actions?)|action (?:required|needed)|manual steps?"
    r"|to (?:finish|apply|complete|verify|confirm|pick))\b",
)
_INTRODUCES_NEXT_STEPS = Pattern(
    r"次の(?:ステップ|手順)|残作業", r"\b(?:next steps?|remaining|to-?do|left)\b"
)
_USERS_CELL = Pattern(r"(?:^|\| )(?:you|to-?do|ユーザー様?|あなた|お客様|そちら)(?: \||$)")
# A listed step may lack an imperative: a bare command, or a Japanese noun such as 再起動.
_LISTED_RUN = Pattern(r"(?:実行|再起動|ビルド|インストール|適用|流す)(?:する)?。?(?:$| ?[|(])|^⟦⟧$")
_ALREADY_DONE = Pattern(r"[たん]。?$|済|完了|不要|なし|✅|\| (?:ok|done)\b")

# "Run the tests", but not "Run completed", "Build and tests pass" or "First run:".
_AN_OBJECT = (
    r"⟦⟧|lines?|the|an?|this|that|these|those|its?|them|your|me|all|any|both|again|what|whether|if|npm|make"
    r"|pytest|tests|sure|which|where|how"
)
_VERB_WITH_OBJECT = Pattern(
    rf"[a-z-]+(?: up| out| off| in|(?: over)? to| into| at| through| over)? (?:{_AN_OBJECT})(?!\w)|⟦⟧",
    r"run (?!\w+ed\b|(?:is|was|and|of|in|on|times?|fails|takes|works|complete|\w+s)\b)[a-z]",
    r"re-?(?:start|load|build|run|install|compile|generate) "
    r"(?!\w+ed\b|is|was|complete|works|takes|time|and)[a-z]",
    r"[a-z]+(?: up| off)? (?:by|with) (?:running )?⟦⟧",
    # These need no object.
    r"(?:re[a-z-]+|run)(?: with\b| and (?!tests|all)|, |\.?$)|(?:run|execute|try):$|try (?:\w+ing|now)",
)
_RUNS_THE_TESTS = Pattern(r"(?:re-?)?run the (?:\w+ )?(?:tests|suite)\W*$")
_NO_ORDER = Pattern(
    r"(?:first|next|last) run\b",
    r"[^:—–]{0,40}\b(?:option|approach|alternative|idea|proposal|(?:best|simplest) fix)\b",
    r"either |[^⟦]*, or (?!re-?(?:run|build|start)|run|just)[a-z]+ (?:the|an?|your) [^⟦]*$",  # a choice
    r"(?:read|set|put|split) .*[^:]$",  # as likely a terse report in the past tense
)

_AGAIN = ("rebuild ", "rerun ", "re-run ", "recompile ")
_FIRST_SENTENCES = 20
_LAST_SENTENCES = 100
_CLOSING_SENTENCES = 8


@remembered
def handovers(sentences: tuple[Sentence, ...]) -> tuple[tuple[int, Directive], ...]:
    """Each step, with the index of its sentence."""
    closing = ending(sentences, _CLOSING_SENTENCES)
    read = sorted({*range(len(sentences))[:_FIRST_SENTENCES], *ending(sentences, _LAST_SENTENCES)})
    return tuple(
        (index, step)
        for index in read
        if sentences[index].kind != "heading"
        for step in _steps(sentences[index], closes=index in closing)
    )


def _steps(sentence: Sentence, closes: bool) -> Iterator[Directive]:
    text = sentence.text
    has_a_command = bool((sentence.code or sentence.block) and commands_in(sentence))
    # Early in a reply, a verb at the start of a sentence is seldom an order.
    may_order = closes or has_a_command or text.startswith(_AGAIN)
    found = directives(text, imperatives=may_order)
    given = [step for step in found if step.manner != "bare" or _is_an_order(sentence, step)]
    yield from given
    leads_to_a_block = sentence.block and sentence.kind == "prose" and _LEADS_TO_A_COMMAND.match(text)
    if _leaves_a_run(text, has_a_command):
        yield Directive("request", RUN, text)
    elif has_a_command and (_is_a_next_step(sentence) if text == CODE else leads_to_a_block):
        yield Directive("bare", RUN, text)
    elif closes and has_a_command and not any(step.kinds for step in given) and _shows_a_command(sentence):
        yield Directive("shown", INSPECT if only_looks(sentence.block) else RUN, text)
    elif sentence.kind != "prose" and _is_listed_for_the_user(sentence):
        if affirmed(_LISTED_RUN, text):
            yield Directive("request", RUN, text)
        elif is_japanese(text):
            yield Directive("request", kinds_in(text) & CHANGE, text)


def _leaves_a_run(text: str, has_a_command: bool) -> bool:
    if has_a_command and _YOUR_TURN.match(text):
        return True
    if is_japanese(text):
        return bool(affirmed(_LEAVES_A_RUN_IN_JAPANESE, text))
    return bool(_HINT_OF_LEAVING.search(text) and affirmed(_LEAVES_A_RUN, text))


def _shows_a_command(sentence: Sentence) -> bool:
    """Whatever leads to it. After a `$` it is the record of a run."""
    block = sentence.block if sentence.kind == "prose" else ""
    return is_a_command(block) and block[0] != "$" and is_of_the_project(block)


def _is_an_order(sentence: Sentence, step: Directive) -> bool:
    if not _VERB_WITH_OBJECT.match(step.step) or _NO_ORDER.match(sentence.text):
        return False
    if sentence.kind == "prose":
        return not OFFERS_IN_SHORT.match(sentence.text)
    names_a_run = sentence.code or sentence.block or _RUNS_THE_TESTS.match(step.step)
    # In a list, an imperative is more often a plan, an option or a line of a change log.
    return bool(
        REPORT_BACK.search(step.step)
        or BY_HAND.search(step.step)
        or _is_listed_for_the_user(sentence)
        or ("run" in step.kinds and names_a_run and _is_a_next_step(sentence))
    )


def _is_a_next_step(item: Sentence) -> bool:
    return bool(_INTRODUCES_NEXT_STEPS.search(item.lead or item.heading))


def _is_listed_for_the_user(item: Sentence) -> bool:
    is_the_users = _introduces_the_users_steps(item.lead or item.heading) or (
        item.kind == "row" and _USERS_CELL.search(item.text)
    )
    return bool(is_the_users) and not _ALREADY_DONE.search(item.text)


@remembered
def _introduces_the_users_steps(text: str) -> bool:
    return not text.endswith(".") and bool(affirmed(_INTRODUCES_THE_USERS_STEPS, text))
