"""Reads a tool call as evidence: which checks it ran, how they ended, and which files it changed."""

from __future__ import annotations

from gates.base import Record, remembered
from gates.checks import outputs
from gates.checks.commands import EVERY, NONE, TESTS, script_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gates.checks.commands import Checks
    from gates.turn import Tool

MAX_COMMAND_CHARS = 2_000
MAX_OUTPUT_CHARS = 2_000


class Run(Record):
    """What one call shows. An `opaque` one may run any check.

    `named` are the checks that its command names, and `is_error` is their status. Few runs are asked about
    their `output`, so it is read on demand.
    """

    __slots__ = ("command", "named", "opaque", "changed", "output", "is_error", "_failed")

    def __init__(
        self,
        command: str = "",
        named: Checks = NONE,
        opaque: bool = False,
        changed: tuple[str, ...] = (),
        output: str = "",
        is_error: bool = False,
    ) -> None:
        self.command = command
        self.named = named
        self.opaque = opaque
        self.changed = changed
        self.output = output
        self.is_error = is_error
        self._failed: Checks | None = None

    def includes(self, check: str) -> bool:
        """A script often runs more than its name says, and anything may print a test log."""
        if check in self.named:
            return True
        return bool(self.output and (self.named or check == "test")) and outputs.shows(check, self.output)

    @property
    def checks(self) -> Checks:
        return frozenset(filter(self.includes, EVERY))

    @property
    def failed(self) -> Checks:
        if self._failed is None:
            # With the change stashed, a failure shows that the tests can tell.
            stashed = "git stash" in self.command
            self._failed = NONE if stashed else outputs.failed(self.named, self.output, self.is_error)
        return self._failed

    @property
    def passed(self) -> str:
        """The count of tests that passed in a failed run."""
        return outputs.count_passed(self.output) if self.failed else ""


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
    return Run(script.command, checks, opaque, script.changed, output, tool.is_error and sets_status)
