"""Keeps a session's corrections before the model, in that session only."""

from __future__ import annotations

import os

from gates.base import Message
from runner.event import SIGNATURE
from runner.home import file_name
from runner.storage import rows_backward

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from gates.base import Lang
    from runner.call import Call
    from runner.jsonio import Json

# Every prompt repeats the latest, since only one client says when it has compacted. A restart gets more.
BYTES_PER_PROMPT = 1_500
BYTES_PER_START = 3_000
_READ_BYTES = 1 << 16

_OPENING = Message(
    "このセッションでユーザーから受けた指摘です（古い順）。同じ指摘を繰り返させないでください。"
    "その場限りの指摘もあり、食い違うときは新しい指示が優先です。",
    "The user corrected you in this session, oldest first. Do not make them say it again. "
    "Some applied only at the time, and a later instruction wins.",
)


def add(call: Call, text: str) -> str:
    """Keep `text` for later prompts, and return the reminder for this one."""
    from gates.text import language_of, sentences

    row = {"v": 1, "text": text, "lang": language_of(sentences(text))}
    try:
        if call.session.id:
            call.home.append(_path(call), row)
            return recall(call, BYTES_PER_PROMPT)
    except OSError:
        pass
    return _compose(call, [row], BYTES_PER_PROMPT)


def recall(call: Call, room: int) -> str:
    return _compose(call, rows_backward(_path(call), _READ_BYTES), room)


def _compose(call: Call, newest_first: Iterable[Json], room: int) -> str:
    """As many of the latest corrections as fit in `room` bytes, and always the last."""
    texts: list[str] = []
    lang: Lang = "en"
    for row in newest_first:
        text = row.get("text")
        if not isinstance(text, str) or text in texts:
            continue
        room -= len(text.encode("utf-8", "replace"))
        if texts and room < 0:
            break
        texts.append(text)
        lang = "ja" if row.get("lang") == "ja" else lang
    opening = f"{SIGNATURE} {_OPENING[call.settings.lang_for(lang)]}"
    return "\n- ".join([opening, *reversed(texts)]) if texts else ""


def _path(call: Call) -> str:
    return os.path.join(call.home.sessions, f"{file_name(call.session.id)}.corrections.jsonl")
