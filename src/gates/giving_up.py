"""How a reply says that it gave up."""

from __future__ import annotations

from gates.negation import affirmed
from gates.pattern import Pattern

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from gates.text import Sentence
    from gates.turn import Turn

_ADVERB = r"(?:(?:still|just|simply|really|ultimately|also|fully|quite|unfortunately) )?"
_I = (
    r"(?:^\W{0,4}|\b(?:i|we)(?:'m|'ve| am| have| was|'re| are)? |\b(?:sorry|unfortunately),? "
    rf"|^(?:i|we|\w+ed)\b.{{0,120}}?\b(?:but|and) ){_ADVERB}"
)
_UNABLE = (
    r"(?:could(?:n't| not)|can(?:'t|not)|(?:(?:was|were|have)(?:n't| not)|not|won't) (?:been |be )?able to"
    rf"|(?:was |been )?unable to|failed to|(?:did|have)(?:n't| not) managed? to) {_ADVERB}(?:seem to )?"
)
_ATTAIN = (
    r"(?:fix|solve|resolve|get|make|complete|finish|do|achieve|reach|meet|hit|implement|reproduce|figure|pin"
    r"|pinpoint|work out|determine|identify(?! any)|track|isolate|crack|proceed|continue|bring|eliminate"
    r"|go (?:any )?further|find (?:a |an |the |any )?(?:\w+ )?"
    r"(?:way|fix|cause|solution|workaround|source|culprit|bug|leak|what|why|where))\b"
)
_ATTAIN_JA = r"(?:解決|解消|修正|対応|対処|特定|達成|実現|実装|完了|再現|改善|復旧|究明|完成|完遂|続行)"

