"""What stands in a new rule's way, and the question that each raises: duplicates, conflicts and limits."""

from __future__ import annotations

from collections.abc import Sequence

from gates.base import Message
from runner.approved import Rule
from runner.setup import Setup
from sekisho.cli.console import lang, say, t, warn
from sekisho.learning import precedence
from sekisho.learning.candidates.queue import Queue
from sekisho.learning.meaning.gist import gist_of
from sekisho.learning.meaning.likeness import Relations
from sekisho.learning.rules import limits
from sekisho.learning.rules.rulebook import Rulebook
from sekisho.learning.terminal import dialog, view

_PROTECTED = Message(
    "security と hardcode のルールは上書きできません。", "Nothing overrides security and hardcode rules."
)
_NARROWER = Message(
    "両方残すと、{id}（{place}）が当てはまる場面ではそちらが優先されます。",
    "If you keep both, {id} ({place}) wins where it applies.",
)


class Dropped(dialog.Declined):
    """The owner prefers the rule that they already have."""


class Obstacles:
    def __init__(self, book: Rulebook, setup: Setup, queue: Queue, *, yes: bool) -> None:
        self._book = book
        self._setup = setup
        self._queue = queue
        self._yes = yes

    def settle(self, new: Rule) -> Rule | None:
        """Returns the rule into which the owner would rather merge `new`, if any."""
        for twin in self._relations(new).duplicates:
            if _covers(twin, new) and self._merges(twin):
                return twin
        self.resolve_conflicts(new)
        return None

    def resolve_conflicts(self, new: Rule) -> None:
        for old in self._relations(new).conflicts:
            self._resolve(new, old)

    def keep_within_limits(self, new: Rule) -> None:
        rules = self._book.rules
        while new.scope == "global" and (problem := limits.too_many_rules(rules, self._setup)):
            self._make_room(problem, [r for r in rules if r.scope == "global" and r is not new])
        # Most instructions may be in files that are not sekisho's to archive, so this limit can be passed.
        while problem := limits.too_many_instructions(rules, self._setup):
            if not self._make_room(problem, [r for r in rules if r is not new], optional=True):
                break

    def _relations(self, new: Rule) -> Relations:
        peers = ((rule, gist_of(rule.text)) for rule in self._book.rules if precedence.meet(new, rule))
        return Relations(new.text, gist_of(new.text), peers)

    def _merges(self, twin: Rule) -> bool:
        warn(t(f"既存のルール {twin.id} と重複します: {twin.text}", f"It duplicates {twin.id}: {twin.text}"))
        merge = t(f"{twin.id} に統合（文面を編集）", f"merge into {twin.id} (edit its wording)")
        answer = self._choose({"m": merge, "d": t("破棄", "discard"), "b": t("両方残す", "keep both")})
        if answer == "d":
            raise Dropped
        return answer == "m"

    def _resolve(self, new: Rule, old: Rule) -> None:
        warn(t(f"既存のルール {old.id} と矛盾します: {old.text}", f"It conflicts with {old.id}: {old.text}"))
        options = {"o": t(f"{old.id} を優先（こちらは却下）", f"{old.id} wins (reject this)")}
        is_exception = precedence.rank(new) < precedence.rank(old)
        if precedence.tier(old) == "protected":
            warn(_PROTECTED[lang()])
        elif is_exception:
            say(t(f"新しいルールが {old.id} より優先されます。", f"Where it applies, it overrides {old.id}."))
            if self._yes:
                return
            options["t"] = t("こちらを優先", "this one wins")
        else:
            if precedence.rank(old) < precedence.rank(new):
                say(_NARROWER.format(id=old.id, place=view.place_of(old))[lang()])
            options["t"] = t(f"こちらを優先（{old.id} はアーカイブ）", f"this one wins (archive {old.id})")
        if not is_exception:  # an exception that wins leaves the wider rule in place anyway
            options["b"] = t("両方残す", "keep both")
        answer = self._choose(options)
        if answer == "o":
            raise Dropped
        if answer == "t" and not is_exception:
            self._book.archive(old)

    def _make_room(self, problem: Message, rules: Sequence[Rule], *, optional: bool = False) -> bool:
        """Whether the owner archived one of `rules`."""
        warn(problem[lang()])
        if proposals := limits.to_archive(rules, self._queue):
            view.show_proposals(proposals)
        if self._yes and optional:
            return False
        numbered = {str(number): rule for number, (rule, _) in enumerate(proposals, 1)}
        options = {key: t(f"{rule.id} をアーカイブ", f"archive {rule.id}") for key, rule in numbered.items()}
        if optional:
            options["a"] = t("そのまま追加", "add it anyway")
        if chosen := numbered.get(self._choose(options)):
            self._book.archive(chosen)
        return chosen is not None

    def _choose(self, options: dict[str, str]) -> str:
        if self._yes:
            warn(t("--yes を付けずに実行して、選んでください。", "Run it without --yes to choose."))
        elif (answer := dialog.choose(options | {"x": t("やめる (Enter)", "cancel (Enter)")}, "x")) != "x":
            return answer
        raise dialog.Declined


def _covers(old: Rule, new: Rule) -> bool:
    """A lesson for one skill or client does not make a wider rule needless, nor a plain rule a gate."""
    return (
        new.pattern in ("", old.pattern) and old.skill in ("", new.skill) and old.client in ("", new.client)
    )
