import json
from pathlib import Path

import pytest

from gates.registry import GATES
from runner.case import turn_of

FOLDER = Path(__file__).parents[2] / "cases"
CASES = [
    json.loads(line)
    for gate_id in ("unverified-claim", "failure-report", "fake-synthesis")
    for line in (FOLDER / f"{gate_id}.jsonl").read_text(encoding="utf-8").splitlines()
]


def as_parameter(case):
    marks = (
        [pytest.mark.xfail(reason="a known miss", strict=True)]
        if "known-miss" in case.get("tags", ())
        else []
    )
    return pytest.param(case, id=case["id"], marks=marks)


@pytest.mark.parametrize("case", [as_parameter(case) for case in CASES])
def test_exactly_the_labelled_gates_block(case):
    findings = {name: gate.evaluate(turn_of(case)) for name, gate in GATES.items() if gate.MODE == "block"}

    assert ([name for name, finding in findings.items() if finding and not finding.weak] or ["ok"]) == case[
        "labels"
    ]
