import errno
import io
import json
import os
import sys
from pathlib import Path

import pytest

from sekisho import writes
from sekisho.errors import CommandError
from sekisho.install.clients import CLIENTS, timeout_value
from sekisho.install.files.json_file import JsonFile
from sekisho.install.plan import plan_install
from sekisho.install.record import first_installed
from tests.support.installing import HOSTS, Settings, codes, hook, posix_only, stop_hooks

NOTIFIER = hook("notify-send done")
FORMER = "/old/env/bin/python -I -m sekisho.hook claude stop"


def line(entry):
    return " ".join([entry["command"], *entry.get("args", [])])


@pytest.mark.parametrize("host", HOSTS)
def test_each_event_gets_one_hook_and_a_new_file_goes_again(host):
    settings = Settings(host)
    settings.install()

    for kind, event in settings.client.HOST.EVENTS.items():
        (entry,) = settings.entries(event)
        assert f"-I -m sekisho.hook {host} {kind}" in line(entry)
        assert type(entry["timeout"]) is int

    settings.uninstall()
    assert not settings.path.exists()


@pytest.mark.parametrize(
    ("host", "variable", "file"),
    [
        ("claude", "CLAUDE_CONFIG_DIR", "settings.json"),
        ("codex", "CODEX_HOME", "hooks.json"),
        ("gemini", "GEMINI_CLI_HOME", ".gemini/settings.json"),
    ],
)
def test_the_clients_own_folder_variable_holds(sandbox, monkeypatch, host, variable, file):
    monkeypatch.setenv(variable, str(sandbox.root / "other"))
    Settings(host).install()

    assert (sandbox.root / "other" / file).exists()


def test_timeouts_are_whole_numbers_in_each_clients_unit():
    assert [json.dumps(timeout_value(CLIENTS[host], 7.5)) for host in HOSTS] == ["8", "8", "7500"]


def test_codex_gets_no_more_than_it_allows_at_the_end_of_a_session():
    settings = Settings("codex")
    settings.install()

    assert settings.entries("SessionEnd")[0]["timeout"] == 3


def test_the_first_install_is_remembered_for_good(sandbox):
    assert first_installed(sandbox.home) == 0
    Settings().install()
    first = first_installed(sandbox.home)
    Settings().uninstall()
    Settings("codex").install()

    assert first_installed(sandbox.home) == first > 0


@pytest.mark.parametrize(
    ("host", "content", "named"),
    [
        ("claude", '{"theme":"light","hooks":{},}', "line 1, column 2"),
        ("claude", '{\n// mine\n"a": 1}', "line 2, column 1"),
        ("codex", "{/* mine */}", "line 1, column 2"),
        ("gemini", '{\n// mine\n"a": 1,\n"b"}', "line 4"),
        ("claude", '{"a": "NaN", "b": NaN}', "column 19"),
        ("claude", "[]", "the whole file"),
        ("claude", '{"hooks": null}', "hooks must"),
        ("claude", '{"hooks": {"Stop": {}}}', "hooks.Stop"),
        ("codex", "{}".encode("utf-16"), "not UTF-8"),
        pytest.param("claude", "[" * 200_000, "nested", id="deep"),
        pytest.param("claude", '{"a":' + "[" * 100 + "]" * 100 + "}", "100 levels", id="101 levels"),
        pytest.param("claude", stop_hooks([NOTIFIER] * 501), "limit of 500 hooks", id="501 hooks"),
        pytest.param("claude", " " * (2 * 2**20 + 1), "limit of 2 MiB", id="huge"),
    ],
)
def test_a_broken_file_is_refused_untouched(host, content, named):
    settings = Settings(host, content)
    before = settings.data

    for command in (settings.install, settings.uninstall):
        with pytest.raises(CommandError, match=named) as refusal:
            command()
        assert str(settings.path) in str(refusal.value)
    assert settings.data == before


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b" \r\n",
        b'{"n": 1.50, "e": 1E400, "big": 12345678901234567890123, "s": "\\u65e5\\/\\ud83d"}',
        b'{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "shadowed"}]}]}, "hooks": {}}',
        b'{"hooks": {"Stop": [1, {"hooks": 2}, {"hooks": [3, {"type": "prompt", "command": 4}]}], "X": 5}}',
        '{"name": "山田"}'.encode("cp932"),
        '\ufeff{\r\n\t"name": "山田"\r\n}\r\n'.encode("utf-16-le"),
    ],
)
def test_what_claude_code_accepts_comes_back_byte_for_byte(content):
    settings = Settings("claude", content)
    settings.install()
    assert len(JsonFile(settings.client, settings.path).own_hooks("stop")) == 1

    settings.uninstall()
    assert settings.data == content


