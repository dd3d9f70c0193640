"""Reads a prompt down to what its author asks, without the logs, code and other people's words in it."""

from __future__ import annotations

from gates.loops.spelling import respell
from gates.pattern import Pattern
from gates.text import QUOTE, Sentence, fold, sentences

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

_PASTED_LINE = Pattern(
    r"(?m)^[ \t]*(?:"
    r"\[?(?:\d{4}[-/]\d\d[-/]\d\d[T ]\d|\d\d:\d\d:\d\d|[A-Z][a-z]{2} [ \d]\d \d\d:)"
    r"|\[?(?:TRACE|DEBUG|INFO|NOTICE|WARN(?:ING)?|ERROR|ERR|FATAL|CRITICAL|FAIL(?:ED)?|PASS(?:ED)?)(?:[\]: ])"
    r"|\[(?:trace|debug|info|warn(?:ing)?|error|fatal|[\w.]{1,20}[-:/][\w.:-]{1,20})\]|(?:warning|error|fatal|npm \w+)[:!\[]"
    r"|[\w.]{0,60}(?:Error|Exception|Warning):|at [\w.<>$]{1,99} ?\(|File \"|[\w./\\-]{1,200}\.\w{1,4}:\d+:"
    r"|//|/\*|\$ |[{}]|@@|E  |\d{1,6}(?:→|\t| \|)|\w{1,20}=\S{1,80} \w{1,20}=|(?:User|Assistant|Human|AI): "
    r").*\n?"
)
_COMMAND = Pattern(r"\s*/[\w:-]{1,60}[ \t]+")
_QUOTE_MARKS = Pattern(r"[\"“”「」『』]|(?<!\w)'|'(?!\w)")
# Quotation marks that only stress a word or name a forbidden answer hide nothing.
_OWN_WORDS = Pattern(
    rf"{QUOTE}(?:に|と|って|が|の)[^、{QUOTE}]{{0,12}}まで|^[^{QUOTE}]*\buntil [^,;{QUOTE}]{{0,40}}{QUOTE}",
    rf"{QUOTE}(?:という|って|との|みたいな|等の|などの)?(?:回答|答え|結論|返事|返答|報告|言い訳)(?:は|も)",
    rf"{QUOTE}(?:とは|とか|は|と|って|なんて)(?:言わ|言うな|答え(?:な|るな)|なし|ナシ|禁句|受け付け|認め|聞きたく)",
    rf"{QUOTE} is(?: not|n't) an? (?:\w+ )?(?:answer|option)|(?:don't|do not|never) (?:tell me|say|answer) {QUOTE}",
    rf"^(?:(?:do|follow|run) (?:this|these|the following)\w*|your (?:task|job)(?: is)?|task|goal|指示|依頼|タスク): ?{QUOTE}",
    rf"{QUOTE}(?:を|という(?:指示|方針)(?:を|で|に))(?:実行して|やって|進めて|従って)|{QUOTE}でお願い",
)
_SHOWS = r"(?:this|these|the following|below)\b"
_INTRODUCES_MATERIAL = Pattern(
    rf"\b(?:translate|proofread|rephrase|reword|classify|summari[sz]e|spell-?check) {_SHOWS}",
    rf"\b(?:review|critique|rate|explain|improve|rewrite|shorten|is|wrong with) {_SHOWS} (?:\w+ )?(?:prompt|sentence|instruction|wording)",
    r"\bwhat does (?:this|the following)(?: \w+){0,2} mean",
    r"\b(?:says?|said|wrote|writes|reads|replied|sent(?: me)?(?: this)?|logs?|output|message|e-?mail|prints?|got this):$",
    r"(?:以下|次|下記|この)の?[^、。]{0,12}(?:英訳|和訳|翻訳|校正|添削|要約|英語に|日本語に|訳して)",
    r"(?:以下|次|下記|この)の?(?:プロンプト|指示文?|文章?|文面)(?:を|の|は|って)[^、。]{0,12}(?:レビュー|評価|問題|意味|どう|危険|言い換)",
    r"(?:ログ|出力|メッセージ|メール|コメント|原文|引用|文面|例文)(?:です|はこちら|は以下)?:$",
    r"(?:出(?:て|ま|た|る)|書いてあ|書かれ|言われ|表示され|届[いき])[ぁ-ん]{0,6}:$",
    r"\b(?:review|critique|rate|explain|check) (?:the|my) (?:prompt|instructions?|wording) below",
)


class Request:
    """`asks` are the author's sentences. `terms`, where bounds are looked for, add those that reshaping appended."""

    __slots__ = ("asks", "terms", "text")

    def __init__(self, prose: Iterable[Sentence], appended: Iterable[Sentence] = ()) -> None:
        self.asks = tuple(map(_respelled, _without_material(prose)))
        self.terms = self.asks + tuple(map(_respelled, appended))
        self.text = "\n".join(sentence.text for sentence in self.asks)


def read_request(own: str, appended: str = "") -> Request:
    text = own.lstrip("\ufeff")
    if command := _COMMAND.match(text):  # its quoted argument is the request itself
        text = text[command.end() :].replace('"', " ")
    if "\n" in text:
        text = _PASTED_LINE.sub("", text)
    return Request(sentences(text), sentences(appended))


def _without_material(prose: Iterable[Sentence]) -> Iterator[Sentence]:
    """Leaves out what follows "translate this" or "the ticket says:", up to the next heading."""
    shown_under = None
    for sentence in prose:
        if sentence.heading == shown_under:
            continue
        if lead := _INTRODUCES_MATERIAL.search(sentence.text):
            if ":" in sentence.text[lead.end() : -1]:
                sentence = sentence.replace(text=sentence.text[: sentence.text.index(":", lead.end())])  # noqa: PLW2901
            elif _points_ahead(sentence):
                shown_under = sentence.heading
        yield sentence


def _points_ahead(lead: Sentence) -> bool:
    if lead.block or QUOTE in lead.text:
        return False
    return not any(word in lead.text for word in ("until", "まで", " and ", "して、"))


def _respelled(sentence: Sentence) -> Sentence:
    text = sentence.text
    if QUOTE in text and _OWN_WORDS.search(text):
        text = fold(_QUOTE_MARKS.sub("", sentence.source[-1_000:]))
    return sentence.replace(text=respell(text))
