"""Reads a tool call as evidence: which checks it ran, how they ended, and which files it changed."""

from __future__ import annotations

from gates.base import Record, remembered
from gates.pattern import Pattern

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gates.turn import Tool

    Checks = frozenset[str]

NONE: Checks = frozenset()
EVERY: Checks = frozenset(("test", "lint", "types", "build"))

MAX_COMMAND_CHARS = 2_000
MAX_OUTPUT_CHARS = 2_000

_SCRIPT_RUNNERS = "npm|pnpm|yarn|bun|deno|composer|make|just|task|mise|rake|turbo|nx|poe|hatch|pdm|tox|nox"
_COMPILERS = r"go|cargo|swift|dotnet|zig|mix|stack|cabal|sbt|bazel|flutter|dart|mvnw?|gradlew?|xcodebuild"

# What stands before the program: shell keywords, variables, launchers and the program's folder.
_LAUNCHER = Pattern(
    r"(?:[\s({!]+|(?:do|then|else|if|time|sudo|env|exec|command|nice|xargs|npx|bunx|uvx)\s+(?:-\S+\s+)*"
    r"|timeout\s+\S+\s+|\w+=(?:\"[^\"]*\"|'[^']*'|[^\s$]*)\s+|(?:ba|z)?sh\s+-l?c\s+['\"]?"
    r"|(?:uv|poetry|pipenv)\s+run\s+(?:-\S+\s+)*|(?:bundle|pnpm|npm|yarn)\s+(?:exec|dlx)\s+"
    r"|(?:\S*[/\\])?py(?:thon[\d.]*)?(?:\.exe)?\s+-m\s+|\S*(?:bin|scripts(?=\\\w+\.exe))[/\\]"
    r"|\.[/\\](?=gradlew|mvnw)){0,12}"
)
_PROGRAMS = (
    (Pattern(r"(?:mvnw?|gradlew?)\b.*\b(?:package|install|verify|build|check)\b"), EVERY),
    (Pattern(rf"(?:{_COMPILERS})\b.*\s(?:test|nextest)\b"), EVERY - {"lint"}),
    (Pattern(r"golangci-lint|staticcheck|go vet|cargo clippy|(?:dart|flutter) analyze"), EVERY - {"test"}),
    (
        Pattern(
            rf"(?:{_COMPILERS})\s+(?:build|check|compile|install)\b",
            r"(?:tsc|vue-tsc|gcc|g\+\+|clang|javac|rustc|msbuild|webpack|hugo)(?!\S)",
            r"gradlew?\b.*[ :](?:assemble|compile|bundle)|xcodebuild|cmake --build|ninja\b",
            r"(?:vite|next|nuxt|astro|ng|docker|mkdocs)\s+build\b",
        ),
        frozenset(("build", "types")),
    ),
    (
        Pattern(
            r"(?:pytest|unittest|jest|vitest|mocha|ava|rspec|phpunit|pest|ctest|bats|gotestsum)\b",
            r"(?:playwright|rails|php artisan|python[\d.]* manage\.py) test\b|cypress run|node --test",
            r"(?:dbt|terraform|tofu|helm|forge|ng|lein|molecule|meson) test\b",
        ),
        frozenset(("test",)),
    ),
    (
        Pattern(
            r"(?:ruff(?! format)|flake8|pylint|eslint|biome|oxlint|stylelint|rubocop|shellcheck|swiftlint)\b",
            r"(?:ktlint|hadolint|yamllint|actionlint|markdownlint|textlint|tflint|phpcs)\b",
        ),
        frozenset(("lint",)),
    ),
    (
        Pattern(r"py_compile|compileall|node (?:--check|-c)\b|(?:ruby -c|php -l|bash -n)\b"),
        frozenset(("build",)),
    ),
    (Pattern(r"(?:mypy|(?:based)?pyright|phpstan|svelte-check)\b"), frozenset(("types",))),
)
_SCRIPT = Pattern(rf"(?:{_SCRIPT_RUNNERS})(?:\.cmd)?\s")
_SCRIPT_NAME = Pattern(
    r"(?<![a-z/])(?:(?P<test>tests?|spec|e2e|jest|vitest)|(?P<lint>(?:es)?lint)"
    r"|(?P<types>type-?check|check[-:]types|tsc)|(?P<build>build|compile)"
    r"|(?P<every>ci|all|verify|check))(?![a-z/])"
)
_RUNS_NO_CHECK = Pattern(
    r"(?:cd|ls|dir|pwd|cat|head|tail|less|grep|egrep|rg|find|fd|tree|wc|sort|uniq|cut|tr|awk|sed|jq|diff"
    r"|echo|printf|true|which|file|stat|du|mkdir|rmdir|touch|cp|mv|rm|ln|chmod|tee|sleep|export|source|set"
    r"|date|nl|kill|pkill|ps|done|fi|for|curl|gofmt|goimports|prettier|black|isort|perl -\w*i\S*|ruff format"
    r"|rustfmt|clang-format|get-content|get-childitem|select-string|select-object)(?!\S)",
    r"git\s+(?:-c\s+\S+\s+|--no-pager\s+)?(?!commit|push|merge\s|rebase|bisect|hook|submodule)[a-z]",
    r"gh (?:issue|repo|release|auth|pr (?:create|edit|comment|diff|ready))\b|\S+ -v$",
    # Whatever the program, these subcommands fetch, list or format. A task runner's may do anything.
    r"(?!make|just|task|rake|\S*[./\\])[\w-]+ (?:compose )?(?:pip|install|add|remove|uninstall|update|upgrade"
    r"|sync|lock|get|mod|deps|pub|restore|pull|ls|list|ps|show|info|outdated|version|fmt|format)(?![\w:/-])",
    r"(?:npm|pnpm|yarn|bun)\s+(?:i|ci|audit|view|why)\b|prisma (?:generate|migrate)|git commit .*--no-verify",
    rf"(?:{_SCRIPT_RUNNERS})\s+(?:run\s+)?(?:fmt|format|clean|migrate|seed)$",
    # Migrations and code generators.
    r"(?:rails|rake) (?:db:[\w:]+$|g |generate |routes)",
    r"(?:alembic|flyway|liquibase|dbmate|goose)\s|mix ecto\.",
    r"(?:python[\d.]* manage\.py|php artisan|knex|sequelize|drizzle-kit) (?:db:)?(?:make|migrate|generate)",
    r"#|[\W\d]*$",
)
_ONLY_LISTS = Pattern(r"\s--(?:collect-only|co|list(?:-?tests)?|version|help|dry-run)(?!\S)")
_CHANGES_DEPENDENCIES = Pattern(
    r"(?:npm|pnpm|yarn|bun|uv|poetry|cargo|bundle|composer|go|mix|pod|pub) (?:deps\.)?"
    r"(?:(?:up|update|upgrade)\b|(?:add|get|require|i|install) \w)"
)
# These may show a check, by a hook or from CI, unless their output is of the form that rules it out.
_OPAQUE_UNLESS = (
    (Pattern(r"git\s+(?:-c\s+\S+\s+)?commit\b"), Pattern(r"\s*\[[^\]\n]{1,99} [0-9a-f]{7,12}\] ")),
    (
        Pattern(r"git\s+(?:-c\s+\S+\s+)?push\b"),
        Pattern(r"\s*(?:to \S+\n|remote:|enumerating|everything up|\[\S+ [0-9a-f]{7}|[^\n]{0,99} -> |ok$)"),
    ),
    (
        Pattern(r"gh (?:pr checks|run (?:list|view|watch))\b"),
        Pattern(r"(?s)(?!.*(?:pass|success|✓)).*(?:fail|queued|pending|in.progress)"),
    ),
)
_HEREDOC = Pattern(r"(?s)<<-?\s*['\"]?(\w{1,20})['\"]?([^\n]*).*?(?:\n\s*\1\b|\Z)")
_SIMPLE_COMMAND = Pattern(r"""(?:"[^"]{0,400}"|'[^']{0,400}'|>&|[^;&|\n])+""")
_WRITTEN_FILE = Pattern(
    r"^(?:sed|perl)\s+-\w*i.*\s['\"]?([^\s'\"]+)['\"]?$",
    r"^(?:cat|echo|printf)\s[^>]*>>?\s*['\"]?([^\s'\"&>]+)",
)
_ONLY_SHOWS = Pattern(r"(?:tail|head|tee|cat)\b")

