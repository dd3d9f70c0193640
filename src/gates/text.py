"""Splits Markdown into sentences of prose, with code and quotations set aside: a mention is not a use."""

from __future__ import annotations

from unicodedata import normalize

from gates.base import Record, remembered
from gates.pattern import Pattern

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Literal

    from gates.base import Lang

    Kind = Literal["prose", "item", "row", "heading"]

CODE = "⟦⟧"
QUOTE = "⟪⟫"

# Requests and conclusions stand at the two ends of a text, so the middle of a huge one is skipped.
HEAD_CHARS = 8_000
TAIL_CHARS = 24_000
MAX_SENTENCE_CHARS = 1_000

_FENCE = Pattern(r"\n[ \t]{0,16}(?:[-*] |\d{1,3}\. )?(`{3,40}(?![^\n`]{0,400}`)|~{3,40})([^\n]*)")
# A line of English that was broken for width, in the middle of a sentence.
_WRAPPED = Pattern(r"\n(?<=[^\n]{59}[a-z,]\n) {0,4}(?=[a-z])")
_MARKER = Pattern(
    r"(?P<heading>#{1,6} )|(?P<item>(?:[-*+] |[・•①-⑳]|\d{1,3}(?:[.)] |[．）]))(?:\[[ xX]\] )?)|(?P<row>\|)"
)
# Each alternative opens with one literal character, which lets the engine skip from mark to mark.
_ASIDE = (
    r"``[^`]{1,400}``|`[^`]{1,400}`|「[^「」]{0,400}」|『[^『』]{0,400}』|“[^“”]{0,400}”|~~[^~]{1,400}~~"
    r"|\"[^\"]{0,400}\"|'(?<![\w']')[^'\s][^']{0,200}'(?!\w)"
)
_ENDS = (
    *(rf"{mark}[。！？｡]*[)）*]*" for mark in "。！？｡"),
    *(rf"\{mark}(?<!e\.g.)(?<!i\.e.)(?<! vs.)[.!?]{{0,8}}[)*_]{{0,4}}(?=\s)" for mark in ".!?"),
    *(rf"\{mark}(?<=[ぁ-ん].)[!?]*" for mark in "!?"),
)
_OPENERS = "`「『“\"'~"
_ASIDE_OR_END = Pattern(_ASIDE, *_ENDS)
_ASIDES = Pattern(_ASIDE)
_MARKUP = Pattern(r"\*{1,3}|\[(?=[^\[\]]{1,200}\]\()|\]\([^()\s]{1,400}\)")
_JAPANESE = Pattern(r"[ぁ-ヿ一-鿿]")


class Sentence(Record):
    """One sentence.

    `text` is for matching: folded, with CODE and QUOTE in place of inline code and quotations. `source` is
    as written. `code` holds the inline code, and `block` the fenced code that follows. `heading` is the
    text of the nearest heading above, and `lead` that of the line that introduces this list or table.
    """

    __slots__ = ("text", "source", "kind", "code", "block", "heading", "lead")

    def __init__(
        self,
        text: str,
        source: str,
        kind: Kind = "prose",
        code: tuple[str, ...] = (),
        block: str = "",
        heading: str = "",
        lead: str = "",
    ) -> None:
        self.text = text
        self.source = source
        self.kind = kind
        self.code = code
        self.block = block
        self.heading = heading
        self.lead = lead

    @property
    def spelt_out(self) -> str:
        """As `text`, but with its code and quotations in place."""
        return fold(self.source[-MAX_SENTENCE_CHARS:])

    def __hash__(self) -> int:
        return hash(self.source)


def fold(text: str) -> str:
    """One spelling for full-width, upper-case and typographic variants."""
    return normalize("NFKC", text).lower().replace("’", "'")


@remembered
def sentences(markdown: str) -> tuple[Sentence, ...]:
    found: list[Sentence] = []
    heading = lead = ""
    for prose, block in _bounded(list(_between_fences(markdown))):
        for kind, line in _lines(prose):
            under = lead if kind in ("item", "row") else ""
            found += [_sentence(source, kind, heading, under) for source in _split(line, kind)]
            if kind == "heading":
                heading, lead = found[-1].text, ""
            elif kind == "prose":
                lead = found[-1].text
        if found and not found[-1].block:
            found[-1].block = block[:MAX_SENTENCE_CHARS].strip()
    return tuple(found)


def said_in(pattern: Pattern, prose: Iterable[Sentence]) -> bool:
    return any(pattern.search(sentence.text) for sentence in prose)


def is_japanese(text: str) -> bool:
    return not text.isascii() and bool(_JAPANESE.search(text))


def is_a_question(text: str) -> bool:
    return text.endswith(("?", "か。", "か"))


def language_of(prose: Iterable[Sentence]) -> Lang:
    text = "".join(sentence.text for sentence in prose)[:2_000]
    # Japanese technical prose is full of Latin words, so a small share of kana and kanji decides.
    return "ja" if not text.isascii() and len(_JAPANESE.findall(text)) * 8 > len(text) else "en"


def _between_fences(markdown: str) -> Iterator[tuple[str, str]]:
    """Each stretch of prose, with the fenced code that follows it."""
    text = "\n" + markdown
    start, opened = 0, None
    for fence in _FENCE.finditer(text) if "```" in text or "~~~" in text else ():
        if opened is None:
            opened = fence
        elif fence[1].startswith(opened[1]) and not fence[2].strip():
            yield text[start : opened.start()], text[opened.end() : fence.start()]
            start, opened = fence.end(), None
    yield (text[start : opened.start()], text[opened.end() :]) if opened else (text[start:], "")


def _bounded(stretches: list[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    tail_start = sum(len(prose) for prose, _ in stretches) - TAIL_CHARS
    offset = 0
    for prose, block in stretches:
        gap_start, gap_end = max(HEAD_CHARS - offset, 0), min(tail_start - offset, len(prose))
        offset += len(prose)
        if gap_start >= gap_end:
            yield prose, block
        elif kept := prose[:gap_start] + "\n" * bool(gap_start) + prose[gap_end:]:
            yield kept, block


def _lines(prose: str) -> Iterator[tuple[Kind, str]]:
    for line in map(str.strip, _WRAPPED.sub(" ", prose.replace("\r\n", "\n")).splitlines()):
        if not line.strip("-|: *_=") or line[0] in ">＞":
            continue
        marker = _MARKER.match(line)
        if marker is None:
            yield "prose", line
        elif body := line[marker.end() :].strip("| ").strip():
            yield "heading" if marker["heading"] else "item" if marker["item"] else "row", body


def _split(line: str, kind: Kind) -> Iterator[str]:
    start = 0
    for mark in _ASIDE_OR_END.finditer(line) if kind != "row" else ():
        if mark[0][0] not in _OPENERS:
            yield line[start : mark.end()].strip()
            start = mark.end()
    if rest := line[start:].strip():
        yield rest


def _sentence(source: str, kind: Kind, heading: str, lead: str) -> Sentence:
    asides = _ASIDES.findall(source)
    code = tuple(aside.strip("`") for aside in asides if aside[0] == "`")
    text = _ASIDES.sub(lambda aside: CODE if aside[0][0] == "`" else QUOTE, source) if asides else source
    if "*" in text or "](" in text:
        text = _MARKUP.sub("", text)
    return Sentence(fold(text[-MAX_SENTENCE_CHARS:]).strip(), source, kind, code, "", heading, lead)