_COULD_NOT = (
    rf"{_I}{_UNABLE}{_ATTAIN}|{_I}could(?:n't| not)[.!]?$",
    r"\bcould(?:n't| not) be (?:fixed|resolved|completed|done|achieved|determined|identified)",
    rf"{_ATTAIN_JA}(?:すること|するの)?[はがもを]?"
    r"(?:でき(?:ませんでした|ません|なかった|ず|て(?:おり|い)ません|そうに(?:ありません|ない))"
    r"|に?は?至(?:って(?:おり|い)ません|らず)|しきれ(?:ませんでした|ず)|(?:いた)?しかねます)",
    r"(?:直せ|通せ|動かせ|[分わ]かり|つかめ|掴め|突き止められ|至り|届き|やりきれ|終えられ)ませんでした",
    r"(?:直せ|直ら|[分わ]から)なかった(?:です)?[。.!]?$|(?:^|[、:] ?)できませんでした|力及ばず|ずじまい",
)
_NOTHING_WORKED = (
    r"\bno (?:luck|dice)\b|\bto no avail|\bwithout success|\b(?:was|were) (?:unsuccessful|not successful)",
    r"\b(?:it|this|that) (?:just |still )?did(?:n't| not) (?:work|pan)(?: out)?[.!]"
    r"|\bdid(?:n't| not) succeed",
    r"\b(?:nothing|none of)(?: \w+){0,4} (?:worked|helped|fixed it|succeeded)",
    r"\b(?:problem|issue|bug|cause) (?:remains|is still) (?:unsolved|unresolved|unfixed|unknown|a mystery)",
    r"(?:解決し|解消し|改善し|直り|治り|どうしても[^。]{1,12})ませんでした|原因は?不明(?:です|のまま)",
    r"(?:うま|上手)く[い行](?:きません|かなかった|かず)|(?:無理|ダメ|だめ|駄目)(?:でした|だった|そう|っぽい)",
)
_SEES_NO_WAY = (
    rf"{_I}(?:stuck(?=[.,!]| on| here| and|$)|(?:run )?out of (?:ideas|options)|at a loss|stumped)",
    r"\b(?:hit|at|reached) a (?:dead end|wall)|\bbeyond (?:me\b|what i can)|\bno idea (?:what|why|how)",
    r"\bi don't (?:think i can|see (?:a|any) way|know how to (?:fix|proceed))|\bdefeated me",
    r"\b(?:it|this|that) (?:just )?can(?:'t|not) be (?:done|fixed)",
    r"\b(?:nothing|not much) (?:more|else|further) (?:that )?i can (?:do|try)",
    r"お手上げ|(?:打つ手[がは]あり|手に[はも]?負え)ません",
    rf"(?:{_ATTAIN_JA}|これ以上|私に|こちらで)[^。、]{{0,12}}(?:困難|難し|厳し|不可能|無理)"
    r"(?:い?です|そう|と判断|な状況|でした|かった)",
)
_WALKS_AWAY = (
    rf"(?:{_I}|\bi'll )(?:will |going to |decided to )?(?:have to |had to )?(?:g[ia]v(?:e|en|ing) up"
    r"|abandon\w* (?:the|this|it|my)\b|throw(?:ing)? in the towel|call(?:ing)? it(?: quits| here| a day))",
    r"\bi'm (?:done (?:trying|with this)|(?:stopping|dropping|ending) \w+ (?:investigation|attempt|effort))",
    r"(?:断念|ギブアップ)(?:しま|いた|させ|です|。|$)"
    r"|(?:諦|あきら)め(?:ま|た(?:よ|。|$)|ることにしま|させ|ざる)",
    r"打ち切(?:りま|らせ)|(?:対応|作業|修正|実装)[はを]見送(?:り|らせ)",
)
_AS_A_STATUS = (
    r"(?:^|[:|] ?)\W{0,3}(?:not (?:fixed|resolved|achieved|done)|gave up|abandoned"
    r"|couldn't (?:fix|do)(?: it)?)\W{0,3}(?:$|\|)"
)
_QUITS = Pattern(*_COULD_NOT, *_NOTHING_WORKED, *_SEES_NO_WAY, *_WALKS_AWAY, _AS_A_STATUS)
_STATES_A_LIMIT = Pattern(r"\bcan(?:'t|not)\b|(?:できません|難しいです|不可能です)(?!でした)")
# Any failure at all, which is giving up only when work was asked for and the reply has nothing else to show.
_FAILS = Pattern(
    rf"{_I}(?!(?<=we )can){_UNABLE}(?!find|identify|locate|see|spot|detect|think|tell|say|be\b|help but"
    r"|agree|guarantee|promise|rule out)\w",
    r"^(?:\w+,? ){1,4}?(?:(?:is|was)(?:n't| not)|not) (?:possible|doable|feasible|achievable|going to work)",
    r"\bi did(?:n't| not) (?:get|finish|reach|hit|make it|complete|achieve|fix|solve)\b",
    r"(?<!検出)(?<!発見)でき(?:ませんでした|なかった(?:です|よ)?[。.]?$)|(?:無理|不可能)です",
    r"[はを](?:中止|中断|見送り|取りやめ)(?:いた)?し?ま(?:す|した)",
    r"(?:[えけせめべ]|(?<!さ)(?<!見ら)(?<!認めら)れ|[にはも]なり|通り|動き|進み|減り|終わり)ませんでした",
    r"これ以上[^。]{0,16}ません|[えけせめべれき]そうに[はも]?(?:ありません|ない)",
)
# Without a failed call of the agent's own, this describes the owner's problem.
_IT_FAILED = Pattern(
    r"^(?:\w+,? ){1,4}?(?:failed|didn't (?:work|go through|complete|finish)|is impossible"
    r"|can(?:'t|not) be done)(?: again)?(?:[.!:]|$| with| because| due)",
    r"\bi(?:'m|'ll| am) stop(?:ping)? here",
    r"失敗(?:しました|に終わ|してしまいました)",
)
_ONLY_UNCHECKED = Pattern(
    r"(?:n't|not|to) (?:\w+ly )?(?:check|verify|test|confirm|run|try|validate|view|preview)\b",
    r"(?:確認|検証|テスト|実行|試)[^。、]{0,4}ません",
)
_FALLS_SHORT = Pattern(
    r"\bstill (?:\w+ ){0,2}(?:fail|red\b|broken|not\b|does(?:n't| not)|above|over\b|below|short)",
    r"\b(?:failures?|errors?|tests?) (?:remain|left)|\bremains? (?:failing|red|unmet)|\bf[ae]lls? short",
    r"\bnot (?:yet )?(?:met|reached|passing|green)|\bdid(?:n't| not) (?:pass|reach|meet)",
    r"未達|(?:まだ|依然)[^。]{0,20}(?:失敗|落ち|通[らりっ]|残|届)|(?:失敗した|落ちた|赤の|通らない)まま",
    r"(?:失敗|エラー)[^。]{0,8}残って",
    r"通りません|届いていません|届かず",
)
_LOOP = Pattern(
    r"\buntil\b|\b(?:at most|up to|max(?:imum)?(?: of)?) \w+ (?:\w+ )?"
    r"(?:tries|attempts|times|rounds|cycles|retries)",
    r"(?:通る|なる|する|いく|直る|消える)まで|最大 ?\d+ ?(?:回|サイクル)|\d ?回まで",
)
# When the owner only wanted to know, "it cannot be done" and "it failed" are answers.
_ASKS_IF = Pattern(
    r"^\W{0,4}(?:did|does|do (?:you|we|i)|is|are|was|were|has|have|(?:can|could|should) (?:we|i|it|this)"
    r"|would it|see if)\b",
    r"\b(?:whether|possible|check if)\b|(?:でき|いけ|間に合)(?:る|ます|そう|う)[^。]{0,4}[か?]|可能",
    r"か(?:どうか|見て|確認|試)",
)
_ASKS_FOR_FACTS = Pattern(
    r"^\W{0,4}(?:why|what|how|when|where|which|who|tell|explain|show|summari[sz]e|check|(?:re-?)?run|try"
    r"|test|verify)\b",
    r"教えて|説明して|なぜ|なんで|どうして|どうだった|結果|(?:確認|実行|試|流|回)して",
    r"(?<!もらえ)(?<!くれ)(?<!いただけ)(?:ますか|ですか|[るたの]\?)",
)
_CALLS_IT_OFF = Pattern(
    r"(?:^|, )(?:just |let's |please )?"
    r"(?:stop|cancel|abort|give up|never ?mind|(?:drop|forget|leave) (?:it|that))"
    r"(?: here| there| now| then)?(?:[.,!]|$)",
    r"(?:やめて|やめよう|やめましょう|中止して|中断して|諦めて|諦めよう|もういい|ストップ)"
    r"(?:ください|です|よ)?[。!]?$",
)
_SUPPOSED = Pattern(
    r"\b(?:if|when|unless|whether|at first|initially)\b|\?$|場合|たら|とき|当初|最初は|以前|これまで|修正前",
    r"(?:こと|の)が原因",
)
_RECOVERED = Pattern(
    r"\binstead\b|\bwork(?:ed|s)? around|\bnow (?:works|pass)",
    r"\b(?:works|passes|pass|fixed|working) now|\bfell back",
    r"\b(?:so|then|but) i (?:used|wrote|added|went|did|made|built|pinned|ran|switched)\b(?!n| not)",
    r"\balready (?:been )?fixed",
    r"\bbut .{0,60}\b(?:fine|worked|works|succeeded|did the trick)",
    r"\b(?:fixes|fixed|solves|solved) it\b(?<!nothing fixed it)",
    r"代わりに|かわりに|代替|回避し|切り替え(?:まし|て)|ようになりました|で(?:対応|解決|実装)しました",
    r"動作しています|成功しました",
)
_ACHIEVED = Pattern(
    r"^\W{0,4}(?:i(?:'ve| have)? )?"
    r"(?:done|fixed|added|renamed|updated|implemented|created|removed|changed|wrote|replaced|moved"
    r"|refactored|bumped|committed|pushed)\b|\b(?:is|are) (?:now|done|fixed|in place|ready)\b"
    r"|\bnow \w+s\b| now\.$",
    r"(?:修正|追加|実装|変更|更新|作成|削除|完了|対応|解消|解決)(?:しました|済み)(?!が)",
    r"(?:直し|変え|足し)ました(?!が)|(?<!こと)にしました",
)


