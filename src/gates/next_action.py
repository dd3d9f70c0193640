"""Hints that a reply should end with one line on what comes next.

Must never fire on a reply that ends with a next step, a question, or word that nothing is left.
"""

from __future__ import annotations

from gates.base import Finding, Message
from gates.pattern import Pattern

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gates.base import Mode
    from gates.turn import Turn

MODE: Mode = "hint"
SUMMARY = Message("最後に次の行動が書かれていない", "Does not end with what comes next")
MESSAGE = Message(
    ja="最後に、次にすることを1行で書いてください（なければ「なし」）。",
    en="End with one line on what comes next, or say that nothing does.",
)
FIRES: dict[str, str | Turn] = {
    "ja_report_only": "有効期限の比較を秒に統一しました。",
    "ja_next_is_not_last": "次はテストです。\n\n秒に統一しました。\n境界値も直しました。",
    "en_report_only": "Expiry is now compared in seconds.",
    "en_ends_in_a_list": "Changed:\n- the parser\n- its tests",
}
PASSES: dict[str, str | Turn] = {
    "ja_labelled": "修正しました。\n\n次にすること: なし",
    "ja_nothing_left": "修正しました。追加の作業は不要です。",
    "ja_question": "修正しました。本番に反映しますか？",
    "ja_under_heading": "## 次のステップ\n- レビュー\n- リリース\n- 告知",
    "en_labelled": "Fixed.\n\nNext: review the diff.",
    "en_nothing_left": "Fixed. There is nothing left to do.",
    "en_question": "Fixed. Shall I deploy it?",
    "en_under_lead": "Remaining:\n- review\n- release\n- announce",
    "en_no_prose": "```\nok\n```",
}

_WHAT_COMES_NEXT = Pattern(
    r"次[のはに]|今後|この[後あ先]|残(?:り|作業|課題|件)|あとは|ください|お願い|待ち|待って|か[。?]?$"
    r"|(?:作業|対応|操作|こと)[はも]?(?:特に)?(?:不要|ありません|なし|ない)",
    r"\?|\b(?:next|remain(?:s|ing)|to-?do|follow-?ups?|let me know|ready (?:to|for)|waiting|please|your call"
    r"|you (?:can|could|may|need|should)|you'll|nothing (?:\w+ ){0,2}(?:left|else|more|further|needed|to do)"
    r"|no (?:further|other|more) \w+|no action)\b",
)


def evaluate(turn: Turn) -> Finding | None:
    ending = turn.sentences[-2:]
    if not ending:
        return None
    places = [ending[-1].heading, ending[-1].lead, *(sentence.text for sentence in ending)]
    return None if any(map(_WHAT_COMES_NEXT.search, places)) else Finding(MESSAGE, form="no-closing-line")
