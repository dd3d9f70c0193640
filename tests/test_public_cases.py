"""The public cases, through the same harness that owners use. `nox -s approve` accepts a change."""

import json
from pathlib import Path

from gates.registry import GATES
from sekisho.harness.judge import PROMPT_LABELS
from sekisho.harness.suite.files import baseline_of, case_files

CASES = Path(__file__).parent / "cases"


def test_the_gates_agree_with_the_labels_and_the_baseline(sandbox):
    assert [file.name for file in case_files([CASES]) if not baseline_of(file).exists()] == []
    done = sandbox.cli("test", CASES, "--json")
    report = json.loads(done.stdout)
    assert report["passed"], sandbox.cli("test", CASES).stdout

    scored = [*(name for name, gate in GATES.items() if gate.MODE == "block"), *PROMPT_LABELS]
    caught = {
        (gate, lang)
        for gate, counts in report["gates"].items()
        for lang, in_lang in counts["languages"].items()
        if in_lang["hits"]
    }
    assert caught == {(gate, lang) for gate in scored for lang in ("ja", "en")}
