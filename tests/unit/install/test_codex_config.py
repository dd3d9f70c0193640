"""Codex also runs the hooks that are written in config.toml."""

import json
import tomllib

import pytest

from sekisho.errors import CommandError
from sekisho.install import probe
from tests.support.installing import Settings, adopted_commands, codes, hook, stop_hooks

GROUP = "[[hooks.Stop]]\n"
GATE = '[[hooks.Stop.hooks]]\ntype = "command"\ncommand = "node gate.mjs"  # strict\ntimeout = 20\n'
NOTIFIER = '[[hooks.Stop.hooks]]\ntype = "command"\ncommand = "notify-send done"\n'
PROJECTS = '\n# trusted\n[projects."/home/山田/a b"]\ntrust_level = "trusted"\n'
INLINE = '{ type = "command", command = "node gate.mjs", timeout = 20 }'


@pytest.fixture
def config(sandbox):
    return sandbox.write(sandbox.user / ".codex" / "config.toml", GROUP + GATE + PROJECTS)


def stop_commands(config):
    groups = tomllib.loads(config.read_text("utf-8-sig")).get("hooks", {}).get("Stop", [])
    return [entry["command"] for group in groups for entry in group["hooks"]]


@pytest.mark.parametrize(
    "text",
    [
        f'model = "m"\n\n{GROUP}\n{GATE}{PROJECTS}',
        f"\ufeff{GROUP}{GATE}{PROJECTS}".replace("\n", "\r\n"),
        f"{GROUP}{GATE}".rstrip(),
        f"{GROUP}{NOTIFIER}{GATE}{GROUP}{GATE}{NOTIFIER}",
        f"{GROUP}hooks = [\n  {INLINE},\n]\n{PROJECTS}",
        f"  [[ hooks . 'Stop' ]] # mine\n{GATE}",
        f"{GROUP}{GATE}statusMessage = '''\n[ -f x ]\n'''\n",
    ],
)
def test_a_hook_is_adopted_and_comes_back_byte_for_byte(sandbox, config, text):
    sandbox.write(config, text)
    settings = Settings("codex")
    settings.install(adopt=["gate.mjs"])

    assert stop_commands(config) == ["notify-send done"] * text.count(NOTIFIER)
    assert adopted_commands() == [{"id": "gate", "command": "node gate.mjs", "timeout": 20, "host": "codex"}]
    assert not any(settings.install(adopt=["gate.mjs"]).changes)

    assert ("trust-shifted" in codes(settings.uninstall())) == (NOTIFIER in text)
    assert (config.read_bytes(), adopted_commands()) == (text.encode(), [])


def test_the_hook_stays_in_sight_as_a_comment(sandbox, config):
    sandbox.write(config, GROUP + NOTIFIER + PROJECTS)
    Settings("codex").install(retire=["notify-send"])

    lines = (GROUP + NOTIFIER).splitlines(keepends=True)
    assert config.read_text("utf-8") == "".join(f"# sekisho: {line}" for line in lines) + PROJECTS


def test_a_whole_group_comes_back_after_leaving_hook_by_hook(sandbox, config):
    sandbox.write(config, text := GROUP + GATE + "\n" + NOTIFIER + PROJECTS)
    Settings("codex").install(adopt=["gate.mjs"], retire=["notify-send"])
    assert stop_commands(config) == []

    Settings("codex").uninstall()
    assert config.read_text("utf-8") == text


@pytest.mark.parametrize(
    "text",
    [
        f'{GROUP}hooks = [{INLINE}, {{ command = "mine" }}]\n',
        f'[hooks]\nStop = [{{ hooks = [{INLINE}] }}, {{ hooks = [{{ command = "mine" }}] }}]\n',
    ],
)
def test_a_hook_that_shares_an_inline_array(sandbox, config, text):
    sandbox.write(config, text + PROJECTS)
    Settings("codex").install(retire=["gate.mjs"])
    assert stop_commands(config) == ["mine"]

    Settings("codex").uninstall()
    assert stop_commands(config) == ["mine", "node gate.mjs"]
    assert PROJECTS in config.read_text("utf-8")


def test_in_a_large_file_a_shared_inline_array_is_refused(sandbox, config):
    sandbox.write(config, f'{GROUP}hooks = [{INLINE}, {{ command = "mine" }}]\n' + "#" * 2**18)

    with pytest.raises(CommandError, match=r"hooks\.Stop in .* without inline arrays"):
        Settings("codex").install(retire=["gate.mjs"])


