import contextlib
import os
import stat
import sys
from pathlib import Path
from unittest import mock

import pytest

from runner import storage
from runner.home import Home, file_name

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX modes or pipes")


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(storage, "PATIENCE_SECONDS", 0.01)


def test_a_first_line_torn_after_one_byte_costs_no_row():
    Path("log").write_bytes(b"{")

    storage.append_row("log", {"a": 1})

    assert list(storage.rows_backward("log")) == [{"a": 1}]


def test_an_append_after_a_torn_line_starts_its_own():
    Path("log").write_bytes(b'{"a":1}\n{"b":')

    storage.append_row("log", {"c": "関\ud800"})

    assert list(storage.rows_backward("log")) == [{"c": "関\ud800"}, {"a": 1}]


def test_rows_are_read_newest_first_across_chunks_and_only_as_far_as_asked():
    rows = [{"n": n, "pad": "x" * (200_000 if n == 7 else 900)} for n in range(300)]
    for row in rows:
        storage.append_row("log", row)

    assert list(storage.rows_backward("log")) == rows[::-1]
    assert [row["n"] for row in storage.rows_backward("log", limit=2_000)] == [299, 298]
    assert list(storage.rows_backward("absent")) == []


def test_a_failed_write_keeps_the_old_file_and_leaves_no_draft(monkeypatch):
    def disk_full(_):
        raise OSError("No space left on device")

    storage.write_atomically("file", b"old")
    monkeypatch.setattr(os, "fsync", disk_full)

    with pytest.raises(OSError, match="No space"):
        storage.write_atomically("file", b"new", durable=True)

    assert (os.listdir(), Path("file").read_bytes()) == (["file"], b"old")


def test_a_file_may_be_written_in_pieces_and_a_failing_source_keeps_the_old_one():
    storage.write_atomically("file", iter([b"a", b"b"]))

    with pytest.raises(ValueError, match="hex"):
        storage.write_atomically("file", map(bytes.fromhex, ["63", "oops"]))

    assert (os.listdir(), Path("file").read_bytes()) == (["file"], b"ab")


def test_a_file_over_the_limit_is_refused():
    Path("file").write_bytes(b"12345")

    assert storage.read_bytes("file", 5) == b"12345"
    with pytest.raises(OSError, match="larger than 4 bytes"):
        storage.read_bytes("file", 4)


@posix_only
def test_records_and_their_folders_are_owner_only(sandbox):
    storage.write_atomically(sandbox.home.file("cases", "a"), b"")
    sandbox.home.append(sandbox.home.ledger, {})

    modes = {p.name: stat.S_IMODE(p.stat().st_mode) for p in (sandbox.dir, *sandbox.dir.rglob("*"))}
    assert modes == {".sekisho": 0o700, "cases": 0o700, "a": 0o600, "ledger.jsonl": 0o600, "lock": 0o600}


@posix_only
def test_a_pipe_in_place_of_a_file_reads_as_empty():
    os.mkfifo("pipe")

    assert storage.read_bytes("pipe") == b""


@pytest.mark.usefixtures("impatient")
def test_a_lock_holds_until_its_outermost_exit():
    mine, theirs = storage.Lock("lock"), storage.Lock("lock")

    with mine:
        with mine:
            pass
        with pytest.raises(TimeoutError), theirs:
            pass
    with theirs, pytest.raises(TimeoutError), mine:
        pass


@pytest.mark.usefixtures("impatient")
def test_a_stuck_lock_does_not_cost_a_row(sandbox):
    with Home(sandbox.home.path).lock:
        sandbox.home.append(sandbox.home.ledger, {"a": 1})

    assert sandbox.rows() == [{"a": 1}]


def test_a_cache_answers_only_for_its_key_and_while_it_is_whole(sandbox):
    sandbox.home.remember("name", ("key", 1), {"a": [1]})
    assert sandbox.home.recall("name", ("key", 1)) == {"a": [1]}
    assert sandbox.home.recall("name", ("key", 2)) is None

    (file,) = (sandbox.dir / "cache").iterdir()
    file.write_bytes(file.read_bytes()[:-1] + b"!")

    assert sandbox.home.recall("name", ("key", 1)) is None


