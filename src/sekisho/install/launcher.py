"""The command that starts the hook: how it is written for each shell, and known again."""

from __future__ import annotations

import re
import shlex
from dataclasses import dataclass
from typing import TYPE_CHECKING

from runner.hook_commands import powershell_string

if TYPE_CHECKING:
    from collections.abc import Sequence

MODULE = "sekisho.hook"

_CALL = re.compile(
    rf"(?:-I +)?-m +{re.escape(MODULE)} +(?P<host>\w+) +(?P<kind>[\w-]+)(?P<gates>(?: +[\w.-]+)*+)"
)
_GUARD = re.compile(r"\s*(?:; *exit 0|\|\| *(?:true|exit 0))?\s*")
_POWERSHELL_STRING = r"'(?:[^']|'')*+'"
_POWERSHELL_PROGRAM = re.compile(rf"& *\(?({_POWERSHELL_STRING}(?: \+ {_POWERSHELL_STRING})*)\)?")
_POSIX_PROGRAM = re.compile(r"""(?:'[^']*'|"[^"]*"|[^\s'";&|<>()`=])++""")
_BARE_WINDOWS_PATH = re.compile(r"[A-Za-z]:[\w\\.-]+")


@dataclass(frozen=True)
class Launcher:
    """`python` is empty where the owner has wrapped the call in a command of their own."""

    python: str
    host: str
    kind: str
    gates: tuple[str, ...] = ()

    @property
    def arguments(self) -> list[str]:
        return ["-I", "-m", MODULE, self.host, self.kind, *self.gates]

    def for_posix(self) -> str:
        # Gemini CLI fills in $NAME anywhere in its settings, even inside quotes. Closing them hides it.
        return " ".join([shlex.quote(self.python).replace("$", "$''"), *self.arguments])

    def for_powershell(self) -> str:
        """A path that needs no quotes is left bare, which cmd.exe can run as well."""
        if _BARE_WINDOWS_PATH.fullmatch(self.python):
            program = self.python
        elif "$" in self.python:
            pieces = map(powershell_string, re.split(r"(?<=[$])", self.python))
            program = f"& ({' + '.join(pieces)})"
        else:
            program = f"& {powershell_string(self.python)}"
        return " ".join([program, *self.arguments])


def launcher_in(command: str, args: Sequence[str] | None = None) -> Launcher | None:
    """The call of sekisho's hook in a registered command, if it holds one."""
    line = command if args is None else " ".join(args)
    call = _CALL.search(line)
    if not call:
        return None
    before, after = line[: call.start()].strip(), line[call.end() :]
    python = _program(before) if args is None else "" if before else command
    return Launcher(
        python if _GUARD.fullmatch(after) else "", call["host"], call["kind"], tuple(call["gates"].split())
    )


def _program(text: str) -> str:
    if quoted := _POWERSHELL_PROGRAM.fullmatch(text):
        joined = "".join(piece[1:-1] for piece in re.findall(_POWERSHELL_STRING, quoted[1]))
        return re.sub(r"(['‘’‚‛])\1", r"\1", joined)
    if _BARE_WINDOWS_PATH.fullmatch(text):
        return text
    return shlex.split(text)[0] if _POSIX_PROGRAM.fullmatch(text) and not text.endswith("\\") else ""
