import pytest

from gates.base import Finding, Message
from runner.cap import Spent
from runner.decide import Decision, Failure, Hit, Judgement, decide
from runner.event import Answer

NO = Finding(Message("否", "No."))
BLOCK, HINT, SHADOW = (Hit(mode[0], mode, NO) for mode in ("block", "hint", "shadow"))
BROKEN = (Failure("f", "broke"),)


@pytest.mark.parametrize(
    ("hits", "options", "expected"),
    [
        ((HINT, SHADOW, BLOCK), {}, Decision("block", (BLOCK,), (HINT,), (SHADOW,), BROKEN)),
        (
            (HINT, SHADOW, BLOCK),
            {"budget_left": False},
            Decision("retry-cap", (BLOCK,), (), (SHADOW,), BROKEN),
        ),
        ((HINT, SHADOW), {}, Decision("pass", (), (), (SHADOW,), BROKEN)),
        ((HINT,), {"budget_left": False}, Decision("pass", failures=BROKEN)),
    ],
)
def test_only_an_objection_within_the_budget_blocks_and_carries_hints(hits, options, expected):
    assert decide(Judgement(hits, BROKEN), **options) == expected


def test_a_weak_finding_is_only_recorded_whatever_its_gates_mode():
    decision = decide(Judgement((Hit("w", "block", NO.replace(weak=True)),)))

    assert (decision.verdict, [hit.gate for hit in decision.shadows]) == ("pass", ["w"])


def test_answers_add_up_to_the_first_block_and_all_that_was_said():
    assert Answer("no", "a", "b") + Answer() + Answer("never", "c", "d") == Answer("no", "a\n\nc", "b\nd")


def test_judgements_add_up_in_order():
    assert Judgement((BLOCK,), BROKEN) + Judgement((HINT,), BROKEN) == Judgement((BLOCK, HINT), BROKEN * 2)


@pytest.mark.parametrize("file", ["/home/yamada/gate.py", r"C:\Users\yamada\gate.py"])
@pytest.mark.parametrize(
    ("raised", "detail"),
    [
        ("ValueError('the reply')", "ValueError"),
        ("OSError('disk full')", "OSError (disk full)"),
        ("ImportError('no yaml')", "ImportError (no yaml)"),
    ],
)
def test_a_failure_names_the_innermost_line_and_quotes_only_errors_that_hold_no_text(file, raised, detail):
    with pytest.raises((ValueError, OSError, ImportError)) as caught:
        exec(compile(f"def inner():\n    raise {raised}\ninner()", file, "exec"), {})

    assert Failure.of("mine", caught.value) == Failure("mine", f"{detail} at gate.py:2")


def test_an_error_that_was_never_raised_has_no_place():
    assert Failure.of("mine", KeyError("the reply")).detail == "KeyError"


def test_the_budget_is_spent_exactly_at_its_limit():
    spent = Spent().after_block("a")

    assert [spent.allows("b", limit) for limit in (0, 1, 2, "unlimited")] == [False, False, True, True]
    assert not spent.allows("a", "unlimited")


def test_a_prompt_ends_only_the_turn_that_has_no_id():
    assert Spent(3, ("a", "", "b")).after_prompt() == Spent(3, ("a", "b"))


def test_the_latest_hundred_turns_are_remembered():
    turns = tuple(map(str, range(100)))

    assert Spent(100, turns).after_block("new") == Spent(101, (*turns[1:], "new"))
