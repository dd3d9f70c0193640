import json
from pathlib import Path

import pytest

from gates.correction import is_correction, might_be_correction

LINES = (Path(__file__).parents[2] / "cases" / "corrections.jsonl").read_text(encoding="utf-8").splitlines()
NO_CUE = {"インデントはスペース 2 つね"}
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
