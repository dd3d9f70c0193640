"""Reads a prompt down to what its author asks, without the logs, code and other people's words in it."""

from __future__ import annotations

from gates.loops.cues import is_cued
from gates.loops.pastes import without_pastes
from gates.loops.spelling import respell
from gates.pattern import Pattern
from gates.text import QUOTE, Sentence, fold, sentences

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

_COMMAND = Pattern(r"\s*/[\w:-]{1,60}[ \t]+")
_QUOTE_MARKS = Pattern(r"[\"“”「」『』]|(?<!\w)'|'(?!\w)")
# Quotation marks that only stress a word or name a forbidden answer hide nothing.
_OWN_WORDS = Pattern(
    rf"{QUOTE}(?:に|と|って|が|の)[^、{QUOTE}]{{0,12}}まで|^[^{QUOTE}]*\buntil [^,;{QUOTE}]{{0,40}}{QUOTE}",
    rf"{QUOTE}(?:という|って|との|みたいな|等の|などの)?(?:回答|答え|結論|返事|返答|報告|言い訳)(?:は|も)",
    rf"{QUOTE}(?:とは|とか|は|と|って|なんて)(?:言わ(?!れ)|言われたくな|言うな|答え(?:な|るな)|"
    r"なし|ナシ|禁句|受け付け|認め(?!た|まし|て)|聞きたく)",
    rf"{QUOTE} is(?: not|n't) an? (?:\w+ )?(?:answer|option)|(?:don't|do not|never) (?:tell me|say|"
    rf"answer) {QUOTE}|(?:won't|not) accept {QUOTE}",
    r"^(?:(?:do|follow|run) (?:this|these|the following)\w*|your (?:task|job)(?: is)?|task|goal|指示|依頼|"
    rf"タスク): ?{QUOTE}",
    rf"{QUOTE}(?:を|という(?:指示|方針)(?:を|で|に))(?:実行して|やって|進めて|従って)|{QUOTE}でお願い",
)
_SHOWS = r"(?:this|these|the following|below)\b"
_INTRODUCES_MATERIAL = Pattern(
    r"^(?:please )?translate (?:in)?to \w+(?=:)",
    rf"\b(?:translate|proofread|rephrase|reword|classify|summari[sz]e|spell-?check) {_SHOWS}",
    rf"\b(?:review|critique|rate|explain|improve|rewrite|shorten|is|wrong with) {_SHOWS} (?:\w+ )?"
    r"(?:prompt|sentence|instruction|wording)",
    r"\bwhat does (?:this|the following)(?: \w+){0,2} mean",
    r"(?:以下|次|下記|この)の?[^、。]{0,12}(?:英訳|和訳|翻訳|校正|添削|要約|英語に|日本語に|訳して)",
    r"(?:以下|次|下記|この)の?(?:プロンプト|指示文?|文章?|文面)(?:を|の|は|って)[^、。]{0,12}"
    r"(?:レビュー|評価|問題|意味|どう|危険|言い換)",
    r"\b(?:review|critique|rate|explain|check) (?:the|my) (?:prompt|instructions?|wording) below",
)


class Request:
    """`asks` are the author's sentences. `terms`, where bounds are sought, add those of reshaping."""

    __slots__ = ("asks", "terms", "text", "loops")

    def __init__(self, prose: Iterable[Sentence], appended: Iterable[Sentence] = ()) -> None:
        self.asks = tuple(map(_respelled, _without_material(prose)))
        self.terms = self.asks + tuple(map(_respelled, appended))
        self.text = "\n".join(sentence.text for sentence in self.asks)
        self.loops: list[tuple[int, str]] | None = None  # found once, for both P-1 and P-4

    def cued(self, pattern: str) -> Iterator[tuple[int, Sentence]]:
        """The sentences that could show a pattern, each with its index."""
        for index, ask in enumerate(self.asks):
            if is_cued(pattern, f"{self.before(index)[-60:]} {ask.text} {self.after(index)[:60]}"):
                yield index, ask

    def before(self, index: int) -> str:
        return " ".join(ask.text for ask in self.asks[max(index - 2, 0) : index])

    def after(self, index: int) -> str:
        return "".join(ask.text for ask in self.asks[index + 1 : index + 2])


def read_request(own: str, appended: Iterable[str] = ()) -> Request:
    text = own.lstrip("\ufeff")
    if command := _COMMAND.match(text):  # its quoted argument is the request itself
        text = text[command.end() :].replace('"', " ")
    prose = sentences(without_pastes(text) if "\n" in text else text)
    return Request(prose, [term for bounds in appended for term in sentences(bounds)])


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
    if lead.block or QUOTE in lead.text:
        return False
    return not any(word in lead.text for word in ("until", "まで", " and ", "して、", "log", "ログ"))


def _respelled(sentence: Sentence) -> Sentence:
    text = sentence.text
    if QUOTE in text and _OWN_WORDS.search(text):
        text = fold(_QUOTE_MARKS.sub("", sentence.source[-1_000:]))
    return sentence.replace(text=respell(text))
