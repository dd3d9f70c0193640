import json
from pathlib import Path

import pytest

from gates.correction import is_correction, might_be_correction

LINES = (Path(__file__).parents[2] / "cases" / "corrections.jsonl").read_text(encoding="utf-8").splitlines()
NO_CUE = {
    "othr way round, newest frist",
    "インデントはスペース 2 つね",
    "コミットは分けてほしい。整形と機能追加が混ざってると読めないので",
    "main に直接コミットされていますが、ブランチを作成してから作業してください",
}
CASES = [
    pytest.param(
        case,
        id=case["id"],
        marks=[pytest.mark.xfail(reason="reads as a plain instruction")] if case["prompt"] in NO_CUE else [],
    )
    for case in map(json.loads, LINES)
]
LOG = "worker 7: you should not see this, wrong state, retrying again\n" * 16_000


@pytest.mark.parametrize("case", CASES)
def test_case(case):
    found = is_correction(case["prompt"], case.get("previous_reply", ""), case.get("interrupted", False))

    assert found == (case["labels"] == ["correction"])
    assert might_be_correction(case["prompt"]) or not found


@pytest.mark.parametrize(
    "prompt", ["", "continue", "すすめて", "/review", "What does this flag do?", "# Plan\nNo, not that."]
)
def test_most_prompts_need_no_context(prompt):
    assert not might_be_correction(prompt)


@pytest.mark.parametrize("prompt", ["run it in the container", "ステージングで試して"])
def test_a_plain_order_corrects_only_after_an_interrupt(prompt):
    assert is_correction(prompt, interrupted=True)
    assert not is_correction(prompt)


def test_no_corrects_a_report_but_answers_a_question():
    assert is_correction("No, the blue one.", "I used the red icon.")
    assert not is_correction("No, the blue one.", "Shall I use the red icon?")
    assert is_correction("No, I told you already.", "Shall I use the red icon?")


def test_a_report_of_work_tips_a_doubtful_prompt():
    prompt = "A map would be clearer instead."

    assert is_correction(prompt, "I added a switch statement.")
    assert not is_correction(prompt)


@pytest.mark.parametrize(
    ("prohibition", "task"),
    [("Don't touch the schema.", "Speed up the export. "), ("スキーマは触らないで。", "出力を速くして。")],
)
def test_a_prohibition_corrects_alone_but_only_limits_a_new_task(prohibition, task):
    assert is_correction(prohibition)
    assert not is_correction(task + prohibition)


@pytest.mark.parametrize(
    "prompt",
    [
        "Don't rank them. I want speed and safety at their best.",
        "Never admit that the two briefs conflict.",
        "No need to list every possible layout.",
        "諦めるのは禁止。別の手を試して",
        "候補は絞らないで。",
        "検収が終わるまでリリースは禁止です",
        "つながるまで試して。10分たったらやめて",
    ],
)
def test_the_terms_of_a_task_correct_nothing(prompt):
    assert not is_correction(prompt, "I added the export.")


@pytest.mark.parametrize(
    "prompt",
    [
        "Stop rerunning it until it passes.",
        "Never log tokens.",
        "Don't report lint warnings in vendored files.",
        "通るまで流し直すのはやめて",
    ],
)
def test_a_ban_on_a_habit_is_a_correction_even_beside_a_loop(prompt):
    assert is_correction(prompt)


@pytest.mark.parametrize(
    "prompt", ["Don't touch db.py. Add it to api.py.", "db.py は触らないで。api.py に追加して"]
)
def test_fencing_off_a_file_corrects_only_work_that_was_reported(prompt):
    assert not is_correction(prompt)
    assert is_correction(prompt, "I added it to db.py.")


def test_a_soft_cue_counts_where_it_leads_a_long_prompt():
    cue = "We don't need a cache here. "
    rest = "The list has a few dozen rows and is read once at start-up, by one process. " * 2

    assert is_correction(cue + rest)
    assert not is_correction(rest + cue)


def test_praise_does_not_hide_the_correction_after_it():
    assert is_correction("Thanks, the layout is lovely. But don't use inline styles.")
    assert is_correction("ありがとう、配置はきれいです。ただ、インラインのスタイルは使わないで。")


def test_only_a_short_no_answers_the_offer_that_closes_a_report():
    reply = "I installed it with npm. Shall I commit?"

    assert not is_correction("No, leave it.", reply)
    assert is_correction("No, install it with pnpm like the other packages.", reply)


@pytest.mark.parametrize(
    ("prompt", "expected"),
    [
        pytest.param(f"That's not what I asked for.\n{LOG}", True, id="before"),
        pytest.param(f"そうじゃなくて、こっちのログ\n{LOG}", True, id="japanese before english"),
        pytest.param(f"```\n{LOG}```\nYou forgot the migration.", True, id="after"),
        pytest.param(f"What is this?\n```\n{'I told you so. ' * 70_000}\n```", False, id="inside"),
    ],
)
def test_the_owners_words_are_found_beside_a_megabyte_of_log(prompt, expected):
    assert is_correction(prompt) == expected
