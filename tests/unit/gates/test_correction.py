import json
from pathlib import Path

import pytest

from gates.correction import is_correction, might_be_correction

LINES = (Path(__file__).parents[2] / "cases" / "corrections.jsonl").read_text(encoding="utf-8").splitlines()
CASES = [json.loads(line) for line in LINES]
LOG = "worker 7: you should not see this, wrong state, retrying again\n" * 16_000


def is_found(case):
    return is_correction(case["prompt"], case.get("previous_reply", ""), case.get("interrupted", False))


@pytest.mark.parametrize("lang", ["ja", "en"])
def test_most_written_corrections_are_found(lang):
    """The baseline beside the cases pins each verdict. This bounds what a new baseline may give up."""
    found = [is_found(case) for case in CASES if (case["lang"], case["labels"]) == (lang, ["correction"])]

    assert sum(found) / len(found) >= 0.9


def test_no_near_miss_is_taken_for_a_correction():
    assert [case["prompt"] for case in CASES if case["labels"] == ["ok"] and is_found(case)] == []


def test_no_correction_is_ruled_out_before_its_context_is_read():
    assert [case["id"] for case in CASES if is_found(case) and not might_be_correction(case["prompt"])] == []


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


@pytest.mark.parametrize(
    ("one", "another", "both"),
    [
        ("But the helper is public.", "Just use a map instead.", "But just use a map instead."),
        ("それは設定です", "定数だよ", "それは定数だよ"),
    ],
)
def test_weak_signs_add_up(one, another, both):
    assert [is_correction(prompt) for prompt in (one, another, both)] == [False, False, True]


@pytest.mark.parametrize(
    ("correction", "lookalike"),
    [
        ("No, the sidebar.", "No sidebar on tablets."),
        ("You should use the fixture.", "You should add a dark theme."),
        ("You left the debug flag on.", "Walk me through what you changed."),
        ("The intro is too formal.", "Translate the captions too please."),
        ("Your edit drops the header.", "Stash your changes."),
        ("Start the server yourself.", "Limit yourself to one page."),
        ("Don't tag the release.", "Yes, but don't tag the release."),
        ("I don't want you narrating each step.", "Maybe we don't need the banner yet."),
        ("ダメ、先にテストを書いて", "ダメでした"),
        ("上限は十件なのでは？", "通知はまだ届いてない？"),
        ("前の配色でよかったのに。", "再起動したのに画面が白い"),
        ("それは一覧に書いてあるだろ", "白くなるの、なんでだろ"),
        ("見出しが微妙です", "見出しを微妙に右へ"),
        ("説明がくどいので削ってもらえますか？", "くどい説明はどう直せますか？"),
    ],
)
def test_the_form_of_a_sign_tells_a_correction_from_its_lookalike(correction, lookalike):
    assert is_correction(correction)
    assert not is_correction(lookalike)


@pytest.mark.parametrize("prompt", ["Ugh, you know, it still isn't up.", "そもそも、それはまだ全然ない"])
def test_common_signs_are_nothing_without_a_cue(prompt):
    assert not is_correction(prompt)


def test_shouting_strengthens_a_cue_but_is_none():
    assert not is_correction("Sort it by date and not by name, for now.")
    assert is_correction("Sort it by date and NOT by name, for now.")
    assert not is_correction("NOW THE FOOTER!!")


def test_a_bare_question_makes_a_contrast_its_answer():
    prompt = "The queue, not the timer, since the timer drifts under load."

    assert not is_correction(prompt, "Timer or queue?")
    assert is_correction(prompt, "I used a timer. Shall I commit?")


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
    ("instruction", "rebuke"),
    [
        ("Don't touch db.py. Add it to api.py.", "I told you not to touch db.py."),
        ("db.py は触らないで。api.py に追加して", "db.py は触らないでって言ったよね"),
    ],
)
def test_only_a_plain_rebuke_corrects_at_the_start_of_a_session(instruction, rebuke):
    assert is_correction(instruction, "I added it to db.py.")
    assert not is_correction(instruction, opens_session=True)
    assert is_correction(rebuke, opens_session=True)


def test_far_down_a_prompt_only_a_strong_cue_counts():
    soft, strong = "We shouldn't cache it. ", "You forgot the index. "
    rest = "The list has a few dozen rows and is read once at start-up, by one process. " * 3

    assert is_correction(soft + rest)
    assert not is_correction(rest + soft)
    assert is_correction(rest + strong)


def test_a_cue_counts_for_less_in_a_long_prompt():
    cue, rest = "We shouldn't cache it. ", "The list has a few dozen rows. "

    assert is_correction(cue + rest * 5)
    assert not is_correction(cue + rest * 12)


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
