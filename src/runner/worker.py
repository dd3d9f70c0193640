"""The process in which owners' gates run. `isolation` is its other end."""

from __future__ import annotations

import marshal
import os
import sys

from gates import rule
from gates.base import Finding, Message
from gates.turn import Tool, Turn
from runner.decide import Failure

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import ModuleType
    from typing import IO, Any

    from runner.jsonio import Json
    from runner.panel import OwnerGate

    Loaded = tuple[str, Callable[[Turn], object]]


def plain(turn: Turn) -> Json:
    return turn.fields() | {"tools": [tool.fields() for tool in turn.tools]}


def send(pipe: IO[bytes], value: Any) -> None:
    data = marshal.dumps(value)
    pipe.write(len(data).to_bytes(4) + data)
    pipe.flush()


def receive(pipe: IO[bytes]) -> Any:
    """The next value, or None when the other end has gone."""
    try:
        return marshal.loads(pipe.read(int.from_bytes(pipe.read(4))))
    except EOFError:
        return None


def serve(request_descriptor: int, answer_descriptor: int) -> None:
    # What a gate prints or reads must touch neither the client's pipes nor ours.
    nowhere = os.open(os.devnull, os.O_RDWR)
    for standard in (0, 1, 2):
        os.dup2(nowhere, standard)
    loaded: dict[OwnerGate, Loaded] = {}
    with open(request_descriptor, "rb") as requests, open(answer_descriptor, "wb") as answers:
        send(answers, ("ready",))
        while request := receive(requests):
            fields, gates = request
            turn = Turn(**fields | {"tools": tuple(Tool(**tool) for tool in fields["tools"])})
            for gate, source in gates.items():
                try:
                    loaded[source] = loaded.get(source) or _load(*source)
                    answer = _judge(turn, *loaded[source])
                except BaseException as error:
                    answer = ("error", Failure.of(gate, error).detail)
                send(answers, answer)


def _load(kind: str, source: str, text: str = "") -> Loaded:
    if kind == "rule":
        pattern = rule.pattern_of(source)
        return rule.MODE, lambda turn: rule.evaluate(turn, pattern, text)
    module = load_file(source)
    return module.MODE, module.evaluate


def load_file(path: str) -> ModuleType:
    """An owner's Python gate. It blocks unless it names another MODE."""
    module = type(sys)(f"sekisho_gate_{len(sys.modules)}")
    vars(module).update(__file__=path, MODE="block")
    # Dataclasses and pickling look a module up by its name.
    sys.modules[module.__name__] = module
    with open(path, "rb") as file:
        exec(compile(file.read(), path, "exec", dont_inherit=True), vars(module))
    return module


def _judge(turn: Turn, mode: str, evaluate: Callable[[Turn], object]) -> tuple[object, ...]:
    if mode not in ("off", "shadow", "hint", "block"):
        return ("error", "MODE must be off, shadow, hint or block")
    finding = evaluate(turn)
    if finding is None:
        return ("pass",)
    if not isinstance(finding, Finding) or not isinstance(finding.message, Message):
        return ("error", "evaluate must return None, or a Finding that holds a Message")
    texts = (finding.message.ja, finding.message.en, finding.evidence, finding.form)
    return ("finding", mode, *map(str, texts), bool(finding.weak))


if __name__ == "__main__":
    serve(os.dup(0), os.dup(1))
