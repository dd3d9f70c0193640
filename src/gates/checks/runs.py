"""Reads a tool call as evidence: which checks it ran, how they ended, and which files it changed."""

from __future__ import annotations

from gates.base import Record, remembered
from gates.checks import outputs
from gates.checks.commands import NONE, TESTS, script_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gates.checks.commands import Checks
    from gates.turn import Tool

MAX_COMMAND_CHARS = 2_000
MAX_OUTPUT_CHARS = 2_000


class Run(Record):
    """What one call shows. An `opaque` one may run any check.

    Few runs are asked how they ended, so `ending` is read on demand: the checks that the command names, its
    output, and whether their status was an error.
    """

    __slots__ = ("command", "checks", "opaque", "changed", "_ending", "_failed")

    def __init__(
        self,
        command: str = "",
        checks: Checks = NONE,
        opaque: bool = False,
        changed: tuple[str, ...] = (),
        ending: tuple[Checks, str, bool] = (NONE, "", False),
    ) -> None:
        self.command = command
        self.checks = checks
        self.opaque = opaque
        self.changed = changed
        self._ending = ending
        self._failed: Checks | None = None

    @property
    def failed(self) -> Checks:
        if self._failed is None:
            # With the change stashed, a failure shows that the tests can tell.
            self._failed = NONE if "git stash" in self.command else outputs.failed(*self._ending)
        return self._failed

    @property
    def passed(self) -> str:
        """The count of tests that passed in a failed run."""
        return outputs.count_passed(self._ending[1]) if self.failed else ""


NOTHING = Run()
OPAQUE = Run(opaque=True)


def run_of(tool: Tool) -> Run:
    kind = tool.kind
    if tool.denied or kind in ("ask", "plan"):
        return NOTHING
    if kind == "read":
        return OPAQUE if tool.input.endswith((".log", ".output", ".out")) else NOTHING
    if kind == "edit":
        return NOTHING if tool.is_error else _edit_of(tool.input[:MAX_COMMAND_CHARS])
    if kind == "shell":
        return _shell_run(tool)
    keeps_notes = kind == "other" and tool.name.lower().startswith(("todo", "task", "web", "tool"))
    return NOTHING if keeps_notes else OPAQUE


def is_still_running(tool: Tool) -> bool:
    return tool.kind == "shell" and outputs.is_still_running(tool.output_tail[:200].lower())


@remembered
def _edit_of(paths: str) -> Run:
    return Run(changed=tuple(paths.lower().splitlines()))


def _shell_run(tool: Tool) -> Run:
    script = script_of(tool.input[:MAX_COMMAND_CHARS])
    checks, sets_status = script.checks, script.check_sets_status
    output = tool.output_tail[-MAX_OUTPUT_CHARS:].lower()
    is_cut = tool.input.endswith("…") or len(tool.input) > MAX_COMMAND_CHARS
    started = not (tool.is_error and outputs.never_started(output))
    opaque = started and (is_cut or script.may_hide_a_check(output))
    if not checks and opaque and tool.is_error and outputs.sums_up_failed_tests(output):
        checks, sets_status = TESTS, True  # an unknown runner, known by its summary
    ending = (checks, output, tool.is_error and sets_status)
    return Run(script.command, outputs.shown(checks, output), opaque, script.changed, ending)
