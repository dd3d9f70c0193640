"""The changes to a project's files that wait for the owner's approval, and the write that gives it."""

from __future__ import annotations

import difflib
import os
from dataclasses import dataclass, field
from pathlib import Path

from gates.base import Message
from runner.approved import SETTINGS_FILE, approval_record, stored_form
from runner.home import Home
from runner.setup import Setup, load_setup
from sekisho.errors import CommandError
from sekisho.learning.rules import loading
from sekisho.writes import Change, content_of

_NO_PROJECT = Message(
    "ここはプロジェクトではないため、ルールを置けません。プロジェクトのフォルダーで実行してください。",
    "This folder is not a project, so it can have no rules. Run the command in a project's folder.",
)


@dataclass(frozen=True)
class Edit:
    """`old` is the approved text and `new` the present one; None where there is no file."""

    file: str
    old: str | None
    new: str | None

    @property
    def kind(self) -> str:
        return "added" if self.old is None else "deleted" if self.new is None else "changed"

    def diff(self) -> list[str]:
        old, new = ((text or "").splitlines() for text in (self.old, self.new))
        return list(difflib.unified_diff(old, new, lineterm="", n=2))[2:]


@dataclass
class Pending:
    """`after` would be in force with `edits` approved. A file with `errors` stays as last approved."""

    after: Setup
    edits: list[Edit] = field(default_factory=list)
    errors: list[Message] = field(default_factory=list)
    warnings: list[Message] = field(default_factory=list)


def setup_here(home: Home) -> Setup:
    """Refuses mistaken settings, but not a mode that names no gate: an approval is how that is mended."""
    setup = load_setup(home, os.getcwd())
    if setup.problems:
        raise CommandError.of(*setup.problems)
    return setup


def require_project(setup: Setup) -> None:
    if not setup.project.root:
        raise CommandError.of(_NO_PROJECT)


def approval(home: Home, setup: Setup) -> Change:
    """The write that puts `setup` in force."""
    record = Path(approval_record(home, setup.project, setup.project.root))
    return Change(record, content_of(record), stored_form(setup.project, setup.approved))


def pending(home: Home, setup: Setup) -> Pending:
    found = Pending(setup)
    # The settings go first, because they say where the rules are.
    if SETTINGS_FILE in setup.changed_files():
        _take(home, found, [SETTINGS_FILE])
    _take(home, found, [name for name in found.after.changed_files() if name != SETTINGS_FILE])
    return found


def _take(home: Home, found: Pending, names: list[str]) -> None:
    project, approved = found.after.project, found.after.approved.files
    edits = []
    for name in names:
        try:
            text = loading.text_of(project, name)
            loading.check(project, name, text or "")
        except CommandError as error:
            found.errors.append(error.message)
        else:
            edits.append(Edit(name, approved.get(name), text))
    texts = {**approved, **{edit.file: edit.new for edit in edits}}
    try:
        files = {name: text for name, text in texts.items() if text is not None}
        found.after, found.warnings = loading.setup_from(home, found.after, files)
    except CommandError as error:
        found.errors.append(error.message)
    else:
        found.edits += edits
