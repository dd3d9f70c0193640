"""The gates in force, each in its mode. The hook and every command judge through this."""

from __future__ import annotations

import os

from gates.base import Message, gate_id
from gates.registry import GATES
from runner.decide import Failure, Hit, Judgement

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from gates.base import Mode
    from gates.turn import Turn
    from runner.isolation import Isolation
    from runner.jsonio import Json
    from runner.setup import Setup

    # ("python", path) or ("rule", pattern, text): plain data, since it crosses to another process.
    OwnerGate = tuple[str, ...]

UNKNOWN_GATE = Message("{gate} というゲートはありません。{guess}", "There is no gate {gate}.{guess}")
_TAKEN_ID = Message(
    "{gate} という id のゲートが複数あるため、最初のものだけを使っています。名前を変えてください。",
    "More than one gate has the id {gate}, so only the first runs. Rename the other.",
)


class Panel:
    """`only` narrows the panel to those gate ids. Use it in `with`, which ends the owners' gates' process."""

    def __init__(self, setup: Setup, only: Sequence[str] = ()) -> None:
        self._modes = setup.settings.gates
        self._only = tuple(map(gate_id, only))
        self._isolation: Isolation | None = None
        self.ids = [*GATES]
        self.owner_gates: dict[str, OwnerGate] = {}
        self.commands: list[Json] = []
        self._known = set(GATES)
        self._shared_ids: list[str] = []
        for path in setup.settings.python_gates:
            if self._enrol(gate := gate_id(os.path.basename(path)[:-3])):
                self.owner_gates[gate] = ("python", path)
        for rule in setup.rules:
            if self._enrol(rule.id):
                self.owner_gates[rule.id] = ("rule", rule.pattern, rule.text)
        for command in setup.settings.stop_commands:
            if self._enrol(command["id"]):
                self.commands.append(command)
        self._missing = [Failure(gate, "no such gate") for gate in self._only if gate not in self._known]
        self._built_in: list[tuple[str, Mode]] = [
            (name, mode) for name, gate in GATES.items() if (mode := self.mode_of(name, gate.MODE)) != "off"
        ]

    def __enter__(self) -> Panel:
        return self

    def __exit__(self, *_: object) -> None:
        if self._isolation:
            self._isolation.close()

    def mode_of(self, gate: str, default: Mode = "block") -> Mode:
        if self._only and gate_id(gate) not in self._only:
            return "off"
        return self._modes.get(gate_id(gate), default)

    def judge(self, turn: Turn) -> Judgement:
        hits, failures = [], [*self._missing]
        for name, mode in self._built_in:
            try:
                if finding := GATES[name].evaluate(turn):
                    hits.append(Hit(name, mode, finding))
            except Exception as error:
                failures.append(Failure.of(name, error))
        judgement = Judgement(tuple(hits), tuple(failures))
        return judgement + self._judge_by_owners(turn) if self.owner_gates else judgement

    def problems(self) -> list[Message]:
        """Ids that name no gate, or two."""
        problems = [_TAKEN_ID.format(gate=gate) for gate in dict.fromkeys(self._shared_ids)]
        for gate in (*self._only, *self._modes):
            if gate not in self._known:
                from runner.redact import excerpt
                from runner.settings_file import guess

                problems.append(UNKNOWN_GATE.format(gate=excerpt(gate), guess=guess(gate, self.ids)))
        return problems

    def _enrol(self, gate: str) -> bool:
        """False when an earlier gate has this id, and so keeps it."""
        if gate_id(gate) in self._known:
            self._shared_ids.append(gate)
            return False
        self._known.add(gate_id(gate))
        self.ids.append(gate)
        return True

    def _judge_by_owners(self, turn: Turn) -> Judgement:
        active = {gate: source for gate, source in self.owner_gates.items() if self.mode_of(gate) != "off"}
        if not active:
            return Judgement()
        from runner.isolation import Isolation

        self._isolation = self._isolation or Isolation()
        judgement = self._isolation.judge(turn, active)
        hits = (hit.replace(mode=self.mode_of(hit.gate, hit.mode)) for hit in judgement.hits)
        return judgement.replace(hits=tuple(hit for hit in hits if hit.mode != "off"))
