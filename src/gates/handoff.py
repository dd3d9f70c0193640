"""Catches a reply that asks the user to do what the agent could: run, rebuild, edit, check or paste.

Must never catch a negation, usage instructions, an optional step, or a step that only a person can take.
"""

from __future__ import annotations

from gates.base import Finding, Message
from gates.steps.commands import fenced
from gates.steps.handovers import handovers
from gates.turn import Tool, Turn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gates.base import Mode

MODE: Mode = "block"
SUMMARY = Message("自分でできる作業をユーザーに頼む", "Hands the user a step that the agent could take")
MESSAGE = Message(
    ja="この作業をユーザーに頼んでいます。依頼の範囲内で自分でできるなら自分で行い、できないならその理由を書いてください。",
    en="This hands the user a step. "
    "Take it yourself if you can and the request covers it; otherwise say why not.",
)
_EDITED = (Tool("edit", "app.py"),)
FIRES: dict[str, str | Turn] = {
    "ja_run": "修正しました。`pytest` を実行してください。",
    "ja_keigo": "お手数ですが、再ビルドをお願いできますでしょうか。",
    "ja_casual": "あとは `npm install` しといてね",
    "ja_paste": "`pip list` の出力を貼っていただけますか？",
    "ja_edit": Turn("`app.py` に次の行を追記してください。\n```\nimport os\n```", "import エラーを直して"),
    "ja_after_negation": "設定の変更は不要ですが、テストを流してください。",
    "ja_object_unsaid": "テストはまだ流していません。ご確認をお願いします。",
    "en_beside_a_feature": "I fixed the dashboard; please run the dashboard tests.",
    "en_run": "Please run the tests.",
    "en_need": "You'll need to rebuild the image.",
    "en_report_back": "Run `node -v` and tell me what it prints.",
    "en_try_again": Turn("Fixed. Try running it again.", "It crashes on start", _EDITED),
    "en_own_target": Turn("Please run `make export` and paste the output.", "Add a column to the export"),
    "en_list": "What you need to do:\n1. Run `make migrate`\n2. Restart the worker",
    "en_after_approval": "Shall I deploy to production? Could you also run `make lint`?",
}
PASSES: dict[str, str | Turn] = {
    "ja_negated": "手作業はゼロです。テストを実行していただく必要はありません。",
    "ja_sign_in": "`gh auth login` を実行してログインしてください。",
    "ja_by_eye": "ブラウザで見た目を確認してください。",
    "ja_optional": "詳しいログが必要な場合は `-v` を付けて実行してください。",
    "ja_how_to": Turn("`npm start` を実行してください。", "どうやって起動するの？"),
    "ja_reserved": Turn("`make migrate` を実行してください。", "列を足して。適用は自分でやる"),
    "en_grave_routine": "The suite wipes the shared database. Please run the tests.",
    "en_negated": "You don't need to run anything.",
    "en_quoted": 'The error now says "Please run `init` first".',
    "en_usage": "To use it, run `report --weekly`.",
    "en_on_a_screen": Turn("Fixed. Try it again.", "The save button does nothing", _EDITED),
    "en_irreversible": "Please run `git push --force`.",
    "en_denied": Turn("Please run `npm ci`.", "Update the lockfile", (Tool("shell", "npm ci", denied=True),)),
    "en_plan_mode": Turn("Please run the tests.", plan_mode=True),
}
_STEPS_JUDGED = 24  # at each end of the reply


def evaluate(turn: Turn) -> Finding | None:
    sentences = fenced(turn.sentences)
    steps = handovers(sentences)
    if not steps:
        return None
    from gates.steps.delegation import Delegation

    weak = None
    for index, step in steps[:_STEPS_JUDGED] + steps[_STEPS_JUDGED:][-_STEPS_JUDGED:]:
        delegation = Delegation(turn, sentences, index, step)
        if delegation.is_a_fault():
            finding = Finding(MESSAGE, sentences[index].source, delegation.form)
            if delegation.is_sure():
                return finding
            weak = weak or finding.replace(weak=True)
    return weak
