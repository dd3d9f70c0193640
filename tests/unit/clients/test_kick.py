import json
from pathlib import Path

import pytest

from gates.kick import is_kick

CASES = list(map(json.loads, (Path(__file__).parents[2] / "cases/kicks.jsonl").read_bytes().splitlines()))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_case(case):
    assert is_kick(case["prompt"]) == ("kick" in case["labels"])


@pytest.mark.parametrize(("length", "kick"), [(40, True), (41, False)])
def test_the_limit_is_forty_characters(length, kick):
    assert is_kick(" " + "go on".ljust(length, "!") + "\n") == kick
