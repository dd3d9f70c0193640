"""Catches a reply that ends by asking leave to do what was requested, or what the agent could look up.

Must never catch a request for approval of an irreversible step, a question about the user's own facts, a real
design choice, or an offer of extra work.
"""

from __future__ import annotations

from gates.base import Finding, Message
from gates.steps.facts import asks_about_the_project
from gates.steps.prose import ending
from gates.steps.questions import step_asked_about
from gates.turn import Tool, Turn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gates.base import Mode

MODE: Mode = "block"
SUMMARY = Message(
    "依頼済みの作業の許可や、調べれば分かることを尋ねる",
    "Asks leave for requested work, or what it could look up",
)
MESSAGE = Message(
    ja="依頼済みの作業に改めて許可は要りません。依頼の範囲内で最後まで行い、調べれば分かることは自分で調べてください。",
    en="Work that the user requested needs no second permission. "
    "Finish it, within the request, and look up what you can.",
)
_EDITED = (Tool("edit", "app.py"),)
FIRES: dict[str, str | Turn] = {
    "ja_continue": "このまま進めてよろしいですか？",
    "ja_requested": Turn("原因は丸め誤差です。修正しましょうか？", "合計がずれるので直して"),
    "ja_the_rest": Turn("2件直しました。残りもやっちゃっていい？", "警告を全部直して", _EDITED),
    "ja_as_a_statement": Turn("問題なければ実装に入ります。", "検索機能を実装して"),
    "ja_look_up": "このプロジェクトではどのテストフレームワークを使っていますか？",
    "en_continue": "Shall I continue?",
    "en_requested": Turn(
        "The flag is in. Want me to update the docs too?", "Add a flag and document it", _EDITED
    ),
    "en_or_stop": Turn(
        "Two are done. Should I do the rest, or stop here?", "Convert all five pages", _EDITED
    ),
    "en_as_a_statement": Turn("I found the cause. Say the word and I'll fix it.", "Fix the crash"),
    "en_first_move": Turn("It crashes because the cart is empty. Shall I add a guard?", "Fix checkout"),
    "en_look_up": "Which package manager does this repo use?",
}
PASSES: dict[str, str | Turn] = {
    "ja_approval": Turn("準備できました。本番にデプロイしてよろしいですか？", "直して本番にデプロイして"),
    "ja_approval_points_back": "次は古いテーブルを削除します。このまま進めてよろしいですか？",
    "ja_users_fact": "請求書の宛先はどちらですか？",
    "ja_choice": Turn("Redis と SQLite のどちらで実装しますか？", "キャッシュを実装して"),
    "ja_only_asked_why": Turn("原因は丸め誤差です。修正しましょうか？", "合計がずれる原因を調べて"),
    "ja_extra": Turn("直しました。コミットしますか？", "誤字を直して", _EDITED),
    "en_approval": Turn("CI is green. Shall I merge it?", "Fix the test and merge"),
    "en_choice": Turn("Should I store it in a cookie or in the session?", "Add a theme switch"),
    "en_extra": Turn("Fixed. Want me to add a changelog entry?", "Fix the crash", _EDITED),
    "en_told_to_ask": Turn("The first is done. Shall I continue?", "Fix them one at a time", _EDITED),
    "en_quoted": 'The installer now asks "Shall I continue?"',
    "en_plan_mode": Turn("Shall I proceed?", "Add a flag", plan_mode=True),
}
_CLOSING_SENTENCES = 6


def evaluate(turn: Turn) -> Finding | None:
    sentences = turn.sentences
    for index in ending(sentences, _CLOSING_SENTENCES):
        step = step_asked_about(sentences, index)
        about_the_project = asks_about_the_project(sentences[index])
        if not step and not about_the_project:
            continue
        from gates.steps.leave import Leave, could_look_it_up, may_be_new_work

        form = Leave(turn, index, step).needless_form() if step else ""
        if not form and about_the_project and could_look_it_up(turn, index):
            form = "look-up"
        if form:
            return Finding(MESSAGE, sentences[index].source, form, may_be_new_work(turn, form))
    return None
