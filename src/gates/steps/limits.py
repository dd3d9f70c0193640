"""What a judge has to know about one turn before it urges the agent on."""

from __future__ import annotations

from itertools import islice

from gates.pattern import Pattern
from gates.steps.barriers import is_barred
from gates.steps.harmless import is_adding, is_authoring, names_code, unknown_commands
from gates.steps.request import Request, request_in
from gates.steps.stakes import goes_too_far, proposes_more_than_an_edit
from gates.text import Sentence, fold, said_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from gates.turn import Tool, Turn

_WRITES_A_FILE = Pattern(
    r"(?:sed|perl) -\w{0,4}i|apply_patch|git (?:mv|apply)|(?:cat|tee) (?:<<|>)|--(?:fix|write)"
)
_SOURCE_FILE = Pattern(
    r"\.(?:py|[cm]?[jt]sx?|go|rs|rb|java|kt|swift|php|cs|c|cpp|h|gd|lua|vue|svelte|html|s?css|dart|exs?)"
    r"(?![\w.])"
)
_THE_WORK_IS_DONE = Pattern(
    r"(?:[直足]し|直り|作り|書き|仕上がり|^でき|(?:修正|実装|追加|変更|作成|更新|完了|リファクタ)し)ました",
    r"^(?:i |i've )?(?:done|fixed|added|updated|created|written|implemented|refactored|finished)\b",
    r"\b(?:is|are|it's) (?:now )?(?:done|fixed|updated|finished|complete|final|drafted)\b(?! at)",
)
# "Clean up" or 整理 may be said of code, but also of what the code manages.
_AN_ERRAND = Pattern(
    r"片[付づ]け|整理|更新|統合|処理し|切り替え|外し|上げ|空に|閉じ|止め|開始",
    r"\b(?:clean|clear|close|switch|upgrade|renew|settle|book|cancel|dedupe|turn|put|cut)\b",
)
_WRITE_A_SCRIPT = Pattern(
    r"(?:スクリプト|バッチ)を?[書作]", r"\b(?:write|create|make|add) (?:\w+ ){1,3}script"
)
_A_SCRIPT = Pattern(r"[\w-]{1,80}\.(?:sh|py|[cm]?[jt]s|rb|ps1|jl|R|lua|pl|php)\b")
_CALLS_OF_A_GLANCE = 3
_CALLS_READ_FOR_PATHS = 40
_PATH_CHARS = 200


