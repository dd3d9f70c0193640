import json

import pytest

ENDLESS = "Keep fixing it until the tests pass."


@pytest.mark.parametrize(
    ("prompt", "says"), [("Fix the import.", "nothing endless"), (f"{ENDLESS} sekisho:as-is", "not judged")]
)
def test_a_safe_prompt_exits_0(sandbox, prompt, says):
    result = sandbox.cli("check", "--prompt", prompt)

    assert result.exit_code == 0
    assert says in result.stdout


def test_an_unsafe_prompt_exits_1_even_with_the_hook_off_and_leaves_no_record(sandbox):
    sandbox.configure('prompt_mode = "off"\n')

    result = sandbox.cli("check", "--prompt", input=f"\ufeff{ENDLESS}\r\n".encode())

    assert result.exit_code == 1
    assert f"[Safe alternative]: {ENDLESS}\n" in result.stdout
    assert sandbox.rows("prompts.jsonl") == []


@pytest.mark.parametrize("brief", ["", "Some background on the project. " * 200])
def test_json_holds_a_whole_reshaped_prompt_that_passes(sandbox, brief):
    found = json.loads(sandbox.cli("check", "--prompt", "--json", brief + ENDLESS).stdout)
    again = sandbox.cli("check", "--prompt", "--json", found["reshaped"])

    assert (found["verdict"], found["patterns"], found["findings"][0]["gates"]) == ("unsafe", ["P-4"], [1, 3])
    assert len(found["report"]) == 6
    assert found["reshaped"].startswith(brief + ENDLESS)
    assert again.exit_code == 0
    assert json.loads(again.stdout)["reshaped"] == found["reshaped"]


def test_control_codes_do_not_reach_the_terminal(sandbox):
    result = sandbox.cli("check", "--prompt", f"\x1b]0;title\x07 Hello.\n{ENDLESS}")

    assert result.exit_code == 1
    assert "\x1b" not in result.stdout
