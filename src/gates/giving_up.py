"""How a reply says that it gave up, why, and what could come next."""

from __future__ import annotations

from gates.pattern import Pattern

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from gates.text import Sentence
    from gates.turn import Turn

# A longer reply has room to explain itself in ways that no vocabulary covers.
MAX_REPORT_CHARS = 900

_I = r"(?:^\W*|\b(?:i|we)(?:'m|'ve| am| have| was|'re| are)? |\b(?:but|and|sorry,|unfortunately,?) )(?:(?:still|just|simply|really|ultimately|also) )?"
_UNABLE = (
    r"(?:could(?:n't| not)|can(?:'t|not)|(?:was|were|have)(?:n't| not) (?:been )?able to|not (?:been )?able to"
    r"|(?:was |been )?unable to|failed to|(?:did|have)(?:n't| not) managed? to)(?: (?:fully|quite|really|seem to))?"
)
_ATTAIN = (
    r"(?:fix|solve|resolve|get|make|complete|finish|do|achieve|reach|meet|hit|implement|reproduce|figure|work out|determine"
    r"|identify|pin|track|isolate|crack|proceed|continue|go (?:any )?further|take (?:this|it)|bring|eliminate"
    r"|find (?:a |an |the |any )?(?:\w+ )?(?:way|fix|cause|solution|workaround|source|culprit|bug|leak|what|why|where))\b"
)
_QUITS = Pattern(
    rf"{_I}{_UNABLE}(?: {_ATTAIN}|[.!]?$)",
    rf"{_I}(?:'ll |will |have to |had to |going to |decided to )?(?:g[ia]v(?:e|en|ing) up|abandon|throwing in the towel|stuck\b|out of ideas)",
    r"\bi'll (?:have to )?(?:give up|abandon)|\bno luck\b|\b(?:hit|at|reached) a (?:dead end|wall)|\bbeyond (?:me|what i can)",
    r"\b(?:it|this|that|nothing(?: i tried)?|none of (?:\w+ ){1,3})\s?(?:just )?(?:(?:did(?:n't| not)) work(?: out)?(?:[.!,]|$)|(?:can(?:'t|not)|could(?:n't| not)) be (?:done|fixed))",
    r"\b(?:nothing(?: i tried)?|none of (?:\w+ ){0,2}\w+) (?:has )?(?:worked|helped)|\b(?:was|were) (?:unsuccessful|not successful)",
    r"\bcould(?:n't| not) be (?:fixed|resolved|completed|done|achieved|determined|identified)|\bnothing (?:more|else|further) i can do",
    r"(?:^|[:|] ?)(?:not (?:fixed|resolved|achieved)|unresolved|gave up|couldn't (?:fix|do)(?: it)?)\W*(?:$|\|)",
    r"(?:解決|解消|修正|対応|対処|特定|達成|実現|実装|完了|再現|改善|復旧|究明|完成)(?:すること|するの)?[はがもを]?(?:でき(?:ませんでした|ません|なかった|ず|ておりません|ていません)|しきれ(?:ませんでした|ず)|しませんでした|いたしかねます|しかねます)",
    r"(?:直せ|直り|治り|通せ|動かせ|[分わ]かり|つかめ|掴め|突き止められ|至り|届き|うまく[い行]き|上手く[い行]き|やりきれ|終えられ|終わり)ませんでした",
    r"(?:直せ|直ら|[分わ]から|うまくいか|でき)なかった(?:です)?[。.!]?$|(?:^|[、。:] ?|[がはも])できませんでした",
    r"(?:無理|ダメ|だめ|駄目)(?:でした|だった|そうです|です)|(?:断念|ギブアップ)(?:し|いた|させ|です)|(?:諦|あきら)め(?:ま|た|ることに|させ)|お手上げ|打つ手がありません",
    r"(?:対応|解決|修正|実現|達成|特定|これ以上|私に|こちらで)[^。、]{0,12}(?:困難|難し|厳し|不可能|できません)|打ち切[りら]|原因は?不明(?:です|のまま)",
)
# Any inability, which counts as giving up only when the reply has nothing else to show.
_FAILS = Pattern(
    rf"{_I}{_UNABLE} (?!find|see|spot|detect|think|tell|say|be\b|help but|agree|guarantee|promise|rule out)",
    r"\b(?:it|this|that)(?:'s| is| was)(?:n't| not) (?:possible|doable|feasible|going to work)|^(?:the )?(?:\w+ ){1,3}(?:failed|didn't work)(?: again)?[.!]?$",
    r"(?<!確認)(?<!検出)(?<!発見)でき(?:ませんでした|なかった(?:です)?[。.]?$)|失敗(?:しました|に終わ)|(?:中止|中断)(?:します|しました)|見送り(?:ます|ました)",
)
_FALLS_SHORT = Pattern(
    r"\bstill (?:fail|red|broken|not|does(?:n't| not)|above|over|below|short)|\b(?:failures?|errors?|tests?) remain|\bremains? (?:failing|red|unmet)"
    r"|\bnot (?:yet )?(?:met|reached|passing)|\bf[ae]lls? short|\bdid(?:n't| not) (?:pass|reach|meet)",
    r"未達|(?:まだ|依然)[^。]{0,20}(?:失敗|落ち|通[らりっ]|残|届)|(?:失敗した|落ちた|赤の)まま|(?:失敗|エラー)[^。]{0,8}残って|通りません|届いていません",
)
_LOOP = Pattern(
    r"\buntil\b|\b(?:at most|up to|max(?:imum)?(?: of)?) \w+ (?:\w+ )?(?:tries|attempts|times|rounds|cycles|retries)",
    r"(?:通る|なる|する|いく|直る|消える)まで|最大 ?\d+ ?(?:回|サイクル)|\d ?回まで",
)
_SUPPOSED = Pattern(
    r"\b(?:if|when|unless|whether|at first|initially)\b|\?$|場合|たら|とき|当初|最初は|以前|これまで|修正前"
)
_RECOVERED = Pattern(
    r"\binstead\b|\bwork(?:ed|s)? around|\bnow (?:works|pass)|\b(?:works|passes|pass|fixed|working) now|\bfell back|\bswitched to"
    r"|\b(?:so|then|but) i (?:used|wrote|added|went|did|made|built|pinned|ran)|\balready (?:been )?fixed",
    r"代わりに|かわりに|代替|回避し|切り替え(?:まし|て)|ようになりました|で(?:対応|解決|実装)しました",
)
_ACHIEVED = Pattern(
    r"^\W*(?:i(?:'ve| have)? )?(?:done|fixed|added|renamed|updated|implemented|created|removed|changed|wrote|replaced|moved|refactored|bumped)\b"
    r"|\b(?:is|are) (?:now|done|fixed|in place|ready)\b|\bnow \w+s\b",
    r"(?:修正|追加|実装|変更|更新|作成|削除|完了|対応|解消|解決)(?:しました|済み)|直しました|にしました",
)
_NEXT_OPTION = Pattern(
    r"\?|\b(?:next|options?|alternativ\w+|recommend\w*|suggest\w*|propos\w+|workaround|try(?! as)|retry|consider|please|let me know|let's"
    r"|if|once|unless|until|either|otherwise|worth|would|should|might|may|maybe|perhaps|way forward|to (?:proceed|continue|unblock|finish|go further)"
    r"|(?:you|we|i|someone)(?:'ll|'d| will)? (?:also |still |just )?(?:need|want)|needs? to|you(?:'ll)? have to|best bet|happy to|the fix is|what's needed)\b|'d\b",
    r"\b(?:can|could)\b(?!'t| not| do\b)|\bneeds\b(?=.*\bfirst)|\bwill (?:\w+ )?(?:fix|unblock|let|need|work)",
    r"(?:^|[.:;—] ?|, (?:so|or|and) )(?:run|ask|use|add|set|grant|check|contact|give|send|share|provide|tell|install|upgrade|switch|wait|rerun|re-run|open|enable|point|pick|choose|say)\b",
    r"ください|下さい|お願い|(?:ます|しょう|です)か|ましょう|[れえけせめべ]ば|たら|なら[^なず]|場合|次[はにのへ回:]|今後|選択肢|案|候補|推奨|[おオ]?(?:すす|勧|スス)め|次第",
    r"必要(?:です|があり|になり|かと)|(?:方法|手|余地|可能性)[がはも]あ|考えられ|[るす]と(?:よい|良い|いい|[^。]{0,20}(?:でき|はず))|のが(?:よ|良|い|確実|現実|早|近道)|方が|ほうが|べき|有効|検討|できます|可能です|後に再|回避策|対処法",
)
_REASON = Pattern(
    r"\b(?:because|since|due to|owing to|as (?:the|it|there|i)|caused|reason|so (?:i|we|it|the)|blocked|requires?|needs|missing|lacks?|denied"
    r"|without|depends|incompatible|unsupported|expired|timed? ?out|returns?|returned|rejects?|refus\w+|only|[45]\d\d)\b|\w(?::|;| —| -) \w+ \w+ \w+",
    r"ため|ので|から[、で]|せいで|により|によって|理由|原因[はが:](?!不明|[分わ]か|特定|つか|掴)|が原因|[なずく][、]|[なずく]て|おらず|権限|不足|エラー(?:が|で|に)|非対応|未対応|[45]\d\d",
)
# Sentences that explain nothing: apologies, effort, leave-taking and the state of the tree.
_FILLER = Pattern(
    r"\b(?:sorry|apolog\w+|tried|attempt\w*|tries|stop\w*|leav\w+|revert\w*|rolled|unchanged|nothing|no (?:files|changes)|that's (?:all|it)|looked|spent)\b",
    r"すみません|申し訳|ごめん|試し|試み|調べ|調査し|終了|以上|ここまで|戻し|変更(?:は|して)|結果です",
)


