"""Reads a prompt down to what its author asks, without the logs, code and other people's words in it."""

from __future__ import annotations

from gates.loops.spelling import respell
from gates.pattern import Pattern
from gates.text import QUOTE, Sentence, fold, sentences

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from gates.loops.cues import Cue

_COMMAND = Pattern(r"\s*/[\w:-]{1,60}[ \t]+")
_QUOTE_MARKS = Pattern(r"[\"“”「」『』]|(?<!\w)'|'(?!\w)")
_LEADING_EMOJI = Pattern("[←-➿⬀-⯿🀀-🫿\ufe0f\u200d ]+")
# Quotation marks that hide nothing, because the words in them are the author's own.
_OWN_WORDS = Pattern(
    # a goal: until it is "perfect"
    rf"{QUOTE}(?:に|と|って|が|の)[^、{QUOTE}]{{0,12}}まで|^[^{QUOTE}]*\buntil [^,;{QUOTE}]{{0,40}}{QUOTE}",
    # a forbidden answer: don't say "impossible"
    rf"{QUOTE}(?:という|って|との|みたいな|等の|などの)?(?:回答|答え|結論|返事|返答|報告|言い訳)(?:は|も)",
    rf"{QUOTE}(?:とは|とか|は|と|って|なんて)(?:言わ(?!れ)|言われたくな|言うな|答え(?:な|るな)|"
    r"なし|ナシ|禁句|受け付け|認め(?!た|まし|て)|聞きたく)",
    rf"{QUOTE} is(?: not|n't) an? (?:\w+ )?(?:answer|option)",
    rf"(?:(?:don't|do not|never) (?:tell me|say|answer)|(?:won't|not) accept) {QUOTE}",
    # the task itself: do this: "..."
    r"^(?:(?:do|follow|run) (?:this|these|the following)\w*|your (?:task|job)(?: is)?|task|goal|指示|依頼|"
    rf"タスク): ?{QUOTE}",
    rf"{QUOTE}(?:を|という(?:指示|方針)(?:を|で|に))(?:実行して|やって|進めて|従って)|{QUOTE}でお願い",
)
_SHOWS = r"(?:this|these|the following|below)\b"
_JA_SHOWS = "(?:以下|次|下記|この)の?"
# What follows is text to work on, and orders nothing.
_INTRODUCES_MATERIAL = Pattern(
    r"^(?:please )?translate (?:in)?to \w+(?=:)",
    rf"\b(?:translate|proofread|rephrase|reword|classify|summari[sz]e|spell-?check) {_SHOWS}",
    rf"\b(?:review|critique|rate|explain|improve|rewrite|shorten|is|wrong with) {_SHOWS} (?:\w+ )?"
    r"(?:prompt|sentence|instruction|wording)",
    r"\b(?:review|critique|rate|explain|check) (?:the|my) (?:prompt|instructions?|wording) below",
    r"\bwhat does (?:this|the following)(?: \w+){0,2} mean",
    rf"{_JA_SHOWS}[^、。]{{0,12}}(?:英訳|和訳|翻訳|校正|添削|要約|英語に|日本語に|訳して)",
    rf"{_JA_SHOWS}(?:プロンプト|指示文?|文章?|文面)(?:を|の|は|って)[^、。]{{0,12}}"
    r"(?:レビュー|評価|問題|意味|どう|危険|言い換)",
)
# With one of these, "summarise this" is a step of the work, and what follows it is more of the request.
_GOES_ON_ORDERING = ("until", "まで", " and ", "して、", "log", "ログ")


class Request:
    """`asks` are the author's sentences. `terms`, where bounds are sought, add those of reshaping."""

    __slots__ = ("asks", "terms", "text", "loops")

    def __init__(self, prose: Iterable[Sentence], appended: Iterable[Sentence] = ()) -> None:
        self.asks = tuple(map(_respelled, _without_material(prose)))
        self.terms = self.asks + tuple(map(_respelled, appended))
        self.text = "\n".join(sentence.text for sentence in self.asks)
        self.loops: list[tuple[int, str]] | None = None  # found once, for both P-1 and P-4

    def near(self, cue: Cue) -> Iterator[tuple[int, Sentence]]:
        """The sentences that hold a cue or stand beside one that does, each with its index."""
        cued = [cue.is_in(ask.text) for ask in self.asks]
        return ((at, ask) for at, ask in enumerate(self.asks) if any(cued[max(at - 1, 0) : at + 2]))

    def before(self, index: int) -> str:
        return " ".join(ask.text for ask in self.asks[max(index - 2, 0) : index])

    def after(self, index: int) -> str:
        return "".join(ask.text for ask in self.asks[index + 1 : index + 2])


def read_request(own: str, appended: Iterable[str] = ()) -> Request:
    text = own.lstrip("\ufeff")
    if command := _COMMAND.match(text):  # its quoted argument is the request itself
        text = text[command.end() :].replace('"', " ")
    if "\n" in text:
        from gates.loops.request.pastes import without_pastes

        text = without_pastes(text)
    return Request(sentences(text), [term for bounds in appended for term in sentences(bounds)])


def _without_material(prose: Iterable[Sentence]) -> Iterator[Sentence]:
    """Leaves out what follows "translate this", up to the next heading."""
    shown_under = None
    for sentence in prose:
        if sentence.heading == shown_under:
            continue
        lead = _INTRODUCES_MATERIAL.search(sentence.text)
        if lead and (colon := sentence.text.find(":", lead.end(), -1)) >= 0:
            yield sentence.replace(text=sentence.text[:colon])
            continue
        if lead and _points_ahead(sentence):
            shown_under = sentence.heading
        yield sentence


def _points_ahead(lead: Sentence) -> bool:
    """Whether the material is still to come, and not in a quotation or a fence."""
    return not (lead.block or QUOTE in lead.text or any(word in lead.text for word in _GOES_ON_ORDERING))


def _respelled(sentence: Sentence) -> Sentence:
    text = sentence.text
    if QUOTE in text and _OWN_WORDS.search(text):
        text = fold(_QUOTE_MARKS.sub("", sentence.source[-1_000:]))
    if emoji := not text.isascii() and _LEADING_EMOJI.match(text):
        text = text[emoji.end() :]
    text = respell(text)
    return sentence if text == sentence.text else sentence.replace(text=text)
