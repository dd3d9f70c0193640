"""What stands in a new rule's way, and the question that each raises: duplicates, conflicts and limits."""

from __future__ import annotations

from collections.abc import Sequence

from gates.base import Message
from runner.approved import Rule
from runner.setup import Setup
from sekisho.cli.console import lang, say, t, warn
from sekisho.learning import precedence
from sekisho.learning.candidates.queue import Queue, Relations
from sekisho.learning.meaning.gist import gist_of
from sekisho.learning.rules import limits
from sekisho.learning.rules.rulebook import Rulebook
from sekisho.learning.terminal import dialog, view


class Undecided(Exception):
    """Only the owner can settle this, and they declined or could not be asked. Nothing has changed."""


class Dropped(Exception):
    """The owner prefers the rule that they already have."""


class Obstacles:
    def __init__(self, setup: Setup, queue: Queue, *, yes: bool) -> None:
        self._setup = setup
        self._queue = queue
        self._yes = yes

    def settle(self, book: Rulebook, new: Rule) -> Rule | None:
        """Returns the rule into which the owner would rather merge `new`, if any."""
        peers = [(other, gist_of(other.text)) for other in book.rules if precedence.meet(new, other)]
        relations = Relations(gist_of(new.text), new.text, peers)
        for twin in relations.duplicates:
            if _covers(twin, new) and self._merges(twin):
                return twin
        for other in relations.conflicts:
            self._resolve(book, new, other)
        return None

    def keep_within_limits(self, book: Rulebook, new: Rule) -> None:
        while new.scope == "global" and (problem := limits.too_many_rules(book.rules, self._setup)):
            self._make_room(
                book, problem, [r for r in book.rules if r.scope == "global" and r is not new], {}
            )
        # Most instructions may be in files that are not sekisho's to archive, so this limit can be passed.
        while problem := limits.too_many_instructions(book.rules, self._setup):
            anyway = {"a": t("そのまま追加", "add it anyway")}
            if not self._make_room(book, problem, [r for r in book.rules if r is not new], anyway):
                break

    def _merges(self, twin: Rule) -> bool:
        warn(t(f"既存のルール {twin.id} と重複します: {twin.text}", f"It duplicates {twin.id}: {twin.text}"))
        merge = t(f"{twin.id} に統合（文面を編集）", f"merge into {twin.id} (edit its wording)")
        answer = self._choose({"m": merge, "d": t("破棄", "discard"), "b": t("両方残す", "keep both")})
        if answer == "d":
            raise Dropped
        return answer == "m"

    def _resolve(self, book: Rulebook, new: Rule, old: Rule) -> None:
        warn(t(f"既存のルール {old.id} と矛盾します: {old.text}", f"It conflicts with {old.id}: {old.text}"))
        options = {"o": t(f"{old.id} を優先（候補は却下）", f"{old.id} wins (reject this)")}
        is_exception = precedence.rank(new) < precedence.rank(old)
        if precedence.tier(old) == "protected":
            warn(
                t(
                    "security と hardcode のルールは上書きできません。",
                    "Nothing overrides security and hardcode rules.",
                )
            )
        elif is_exception:
            say(t(f"新しいルールが {old.id} より優先されます。", f"Where it applies, it overrides {old.id}."))
            if self._yes:
                return
            options["t"] = t("新しいほうを優先", "this one wins")
        else:
            options["t"] = t(
                f"新しいほうを優先（{old.id} はアーカイブ）", f"this one wins (archive {old.id})"
            )
        answer = self._choose(options | {"b": t("両方残す", "keep both")})
        if answer == "o":
            raise Dropped
        if answer == "t" and not is_exception:
            book.archive(old)

    def _make_room(
        self, book: Rulebook, problem: Message, rules: Sequence[Rule], more: dict[str, str]
    ) -> bool:
        warn(problem[lang()])
        if proposals := limits.to_archive(rules, self._queue):
            view.show_proposals(proposals)
        if self._yes and more:
            return False
        numbered = {str(number): rule for number, (rule, _) in enumerate(proposals, 1)}
        options = {key: t(f"{rule.id} をアーカイブ", f"archive {rule.id}") for key, rule in numbered.items()}
        if chosen := numbered.get(self._choose(options | more)):
            book.archive(chosen)
        return chosen is not None

    def _choose(self, options: dict[str, str]) -> str:
        if self._yes:
            warn(t("--yes を付けずに実行して、選んでください。", "Run it without --yes to choose."))
        elif (answer := dialog.choose(options | {"x": t("やめる (Enter)", "cancel (Enter)")}, "x")) != "x":
            return answer
        raise Undecided


def _covers(old: Rule, new: Rule) -> bool:
    """A lesson for one skill or client does not make a wider rule needless, nor a plain rule a gate."""
    return (
        new.pattern in ("", old.pattern) and old.skill in ("", new.skill) and old.client in ("", new.client)
    )
