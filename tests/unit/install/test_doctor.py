import json
import os
import sys
import time

import pytest
import tomlkit

from runner.storage import timestamp
from sekisho.install import probe
from sekisho.install.clients import CLIENTS
from sekisho.install.clients.codex import fingerprint
from sekisho.install.files.json_file import JsonFile
from sekisho.install.launcher import Launcher
from tests.support.installing import RUNNABLE_HOSTS, Settings, codes, hook, stop_hooks

GONE = os.path.abspath("/gone/python")


@pytest.fixture
def no_trials(monkeypatch):
    """For findings that do not come from running the hooks."""
    monkeypatch.setattr(probe, "failure_of", lambda *_: None)


def doctor(sandbox):
    result = sandbox.cli("doctor", "--json")
    return result.exit_code, [finding["code"] for finding in json.loads(result.stdout)["findings"]]


def installed(host="claude", content=None, scope="user", **options):
    settings = Settings(host, content, scope)
    settings.install(**options)
    return settings


def log(sandbox, *errors, file="ledger.jsonl", days_ago=0):
    for gate in errors:
        row = {"ts": timestamp(time.time() - days_ago * 86_400), "verdict": "pass", "reasonCodes": []}
        row |= {"reasonCodes": [f"error:{gate}"], "errors": {gate: "KeyError at a.py:1"}} if gate else {}
        sandbox.home.append(sandbox.home.file(file), row)


@pytest.mark.parametrize("host", RUNNABLE_HOSTS)
def test_every_hook_is_seen_to_fire_and_nothing_is_recorded(sandbox, host):
    installed(host)
    result = sandbox.cli("doctor", "--json")

    assert result.exit_code == 0, result.stdout
    assert json.loads(result.stdout)["hosts"][host]["firing"] == list(CLIENTS[host].HOST.EVENTS.values())
    assert [path.name for path in sandbox.dir.iterdir()] == ["installs.json"]


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("pass", "did not react"),
        ('print(\'{"decision": "block"}\')', "did not react"),
        ("print('Welcome!')", "Welcome!"),
        ("import sekisho_is_gone", "exit code 1"),
        (
            "import sys, sekisho.hook as h; h.STEPS['stop'] = ('gone',)\n"
            "sys.argv[1:] = 'claude', 'stop'; h.main()",
            "ModuleNotFoundError",
        ),
    ],
)
def test_a_command_that_runs_but_does_not_judge_fails_its_trial(code, said):
    entry = hook(sys.executable, args=["-I", "-c", code])

    assert said in probe.failure_of(CLIENTS["claude"], entry, Launcher("", "claude", "stop")).en


def test_a_hook_registered_for_the_wrong_event_does_not_fire(sandbox):
    installed().edit(lambda value: value["hooks"].update(Stop=value["hooks"]["SessionEnd"]))

    assert doctor(sandbox) == (1, ["not-firing"])


@pytest.mark.parametrize("host", ["claude", "gemini"])
def test_a_dead_interpreter_is_named_with_the_fix(sandbox, monkeypatch, host):
    with monkeypatch.context() as former:
        former.setattr(sys, "executable", GONE)
        installed(host)
    result = sandbox.cli("doctor")

    assert (result.exit_code, result.stdout.count(GONE)) == (1, 1)
    assert f"fix: Run sekisho install --host {host}" in result.stdout


def test_nothing_installed_is_a_fault(sandbox):
    assert doctor(sandbox) == (1, ["not-installed"])

    Settings("claude", "{")
    assert doctor(sandbox) == (1, ["not-installed", "unreadable-settings"])


