"""Lessons and process rules: Markdown files in which each list item or paragraph is one instruction."""

from __future__ import annotations

import re
import textwrap
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from runner.approved import PROCESS_FILE, SKILLS_FOLDER, Rule
from sekisho.learning.candidates.groups import short_id

NEW_FILE = "<!-- sekisho: v1 -->\n"
# A client's lesson that belongs to no one skill is kept under this name.
ANY_SKILL = "general"

_FOR_ALL_CLIENTS = re.compile(
    r"lessons?|general|common|shared|default|global|skill|index|notes|readme|_.*|\d{4}-?\d\d.*"
)
_ASIDE = re.compile(r"\A---[ \t]*\n.*?\n---[ \t]*$|^[ \t]*<!--.*?(?:-->|\Z)", re.DOTALL | re.MULTILINE)
_ITEM = re.compile(r"(?:[-*+]|\d{1,4}[.)])[ \t]+|・")
_HEADING = re.compile(r"(#{1,6})[ \t]+(.*)")
_DIVIDER = re.compile(r"\s*(?:-{3,}|={3,}|\*{3,}|_{3,}|\* \* \*|[-*+])\s*")
_FENCE = re.compile(r"\s*(?:```|~~~)")
_NOT_A_FILE_NAME = re.compile(
    r'[\x00-\x1f<>:"/\\|?*]|^[. ]|[. ]$|^(?:con|prn|aux|nul|com\d|lpt\d)$|.{81}', re.I
)


@dataclass
class Instruction:
    """`lines` start at line `first`. `heading` is kept because "Don't" above a list turns its meaning."""

    first: int
    heading: str
    lines: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        marker = _ITEM.match(opening := self.lines[0].lstrip())
        body = f"{opening[marker.end() if marker else 0 :]}\n{textwrap.dedent(chr(10).join(self.lines[1:]))}"
        return f"[{self.heading}] {body.strip()}" if self.heading else body.strip()


def instructions(markdown: str) -> list[Instruction]:
    found: list[Instruction] = []
    heading, fenced, gap = "", False, 0
    current: Instruction | None = None
    visible = _ASIDE.sub(lambda aside: "\n" * aside[0].count("\n"), markdown)
    for number, line in enumerate(visible.split("\n")):
        if not line.strip():
            gap += 1
            continue
        if not fenced and (title := _HEADING.match(line)):
            heading, current = title[2].strip() if len(title[1]) > 1 else "", None
        elif not fenced and _DIVIDER.fullmatch(line):
            current = None
        else:
            if current is None or not (fenced or _continues(current, line, gap)):
                found.append(current := Instruction(number, heading))
            current.lines += [*[""] * (number - current.first - len(current.lines)), line.rstrip()]
            fenced ^= bool(_FENCE.match(line))
        gap = 0
    return found


def _continues(instruction: Instruction, line: str, gap: int) -> bool:
    if _FENCE.match(line) or _indent(line) > _indent(instruction.lines[0]):
        return True
    ended = instruction.lines[-1].rstrip().endswith((".", "。", "!", "！", "?", "？"))
    return not (gap or ended or _ITEM.match(line.lstrip()))


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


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


def with_added(markdown: str, text: str) -> str:
    """A heading above would lend the new line its meaning, so after one it gets a title of its own."""
    markdown += "\n" * (markdown[-1:] not in ("", "\n"))
    item = "- " + text.replace("\n", "\n  ") + "\n"
    if instructions(markdown + item)[-1].heading:
        markdown += "\n# sekisho\n\n"
    return markdown + item


def with_wording(markdown: str, old: str, new: str) -> str:
    """Replace the instruction that reads `old`, or remove it if `new` is empty."""
    instruction = next(found for found in instructions(markdown) if found.text == old)
    new = new.removeprefix(f"[{instruction.heading}] ")
    lines = markdown.split("\n")
    lines[instruction.first : instruction.first + len(instruction.lines)] = [f"- {new}"] * bool(new)
    return "\n".join(lines)
