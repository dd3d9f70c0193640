"""Installing into Gemini CLI."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from runner import hosts
from sekisho.install.problem import SWITCHED_OFF, Problem

if TYPE_CHECKING:
    from collections.abc import Sequence

    from runner.event import EventKind
    from runner.jsonio import Json
    from sekisho.install.files.json_file import Hook, HooksFile
    from sekisho.install.launcher import Launcher

NAME = "gemini"
HOST = hosts.load(NAME)
USER_FILE = "settings.json"
LOCAL_FILE = ".gemini/settings.json"
SHARED_FILES = ()
READS_BOM = False
READS_COMMENTS = True
RUNS_EQUAL_COMMANDS_ONCE = True
TIMEOUT_UNITS_PER_SECOND = 1000
REPLY_KEY = "prompt_response"


def command_for(launcher: Launcher, windows: bool) -> Json:
    # Any exit code above 1 blocks here, so without the guard a deleted interpreter would refuse every prompt.
    return {"command": f"{launcher.for_powershell() if windows else launcher.for_posix()}; exit 0"}


def longest_timeout(kind: EventKind) -> float:
    return math.inf


def command_in(hook: Hook, windows: bool) -> Json:
    return {"command": hook.command}


def bars_adoption(hook: Hook, file: HooksFile) -> str:
    return "env" if hook.entry.get("env") else "hooksConfig.disabled" if _is_disabled(hook, file) else ""


def side_effects(file: HooksFile) -> list[Problem]:
    return []


def obstacles(files: Sequence[HooksFile]) -> list[Problem]:
    ours = [hook for file in files for kind in HOST.EVENTS for hook, _ in file.own_hooks(kind)]
    deciding = [file for file in files if "enabled" in _switches(file)][-1:]
    return [
        SWITCHED_OFF.format(file=file.path, key="hooksConfig.enabled")
        for file in deciding
        if _switches(file)["enabled"] is False
    ] + [
        SWITCHED_OFF.format(file=file.path, key="hooksConfig.disabled")
        for file in files
        if any(_is_disabled(hook, file) for hook in ours)
    ]


def _switches(file: HooksFile) -> Json:
    switches = file.settings.get("hooksConfig")
    return switches if isinstance(switches, dict) else {}


def _is_disabled(hook: Hook, file: HooksFile) -> bool:
    disabled = _switches(file).get("disabled")
    return isinstance(disabled, list) and (hook.entry.get("name") or hook.command) in disabled