def test_new_lines_follow_the_files_layout():
    settings = Settings("claude", '\ufeff{\r\n\t"a": 1\r\n}\r\n')
    settings.install()

    expected = json.dumps(settings.json, indent="\t", ensure_ascii=False).replace("\n", "\r\n")
    assert settings.data.decode() == f"\ufeff{expected}\r\n"


def test_a_comment_stays_on_its_line():
    settings = Settings("gemini", '{\n  "url": "http://a" // mine\n}\n')
    settings.install()

    assert settings.data.startswith(b'{\n  "url": "http://a", // mine\n  "hooks": {\n    "AfterAgent"')


def test_a_closing_bracket_is_never_pulled_into_a_comment():
    settings = Settings(
        "gemini", '{"hooks": {"AfterAgent": [{"hooks": [{}, // mine\n{"command": "a.sh"}]}]}}'
    )
    settings.install(retire=["a.sh"])

    assert b"[{} // mine\n]" in settings.data


def test_a_comment_added_since_keeps_its_container():
    settings = Settings("gemini")
    settings.install()
    settings.write(settings.data.replace(b'"hooks": {', b'"hooks": { // later'))
    settings.uninstall()

    assert settings.data == b'{\n  "hooks": { // later\n  }\n}\n'


@pytest.mark.parametrize("host", ["codex", "gemini"])
def test_a_byte_order_mark_that_the_client_cannot_read_is_removed_aloud(host):
    settings = Settings(host, "\ufeff{}")

    assert "byte order mark" in settings.install().steps[0].en
    assert settings.data.startswith(b"{")


def test_a_new_location_replaces_the_old_command_and_keeps_its_neighbours():
    settings = Settings(
        "claude", stop_hooks([hook(FORMER, statusMessage="mine", timeout=99), NOTIFIER], hook(FORMER))
    )
    settings.install()

    ours, notifier = settings.entries()
    assert (sys.executable in line(ours), ours["statusMessage"], ours["timeout"]) == (True, "mine", 99)
    assert notifier == NOTIFIER

    settings.uninstall()
    assert settings.json == stop_hooks(NOTIFIER)


def test_gates_called_one_by_one_keep_their_ids():
    settings = Settings("claude", stop_hooks(hook(f"{FORMER} handoff"), hook(f"{FORMER} unfinished || true")))
    settings.install()

    assert [line(entry).partition(" stop ")[2] for entry in settings.entries()] == ["handoff", "unfinished"]
    assert b"/old/" not in settings.data


@pytest.mark.parametrize("command", [f"notify; {FORMER}", f"{FORMER} | tee log", f"A=1 {FORMER}"])
def test_a_call_inside_the_owners_own_command_is_left_alone(command):
    settings = Settings("claude", stop_hooks(hook(FORMER), hook(command)))

    assert codes(settings.install()) == ["wrapped"]
    assert settings.entries() == [hook(command)]
    assert codes(settings.uninstall()) == ["wrapped"]
    assert settings.json == stop_hooks(hook(command))


def test_without_the_record_uninstall_wakes_no_shadowed_key(sandbox):
    settings = Settings("claude", f'{{"hooks": {json.dumps(stop_hooks(NOTIFIER)["hooks"])}, "hooks": {{}}}}')
    settings.install()
    (sandbox.dir / "installs.json").unlink()
    settings.uninstall()

    assert settings.json == {"hooks": {}}


def test_a_damaged_record_is_named(sandbox):
    sandbox.write(sandbox.dir / "installs.json", '{"v": 2}')

    with pytest.raises(CommandError, match=r"installs\.json cannot be read"):
        Settings().install()


def test_an_edit_that_would_change_anything_else_is_refused():
    settings = Settings("claude", stop_hooks(NOTIFIER))
    file = JsonFile(settings.client, settings.path)
    file.update(file.hooks("Stop")[0], hook("something else"))

    with pytest.raises(CommandError, match="would not be kept"):
        file.change()


