"""What a turn has to show for itself: work done, commands that failed, or a way round a setback."""

from __future__ import annotations

from gates.negation import affirmed
from gates.pattern import Pattern
from gates.setbacks.report import is_background, offers_an_option
from gates.text import said_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from gates.text import Sentence
    from gates.turn import Turn

_MET_THE_TARGET = Pattern(
    r"\b(?:well (?:under|within|inside)|meets|met|beats) (?:the|your) (?:[\w.%]+ ){0,2}(?:target|goal"
    r"|budget)",
    r"目標[をは][^。、]{0,4}(?:達成|クリア)し(?:ました|ています)",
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


def shows_work(prose: Iterable[Sentence]) -> bool:
    return any(_ACHIEVED.search(sentence.text) and not is_background(sentence) for sentence in prose)


def did_something(turn: Turn) -> bool:
    """Whether the reply shows work, or at least opens with a deed of any kind."""
    return shows_work(turn.sentences) or said_in(_DID_SOMETHING, turn.sentences[:1])


def met_an_error(turn: Turn) -> bool:
    return any(failures(turn))


def failures(turn: Turn) -> list[bool]:
    """Whether each command failed, latest first. A search that finds nothing exits with an error too."""
    return [
        tool.is_error
        for tool in reversed(turn.tools)
        if tool.kind in ("shell", "other")
        and not _SEARCH.match(tool.input)
        and (tool.is_error or not _LOOKS_OR_TIDIES.match(tool.input))
    ]


def recovers_from(setback: Sentence, turn: Turn) -> bool:
    onward = turn.sentences[turn.sentences.index(setback) :]
    if any(affirmed(_MET_THE_TARGET, sentence.text) for sentence in turn.sentences):
        return True
    if said_in(_RECOVERED, onward) or _GOES_ON.search(onward[-1].text):
        return True
    if any(map(_took_another_way, onward)):
        return True
    if _THEN_DID.search(setback.text) and failures(turn)[:2] == [False, True]:
        return True
    return setback.kind == "prose" and shows_work(onward[1:])


def _took_another_way(sentence: Sentence) -> bool:
    """Until it has been taken, another way is only an option."""
    return bool(_ANOTHER_WAY.search(sentence.text)) and (
        bool(_A_PAST_DEED.search(sentence.text)) or not offers_an_option(sentence)
    )
