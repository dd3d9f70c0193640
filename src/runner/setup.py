"""All that is in force for one folder: the owner's settings, and what they approved of the project's."""

from __future__ import annotations

import os

from gates.base import Message, Record
from runner.approved import Approved, changed_files, load_approved
from runner.project import Project, find_project
from runner.settings import Settings
from runner.storage import read_bytes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from runner.home import Home
    from runner.jsonio import Json

MAX_SETTINGS_BYTES = 1 << 20

_UNAPPROVED = Message(
    "未承認の変更があります: {files}。sekisho は承認済みの内容だけを使います（確認と承認: sekisho trust）。",
    "Unapproved changes in {files}. Sekisho keeps to what you last approved (to review them: sekisho trust).",
)


class PatternRule(Record):
    """An approved rule that has a pattern, and so is also a reply gate."""

    __slots__ = ("id", "pattern", "text")

    def __init__(self, id: str, pattern: str, text: str) -> None:
        self.id = id
        self.pattern = pattern
        self.text = text


class Setup(Record):
    """`problems` are mistakes in the owner's settings. A change that waits for approval is not one."""

    __slots__ = ("settings", "rules", "problems", "project", "approved")

    def __init__(
        self,
        settings: Settings,
        rules: tuple[PatternRule, ...] = (),
        problems: tuple[Message, ...] = (),
        project: Project | None = None,
        approved: Approved | None = None,
    ) -> None:
        self.settings = settings
        self.rules = rules
        self.problems = problems
        self.project = project or Project()
        self.approved = approved or Approved()

    def changed_files(self) -> list[str]:
        return changed_files(self.project, self.approved, self.settings.quality_rules)

    def unapproved(self) -> Message | None:
        """What to tell the user when the project's files are not the ones in force."""
        if self.approved.problem:
            return self.approved.problem
        if not (changed := self.changed_files()):
            return None
        from runner.redact import excerpt

        return _UNAPPROVED.format(files=excerpt(", ".join(changed), 300))


def load_setup(home: Home, folder: str = "", config: str = "") -> Setup:
    """`config` names a settings file to try in place of the owner's."""
    project = find_project(folder)
    return setup_with(home, project, load_approved(home, project), config)


def setup_with(home: Home, project: Project, approved: Approved, config: str = "") -> Setup:
    values, problems = _owner_values(home, config or home.config)
    rules = tuple(
        PatternRule(row["id"], row["pattern"], row["text"]) for row in approved.rows if "pattern" in row
    )
    return Setup(Settings(approved.defaults, values, approved.settings), rules, problems, project, approved)


def _owner_values(home: Home, file: str) -> tuple[Json, tuple[Message, ...]]:
    try:
        data = read_bytes(file, MAX_SETTINGS_BYTES)
    except OSError as error:
        from runner.settings_file import unreadable

        return {}, (unreadable(file, error),)
    if data is None:
        return {}, ()
    # An upgrade may know more settings, so what the former installation parsed does not count.
    key = (file, data, os.stat(__file__).st_mtime_ns)
    if (values := home.recall("settings", key)) is not None:
        return values, ()

    from runner.settings_file import parse_settings

    values, problems = parse_settings(data, file)
    if not problems and file == home.config:
        home.remember("settings", key, values)
    return values, tuple(problems)
