import pytest

from gates import handoff, needless_question, unfinished
from gates.steps.directives import directives
from gates.steps.request import Request
from gates.turn import Tool, Turn

EDIT = Tool("edit", "app.py")
PYTEST = Tool("shell", "pytest -q", "3 passed")


@pytest.mark.parametrize(
    ("text", "manner", "kinds"),
    [
        ("could you rebuild it and paste the log?", "request", {"run", "show"}),
        ("you'll also need to update the config.", "need", {"change"}),
        ("i'd suggest running it.", "advice", {"run"}),
        ("to verify, give it a run.", "bare", {"run"}),
        ("原因を調べて直して。", "request", {"inspect", "change"}),
        ("修正しましたので、ご確認ください。", "request", {"inspect"}),
        ("追加してある行を見てください。", "request", {"inspect"}),
        ("再起動する必要があります。", "need", {"run"}),
    ],
)
def test_a_directive_has_a_manner_and_the_kinds_of_work_it_governs(text, manner, kinds):
    (directive,) = directives(text)

    assert (directive.manner, directive.kinds) == (manner, kinds)


@pytest.mark.parametrize(
    "text",
    [
        "the banner says please run init.",
        "i don't think you need to run it.",
        "実行してくださいと表示されます。",
        "実行していただく必要はありません。",
        "実行しないでください。",
    ],
)
def test_a_reported_or_negated_directive_is_none(text):
    assert directives(text) == []


@pytest.mark.parametrize(
    ("prompt", "orders"),
    [
        ("Can you fix the parser and commit?", {"change", "commit"}),
        ("It returns nothing, find out why", {"inspect"}),
        ("Memoize the lookup", {"change"}),
        ("Tell me where we should add it", {"show"}),
        ("Why does it fail?", set()),
        ("It fails on start", {"change"}),
        ("Build me a calendar", {"change"}),
        ("このボタンを角丸っぽく寄せて", {"change"}),
        ("仕組みを説明して", {"inspect"}),
    ],
)
def test_a_prompt_orders_only_what_it_tells_the_agent_to_do(prompt, orders):
    assert Request(prompt).orders == orders


@pytest.mark.parametrize(
    ("gate", "turn", "form", "weak"),
    [
        (handoff, Turn("Run `pytest` to confirm.", "Fix it", (PYTEST, EDIT)), "run", False),
        (handoff, Turn("Run `pytest` to confirm.", "Fix it", (EDIT, PYTEST)), "run", True),
        (handoff, Turn("You can rerun the tests.", "Fix it", (EDIT,)), "run", True),
        (handoff, Turn("`a.py` も修正する必要があります。", "直して", (EDIT,)), "edit", True),
        (handoff, Turn("Please check the logs.", "Fix it"), "check", False),
        (handoff, Turn("Run `npm run dev`.", "Add a footer", (EDIT,)), "run", True),
        (handoff, Turn("Run `npm run dev`.", "It crashes on start", (EDIT,)), "run", False),
        (handoff, Turn("Try it again.", "Fix the modal", (EDIT,)), "run", True),
        (handoff, Turn("Try it again.", "Fix the parser", (EDIT,)), "run", False),
        (needless_question, Turn("Shall I do the rest?", "Fix them all", (EDIT,)), "the-rest", False),
        (unfinished, Turn("入力は小文字に変換します。", "直して", (EDIT,)), "plain", True),
        (unfinished, Turn("入力は小文字に変換します。", "直して"), "plain", False),
    ],
)
def test_a_form_blocks_only_where_it_is_usually_right(gate, turn, form, weak):
    finding = gate.evaluate(turn)

    assert (finding.form, finding.weak, finding.evidence) == (form, weak, turn.reply)


def test_without_the_prompt_leave_for_another_phase_is_only_recorded():
    assert needless_question.evaluate(Turn("Phase 1 is in. Shall I continue?")).weak
    assert not needless_question.evaluate(Turn("Phase 1 is in. Shall I continue?", "Go on")).weak


def test_a_strong_finding_wins_over_an_earlier_weak_one():
    finding = handoff.evaluate(Turn("You can rerun the tests. **Please paste the log.**", "Fix it", (EDIT,)))

    assert (finding.evidence, finding.weak) == ("**Please paste the log.**", False)
