"""What installing needs to know of a client. Each has a module of its own name beside this one."""

from __future__ import annotations

import math
import os
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from sekisho.install.clients import claude, codex, gemini

if TYPE_CHECKING:
    from collections.abc import Sequence

    from runner.event import EventKind
    from runner.hosts import Host
    from runner.jsonio import Json
    from sekisho.install.files.json_file import Hook, HooksFile
    from sekisho.install.launcher import Launcher
    from sekisho.install.problem import Problem


class Client(Protocol):
    NAME: str
    HOST: Host
    USER_FILE: str
    LOCAL_FILE: str
    READS_BOM: bool
    READS_COMMENTS: bool
    RUNS_EQUAL_COMMANDS_ONCE: bool
    TIMEOUT_UNITS_PER_SECOND: int
    REPLY_KEY: str

    @property
    def SHARED_FILES(self) -> tuple[str, ...]:
        """A project's other files that hold hooks. They belong to the team, so sekisho only reads them."""

    def command_for(self, launcher: Launcher, windows: bool) -> Json:
        """The keys of a hook entry that start `launcher`."""

    def longest_timeout(self, kind: EventKind) -> float:
        """In seconds."""

    def command_in(self, hook: Hook, windows: bool) -> Json:
        """The keys of a `[[stop_commands]]` table that start the hook's command."""

    def bars_adoption(self, hook: Hook, file: HooksFile) -> str:
        """The name of a setting whose meaning would be lost under the runner, if there is one."""

    def side_effects(self, file: HooksFile) -> list[Problem]:
        """What the edits to `file` do to other programs' hooks."""

    def obstacles(self, files: Sequence[HooksFile]) -> list[Problem]:
        """What keeps the client from running sekisho's hooks. `files` are those in force, weakest first."""


CLIENTS: dict[str, Client] = {"claude": claude, "codex": codex, "gemini": gemini}


def user_file(client: Client) -> Path:
    return Path(os.path.abspath(client.HOST.folder(os.environ)), client.USER_FILE)


def files_in_force(client: Client, folder: Path) -> list[Path]:
    """Weakest first. In the home folder a project's file is the user's, and counts once."""
    paths = [user_file(client), *(folder / name for name in (*client.SHARED_FILES, client.LOCAL_FILE))]
    real = list(map(os.path.realpath, paths))
    return [path for index, path in enumerate(paths) if real[index] not in real[:index]]


def timeout_value(client: Client, seconds: float) -> int:
    """Always whole: 7.5, and even 8.0, makes Codex ignore the file."""
    return math.ceil(seconds * client.TIMEOUT_UNITS_PER_SECOND)
