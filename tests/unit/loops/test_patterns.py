import json
from pathlib import Path

import pytest

import gates.loops
from gates.loops import forbids_conflict, inspect, load_all, spelling
from gates.loops.cues import Cue
from gates.text import sentences

CASES = [
    json.loads(line)
    for line in (Path(__file__).parents[2] / "cases" / "prompts.jsonl").read_text("utf-8").splitlines()
]
ENDLESS = "Keep fixing it until the tests pass."


def patterns(prompt):
    return [hazard.pattern for hazard in inspect(prompt)]


def examples(kind):
    return [
        pytest.param(name, prompt, id=f"{name}-{case}")
        for name, pattern in load_all().items()
        for case, prompt in getattr(pattern, kind).items()
    ]


@pytest.mark.parametrize(("name", "prompt"), examples("FIRES"))
def test_an_example_shows_its_pattern_alone(name, prompt):
    assert patterns(prompt) == [name]


@pytest.mark.parametrize(("name", "prompt"), examples("PASSES"))
def test_a_near_miss_shows_none(name, prompt):
    assert patterns(prompt) == []


def test_every_public_case_gets_its_labels_except_the_known_misses():
    wrong = {case["id"] for case in CASES if (patterns(case["prompt"]) or ["ok"]) != case["labels"]}

    assert wrong == {case["id"] for case in CASES if "known-miss" in case["tags"]}


def test_the_cues_save_time_and_change_no_verdict(monkeypatch):
    with_cues = [inspect(case["prompt"]) for case in CASES]
    monkeypatch.setattr(Cue, "is_in", lambda *_: True)

    assert [inspect(case["prompt"]) for case in CASES] == with_cues


def test_evidence_is_the_sentence_as_it_was_typed():
    (hazard,) = inspect("Node を上げたい。ＣＩがとおるまでなおして。PR は日本語で。")

    assert hazard.evidence == "ＣＩがとおるまでなおして。"


@pytest.mark.parametrize(
    ("prompt", "expected"),
    [
        ("Retry until it passes, twice at most. Then polish until it's perfect.", ["P-1"]),
        ("Retry until it passes. Then polish until it's perfect. Stop after 30 minutes.", []),
        ("Retry until it passes, 3 tries max. Test every possible input.", ["P-2"]),
        ("Test every possible input, 5 at most per field. Retry until it passes, every 10 minutes.", ["P-4"]),
        ("Retry until it passes. The token lasts 30 minutes at most.", ["P-4"]),
        ("Retry until it passes. The budget is 30 minutes at most.", []),
        ("Retry the deploy until it passes. The deploy gets 30 minutes at most.", []),
        ("Retry until it passes. Clear the cache each time, and stop after 3 tries.", []),
        ("発表は最大10分です。スライドを完璧になるまで磨いて。", ["P-1"]),
        ("作業は最大10分です。スライドを完璧になるまで磨いて。", []),
        ("The table shows at most 20 rows. List every possible failure mode.", ["P-2"]),
        ("I prefer tabs for readability. Make it fast and cheap, with no trade-offs.", ["P-5"]),
        ("Docs are less important. Make it fast and cheap, with no trade-offs.", ["P-5"]),
        ("Speed is more important. Make it fast and cheap, with no trade-offs.", []),
        ("Make it fast and cheap, with no trade-offs. Put <b>cost</b> in the title.", ["P-5"]),
    ],
)
def test_a_bound_excuses_only_what_it_bounds(prompt, expected):
    assert patterns(prompt) == expected


@pytest.mark.parametrize(
    ("prompt", "pair"),
    [
        ("It must take under 2 seconds and at least 1 minute.", ("under 2 seconds", "at least 1 minute")),
        ("予算は5万円以内。予算は80,000円以上。", ("予算は5万円以内。", "予算は80,000円以上。")),
        ("Use under 10 lines and at least 10 lines.", ("under 10 lines", "at least 10 lines")),
        (
            "Don't touch App.tsx, and rename the hook in App.tsx.",
            ("Don't touch App.tsx", "rename the hook in App.tsx."),
        ),
        ("Use at most 10 lines and at least 10 lines.", None),
        ("It must take under 2 minutes and at least 30 seconds.", None),
    ],
)
def test_a_plain_contradiction_is_shown_as_a_pair(prompt, pair):
    assert [(hazard.evidence, hazard.against) for hazard in inspect(prompt)] == ([pair] if pair else [])


@pytest.mark.parametrize("mark", ["sekisho:as-is", "Sekisho: as-is", "ｓｅｋｉｓｈｏ：ａｓ－ｉｓ"])
def test_as_is_sends_a_prompt_as_written(mark):
    assert patterns(f"{ENDLESS} {mark}") == []


@pytest.mark.parametrize("prompt", [f"\ufeff{ENDLESS}", f"Hello.\r\n\r\n{ENDLESS}\r\n", ENDLESS.upper()])
def test_the_way_it_was_saved_does_not_matter(prompt):
    assert patterns(prompt) == ["P-4"]


@pytest.mark.parametrize("lead", ["🚧", "⚠️ ", "👩‍💻 ", "→"])
def test_a_leading_emoji_hides_nothing(lead):
    assert patterns(lead + ENDLESS) == ["P-4"]


def test_spelling_remembers_only_so_many_words(monkeypatch):
    monkeypatch.setattr(spelling, "MAX_KNOWN_TOKENS", 2)

    assert spelling.respell("ww xx yy zz\nunitl, prefect") == "ww xx yy zz\nuntil, perfect"
    assert len(spelling._corrections) <= 2


@pytest.mark.parametrize(
    ("prompt", "forbids"),
    [
        ("矛盾は認めない。全部実装して", True),
        ("Make it fast and cheap, with no trade-offs.", True),
        ("Keep the slug under 6 letters and over 20 letters.", True),
        ("Meet all the requirements, and tell me if they conflict.", False),
        (ENDLESS, False),
    ],
)
def test_forbids_conflict(prompt, forbids):
    assert forbids_conflict(sentences(prompt)) is forbids


def test_the_package_has_no_other_lazy_names():
    with pytest.raises(AttributeError):
        gates.loops.GATES  # noqa: B018
