"""What is wrong with a project's rules and lessons, for `doctor`."""

from __future__ import annotations

import os
from collections.abc import Iterator
from pathlib import Path

from gates.base import Message
from runner import hosts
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
        if not has_skill(setup, skill):
            yield _SKILL_GONE.format(skill=skill, folder=f"{SKILLS_FOLDER}/{skill}/lessons")
    for problem in (limits.too_many_rules(rules, setup), limits.too_many_instructions(rules, setup)):
        if problem:
            yield _ARCHIVE.format(problem=problem)


def has_skill(setup: Setup, skill: str) -> bool:
    return skill in (lessons.ANY_SKILL, *skills(setup))


def skills(setup: Setup) -> list[str]:
    """The project's skills, and those that the user has in every project."""
    owners = [Path(hosts.load(name).folder(os.environ), "skills") for name in hosts.NAMES]
    folders = (Path(setup.project.path(SKILLS_FOLDER)), *owners)
    files = [file for folder in folders for file in sorted(folder.glob("*/*"))]
    return list(dict.fromkeys(file.parent.name for file in files if file.name.lower() == "skill.md"))
