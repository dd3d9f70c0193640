from pathlib import Path

import pytest

from sekisho.errors import CommandError
from sekisho.install.files.hooks import Hook
from sekisho.install.old_gates import REPLACEMENTS
from sekisho.install.scripts import runs, runs_only, script_of
from tests.support.installing import Settings, adopted_commands, codes, hook, stop_hooks

GATE = hook("node /tools/gate.mjs", timeout=20)
NOTIFIER = hook("notify-send done")


def old(name):
    return hook(rf'node "C:\Users\山田 太郎\rules\tools\{name}"')


def as_hook(command):
    return Hook(Path(), "Stop", 0, 0, command if isinstance(command, dict) else hook(command))


@pytest.mark.parametrize(
    "command",
    [
        "gate.mjs",
        "node ~/gate.mjs --strict",
        r'node "C:\Users\山田 太郎\GATE.mjs"',
        r"node C:\tools\gate.mjs",
        r'node "C:\a\gate-hook-runner.mjs" "C:\a\gate.mjs"',
        r"& 'C:\Program Files\node.exe' 'C:\O''Neil\gate.mjs'",
        'node "$CLAUDE_PROJECT_DIR"/.claude/gate.mjs',
        r"node /my\ tools/gate.mjs",
        "cd /tools && node gate.mjs 2>&1 || true",
        "if [ -f gate.mjs ]; then node gate.mjs; fi",
        'node "$(git rev-parse --show-toplevel)/gate.mjs"',
        "node $(git rev-parse --show-toplevel)/gate.mjs",
        "bash -lc 'node /a/gate.mjs --strict'",
        r'bash -c "node \"/a b/gate.mjs\""',
        r"cmd.exe /C node C:\a\gate.mjs",
        hook("node", args=["/a b/gate.mjs"]),
    ],
)
def test_a_file_is_found_whatever_the_path_and_quoting(command):
    assert runs(as_hook(command), "gate.mjs")
    assert runs_only(as_hook(command), "gate.mjs")
    assert script_of(as_hook(command)).lower() == "gate.mjs"


@pytest.mark.parametrize(
    "command",
    [
        "node control-group-gate.mjs",
        "node gate.mjs.bak",
        "node /gate.mjs/other.mjs",
        'node "/a/my gate.mjs"',
        r"node /a/my\ gate.mjs",
        "notify-send 'ran gate.mjs'",
        "cat a > gate.mjs",
        "notify-send done # was gate.mjs",
        "",
    ],
)
def test_a_look_alike_is_not(command):
    assert not runs(as_hook(command), "gate.mjs")


def test_an_adopted_hook_keeps_its_command_shell_and_timeout(sandbox):
    settings = Settings(
        "claude", stop_hooks([hook("./My_Gate.ps1", shell="powershell", timeout=7.5), NOTIFIER])
    )
    plan = settings.install(adopt=[r"C:\anywhere\My_Gate.ps1"])

    assert adopted_commands() == [
        {"id": "my-gate", "command": "./My_Gate.ps1", "shell": "powershell", "timeout": 7.5, "host": "claude"}
    ]
    assert "only within the cap" in plan.steps[0].en
    assert settings.others() == [NOTIFIER]
    assert settings.entries()[-1]["timeout"] == 18


@pytest.mark.parametrize(
    ("host", "timeout", "seconds", "registered"),
    [("gemini", 7500, 7.5, 17_500), ("gemini", None, None, 70_000), ("codex", None, None, 610)],
)
def test_the_client_waits_for_the_adopted_command(sandbox, host, timeout, seconds, registered):
    settings = Settings(host)
    settings.write(stop_hooks(hook("gate.sh", timeout=timeout), event=settings.stop))
    settings.install(adopt=["gate.sh"])

    assert (adopted_commands()[0].get("timeout"), settings.entries()[0]["timeout"]) == (seconds, registered)


def test_a_projects_hook_stays_that_projects(sandbox):
    Settings("claude", stop_hooks(GATE), "local").install(adopt=["gate.mjs"])

    assert adopted_commands()[0]["project"] == str(sandbox.project)


def test_ids_never_collide(sandbox):
    Settings("claude", stop_hooks(GATE, hook("handoff.sh"), GATE)).install(adopt=["gate.mjs", "handoff.sh"])
    Settings("codex", stop_hooks(GATE)).install(adopt=["gate.mjs"])

    assert [command["id"] for command in adopted_commands()] == ["gate", "handoff-2", "gate-2"]


