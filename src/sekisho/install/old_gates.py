"""The hooks of the separate-gates system that `--migrate` moves, and which built-in gates do their jobs."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gates.base import Message
from gates.registry import GATES
from sekisho.install.problem import Problem
from sekisho.install.scripts import runs

if TYPE_CHECKING:
    from runner.settings import Settings
    from sekisho.install.files.hooks import Hook, HooksFile

REPLACEMENTS: dict[str, tuple[str, ...]] = {
    "handoff-quality-gate.mjs": ("handoff",),
    "stop-gate.mjs": ("unfinished", "needless-question"),
    "self-check-before-asking-guard.mjs": ("needless-question",),
    "report-length-gate.mjs": ("long-reply",),
    "manual-request-fullsteps-gate.mjs": (),
    "handoff-investigation-gate.mjs": (),
    "handoff-info-guard.mjs": (),
    "negative-claim-gate.mjs": (),
    "doc-link-drive-guard.mjs": (),
    "stop-gate-runner.mjs": (),
}
SELF_CHECK = "hook-selfcheck.mjs"

_SELF_CHECK_RUNS = Problem(
    "old-self-check",
    Message(
        "{name} がセッション開始時に動き、外したフックを登録し直すおそれがあります（{file}）。",
        "{name} runs at the start of a session, and may register the moved hooks again ({file}).",
    ),
    Message(
        "その必須フックの一覧から消すか、install に --retire {name} を付けて自己点検ごと外してください。",
        "Take them off its list of required hooks, or remove the self-check with install --retire {name}.",
    ),
)


def old_gate_in(hook: Hook) -> str:
    return next((name for name in REPLACEMENTS if runs(hook, name)), "")


def is_replaced(name: str, settings: Settings) -> bool:
    """A built-in that only hints, or that the owner turned down, does not do a blocking hook's job."""
    modes = {settings.gates.get(gate, GATES[gate].MODE) for gate in REPLACEMENTS.get(name, ())}
    return modes == {"block"}


def self_checks(file: HooksFile) -> list[Hook]:
    return [hook for hook in file.other_hooks("session-start") if runs(hook, SELF_CHECK)]


def self_check_problems(file: HooksFile) -> list[Problem]:
    return [_SELF_CHECK_RUNS.format(name=SELF_CHECK, file=file.path) for _ in self_checks(file)[:1]]
