"""Reads a command line: which checks it runs, which files it writes, and what else it may do."""

from __future__ import annotations

from gates.base import remembered
from gates.pattern import Pattern

Checks = frozenset[str]
NONE: Checks = frozenset()
TESTS: Checks = frozenset(("test",))
EVERY: Checks = frozenset(("test", "lint", "types", "build"))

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
        TESTS,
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


class Script:
    """What a command line says by itself. `check_sets_status` says that its exit status is a check's."""

    def __init__(self, line: str) -> None:
        self.command = _HEREDOC.sub(lambda heredoc: heredoc[2], line.lower())
        self.checks = NONE
        self.changed: tuple[str, ...] = ()
        self._unknown: list[str] = []
        self.check_sets_status = False
        for program in map(_program, _SIMPLE_COMMAND.findall(self.command)):
            if known := _checks_of(program):
                self.checks, self.changed, self.check_sets_status = self.checks | known, (), True
                continue
            if written := _WRITTEN_FILE.match(program):
                self.changed += (written[1] or written[2],)
            elif _CHANGES_DEPENDENCIES.match(program):
                self.changed += ("dependencies",)
            elif not _RUNS_NO_CHECK.match(program) and not _ONLY_LISTS.search(program):
                self._unknown.append(program)
            self.check_sets_status = self.check_sets_status and bool(_ONLY_SHOWS.match(program))

    def may_hide_a_check(self, output: str) -> bool:
        return not all(
            any(command.match(program) and plain.match(output) for command, plain in _OPAQUE_UNLESS)
            for program in self._unknown
        )


script_of = remembered(Script)


def _checks_of(command: str) -> Checks:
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
