"""The version of a project's files that the owner approved. Only this is ever in force.

It is kept in the owner's home, both as text, to notice a change, and parsed, so that the hook reads no YAML.
"""

from __future__ import annotations

import os

from gates.base import Message, Record
from runner import jsonio
from runner.home import Home, file_name
from runner.project import Project, is_inside
from runner.storage import read_bytes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Mapping, Sequence
    from typing import Literal

    from runner.jsonio import Json

    Scope = Literal["global", "skill", "client", "process"]

SETTINGS_FILE = ".claude/sekisho.toml"
PROCESS_FILE = ".claude/rules/sekisho.md"
SKILLS_FOLDER = ".claude/skills"
MAX_FILE_BYTES = 1 << 20

_DAMAGED = Message(
    "承認の記録 {file} を読めないため、このプロジェクトのルールと設定は使っていません"
    "（直すには: sekisho trust）。",
    "The record of approvals, {file}, cannot be read, so this project's rules and settings are not in force "
    "(to mend it: sekisho trust).",
)


class Rule(Record):
    """One instruction for the agent. A `client` is a customer. `yields_to` lists the ids that override it."""

    __slots__ = (
        "id",
        "text",
        "scope",
        "file",
        "category",
        "skill",
        "client",
        "pattern",
        "added",
        "yields_to",
    )

    def __init__(
        self,
        id: str,
        text: str,
        scope: Scope = "global",
        file: str = "",
        category: str = "",
        skill: str = "",
        client: str = "",
        pattern: str = "",
        added: str = "",
        yields_to: str = "",
    ) -> None:
        self.id = id
        self.text = text
        self.scope = scope
        self.file = file
        self.category = category
        self.skill = skill
        self.client = client
        self.pattern = pattern
        self.added = added
        self.yields_to = yields_to


class Approved(Record):
    """`files` holds each file's text by its name. `defaults` are settings that yield to the owner's."""

    __slots__ = ("files", "settings", "defaults", "rows", "problem")

    def __init__(
        self,
        files: Mapping[str, str] | None = None,
        settings: Json | None = None,
        defaults: Json | None = None,
        rows: Sequence[Json] = (),
        problem: Message | None = None,
    ) -> None:
        self.files = files or {}
        self.settings = settings or {}
        self.defaults = defaults or {}
        self.rows = rows
        self.problem = problem

    @property
    def rules(self) -> list[Rule]:
        return [Rule(**row) for row in self.rows]


def load_approved(home: Home, project: Project) -> Approved:
    """A worktree goes by its main checkout's approvals until the owner approves something in it."""
    for root in dict.fromkeys(filter(None, (project.root, project.main))):
        path = approval_record(home, project, root)
        try:
            if (data := read_bytes(path)) is None:
                continue
        except OSError:
            data = b""
        stored = jsonio.parse_object(data) or {}
        parts = [stored.get(key, ...) for key in ("files", "settings", "defaults", "rules")]
        if stored.get("v") != 1 or list(map(type, parts)) != [dict, dict, dict, list]:
            return Approved(problem=_DAMAGED.format(file=path))
        if stored.get("root") == os.path.normcase(root):
            return Approved(*parts)
    return Approved()


def stored_form(project: Project, approved: Approved) -> bytes:
    stored = {
        "v": 1,
        "root": os.path.normcase(project.root),
        "settings": approved.settings,
        "defaults": approved.defaults,
        "rules": approved.rows,
        "files": approved.files,
    }
    return jsonio.dump(stored)


def changed_files(project: Project, approved: Approved, quality_rules: str) -> list[str]:
    """The files that were added, edited or deleted since the owner last approved them."""
    if not project.root:
        return []
    names = dict.fromkeys((SETTINGS_FILE, quality_rules, PROCESS_FILE, *_lessons(project), *approved.files))
    return [name for name in names if _differs(project, name, approved.files.get(name))]


def read_text(project: Project, name: str) -> str | None:
    """A shared file as it is compared, whichever editor or checkout wrote its line ends. None if absent."""
    data = read_bytes(project.path(name), MAX_FILE_BYTES)
    if data is None:
        return None
    return data.decode().removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def stays_inside(root: str, name: str) -> bool:
    """Whether `name` leads to a place in the project, outside git's own folder, once links are followed."""
    path = os.path.realpath(os.path.join(root, name))
    return is_inside(path, root) and path != root and ".git" not in path[len(root) :].lower().split(os.sep)


def _differs(project: Project, name: str, text: str | None) -> bool:
    try:
        return read_text(project, name) != text
    except (OSError, ValueError):
        return True


def _lessons(project: Project) -> Iterator[str]:
    skills = project.path(SKILLS_FOLDER)
    for skill in _names_in(skills):
        for file in _names_in(os.path.join(skills, skill, "lessons")):
            if file.lower().endswith(".md") and not file.startswith("."):
                yield f"{SKILLS_FOLDER}/{skill}/lessons/{file}"


def _names_in(folder: str) -> list[str]:
    try:
        return sorted(os.listdir(folder))
    except OSError:
        return []


def approval_record(home: Home, project: Project, root: str) -> str:
    worktree = "" if root == project.main else f"-{file_name(os.path.normcase(root))[:8]}"
    return project.record(home, f"approved{worktree}.json")
