import json
import locale
import os
import sys
import time

import pytest
from rich.cells import cell_len

import sekisho.cli
from gates.registry import GATES
from runner.storage import timestamp
from sekisho import __version__
from sekisho.cli import COMMANDS
from tests.support.sandbox import FAULTY, FAULTY_JA, GOOD, UNABLE_TO_COMPILE_PATTERNS, stop_payload
from tests.support.transcripts import Claude


def test_help_lists_every_command_in_the_users_language(sandbox):
    assert all(f"  {name} " in sandbox.cli("--help").stdout for name in COMMANDS)
    sandbox.configure('language = "ja"')
    assert "差し戻し" in sandbox.cli("-h").stdout


@pytest.mark.parametrize("language", ["ja", "en"])
@pytest.mark.parametrize("words", [[], *([name] for name in COMMANDS)], ids=" ".join)
def test_every_help_fits_80_columns(sandbox, monkeypatch, language, words):
    monkeypatch.setenv("COLUMNS", "80")
    sandbox.configure(f'language = "{language}"')

    # A command's help takes its language when its module is imported.
    done = sandbox.cli_process(*words, "--help")

    text = done.stdout.decode()
    assert (done.returncode, text.split()[1 : 2 + len(words)]) == (0, ["sekisho", *words])
    assert [line for line in text.splitlines() if cell_len(line) > 80] == []


def test_version(sandbox):
    assert sandbox.cli_process("--version").stdout.split() == [b"sekisho", __version__.encode()]


def test_a_mistyped_command_names_the_nearest(sandbox):
    result = sandbox.cli("chek")

    assert result.exit_code == 2
    assert "Did you mean check?" in result.stderr


def test_check_judges_an_argument_or_stdin_and_records_nothing(sandbox):
    by_argument = sandbox.cli("check", FAULTY)
    by_stdin = sandbox.cli("check", input=b"\xef\xbb\xbf" + FAULTY.encode() + b"\r\n")

    assert (by_argument.exit_code, by_stdin.exit_code, sandbox.cli("check", GOOD).exit_code) == (1, 1, 0)
    assert "## handoff" in by_argument.stdout
    assert by_stdin.stdout == by_argument.stdout
    assert sandbox.rows() == []


def test_check_as_json(sandbox):
    result = json.loads(sandbox.cli("check", "--json", FAULTY_JA).stdout)

    assert (result["verdict"], result["blockedBy"]) == ("block", ["handoff"])
    assert result["findings"][0]["excerpt"] in FAULTY_JA


def test_check_takes_the_request_and_single_gates(sandbox):
    assert sandbox.cli("check", "--gate", "unfinished", FAULTY).exit_code == 0
    reply = "The design satisfies all the constraints at once."
    assert sandbox.cli("check", reply).exit_code == 0
    assert sandbox.cli("check", "--request", "Meet every constraint with no trade-offs", reply).exit_code == 1


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--gate", "handof", FAULTY], "Did you mean handoff?"),
        (["--prompt", "--gate", "P-4", "Go on"], "are for replies"),
        (["--gate", "P-4", "Go on"], "are for replies"),
        (["reply.txt"], "is a file"),
    ],
)
def test_a_mistaken_check_is_refused_and_not_passed(sandbox, arguments, words):
    sandbox.write("reply.txt", FAULTY)

    result = sandbox.cli("check", *arguments)

    assert (result.exit_code, words in result.stderr) == (2, True)


def test_check_takes_a_text_that_starts_as_a_list(sandbox):
    assert sandbox.cli("check", f"- {FAULTY}", "--request", "- Fix the import").exit_code == 1


def test_check_says_what_it_cannot_judge_without_the_tool_calls(sandbox):
    result = sandbox.cli("check", "All tests pass.")

    assert (result.exit_code, "unverified-claim" in result.stdout) == (0, True)
    assert "unverified-claim" not in sandbox.cli("check", GOOD).stdout
    assert "unverified-claim" not in sandbox.cli("check", "--gate", "handoff", "All tests pass.").stdout


def test_check_reads_up_to_8_mib(sandbox):
    assert sandbox.cli("check", input=FAULTY.ljust(8 << 20)).exit_code == 1
    assert "limit of 8 MiB" in sandbox.cli("check", input=FAULTY.ljust((8 << 20) + 1)).stderr


