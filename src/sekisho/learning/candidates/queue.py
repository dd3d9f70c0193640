"""The candidates that wait for the owner, and the owner's decisions on earlier ones."""

from __future__ import annotations

from runner.storage import rows_backward, timestamp
from sekisho.learning import short_id
from sekisho.learning.candidates import MAX_EVIDENCE, REPEATED, Candidate, from_gates
from sekisho.learning.candidates.groups import Groups
from sekisho.learning.corrections import DECISIONS_FILE
from sekisho.learning.meaning.gist import gist_of
from sekisho.learning.meaning.likeness import Relations
from sekisho.learning.precedence import applies

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Literal

    from runner.approved import Rule
    from runner.home import Home
    from runner.project import Project
    from runner.setup import Setup
    from sekisho.learning.candidates import Correction

    Verdict = Literal["approved", "rejected"]

# Far more than the model is ever given. It keeps an enormous rules file from using up the hook's time.
MAX_RULES_COMPARED = 500


class Queue:
    """`candidates` has the most repeated first, and among equals the latest."""

    def __init__(self, home: Home, setup: Setup, deadline: float = float("inf")) -> None:
        self.groups = Groups(home, setup, deadline)
        self.reader = self.groups.reader
        self._catches = from_gates.catches(home, setup)
        rules = [rule for rule in setup.approved.rules if applies(rule, setup.settings.client)]
        self._rules = [(rule, gist_of(rule.text)) for rule in rules[:MAX_RULES_COMPARED]]
        found = list(self.groups.all)
        for gate, caught in self._catches.items():
            if len(caught) >= REPEATED:
                text = from_gates.rule_for(gate)[setup.settings.lang]
                found.append(Candidate(short_id(f"gate {gate}"), text, gist_of(text), len(caught), gate=gate))
        settled = self._settled(home, setup.project)
        waiting = [c for c in found if c.id not in settled or (not c.gate and c.count > settled[c.id])]
        self.candidates = sorted(waiting, key=Candidate.weight, reverse=True)

    def evidence(self, candidate: Candidate) -> list[Correction]:
        """The latest few occasions, oldest first."""
        if candidate.gate:
            return self._catches[candidate.gate][-MAX_EVIDENCE:]
        return list(map(self.reader.correction_at, candidate.places))

    def relations(self, candidate: Candidate) -> Relations:
        return Relations(candidate.text, candidate.gist, self._rules)

    def last_broken(self, rule: Rule) -> str:
        """The day on which the owner last had to say what `rule` says, if they ever did."""
        group = self.groups.like(rule.text, gist_of(rule.text))
        return self.reader.correction_at(group.places[-1]).day if group else ""

    def _settled(self, home: Home, project: Project) -> dict[str, float]:
        """How many corrections of each group the owner has dealt with.

        A rejection covers all that follow. After an approval, one more shows that the rule is not working.
        """
        settled: dict[str, float] = {}
        for row in rows_backward(project.record(home, DECISIONS_FILE)):
            count, text = row.get("count"), str(row.get("text", ""))
            covered = count if isinstance(count, int) and row.get("verdict") != "rejected" else float("inf")
            ids = [str(row.get("id"))]
            # Once old rows are deleted, a group has another first wording, and so another id.
            if not row.get("gate") and (group := self.groups.like(text, gist_of(text))):
                ids.append(group.id)
            settled |= {id: max(settled.get(id, 0), covered) for id in ids}
        return settled


def decide(home: Home, project: Project, candidate: Candidate, verdict: Verdict) -> None:
    row = {"v": 1, "ts": timestamp(), "verdict": verdict, "id": candidate.id, "gate": candidate.gate}
    home.append(
        project.record(home, DECISIONS_FILE), row | {"text": candidate.text, "count": candidate.count}
    )