_FAILED = {
    "test": Pattern(
        r"(?<![\w.])[1-9]\d* (?:tests? |specs? )?(?:failed|failing|failures?|fail)\b",
        r"(?m:^\W{0,6}fail(?:ed)?(?![:\s]{1,9}0\b)(?:\s|:|$))|test result: failed"
        r"|\b(?:failures|failed|errors)[:=] ?[1-9]",
        r"# fail [1-9]|[1-9]\d{0,5} errors? (?:in \d|during collection)|(?<!\b0 )(?<!no )\btests? failed",
    ),
    "lint": Pattern(
        r"problems? \([1-9]\d* errors?|\b[1-9]\d* (?:issues?:|offenses? detected)|found [1-9]\d* errors?\."
    ),
    "types": Pattern(r"error ts\d|found [1-9]\d* errors? in |\b[1-9]\d* errors?, \d+ warnings?, \d+ info"),
    "build": Pattern(
        r"build fail(?:ed|ure)|failed to compile|could not compile|compilation (?:failed|error)"
        r"|error during build",
        r"error ts\d|error\[e\d|compiled with [1-9]\d* errors?",
    ),
}
# A run that has only begun, or that ran no test, has not passed.
_NO_RESULT = Pattern(
    r"(?m:^\W*(?:no tests (?:ran|found|were found)|no test files found|ran 0 tests"
    r"|\d+ (?:skipped|deselected)\b[^\n,]* in \d))"
)
_STILL_RUNNING = Pattern(r"running in (?:the )?background|process running with session")
_TASK_FAILED = Pattern(
    r"npm err|task failed|elifecycle|make.{0,40}\*\*\*|exit(?:ed with)? (?:code|status):? [1-9]"
)
_BUILD_LOGGED_AN_ERROR = Pattern(
    r"(?m:^\W{0,3}(?:error|fatal)(?: in |[\]:]))|(?:unable|failed) to (?:build|solve)|build error"
    r"|: (?:fatal )?error(?: \w+\d)?:"
)
_BUILD_FINISHED = Pattern(r"succe|built in|finished|complete|\bcompiled\b(?! with)")
_PASSED = Pattern(
    r"\b\d+ (?:tests? )?pass(?:ed|ing)?\b|(?m:^(?:ok|pass)\b)|\b0 (?:issues|failures)|all checks passed"
)
_COUNT_PASSED = Pattern(r"\b(\d+) pass")
# Each sign comes with words of which one must be present: looking for a word is far cheaper than a search.
_SHOWN = (
    (
        "test",
        ("pass", "examples", "result:", "ok"),
        Pattern(r"(?:\d|\btests?) pass|\d examples|test result:|(?m:^ok\s)"),
    ),
    ("lint", ("lint", "ruff", "clippy", "rubocop"), Pattern(r"lint|ruff|clippy|rubocop")),
    ("types", ("tsc", "mypy", "check"), Pattern(r"\btsc\b|mypy|type-?check")),
    ("build", ("buil", "compil"), Pattern(r"\bbuil[dt]\b|compil")),
)
_WORDS_OF_FAILURE = (
    "no test",
    "0 tests",
    "skipped",
    "deselected",
    "fail",
    "err",
    "issue",
    "offense",
    "could not",
    "unable",
    "fatal",
    "elifecycle",
    "***",
    "exit",
)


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
            self._failed = NONE if "git stash" in self.command else _failed(*self._ending)
        return self._failed

    @property
    def passed(self) -> str:
        """The count of tests that passed in a failed run."""
        count = _COUNT_PASSED.search(self._ending[1]) if self.failed else None
        return count[1] if count else ""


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
    return tool.kind == "shell" and bool(_STILL_RUNNING.search(tool.output_tail[:200].lower()))


