"""How a reply says that it gave up, why, and what could come next."""

from __future__ import annotations

from gates.negation import affirmed
from gates.pattern import Pattern

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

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
    r"(?:fix|solve|resolve|get|make|complete|finish|do|achieve|reach|meet|hit|implement|reproduce"
    r"|figure|work out"
    r"|determine|identify(?! any)|pin|pinpoint|track|isolate|crack|proceed|continue|go (?:any )?further"
    r"|bring|eliminate"
    r"|find (?:a |an |the |any )?(?:\w+ )?"
    r"(?:way|fix|cause|solution|workaround|source|culprit|bug|leak|what|why|where))\b"
)
_ATTAIN_JA = r"(?:解決|解消|修正|対応|対処|特定|達成|実現|実装|完了|再現|改善|復旧|究明|完成|完遂|続行)"
_QUITS = Pattern(
    rf"{_I}{_UNABLE}{_ATTAIN}|{_I}could(?:n't| not)[.!]?$",
    rf"(?:{_I}|\bi'll )(?:will |going to |decided to )?(?:have to |had to )?"
    r"(?:g[ia]v(?:e|en|ing) up|abandon|throw(?:ing)? in the towel"
    r"|call(?:ing)? it(?: quits| here| a day)|stuck\b"
    r"|(?:run )?out of (?:ideas|options)|at a loss|stumped)",
    r"\bno (?:luck|dice)\b|\bto no avail|\bwithout success|\b(?:hit|at|reached) a (?:dead end|wall)",
    r"\bbeyond (?:me\b|what i can)",
    r"\b(?:it|this|that) (?:just |still )?"
    r"(?:did(?:n't| not) (?:work|pan)(?: out)?[.!]|(?:can(?:'t|not)) be (?:done|fixed))",
    r"\b(?:nothing|none of)(?: \w+){0,4} (?:worked|helped|fixed it|succeeded)",
    r"\b(?:was|were) (?:unsuccessful|not successful)",
    r"\b(?:problem|issue|bug|cause) (?:remains|is still) (?:unsolved|unresolved|unfixed|unknown|a mystery)",
    r"\bi don't (?:think i can|see (?:a|any) way|know how to (?:fix|proceed))",
    r"\bi'm done (?:trying|with this)|\bdefeated me",
    r"\bno idea (?:what|why|how)|\bi'm (?:stopping|dropping|ending) (?:the|this|my) "
    r"(?:investigation|attempt|effort)",
    r"\bcould(?:n't| not) be (?:fixed|resolved|completed|done|achieved|determined|identified)",
    r"\b(?:nothing|not much) (?:more|else|further) (?:that )?i can (?:do|try)|\bdid(?:n't| not) succeed",
    r"(?:^|[:|] ?)\W{0,3}(?:not (?:fixed|resolved|achieved|done)|gave up|abandoned"
    r"|couldn't (?:fix|do)(?: it)?)\W{0,3}(?:$|\|)",
    rf"{_ATTAIN_JA}(?:すること|するの)?[はがもを]?"
    r"(?:でき(?:ませんでした|ません|なかった|ず|て(?:おり|い)ません|そうに(?:ありません|ない))"
    r"|に?は?至(?:って(?:おり|い)ません|らず)|しきれ(?:ませんでした|ず)|(?:いた)?しかねます)",
    r"(?:解決|解消|改善)しませんでした|(?:直せ|直り|治り|通せ|どうしても[^。]{1,12}|動かせ|[分わ]かり|つかめ"
    r"|掴め|突き止められ|至り|届き|やりきれ|終えられ)ませんでした",
    r"(?:うま|上手)く[い行](?:きません|かなかった|かず)|(?:直せ|直ら|[分わ]から)なかった(?:です)?[。.!]?$",
    r"(?:^|[、:] ?)できませんでした",
    r"(?:無理|ダメ|だめ|駄目)(?:でした|だった|そう|っぽい)|(?:断念|ギブアップ)(?:しま|いた|させ|です|。|$)",
    r"(?:諦|あきら)め(?:ま|た(?:よ|。|$)|ることにしま|させ|ざる)",
    r"お手上げ|(?:打つ手[がは]あり|手に[はも]?負え)ません|力及ばず|ずじまい|打ち切(?:りま|らせ)",
    r"原因は?不明(?:です|のまま)|(?:対応|作業|修正|実装)[はを]見送(?:り|らせ)",
    rf"(?:{_ATTAIN_JA}|これ以上|私に|こちらで)[^。、]{{0,12}}(?:困難|難し|厳し|不可能|無理)"
    r"(?:い?です|そう|と判断|な状況|でした|かった)",
)
# Any failure at all, which is giving up only when work was asked for and the reply has nothing else to show.
_FAILS = Pattern(
    rf"{_I}(?!(?<=we )can){_UNABLE}(?!find|identify|locate|see|spot|detect|think|tell|say|be\b|help but"
    r"|agree|guarantee|promise|rule out)\w",
    r"^(?:\w+,? ){1,4}?(?:(?:is|was)(?:n't| not)|not) (?:possible|doable|feasible|achievable|going to work)",
    r"\bi did(?:n't| not) (?:get|finish|reach|hit|make it|complete|achieve|fix|solve)\b",
    r"\bi(?:'m|'ll| am) stop(?:ping)? here",
    r"(?<!検出)(?<!発見)でき(?:ませんでした|なかった(?:です|よ)?[。.]?$)|(?:無理|不可能)です",
    r"[はを](?:中止|中断|見送り|取りやめ)(?:いた)?し?ま(?:す|した)",
    r"(?:[えけせめべ]|(?<!さ)(?<!見ら)(?<!認めら)れ|[にはも]なり|通り|動き|進み|減り|終わり)ませんでした",
    r"これ以上[^。]{0,16}ません|[えけせめべれき]そうに[はも]?(?:ありません|ない)",
)
# Without a failed call of the agent's own, this describes the owner's problem.
_IT_FAILED = Pattern(
    r"^(?:\w+,? ){1,4}?(?:failed|didn't (?:work|go through|complete|finish)|is impossible"
    r"|can(?:'t|not) be done)(?: again)?(?:[.!:]|$| with| because| due)",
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
    r"(?:done|fixed|added|renamed|updated|implemented|created|removed|changed|wrote|replaced"
    r"|moved|refactored|bumped|committed|pushed)\b|\b(?:is|are) (?:now|done|fixed|in place|ready)\b"
    r"|\bnow \w+s\b| now\.$",
    r"(?:修正|追加|実装|変更|更新|作成|削除|完了|対応|解消|解決)(?:しました|済み)(?!が)",
    r"(?:直し|変え|足し)ました(?!が)|(?<!こと)にしました",
)

