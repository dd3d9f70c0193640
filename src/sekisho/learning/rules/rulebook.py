"""Changes to a project's rules. They are gathered first, then written and approved together or not at all."""

from __future__ import annotations

import codecs
import re
from datetime import date
from pathlib import Path

from gates.base import Message
from runner.approved import Rule
from runner.home import Home
from runner.setup import Setup
from sekisho.errors import CommandError
from sekisho.learning.rules import lessons, loading, markdown_file, yaml_edits
from sekisho.learning.rules.trust import approval, require_project
from sekisho.learning.rules.yaml_file import Entry, RulesFile
from sekisho.writes import Change, apply, content_of

DEFAULT_CATEGORY = "process.learned"
_ARCHIVED_LESSONS = ("archived", "lessons")

_UNAPPROVED = Message(
    "{file} に未承認の変更があります。先に sekisho trust で確認してください。",
    "{file} has unapproved changes. Review them first with: sekisho trust",
)


class Rulebook:
    """`rules` are as they will be once `save` is called."""

    def __init__(self, home: Home, setup: Setup) -> None:
        require_project(setup)
        self._home = home
        self._setup = setup
        self._rules_name = setup.settings.quality_rules
        self._archive_name = re.sub(r"(\.\w+)?$", r"-archive\1", self._rules_name, count=1)
        self._originals: dict[str, bytes | None] = {}
        self._drafts: dict[str, str] = {}
        self.rules = setup.approved.rules
        self.archived_ids: list[str] = []

    def new_rule(self, text: str, category: str = "", pattern: str = "") -> Rule:
        """A global rule with the next id of its category. An archived rule's id is not given again."""
        known = [*self._file(self._rules_name).rules, *self._file(self._archive_name).rules]
        category = category.strip(". ") or DEFAULT_CATEGORY
        category = next((r.category for r in known if r.category.endswith(f".{category}")), category)
        id, added = _next_id(known, category), date.today().isoformat()
        return Rule(id, text, file=self._rules_name, category=category, pattern=pattern, added=added)

    def add(self, rule: Rule) -> None:
        if rule.scope == "global":
            edited = yaml_edits.with_added(
                self._file(rule.file), rule.category.split("."), yaml_edits.new_lines(rule)
            )
        else:
            edited = markdown_file.with_added(self._text(rule.file), rule.text)
        self._drafts[rule.file] = edited
        self.rules.append(rule)

    def reword(self, rule: Rule, text: str) -> None:
        if rule.scope == "global":
            file = self._file(rule.file)
            self._drafts[rule.file] = yaml_edits.with_wording(file, _entry_of(file, rule), text)
        else:
            self._drafts[rule.file] = markdown_file.with_wording(self._text(rule.file), rule.text, text)

    def archive(self, rule: Rule) -> None:
        if rule.scope == "global":
            file = self._file(rule.file)
            entry = _entry_of(file, rule)
            path, lines, rest = entry.path, yaml_edits.lines_of(file, entry), yaml_edits.without(file, entry)
        else:
            path, lines = _ARCHIVED_LESSONS, yaml_edits.new_lines(rule, file=rule.file)
            rest = markdown_file.with_wording(self._text(rule.file), rule.text, "")
        archive = self._file(self._archive_name)
        self._drafts[archive.name] = yaml_edits.with_added(archive, path or ["rules"], lines)
        self._drafts[rule.file] = rest
        self.rules.remove(rule)
        self.archived_ids.append(rule.id)

    def archived(self) -> list[Rule]:
        return [self._restored(entry) for entry in self._file(self._archive_name).entries]

    def restore(self, rule: Rule) -> None:
        archive = self._file(self._archive_name)
        entry = archive.entries[self.archived().index(rule)]
        if rule.scope == "global":
            lines = yaml_edits.lines_of(archive, entry)
            self._drafts[rule.file] = yaml_edits.with_added(self._file(rule.file), entry.path, lines)
            self.rules.append(rule)
        else:
            self.add(rule)
        self._drafts[archive.name] = yaml_edits.without(archive, entry)

    def check(self, name: str) -> None:
        """Refuse early to touch a file whose present text the owner has not approved."""
        self._text(name)

    def save(self) -> list[Path]:
        """Returns the shared files that changed."""
        files = {**self._setup.approved.files, **self._drafts}
        files.pop(self._archive_name, None)
        setup, _ = loading.setup_from(self._home, self._setup, files)
        changes = [self._change(name, text) for name, text in self._drafts.items()]
        for change in changes:
            change.path.parent.mkdir(parents=True, exist_ok=True)
        apply(self._home, [*changes, approval(self._home, setup)])
        for change in changes:
            if change.old is None:
                change.path.chmod(change.path.parent.stat().st_mode & 0o666)  # shared, like its folder
        return [change.path for change in changes if change]

    def _change(self, name: str, text: str) -> Change:
        """The file keeps its line ends and its BOM."""
        old = self._originals[name]
        if old and b"\r\n" in old:
            text = text.replace("\n", "\r\n")
        new = text.encode("utf-8-sig" if old and old.startswith(codecs.BOM_UTF8) else "utf-8")
        return Change(Path(self._setup.project.path(name)), old, new)

    def _text(self, name: str) -> str:
        if name in self._drafts:
            return self._drafts[name]
        self._originals.setdefault(name, content_of(Path(self._setup.project.path(name))))
        text = loading.text_of(self._setup.project, name)
        if name != self._archive_name and text != self._setup.approved.files.get(name):
            raise CommandError.of(_UNAPPROVED.format(file=name))
        return text or (markdown_file.NEW_FILE if lessons.is_lessons_file(name) else yaml_edits.NEW_FILE)

    def _file(self, name: str) -> RulesFile:
        return RulesFile(name, self._text(name))

    def _restored(self, entry: Entry) -> Rule:
        file = str(getattr(entry.fields.get("file"), "value", ""))
        if lessons.is_lessons_file(file):
            return lessons.rule_in(file, entry.rule.text)
        return entry.rule.replace(file=self._rules_name)


def _next_id(known: list[Rule], category: str) -> str:
    """With the letters that the category's ids already have."""
    ids = [(rule, id) for rule in known if (id := re.fullmatch(r"([A-Za-z]+)([0-9]{1,9})", rule.id))]
    letters = next((id[1] for rule, id in ids if rule.category == category), "LN")
    last = max((int(id[2]) for _, id in ids if id[1].lower() == letters.lower()), default=0)
    return f"{letters}{last + 1:03}"


def _entry_of(file: RulesFile, rule: Rule) -> Entry:
    """Two rules may have been typed with one id, so the text decides first."""
    return min((e for e in file.entries if e.rule.text == rule.text), key=lambda e: e.rule.id != rule.id)
