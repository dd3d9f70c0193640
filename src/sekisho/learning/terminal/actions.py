"""Carries out the owner's decisions: approve, reject, archive and restore."""

from __future__ import annotations

from functools import cached_property

from gates.base import Message
from runner.approved import SETTINGS_FILE, Rule
from runner.home import Home
from runner.settings_file import guess
from runner.setup import PatternRule
from sekisho.cli.console import lang, say, t, warn
from sekisho.cli.failures import explain
from sekisho.learning import upkeep
from sekisho.learning.candidates import Candidate
from sekisho.learning.candidates.queue import Queue, decide
from sekisho.learning.rules import lessons
from sekisho.learning.rules.commit import commit
from sekisho.learning.rules.proposal import Proposal, checked_wording
from sekisho.learning.rules.rulebook import Rulebook
from sekisho.learning.rules.trust import setup_here
from sekisho.learning.terminal import dialog, view
from sekisho.learning.terminal.dialog import Declined
from sekisho.learning.terminal.obstacles import Dropped, Obstacles

_NO_SKILL = Message("スキル {skill} は見つかりません。{guess}", "There is no skill {skill} yet.{guess}")
_ARCHIVED = Message(
    "{id} はアーカイブにあります（戻すには: sekisho learn restore {id}）。",
    "{id} is in the archive (to undo: sekisho learn restore {id}).",
)
_IN_SHADOW = Message(
    "パターンに一致した応答は、今は記録するだけです（shadow）。差し戻すには、\n"
    '{file} に次のように書き、sekisho trust を実行します。\n\n  [gates]\n  {id} = "block"',
    "For now a reply that matches is only recorded (shadow). To have it sent back,\n"
    'put this in {file} and run: sekisho trust\n\n  [gates]\n  {id} = "block"',
)


class Actions:
    """With `yes` nothing is asked, and whatever needs an answer is declined."""

    def __init__(self, *, yes: bool = False, commits: bool = True) -> None:
        self._home = Home()
        self._yes = yes
        self._commits = commits
        self.setup = setup_here(self._home)

    @cached_property
    def queue(self) -> Queue:
        return Queue(self._home, self.setup)

    def catch_up(self) -> None:
        """The candidates file is only for reading, so no listing or decision fails for its sake."""
        self.queue = Queue(self._home, self.setup)
        try:
            upkeep.publish(self._home, self.setup, self.queue)
        except OSError as error:
            view.warn_of([explain(error)])

    def open_book(self) -> Rulebook:
        return Rulebook(self._home, self.setup)

    def approve(self, candidate: Candidate, proposal: Proposal, *, confirmed: bool = False) -> None:
        book = self.open_book()
        rule = proposal.as_rule(book, self.setup)
        book.check(rule.file)
        if rule.skill and not lessons.has_skill(self.setup.project, rule.skill):
            nearest = guess(rule.skill, lessons.skills(self.setup.project))
            view.warn_of([_NO_SKILL.format(skill=rule.skill, guess=nearest)])
            confirmed = False
        if rule.pattern:
            view.show_history([PatternRule(rule.id, rule.pattern, rule.text)])
            confirmed = False
        if not confirmed:
            self._confirm(t(f"{rule.file} に追加しますか？", f"Add it to {rule.file}?"))
        obstacles = Obstacles(book, self.setup, self.queue, yes=self._yes)
        try:
            twin = obstacles.settle(rule)
        except Dropped:
            self.reject(candidate)
            return
        if twin:
            text = checked_wording(dialog.edit(t("統合後の文面", "Merged wording"), twin.text))
            book.reword(twin, text)
            done = t(f"{twin.id} に統合しました。", f"Merged into {twin.id}.")
            self._save(book, done, f"Reword the rule {twin.id}\n\n{text}", candidate)
        else:
            book.add(rule)
            obstacles.keep_within_limits(rule)
            done = t(f"{rule.id} を {rule.file} に追加しました。", f"Added {rule.id} to {rule.file}.")
            self._save(book, done, f"Add the rule {rule.id}\n\n{rule.text}", candidate)
            self._explain(rule)

    def reject(self, *candidates: Candidate) -> None:
        for candidate in candidates:
            decide(self._home, self.setup.project, candidate, "rejected")
            text = view.one_line(candidate.text)
            say(t(f"{candidate.id} を却下しました: {text}", f"Rejected {candidate.id}: {text}"))
        self.catch_up()

    def archive(self, rule: Rule) -> None:
        book = self.open_book()
        book.archive(rule)
        view.show_wording(rule.text, rule.pattern)
        self._confirm(t(f"{rule.id} をアーカイブしますか？", f"Archive {rule.id}?"))
        done = t(f"{rule.id} を {rule.file} から外しました。", f"Removed {rule.id} from {rule.file}.")
        self._save(book, done, f"Archive the rule {rule.id}\n\n{rule.text}")

    def restore(self, rule: Rule) -> None:
        book = self.open_book()
        book.restore(rule)
        view.show_wording(rule.text, rule.pattern)
        self._confirm(t(f"{rule.id} を {rule.file} に戻しますか？", f"Bring {rule.id} back to {rule.file}?"))
        obstacles = Obstacles(book, self.setup, self.queue, yes=self._yes)
        obstacles.resolve_conflicts(rule)
        obstacles.keep_within_limits(rule)
        done = t(f"{rule.id} を戻しました。", f"Restored {rule.id}.")
        self._save(book, done, f"Restore the rule {rule.id}\n\n{rule.text}")

    def _save(self, book: Rulebook, done: str, commit_message: str, source: Candidate | None = None) -> None:
        changed = book.save()
        say(done, "green")
        for id in book.archived_ids:
            say(_ARCHIVED.format(id=id)[lang()])
        self.setup = setup_here(self._home)
        if source:
            decide(self._home, self.setup.project, source, "approved")
            self.catch_up()
        # Last, since the owner's git hooks may take long enough to be interrupted.
        if self._commits and (outcome := commit(self.setup.project, changed, commit_message)):
            say(outcome[lang()])

    def _explain(self, rule: Rule) -> None:
        if rule.pattern:
            say(_IN_SHADOW.format(id=rule.id, file=SETTINGS_FILE)[lang()])
        if note := view.standing(self.setup).get(rule.id):
            warn(f"{rule.id}: {note}")

    def _confirm(self, question: str) -> None:
        if not (self._yes or dialog.confirm(question)):
            raise Declined
