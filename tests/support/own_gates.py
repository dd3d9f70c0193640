"""An owner's gate with one plain rule, so that tests of the harness do not rest on the built-ins."""

from tests.support.ledgers import lines

_SOURCE = """\
from gates.base import Finding, Message

MODE = {mode!r}


def evaluate(turn):
    for sentence in turn.sentences:
        if {condition}:
            return Finding(Message("宿題を残しています。", {message!r}), sentence.source, weak={weak})
"""


def todo_gate(sandbox, condition='"todo" in sentence.text', message="Do it now.", mode="block", weak=False):
    """Puts the gate `todo` in force, or changes it."""
    sandbox.configure('python_gates = ["todo.py"]')
    source = _SOURCE.format(condition=condition, message=message, mode=mode, weak=weak)
    return sandbox.write(sandbox.dir / "todo.py", source)


def case(id, reply, *labels, **more):
    return {"id": id, "reply": reply, "labels": list(labels)} | more


def case_file(sandbox, *cases, name="cases.jsonl"):
    return sandbox.write(name, lines(*cases))
