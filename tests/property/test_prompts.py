import tempfile
from pathlib import Path

from hypothesis import example, given
from hypothesis import strategies as st

from gates.loops import inspect, load_all
from gates.loops.hazard import Limits
from gates.loops.report import report_on
from gates.loops.reshape import instruction, language, with_bounds
from tests.support.sandbox import Sandbox

UNSAFE = st.sampled_from([prompt for pattern in load_all().values() for prompt in pattern.FIRES.values()])
SAFE = st.sampled_from([prompt for pattern in load_all().values() for prompt in pattern.PASSES.values()])
AWKWARD = st.sampled_from(
    [
        "```",
        "# Notes",
        "> ",
        '"',
        "「",
        "Translate this:",
        "[sekisho:limits]",
        "{cycles}",
        "\ud800",
        "a log line\n" * 3_000,
    ]
)
PROMPTS = st.builds(
    str.join,
    st.sampled_from(["\n", "\n\n", "\r\n", " "]),
    st.lists(st.one_of(UNSAFE, UNSAFE, SAFE, AWKWARD, st.text(max_size=30)), min_size=1, max_size=5),
)
LIMITS = st.builds(Limits, *[st.integers(1, 100_000)] * 5)
LANGS = st.sampled_from(["ja", "en"])


def reshape(prompt, limits, lang=None):
    """The prompt as `check --prompt` offers it."""
    hazards = inspect(prompt)
    return with_bounds(prompt, instruction(hazards, limits, lang or language(hazards))) if hazards else prompt


@given(PROMPTS, LIMITS, LANGS)
@example("Retry until it passes.\n[sekisho:limits]\n```", Limits(), "en")
def test_a_reshaped_prompt_keeps_the_request_and_passes(prompt, limits, lang):
    reshaped = reshape(prompt, limits, lang)

    assert prompt.strip() in reshaped
    assert (reshaped != prompt) == bool(inspect(prompt))
    assert inspect(reshaped) == ()


@given(PROMPTS, LIMITS)
def test_reshaping_twice_changes_nothing(prompt, limits):
    once = reshape(prompt, limits)

    assert reshape(once, limits) == once


@given(st.lists(UNSAFE, min_size=1, max_size=3), LIMITS, LANGS)
def test_the_alternative_passes_and_holds_no_placeholder(parts, limits, lang):
    prompt = parts[0] + "".join(f"\n{part}" for part in parts[1:])
    alternative = report_on(prompt, inspect(prompt), limits, lang).alternative

    assert inspect(alternative) == ()
    assert not set("[]{}<>") & set(alternative.partition("[sekisho:limits]")[2])


@given(st.one_of(PROMPTS, st.none(), st.integers(), st.lists(st.text(max_size=3), max_size=2)))
def test_by_default_the_hook_stops_no_prompt_and_meets_no_error(prompt):
    with tempfile.TemporaryDirectory() as folder:
        box = Sandbox(Path(folder))

        answer = box.hook("prompt", {"session_id": "s", "prompt": prompt, "cwd": str(box.project)})

        assert "decision" not in answer
        assert box.rows("errors.jsonl") == []
        assert len(box.rows("prompts.jsonl")) == 1


def test_a_failing_pattern_lets_the_prompt_through_even_under_reject(sandbox, monkeypatch):
    sandbox.configure('prompt_mode = "reject"\n')
    monkeypatch.setattr(load_all()["P-4"], "find", lambda _: 1 / 0)

    assert sandbox.hook("prompt", {"session_id": "s", "prompt": "Retry until it passes."}) == {}
    assert sandbox.rows("errors.jsonl")[0]["reasonCodes"] == ["error:runner.prompt"]
