"""What a command says when the machine, or the way it was typed, keeps it from running."""

import errno

import pytest

from sekisho.cli import COMMANDS, pause
from tests.support.transcripts import Claude


def fail_with(monkeypatch, error):
    def fail(*_):
        raise error

    monkeypatch.setattr(pause, "write_atomically", fail)


@pytest.mark.parametrize(
    ("error", "english", "japanese"),
    [
        (OSError(errno.ENOSPC, "No space left on device"), "The disk is full", "空きがありません"),
        (
            PermissionError(errno.EACCES, "Permission denied", "a/pause.json.04e51203.tmp"),
            "a/pause.json cannot be used (Permission denied). Check the owner and permissions",
            "a/pause.json を使えません",
        ),
        (
            OSError(errno.EISDIR, "Is a directory", "b"),
            "b cannot be used (Is a directory).",
            "b を使えません",
        ),
        (TimeoutError("another process holds lock"), "Run the command again", "もう一度"),
        (OSError("c is larger than 9 bytes"), "c is larger than 9 bytes", "c is larger than 9 bytes"),
        (FileNotFoundError(errno.ENOENT, "No such file"), "working folder is gone", "作業フォルダー"),
        (MemoryError(), "not enough memory", "メモリが足りません"),
    ],
)
def test_a_fault_of_the_machine_is_named_with_its_fix(sandbox, monkeypatch, error, english, japanese):
    fail_with(monkeypatch, error)
    for language, expected in (("en", english), ("ja", japanese)):
        sandbox.configure(f'language = "{language}"')
        result = sandbox.cli("pause")
        assert (result.exit_code, expected in result.stderr, "Errno" in result.stderr) == (2, True, False)


@pytest.mark.parametrize("words", [[], *([name] for name in COMMANDS), ["learn", "approve"]], ids=" ".join)
def test_japanese_help_has_no_english_frame(sandbox, words):
    sandbox.configure('language = "ja"')
    text = sandbox.cli(*words, "--help").stdout

    assert text.startswith("使い方: sekisho")
    frame = ("Options:", "Commands:", "and exit.", "[required", "[default")
    assert [words for words in frame if words in text] == []


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("install", "--host を指定してください（claude、codex、gemini のどれか）。"),
        ("learn approve --to global", "ID を指定してください。"),
        ("install --host cursor", "--host の値が正しくありません（claude、codex、gemini のどれか）。"),
        ("audit --days x", "--days の値が正しくありません（'x' は整数ではありません）。"),
        ("audit --days -1", "（-1 は 0〜36500 の範囲外です）。"),
        ("test --config no", "（'no' がありません）。"),
        ("test --config .", "（'.' はフォルダーです）。"),
        ("check please run it", "余分な引数があります（run it）。空白を含む文は引用符で囲んでください。"),
        ("why --json=1", "--json に値は付けられません。"),
        ("audit --jsn", "--jsn というオプションはありません。もしかして: --json"),
        ("why --zzzzzz", "--zzzzzz というオプションはありません。"),
        ("--bogus", "--bogus というオプションはありません。"),
        ("audit --days", "--days には値が必要です。"),
        ("test --min-recall 7", "（0.7 か 70% のように指定してください）。"),
        ("chek", "chek というコマンドはありません。"),
    ],
)
def test_a_slip_in_typing_is_explained_in_japanese(sandbox, typed, expected):
    sandbox.configure('language = "ja"')
    result = sandbox.cli(*typed.split())

    assert (result.exit_code, expected in result.stderr, "Error" in result.stderr) == (2, True, False)
    assert "--help" in result.stderr


def test_a_group_typed_alone_lists_its_commands_in_japanese(sandbox):
    sandbox.configure('language = "ja"')

    assert sandbox.cli("learn").output.startswith("使い方: sekisho learn")


@pytest.mark.parametrize(
    ("name", "command"),
    [
        ("installs.json", "uninstall --host claude"),
        ("replay.json", "replay --diff"),
        ("baseline.json", "report"),
    ],
)
def test_a_record_nested_too_deeply_is_named(sandbox, name, command):
    sandbox.write(sandbox.dir / "installs.json", '{"v":1,"first":1000000}')
    Claude().prompt("Fix it").save(sandbox.user)
    sandbox.write(sandbox.dir / name, '{"v":1,"a":' + "[" * 100_000)

    result = sandbox.cli(*command.split())

    assert result.exit_code == 2
    assert name in result.stderr or "--save" in result.stderr
