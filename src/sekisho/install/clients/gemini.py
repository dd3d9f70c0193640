"""Installing into Gemini CLI."""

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

NAME = "gemini"
HOST = hosts.load(NAME)
USER_FILES: tuple[str, ...] = ("settings.json",)
SHARED_FILES: tuple[str, ...] = ()
LOCAL_FILE = ".gemini/settings.json"
READS_BOM = False
READS_COMMENTS = True
RUNS_EQUAL_COMMANDS_ONCE = True
TIMEOUT_UNITS_PER_SECOND = 1000
LONGEST_SECONDS: Mapping[EventKind, int] = {}
REPLY_KEY = "prompt_response"
UNADOPTABLE_KEYS: tuple[str, ...] = ("env",)


def command_for(launcher: Launcher, windows: bool) -> Json:
    # Any exit code above 1 blocks here, so without the guard a deleted interpreter would refuse every prompt.
    return {"command": f"{launcher.for_powershell() if windows else launcher.for_posix()}; exit 0"}


def command_in(hook: Hook, windows: bool) -> Json:
    return {"command": hook.command}


def switched_off_by(hook: Hook, files: Sequence[HooksFile]) -> str:
    return "hooksConfig.disabled" if any(_is_disabled(hook, file) for file in files) else ""


def side_effects(files: Sequence[HooksFile]) -> list[Problem]:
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
