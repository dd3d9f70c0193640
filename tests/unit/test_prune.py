import json
import os
import tracemalloc

from runner.storage import Lock
from sekisho.cli import prune
from tests.support.ledgers import lines, own_row


def aged(sandbox, name):
    path = sandbox.write(sandbox.dir / name, "x")
    os.utime(path, (0, 0))
    return path


def test_prune_takes_idle_caches_and_the_drafts_that_a_kill_left(sandbox):
    gone = ["cache/groups-old.cpython-311", "ledger.jsonl.0a1b2c3d.tmp", "projects/p/told.json.0a1b2c3d.tmp"]
    kept = ["marked.jsonl", "projects/p/approved.json", "backups/a.bak", "notes.tmp", "cache/refresh.lock"]
    paths = {name: aged(sandbox, name) for name in (*gone, "cases/a.json.0a1b2c3d.tmp", *kept)}
    fresh = [sandbox.write(sandbox.dir / name, "x") for name in ("cache/new", "pause.json.0a1b2c3d.tmp")]

    assert json.loads(sandbox.cli("prune", "--json").stdout)["files"] == 4
    assert [name for name, path in paths.items() if path.exists()] == kept
    assert all(path.exists() for path in fresh)


def while_sifting(monkeypatch, action):
    """Run `action` once, after the last row has been read and before the ledger is replaced."""
    enter = Lock.__enter__

    def first(lock):
        monkeypatch.setattr(Lock, "__enter__", enter)
        action()
        enter(lock)

    monkeypatch.setattr(Lock, "__enter__", first)


def test_a_row_that_a_hook_adds_meanwhile_stays(sandbox, monkeypatch):
    sandbox.write(sandbox.home.ledger, lines(own_row(days=200)))
    while_sifting(monkeypatch, lambda: sandbox.home.append(sandbox.home.ledger, {"late": 1}))
    sandbox.cli("prune")

    assert [row["late"] for row in sandbox.rows()] == [1]


def test_two_prunes_at_once_lose_no_row(sandbox, monkeypatch):
    def prune_and_append():
        sandbox.cli("prune")
        sandbox.home.append(sandbox.home.ledger, {"late": 1})

    sandbox.write(sandbox.home.ledger, lines(own_row(days=200), own_row(days=200), own_row()))
    while_sifting(monkeypatch, prune_and_append)
    sandbox.cli("prune")

    assert [row.get("late") for row in sandbox.rows()] == [None, 1]


def test_a_ledger_is_never_held_in_memory(sandbox):
    sandbox.cli("prune")
    rows = lines(own_row()) * 20_000
    ledger = sandbox.write(sandbox.home.ledger, lines(own_row(days=200)) + rows)
    tracemalloc.start()
    sandbox.cli("prune")
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()

    assert ledger.read_text("utf-8") == rows
    assert peak < len(rows) / 4


def test_on_a_full_disk_prune_frees_what_it_can_and_loses_no_row(sandbox, monkeypatch):
    def full(*_, **__):
        raise OSError(28, "No space left on device")

    rows = lines(own_row(days=200), own_row())
    ledger, case = sandbox.write(sandbox.home.ledger, rows), aged(sandbox, "cases/a.json")
    monkeypatch.setattr(prune, "write_atomically", full)

    assert (sandbox.cli("prune").exit_code, case.exists(), ledger.read_text("utf-8")) == (2, False, rows)
