"""The changes to a project's files that wait for the owner's approval."""

from __future__ import annotations

import difflib
from dataclasses import dataclass, field

from gates.base import Message
from runner.approved import SETTINGS_FILE
from runner.home import Home
from runner.setup import Setup
from sekisho.errors import CommandError
from sekisho.learning.rules import loading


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


def pending(home: Home, setup: Setup) -> Pending:
    found = Pending(setup)
    # The settings go first, because they say where the rules are.
    _take(home, found, [name for name in setup.changed_files() if name == SETTINGS_FILE])
    _take(home, found, [name for name in found.after.changed_files() if name != SETTINGS_FILE])
    return found


def _take(home: Home, found: Pending, names: list[str]) -> None:
    files = dict(found.after.approved.files)
    for name in names:
        try:
            edit = Edit(name, files.get(name), loading.text_of(found.after.project, name))
            loading.check(found.after.project, name, edit.new or "")
        except CommandError as error:
            found.errors.append(error.message)
            continue
        found.edits.append(edit)
        files.pop(name, None)
        if edit.new is not None:
            files[name] = edit.new
    found.after, found.warnings = loading.read(home, found.after, files)