def test_a_second_check_compiles_no_pattern(sandbox):
    sandbox.cli_process("check", FAULTY)
    done = sandbox.cli_process("check", FAULTY, start=UNABLE_TO_COMPILE_PATTERNS)

    assert (done.returncode, done.stderr, b"## handoff" in done.stdout) == (1, b"", True)


@pytest.mark.parametrize("command", ["check", "learn reject"])
def test_words_on_the_command_line_are_not_expanded_as_paths_are_on_windows(sandbox, command):
    words = "Please run the tests in $HOME and %HOME%."

    done = sandbox.cli_process(*command.split(), words)

    assert words in (done.stdout + done.stderr).decode()


@pytest.mark.skipif(sys.platform != "win32", reason="elsewhere the shell does this")
def test_wildcards_in_paths_are_expanded(sandbox):
    for name in "ab":
        Claude().exchange("Fix it", GOOD).write(f"{name}.jsonl")

    assert json.loads(sandbox.cli_process("replay", "--json", "*.jsonl").stdout)["transcripts"] == 2


def test_check_shows_shadow_findings_without_failing(sandbox):
    sandbox.configure('[gates]\nhandoff = "shadow"')

    result = sandbox.cli("check", FAULTY)

    assert result.exit_code == 0
    assert "handoff" in result.stdout


@pytest.mark.parametrize("arguments", [["check", GOOD], ["gates"]], ids=["check", "gates"])
def test_a_broken_gate_fails_loudly(sandbox, arguments):
    sandbox.configure('python_gates = ["gone.py"]')

    result = sandbox.cli(*arguments)

    assert result.exit_code == 2
    assert "gone.py" in result.stderr


@pytest.mark.parametrize(("stdin", "cause"), [(FAULTY_JA.encode("cp932"), "not UTF-8"), (b" \n", "no text")])
def test_check_refuses_what_it_cannot_judge(sandbox, stdin, cause):
    result = sandbox.cli("check", input=stdin)

    assert result.exit_code == 2
    assert cause in result.stderr


def test_check_prompt_exits_1_only_on_an_unsafe_prompt(sandbox):
    assert sandbox.cli("check", "--prompt", "Keep retrying until it passes").exit_code == 1
    assert sandbox.cli("check", "--prompt", "Fix the login test").exit_code == 0


def has_locale(name):
    before = locale.setlocale(locale.LC_CTYPE)
    try:
        return bool(locale.setlocale(locale.LC_CTYPE, name))
    except locale.Error:
        return False
    finally:
        locale.setlocale(locale.LC_CTYPE, before)


@pytest.mark.parametrize(
    "env", [{"PYTHONIOENCODING": "cp932"}, {"LC_ALL": "ja_JP.eucjp"}], ids=["cp932", "euc-jp"]
)
def test_piped_output_is_utf_8_under_any_locale(sandbox, env):
    if "LC_ALL" in env and (sys.platform == "win32" or not has_locale(env["LC_ALL"])):
        pytest.skip("the locale is not installed")

    done = sandbox.cli_process("check", input=("🚧" + FAULTY_JA.replace("結果", "🚧結果")).encode(), env=env)

    assert done.returncode == 1
    assert "🚧結果を貼り付けてください" in done.stdout.decode("utf-8")


def test_gates_lists_every_gate_in_its_mode(sandbox):
    sandbox.write(
        sandbox.dir / "mine.py", '"""Catches [b]mine[/b]."""\nMODE = "hint"\ndef evaluate(turn): ...'
    )
    sandbox.configure(
        'python_gates = ["mine.py"]\nprompt_mode = "reject"\n[gates]\nhandoff = "off"\n'
        '[[stop_commands]]\nid = "old"\ncommand = "node old.mjs"'
    )

    modes = {gate["id"]: gate["mode"] for gate in json.loads(sandbox.cli("gates", "--json").stdout)}

    assert list(modes) == [*GATES, "P-1", "P-2", "P-3", "P-4", "P-5", "mine", "old"]
    assert [modes[gate] for gate in ("handoff", "unfinished", "mine", "old", "P-1")] == [
        "off", "block", "hint", "block", "reject",
    ]  # fmt: skip
    assert "Catches [b]mine[/b]." in sandbox.cli("gates").stdout
    assert "\nCatches [b]mine[/b].\n" in sandbox.cli("gates", "mine").stdout


