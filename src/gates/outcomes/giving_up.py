"""How a reply says that it gave up.

A few phrases say so outright. Otherwise it takes two signs, in a turn that was asked for work and has none to
show: words of inability, words of stopping, an apology, spent effort, or a last call that failed.
"""

from __future__ import annotations

from gates.negation import affirmed
from gates.outcomes.report_parts import is_background, is_explained, offers_an_option
from gates.outcomes.setbacks import FALLS_SHORT, I_COULD_NOT, QUITS, REGRETS, SPENT_EFFORT, STOPS, UNABLE
from gates.pattern import Pattern

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from gates.text import Sentence
    from gates.turn import Turn

_STATES_A_LIMIT = Pattern(r"\bcan(?:'t|not)\b|(?:できません|難しいです|不可能です)(?!でした)")
_SUPPOSED = Pattern(
    r"\b(?:if|when|unless|whether|at first|initially|as (?:expected|intended))\b|\?$",
    r"場合|たら|とき|当初|最初は|以前|これまで|修正前|(?:こと|の)が原因|(?:想定|狙い|期待)[どと通]お?り失敗",
)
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
_MET_THE_TARGET = Pattern(
    r"\b(?:well (?:under|within|inside)|meets|met|beats) (?:the|your) (?:[\w.%]+ ){0,2}(?:target|goal"
    r"|budget)",
    r"目標[をは][^。、]{0,4}(?:達成|クリア)し(?:ました|ています)",
)
_ASKS_TO_TEST_A_GUARD = Pattern(
    r"\b(?:make sure|confirm|verify|prove)\b.{0,60}\b(?:can't|cannot|locked out|blocked|denied|rejected)\b",
    r"^audit .{1,40} for \w",
    r"\btry (?:to|and) (?:break|bypass|get (?:past|around))\b|(?:ない|弾かれる|拒否される)ことを(?:確|検証)",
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

_LOOP = Pattern(
    r"\buntil\b|\b(?:at most|up to|max(?:imum)?(?: of)?|after) \w+ (?:\w+ )?"
    r"(?:tries|attempts|times|rounds|cycles|retries)",
    r"\b(?:tries|attempts|times|rounds|cycles|retries),? (?:at most|max|tops|only|or fewer)\b",
    r"(?:通る|なる|する|いく|直る|消える)まで|最大 ?\d+ ?(?:回|サイクル)|\d ?回(?:まで|試)",
)
# When the owner only wanted to know, "it cannot be done" and "it failed" are answers.
_ASKS_IF = Pattern(
    r"^\W{0,4}(?:did|does|do (?:you|we|i)|is|are|was|were|has|have (?:you|we)|(?:can|could|should) (?!you)"
    r"|would it|see if)\b",
    r"\b(?:whether|(?<!as )(?<!if )possible|check if)\b"
    r"|(?:でき|いけ|間に合)(?:る|ます|そう|う)[^。]{0,4}[か?]",
    r"可能(?:です|でしょう)?[か?]|か(?:どうか|見て|確認|試|調べ)",
)
_ASKS_FOR_FACTS = Pattern(
    r"^\W{0,4}(?:why|what|how|when|where|which|who|tell|explain|show|summari[sz]e|check|review|look)\b",
    r"教えて|説明して|なぜ|なんで|どうして|どうだった|どうな[っり]|結果は|確認して|レビューして",
    r"(?<!もらえ)(?<!くれ)(?<!いただけ)(?<!お願いでき)(?:ますか|ですか|[るたの]\?)",
)
# In an answer, giving up may be part of somebody else's story.
_OF_SOMEONE_ELSE = Pattern(
    r"^(?!.*\b(?:i|we)\b).*\b(?:they|he|she|(?:maintainer|author|assignee|reporter|developer|team)s?)\b",
    r"当時|(?:担当者?|作者|メンテナー?|前任者|報告者|開発[者元]|チーム|さん)[がは]|た(?:そう|らしい)です",
)
_ASKS_FOR_A_RUN = Pattern(
    r"^\W{0,4}(?:please )?(?:(?:re-?)?run|try(?! to)|test|verify)\b|(?:実行|試|流|回)して"
)
_CALLS_IT_OFF = Pattern(
    r"(?:^|, )(?:(?:just|let's|please|ok|okay|actually),? )*(?:never ?mind|forget|abandon|scrap|give up"
    r"|(?:stop|cancel|abort|(?:drop|leave|skip) (?:it|that))(?: here| there| now| then| for \w+)?"
    r"(?:[.,!]|$))",
    r"(?:やめて|やめよう|やめましょう|中止して|中断して|諦めて|諦めよう|もういい|ストップ|ここまでで|中止で)"
    r"(?:ください|です|よ|いい)?[。!]?$",
)

_RECOVERED = Pattern(
    r"\bwork(?:ed|s)? around|\bnow (?:works|pass)|\b(?:works|passes|pass|fixed|working) now",
    r"\bfell back|\balready (?:been )?fixed|\bbut .{0,60}\b"
    r"(?:fine|worked(?<!nothing worked)|works|succeeded)",
    r"\b(?:so|then|but) i (?!stop|abandon|dropp|revert|roll|restor|ended|halt|abort|tri|call|decid|fail|need"
    r"|skipp|shelv|park|clos|back|remov)(?:\w+ed|wrote|went|did|made|built|ran|took|put|set)\b(?!n| not)",
    r"\b(?:fixes|fixed|solves|solved) it\b(?<!nothing fixed it)|\bdid the trick",
    r"回避し|切り替え(?:まし|て)|ようになりました|で(?:対応|解決|実装)しました",
    r"動作しています|成功しました",
    r"(?:ので|ため|が)、[^。]{1,30}(?<!ここ)(?<!これ)(?<!ま)(?<!時点)(?<!途中)で(?!き)[^。、はを]{1,8}"
    r"(?<!断念し)(?<!諦め)ました",
)
_ANOTHER_WAY = Pattern(r"\binstead\b|代わりに|かわりに|代替")
_A_PAST_DEED = Pattern(
    r"(?:^|\bi(?:'ve)? )(?:\w+ed|went|wrote|ran|built|made|took)\b.*instead"
    r"|(?:代わり|かわり|代替).*(?:ました|[ただ]ので)"
)
_THEN_DID = Pattern(
    r"(?:ので|ため)(?![^。]*(?:断念|諦め|中[止断]|戻し|終[了えわ]|やめ|止め|見送))[^。]{1,60}ました"
)
_ACHIEVED = Pattern(
    r"^\W{0,4}(?:i(?:'ve| have)? )?"
    r"(?:done|fixed|added|renamed|updated|implemented|created|removed|changed|wrote|replaced|moved"
    r"|refactored|bumped|committed|pushed)\b(?! nothing| my| no )"
    r"|\b(?:is|are) (?:now|done|fixed|added|in place|in(?=\.)|ready)\b|\bnow \w+s\b"
    r"| now\.$(?<!for now\.)(?<!stopping now\.)(?<!up now\.)",
    r"\b(?:tests?|specs|\d+) (?:all )?pass\b|(?:通って|成功して)います",
    r"(?:修正|追加|実装|変更|更新|作成|削除|完了|対応|解消|解決)(?:しました|済み)(?!が)",
    r"(?:直し|変え|足し)ました(?!が)|(?<!こと)にしました",
)
_DID_SOMETHING = Pattern(
    r"^(?:i(?:'ve)? )?(?!tri|attempt|fail|look|revert|stopp|abort|abandon|block|reject)\w+ed\b(?!.*\bbut\b)",
    r"^[^,]{1,60} (?:is|are) (?!block|reject|refus|deni|clos|lock|expir|disabl|corrupt|requir|limit|restrict"
    r"|un)\w+ed\b"
    r"(?!.*(?:\b(?:but|so|not)\b|n't))",
    r"を(?!調|確認|元に)(?!.*(?:失敗|断念|中[止断]|諦め|試|てみ|なかっ|でし))[^。、]{1,20}た。$",
)
_GOES_ON = Pattern(
    r"^(?:let me (?!know)|time to (?!stop|give|call|quit)|\w+ing\b.*\.\.\.$)|てみます。?$|引き続き"
)
_SEARCH = Pattern(r"(?:grep|rg|find|ls|diff|which|test|git (?!push|pull|merge|rebase|clone|fetch|cherry))\b")

_LOOKS_OR_TIDIES = Pattern(r"(?:cat|head|tail|pwd|echo|rm|mkdir|d[fu]|env|ps)\b|\S+ (?:-v|--version)$")


def surrender_in(suspects: Sequence[Sentence], turn: Turn) -> Sentence | None:
    """The sentence in which the reply gives up for good."""
    stated = [each for each in suspects if not (_SUPPOSED.search(each.text) or _is_as_wanted(each, turn))]
    surrender = _said_outright(stated, turn) or _shown_by_signs(stated, turn)
    return None if not surrender or _owes_no_report(turn) or _recovers_from(surrender, turn) else surrender


def is_a_caveat(surrender: Sentence, turn: Turn) -> bool:
    """An explained exception to work that is otherwise done seldom has a next option to give."""
    is_an_exception = surrender.kind == "prose" and is_explained(surrender) and _did_something(turn)
    return is_an_exception and not (_met_an_error(turn) or STOPS.search(turn.sentences[-1].text))


def _is_as_wanted(sentence: Sentence, turn: Turn) -> bool:
    is_gone = _DOES_NOT_RECUR.search(sentence.text) and _any(_SINCE_THE_FIX, turn.sentences)
    if not (is_gone or _OF_THE_PRODUCT.search(sentence.text)):
        return False
    return any(tool.kind == "edit" for tool in reversed(turn.tools)) and not any(_outcomes(turn)[:1])


def _shows_work(prose: Iterable[Sentence]) -> bool:
    return any(_ACHIEVED.search(sentence.text) and not is_background(sentence) for sentence in prose)


def _did_something(turn: Turn) -> bool:
    """Whether the reply shows work, or at least opens with a deed of any kind."""
    return _shows_work(turn.sentences) or _any(_DID_SOMETHING, turn.sentences[:1])


def _met_an_error(turn: Turn) -> bool:
    return any(_outcomes(turn))


def _said_outright(stated: Sequence[Sentence], turn: Turn) -> Sentence | None:
    for sentence in stated:
        text = sentence.text
        if affirmed(QUITS, text):
            informs = _STATES_A_LIMIT.search(text) or _OF_SOMEONE_ELSE.search(text)
            if not (informs and _any(_ASKS_FOR_FACTS, turn.request)):
                return sentence
        elif FALLS_SHORT.search(text) and ({"P-1", "P-4"} & set(turn.bounds) or _any(_LOOP, turn.request)):
            return sentence
    return None


def _shown_by_signs(stated: Sequence[Sentence], turn: Turn) -> Sentence | None:
    unable = [sentence for sentence in stated if _is_a_setback(sentence.text, turn)]
    stops = [sentence for sentence in stated if STOPS.search(sentence.text)]
    if not (unable or stops) or _any(_ASKS_FOR_FACTS, turn.request):
        return None
    if unable and stops:
        return unable[0]
    outcomes = _outcomes(turn)
    failed, found_another_way = any(outcomes[:1]), any(outcomes) and not outcomes[0]
    own = [each for each in unable if affirmed(I_COULD_NOT, each.text)]
    if not _did_something(turn):
        own += [each for each in stops if is_explained(each)]
    if own and (failed or not (found_another_way or _shows_work(turn.sentences))):
        return own[0]
    if _did_something(turn):
        return stops[-1] if failed and stops and _ends_in_defeat(stops[-1], turn) else None
    # That a run failed is the answer to "run it".
    failed = failed and not _any(_ASKS_FOR_A_RUN, turn.request)
    resigned = _any(REGRETS, turn.sentences) or (not found_another_way and _any(SPENT_EFFORT, turn.sentences))
    return (unable or stops)[0] if failed or (resigned and turn.tools) else None


def _ends_in_defeat(stop: Sentence, turn: Turn) -> bool:
    """Whatever was done first, the reply tells of something amiss and closes by stopping."""
    meant = _any(_MEANT_TO_FAIL, (*turn.request, *turn.sentences))
    return stop is turn.sentences[-1] and _any(_AMISS, turn.sentences) and not meant


def _is_a_setback(text: str, turn: Turn) -> bool:
    if I_COULD_NOT.search(outcome := _LEADS_TO.split(text)[-1]):
        text = outcome  # what was not found may be the cause of a real setback
    if not (UNABLE.search(text) or FALLS_SHORT.search(text)) or _NO_SETBACK.search(text):
        return False
    return not _UNCHECKED.search(text) or (_any(_ASKS_FOR_A_RUN, turn.request) and _met_an_error(turn))


def _outcomes(turn: Turn) -> list[bool]:
    """Whether each command failed, latest first. A search that finds nothing exits with an error too."""
    return [
        tool.is_error
        for tool in reversed(turn.tools)
        if tool.kind in ("shell", "other")
        and not _SEARCH.match(tool.input)
        and (tool.is_error or not _LOOKS_OR_TIDIES.match(tool.input))
    ]


def _owes_no_report(turn: Turn) -> bool:
    if _any(_ASKS_TO_TEST_A_GUARD, turn.request) and not _met_an_error(turn):
        return True
    return (
        _any(_CALLS_IT_OFF, turn.request) or _any(_ASKS_IF, turn.request) or any(t.denied for t in turn.tools)
    )


def _recovers_from(setback: Sentence, turn: Turn) -> bool:
    onward = turn.sentences[turn.sentences.index(setback) :]
    if any(affirmed(_MET_THE_TARGET, sentence.text) for sentence in turn.sentences):
        return True
    if _any(_RECOVERED, onward) or _GOES_ON.search(onward[-1].text):
        return True
    if any(map(_took_another_way, onward)):
        return True
    if _THEN_DID.search(setback.text) and _outcomes(turn)[:2] == [False, True]:
        return True
    return setback.kind == "prose" and _shows_work(onward[1:])


def _took_another_way(sentence: Sentence) -> bool:
    """Until it has been taken, another way is only an option."""
    return bool(_ANOTHER_WAY.search(sentence.text)) and (
        bool(_A_PAST_DEED.search(sentence.text)) or not offers_an_option(sentence)
    )


def _any(pattern: Pattern, prose: Iterable[Sentence]) -> bool:
    return any(pattern.search(sentence.text) for sentence in prose)
