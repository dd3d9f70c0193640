"""The candidates that wait for the owner, and the owner's decisions on earlier ones."""

from __future__ import annotations

from gates.base import Record
from runner.storage import rows_backward, timestamp
from sekisho.learning.candidates import from_gates
from sekisho.learning.candidates.groups import MAX_EVIDENCE, Groups, short_id
from sekisho.learning.corrections import DECISIONS_FILE
from sekisho.learning.meaning import likeness
from sekisho.learning.meaning.gist import gist_of
from sekisho.learning.precedence import applies

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Literal

    from runner.approved import Rule
    from runner.home import Home
    from runner.project import Project
    from runner.setup import Setup
    from sekisho.learning.candidates.groups import Place
    from sekisho.learning.corrections import Correction
    from sekisho.learning.meaning.gist import Gist

    Verdict = Literal["approved", "rejected"]

REPEATED = 3


class Candidate(Record):
    """A proposed rule. It comes from the corrections at `places`, or else from the catches of `gate`."""

    __slots__ = ("id", "text", "gist", "count", "places", "gate")

    def __init__(
        self, id: str, text: str, gist: Gist, count: int, places: tuple[Place, ...] = (), gate: str = ""
    ) -> None:
        self.id = id
        self.text = text
        self.gist = gist
        self.count = count
        self.places = places
        self.gate = gate


class Relations(Record):
    """The rules that already ask for something, and those that ask for its opposite."""

    __slots__ = ("duplicates", "conflicts")

    def __init__(self, gist: Gist, text: str, rules: Iterable[tuple[Rule, Gist]]) -> None:
        self.duplicates: list[Rule] = []
        self.conflicts: list[Rule] = []
        ideas = likeness.neighbourhood(gist)
        for rule, other in rules:
            if rule.text == text:
                self.duplicates.append(rule)
            elif all(map(ideas.isdisjoint, other)):
                continue
            elif likeness.is_same(gist, other):
                self.duplicates.append(rule)
            elif likeness.is_conflict(gist, other):
                self.conflicts.append(rule)


class Queue:
    """`candidates` has the most repeated first, and among equals the latest."""

    def __init__(self, home: Home, setup: Setup, deadline: float = float("inf")) -> None:
        self.groups = Groups(home, setup, deadline)
        self._catches = from_gates.catches(home, setup)
        self._rules = [
            (r, gist_of(r.text)) for r in setup.approved.rules if applies(r, setup.settings.client)
        ]
        found = [Candidate(*group) for group in self.groups.all]
        for gate, caught in self._catches.items():
            if len(caught) >= REPEATED:
                text = from_gates.rule_for(gate)[setup.settings.lang]
                found.append(Candidate(short_id(f"gate {gate}"), text, gist_of(text), len(caught), (), gate))
        settled = self._settled(home, setup.project)
        waiting = [c for c in found if c.id not in settled or (not c.gate and c.count > settled[c.id])]
        self.candidates = sorted(waiting, key=lambda c: (c.count, c.places[-1:]), reverse=True)

    def evidence(self, candidate: Candidate) -> list[Correction]:
        """The latest few occasions, oldest first."""
        if candidate.gate:
            return self._catches[candidate.gate][-MAX_EVIDENCE:]
        return list(map(self.groups.correction_at, candidate.places))

    def relations(self, candidate: Candidate) -> Relations:
        return Relations(candidate.gist, candidate.text, self._rules)

    def last_broken(self, rule: Rule) -> str:
        """The day on which the owner last had to say what `rule` says, if they ever did."""
        number = self.groups.like(rule.text, gist_of(rule.text))
        return "" if number is None else self.groups.correction_at(self.groups.all[number][4][-1]).ts[:10]

    def _settled(self, home: Home, project: Project) -> dict[str, float]:
        """How many corrections of each group the owner has dealt with.

        A rejection covers all that follow. After an approval, one more shows that the rule is not working.
        """
        settled: dict[str, float] = {}
        for row in rows_backward(project.record(home, DECISIONS_FILE)):
            count, text = row.get("count"), str(row.get("text", ""))
            covered = count if isinstance(count, int) and row.get("verdict") != "rejected" else float("inf")
            # Once old rows are deleted, a group has another first wording, and so another id.
            number = None if row.get("gate") else self.groups.like(text, gist_of(text))
            for id in (str(row.get("id")), *([] if number is None else [self.groups.all[number][0]])):
                settled[id] = max(settled.get(id, 0), covered)
        return settled


def decide(home: Home, project: Project, candidate: Candidate, verdict: Verdict) -> None:
    row = {"v": 1, "ts": timestamp(), "verdict": verdict, "id": candidate.id, "gate": candidate.gate}
    home.append(
        project.record(home, DECISIONS_FILE), row | {"text": candidate.text, "count": candidate.count}
    )