@pytest.mark.parametrize("gate", ["handoff", "Unverified_Claim", "p-4"])
def test_gates_explains_one(sandbox, gate):
    result = sandbox.cli("gates", gate)

    assert result.exit_code == 0
    assert "Fires on" in result.stdout
    assert "Passes" in result.stdout
    example = next(iter(json.loads(sandbox.cli("gates", gate, "--json").stdout)["fires"].values()))
    assert example in result.stdout


def test_gates_names_the_nearest_to_an_unknown_id(sandbox):
    result = sandbox.cli("gates", "handof")

    assert result.exit_code == 2
    assert "Did you mean handoff?" in result.stderr


def test_why_explains_the_last_block_and_not_a_later_pass(sandbox):
    assert "Nothing has been" in sandbox.cli("why").stdout
    assert json.loads(sandbox.cli("why", "--json").stdout) is None
    sandbox.hook("stop", stop_payload())
    sandbox.hook("stop", stop_payload(GOOD))

    text = sandbox.cli("why").stdout

    assert "> Please run `pytest` and paste the output." in text
    assert GATES["handoff"].SUMMARY.en in text
    assert json.loads(sandbox.cli("why", "--json").stdout)["blockedBy"] == ["handoff"]


def test_why_covers_prompts(sandbox):
    sandbox.hook("stop", stop_payload())
    time.sleep(0.02)
    sandbox.hook("prompt", {"session_id": "s1", "prompt": "Keep retrying until it passes"})

    assert "P-4" in sandbox.cli("why").stdout


@pytest.mark.parametrize("language", ["ja", "en"])
def test_demo_runs_the_real_hook_and_leaves_the_owners_home_alone(sandbox, language):
    sandbox.configure(f'language = "{language}"\n[gates]\nhandoff = "off"')

    steps = json.loads(sandbox.cli("demo", "--json").stdout)

    assert [(step["verdict"], step["blockedBy"]) for step in steps] == [
        ("reshape", ["P-4"]),
        ("block", ["handoff", "unverified-claim"]),
        ("skipped", []),
        ("pass", []),
        ("pass", []),
    ]
    assert {path.name for path in sandbox.dir.iterdir()} <= {"config.toml", "cache"}
    assert "## unverified-claim" in sandbox.cli("demo").stdout


def test_prune_drops_old_rows_and_keeps_what_it_cannot_date(sandbox):
    old, new = (f'{{"ts":"{timestamp(time.time() - days * 86_400)}"}}\n' for days in (100, 1))
    ledger = sandbox.write(sandbox.home.ledger, f"{old}torn\n{new}")
    case = sandbox.write(sandbox.dir / "cases" / "a.json", "{}")
    os.utime(case, (0, 0))

    preview = json.loads(sandbox.cli("prune", "--dry-run", "--json").stdout)
    assert (preview, ledger.read_text().count("\n"), case.exists()) == ({"rows": 1, "files": 1}, 3, True)

    assert sandbox.cli("prune").exit_code == 0
    assert (ledger.read_text(), case.exists()) == (f"torn\n{new}", False)


def test_a_crash_exits_2_so_that_scripts_do_not_take_it_for_a_finding(monkeypatch, capsys):
    monkeypatch.setattr(sekisho.cli, "cli", lambda **_: 1 / 0)

    with pytest.raises(SystemExit) as exit_:
        sekisho.cli.main()

    assert exit_.value.code == 2
    assert "ZeroDivisionError" in capsys.readouterr().err


def test_a_built_in_gate_is_explained_in_one_language(sandbox, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    description = sandbox.cli("gates", "handoff").stdout.split("\n\n")[2]
    assert description.startswith("Must never catch")
    assert max(map(len, description.splitlines())) <= 80
    sandbox.configure('language = "ja"')
    assert "Must never catch" not in sandbox.cli("gates", "handoff").stdout
