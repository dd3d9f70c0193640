"""What installing needs to know of a client. Each has a module of its own name here."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Protocol

from sekisho.install.clients import claude, codex, gemini

if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence

    from runner.event import EventKind
    from runner.hosts import Host
    from runner.jsonio import Json
    from sekisho.install.files.hooks import Hook, HooksFile
    from sekisho.install.launcher import Launcher
    from sekisho.install.problem import Problem


class Client(Protocol):
    """`files` are always those in force, weakest first."""

    NAME: str
    HOST: Host
    USER_FILES: tuple[str, ...]  # in the client's folder; sekisho's hooks go in the first
    SHARED_FILES: tuple[str, ...]  # in a project; they belong to the team, so sekisho only reads them
    LOCAL_FILE: str
    READS_BOM: bool
    READS_COMMENTS: bool
    RUNS_EQUAL_COMMANDS_ONCE: bool
    TIMEOUT_UNITS_PER_SECOND: int
    LONGEST_SECONDS: Mapping[EventKind, int]  # where the client limits a hook's timeout
    REPLY_KEY: str
    UNADOPTABLE_KEYS: tuple[str, ...]  # of a hook entry; under the runner they would lose their meaning

    def command_for(self, launcher: Launcher, windows: bool) -> Json:
        """The keys of a hook entry that start `launcher`."""

    def command_in(self, hook: Hook, windows: bool) -> Json:
        """The keys of a `[[stop_commands]]` table that start the hook's command."""

    def switched_off_by(self, hook: Hook, files: Sequence[HooksFile]) -> str:
        """The setting that disables this one hook, if there is one."""

    def side_effects(self, files: Sequence[HooksFile]) -> list[Problem]:
        """What else the user will notice of the edits to `files`."""

    def obstacles(self, files: Sequence[HooksFile]) -> list[Problem]:
        """What keeps the client from running sekisho's hooks."""


CLIENTS: dict[str, Client] = {"claude": claude, "codex": codex, "gemini": gemini}


def timeout_value(client: Client, seconds: float) -> int:
    """Always whole: 7.5, and even 8.0, makes Codex ignore the file."""
    return math.ceil(seconds * client.TIMEOUT_UNITS_PER_SECOND)
