"""Carries out the owner's decisions: approve, reject, archive and restore."""

from __future__ import annotations

import os
from dataclasses import dataclass
from typing import TYPE_CHECKING

from gates.base import Message
from gates.text import fold
from runner.approved import PROCESS_FILE, Rule
from runner.home import Home
from runner.redact import excerpt
from runner.settings_file import guess
from runner.setup import PatternRule, load_setup
from sekisho.cli.console import lang, say, t, warn
from sekisho.cli.failures import explain
from sekisho.errors import CommandError
from sekisho.learning import escalations
from sekisho.learning.candidates.queue import Candidate, Queue, decide
from sekisho.learning.rules import health, lessons, pattern_trial
from sekisho.learning.rules.commit import commit
from sekisho.learning.rules.rulebook import Rulebook
from sekisho.learning.terminal import dialog, view
from sekisho.learning.terminal.obstacles import Dropped, Obstacles, Undecided

if TYPE_CHECKING:
    from runner.approved import Scope

MAX_RULE_CHARS = 2_000

_BAD_WORDING = Message(
    f"文面は 1〜{MAX_RULE_CHARS:,} 文字にしてください。", f"A rule takes 1 to {MAX_RULE_CHARS:,} characters."
)
_BAD_PATTERN = Message("このパターンは使えません: {why}。", "This pattern cannot be used: {why}.")
_GLOBAL_ONLY = Message(
    "パターンとカテゴリは、全体のルール（--to global）にだけ付けられます。",
    "Only a global rule (--to global) can have a pattern or a category.",
)
_NAME_NEEDED = Message("{option} NAME を指定してください。", "Name it with {option} NAME.")
_BAD_NAME = Message("「{name}」は {option} の名前に使えません。", '"{name}" cannot be the name for {option}.')
_NO_SKILL = Message("スキル {skill} は見つかりません。{guess}", "There is no skill {skill} yet.{guess}")


@dataclass
class Proposal:
    text: str
    to: Scope = "global"
    skill: str = ""
    client: str = ""
    category: str = ""
    pattern: str = ""


