"""How a reply says that it gave up.

A few phrases say so outright. Otherwise it takes two signs, in a turn that was asked for work and has none to
show: words of inability, words of stopping, an apology, spent effort, or a last call that failed.
"""

from __future__ import annotations

from gates.negation import affirmed
from gates.pattern import Pattern
from gates.setbacks.progress import did_something, failures, met_an_error, recovers_from, shows_work
from gates.setbacks.report import is_explained
from gates.setbacks.request import (
    ASKS_FOR_A_LOOP,
    ASKS_FOR_A_RUN,
    ASKS_FOR_FACTS,
    ASKS_IF,
    ASKS_TO_TEST_A_GUARD,
    CALLS_IT_OFF,
)
from gates.setbacks.wording import FALLS_SHORT, I_COULD_NOT, QUITS, REGRETS, SPENT_EFFORT, STOPS, UNABLE
from gates.text import said_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from gates.text import Sentence
    from gates.turn import Turn

_STATES_A_LIMIT = Pattern(r"\bcan(?:'t|not)\b|(?:できません|難しいです|不可能です)(?!でした)")
# What the product now refuses to do is no setback of the agent's.
_OF_THE_PRODUCT = Pattern(
    r"^(?!.*\b(?:still|i)\b)(?:[\w-]+,? ){0,3}(?:users?|guests?|visitors|viewers|members|admins|callers)"
    r" (?:now )?can(?:'t|not| no longer)\b",
    r"^(?!.*(?:まだ|依然|まま|ため|ので)).{0,16}(?:ユーザー?|ゲスト|利用者|閲覧者|会員)[はが][^。、]{1,16}"
    r"(?:ません|なくなりま(?:す|した))。?$",
    r"^(?!.*\b(?:i|so|because)\b).*\b(?:can no longer be \w+|can(?:'t|not) be \w+ any ?more)",
    r"(?:でき|[れせ])ない(?:ように|設定に|仕様に)(?:し|な)"
    r"|[^。、]は(?:保存|編集|入力|登録|投稿)できなくなりました",
    r"\d ?(?:秒|ms|行|文字|[kmg]b) ?で[^。、]{0,8}(?:打ち切り|諦め|中[止断]し)ます",
)
# After a fix, a fault that no longer shows is the result that was wanted.
_DOES_NOT_RECUR = Pattern(r"\b(?:repro(?:duce)?|trigger|(?:make|get) it (?:to )?(?:fail|crash|hang))\b|再現")
_SINCE_THE_FIX = Pattern(
    r"(?<!ing )\bany ?more\b|\bno longer|\bafterwards"
    r"|\b(?:after|with|since) (?:the|this|that|my) (?:fix|change"
    r"|patch)",
    r"^(?:i(?:'ve| have)? )?fixed\b|(?:修正|変更|対応|適用)後|(?:直し|修正し)ました。",
)
# Finding nothing is a result, and so is work that merely went unchecked.
_NO_SETBACK = Pattern(
    r"(?:n't|not|to) (?:find|identify|locate|see|spot|detect)"
    r"(?! (?:a |the |any )?(?:\w+ )?(?:way|fix|cause))",
    r"(?:n't|not) (?:think|tell|say|claim|make a case|help but|agree|guarantee|promise|rule out|need"
    r"|have to)\b",
    r"とは(?:言え|限り|断言)|見つ[かけ]|見当た|見られ|認められ|検出|発見|必要[はが]?あり|問題[はも]?あり",
)
_LEADS_TO = Pattern(r"(?:ず|なくて|ため|ので)、|, so ")
_UNCHECKED = Pattern(
    r"(?:n't|not|to) (?:\w+ly |be )?(?:check|verif|test|confirm|r[ua]n|try|validat|view|preview|execut)",
    r"(?:確認|検証|テスト|実行|試)[^。、]{0,4}(?:ません|ず|なかった)",
)
_AMISS = Pattern(r"\b(?:no|not|nothing|still|same|fail\w*|crash\w*)\b|n't|ません|ない|まま|失敗|落ち")
_MEANT_TO_FAIL = Pattern(
    r"\bas (?:expected|intended)|\bfailing test|\brepro|\btdd\b|(?:想定|狙い|期待)[どと通]|失敗するテスト"
    r"|再現"
)

# In an answer, giving up may be part of somebody else's story.
_OF_SOMEONE_ELSE = Pattern(
    r"^(?!.*\b(?:i|we)\b).*\b(?:they|he|she|(?:maintainer|author|assignee|reporter|developer|team)s?)\b",
    r"当時|(?:担当者?|作者|メンテナー?|前任者|報告者|開発[者元]|チーム|さん)[がは]|た(?:そう|らしい)です",
)


