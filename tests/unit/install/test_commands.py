import json
import shutil
import sys
import time

import pytest

from runner.call import paused_until
from runner.storage import timestamp
from sekisho import git
from tests.support.installing import RUNNABLE_HOSTS, Settings, hook, stop_hooks
from tests.support.sandbox import stop_payload


@pytest.fixture(autouse=True)
def refreshed(monkeypatch):
    """The homes whose figures a command began to measure. No process is left running behind a test."""
    homes = []
    monkeypatch.setattr("sekisho.cli.install.start_in_background", homes.append)
    return homes


@pytest.mark.parametrize("host", RUNNABLE_HOSTS)
def test_install_repeat_and_uninstall(sandbox, host):
    settings = Settings(host, "{}")

    assert "Installed for" in sandbox.cli("install", "--host", host).stdout
    assert "nothing to change" in sandbox.cli("install", "--host", host).stdout
    assert sandbox.rows() == []
    assert [path.read_bytes() for path in (sandbox.dir / "backups").iterdir()] == [b"{}"]
    assert "Uninstalled from" in sandbox.cli("uninstall", "--host", host).stdout
    assert "nothing to remove" in sandbox.cli("uninstall", "--host", host).stdout
    assert settings.data == b"{}"


def test_a_dry_run_shows_the_diff_without_secrets_and_writes_nothing(sandbox):
    token = "ghp_" + "a" * 36
    settings = Settings("claude", json.dumps({"env": {"T": token}} | stop_hooks(hook("gate.sh"))))
    before = settings.data
    result = sandbox.cli("install", "--host", "claude", "--adopt", "gate.sh", "--dry-run")

    assert "sekisho.hook" in result.stdout
    assert '+command = "gate.sh"' in result.stdout
    assert token not in result.output
    assert (settings.data, sandbox.dir.exists()) == (before, False)

    settings.install()
    assert "dry run" in sandbox.cli("uninstall", "--host", "claude", "--dry-run").stdout
    assert b"sekisho.hook" in settings.data


def test_only_a_real_install_starts_measuring_the_baseline(sandbox, refreshed):
    sandbox.cli("install", "--host", "claude", "--dry-run")
    sandbox.cli("install", "--host", "claude")

    assert [home.path for home in refreshed] == [sandbox.home.path]


def test_a_command_that_does_not_work_is_not_registered(sandbox, monkeypatch):
    monkeypatch.setattr(sys, "executable", str(sandbox.root / "python"))
    result = sandbox.cli("install", "--host", "claude")

    assert (result.exit_code, Settings().path.exists()) == (2, False)
    assert "does not work" in result.stderr


def test_other_stop_hooks_are_listed_with_only_the_options_that_would_work(sandbox):
    asks_a_model = {"type": "prompt", "prompt": "Is it done?"}
    background = hook("play a.wav; say done") | {"async": True}
    user = Settings("claude", stop_hooks(hook("node /a/stop-gate.mjs"), background, asks_a_model))
    shared = sandbox.write(".claude/settings.json", json.dumps(stop_hooks(hook("team.sh"))))
    local = Settings("claude", stop_hooks(hook("'/a/my gate.sh' && say done")), "local")
    said = sandbox.cli("install", "--host", "claude").stdout

    assert said.partition("\n\n")[2].splitlines() == [
        f"Other Stop hooks in {user.path}, whose blocks sekisho's cap does not limit:",
        "  node /a/stop-gate.mjs",
        "    to run it as a gate: sekisho install --host claude --adopt stop-gate.mjs",
        "    to remove it: sekisho install --host claude --retire stop-gate.mjs",
        "  play a.wav; say done",
        "  Is it done?",
        "  To move all the old gates: sekisho install --host claude --migrate",
        "",
        f"Other Stop hooks in {shared}, whose blocks sekisho's cap does not limit:",
        "  team.sh",
        "",
        f"Other Stop hooks in {local.path}, whose blocks sekisho's cap does not limit:",
        "  '/a/my gate.sh' && say done",
        "    to run it as a gate: sekisho install --host claude --scope local --adopt 'my gate.sh'",
    ]


def test_migrate_does_not_say_that_all_is_moved_while_another_file_has_an_old_gate(sandbox):
    assert "no old gates left" in sandbox.cli("install", "--host", "claude", "--migrate").stdout

    Settings("claude", stop_hooks(hook("node stop-gate.mjs")), "local")
    said = sandbox.cli("install", "--host", "claude", "--migrate").stdout
    assert ("no old gates left" in said, "--scope local --migrate" in said) == (False, True)


def test_an_installation_in_another_folder_is_pointed_to(sandbox, monkeypatch):
    settings = Settings(scope="local")
    settings.install()
    monkeypatch.chdir(sandbox.root)

    assert f"registered only in: {settings.path}" in sandbox.cli("doctor").stdout
    assert f"--scope local in {sandbox.project}" in sandbox.cli("uninstall", "--host", "claude").stdout


@pytest.mark.parametrize(
    ("ledger", "said"),
    [
        (
            json.dumps({"ts": timestamp(), "verdict": "block", "blockedBy": ["zed-gate"], "excerpt": "x"}),
            "zed-gate",
        ),
        ("not a ledger", "is not a ledger"),
        (None, "no ledger"),
    ],
    ids=["ledger", "other file", "no file"],
)
def test_migrate_shows_the_audit_first(sandbox, ledger, said):
    Settings("claude", stop_hooks(hook("node /a/stop-gate.mjs")))
    if ledger:
        sandbox.write(sandbox.user / ".claude" / "stop-gate-runner-ledger.jsonl", ledger)
    output = sandbox.cli("install", "--host", "claude", "--migrate").output

    assert output.index(said) < output.index("Retire stop-gate.mjs")


@pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")
def test_a_local_install_warns_of_a_commit_and_of_another_home(sandbox, monkeypatch):
    git.run(sandbox.project, "init")
    monkeypatch.setenv("SEKISHO_HOME", str(sandbox.dir))
    warned = sandbox.cli("install", "--host", "claude", "--scope", "local").stderr

    assert (".gitignore" in warned, "SEKISHO_HOME" in warned) == (True, True)

    git.run(sandbox.project, "add", ".")
    assert "Do not commit" in sandbox.cli("install", "--host", "claude", "--scope", "local").stderr

    sandbox.cli("uninstall", "--host", "claude")
    assert not Settings(scope="local").path.exists()


@pytest.mark.parametrize(
    ("typed", "seconds"),
    [
        ([], 3600),
        (["30m"], 1800),
        (["1H30M"], 5400),
        (["2", "hours"], 7200),
        (["３０分"], 1800),
        (["1.5d"], 129_600),
    ],
)
def test_pause_takes_a_duration_as_people_type_it(sandbox, typed, seconds):
    before = time.time()
    sandbox.cli("pause", *typed)

    assert before + seconds <= paused_until(sandbox.home) <= time.time() + seconds


@pytest.mark.parametrize("typed", ["30", "soon", "1h30", "0m", "31d", "1y", ""])
def test_pause_refuses_what_it_cannot_be_sure_of(sandbox, typed):
    assert (sandbox.cli("pause", typed).exit_code, paused_until(sandbox.home)) == (2, 0)


def test_the_gates_rest_until_the_pause_is_lifted(sandbox):
    sandbox.cli("pause")
    assert "decision" not in sandbox.hook("stop", stop_payload())

    assert "on again" in sandbox.cli("pause", "OFF").stdout
    assert sandbox.hook("stop", stop_payload())["decision"] == "block"
    assert "not paused" in sandbox.cli("pause", "off").stdout