def test_a_moved_hook_can_be_named_again_and_change_sides(sandbox):
    settings = Settings("claude", stop_hooks(GATE))

    for way, adopted, said in [
        ("adopt", 1, 1),
        ("adopt", 1, 0),
        ("retire", 0, 1),
        ("retire", 0, 0),
        ("adopt", 1, 1),
    ]:
        plan = settings.install(**{way: ["gate.mjs"]})
        assert (len(adopted_commands()), len(plan.steps), settings.others()) == (adopted, said, [])


def test_a_hook_that_came_back_is_moved_and_restored_once(sandbox):
    settings = Settings("claude", stop_hooks(GATE))
    for _ in range(2):
        settings.install(adopt=["gate.mjs"])
        assert (len(adopted_commands()), settings.others()) == (1, [])
        settings.edit(lambda value: value["hooks"]["Stop"].append({"hooks": [GATE]}))
    settings.uninstall()

    assert settings.json == stop_hooks(GATE)


@pytest.mark.parametrize(
    ("entry", "options", "named"),
    [
        (GATE, {"adopt": ["gate.js"]}, "Did you mean gate.mjs"),
        (GATE, {"retire": ["zzz"]}, "There are: gate.mjs"),
        (GATE, {"retire": [""]}, "No Stop hook"),
        (GATE, {"adopt": ["gate.mjs"], "retire": ["gate.mjs"]}, "both"),
        (GATE | {"async": True}, {"adopt": ["gate.mjs"]}, "async"),
        (hook("node gate.mjs; notify-send done"), {"retire": ["gate.mjs"]}, "also runs something else"),
    ],
)
def test_a_move_that_cannot_be_made_changes_nothing(sandbox, entry, options, named):
    settings = Settings("claude", stop_hooks(entry))

    with pytest.raises(CommandError, match=named):
        settings.install(**options)
    assert (settings.json, adopted_commands()) == (stop_hooks(entry), [])


@pytest.mark.parametrize(
    ("entry", "rest"),
    [(GATE | {"env": {"A": "1"}}, {}), (GATE | {"name": "g"}, {"hooksConfig": {"disabled": ["g"]}})],
)
def test_gemini_hooks_whose_meaning_would_change_are_not_adopted(entry, rest):
    with pytest.raises(CommandError, match="cannot be adopted"):
        Settings("gemini", stop_hooks(entry, event="AfterAgent") | rest).install(adopt=["gate.mjs"])


@pytest.mark.parametrize(
    ("file", "named"), [("settings.local.json", "json: add --scope local"), ("settings.json", "team")]
)
def test_a_hook_in_another_file_is_pointed_to(sandbox, file, named):
    sandbox.write(f".claude/{file}", '{"hooks": {"Stop": [{"hooks": [{"command": "gate.sh"}]}]}}')

    with pytest.raises(CommandError, match=named):
        Settings().install(adopt=["gate.sh"])


@pytest.mark.parametrize(
    "config",
    [
        '# mine\nlanguage = "en"  # too\n\n[gates]\nhandoff = "shadow"\n# last\n',
        '\ufefflanguage = "en"\r\n',
        'language = "en"',
        "stop_commands = []  # none yet\n",
        '[[Stop-Commands]]\nid = "mine"\ncommand = "x"\n\n[gates]\n',
        "langauge = 1\n",
    ],
)
def test_the_owners_config_comes_back_as_it_was(sandbox, config):
    path = sandbox.configure(config)
    settings = Settings("claude", stop_hooks(GATE, hook("b.sh")))
    settings.install(adopt=["gate.mjs", "b.sh"])
    assert path.read_bytes().count(b"/tools/gate.mjs") == 1

    settings.uninstall()
    assert path.read_bytes() == config.encode()


def test_what_the_owner_wrote_after_the_table_stays(sandbox):
    settings = Settings("claude", stop_hooks(GATE))
    settings.install(adopt=["gate.mjs"])
    path = sandbox.dir / "config.toml"
    sandbox.configure(path.read_text("utf-8") + '\n# quieter\n[gates]\nhandoff = "shadow"\ngate = "shadow"\n')
    settings.uninstall()

    assert path.read_text("utf-8").startswith('# quieter\n[gates]\nhandoff = "shadow"\n')