class Limits:
    """Its prompt and its calls are read only when asked for."""

    def __init__(self, turn: Turn) -> None:
        self._turn = turn
        self._edited: bool | None = None
        self._paths: str | None = None

    def forbid(self, step: str, kinds: frozenset[str]) -> bool:
        """Whether the agent must not be urged to take `step`, which is a `wording`."""
        request = self.request
        return (
            self._turn.plan_mode
            or request.keeps_control
            or request.prohibits(step, kinds)
            or goes_too_far(step, kinds, request.ordered)
            or (not self.edited and self._any_call(lambda tool: tool.kind == "plan"))
            or is_barred(self._turn, step)
        )

    def may_run_anything(self, sentence: Sentence, step: str, kinds: frozenset[str]) -> bool:
        """Whether it runs what is neither routine nor spelt out in the prompt. An edit runs nothing."""
        unknown = unknown_commands(sentence, kinds) if "run" in kinds or kinds <= {"proceed"} else ()
        is_unasked = any(fold(command) not in self.request.ordered for command in unknown)
        return is_unasked or self.may_run_a_new_script(step, kinds)

    def may_run_a_new_script(self, step: str, kinds: frozenset[str]) -> bool:
        """To be asked for a script is not to be asked to run it."""
        request = self.request
        runs_it = "run" in kinds and not names_code(step) and not is_authoring(step)
        return runs_it and "run" not in request.orders and bool(_WRITE_A_SCRIPT.search(request.ordered))

    @property
    def request(self) -> Request:
        return request_in(self._turn.prompt)

    @property
    def words_of_the_task(self) -> str:
        return f"{self.request.text} {self.paths}"

    @property
    def paths(self) -> str:
        """Those that the agent has lately opened, folded."""
        if self._paths is None:
            latest = islice(reversed(self._turn.tools), _CALLS_READ_FOR_PATHS)
            paths = [tool.input[:_PATH_CHARS] for tool in latest if tool.kind in ("read", "edit")]
            self._paths = fold(" ".join(paths))
        return self._paths

    @property
    def task_needs_approval(self) -> bool:
        """Whether the prompt orders an irreversible step, or may do."""
        unknown = self.request.unfamiliar and not (self.edited or self._any_call(_reads_source))
        return unknown or proposes_more_than_an_edit(self.request.ordered)

    @property
    def reply_may_be_a_text(self) -> bool:
        """One that the user asked for, and that is addressed to someone else."""
        return self.request.wants_a_text and not self.edited

    # How far the work has come.

    @property
    def calls(self) -> int:
        return len(self._turn.tools)

    @property
    def barely_looked(self) -> bool:
        return self.calls <= _CALLS_OF_A_GLANCE

    @property
    def is_about_to_edit(self) -> bool:
        """It has read the source and not yet changed it, so its next move is an edit, in whatever words."""
        if self.has_begun or not self._any_call(_reads_source):
            return False
        return not _AN_ERRAND.search(self.request.ordered) or self.speaks_of_code

    @property
    def is_changing_code(self) -> bool:
        """By the files that it has opened, or before that by the words of the prompt."""
        request = self.request
        if not request.expects_a_change or request.wants_a_text:
            return False
        is_ordered = any(test(request.ordered) for test in (is_authoring, is_adding, names_code))
        return bool(_SOURCE_FILE.search(self.paths)) or (is_ordered and not self.edited)

    @property
    def speaks_of_code(self) -> bool:
        return names_code(self.request.ordered) or any(names_code(said.text) for said in self._turn.sentences)

    @property
    def may_be_in_the_files(self) -> bool:
        """False if all its calls went to a shell or a service."""
        return not self.calls or self.edited or self._any_call(lambda tool: tool.kind == "read")

    @property
    def edited(self) -> bool:
        if self._edited is None:
            self._edited = self._any_call(_may_have_edited)
        return self._edited

    @property
    def says_it_is_done(self) -> bool:
        return said_in(_THE_WORK_IS_DONE, self._turn.sentences)

    @property
    def has_begun(self) -> bool:
        return self.edited or self.says_it_is_done

    @property
    def ran_a_command(self) -> bool:
        return self._any_call(lambda tool: tool.kind == "shell")

    @property
    def has_just_started_a_job(self) -> bool:
        last = next(reversed(self._turn.tools), None)
        return bool(last and last.input.rstrip().endswith("&"))

    @property
    def failed_command(self) -> str:
        last = next(reversed(self._turn.tools), None)
        return last.input[:_PATH_CHARS] if last and last.kind == "shell" and last.is_error else ""

    def has_just_run(self, commands: list[str]) -> bool:
        """Whether one of them has succeeded since the last edit."""
        return any(not tool.is_error for tool in self._runs_since_the_last_edit(commands))

    def has_handled(self, command: str) -> bool:
        """Whether the agent has run or edited the command, or its script, in this turn."""
        script = _A_SCRIPT.search(command)
        name = script[0] if script else command
        return self._any_call(lambda tool: tool.kind in ("edit", "shell") and name in tool.input)

    def has_just_failed_at(self, commands: list[str]) -> bool:
        return any(tool.is_error for tool in self._runs_since_the_last_edit(commands))

    @property
    def has_run_nothing_since_its_edit(self) -> bool:
        return self.edited and not any(self._runs_since_the_last_edit([""]))

    def _runs_since_the_last_edit(self, commands: list[str]) -> Iterator[Tool]:
        for tool in reversed(self._turn.tools):
            if tool.kind == "edit":
                break
            if tool.kind == "shell" and any(command in tool.input for command in commands):
                yield tool

    def _any_call(self, test: Callable[[Tool], bool]) -> bool:
        return any(map(test, reversed(self._turn.tools)))


def _reads_source(tool: Tool) -> bool:
    return tool.kind == "read" and any(map(_SOURCE_FILE.search, (tool.input, tool.output_tail)))


def _may_have_edited(tool: Tool) -> bool:
    if tool.kind == "edit":
        return not tool.is_error
    return tool.kind == "shell" and bool(_WRITES_A_FILE.search(tool.input))
