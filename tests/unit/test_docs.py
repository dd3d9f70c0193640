"""The manual's references and examples, held against the code."""

import json
import re
import shlex
import tomllib
from pathlib import Path

import click
import pytest

from gates.registry import GATES
from gates.text import Sentence
from gates.turn import Tool, Turn
from runner.settings import Settings
from runner.settings_file import CHECKS, parse_settings
from sekisho.cli import COMMANDS, cli
from tests.support.sandbox import stop_payload

ROOT = Path(__file__).parents[2]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def read(name):
    return (ROOT / name).read_text("utf-8")


def blocks(name, language):
    return re.findall(rf"^```(?:{language})\n(.*?)^```", read(name), re.M | re.S)


def first_two_columns(name):
    return dict(re.findall(r"^\| `([\w-]+)` \| `([^`]*)` \|", read(name), re.M))


def test_the_gate_reference_gives_every_gate_and_its_mode():
    assert first_two_columns("docs/gates.md") == {gate: module.MODE for gate, module in GATES.items()}


def test_the_settings_reference_gives_every_key_and_its_default():
    documented = {
        key: tomllib.loads(f"x = {value}")["x"]
        for key, value in first_two_columns("docs/settings.md").items()
    }

    assert documented == json.loads(json.dumps({key: getattr(Settings, key) for key in CHECKS}))


@pytest.mark.parametrize(
    "record", [Turn(""), Tool("shell"), Sentence("", "")], ids=lambda r: type(r).__name__
)
def test_every_field_that_a_gate_sees_is_described(record):
    assert [field for field in record.fields() if f"`{field}`" not in read("docs/writing-a-gate.md")] == []


@every_page
def test_settings_in_the_manual_are_valid(page):
    assert [
        problem.en for toml in blocks(page, "toml") for problem in parse_settings(toml.encode(), "")[1]
    ] == []


@every_page
def test_commands_in_the_manual_exist_with_their_options(page):
    lines = "".join(blocks(page, "sh|console"))
    for line in re.findall(r"^(?:\$ )?(?:sekisho|python3 run\.py(?! nox)) ([^#|>\\\n]+)", lines, re.M):
        command, words = cli, shlex.split(line)
        while isinstance(command, click.Group) and words and not words[0].startswith("-"):
            command = command.get_command(click.Context(command), words.pop(0))
        known = {
            "--help",
            *(name for option in command.params for name in option.opts + option.secondary_opts),
        }
        assert {word for word in words if word.startswith("--")} <= known, line


def test_the_manual_mentions_every_command():
    manual = "".join(map(read, PAGES))

    assert [name for name in COMMANDS if f"sekisho {name}" not in manual] == []


@every_page
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", read(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            titles = re.findall(r"^#+ (.*)", read(target), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles]


def test_the_sample_gate_does_what_its_page_shows(sandbox):
    page = "docs/writing-a-gate.md"
    sandbox.write(sandbox.dir / "no_todo.py", *blocks(page, "python"))
    sandbox.configure(*blocks(page, "toml"))
    command, _, shown = blocks(page, "console")[0].partition("\n")

    assert sandbox.cli(*shlex.split(command)[2:]).stdout == shown
    assert "no-todo" in sandbox.cli("check", "リトライには TODO を残しました。").stdout
    assert "no-todo" not in sandbox.cli("check", "TODO を残していません。").stdout


def test_the_sample_ledger_row_has_the_keys_of_a_real_one(sandbox):
    sample = json.loads(*blocks("docs/files.md", "json"))

    sandbox.hook("stop", stop_payload(sample["excerpt"]))

    (row,) = sandbox.rows()
    assert row | {"ts": "", "id": "", "project": ""} == sample | {"ts": "", "id": "", "project": ""}


@pytest.mark.parametrize(("page", "language"), [("README.md", "en"), ("README.ja.md", "ja")])
def test_the_readme_shows_a_real_block(sandbox, page, language):
    sandbox.configure(f'language = "{language}"')

    (block,) = [
        step for step in json.loads(sandbox.cli("demo", "--json").stdout) if step["verdict"] == "block"
    ]

    assert block["text"] in read(page)
    assert block["message"].startswith(blocks(page, "text")[0].strip())