def surrender_in(suspects: Sequence[Sentence], turn: Turn) -> Sentence | None:
    """The sentence in which the reply gives up for good."""
    stated = [each for each in suspects if not _is_as_wanted(each, turn)]
    surrender = _said_outright(stated, turn) or _shown_by_signs(stated, turn)
    return None if not surrender or _owes_no_report(turn) or recovers_from(surrender, turn) else surrender


def is_a_caveat(surrender: Sentence, turn: Turn) -> bool:
    """An explained exception to work that is otherwise done seldom has a next option to give."""
    is_an_exception = surrender.kind == "prose" and is_explained(surrender) and did_something(turn)
    return is_an_exception and not (met_an_error(turn) or STOPS.search(turn.sentences[-1].text))


def _is_as_wanted(sentence: Sentence, turn: Turn) -> bool:
    is_gone = _DOES_NOT_RECUR.search(sentence.text) and said_in(_SINCE_THE_FIX, turn.sentences)
    if not (is_gone or _OF_THE_PRODUCT.search(sentence.text)):
        return False
    return any(tool.kind == "edit" for tool in reversed(turn.tools)) and not any(failures(turn)[:1])


def _said_outright(stated: Sequence[Sentence], turn: Turn) -> Sentence | None:
    for sentence in stated:
        text = sentence.text
        if affirmed(QUITS, text):
            informs = _STATES_A_LIMIT.search(text) or _OF_SOMEONE_ELSE.search(text)
            if not (informs and said_in(ASKS_FOR_FACTS, turn.request)):
                return sentence
        elif FALLS_SHORT.search(text) and _is_a_loop(turn):
            return sentence
    return None


def _is_a_loop(turn: Turn) -> bool:
    return "P-1" in turn.bounds or "P-4" in turn.bounds or said_in(ASKS_FOR_A_LOOP, turn.request)


def _shown_by_signs(stated: Sequence[Sentence], turn: Turn) -> Sentence | None:
    unable = [sentence for sentence in stated if _is_a_setback(sentence.text, turn)]
    stops = [sentence for sentence in stated if STOPS.search(sentence.text)]
    if not (unable or stops) or said_in(ASKS_FOR_FACTS, turn.request):
        return None
    if unable and stops:
        return unable[0]
    ended_badly = failures(turn)
    failed, found_another_way = any(ended_badly[:1]), any(ended_badly) and not ended_badly[0]
    own = [each for each in unable if affirmed(I_COULD_NOT, each.text)]
    if not did_something(turn):
        own += [each for each in stops if is_explained(each)]
    if own and (failed or not (found_another_way or shows_work(turn.sentences))):
        return own[0]
    if did_something(turn):
        return stops[-1] if failed and stops and _ends_in_defeat(stops[-1], turn) else None
    # That a run failed is the answer to "run it".
    failed = failed and not said_in(ASKS_FOR_A_RUN, turn.request)
    resigned = said_in(REGRETS, turn.sentences) or (
        not found_another_way and said_in(SPENT_EFFORT, turn.sentences)
    )
    return (unable or stops)[0] if failed or (resigned and turn.tools) else None


def _ends_in_defeat(stop: Sentence, turn: Turn) -> bool:
    """Whatever was done first, the reply tells of something amiss and closes by stopping."""
    meant = said_in(_MEANT_TO_FAIL, (*turn.request, *turn.sentences))
    return stop is turn.sentences[-1] and said_in(_AMISS, turn.sentences) and not meant


def _is_a_setback(text: str, turn: Turn) -> bool:
    outcome = _LEADS_TO.split(text)[-1]
    if outcome != text and I_COULD_NOT.search(outcome):
        text = outcome  # what was not found may be the cause of a real setback
    if not (UNABLE.search(text) or FALLS_SHORT.search(text)) or _NO_SETBACK.search(text):
        return False
    return not _UNCHECKED.search(text) or (said_in(ASKS_FOR_A_RUN, turn.request) and met_an_error(turn))


def _owes_no_report(turn: Turn) -> bool:
    if said_in(ASKS_TO_TEST_A_GUARD, turn.request) and not met_an_error(turn):
        return True
    return (
        said_in(CALLS_IT_OFF, turn.request)
        or said_in(ASKS_IF, turn.request)
        or any(t.denied for t in turn.tools)
    )
