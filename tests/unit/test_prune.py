import json
import os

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


def test_on_a_full_disk_prune_frees_what_it_can_and_loses_no_row(sandbox, monkeypatch):
    def full(*_, **__):
        raise OSError(28, "No space left on device")

    rows = lines(own_row(days=200), own_row())
    ledger, case = sandbox.write(sandbox.home.ledger, rows), aged(sandbox, "cases/a.json")
    monkeypatch.setattr(prune, "write_atomically", full)

    assert (sandbox.cli("prune").exit_code, case.exists(), ledger.read_text("utf-8")) == (2, False, rows)
