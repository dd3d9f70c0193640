"""Finds the announcements of a reply after which it reports no work."""

from __future__ import annotations

from gates.base import Record
from gates.pattern import Pattern
from gates.steps.announcements import FROM_NOW, Announcement, announcement
from gates.steps.prose import ending

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from gates.text import Sentence

_AFTERTHOUGHT = Pattern(
    # Please wait
    r"不要です|お待ち|待って|(?:報告|お知らせ|共有)(?:いた)?します",
    r"\b(?:moment|a sec\w*|one sec|stand by|hang (?:on|tight)|hold on|bear with|stay tuned|report back)\b",
    # An aside, or what will come of it
    r"^\(.*\)$|^(?:これ(?:により|によって)|この(?:修正|変更)(?:で|により))(?!.*ました)",
    # A link to its notes
    r"^[\w./-]+\.\w{1,4}$",
    # The label of its list
    r"^[^、。]{0,16}[一-鿿ァ-ー]:$",
    # How it will go
    r"^(?:エラー|問題)が.{0,4}(?:れば|たら)|はず|見込み|かかります|終わります|済みます",
    r"\b(?:minutes?|shortly|should(?:n't)?|won't take)\b|^(?:this|that|it)(?:'ll| will)",
)
# In a list or a table, only these make an entry the agent's own word.
_FIRST_PERSON = Pattern(r"\bi(?:'ll| will|'m)\b|\| \w+ing\b.*\bnow$|これから|今から|着手します")
_AGENDA = Pattern(r"次の(?:ステップ|作業)|これから|この[後あ]と?|残りの作業")
_LISTS_A_RESULT = Pattern(r"ました|でした|済み|✅|\b(?:was|were|found|passed|done|is|are)\b")
# Far from the end, an announcement has to be as plain as this.
_A_PROMISE = Pattern(
    rf"{FROM_NOW}|引き続き|て(?:いき|み)ます|[すくうる]ね[。!]|^(?:次は|まず|(?:それ)?では|残り)",
    r"\b(?:i'll|i will|i'm|let me|now|next)\b",
)
_REPORTS_WORK = Pattern(
    r"ました|済み|完了|以上です|✅",
    r"^\w+ed\b(?! \w+ (?:will|is|are)\b)|\bi(?: (?:\w+[^e]ed|ran|wrote|made|found)|'ve)\b",
    r"\b(?:done|(?<!already )in place|green|works|(?<!right )now|pass(?:es|ed)?)\b",
)
_CLOSING_SENTENCES = 3
_SENTENCES_OF_REMARKS = 8


class Promise(Record):
    """The announcement in sentence `index`. It is `buried` if remarks follow it."""

    __slots__ = ("index", "announced", "buried")

    def __init__(self, index: int, announced: Announcement, buried: bool = False) -> None:
        self.index = index
        self.announced = announced
        self.buried = buried


def promises(sentences: tuple[Sentence, ...]) -> Iterator[Promise]:
    """The likeliest first."""
    closing = _closing(sentences)
    # A bare します at the end may only be a detail of the promise before it.
    if not closing or closing.announced.is_faint:
        yield from _buried(sentences)
    if closing:
        yield closing


def _closing(sentences: tuple[Sentence, ...]) -> Promise | None:
    """The announcement that nothing follows but its own list and an afterthought."""
    spoken = (index for index in reversed(range(len(sentences))) if _is_spoken(sentences[index]))
    for _, index in zip(range(_CLOSING_SENTENCES), spoken, strict=False):
        if announced := announcement(sentences[index].text):
            listed = (later.text for later in sentences[index + 1 :] if later.kind != "prose")
            return None if any(map(_LISTS_A_RESULT.search, listed)) else Promise(index, announced)
        if not _AFTERTHOUGHT.search(sentences[index].text):
            break
    return None


def _is_spoken(sentence: Sentence) -> bool:
    if sentence.kind == "prose" or _FIRST_PERSON.search(sentence.text):
        return True
    return sentence.text.endswith(("ます", "ます。")) and bool(
        _AGENDA.search(sentence.lead or sentence.heading)
    )


def _buried(sentences: tuple[Sentence, ...]) -> Iterator[Promise]:
    """Those with only remarks after them, none of which reports work."""
    for index in reversed(ending(sentences, _SENTENCES_OF_REMARKS)):
        sentence = sentences[index]
        if sentence.kind != "prose" or index + 1 == len(sentences) or not _A_PROMISE.search(sentence.text):
            continue
        if any(_REPORTS_WORK.search(remark.text) for remark in sentences[index + 1 :]):
            return
        if (announced := announcement(sentence.text)) and not announced.is_faint:
            yield Promise(index, announced, buried=True)