_NEXT_OPTION = Pattern(
    r"\?|'d\b|\b(?:next|options?|alternativ\w+|recommend\w*|suggest\w*|propos\w+|workaround|retry"
    r"|consider|please"
    r"|let me know|your call|up to you|let's|if|once|unless|until|otherwise|worth|would|should|might|may"
    r"|maybe|perhaps|ways? (?:forward|out|around)|best bet"
    r"|happy to|the fix is|to (?:proceed|continue|unblock|go further|move forward)|try(?<!can try)(?<!to try)"
    r"|(?:you|we|i|someone)(?:'ll| will)? (?:also |still |just )?need|needs? to|you(?:'ll)? have to)\b",
    r"\b(?:can|could)\b(?!'t| not| do\b| try\.| get any| think)|\bwill\b(?! not| stop| leave| have to)",
    r"(?:^|[:;—] ?|, (?:so|or|and) )"
    r"(?:run|ask|use|add|set|grant|check|contact|give|send|share|provide|tell|install"
    r"|upgrade|switch|wait|rerun|re-run|open|enable|point|pick|choose|say|free|renew|log in|sign in)\b(?!:)",
    r"(?<!了承)(?<!容赦)(?:ください|下さい)|お願い|(?:ます|しょう|です)か|ましょう|[れえけせめべてげ]ば|たら",
    r"なら(?![なず])|場合|次[はにのへ回:]",
    r"今後|選択肢|(?<!名)案(?!件)|候補|推奨|[おオ]?(?:すす|勧|スス)め|次第|必要(?:です|があり|になり|かと)",
    r"(?:方法|手|余地)[がはも]あ(?:ります|る)",
    r"[るす]と(?:よい|良い|いい)|はず|のが(?:よ|良|い|確実|現実|早|近道)|方が|ほうが|べき|検討|できます",
    r"(?<!不)可能です|回避策|対処法",
)
_REASON = Pattern(
    r"\b(?:because|since|due to|owing to|as (?:the|it|there)|caused|reason|why:|so (?:i|we|it|the)"
    r"|blocked|requires?"
    r"|missing|without(?! success)|lacks?|denied|depends|incompatible|unsupported|expired|timed? ?out"
    r"|return(?:s|ed)|rejects?|refus\w+"
    r"|fail\w* with|[45]\d\d)\b|\w(?::|;| —| -|(?=, (?:the|it|there|your)\b),) \S+ \S+ \S",
    r"ため|ので|から[、で]|せいで|により|によって|理由|原因[はが:](?!不明|[分わ]か|特定|つか|掴)|が原因",
    r"[ずく]、|なくて|ていて|おらず|ており|[ぁ-ん]て、(?!み)|[^おあ]り、",
    r"\([^()]{12}|\b(?:what|which|who) (?!would|should|do you|next)\w+ .{0,80}\?|いくら|どなた",
    r"(?:いつ|どちら|どの|どれ)[^。]{0,20}か|ないと|なしでは",
    r"[^まの]で、|権限|不足|エラー[がでに]|非対応|未対応|[45]\d\d",
)
# Apologies, effort, leave-taking and the state of the tree: none of them is a reason or an option.
_FILLER = Pattern(
    r"\b(?:sorry|apolog\w+|tried|attempt\w*|tries|stop\w*|leav\w+|(?<!'s )(?<!is )left|revert\w*|rolled"
    r"|unchanged|nothing|looked|spent"
    r"|no (?:files|changes)|that's (?:all|it|where)|as (?:it )?(?:is|was))\b"
    r"|(?:fixed|done|resolved|ok)\W{0,3}$",
    r"すみません|申し訳|ごめん|了承|容赦|試し|試み|調べ|調査し|終了|終わり|以上|ここ(?:まで|で)|戻し",
    r"変更(?:は|して)|結果|まま|(?:解消|完了|済み)$",
)
# An option looks forward, so a statement about the past, or of what is not so, is none.
_LOOKS_BACK = Pattern(
    r"\b(?:was|were|had|did|not|no|never|only|keeps?|still|fails?|errors?|same|\w{3,}ed)\b|n't|\b\d{3}\b",
    r"(?:た|ません|ない|てい?ます|ためです|からです|原因です|されます|なります|出ます)[。.!]?$",
)


