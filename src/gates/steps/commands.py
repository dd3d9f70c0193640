"""Tells a shell command from other code, and a routine command from one that could do anything."""

from __future__ import annotations

from gates.pattern import Pattern
from gates.text import fold

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gates.text import Sentence

_PACKAGE_MANAGER = (
    r"npm|pnpm|yarn|bun|deno|pip3?|pipenv|uv|poetry|conda|cargo|rustup|go|bundle|gem|composer|mix|dotnet|dart"
    r"|flutter|swift|pod|brew|mise|pre-commit"
)
_TASK_RUNNER = r"make|just|task|rake|rails|mvnw?|gradlew?|cmake|ninja|bazel|nx|turbo|pm2|docker(?:-compose)?"
_INTERPRETER = r"npx|bunx|uvx|node|tsx|python3?|jupyter|ruby|php|bash|sh"
_CHECKER = (
    r"pytest|tox|nox|jest|vitest|mocha|rspec|phpunit|ctest|tsc|mypy|pyright|ruff|flake8|pylint|black|isort"
    r"|eslint|prettier|biome|stylelint|rubocop|gofmt|shellcheck|gcc|clang|javac|rustc|protoc"
)
_READER = (
    r"cat|head|tail|less|ls|tree|grep|rg|wc|du|df|ps|top|free|lsof|netstat|ss|which|env|printenv|echo|pwd|cd"
    r"|stat|file|diff|jq|uname|sort|uniq|journalctl|dmesg|dig"
)
_NO_PROGRAM = (
    r"import|from|export|return|const|let|var|use|package|async|await|def|class|select|new|pub|not|if|for"
    r"|type|func|fn|raise|throw"
)
_PROGRAM = rf"{_PACKAGE_MANAGER}|{_TASK_RUNNER}|{_INTERPRETER}|{_CHECKER}|git|gh|terraform|curl"

_COMMAND = Pattern(
    rf"(?:\$ )?(?:{_PROGRAM})(?: |$)",
    r"(?:\$ )?\./(?:\S+\.(?:sh|py)|[\w-]+(?: |$))",
    r"(?:[A-Z_]+=\S+ )+[\w./]",
    # Any other program is known by its plain words and options.
    rf"(?:\$ )?(?!(?:{_NO_PROGRAM}) )[a-z][\w./-]+(?: [-+a-z.][\w./:=-]*| \*){{1,12}}(?:$|\n| [|&])",
)

# Whatever the program, these jobs only check the project or derive files from it.
_CHECKS_OR_DERIVES = (
    r"tests?|specs?|e2e|\w*check|\w*lint|vet|clippy|detekt|validate|verify|fmt|format|bench\w*|coverage"
    r"|repro\w*"
    r"|(?:re)?build\w*|assemble\w*|compile\w*|gen|(?:re)?generate|codegen|typegen|proto|types|docs|html"
    r"|template|nbconvert"
    r"|status|diff|logs?|show|list|ls|ps|images|grep|blame|bisect|version|describe|inspect|info|doctor"
    r"|audit|outdated"
)
# These keep a development setup in order, if it is a developer's tool that does them.
_UPKEEP = r"install|setup|clean|dev|start|serve|up|restart|(?:make)?migrat\w+|seed|reindex|cache"
_RUNNER = r"(?:[\w./:-]{1,80} ){0,3}?(?:[\w./-]{0,80}/)?"
_PREFIX = r"(?:\w[\w:-]{0,40}?[:_-])?"
_END = r"(?:\.\w+)?(?: |$)"
_ROUTINE = Pattern(
    rf"(?:{_READER}|chmod|mkdir|touch|cp)(?: |$)",
    # The job is the first or the last word of its name: test:unit, run_tests.sh.
    rf"{_RUNNER}(?:{_CHECKER}|{_CHECKS_OR_DERIVES})(?![a-z])",
    rf"{_RUNNER}{_PREFIX}(?:{_CHECKS_OR_DERIVES}){_END}",
    rf"(?:\S*/)?(?:{_PACKAGE_MANAGER}|{_TASK_RUNNER}|{_INTERPRETER})"
    rf"(?:$| {_RUNNER}{_PREFIX}(?:{_UPKEEP})(?:[:_-](?:dev|local|deps))?{_END})",
    rf"(?:{_PACKAGE_MANAGER}) (?:i|ci|add|get|update|upgrade|sync|lock|mod|pub|deps\.get|restore|freeze"
    r"|dump-autoload|why)\b",
    r"git (?:add|apply|commit|rebase|fetch|pull|switch|checkout -b|branch$|remote -v)",
    r"terraform (?:init|plan)|alembic (?:upgrade|revision)|nginx -s reload|make all$",
    # The project's own program, as its developer starts it.
    r"(?:cargo|go|dotnet|swift) run\b|\S+ (?:\S+ )?(?:\S*/)?(?:main|index|app|server)\.\w+(?: |$)",
    r".* (?:\S*/)?(?:fixtures?|samples?|examples?)/",
    # A look, whatever the program.
    r"explain (?:analyze|select)\b|select |create index ",
    r"curl .*(?:localhost|127\.0\.0\.1)",
    r".* --?(?:version|help|dry-run|check)\b|\S+ -[vtld](?: |$)",
)
_BETWEEN_COMMANDS = Pattern(r"(?:^|\n|&&|\|\|?|;)\s*(?:\$ )?(?:\w+=\w+ )*")
_COMMANDS_READ = 12


def is_a_command(code: str) -> bool:
    return bool(_COMMAND.match(code))


def commands_in(sentence: Sentence) -> list[str]:
    """Its inline commands, and the one in the block that follows it."""
    return [code for code in (*sentence.code, sentence.block) if code and is_a_command(code)]


def is_routine(commands: str) -> bool:
    """Whether each is known to stay in the working copy. A script or a target of any other name is not."""
    parts = _BETWEEN_COMMANDS.split(fold(commands).replace("\\\n", ""))[:_COMMANDS_READ]
    return all(_ROUTINE.match(part.strip()) for part in parts if part.strip() and part[0] != "#")
