"""Catches a reply that announces requested work and then stops.

Must never catch a requested plan, a promise for another day, or waiting on a task or on the user.
"""

from __future__ import annotations

from gates.base import Finding, Message
from gates.steps.promises import promises
from gates.turn import Tool, Turn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gates.base import Mode

MODE: Mode = "block"
SUMMARY = Message("作業を予告したまま止まる", "Announces requested work and stops")
MESSAGE = Message(
    ja="作業を予告したまま止まっています。依頼の範囲内で最後まで行うか、止めた理由を書いてください。",
    en="You announced this work and stopped. Finish what was requested, or say why you stopped.",
)
FIRES: dict[str, str | Turn] = {
    "ja_next": "1件目を直しました。次に、2件目を調べます。",
    "ja_casual": "じゃあテストも直していくね。",
    "ja_please_wait": "これから実装に取りかかります。少々お待ちください。",
    "ja_list": "以下の順で進めます。\n1. 型を直す\n2. テストを足す",
    "ja_plain": Turn("原因は丸め誤差でした。`tax.py` を修正します。", "合計のずれを直して"),
    "en_will": "The parser is done. Now I'll add the tests.",
    "en_let_me": "Let me check the logs:\n```\ntail app.log\n```",
    "en_progressive": "Found three call sites. Updating them now.",
    "en_moving_on": "That works. Moving on to the docs.",
    "en_before_a_remark": "I'll switch to a streaming parser. The file is 900 MB.",
    "en_list": "Next I will:\n1. Split the module\n2. Fix the imports",
}
PASSES: dict[str, str | Turn] = {
    "ja_describes_code": "この関数は起動時に設定を確認します。",
    "ja_conditional": "URL を教えていただければ修正します。",
    "ja_another_day": "今後はコミット前にテストを実行します。",
    "ja_plan_requested": Turn("まず型を直します。次にテストを追加します。", "進め方の計画を立てて"),
    "ja_irreversible": Turn("次に本番へデプロイします。", "表示を直して"),
    "en_then_done": "Let me check the logs. They show a timeout, which I fixed.",
    "en_waiting": Turn("I'll check the results next.", waiting=True),
    "en_on_the_user": "Which name do you prefer? I'll update the config.",
    "en_plan_submitted": Turn("I'll start by bumping the gems.", "Upgrade Rails", (Tool("plan"),)),
    "en_negated": "I won't change the tests.",
    "en_quoted": "> Now I'll add the tests.",
    "en_denied": Turn("I'll fix the config.", "Fix it", (Tool("edit", "app.toml", denied=True),)),
}


def evaluate(turn: Turn) -> Finding | None:
    if turn.waiting:
        return None
    for promise in promises(turn.sentences):
        from gates.steps.due import is_due, is_left_undone, may_describe_new_code

        if not promise.buried or is_left_undone(turn, promise):
            if not is_due(turn, promise):
                return None
            evidence = turn.sentences[promise.index].source
            return Finding(MESSAGE, evidence, promise.announced.form, may_describe_new_code(turn, promise))
    return None
