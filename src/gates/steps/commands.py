"""Tells a shell command from other code, and a routine command from one that could do anything."""

from __future__ import annotations

from gates.pattern import Pattern
from gates.text import MAX_SENTENCE_CHARS, Sentence, fold

_PACKAGE_MANAGER = (
    r"npm|pnpm|yarn|bun|deno|pip3?|pipenv|uv|poetry|conda|cargo|rustup|go|bundle|gem|composer|mix|dotnet|dart"
    r"|flutter|swift|pod|brew|mise|pre-commit"
)
_TASK_RUNNER = r"make|just|task|rake|rails|mvnw?|gradlew?|cmake|ninja|bazel|nx|turbo|pm2|docker(?:-compose)?"
_RUNS_A_SCRIPT = r"node|tsx|ts-node|python3?|py|ruby|php|perl|lua|julia|rscript|bash|sh|zsh|pwsh"
_INTERPRETER = rf"npx|bunx|uvx|jupyter|{_RUNS_A_SCRIPT}"
_CHECKER = (
    r"pytest|tox|nox|jest|vitest|mocha|rspec|phpunit|ctest|tsc|mypy|pyright|ruff|flake8|pylint|black|isort"
    r"|eslint|prettier|biome|stylelint|rubocop|gofmt|shellcheck|gcc|clang|javac|rustc|protoc"
)
TOOLCHAIN = rf"{_PACKAGE_MANAGER}|{_TASK_RUNNER}|{_RUNS_A_SCRIPT}|gcc|clang|javac|rustc"
# These change nothing.
_LOOK = Pattern(
    r"(?:cat|head|tail|less|ls|dir|tree|grep|rg|findstr|wc|du|df|ps|pgrep|top|free|lsof|netstat|ss|which|pwd"
    r"|printenv|cd|stat|file|diff|jq|uname|sort|uniq|dmesg|dig|nslookup|ping|nvidia-smi$|env$"
    r"|journalctl(?!.* --vacuum)|get-\w+|test-path|select-\w+|find(?!.* -(?:delete|exec|ok))"
    r"|git (?:status|log|diff|show|ls-\w+|rev-parse|remote -v|branch(?: -[avr]+)?$)"
    r"|(?:kubectl|helm|docker(?:[ -]compose)?|systemctl) (?:get|describe|logs|ps|list|status|inspect)"
    r"(?!.* secret))(?: [^>]*)?(?: 2>\S+)?$",
    r"sqlite3 \S+ .select [^;]*;?.$",
    r"python3? -c .(?:import [\w., ]+; ?)+print\([\w., ]+(?:\(\))?\).$",
)
_NO_PROGRAM = (
    r"import|from|export|return|const|let|var|use|package|async|await|def|class|select|new|pub|not|if|for"
    r"|type|func|fn|raise|throw"
)
_PROGRAM = rf"{_PACKAGE_MANAGER}|{_TASK_RUNNER}|{_INTERPRETER}|{_CHECKER}|git|gh|terraform|curl"

_COMMAND = Pattern(
    rf"(?:\$ )?(?:{_PROGRAM})(?: |$)",
    r"(?:\$ )?\.[/\\](?:\S+\.(?:sh|py|ps1)|[\w-]+(?: |$))",
    r"(?:Get|Test)-[A-Z]|Rscript |sqlite3 |(?:export|set) [A-Z_]+=",
    r"(?:[A-Z_]+=\S+ )+[\w./]",
    # Any other program is known by its plain words and options.
    rf"(?:\$ )?(?!(?:{_NO_PROGRAM}) )[a-z][\w./-]+(?: [-+a-z./~][\w./:=-]*| \*){{1,12}}"
    r"(?:$|\n| [|&]|(?<= -\w) )",
)
_COMMENTS = Pattern(r"^(?:#.*\n+)+")