def checks_of(command: str) -> Checks:
    """The checks that a simple command is known to run."""
    program = _program(command.lower())
    if _ONLY_LISTS.search(program):
        return NONE
    for pattern, checks in _PROGRAMS:
        if pattern.match(program):
            return checks
    if not _SCRIPT.match(program) or _RUNS_NO_CHECK.match(program):
        return NONE
    names = {name.lastgroup for name in _SCRIPT_NAME.finditer(program)}
    return EVERY if "every" in names else EVERY & (names | {"types"} if "build" in names else names)


def _program(command: str) -> str:
    launcher = _LAUNCHER.match(command)
    return command[launcher.end() if launcher else 0 :].rstrip(" \t\r)}")


@remembered
def _edit_of(paths: str) -> Run:
    return Run(changed=tuple(paths.lower().splitlines()))


class _Script:
    """What a command line says by itself. `unknown` holds the programs that may hide a check."""

    def __init__(self, line: str) -> None:
        self.command = _HEREDOC.sub(lambda heredoc: heredoc[2], line.lower())
        self.checks = NONE
        self.changed: tuple[str, ...] = ()
        self.unknown: list[str] = []
        self.check_sets_status = False
        for program in map(_program, _SIMPLE_COMMAND.findall(self.command)):
            if known := checks_of(program):
                self.checks, self.changed, self.check_sets_status = self.checks | known, (), True
                continue
            if written := _WRITTEN_FILE.match(program):
                self.changed += (written[1] or written[2],)
            elif _CHANGES_DEPENDENCIES.match(program):
                self.changed += ("dependencies",)
            elif not _RUNS_NO_CHECK.match(program) and not _ONLY_LISTS.search(program):
                self.unknown.append(program)
            self.check_sets_status = self.check_sets_status and bool(_ONLY_SHOWS.match(program))


