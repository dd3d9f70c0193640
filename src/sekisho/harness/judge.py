"""Judges replies and prompts as the hook would, but touches no ledger and no budget."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING

from gates import loops, rule
from gates.base import Finding, Message, gate_id
from gates.correction import is_correction
from gates.kick import is_kick
from gates.registry import GATES
from gates.turn import Turn
from runner import isolation
from runner.decide import Failure, Hit, Judgement
from runner.panel import Panel
from runner.setup import Setup

if TYPE_CHECKING:
    from gates.base import Mode

HAZARDS = ("P-1", "P-2", "P-3", "P-4", "P-5")
# These change nothing that the agent reads: they feed learning and the report.
SIGNALS = ("correction", "kick")
PROMPT_LABELS = HAZARDS + SIGNALS

_MAX_OVERRUNS = 3
_NO_MESSAGE = Message("", "")
_HAZARD_MODES: dict[str, Mode] = {"reshape": "block", "reject": "block", "shadow": "shadow", "off": "off"}


class Judge:
    """`only` narrows it to those labels. Use it in `with`, as the panel that it holds."""

    def __init__(self, setup: Setup, only: Sequence[str] = ()) -> None:
        self.settings = setup.settings
        self._only = {gate_id(label) for label in only}
        self.reply_labels = tuple(dict.fromkeys(Panel(setup).ids))
        chosen = list(filter(self.is_chosen, self.reply_labels))
        self._panel = Panel(setup, chosen if only else ())
        self._judges_replies = bool(chosen)
        self._overruns: Counter[str] = Counter()
        self._dropped = Judgement()
        self._defaults: dict[str, Mode] = {
            **{pattern_rule.id: rule.MODE for pattern_rule in setup.rules},
            **{name: gate.MODE for name, gate in GATES.items()},
        }
        self._prompt_modes = {
            label: mode for label in PROMPT_LABELS if (mode := self.mode_of(label)) != "off"
        }

    def __enter__(self) -> Judge:
        return self

    def __exit__(self, *_: object) -> None:
        self._panel.__exit__()

    def mode_of(self, label: str) -> Mode:
        """As far as the settings say: an owner's Python gate tells its own mode only when it fires."""
        if not self.is_chosen(label):
            return "off"
        if label in PROMPT_LABELS:
            return "block" if label in SIGNALS else _HAZARD_MODES[self.settings.prompt_mode]
        if any(label == command["id"] for command in self.settings.stop_commands):
            return "shadow"  # an adopted command needs a live session, so here it has no say
        return self._panel.mode_of(label, self._defaults.get(label, "block"))

    def reply(self, turn: Turn) -> Judgement:
        if not self._judges_replies or not turn.reply.strip():
            return Judgement()
        started, dropped = time.monotonic(), self._dropped
        judgement = self._panel.judge(turn)
        if time.monotonic() - started >= isolation.SECONDS_PER_GATE:
            self._note_overrun(judgement.failures)
        return judgement + dropped

    def prompt(self, prompt: str, previous_reply: str = "", interrupted: bool = False) -> Judgement:
        """Its hazards, and whether it is a correction or a kick."""
        modes = self._prompt_modes
        found: dict[str, Finding] = {}
        try:
            for hazard in () if modes.keys().isdisjoint(HAZARDS) else loops.inspect(prompt):
                found[hazard.pattern] = Finding(loops.load(hazard.pattern).SUMMARY, hazard.evidence)
            if "correction" in modes and is_correction(prompt, previous_reply, interrupted):
                found["correction"] = Finding(_NO_MESSAGE, prompt)
            if is_kick(prompt):
                found["kick"] = Finding(_NO_MESSAGE, prompt)
        except Exception as error:
            return Judgement(failures=(Failure.of("prompt", error),))
        return Judgement(tuple(Hit(label, modes[label], found[label]) for label in found if label in modes))

    def is_chosen(self, label: str) -> bool:
        return not self._only or gate_id(label) in self._only

    def _note_overrun(self, failures: Sequence[Failure]) -> None:
        """A gate that hangs is dropped: it would cost its whole time limit on each of thousands of turns."""
        for gate in (failure.gate for failure in failures):
            self._overruns[gate] += 1
            if self._overruns[gate] >= _MAX_OVERRUNS and gate in self._panel.owner_gates:
                del self._panel.owner_gates[gate]
                self._dropped += Judgement(failures=(Failure(gate, "not run: it kept timing out"),))
