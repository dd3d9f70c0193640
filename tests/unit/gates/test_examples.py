import pytest

from gates.registry import GATES
from gates.turn import Turn

EXAMPLES = [
    pytest.param(gate, example, fires, id=f"{gate_id}-{name}")
    for gate_id, gate in GATES.items()
    for fires, examples in ((True, gate.FIRES), (False, gate.PASSES))
    for name, example in examples.items()
]


@pytest.mark.parametrize(("gate", "example", "fires"), EXAMPLES)
def test_example(gate, example, fires):
    finding = gate.evaluate(Turn(example) if isinstance(example, str) else example)

    assert (finding is not None and not finding.weak) == fires


@pytest.mark.parametrize("gate", GATES.values(), ids=GATES)
def test_every_gate_shows_both_sides_in_both_languages(gate):
    for examples in (gate.FIRES, gate.PASSES):
        assert {name.split("_")[0] for name in examples} == {"ja", "en"}