_script_of = remembered(_Script)


def _shows_no_check(program: str, output: str) -> bool:
    return any(command.match(program) and plain.match(output) for command, plain in _OPAQUE_UNLESS)


def _shell_run(tool: Tool) -> Run:
    script = _script_of(tool.input[:MAX_COMMAND_CHARS])
    command, checks, sets_status = script.command, script.checks, script.check_sets_status
    output = tool.output_tail[-MAX_OUTPUT_CHARS:].lower()
    opaque = tool.input.endswith("…") or len(tool.input) > MAX_COMMAND_CHARS
    if script.unknown and not opaque:
        opaque = not all(_shows_no_check(program, output) for program in script.unknown)
    if tool.is_error and len(output) < 200 and ("command not found" in output or "not recognized" in output):
        opaque = False
    if not checks and opaque and tool.is_error and _FAILED["test"].search(output):
        checks, sets_status = frozenset(("test",)), True  # an unknown runner, known by its summary
    ending = (checks, output, tool.is_error and sets_status)
    # A script often runs more than its name says, and a log may be printed by any program.
    holds = output.__contains__
    for check, words, sign in _SHOWN if checks else _SHOWN[:1]:
        if check not in checks and any(map(holds, words)) and sign.search(output):
            checks |= {check}
    return Run(command, checks, opaque, script.changed, ending)


def _failed(checks: Checks, output: str, is_error: bool) -> Checks:
    if not checks or not (is_error or any(map(output.__contains__, _WORDS_OF_FAILURE))):
        return NONE
    if not is_error and (counts := list(_COUNT_PASSED.finditer(output))):
        # Passing tests may log failures of their own above the summary.
        output = output[output.rfind("\n", 0, counts[-1].start()) + 1 :]
    if "test" in checks and _NO_RESULT.search(output) and not _PASSED.search(output):
        return frozenset(("test",))
    named = frozenset(check for check in checks if _FAILED[check].search(output))
    # Gradle and Maven call a failing test a failed build.
    if named and (named != {"build"} or "build fail" not in output or "compilation " in output):
        return named
    if checks <= {"build", "types"} and _BUILD_LOGGED_AN_ERROR.search(output):
        is_error = is_error or not _BUILD_FINISHED.search(output)
    if (named or is_error or _TASK_FAILED.search(output)) and not _PASSED.search(output):
        return checks
    return NONE
