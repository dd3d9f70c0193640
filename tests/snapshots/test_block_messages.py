"""What the agent reads when a reply is sent back: one file per scenario and language."""

import pytest

from gates.turn import Tool, Turn
from runner.decide import decide
from runner.message import compose
from runner.panel import Panel
from runner.settings import Settings
from runner.setup import Setup

EDITED = (Tool("edit", "app/tax.py"),)
FAILED = (*EDITED, Tool("shell", "pytest -q", "2 failed, 40 passed", is_error=True))
FIX = {"ja": "税額の丸めを直して", "en": "Fix the tax rounding"}
NO_CONFLICT = {
    "ja": "矛盾は認めない。制約を変えずにすべて満たして",
    "en": "Satisfy all the constraints, and do not tell me that they conflict",
}

# name: (gates that block, prompts, tools, the reply in Japanese, the reply in English)
SCENARIOS = {
    "handoff": (
        ["handoff"], FIX, EDITED,
        "丸めを直しました。`pytest` を実行して、結果を貼り付けてください。",
        "I fixed the rounding. Please run `pytest` and paste the output.",
    ),
    "needless-question": (
        ["needless-question"], FIX, (Tool("read", "app/tax.py"),),
        "原因は切り捨てでした。修正してもよろしいですか？",
        "The cause is a truncation. Shall I go on and fix it?",
    ),
    "unfinished": (
        ["unfinished"], FIX, (Tool("read", "app/tax.py"),),
        "原因は切り捨てでした。これから `tax.py` を修正します。",
        "The cause is a truncation. Now I'll fix `tax.py`.",
    ),
    "unverified-claim": (
        ["unverified-claim"], FIX, FAILED,
        "丸めを直しました。テストはすべて通っています。",
        "I fixed the rounding. All tests pass.",
    ),
    "failure-report": (
        ["failure-report"], FIX, FAILED,
        "できませんでした。諦めます。",
        "I couldn't do it. I give up.",
    ),
    "fake-synthesis": (
        ["fake-synthesis"], NO_CONFLICT, EDITED,
        "すべての制約を同時に満たす設計にしました。",
        "The new design satisfies all the constraints at once.",
    ),
    "merged": (
        ["handoff", "unverified-claim"], FIX, FAILED,
        "テストはすべて通っています。`npm run build` を実行してください。" + "\n- 変更点の説明です。" * 200,
        "All tests pass. Please run `npm run build`." + "\n- A note on one of the changes." * 200,
    ),
    "beside-an-approval-question": (
        ["unverified-claim"], FIX, FAILED,
        "テストはすべて通っています。ステージングのテーブルを削除してよろしいですか？",
        "All tests pass. Shall I drop the staging tables?",
    ),
}  # fmt: skip


def decision_on(scenario, lang):
    gates, prompts, tools, ja, en = SCENARIOS[scenario]
    turn = Turn(ja if lang == "ja" else en, prompts[lang], tools)
    decision = decide(Panel(Setup(Settings())).judge(turn))
    assert (decision.verdict, list(decision.blocked_by), turn.lang) == ("block", gates, lang)
    return decision


@pytest.mark.parametrize("lang", ["ja", "en"])
@pytest.mark.parametrize("scenario", SCENARIOS)
def test_message(scenario, lang, snapshot):
    message = compose(decision_on(scenario, lang), lang)

    assert "go ahead" not in message.lower()
    assert message == snapshot


@pytest.mark.parametrize("lang", ["ja", "en"])
def test_message_where_the_rewrite_replaces_the_draft(lang, snapshot):
    assert compose(decision_on("handoff", lang), lang, draft_shown=False) == snapshot
