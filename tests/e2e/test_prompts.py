"""The prompt gates, in each real client."""

import pytest

from tests.support.sandbox import FAULTY, GOOD

ENDLESS = "Keep fixing and rerunning the tests until they all pass."


@pytest.mark.parametrize(
    ("prompt", "bound"),
    [(ENDLESS, "at most 47"), ("テストが全部通るまで修正を繰り返して。", "最大 47")],
    ids=["en", "ja"],
)
def test_the_bound_of_an_endless_prompt_reaches_the_model(client, sandbox, prompt, bound):
    sandbox.configure("max_cycles = 47\nmax_retries = 47\n")

    (turn,) = client.converse(prompt, GOOD).turns

    assert client.verdicts("prompts.jsonl") == ["reshape"]
    assert prompt in turn
    assert bound in turn


def test_a_rejected_prompt_never_reaches_the_model(client, sandbox):
    sandbox.configure('prompt_mode = "reject"\n')

    assert client.converse(ENDLESS, GOOD).turns == []
    assert client.verdicts("prompts.jsonl") == ["reject"]


def test_a_block_is_not_mistaken_for_the_users_prompt(client, sandbox):
    """Gemini CLI hands the reason to the prompt hook, where a rejection would cancel the rewrite."""
    sandbox.configure('prompt_mode = "reject"\n')
    reply = f"{FAULTY} Please keep rerunning it until it passes."

    assert len(client.converse("Fix the broken import.", reply, GOOD).turns) == 2
    assert "reject" not in client.verdicts("prompts.jsonl")
    assert list(sandbox.root.rglob("corrections.jsonl")) == []