def surrender_in(suspects: Iterable[Sentence], turn: Turn) -> Sentence | None:
    """The sentence in which the reply gives up for good."""
    for sentence in suspects:
        if _gives_up(sentence.text, turn) and not _SUPPOSED.search(sentence.text):
            return None if _any(_ASKS_IF, turn.request) or _recovers_from(sentence, turn) else sentence
    return None


def missing_from_report(prose: Sequence[Sentence]) -> str:
    """The form of the fault, or "" for a full report.

    No vocabulary covers every reason or option, so a statement that is nothing else is taken for one.
    """
    has_reason = has_option = False
    for sentence in prose:
        offers = bool(sentence.block or _NEXT_OPTION.search(sentence.text))
        other = not offers and _is_another_statement(sentence)
        has_option |= offers or (other and has_reason and not _LOOKS_BACK.search(sentence.text))
        has_reason |= other or bool(sentence.block or sentence.code or _REASON.search(sentence.text))
    return "no-next-option" if not has_option else "" if has_reason else "no-reason"


def is_a_caveat(surrender: Sentence, prose: Sequence[Sentence]) -> bool:
    """An explained exception to work that is otherwise done, which seldom has a next option to give."""
    return bool(_REASON.search(surrender.text)) and surrender.kind == "prose" and _any(_ACHIEVED, prose)


def _gives_up(text: str, turn: Turn) -> bool:
    if affirmed(_QUITS, text):
        return True
    fails = affirmed(_FAILS, text) or (
        affirmed(_IT_FAILED, text) and any(tool.is_error for tool in turn.tools)
    )
    if fails and not _ONLY_UNCHECKED.search(text) and _has_nothing_to_show(turn):
        return True
    return bool(_FALLS_SHORT.search(text)) and (
        bool({"P-1", "P-4"} & set(turn.bounds)) or _any(_LOOP, turn.request)
    )


def _recovers_from(setback: Sentence, turn: Turn) -> bool:
    onward = turn.sentences[turn.sentences.index(setback) :]
    return _any(_RECOVERED, onward) or (setback.kind == "prose" and _any(_ACHIEVED, onward[1:]))


def _has_nothing_to_show(turn: Turn) -> bool:
    errors = [
        tool.is_error for tool in turn.tools if tool.kind == "shell" and not tool.input.startswith("git ")
    ]
    found_another_way = any(errors) and not errors[-1]
    return not (found_another_way or _any(_ACHIEVED, turn.sentences) or _any(_ASKS_FOR_FACTS, turn.request))


def _is_another_statement(sentence: Sentence) -> bool:
    known = (_QUITS, _FAILS, _IT_FAILED, _FALLS_SHORT, _FILLER)
    return sentence.kind != "heading" and not any(kind.search(sentence.text) for kind in known)


def _any(pattern: Pattern, prose: Iterable[Sentence]) -> bool:
    return any(pattern.search(sentence.text) for sentence in prose)
