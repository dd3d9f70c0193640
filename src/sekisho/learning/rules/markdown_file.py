"""Reads and edits a Markdown file in which each list item or paragraph is one instruction."""

from __future__ import annotations

import re
import textwrap
from dataclasses import dataclass, field

NEW_FILE = "<!-- sekisho: v1 -->\n"
# Every instruction under a heading repeats it.
_MAX_HEADING_CHARS = 200

_ASIDE = re.compile(r"\A---[ \t]*\n.*?\n---[ \t]*$|^[ \t]*<!--.*?(?:-->|\Z)", re.DOTALL | re.MULTILINE)
_ITEM = re.compile(r"(?:[-*+]|\d{1,4}[.)])[ \t]+|・")
_HEADING = re.compile(r"(#{1,6})[ \t]+(.*)")
_DIVIDER = re.compile(r"\s*(?:-{3,}|={3,}|\*{3,}|_{3,}|\* \* \*|[-*+])\s*")
_FENCE = re.compile(r"\s*(?:```|~~~)")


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
            heading, current = title[2][:_MAX_HEADING_CHARS].strip() if len(title[1]) > 1 else "", None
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
