"""Lessons and process rules: which file is for which skill or client, and which skills there are."""

from __future__ import annotations

import os
import re
from pathlib import Path, PurePosixPath

from runner import hosts
from runner.approved import PROCESS_FILE, SKILLS_FOLDER, Rule
from runner.project import Project
from sekisho.learning import short_id
from sekisho.learning.rules.markdown_file import instructions

# A client's lesson that belongs to no one skill is kept under this name.
ANY_SKILL = "general"

_FOR_ALL_CLIENTS = re.compile(
    r"lessons?|general|common|shared|default|global|skill|index|notes|readme|_.*|\d{4}-?\d\d.*"
)
_NOT_A_FILE_NAME = re.compile(
    r'[\x00-\x1f<>:"/\\|?*]|^[. ]|[. ]$|^(?:con|prn|aux|nul|com\d|lpt\d)$|.{81}', re.I
)


def rules_in(file: str, markdown: str) -> list[Rule]:
    return [rule_in(file, instruction.text) for instruction in instructions(markdown)]


def rule_in(file: str, text: str) -> Rule:
    """Its file says what an instruction is for.

    A name that may be a client's is taken for one, since one client's lessons must never load for another.
    """
    id = f"L-{short_id(file + text)[:6]}"
    if file == PROCESS_FILE:
        return Rule(id, text, "process", file)
    path = PurePosixPath(file)
    skill = path.parts[-3]
    if is_client(path.stem, skill):
        return Rule(id, text, "client", file, skill="" if skill == ANY_SKILL else skill, client=path.stem)
    return Rule(id, text, "skill", file, skill=skill)


def is_client(name: str, skill: str) -> bool:
    return name.lower() != skill.lower() and not _FOR_ALL_CLIENTS.fullmatch(name.lower())


def is_file_name(name: str) -> bool:
    return bool(name) and not _NOT_A_FILE_NAME.search(name)


def file_for(skill: str, client: str = "") -> str:
    return f"{SKILLS_FOLDER}/{skill}/lessons/{client or 'lessons'}.md"


def is_lessons_file(name: str) -> bool:
    return name == PROCESS_FILE or bool(re.fullmatch(rf"{SKILLS_FOLDER}/[^/]+/lessons/[^/]+\.(?i:md)", name))


def has_skill(project: Project, skill: str) -> bool:
    return skill in (ANY_SKILL, *skills(project))


def skills(project: Project) -> list[str]:
    """The project's skills, and those that the user has in every project."""
    owners = [Path(hosts.load(name).folder(os.environ), "skills") for name in hosts.NAMES]
    folders = (Path(project.path(SKILLS_FOLDER)), *owners)
    files = [file for folder in folders for file in sorted(folder.glob("*/*"))]
    return list(dict.fromkeys(file.parent.name for file in files if file.name.lower() == "skill.md"))
