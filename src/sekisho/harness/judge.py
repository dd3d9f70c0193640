"""Judges replies and prompts as the hook would, but touches no ledger and no budget."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING

from gates import loops, rule
from gates.base import Finding, Message, gate_id, remembered
from gates.correction import is_correction, might_be_correction
from gates.kick import is_kick
from gates.registry import GATES
from gates.turn import Turn
from runner import isolation
from runner.decide import Failure, Hit, Judgement
from runner.panel import Panel
from runner.prompt import hit_of
from runner.setup import Setup
from sekisho.harness.recall import judge_recalling

if TYPE_CHECKING:
    from gates.base import Mode

HAZARDS = ("P-1", "P-2", "P-3", "P-4", "P-5")
# These change nothing that the agent reads: they feed learning and the report.
SIGNALS = ("correction", "kick")
PROMPT_LABELS = HAZARDS + SIGNALS

_MAX_OVERRUNS = 3
NO_MESSAGE = Message("", "")
_HAZARD_MODES: dict[str, Mode] = {"reshape": "block", "reject": "block", "shadow": "shadow", "off": "off"}


class Judge:
    """`only` narrows it to those labels. Use it in `with`, as the panel that it holds."""

    def __init__(self, setup: Setup, only: Sequence[str] = ()) -> None:
        self.settings = setup.settings
        self._only = {gate_id(label) for label in only}
        self._whole_panel = Panel(setup)
        self.reply_labels = tuple(dict.fromkeys(self._whole_panel.ids))
        owned = [gate for gate in self.reply_labels if gate not in GATES and self.is_chosen(gate)]
        self._has_own_gates = bool(owned)
        self._owned = Panel(setup, owned)
        self._overruns: Counter[str] = Counter()
        self._dropped = Judgement()
        self._defaults: dict[str, Mode] = {
            **{pattern_rule.id: rule.MODE for pattern_rule in setup.rules},
            **{name: gate.MODE for name, gate in GATES.items()},
        }
        self._built_in: dict[tuple[str, Mode], Panel] = {
            (gate, mode): Panel(setup, [gate]) for gate in GATES if (mode := self.mode_of(gate)) != "off"
        }
        self._prompt_modes = {
            label: mode for label in PROMPT_LABELS if (mode := self.mode_of(label)) != "off"
        }

    def __enter__(self) -> Judge:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._owned.__exit__()

    def mode_of(self, label: str) -> Mode:
        """As far as the settings say: an owner's Python gate tells its own mode only when it fires."""
        if not self.is_chosen(label):
            return "off"
        if label in PROMPT_LABELS:
            return "block" if label in SIGNALS else _HAZARD_MODES[self.settings.prompt_mode]
        if any(label == command["id"] for command in self.settings.stop_commands):
            return "shadow"  # an adopted command needs a live session, so here it has no say
        return self._whole_panel.mode_of(label, self._defaults.get(label, "block"))

    def reply(self, turn: Turn) -> Judgement:
        if not turn.reply.strip():
            return Judgement()
        judgement = judge_recalling(self._built_in, turn)
        return judgement + self._by_own_gates(turn) if self._has_own_gates else judgement

    def prompt(
        self, prompt: str, previous_reply: str = "", interrupted: bool = False, *, opens_session: bool = False
    ) -> Judgement:
        """Its hazards, and whether it is a correction or a kick."""
        if not (modes := self._prompt_modes):
            return Judgement()
        try:
            found, needs_context = _read_prompt(prompt)
            if needs_context and is_correction(
                prompt, previous_reply, interrupted, opens_session=opens_session
            ):
                found = found | {"correction": Finding(NO_MESSAGE, prompt)}
        except Exception as error:
            return Judgement(failures=(Failure.of("prompt", error),))
        return Judgement(tuple(Hit(label, modes[label], found[label]) for label in found if label in modes))

    def is_chosen(self, label: str) -> bool:
        return not self._only or gate_id(label) in self._only

    def _by_own_gates(self, turn: Turn) -> Judgement:
        """A gate that hangs is dropped: it would cost its whole time limit on each of thousands of turns."""
        started, dropped = time.monotonic(), self._dropped
        judgement = self._owned.judge(turn)
        overran = time.monotonic() - started >= isolation.SECONDS_PER_GATE
        for gate in (failure.gate for failure in judgement.failures if overran):
            self._overruns[gate] += 1
            if self._overruns[gate] >= _MAX_OVERRUNS:
                del self._owned.owner_gates[gate]
                self._dropped += Judgement(failures=(Failure(gate, "not run: it kept timing out"),))
        return judgement + dropped


@remembered
def _read_prompt(prompt: str) -> tuple[dict[str, Finding], bool]:
    """What its words alone show, and whether some context could make it a correction."""
    found = {hazard.pattern: hit_of(hazard).finding for hazard in loops.inspect(prompt)}
    if is_kick(prompt):
        found["kick"] = Finding(NO_MESSAGE, prompt)
    return found, might_be_correction(prompt)
