import pytest

from runner.settings import Settings
from runner.settings_file import CHECKS, parse_settings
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
        ("max_cycles = 0", "a whole number from 1"),
        ('language = "jp"', 'one of "auto", "ja", "en"'),
        ('learning = "no"', "true or false"),
        ('client = " "', "not empty"),
        (r'quality_rules = "docs\rules.yaml"', "write a path with /"),
        (r'python_gates = ["gates\todo.py"]', "write a path with /"),
        ('[[stop_commands]]\nid = "a"\ncommand = "b"\nproject = "\\u0000"', "without control codes"),
        (f'corrections_file = "a/{"長" * 86}"', "up to 255 bytes"),
        ('python_gates = "a.py"', "a list of paths"),
        ('gates = "off"', "a [gates] table"),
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
        ({"LANG": "C"}, "en"),
    ],
)
def test_the_users_language_is_the_systems_by_default(monkeypatch, variables, lang):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)

    assert Settings().lang == lang


def test_layers_merge_gate_by_gate():
    settings = Settings({"gates": {"a": "off", "b": "off"}, "max_cycles": 9}, {"gates": {"b": "hint"}})

    assert (settings.gates, settings.max_cycles, Settings().gates) == ({"a": "off", "b": "hint"}, 9, {})
