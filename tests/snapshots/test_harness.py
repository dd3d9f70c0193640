import re

import pytest

from tests.support.ledgers import NEGATION, REQUEST, lines, older_row, own_row
from tests.support.own_gates import case, case_file, todo_gate
from tests.support.transcripts import Claude

BOTH_LANGUAGES = pytest.mark.parametrize("lang", ["ja", "en"])


def shown(sandbox, lang, *arguments, code):
    with open(sandbox.home.config, "a", encoding="utf-8") as config:
        config.write(f'\nlanguage = "{lang}"')
    done = sandbox.cli(*arguments)
    assert done.exit_code == code
    text = re.sub(r"\d{4}-\d\d-\d\d \d\d:\d\d", "YYYY-MM-DD hh:mm", done.stdout)
    return "\n".join(map(str.rstrip, text.splitlines()))


def changed_gate(sandbox, lang):
    todo_gate(sandbox)
    sandbox.configure(f'python_gates = ["todo.py"]\nlanguage = "{lang}"')
    cases = [
        case("kept", "One TODO comes later.", "todo"),
        case("dropped", "あとは TODO です。", "todo"),
        case("caught", "The rest comes later.", "todo"),
        case("innocent", "The later version has the fix.", "ok"),
    ]
    case_file(sandbox, *cases)
    assert sandbox.cli("test", "cases.jsonl", "--approve").exit_code == 0
    todo_gate(sandbox, "'later' in sentence.text", "Finish it now.")


@BOTH_LANGUAGES
def test_diff(sandbox, lang, snapshot):
    changed_gate(sandbox, lang)
    assert shown(sandbox, lang, "test", "cases.jsonl", code=1) == snapshot


def test_markdown(sandbox, snapshot):
    changed_gate(sandbox, "en")
    assert shown(sandbox, "en", "test", ".", "--markdown=-", "--min-recall=0.9", code=1) == snapshot


def test_baseline(sandbox, snapshot):
    changed_gate(sandbox, "auto")
    assert (sandbox.project / "cases.jsonl.baseline.json").read_text("utf-8") == snapshot


@BOTH_LANGUAGES
def test_audit(sandbox, lang, snapshot):
    sandbox.configure("")
    rows = [
        older_row(NEGATION),
        older_row("調査の結果です。" * 25),
        older_row(REQUEST),
        own_row(reasonCodes=["error:mine"]),
    ]
    sandbox.write("ledger.jsonl", lines(*rows) + '{"ts')
    assert shown(sandbox, lang, "audit", "ledger.jsonl", code=1) == snapshot


@BOTH_LANGUAGES
@pytest.mark.parametrize("options", [(), ("--diff", "--mode=todo=shadow")], ids=["all", "flips"])
def test_replay(sandbox, lang, options, snapshot):
    todo_gate(sandbox)
    log = Claude().exchange("Fix it.", "It is fixed.")
    for number in range(7):
        log.exchange("Fix it.", f"TODO {number} is left.")
    log.save(sandbox.user)
    assert shown(sandbox, lang, "replay", "--gate=todo", *options, code=bool(options)) == snapshot