@pytest.mark.parametrize("config", ["a = ", '[[stop_commands]]\nid = "x"\n'])
def test_a_config_that_hides_its_commands_is_not_edited(sandbox, config):
    sandbox.configure(config)
    settings = Settings("claude", stop_hooks(GATE))

    with pytest.raises(CommandError, match=r"config\.toml"):
        settings.install(adopt=["gate.mjs"])
    assert settings.json == stop_hooks(GATE)


def test_edits_to_the_adopted_command_go_back_with_it(sandbox):
    settings = Settings("claude", stop_hooks(GATE | {"shell": "bash"}))
    settings.install(adopt=["gate.mjs"])
    sandbox.configure('[[stop_commands]]\nid = "gate"\ncommand = "node /new/gate.mjs"\ntimeout = 2.5\n')
    settings.uninstall()

    assert settings.json == stop_hooks(hook("node /new/gate.mjs", timeout=3))


def test_a_hook_goes_back_with_its_matcher_when_its_neighbours_have_gone():
    settings = Settings("claude", {"hooks": {"Stop": [{"matcher": "m", "hooks": [NOTIFIER, GATE]}]}})
    settings.install(retire=["gate.mjs"])
    settings.path.unlink()
    settings.uninstall()

    assert settings.json == {"hooks": {"Stop": [{"matcher": "m", "hooks": [GATE]}]}}


def test_uninstall_says_when_a_command_stops_running(sandbox):
    settings = Settings("claude", stop_hooks(GATE))
    settings.install(adopt=["gate.mjs"])
    (sandbox.dir / "installs.json").unlink()

    assert codes(settings.uninstall()) == ["stranded-command"]


def test_an_adopted_gate_that_the_command_leaves_out_is_named():
    narrowed = hook("/old/python -I -m sekisho.hook claude stop handoff")

    assert codes(Settings("claude", stop_hooks(narrowed, GATE)).install(adopt=["gate.mjs"])) == [
        "gate-left-out"
    ]


def test_codex_hooks_that_change_position_are_warned_of():
    settings = Settings("codex", stop_hooks(GATE, NOTIFIER))

    assert "trust-shifted" not in codes(settings.install())
    assert "trust-shifted" in codes(settings.install(retire=["gate.mjs"]))
    assert codes(settings.uninstall()) == ["trust-shifted"]


def test_migrate_retires_only_what_a_built_in_replaces(sandbox):
    strangers = [old("control-group-stop-gate.mjs"), hook("powershell -File verify.ps1"), NOTIFIER]
    settings = Settings("claude", stop_hooks([*map(old, REPLACEMENTS), *strangers]))
    before = settings.data
    plan = settings.install(migrate=True)

    assert settings.others() == strangers
    assert len(plan.steps) == len(REPLACEMENTS)
    assert REPLACEMENTS.keys() - {f"{command['id']}.mjs" for command in adopted_commands()} == {
        "handoff-quality-gate.mjs",
        "stop-gate.mjs",
        "self-check-before-asking-guard.mjs",
    }
    assert not any(settings.install(migrate=True).changes)
    settings.uninstall()
    assert settings.data == before


def test_migrate_follows_the_modes_in_force(sandbox):
    sandbox.configure('[gates]\nunfinished = "shadow"\nlong-reply = "block"\n')
    Settings("claude", stop_hooks(old("stop-gate.mjs"), old("report-length-gate.mjs"))).install(migrate=True)

    assert [command["id"] for command in adopted_commands()] == ["stop-gate"]


def test_migrate_drops_nothing_that_shares_a_command_or_cannot_be_adopted(sandbox):
    background = old("negative-claim-gate.mjs") | {"async": True}
    settings = Settings("claude", stop_hooks(hook("node stop-gate.mjs && ./mine.sh"), background))

    assert codes(settings.install(migrate=True)) == ["not-adoptable"]
    assert [command["command"] for command in adopted_commands()] == ["node stop-gate.mjs && ./mine.sh"]
    assert settings.others() == [background]


def test_the_old_self_check_is_warned_of_until_it_is_retired():
    value = stop_hooks(old("stop-gate-runner.mjs"))
    value["hooks"]["SessionStart"] = [{"hooks": [old("hook-selfcheck.mjs")]}]
    settings = Settings("claude", value)

    assert codes(settings.install(migrate=True)) == ["old-self-check"]
    with pytest.raises(CommandError, match="SessionStart"):
        settings.install(adopt=["hook-selfcheck.mjs"])
    assert codes(settings.install(retire=["hook-selfcheck.mjs"])) == []
    settings.uninstall()
    assert settings.json == value
