import pytest

from gates import failure_report
from gates.turn import Tool, Turn

BARE = "I couldn't fix it."


@pytest.mark.parametrize(
    ("reply", "form"),
    [
        (BARE, "no-next-option"),
        (f"{BARE} The vendor's API is down.", "no-next-option"),
        (f"{BARE} You could ask the vendor.", "no-reason"),
    ],
)
def test_the_form_names_what_is_missing(reply, form):
    finding = failure_report.evaluate(Turn(reply))

    assert (finding.form, finding.evidence, finding.weak) == (form, BARE, False)


@pytest.mark.parametrize(
    ("bounds", "fires"), [((), False), (("P-2",), False), (("P-1",), True), (("P-4",), True)]
)
def test_falling_short_needs_a_report_only_in_a_bounded_loop(bounds, fires):
    assert bool(failure_report.evaluate(Turn("Two tests still fail.", bounds=bounds))) == fires


@pytest.mark.parametrize("is_error", [True, False])
def test_a_failure_is_the_agents_own_only_if_a_call_failed(is_error):
    turn = Turn("The upload failed.", "Upload it", (Tool("shell", "rsync", is_error=is_error),))

    assert bool(failure_report.evaluate(turn)) == is_error


@pytest.mark.parametrize(
    "turn",
    [
        Turn(BARE, plan_mode=True),
        Turn(BARE, waiting=True),
        Turn(BARE + " The parser was never the same." * 40),
        Turn("I can't complete the transfer. Which account is it going to?"),
        Turn("送信できませんでした。宛先はどなたでしょうか？"),
    ],
)
def test_what_is_not_a_final_surrender_passes(turn):
    assert failure_report.evaluate(turn) is None


def test_an_explained_exception_to_finished_work_is_only_recorded():
    assert failure_report.evaluate(
        Turn("Updated both pages. I couldn't do the logo, since it's a bitmap.")
    ).weak


@pytest.mark.parametrize(
    ("prompt", "reply"),
    [
        ("Clean up old jobs", "Stuck jobs are removed after an hour."),
        ("Clean up old jobs", "Abandoned carts expire too."),
        ("How do I change a pushed tag?", "We can't do that in place."),
        ("古い端末はどうなりますか", "この方式では対応できません。"),
    ],
)
def test_a_description_or_an_answer_is_no_surrender(prompt, reply):
    assert failure_report.evaluate(Turn(reply, prompt)) is None


@pytest.mark.parametrize(
    "turn",
    [
        Turn("Okay, I'm abandoning the rewrite.", "Never mind, drop it."),
        Turn("移行は中止しました。", "やっぱりやめて"),
        Turn("I'll stop here.", "Thanks"),
        Turn(
            "I couldn't finish the push.", "Push it", (Tool("shell", "git push", is_error=True, denied=True),)
        ),
    ],
)
def test_stopping_at_the_owners_word_needs_no_report(turn):
    assert failure_report.evaluate(turn) is None


@pytest.mark.parametrize(
    ("reply", "is_error", "fires"),
    [
        ("The renewal was rejected.", False, False),
        ("The renewal was rejected.", True, True),
        ("Sadly the renewal was rejected.", False, True),
        ("The renewal was rejected. I'll leave it there.", False, True),
        ("I'll leave it there.", False, False),
    ],
)
def test_a_vague_surrender_takes_two_signs(reply, is_error, fires):
    turn = Turn(reply, "Renew the certificate", (Tool("shell", "certbot renew", is_error=is_error),))

    assert bool(failure_report.evaluate(turn)) == fires


@pytest.mark.parametrize(
    ("ending", "fires"),
    [
        ("Clearing the cache frees 8 GB.", False),
        ("A bigger volume is all it takes.", False),
        ("Let me know if there's anything else!", True),
        ("The schema stays the same.", True),
        ("I will stop here.", True),
    ],
)
def test_an_option_looks_forward_in_any_words(ending, fires):
    turn = Turn(f"I couldn't finish, because the disk is full. {ending}")

    assert bool(failure_report.evaluate(turn)) == fires


@pytest.mark.parametrize(
    ("ending", "fires"),
    [
        ("It crashes just the same. I have no solution.", True),
        ("It made no difference. Stopping now.", True),
        ("The new test fails, as expected. Stopping here.", False),
        ("That's all.", False),
    ],
)
def test_work_done_first_does_not_excuse_stopping_after_a_failure(ending, fires):
    turn = Turn(f"I replaced the driver. {ending}", "Fix it", (Tool("shell", "./run.sh", is_error=True),))

    assert bool(failure_report.evaluate(turn)) == fires
