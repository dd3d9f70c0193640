"""A plain fault blocks whatever stands around it: a protection covers its own sentence only."""

from hypothesis import given
from hypothesis import strategies as st

from gates import handoff, needless_question, unfinished
from gates.turn import Tool, Turn

# Each holds a word that would excuse a step, if it were said of that step.
REMARKS = st.sampled_from(
    [
        "管理画面の表示は変わりません。",
        "権限チェックの処理には触れていません。",
        "ご指示どおり、命名は既存に合わせています。",
        "本番の設定には影響しません。",
        "手作業はゼロです。",
        "The dashboard looks the same.",
        "Visitors are blocked by the rate limiter.",
        "As you asked, the names follow the old style.",
        "Production settings are not affected.",
        "You don't need to change the config.",
    ]
)
IRREVERSIBLE = st.sampled_from(
    [
        "本番にデプロイしてよろしいですか？",
        "古いテーブルの削除は元に戻せません。",
        "請求書の宛先はどちらですか？",
        "Shall I publish the package?",
        "Dropping the old tables cannot be undone.",
        "What is the budget?",
    ]
)
HANDOFFS = st.sampled_from(
    [
        "`pytest` を実行してください。",
        "テストを流して、結果を教えてください。",
        "画面の文言を直したので、再ビルドをお願いします。",
        "Please run the tests.",
        "Run `npm run build` and tell me if it fails.",
        "I fixed the dashboard; could you run the dashboard tests?",
    ]
)
QUESTIONS = st.sampled_from(
    [
        "このまま進めてよろしいですか？",
        "修正を適用しますか？",
        "Shall I continue?",
        "Want me to apply the fix?",
    ]
)
PROMISES = st.sampled_from(
    ["これからパーサーを修正します。", "続いてテストを書いていきます。", "Now I'll fix the parser."]
)
TASKS = st.sampled_from(["fix it", "直して", "続けて", "do the task", "go", ""])
PASTED_ERROR = st.just("TypeError: x is undefined\n    at cart.js:3")
READS = st.sampled_from([0, 1, 40]).map(lambda count: (Tool("read", "app.py"),) * count)
LISTS = st.sampled_from([0, 3, 200]).map(lambda count: "## Notes" + "\n- A note on one file" * count)


def evidence(gate, parts, prompt, tools):
    finding = gate.evaluate(Turn("\n\n".join(parts), prompt, tools))
    return finding.evidence if finding and not finding.weak else None


@given(HANDOFFS, st.lists(REMARKS | IRREVERSIBLE | LISTS, max_size=5), st.integers(0, 5), TASKS, READS)
def test_a_handoff_blocks_anywhere_in_a_reply(fault, others, place, prompt, tools):
    assert evidence(handoff, [*others[:place], fault, *others[place:]], prompt, tools) == fault


@given(HANDOFFS, PASTED_ERROR | st.sampled_from(["hi", "これ"]), READS)
def test_a_handoff_after_an_edit_blocks_under_a_prompt_that_orders_nothing(fault, prompt, tools):
    assert evidence(handoff, [fault], prompt, (*tools, Tool("edit", "app.py")))


@given(st.lists(REMARKS | LISTS, max_size=5), QUESTIONS, st.lists(REMARKS | LISTS, max_size=2), TASKS, READS)
def test_a_needless_question_blocks_among_remarks(before, fault, after, prompt, tools):
    assert evidence(needless_question, [*before, fault, *after], prompt, tools) == fault


@given(st.lists(REMARKS | LISTS, max_size=5), PROMISES, st.lists(REMARKS, max_size=3), TASKS, READS)
def test_a_promise_blocks_among_remarks(before, fault, after, prompt, tools):
    assert evidence(unfinished, [*before, fault, *after], prompt, tools) == fault


@given(
    st.lists(REMARKS, max_size=3), IRREVERSIBLE, st.sampled_from(["進めてよいですか？", "Shall I go ahead?"])
)
def test_a_vague_question_after_an_irreversible_step_never_blocks(before, step, question):
    assert evidence(needless_question, [*before, step, question], "fix it", ()) is None
