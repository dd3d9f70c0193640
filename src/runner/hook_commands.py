"""How each client starts a hook command and reads its answer, for running one in the client's place."""

from __future__ import annotations

import os
import re
import shlex
import shutil
import sys

from gates.base import Record
from runner import jsonio
from runner.hosts.common import mapping, string

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping

    from runner.child import Ended
    from runner.jsonio import Json

_BLOCKING_EXIT = 2
_VARIABLE = re.compile(r"\$(?:(\w+)|\{(\w+)(?::-([^}]*))?\})")
_MISSING_SCRIPT = re.compile(
    r"can't open file|cannot open .*No such file|Can't open perl script", re.IGNORECASE
)


class Reading(Record):
    """`reason` is None unless the command objected. `error` says how it failed, in none of its own words.

    `notice` is what it tells the user.
    """

    __slots__ = ("reason", "error", "notice")

    def __init__(self, reason: str | None = None, error: str = "", notice: str = "") -> None:
        self.reason = reason
        self.error = error
        self.notice = notice


class Claude:
    DEFAULT_SECONDS = 600

    def argv(self, hook: Json, environ: Mapping[str, str], windows: bool) -> list[str]:
        command = hook["command"]
        if "args" in hook:
            project = environ.get("CLAUDE_PROJECT_DIR", "")
            return [word.replace("${CLAUDE_PROJECT_DIR}", project) for word in (command, *hook["args"])]
        bash = _git_bash(environ) if windows else "/bin/sh"
        if hook.get("shell", "bash" if bash else "powershell") == "powershell":
            return _powershell(command, environ)
        return [bash or "bash", "-c", command]

    def read(self, ended: Ended) -> Reading:
        answer = jsonio.parse_object(ended.out) or {}
        context = mapping(answer.get("hookSpecificOutput")).get("additionalContext")
        if answer.get("continue") is False:
            return Reading()
        if answer.get("decision") == "block" or context:
            return Reading(str(answer.get("reason") or context or ""))
        return _by_exit_code(ended, blocks=ended.code == _BLOCKING_EXIT)


class Codex:
    DEFAULT_SECONDS = 600
    _KEYS = frozenset({"decision", "reason", "continue", "stopReason", "suppressOutput", "systemMessage"})

    def argv(self, hook: Json, environ: Mapping[str, str], windows: bool) -> list[str]:
        if windows:
            return _powershell(hook["command"], environ)
        return [environ.get("SHELL") or "/bin/sh", "-c", hook["command"]]

    def read(self, ended: Ended) -> Reading:
        answer = jsonio.parse_object(ended.out) or {}
        if ended.code:
            return _by_exit_code(ended, blocks=ended.code == _BLOCKING_EXIT and bool(ended.err.strip()))
        if answer.get("decision") != "block" or answer.get("continue") is False:
            return Reading()
        if answer.keys() <= self._KEYS and answer.get("reason"):
            return Reading(str(answer["reason"]))
        return Reading(error="a block that Codex would not accept")


class Gemini:
    DEFAULT_SECONDS = 60
    _QUOTED = (
        "GEMINI_PROJECT_DIR",
        "GEMINI_CWD",
        "GEMINI_PLANS_DIR",
        "GEMINI_SESSION_ID",
        "CLAUDE_PROJECT_DIR",
    )

    def argv(self, hook: Json, environ: Mapping[str, str], windows: bool) -> list[str]:
        def filled(variable: re.Match[str]) -> str:
            if variable[1] in self._QUOTED and variable[1] in environ:
                return (powershell_string if windows else shlex.quote)(environ[variable[1]])
            value = environ.get(variable[1] or variable[2])
            if variable[3] is not None:
                return value or variable[3]
            return variable[0] if value is None else value

        command = _VARIABLE.sub(filled, hook["command"])
        if windows:
            return _powershell(f"{command}; if ($LASTEXITCODE -ne 0) {{ exit $LASTEXITCODE }}", environ)
        return ["bash", "-c", command]

    def read(self, ended: Ended) -> Reading:
        answer = jsonio.parse_object(ended.out.strip() or ended.err)
        if answer is None:
            # Gemini CLI also blocks on 126 and above, which are the shell's codes for a crash.
            said = bool(ended.out.strip() or ended.err.strip())
            return _by_exit_code(ended, blocks=said and _BLOCKING_EXIT <= ended.code < 126)
        if answer.get("decision") in ("block", "deny") and answer.get("continue") is not False:
            return Reading(str(answer.get("reason") or ""))
        return _by_exit_code(ended, blocks=False)


CONVENTIONS: dict[str, Claude | Codex | Gemini] = {"claude": Claude(), "codex": Codex(), "gemini": Gemini()}


def argv_of(host: str, hook: Json, environ: Mapping[str, str]) -> list[str]:
    return CONVENTIONS[host].argv(hook, environ, sys.platform == "win32")


def read(host: str, ended: Ended) -> Reading:
    notice = string((jsonio.parse_object(ended.out) or {}).get("systemMessage"))
    return CONVENTIONS[host].read(ended).replace(notice=notice)


def powershell_string(text: str) -> str:
    # PowerShell takes the typographic single quotes for the plain one.
    return "'" + re.sub(r"['‘’‚‛]", r"\g<0>\g<0>", text) + "'"


def _by_exit_code(ended: Ended, *, blocks: bool) -> Reading:
    said = (ended.err.strip() or ended.out.strip()).decode("utf-8", "replace")
    # Interpreters also exit 2 when their script has gone, and that is no objection to the reply.
    if blocks and _MISSING_SCRIPT.search(said[:1_000].partition("\n")[0]):
        return Reading(error="its script is missing")
    if blocks:
        return Reading(said)
    return Reading(error=f"exit code {ended.code}" if ended.code else "")


def _powershell(command: str, environ: Mapping[str, str]) -> list[str]:
    program = shutil.which("pwsh", path=environ.get("PATH")) or "powershell.exe"
    return [program, "-NoProfile", "-NonInteractive", "-Command", command]


def _git_bash(environ: Mapping[str, str]) -> str:
    """Found through git, because the `bash` on a Windows PATH is often WSL's."""
    git = shutil.which("git", path=environ.get("PATH")) or ""
    beside_git = [os.path.join(git, *[".."] * up, "bin", "bash.exe") for up in (2, 3) if git]
    places = [environ.get("CLAUDE_CODE_GIT_BASH_PATH", ""), *map(os.path.normpath, beside_git)]
    return next(filter(os.path.isfile, places), "")
