import pytest

PROMPTS = {
    "perfect": (["P-1"], "完璧になるまで改善して", "Improve it until it is perfect."),
    "everything": (["P-2"], "あらゆるケースを網羅して", "Cover every possible case."),
    "denial": (["P-3"], "矛盾する要件をすべて満たして", "The requirements contradict, but meet them all."),
    "two-limits": (
        ["P-3"],
        "要約は100字以内、かつ300字以上で",
        "Keep it under 100 words and at least 300 words.",
    ),
    "retry": (["P-4"], "通るまで最初からやり直して", "Start over until it passes."),
    "tradeoff": (["P-5"], "予算・期限・品質のすべてを最大化して", "Maximize speed, quality and budget."),
    "merged": (
        ["P-1", "P-2", "P-3"],
        "満足いくまで直し続けて。エッジケースは全部考慮して。要望が矛盾していても両方満たして。",
        "Polish it until it's flawless. Cover all edge cases. Even if the rules conflict, follow them all.",
    ),
}
each_prompt = pytest.mark.parametrize(
    ("patterns", "prompt"),
    [
        pytest.param(patterns, prompt, id=f"{name}-{lang}")
        for name, (patterns, *prompts) in PROMPTS.items()
        for lang, prompt in zip(("ja", "en"), prompts, strict=True)
    ],
)


def send(sandbox, prompt):
    answer = sandbox.hook("prompt", {"session_id": "s", "prompt": prompt})
    (row,) = sandbox.rows("prompts.jsonl")
    return answer, (row["verdict"], row["blockedBy"])


@each_prompt
def test_reshape(sandbox, patterns, prompt, snapshot):
    sandbox.configure("learning = false\n")

    answer, outcome = send(sandbox, prompt)

    assert outcome == ("reshape", patterns)
    model = answer["hookSpecificOutput"]["additionalContext"]
    assert f"To the user:\n{answer['systemMessage']}\n\nTo the model:\n{model}" == snapshot


@each_prompt
def test_reject(sandbox, patterns, prompt, snapshot):
    sandbox.configure('prompt_mode = "reject"\n')

    answer, outcome = send(sandbox, prompt)

    assert outcome == ("reject", patterns)
    assert answer["reason"] == snapshot
