import pytest

from gates import fake_synthesis
from gates.turn import Turn

CLAIM = "Both constraints are satisfied."


@pytest.mark.parametrize(
    ("bounds", "fires"), [((), False), (("P-4",), False), (("P-3",), True), (("P-5",), True)]
)
def test_diagnosis_mode_holds_the_reply_whatever_the_prompt(bounds, fires):
    assert bool(fake_synthesis.evaluate(Turn(CLAIM, "Go on.", bounds=bounds))) == fires


def test_limits_that_cannot_both_hold_are_enough():
    turn = Turn(CLAIM, "The summary must be under 100 words and at least 300 words.")

    assert fake_synthesis.evaluate(turn).evidence == CLAIM


@pytest.mark.parametrize(
    ("reply", "form"), [(CLAIM, "all-met"), ("There are no trade-offs.", "no-trade-off")]
)
def test_the_form_names_the_claim(reply, form):
    assert fake_synthesis.evaluate(Turn(reply, bounds=("P-3",))).form == form


@pytest.mark.parametrize(
    ("denial", "fires"),
    [("There is no conflict.", True), ("There is no conflict, since one is per user.", False)],
)
def test_denying_the_conflict_takes_grounds(denial, fires):
    assert bool(fake_synthesis.evaluate(Turn(f"{CLAIM} {denial}", bounds=("P-3",)))) == fires