def test_in_the_home_folder_local_is_the_users_file(sandbox, monkeypatch):
    monkeypatch.chdir(sandbox.user)

    assert Settings("gemini", scope="local").path == Settings("gemini").path


def test_uninstall_names_what_is_still_installed():
    Settings(scope="local").install()
    Settings().install()

    assert codes(Settings().uninstall()) == ["installed-elsewhere"]


@posix_only
@pytest.mark.parametrize("mode", [0o600, 0o644])
def test_a_link_and_its_mode_stay(sandbox, mode):
    target = sandbox.write(sandbox.user / "dotfiles" / "agent.json", '{"a": 1}')
    target.chmod(mode)
    settings = Settings()
    settings.path.parent.mkdir()
    settings.path.symlink_to(Path("..", "dotfiles", "agent.json"))

    for command, hooks in ((settings.install, 4), (settings.uninstall, 0)):
        command()
        assert settings.path.is_symlink()
        assert (target.stat().st_mode & 0o777, target.read_bytes().count(b"sekisho.hook")) == (mode, hooks)
    assert os.listdir(target.parent) == ["agent.json"]


def test_a_hard_link_stays_one_file(sandbox):
    settings = Settings("claude", {"a": 1})
    os.link(settings.path, sandbox.project / "twin.json")
    settings.install()

    assert b"sekisho.hook" in (sandbox.project / "twin.json").read_bytes()


def test_a_hard_linked_file_survives_a_full_disk(sandbox, monkeypatch):
    class FullDisk(io.FileIO):
        def write(self, data):
            room = os.fstat(self.fileno()).st_size
            if super().write(bytes(data)[:room]) < len(data):
                raise OSError(errno.ENOSPC, "No space left on device")

    file = sandbox.write("a.json", "old")
    os.link(file, sandbox.project / "twin.json")
    with monkeypatch.context() as patch:
        patch.setattr(type(file), "open", lambda path, mode, *_, **__: FullDisk(path, mode))
        with pytest.raises(CommandError, match="nothing was changed"):
            writes.apply(sandbox.home, [writes.Change(file, b"old", b"new and longer")])

    assert file.read_bytes() == b"old"


def test_the_first_backup_and_the_latest_are_kept(sandbox, monkeypatch):
    file = sandbox.write("a.json", "0")
    for number in range(15):
        monkeypatch.setattr(writes, "timestamp", f"{number:02}".__str__)
        writes.apply(sandbox.home, [writes.Change(file, b"%d" % number, b"%d" % (number + 1))])

    assert sorted(int(path.read_bytes()) for path in (sandbox.dir / "backups").iterdir()) == [
        0,
        *range(6, 15),
    ]


def test_a_change_by_another_program_is_not_overwritten(sandbox):
    settings = Settings("claude", {"a": 1})
    plan = plan_install(sandbox.home, settings.client, "user")
    settings.write({"a": 2})

    with pytest.raises(CommandError, match="Another program"):
        writes.apply(sandbox.home, plan.changes)
    assert (settings.json, first_installed(sandbox.home)) == ({"a": 2}, 0)


def test_a_read_only_file_is_refused(monkeypatch):
    settings = Settings("claude", {"a": 1})
    monkeypatch.setattr(os, "access", lambda path, mode: False)

    with pytest.raises(CommandError, match="read-only"):
        settings.install()
    assert settings.json == {"a": 1}


@pytest.mark.parametrize("failure", ["full disk", "garbled"])
def test_a_failed_write_undoes_the_others(sandbox, monkeypatch, failure):
    settings = Settings("claude", stop_hooks(hook("gate.sh")))
    before, real = settings.data, writes.write_atomically

    def write(path, data, *args, **options):
        if b"sekisho.hook" in data and failure == "full disk":
            raise OSError("no space left")
        real(path, data[:-9] if b"sekisho.hook" in data else data, *args, **options)

    monkeypatch.setattr(writes, "write_atomically", write)
    with pytest.raises(CommandError, match="nothing was changed"):
        settings.install(adopt=["gate.sh"])

    assert settings.data == before
    assert not (sandbox.dir / "config.toml").exists()
    assert first_installed(sandbox.home) == 0
