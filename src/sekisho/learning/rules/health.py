"""What is wrong with a project's rules and lessons, for `doctor`."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from gates.base import Message
from runner.approved import SKILLS_FOLDER
from runner.home import Home
from runner.setup import Setup, load_setup
from sekisho.learning.rules import lessons, limits
from sekisho.learning.rules.trust import pending

_SKILL_GONE = Message(
    "スキル {skill} が見つかりませんが、そのレッスンが {folder} にあります。"
    "SKILL.md を戻すか、sekisho learn archive でレッスンを外してください。",
    "There is no skill {skill}, but {folder} holds lessons for it. "
    "Bring its SKILL.md back, or retire them with: sekisho learn archive",
)
_ARCHIVE = Message(
    "{problem} アーカイブの候補: sekisho learn rules", "{problem} For what to archive: sekisho learn rules"
)


def problems(home: Home, folder: str | Path) -> list[Message]:
    """Each message names its fix. A changed file is judged as it now stands."""
    setup = load_setup(home, str(folder))
    if not setup.project.root:
        return []
    found = pending(home, setup)
    return [*filter(None, [setup.unapproved()]), *found.errors, *found.warnings, *of_rules(setup)]


def of_rules(setup: Setup) -> Iterator[Message]:
    rules = setup.approved.rules
    for skill in dict.fromkeys(rule.skill for rule in rules if rule.skill):
        if not lessons.has_skill(setup.project, skill):
            yield _SKILL_GONE.format(skill=skill, folder=f"{SKILLS_FOLDER}/{skill}/lessons")
    for problem in limits.passed(setup):
        yield _ARCHIVE.format(problem=problem)