class Actions:
    """With `yes` nothing is asked, and whatever needs an answer is left undecided."""

    def __init__(self, home: Home, *, yes: bool = False, commits: bool = True) -> None:
        self.home = home
        self._yes = yes
        self._commits = commits
        self._load()

    def refresh(self) -> None:
        self._load()
        self.publish()

    def publish(self) -> None:
        """The candidates file is only for reading, so no listing or decision fails for its sake."""
        try:
            escalations.publish(self.home, self.setup, self.queue)
        except OSError as error:
            warn(explain(error)[lang()])

    def approve(self, candidate: Candidate, proposal: Proposal, *, confirmed: bool = False) -> None:
        book = Rulebook(self.home, self.setup)
        rule = self._rule_for(book, proposal)
        book.check(rule.file)
        if rule.pattern:
            view.show_history([PatternRule(rule.id, rule.pattern, rule.text)])
        if not self._yes and (rule.pattern or not confirmed):
            self._confirm(t(f"{rule.file} に追加しますか？", f"Add it to {rule.file}?"))
        try:
            twin = self._obstacles.settle(book, rule)
        except Dropped:
            self.reject(candidate)
            return
        if twin:
            text = _wording(dialog.edit(t("統合後の文面", "Merged wording"), twin.text))
            book.reword(twin, text)
            done = t(f"{twin.id} に統合しました。", f"Merged into {twin.id}.")
            self._save(book, done, f"Reword the rule {twin.id}\n\n{text}", candidate)
            return
        book.add(rule)
        self._obstacles.keep_within_limits(book, rule)
        done = t(f"{rule.id} を {rule.file} に追加しました。", f"Added {rule.id} to {rule.file}.")
        self._save(book, done, f"Add the rule {rule.id}\n\n{rule.text}", candidate)
        self._explain(rule)

    def reject(self, candidate: Candidate) -> None:
        decide(self.home, self.setup.project, candidate, "rejected")
        say(t(f"{candidate.id} を却下しました。", f"Rejected {candidate.id}."))
        self.refresh()

    def archive(self, rule: Rule) -> None:
        book = Rulebook(self.home, self.setup)
        book.archive(rule)
        view.show_wording(rule.text, rule.pattern)
        self._confirm(t(f"{rule.id} をアーカイブしますか？", f"Archive {rule.id}?"))
        done = t(f"{rule.id} を {rule.file} から外しました。", f"Removed {rule.id} from {rule.file}.")
        self._save(book, done, f"Archive the rule {rule.id}\n\n{rule.text}")

    def restore(self, rule: Rule) -> None:
        book = Rulebook(self.home, self.setup)
        view.show_wording(rule.text, rule.pattern)
        self._confirm(t(f"{rule.id} を {rule.file} に戻しますか？", f"Bring {rule.id} back to {rule.file}?"))
        book.restore(rule)
        self._obstacles.keep_within_limits(book, rule)
        done = t(f"{rule.id} を戻しました。", f"Restored {rule.id}.")
        self._save(book, done, f"Restore the rule {rule.id}\n\n{rule.text}")

    def _load(self) -> None:
        self.setup = load_setup(self.home, os.getcwd())
        if self.setup.problems:
            raise CommandError.of(*self.setup.problems)
        self.queue = Queue(self.home, self.setup)
        self._obstacles = Obstacles(self.setup, self.queue, yes=self._yes)

    def _rule_for(self, book: Rulebook, proposal: Proposal) -> Rule:
        text = _wording(proposal.text)
        if proposal.to == "global":
            if proposal.pattern and (why := pattern_trial.fault_of(proposal.pattern)):
                raise CommandError.of(_BAD_PATTERN.format(why=why))
            return book.new_rule(text, proposal.category, proposal.pattern)
        if proposal.pattern or proposal.category:
            raise CommandError.of(_GLOBAL_ONLY)
        return lessons.rule_in(
            PROCESS_FILE if proposal.to == "process" else self._lessons_file(proposal), text
        )

    def _lessons_file(self, proposal: Proposal) -> str:
        for_client = proposal.to == "client"
        skill = _checked_name(proposal.skill or lessons.ANY_SKILL * for_client, "--skill")
        client = (
            _checked_name(proposal.client or self.setup.settings.client, "--client") if for_client else ""
        )
        if for_client and not lessons.is_client(client, skill):
            raise CommandError.of(_BAD_NAME.format(name=client, option="--client"))
        if not health.has_skill(self.setup, skill):
            view.warn_of([_NO_SKILL.format(skill=skill, guess=guess(skill, health.skills(self.setup)))])
        # On Windows and macOS, Acme.md is acme.md.
        file = lessons.file_for(skill, client)
        return next((name for name in self.setup.approved.files if fold(name) == fold(file)), file)

    def _save(self, book: Rulebook, done: str, message: str, candidate: Candidate | None = None) -> None:
        changed = book.save()
        say(done, "green")
        for id in book.archived_ids:
            undo = f"sekisho learn restore {id}"
            say(
                t(
                    f"{id} はアーカイブにあります（戻すには: {undo}）。",
                    f"{id} is in the archive (to undo: {undo}).",
                )
            )
        if candidate:
            decide(self.home, self.setup.project, candidate, "approved")
        if self._commits and (outcome := commit(self.setup.project, changed, message)):
            say(outcome[lang()])
        self.refresh()

    def _explain(self, rule: Rule) -> None:
        if rule.pattern:
            line = f'{rule.id} = "block"'
            say(
                t(
                    f"パターンは記録のみ（shadow）で始まります。差し戻すには .claude/sekisho.toml の "
                    f"[gates] に {line} と書き、sekisho trust を実行します。",
                    f"The pattern starts in shadow, and only records. To send replies back, put {line} "
                    "under [gates] in .claude/sekisho.toml and run: sekisho trust",
                )
            )
        if note := view.standing(self.setup).get(rule.id):
            warn(f"{rule.id}: {note}")

    def _confirm(self, question: str) -> None:
        if not (self._yes or dialog.confirm(question)):
            raise Undecided


def _wording(typed: str) -> str:
    """One line, with no secret in it. The owner's words are refused rather than cut."""
    text = excerpt(typed, 2 * MAX_RULE_CHARS).strip()
    if not 0 < len(text) <= MAX_RULE_CHARS:
        raise CommandError.of(_BAD_WORDING)
    return text


def _checked_name(name: str, option: str) -> str:
    if not lessons.is_file_name(name):
        raise CommandError.of((_BAD_NAME if name else _NAME_NEEDED).format(name=name, option=option))
    return name