@pytest.mark.usefixtures("no_trials")
class TestFindings:
    def test_a_sound_installation_has_none(self, sandbox):
        installed()
        installed(scope="local")

        assert sandbox.cli("doctor").stdout.endswith("All is well.\n")

    @pytest.mark.parametrize(
        ("edit", "expected"),
        [
            (lambda value: value["hooks"].pop("Stop"), (1, ["missing-hook"])),
            (lambda value: value.clear(), (1, ["missing-hook"])),
            (lambda value: value["hooks"]["Stop"].extend(value["hooks"]["Stop"]), (1, ["doubled-hook"])),
            (lambda value: value["hooks"]["Stop"][0]["hooks"][0].update(timeout=1), (0, ["short-timeout"])),
        ],
    )
    def test_what_install_mends(self, sandbox, edit, expected):
        settings = installed()
        settings.edit(edit)
        assert doctor(sandbox) == expected

        settings.install()
        assert doctor(sandbox) == (0, [])

    def test_a_settings_file_broken_since(self, sandbox):
        installed().write("{")

        assert doctor(sandbox) == (1, ["unreadable-settings"])

    def test_a_byte_order_mark_added_since(self, sandbox):
        settings = installed("gemini")
        settings.write("\ufeff".encode() + settings.data)
        assert doctor(sandbox) == (1, ["file-ignored"])

        settings.install()
        assert doctor(sandbox) == (0, [])

    def test_codex_runs_a_hook_of_two_files_twice(self, sandbox):
        installed("codex")
        installed("codex", scope="local")

        assert doctor(sandbox) == (1, ["doubled-hook", "awaiting-trust"])

    def test_a_repositorys_own_command_is_never_run(self, sandbox):
        installed()
        sandbox.write(
            ".claude/settings.json", json.dumps(stop_hooks(hook("./x -I -m sekisho.hook claude stop")))
        )

        assert "not-tested" in doctor(sandbox)[1]

    def test_the_nearest_file_decides_whether_hooks_are_off(self, sandbox):
        installed(content={"disableAllHooks": True})
        assert doctor(sandbox) == (1, ["switched-off"])

        Settings("claude", {"disableAllHooks": False}, "local")
        assert doctor(sandbox) == (0, [])

    def test_geminis_switches(self, sandbox):
        settings = installed("gemini")
        for switches in ({"enabled": False}, {"disabled": [settings.entries()[0]["command"]]}):
            settings.write(settings.json | {"hooksConfig": switches})
            assert doctor(sandbox) == (1, ["switched-off"])

    def test_old_gates_are_notes(self, sandbox):
        settings = installed(content=stop_hooks(hook("mine.sh")), adopt=["mine.sh"])
        back = {"hooks": [hook("mine.sh"), hook("node stop-gate.mjs"), hook("notify-send done")]}
        settings.edit(lambda value: value["hooks"]["Stop"].append(back))

        assert doctor(sandbox) == (0, ["old-gate", "old-gate"])

    def test_a_mistaken_setting_a_pause_and_an_unapproved_file(self, sandbox):
        installed()
        sandbox.configure("langauge = 'en'")
        sandbox.write(".claude/sekisho.toml", "max_cycles = 9")
        sandbox.cli("pause")

        assert doctor(sandbox) == (1, ["settings", "project", "paused"])

    def test_a_home_that_cannot_be_written(self, sandbox, monkeypatch):
        installed()
        monkeypatch.setattr(os, "access", lambda path, mode: path != sandbox.home.path)

        assert doctor(sandbox) == (1, ["home-unwritable"])

    @pytest.mark.parametrize(
        ("errors", "days_ago", "expected"),
        [
            (["handoff"], 0, (1, ["recent-errors"])),
            (["handoff", None], 0, (0, ["recent-errors"])),
            (["mine"], 0, (0, ["recent-errors"])),
            (["handoff"], 8, (0, [])),
        ],
    )
    def test_errors_are_faults_only_while_sekisho_itself_fails(self, sandbox, errors, days_ago, expected):
        installed()
        log(sandbox, *errors, days_ago=days_ago)

        assert doctor(sandbox) == expected


class TestCodex:
    def review(self, settings, **more):
        file = JsonFile(settings.client, settings.path)
        labels = {"stop": "stop", "prompt": "user_prompt_submit"}
        state = {
            f"{settings.path}:{labels.get(kind, kind.replace('-', '_'))}:{own.group}:0": {
                "trusted_hash": fingerprint(own),
                **more,
            }
            for kind in settings.client.HOST.EVENTS
            for own, _ in file.own_hooks(kind)
        }
        settings.path.with_name("config.toml").write_text(tomlkit.dumps({"hooks": {"state": state}}), "utf-8")

    def test_the_fingerprint_is_the_one_that_codex_reports(self):
        settings = Settings("codex", stop_hooks(hook("touch RAN", timeout=10)))
        file = JsonFile(settings.client, settings.path)

        assert fingerprint(file.hooks("Stop")[0]) == (
            "sha256:428860b4c201364b7b8fc39518b8bfe8d3405d9b4f13bc7c2f1e218e6914cef6"
        )

    def test_trust_is_awaited_until_given_and_again_after_a_change(self, monkeypatch):
        settings = Settings("codex")
        assert codes(settings.install()) == ["awaiting-trust"]

        self.review(settings)
        assert codes(settings.install()) == []

        monkeypatch.setattr(sys, "executable", GONE)
        assert codes(settings.install()) == ["awaiting-trust"]

    def test_switches(self):
        settings = installed("codex")
        self.review(settings, enabled=False)
        assert set(codes(settings.install())) == {"switched-off"}

        for config, expected in (("features.hooks = false", "switched-off"), ("broken =", "awaiting-trust")):
            settings.path.with_name("config.toml").write_text(config, "utf-8")
            assert codes(settings.install())[0] == expected

    @pytest.mark.parametrize(
        "content", [{"theme": 1}, stop_hooks(hook("a", timeout=8.0), event="PreToolUse")]
    )
    def test_what_voids_the_file_is_named(self, content):
        assert "file-ignored" in codes(Settings("codex", content).install())


class TestSessionStart:
    def notice(self, sandbox, host="claude"):
        sandbox.configure("session_report = false")
        payload = {"session_id": os.urandom(4).hex(), "cwd": str(sandbox.project), "source": "startup"}
        return sandbox.hook("session-start", payload, host=host).get("systemMessage", "")

    @pytest.mark.parametrize("scope", ["user", "local"])
    def test_a_hook_that_has_gone_is_named(self, sandbox, scope):
        settings = installed(scope=scope)
        assert self.notice(sandbox) == ""

        settings.edit(lambda value: value["hooks"].pop("Stop"))
        assert "The hook for Stop has gone" in self.notice(sandbox)
        assert self.notice(sandbox, "codex") == ""

    def test_a_hook_commented_out_has_gone(self, sandbox):
        settings = installed("gemini", "{ // mine\n}")
        assert self.notice(sandbox, "gemini") == ""

        settings.write(settings.data.replace(b'"command": ', b'// "command": ', 1))
        assert "The hook for AfterAgent has gone" in self.notice(sandbox, "gemini")

    @pytest.mark.parametrize(
        ("errors", "told"),
        [
            (["a"], True),
            (["a", None], False),
            (["a", "a", "a", None], True),
            (["a"] * 3 + [None] * 10, False),
        ],
    )
    def test_a_failing_gate_is_named_until_it_works_again(self, sandbox, errors, told):
        log(sandbox, *errors)

        assert ("a has been failing" in self.notice(sandbox)) == told