def test_file_names_stay_in_their_folder_and_apart():
    names = [file_name(text) for text in ("../a", "..\\a", "A", "a", "", "nul", "会\ud800", "x" * 999)]

    assert len({name.lower() for name in names}) == len(names)
    assert all(name.replace("-", "").isalnum() and len(name) < 60 for name in names)


def test_a_file_name_is_the_same_in_every_version():
    assert file_name("/home/山田/" + "shop/" * 9) == "eef7274f----" + "shop-" * 9


def test_the_environment_may_move_the_home(sandbox, monkeypatch):
    assert Home().pause == str(sandbox.user / ".sekisho" / "pause.json")

    monkeypatch.setenv("SEKISHO_HOME", "~/elsewhere")
    assert Home().path == str(sandbox.user / "elsewhere")


def test_a_window_opens_so_many_days_before_now(monkeypatch):
    monkeypatch.setattr(storage.time, "time", lambda: 10 * 86_400)

    assert storage.days_ago(7) == "1970-01-04T00:00:00.000Z"


def test_only_a_durable_write_waits_for_the_disk():
    with mock.patch("os.fsync") as fsync:
        storage.write_atomically("file", b"cheap")
        fsync.assert_not_called()
        storage.write_atomically("file", b"precious", durable=True)
        fsync.assert_called_once()


def test_timestamps_are_utc_milliseconds():
    assert storage.timestamp(86_400.0625) == "1970-01-02T00:00:00.062Z"


@pytest.mark.parametrize(
    "stored", [None, "1", -1, 10**400, 1e18, float("inf"), float("nan")], ids=lambda value: repr(value)[:9]
)
def test_a_stored_time_that_no_clock_could_show_is_none(stored):
    assert (storage.moment(stored), storage.moment(1_800_000_000.5)) == (0, 1_800_000_000.5)


def test_appends_leave_one_row_a_line_and_nothing_between():
    for n in range(2):
        storage.append_row("log", {"n": n})

    assert Path("log").read_bytes() == b'{"n":0}\n{"n":1}\n'


def test_a_last_row_without_its_newline_is_read_and_kept():
    Path("log").write_bytes(b'{"a":1}')
    assert list(storage.rows_backward("log")) == [{"a": 1}]

    storage.append_row("log", {})
    assert Path("log").read_bytes() == b'{"a":1}\n{}\n'


@pytest.mark.parametrize(("platform", "content"), [("win32", b"new"), ("linux", b"old")])
def test_only_windows_waits_for_a_file_that_is_in_use(monkeypatch, platform, content):
    Path("file").write_bytes(b"old")
    busy = mock.Mock(wraps=os.replace, side_effect=[PermissionError, PermissionError, mock.DEFAULT])
    monkeypatch.setattr(os, "replace", busy)
    monkeypatch.setattr(storage, "sys", mock.Mock(platform=platform))

    with contextlib.suppress(PermissionError):
        storage.write_atomically("file", b"new")

    assert (os.listdir(), Path("file").read_bytes()) == (["file"], content)


def test_a_lock_is_waited_for(monkeypatch):
    theirs = storage.Lock("lock")
    theirs.__enter__()
    monkeypatch.setattr(storage.time, "sleep", lambda _: theirs.__exit__())

    with storage.Lock("lock"):
        monkeypatch.setattr(storage, "PATIENCE_SECONDS", 0)
        with pytest.raises(TimeoutError, match="another process holds lock"), theirs:
            pass


@posix_only
def test_the_first_file_in_a_new_folder_is_owner_only():
    storage.append_row("new/log", {})

    assert stat.S_IMODE(os.stat("new/log").st_mode) == 0o600


def test_a_folder_that_another_process_has_just_made_will_do():
    os.mkdir("new")

    with mock.patch("os.open", wraps=os.open, side_effect=[FileNotFoundError, mock.DEFAULT]):
        storage.append_row("new/log", {})

    assert Path("new/log").read_bytes() == b"{}\n"
