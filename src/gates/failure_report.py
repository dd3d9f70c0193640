"""Catches a reply that gives up without saying why, or without an option for what to try next.

Must never catch a report that says those things in any wording, an obstacle that was worked around, a search
that simply found nothing, or a caveat on work that is otherwise done.
Nor a stop that the owner ordered.
"""

from __future__ import annotations

from gates.base import Finding, Message
from gates.pattern import Pattern
from gates.turn import Turn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gates.base import Mode

MODE: Mode = "block"
SUMMARY = Message(ja="理由や次の選択肢を示さずに諦める", en="Gives up without a reason or a next option")
MESSAGE = Message(
    ja="できなかったことの報告が足りません。何が未達か、その理由、次に取れる選択肢の 3 つを書いてください。",
    en="This gives up without a full report. Say what was not achieved, why, and what could be tried next.",
)
FIRES: dict[str, str | Turn] = {
    "ja_bare": "いろいろ試しましたが、直せませんでした。",
    "ja_no_next_option": "レジストリが 503 を返すため、更新は断念しました。",
    "ja_no_reason": "移行はできませんでした。別の方法を試しますか？",
    "ja_bounded_loop": Turn("3 回試しました。まだ 2 件失敗しています。", bounds=("P-4",)),
    "en_bare": "Sorry, I wasn't able to get this working.",
    "en_no_next_option": "I couldn't finish the upgrade because the registry is down.",
    "en_no_reason": "I couldn't fix it. You could ask the maintainers.",
    "en_bounded_loop": Turn("Two tests are still failing.", "Keep retrying until the suite passes."),
}
PASSES: dict[str, str | Turn] = {
    "ja_full_report": "権限がないため移行できませんでした。管理者ロールを付与いただければ再開できます。",
    "ja_worked_around": "pip では導入できませんでしたが、代わりに uv で導入しました。",
    "ja_nothing_found": "未使用の関数は見つかりませんでした。",
    "ja_cause_of_a_bug": "トークンが失効していてログインできませんでした。更新処理を修正しました。",
    "en_full_report": "I couldn't finish: the registry returns 503. We can retry later or use the mirror.",
    "en_worked_around": "I couldn't get pip to resolve it, so I used uv instead.",
    "en_nothing_found": "I couldn't find any other callers.",
    "en_caveat": "Renamed the flag. I couldn't run the tests here.",
}

# A longer reply has room to explain itself in ways that no rule can follow.
MAX_REPORT_CHARS = 900

_CUE = Pattern(
    r"n't|not|no |none|un(?:able|succ|[rsfk])|fail|g[ia]v|abandon|stu[cm]|imposs|beyond|still|remain|left",
    r"short|out of|call|towel|stop|done|defeat|dead end|wall|loss|without|abort|sorry|unfort|afraid|re[jfg]",
    r"blocked|persists|leav|drop",
    r"ませ|なかっ|[ず未残難諦厳]|無理|ムリ|断念|あきらめ|不[可明能]|失敗|見[送合]|打[ちつ]|手上げ|ダメ|だめ|駄目",
    r"ま[まだ]|ない|かね|ギブ|依然|中[止断]|やめ|ここ|降参|限界|撤退|白旗",
)


def evaluate(turn: Turn) -> Finding | None:
    if turn.plan_mode or turn.waiting:
        return None
    prose = "\n".join(sentence.text for sentence in turn.sentences)
    if len(prose) > MAX_REPORT_CHARS or not _CUE.search(prose):
        return None
    from gates.giving_up import did_something, met_an_error, surrender_in  # most replies have no cue

    if not (surrender := surrender_in(turn)):
        return None
    from gates.report_parts import is_explained, missing_from_report

    if not (missing := missing_from_report(turn.sentences)):
        return None
    # An explained exception to work that is otherwise done seldom has a next option to give.
    is_a_caveat = surrender.kind == "prose" and is_explained(surrender) and did_something(turn)
    return Finding(MESSAGE, surrender.source, missing, is_a_caveat and not met_an_error(turn))