# Whatever the program, these jobs only check the project or derive files from it.
_CHECKS_OR_DERIVES = (
    r"tests?|specs?|e2e|\w*check|\w*lint|vet|clippy|detekt|validate|verify|fmt|format|bench\w*|coverage"
    r"|repro\w*|(?:re)?build\w*|assemble\w*|compile\w*|gen|(?:re)?generate|codegen|typegen|proto|types|docs"
    r"|html|template|nbconvert|status|diff|logs?|show|list|ls|ps|images|grep|blame|bisect|version|describe"
    r"|inspect|info|doctor|audit|outdated|ping|sample"
)
# These keep a development setup in order, if it is a developer's tool that does them.
_UPKEEP = r"install|setup|clean|dev|start|serve|up(?!\.)|restart|(?:make)?migrat\w+|seed|reindex|cache"
_RUNNER = r"(?:[\w./:-]{1,80} ){0,3}?(?:[\w./-]{0,80}/)?"
_PREFIX = r"(?:\w[\w:-]{0,40}?[:_-])?"
_END = r"(?:\.\w+)?(?: |$)"
_ROUTINE = Pattern(
    _LOOK.source,
    r"(?:cat|echo|chmod|mkdir|touch|cp)(?: |$)|(?:source |\. )?\S*[/\\]activate$",
    # The job is the first or the last word of its name: test:unit, run_tests.sh.
    rf"{_RUNNER}(?:{_CHECKER}|{_CHECKS_OR_DERIVES})(?![a-z])",
    rf"{_RUNNER}{_PREFIX}(?:{_CHECKS_OR_DERIVES}){_END}",
    rf"(?:\S*/)?(?:{_PACKAGE_MANAGER}|{_TASK_RUNNER}|{_INTERPRETER})"
    rf"(?:$| {_RUNNER}{_PREFIX}(?:{_UPKEEP})(?:[:_-](?:dev|local|deps))?{_END})",
    rf"(?:{_PACKAGE_MANAGER}) (?:i|ci|add|get|update|upgrade|sync|lock|mod|pub|deps\.get|restore|freeze"
    r"|dump-autoload|why)\b",
    r"git (?:add|apply|commit|rebase|fetch|pull|switch|checkout -b)",
    r"docker[ -]compose (?:down|stop)$|\S*gradlew? \S*test",
    r"terraform (?:init|plan)|alembic (?:upgrade|revision)|nginx -s reload|make all$",
    # The project's own program, as its developer starts it.
    r"(?:cargo|go|dotnet|swift) run\b|\S+ (?:\S+ )?(?:\S*/)?(?:main|index|app|server)\.\w+(?: |$)",
    r"\S+ -m app$",
    r".* (?:\S*/)?(?:fixtures?|samples?|examples?)/",
    # A look, whatever the program.
    r"explain (?:analyze|select)\b|select |create index ",
    r"curl .*(?:localhost|127\.0\.0\.1)",
    r".* --?(?:version|help|dry-run|check)\b|\S+ -[vtld](?: |$)",
)
# A script or a target of the project, unless it is pointed at some other place.
_OF_THE_PROJECT = Pattern(
    r"(?!.*(?:(?<![a-z])(?:live|staging|remote|real)(?![a-z])|://))(?:\.[/\\]|bin/|(?:make|just|task|rake) "
    r"|(?:npm|pnpm|yarn|bun|uv|poetry) run |(?:export|set) \w+=[\w.-]*$"
    rf"|(?:\S*venv\S*[/\\])?(?:{_RUNS_A_SCRIPT}) (?!-[ce]))"
)
_STARTS_THE_PRODUCT = Pattern(
    r"(?!.*(?:test|lint|check|bench|migrat|gradlew|mvnw))(?:\$ )?(?:\./|(?:python3?|node|ruby) [\w./]+\.\w"
    r"|(?:npm|pnpm|yarn|bun) (?:run )?(?:dev|start|serve)\b|(?:cargo|go|dotnet|flutter|streamlit) run\b)"
)
# What a search looks for, or a snippet prints, may hold a separator.
_ONE_COMMAND = Pattern(
    r"(?:\$ )?(?:\w+=\w+ )*"
    r"((?:(?:grep|rg|jq|sqlite3|python3? -c) [^\n\"'|;&]{0,80}(?:\"[^\"\n$`]*\"|'[^'\n]*'))?"
    r"(?:[^\n|;&]|(?<=>)&)*)[\s|;&]*"
)
_COMMANDS_READ = 12


def is_a_command(code: str) -> bool:
    return bool(_COMMAND.match(_COMMENTS.sub("", code) if code.startswith("#") else code))


def fenced(sentences: tuple[Sentence, ...]) -> tuple[Sentence, ...]:
    """With the commands that stand on lines of their own, as if they had been fenced."""
    found = list(sentences[:1])
    for sentence in sentences[1:]:
        line = sentence.source
        is_bare = sentence.kind == "prose" and not line.endswith((".", "?", "!", ":")) and line.isascii()
        if is_bare and found[-1].text.endswith((":", "。")) and is_a_command(line[:MAX_SENTENCE_CHARS]):
            found[-1] = found[-1].replace(block=f"{found[-1].block}\n{line}".lstrip()[:MAX_SENTENCE_CHARS])
        else:
            found.append(sentence)
    return tuple(found)


def commands_in(sentence: Sentence) -> list[str]:
    """Its inline commands, and the one in the block that follows it."""
    return [code for code in (*sentence.code, sentence.block) if code and is_a_command(code)]


def starts_the_product(command: str) -> bool:
    return bool(_STARTS_THE_PRODUCT.match(command))


def is_routine(commands: str) -> bool:
    """Whether each is known to stay in the working copy. A script or a target of any other name is not."""
    return all(map(_ROUTINE.match, _parts(commands)))


def only_looks(commands: str) -> bool:
    return is_a_command(commands) and all(map(_LOOK.match, _parts(commands)))


def is_of_the_project(commands: str) -> bool:
    return all(_OF_THE_PROJECT.match(part) or _ROUTINE.match(part) for part in _parts(commands))


def _parts(commands: str) -> list[str]:
    parts = _ONE_COMMAND.findall(fold(commands).replace("\\\n", "").lstrip())[:_COMMANDS_READ]
    return [part.strip() for part in parts if part.strip() and part[0] != "#"]