def test_a_hook_comes_back_although_its_comment_was_deleted(sandbox, config):
    Settings("codex").install(retire=["gate.mjs"])
    sandbox.write(config, 'model = "later"')
    Settings("codex").uninstall()

    expected = {"model": "later"} | stop_hooks(hook("node gate.mjs", timeout=20))
    assert tomllib.loads(config.read_text("utf-8")) == expected


def test_edits_to_the_adopted_command_go_back_with_it(sandbox, config):
    Settings("codex").install(adopt=["gate.mjs"])
    sandbox.configure('[[stop_commands]]\nid = "gate"\ncommand = "node new.mjs"\n')
    Settings("codex").uninstall()

    assert stop_commands(config) == ["node new.mjs"]
    assert "gate.mjs" not in config.read_text("utf-8")


def test_migrate_moves_the_old_gates_of_both_files(sandbox, config):
    sandbox.write(config, GROUP + GATE.replace("gate.mjs", "negative-claim-gate.mjs"))
    settings = Settings("codex", stop_hooks(hook("node stop-gate.mjs")))
    settings.install(migrate=True)

    assert (settings.others(), stop_commands(config)) == ([], [])
    assert [command["id"] for command in adopted_commands()] == ["negative-claim-gate"]


def test_a_hook_that_is_switched_off_is_not_adopted_even_once_it_has_shifted(sandbox, config):
    state = f"[hooks.state.{json.dumps(f'{config}:stop:1:0')}]\nenabled = false\n"
    sandbox.write(config, GROUP + NOTIFIER + GROUP + GATE + state)

    with pytest.raises(CommandError, match=r"gate\.mjs cannot be adopted"):
        Settings("codex").install(adopt=["notify-send", "gate.mjs"])


def test_a_projects_config_is_the_teams(sandbox):
    sandbox.write(".codex/config.toml", GROUP + GATE)

    with pytest.raises(CommandError, match="which the team shares"):
        Settings("codex", scope="local").install(adopt=["gate.mjs"])


def test_a_projects_config_can_switch_the_hooks_off_and_on(sandbox, config):
    sandbox.write(".codex/config.toml", "features.hooks = false")
    assert "switched-off" in codes(Settings("codex").install())

    sandbox.write(config, "features.hooks = false")
    sandbox.write(".codex/config.toml", "features.hooks = true")
    assert "switched-off" not in codes(Settings("codex").install())


@pytest.mark.usefixtures("config")
def test_codexs_warning_about_two_files_is_explained_while_it_applies():
    assert "two-hook-files" in codes(Settings("codex").install())
    assert "two-hook-files" not in codes(Settings("codex").install(retire=["gate.mjs"]))


def test_doctor_sees_the_hooks_of_the_user_and_of_the_project(sandbox, config, monkeypatch):
    monkeypatch.setattr(probe, "failure_of", lambda *_: None)
    shared = sandbox.write(".codex/config.toml", GROUP + GATE.replace("gate.mjs", "stop-gate.mjs"))
    Settings("codex").install()
    report = json.loads(sandbox.cli("doctor", "--json").stdout)

    assert report["hosts"]["codex"]["other_stop_hooks"] == [
        {"file": str(config), "command": "node gate.mjs"},
        {"file": str(shared), "command": "node stop-gate.mjs"},
    ]
    (old_gate,) = (finding for finding in report["findings"] if finding["code"] == "old-gate")
    assert "Move it to .codex/hooks.json" in old_gate["fix"]
    assert "--adopt gate.mjs" in sandbox.cli("doctor").stdout


@pytest.mark.parametrize("text", ["broken =", "hooks = 1", "[hooks.Stop]\n"])
def test_a_config_that_codex_cannot_read_is_named_and_stops_only_a_move(sandbox, config, text):
    sandbox.write(config, text)

    assert "unreadable-settings" in codes(Settings("codex").install())
    with pytest.raises(CommandError, match=r"config\.toml cannot be read"):
        Settings("codex").install(migrate=True)
    assert Settings("codex").uninstall().files == [Settings("codex").path]


def test_uninstall_forgets_no_hook_that_it_cannot_put_back(sandbox, config):
    Settings("codex").install(adopt=["gate.mjs"])
    sandbox.write(config, "broken =")

    with pytest.raises(CommandError, match=r"config\.toml.*end of document"):
        Settings("codex").uninstall()
    assert len(adopted_commands()) == 1
