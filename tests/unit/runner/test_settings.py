import ctypes
from unittest import mock

import pytest
import tomlkit

from gates.base import Message
from runner import settings, settings_file
from runner.settings import Settings
from runner.settings_file import CHECKS, parse_settings
from runner.setup import load_setup
from tests.support.sandbox import GOOD, stop_payload


def test_every_setting_has_a_check():
    assert CHECKS.keys() == Settings.__annotations__.keys()


@pytest.mark.parametrize(
    "data",
    [
        b'max_blocks_per_session = 5\nlearning = false\n[gates]\nneedless-question = "off"\n',
        b'\xef\xbb\xbfmax_blocks_per_session =5\r\n\r\nlearning=false\r\n[gates]\r\nneedless-question="off"',
        b'Max-Blocks-Per-Session = 5\nLEARNING = false\n[Gates]\nNeedless_Question = "OFF " # quiet\n',
    ],
    ids=["clean", "notepad", "typed"],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(data):
    expected = {"max_blocks_per_session": 5, "learning": False, "gates": {"needless-question": "off"}}

    assert parse_settings(data, "config.toml") == (expected, [])


@pytest.mark.parametrize(
    ("toml", "named"),
    [
        ("max_block_per_session = 1", "max_block_per_session. Did you mean max_blocks_per_session?"),
        ("max_blocks_per_session = -1", "max_blocks_per_session = -1 is not valid"),
        ("max_blocks_per_session = true", "max_blocks_per_session = True is not valid"),
        ('client = " "', "not empty"),
        (r'quality_rules = "docs\rules.yaml"', "write a path with /"),
        (r'python_gates = ["gates\todo.py"]', "write a path with /"),
        ('[[stop_commands]]\nid = "a"\ncommand = "b"\nproject = "\\u0000"', "without control codes"),
        (f'corrections_file = "a/{"長" * 86}"', "up to 255 bytes"),
        ('python_gates = "a.py"', "a list of paths"),
        ('[gates]\nhandoff = "of"', "gates.handoff = 'of' is not valid"),
        ('[gates]\nhandof = "off"', "no gate handof. Did you mean handoff?"),
        ('[gates]\nlanguage = "ja"', "language is inside [gates]"),
        ('[[stop_commands]]\nid = "a"\ncomand = "b"', "id and command are required"),
        ("max_cycles = 1\nmax-cycles = 2", "max-cycles is set twice"),
        ("[gates\nhandoff = 1", "line 1"),
        ("a = " + "[" * 5_000, "cannot be read"),
        ("# 設定".encode("cp932"), "UTF-8"),
        (b"#" * 1_048_577, "larger than"),
    ],
    ids=lambda value: "".join(filter(str.isalnum, ascii(value[:32]))),
)
def test_a_mistake_is_named_once_a_session_and_the_gates_still_work(sandbox, toml, named):
    sandbox.configure(toml)

    first = sandbox.hook("stop", stop_payload())

    assert first["decision"] == "block"
    assert named in first["systemMessage"]
    assert sandbox.hook("stop", stop_payload(GOOD)) == {}
    assert named in sandbox.hook("stop", stop_payload(GOOD, session="s2"))["systemMessage"]
    assert sandbox.cli("gates").exit_code == 2


@pytest.mark.parametrize(
    ("key", "value", "ja", "en"),
    [
        ("language", "1", '"auto", "ja", "en" のいずれか', 'one of "auto", "ja", "en"'),
        ("max_cycles", "0", "1 以上の整数", "a whole number from 1"),
        ("max_blocks_per_session", '"many"', '0 以上の整数か "unlimited"', 'from 0, or "unlimited"'),
        ("learning", "1", "true か false", "true or false"),
        ("client", "1", "空でない文字列", "not empty"),
        ("client", r'"a\tb"', "制御文字のない", "without control codes"),
        ("client", repr("a" * 256), "255 バイトまで", "up to 255 bytes"),
        ("gates", "1", "[gates] の表", "a [gates] table"),
        ("python_gates", '["a.py", "b.js"]', ".py ファイル", "paths to .py files"),
        ("python_gates", '["a.py", 1]', ".py ファイル", "paths to .py files"),
        ("stop_commands", '[{id = "a"}]', "キーは id, command, args", "keys id, command, args"),
        ("stop_commands", '[{id = "a", command = 1}]', "は必須", "are required"),
        ("stop_commands", '[{id = "a", command = "b", args = [1]}]', "は必須", "are required"),
    ],
    ids=lambda value: "".join(filter(str.isalnum, ascii(value[:32]))),
)
def test_a_wrong_value_is_refused_in_both_languages_with_its_place_and_what_would_do(key, value, ja, en):
    values, (problem,) = parse_settings(f"{key} = {value}".encode(), "my.toml")

    assert values == {"gates": {}}
    for said, expected in ((problem.ja, ja), (problem.en, en)):
        assert said.startswith(f"my.toml: {key} = ")
        assert expected in said
        assert len(said) < 250


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("corrections_file", "/".join(["a" * 255] * 2)),
        ("corrections_file", "\\".join(["a" * 255] * 2)),
        ("stop_commands", [{"id": "a", "command": "b"}]),
    ],
    ids=["long-path", "long-windows-path", "bare-command"],
)
def test_a_value_at_the_edge_of_what_is_valid_is_taken(key, value):
    assert parse_settings(tomlkit.dumps({key: value}).encode(), "f") == ({"gates": {}, key: value}, [])


