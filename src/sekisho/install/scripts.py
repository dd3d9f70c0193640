"""Which files a hook's command runs, whatever its shell, folder and quoting."""

from __future__ import annotations

import re
import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sekisho.install.files.hooks import Hook

# Not shlex: here a backslash is a Windows separator, unless it escapes a space.
_PIECE = re.compile(r""""((?:\\"|[^"])*)"|'([^']*+)'|((?:\\ |[^\s"';&|()<>])++)""")
_TOKEN = re.compile(rf"#[^\n]*|(?:{_PIECE.pattern})++|[<>]+&?|[;&|\n]+")
_TAKES_A_COMMAND = re.compile(r"-[a-z]{0,2}c|-command|/c", re.IGNORECASE)
_SCRIPT = re.compile(r".+\.(?:[mc]?[jt]s|py|sh|bash|zsh|ps1|rb|pl|php|bat|cmd)", re.IGNORECASE)
_WINDOWS_PATH = re.compile(r"\b[A-Za-z]:[\\/]")
_SCAFFOLDING = {"cd", "true", ":", "exit", "[", "[[", "test", "export", "set", "fi"}


def base_name(path: str) -> str:
    return re.split(r"[\\/]", path)[-1]


def runs(hook: Hook, name: str) -> bool:
    """Whether the whole of a file name in the command is `name`."""
    return any(_names(step, name, hook) for step in _steps(hook))


def runs_only(hook: Hook, name: str) -> bool:
    """Whether removing the hook would stop `name` and nothing else."""
    return all(
        _names(step, name, hook) or step[0] in _SCAFFOLDING or step[:2] == ["if", "["]
        for step in _steps(hook)
    )


def script_of(hook: Hook) -> str:
    """The file name to know the hook by. Of a wrapper and its argument, that is the argument."""
    steps = [list(map(base_name, step)) for step in _steps(hook) if step[0] not in _SCAFFOLDING]
    scripts = [word for step in steps for word in step if _SCRIPT.fullmatch(word)]
    return scripts[-1] if scripts else steps[0][0] if steps else ""


def _names(step: list[str], name: str, hook: Hook) -> bool:
    ignore_case = sys.platform in ("win32", "darwin") or _WINDOWS_PATH.search(hook.line)
    fold = str.casefold if ignore_case else str
    return any(fold(base_name(word)) == fold(name) for word in step)


def _steps(hook: Hook) -> list[list[str]]:
    """The words of each simple command."""
    if hook.args is not None:
        return _with_inner_commands([hook.command, *hook.args])
    return _parse(hook.command) + _parse(hook.windows_command)


def _parse(line: str) -> list[list[str]]:
    steps: list[list[str]] = [[]]
    redirected = False
    for token in (found[0] for found in _TOKEN.finditer(line)):
        if token[0] in ";&|\n":
            steps.append([])
        elif token[0] not in "<>#" and not redirected:
            steps[-1].append(_unquoted(token))
        redirected = token[0] in "<>"
    return [inner for step in steps if step for inner in _with_inner_commands(step)]


def _with_inner_commands(words: list[str]) -> list[list[str]]:
    """`bash -c "node gate.mjs"` holds a command line of its own."""
    for index, word in enumerate(words[1:-1], 1):
        if _TAKES_A_COMMAND.fullmatch(word) and re.fullmatch(r"\w*sh|cmd|powershell", _program(words[0])):
            return _parse(words[index + 1]) if index + 2 == len(words) else [words[index + 1 :]]
    return [words]


def _program(word: str) -> str:
    return base_name(word).lower().removesuffix(".exe")


def _unquoted(token: str) -> str:
    pieces = _PIECE.findall(token)
    return "".join(
        double.replace('\\"', '"') + single + bare.replace("\\ ", " ") for double, single, bare in pieces
    )
