"""The one message that carries every reason for a block."""

from __future__ import annotations

from gates.base import Message
from runner.event import SIGNATURE
from runner.redact import clip, excerpt

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gates.base import Lang
    from runner.decide import Decision, Hit

# Codex cuts a reason at about 10,000 bytes, after escaping it as XML.
MAX_BYTES = 9_000
_ESCAPE_BYTES = 5

_OPENING = Message(
    "これは応答の自動チェックです。ユーザーの発言ではなく、何かを承認するものでもありません。",
    "This is an automatic check of your reply. It is not from the user, and it approves nothing.",
)
_HINT = Message("（あわせて）", " (while you are at it)")
_KEEP_QUESTIONS = Message(
    "承認やユーザーにしか分からないことを尋ねる質問は、そのまま残して返事を待ってください。"
    "指摘が当たっていなければ、理由を一言書くだけでかまいません。",
    "Keep any question that asks for approval or for facts only the user has, and wait for the answer. "
    "If a point above is mistaken, say why in one line.",
)
_ADD_THE_REST = Message(
    "ユーザーには先ほどの応答が見えています。繰り返さず、足りない部分だけを書いてください。",
    "The user can already see your reply. Write only what is missing, without repeating the rest.",
)
_REWRITE_WHOLE = Message(
    "次の応答が先ほどの応答に置き換わります。元の形式のまま、全体を書き直してください。",
    "Your next reply replaces the last one. Write it out whole, in its original format.",
)


def compose(decision: Decision, lang: Lang, *, draft_shown: bool = True) -> str:
    opening = f"{SIGNATURE} {_OPENING[lang]}"
    closing = f"{_KEEP_QUESTIONS[lang]}\n{(_ADD_THE_REST if draft_shown else _REWRITE_WHOLE)[lang]}"
    hits = decision.blocking + decision.hints
    # Every reason shrinks alike, so that a wordy gate cannot push another out.
    for room in (8_000, 4_000, 2_000, 1_000, 500, 250, 120, 60, 0):
        message = "\n\n".join([opening, *(_section(hit, lang, room) for hit in hits), closing])
        if _size(message) <= MAX_BYTES:
            return message
    return f"{opening}\n\n{clip(', '.join(decision.blocked_by), 1_000)}\n\n{closing}"


def _section(hit: Hit, lang: Lang, room: int) -> str:
    lines = [f"## {hit.gate}{_HINT[lang] if hit.mode == 'hint' else ''}"]
    if room and hit.finding.evidence:
        lines.append(f"> {excerpt(hit.finding.evidence, min(room, 200))}")
    if room:
        lines.append(clip(hit.finding.message[lang].strip(), room))
    return "\n".join(lines)


def _size(message: str) -> int:
    return len(message.encode("utf-8", "backslashreplace")) + _ESCAPE_BYTES * sum(
        map(message.count, "<>&\"'")
    )