def test_a_key_that_is_like_none_gets_no_guess():
    assert parse_settings(b"zzz = 1", "f")[1] == [
        Message("f: zzz という設定はありません。", "f: there is no setting zzz.")
    ]


@pytest.mark.parametrize("content", [b"[", b"#" * 1_048_577], ids=["torn", "huge"])
def test_a_file_that_cannot_be_read_is_named(sandbox, content):
    config = sandbox.configure(content)

    assert load_setup(sandbox.home).problems[0].en.startswith(f"{config} is not in use")


def test_the_owners_settings_are_parsed_once_however_many_others_are_tried(sandbox, monkeypatch):
    sandbox.configure("max_cycles = 4")
    other = str(sandbox.write("other.toml", "max_cycles = 9"))
    assert [load_setup(sandbox.home, config=file).settings.max_cycles for file in ("", other)] == [4, 9]

    monkeypatch.setattr(settings_file, "parse_settings", None)

    assert load_setup(sandbox.home).settings.max_cycles == 4


def test_a_mistake_costs_only_its_own_setting():
    values, problems = parse_settings(b'max_cycles = "x"\nmax_retries = 4\n[gates]\na = 1\nb = "hint"', "f")

    assert (values, len(problems)) == ({"max_retries": 4, "gates": {"b": "hint"}}, 2)


def test_only_the_owners_file_may_name_code():
    values, (problem,) = parse_settings(b'python_gates = ["a.py"]', "sekisho.toml", may_name_code=False)

    assert "python_gates" not in values
    assert "config.toml" in problem.en


def test_a_change_applies_at_once_and_is_told_once(sandbox):
    sandbox.configure('[gates]\nhandoff = "block"')
    assert "systemMessage" not in sandbox.hook("stop", stop_payload())

    sandbox.configure('[gates]\nhandoff = "off"  ')

    assert "config.toml has changed" in sandbox.hook("stop", stop_payload(session="s2"))["systemMessage"]
    assert sandbox.hook("stop", stop_payload(session="s3")) == {}


@pytest.mark.parametrize(
    ("variables", "lang"),
    [
        ({"LANG": "ja_JP.UTF-8"}, "ja"),
        ({"LANG": "ja_JP.UTF-8", "LC_ALL": "en_US"}, "en"),
        ({"LANG": "en_US", "LC_MESSAGES": "ja_JP"}, "ja"),
        ({"LANG": "C"}, "en"),
    ],
)
def test_the_users_language_is_the_systems_by_default(monkeypatch, variables, lang):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)

    assert Settings().lang == lang


@pytest.mark.parametrize(
    ("platform", "display_language", "lang"),
    [("win32", 0x0411, "ja"), ("win32", 0x0409, "en"), ("linux", 0x0411, "en")],
)
def test_without_a_locale_windows_is_asked_for_its_language(monkeypatch, platform, display_language, lang):
    windows = mock.Mock(**{"kernel32.GetUserDefaultUILanguage.return_value": display_language})
    monkeypatch.delenv("LANG")
    monkeypatch.setattr(settings, "sys", mock.Mock(platform=platform))
    monkeypatch.setattr(ctypes, "windll", windows, raising=False)

    assert Settings().lang == lang


def test_layers_merge_gate_by_gate():
    settings = Settings({"gates": {"a": "off", "b": "off"}, "max_cycles": 9}, {"gates": {"b": "hint"}})

    assert (settings.gates, settings.max_cycles, Settings().gates) == ({"a": "off", "b": "hint"}, 9, {})
