"""Installing into Claude Code."""

from __future__ import annotations

from typing import TYPE_CHECKING

from runner import hosts
from sekisho.install.problem import SWITCHED_OFF, Problem

if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence

    from runner.event import EventKind
    from runner.jsonio import Json
    from sekisho.install.files.hooks import Hook, HooksFile
    from sekisho.install.launcher import Launcher

NAME = "claude"
HOST = hosts.load(NAME)
USER_FILES: tuple[str, ...] = ("settings.json",)
SHARED_FILES: tuple[str, ...] = (".claude/settings.json",)
LOCAL_FILE = ".claude/settings.local.json"
READS_BOM = True
READS_COMMENTS = False
RUNS_EQUAL_COMMANDS_ONCE = True
TIMEOUT_UNITS_PER_SECOND = 1
LONGEST_SECONDS: Mapping[EventKind, int] = {}
REPLY_KEY = "last_assistant_message"
UNADOPTABLE_KEYS: tuple[str, ...] = ("async", "asyncRewake", "once", "if")


def command_for(launcher: Launcher, windows: bool) -> Json:
    # On Windows the shell is Git Bash or PowerShell, which quote differently. With `args` there is none.
    if windows:
        return {"command": launcher.python, "args": launcher.arguments}
    return {"command": launcher.for_posix()}


def command_in(hook: Hook, windows: bool) -> Json:
    keys = {"command": hook.command, "args": hook.args, "shell": hook.entry.get("shell")}
    return {key: value for key, value in keys.items() if value is not None}


def switched_off_by(hook: Hook, files: Sequence[HooksFile]) -> str:
    return ""


def side_effects(files: Sequence[HooksFile]) -> list[Problem]:
    return []


def obstacles(files: Sequence[HooksFile]) -> list[Problem]:
    key = "disableAllHooks"
    deciding = [file for file in files if key in file.settings][-1:]
    return [SWITCHED_OFF.format(file=file.path, key=key) for file in deciding if file.settings[key] is True]