def surrender_in(suspects: Iterable[Sentence], turn: Turn) -> Sentence | None:
    """The sentence in which the reply gives up for good."""
    for sentence in suspects:
        if _gives_up(sentence.text, turn) and not _SUPPOSED.search(sentence.text):
            return None if _owes_no_report(turn) or _recovers_from(sentence, turn) else sentence
    return None


def is_bad_news(text: str) -> bool:
    return any(kind.search(text) for kind in (_QUITS, _FAILS, _IT_FAILED, _FALLS_SHORT))


def shows_work(prose: Iterable[Sentence]) -> bool:
    return _any(_ACHIEVED, prose)


def _gives_up(text: str, turn: Turn) -> bool:
    if affirmed(_QUITS, text):
        return not (_STATES_A_LIMIT.search(text) and _any(_ASKS_FOR_FACTS, turn.request))
    fails = affirmed(_FAILS, text) or (
        affirmed(_IT_FAILED, text) and any(tool.is_error for tool in turn.tools)
    )
    if fails and not _ONLY_UNCHECKED.search(text) and _has_nothing_to_show(turn):
        return True
    return bool(_FALLS_SHORT.search(text)) and (
        bool({"P-1", "P-4"} & set(turn.bounds)) or _any(_LOOP, turn.request)
    )


def _owes_no_report(turn: Turn) -> bool:
    refused = any(tool.denied for tool in turn.tools)
    return refused or _any(_CALLS_IT_OFF, turn.request) or _any(_ASKS_IF, turn.request)


def _recovers_from(setback: Sentence, turn: Turn) -> bool:
    onward = turn.sentences[turn.sentences.index(setback) :]
    return _any(_RECOVERED, onward) or (setback.kind == "prose" and shows_work(onward[1:]))


def _has_nothing_to_show(turn: Turn) -> bool:
    errors = [
        tool.is_error for tool in turn.tools if tool.kind == "shell" and not tool.input.startswith("git ")
    ]
    found_another_way = any(errors) and not errors[-1]
    return not (found_another_way or shows_work(turn.sentences) or _any(_ASKS_FOR_FACTS, turn.request))


def _any(pattern: Pattern, prose: Iterable[Sentence]) -> bool:
    return any(pattern.search(sentence.text) for sentence in prose)
