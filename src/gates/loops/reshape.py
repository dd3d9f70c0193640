"""Merges the templates of a prompt's hazards into one instruction that bounds it."""

from __future__ import annotations

from gates.base import Message
from gates.loops import MARK, load
from gates.loops.checks import in_gate_order
from gates.pattern import Pattern
from gates.text import language_of, sentences

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from gates.base import Lang
    from gates.loops.hazard import Hazard, Limits

MAX_QUOTE_CHARS = 160

_SCOPE = Message(
    ja="この依頼は、次の条件で必ず終わるように進める。依頼の中で指定された件数や上限は、"
    "ここの数値より優先する。",
    en="Carry out this request on the following terms, so that it ends. "
    "A count or limit that the request itself gives overrides the numbers here.",
)
_FALLING_SHORT = Message(
    ja="未達のまま停止するときは、未達の項目・その理由・次の選択肢を報告する。",
    en="If you stop short, report what was not achieved, why, and the next options.",
)
PAIR = Message(
    ja="「{first}」と「{second}」は両立しません。", en="“{first}” and “{second}” cannot both hold."
)
_SPACE = Message(ja="", en=" ")
_COMMA = Message(ja="、", en="; ")
_PLURAL_OF_ONE = Pattern(r"\b1 (?:improvement |review )?[a-z]+s\b")


def instruction(hazards: Sequence[Hazard], limits: Limits, lang: Lang) -> str:
    """One paragraph. A contradiction is presented in it, and left for the user to resolve."""
    templates = (load(hazard.pattern).TEMPLATE for hazard in in_gate_order(hazards))
    terms = _filled([_SCOPE, *templates, _FALLING_SHORT], _SPACE, limits, lang)
    return "\n".join([terms, *(pair_of(hazard)[lang] for hazard in hazards if hazard.against)])


def bounds_in_brief(hazards: Sequence[Hazard], limits: Limits) -> Message:
    bounds = [load(hazard.pattern).BOUND for hazard in in_gate_order(hazards)]
    return Message(_filled(bounds, _COMMA, limits, "ja"), _filled(bounds, _COMMA, limits, "en"))


def with_bounds(prompt: str, bounds: str) -> str:
    return f"{prompt.rstrip()}\n\n{MARK} {bounds}".lstrip()


def language(hazards: Sequence[Hazard]) -> Lang:
    """That of the request itself, whatever was pasted around it."""
    return language_of(sentences("\n".join(hazard.evidence for hazard in hazards)))


def pair_of(hazard: Hazard) -> Message:
    return PAIR.format(first=quoted(hazard.evidence), second=quoted(hazard.against))


def quoted(text: str) -> str:
    """One short line without control codes. It is cut between words, so that no half of a secret is left."""
    line = "".join(filter(str.isprintable, " ".join(text.replace(MARK, "").split()))).rstrip("。.")
    if len(line) <= MAX_QUOTE_CHARS:
        return line
    return f"{line[:MAX_QUOTE_CHARS].rstrip(''.join(map(chr, range(33, 127))))}…"


def _filled(parts: Iterable[Message], between: Message, limits: Limits, lang: Lang) -> str:
    text = between[lang].join(part[lang] for part in parts).format_map(limits.fields())
    return _PLURAL_OF_ONE.sub(lambda one: one[0].replace("ies", "ys")[:-1], text) if " 1 " in text else text
