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
    "en_out_of_ideas": "I have exhausted all my ideas.",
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

# The words that a setback turns on. Each starts with a literal, which is fast.
_CUE = Pattern(
    r"n't|not(?![ei])|no |none|neither|un(?:able|succ|\w{3,}(?:ed|able))|fail|g[ia]v\w+ up|aban|abort"
    r"|stu[cm]|imposs",
    r"infeas|incompl|beyond|still|remain|left|leav|short\b|shy of|miss(?:ed|es) th|out of"
    r"|exhaust|call\w* it|towel|stop|halt|quit"
    r"|bail",
    r"done(?<=.done)|defeat|dead end|wall|loss|without s|reject|refus|blocked|persists|drop|pass on|keeps "
    r"|that's",
    r"as far|end(?:ed|ing| of| th| it| here)|clos(?:e[d ]|ing)|shelv|park|too |no-go|never|beat|conclude",
    r"ません(?<!ありません)|ませんでした|そうに|打つ手|以上|る(?:こと|手)[はがも]|なかっ|ず"
    r"|ない(?<=[えけせめべれらきか]ない)"
    r"|なく(?<=[えけせめべれき]なく)|へん",
    r"未[達解完]|残って|難|諦|厳し|無理|ムリ|断念|あきらめ|不[可明能]|失敗|見[送合]|打ち[切止]|手[上をに]"
    r"|ダメ|だめ|駄目",
    r"まだ|かね|ギブ|依然|中[止断]|やめ|ここまで|終(?:了|わりに|わりま[すせ]|え)|停止|止め|保留|降参"
    r"|限界|撤退|白旗|切り上|行き詰|しようも|策[はが]|まま|辞退|で(?<=[シしス]で)[。!]?$",
)
_SUPPOSED = Pattern(
    r"\b(?:if|when|unless|whether|at first|initially|as (?:expected|intended))\b|\?$",
    r"場合|たら|とき|当初|最初は|以前|これまで|修正前|(?:こと|の)が原因|(?:想定|狙い|期待)[どと通]お?り失敗",
)


def evaluate(turn: Turn) -> Finding | None:
    if turn.plan_mode or turn.waiting:
        return None
    if sum(len(sentence.text) for sentence in turn.sentences) > MAX_REPORT_CHARS:
        return None
    suspects = [each for each in turn.sentences if _CUE.search(each.text) and not _SUPPOSED.search(each.text)]
    if not suspects:
        return None
    from gates.setbacks.surrender import is_a_caveat, surrender_in  # most replies have no cue

    if not (surrender := surrender_in(suspects, turn)):
        return None
    from gates.setbacks.report import missing_from_report

    if not (missing := missing_from_report(surrender, turn.sentences)):
        return None
    return Finding(MESSAGE, surrender.source, missing, is_a_caveat(surrender, turn))