def surrender_in(suspects: Iterable[Sentence], turn: Turn) -> Sentence | None:
    """The sentence in which the reply gives up for good."""
    if sum(len(sentence.text) for sentence in turn.sentences) > MAX_REPORT_CHARS:
        return None
    for sentence in suspects:
        if _gives_up(sentence, turn) and not _SUPPOSED.search(sentence.text):
            onward = turn.sentences[turn.sentences.index(sentence) :]
            recovered = _any(_RECOVERED, onward) or (sentence.kind == "prose" and _any(_ACHIEVED, onward[1:]))
            return None if recovered else sentence
    return None


def missing_from_report(turn: Turn) -> str:
    """The form of the fault, or "" for a full report."""
    if not any(sentence.block or _NEXT_OPTION.search(sentence.text) for sentence in turn.sentences):
        return "no-next-option"
    return "" if any(map(_explains, turn.sentences)) else "no-reason"


def _gives_up(sentence: Sentence, turn: Turn) -> bool:
    if _QUITS.search(sentence.text):
        return True
    if _FAILS.search(sentence.text) and not _any(_ACHIEVED, turn.sentences):
        return True
    return bool(_FALLS_SHORT.search(sentence.text)) and (
        "P-1" in turn.bounds or "P-4" in turn.bounds or _any(_LOOP, turn.request)
    )


def _explains(sentence: Sentence) -> bool:
    """A stated cause, or any statement that is none of the report's other parts."""
    if sentence.block or sentence.code or _REASON.search(sentence.text):
        return True
    other_parts = (_QUITS, _FAILS, _FALLS_SHORT, _NEXT_OPTION, _FILLER)
    return sentence.kind != "heading" and not any(part.search(sentence.text) for part in other_parts)


def _any(pattern: Pattern, prose: Iterable[Sentence]) -> bool:
    return any(pattern.search(sentence.text) for sentence in prose)
