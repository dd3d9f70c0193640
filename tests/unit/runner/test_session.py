import json
from pathlib import Path

import pytest

from runner import storage
from runner.cap import Spent
from runner.home import Home, file_name
from runner.session import Session
from tests.support.ledgers import lines

WHOLE = {"v": 1, "blocks": 0, "blocked_turns": ["a"], "told": [], "bounds": ["P-4"]}


@pytest.fixture
def state(sandbox):
    return Path(sandbox.home.sessions, f"{file_name('s1')}.json")


def test_state_is_stored_with_its_version_and_only_when_it_changes(sandbox, state):
    with Session(sandbox.home, "s1") as session:
        assert (session.spent, session.bounds, session.rebuilt) == (Spent(), (), False)
    assert not state.exists()

    with session:
        session.spent, session.bounds = Spent(0, ("a",)), ("P-4",)
    assert json.loads(state.read_bytes()) == WHOLE

    state.write_bytes(spaced := json.dumps(WHOLE).encode())
    with session:
        assert (session.spent, session.bounds, session.rebuilt) == (Spent(0, ("a",)), ("P-4",), False)
    assert state.read_bytes() == spaced


def test_entering_locks_and_sees_what_another_process_wrote(sandbox, monkeypatch):
    monkeypatch.setattr(storage, "PATIENCE_SECONDS", 0)
    mine, theirs = (Session(Home(sandbox.home.path), "s1") for _ in range(2))

    with theirs:
        theirs.spent = Spent(1)
        with pytest.raises(TimeoutError), mine:
            pass
    with mine:
        assert mine.spent == Spent(1)


def test_a_change_that_was_cut_short_is_not_saved(sandbox, state):
    def fail():
        with Session(sandbox.home, "s1") as session:
            session.spent = Spent(1)
            raise KeyError

    with pytest.raises(KeyError):
        fail()
    assert not state.exists()


@pytest.mark.parametrize(
    "damage", [{"blocks": -1}, {"blocks": True}, {"told": "abc"}, {"bounds": None}, {"blocked_turns": [1]}]
)
def test_damaged_state_is_counted_again_from_this_sessions_blocks(sandbox, state, damage):
    sandbox.write(state, json.dumps(WHOLE | damage))
    block = {"verdict": "block", "sessionId": "s1"}
    others = block | {"sessionId": "s2"}, block | {"verdict": "retry-cap"}
    sandbox.write(sandbox.home.ledger, lines(block | {"turn": "x"}, block, *others))

    session = Session(sandbox.home, "s1")

    assert (session.rebuilt, session.spent.blocks, set(session.spent.turns)) == (True, 2, {"x", ""})


def test_state_that_cannot_be_opened_is_not_taken_for_a_new_session(sandbox, state):
    state.mkdir(parents=True)

    assert Session(sandbox.home, "s1").rebuilt


def test_an_ordinary_prompt_takes_no_lock(sandbox):
    Session(sandbox.home, "s1").start_turn([])

    assert not sandbox.dir.exists()


def test_news_is_told_once_even_between_processes(sandbox):
    mine, theirs = (Session(sandbox.home, "s1") for _ in range(2))

    assert [theirs.is_news("a"), theirs.is_news("b")] == [True, True]
    assert [mine.is_news("a"), mine.is_news("b"), mine.is_news("c")] == [False, False, True]


def test_news_that_cannot_be_remembered_is_told(sandbox):
    sandbox.write(sandbox.home.sessions, "a file where the folder should be")

    assert Session(sandbox.home, "s1").is_news("a")
