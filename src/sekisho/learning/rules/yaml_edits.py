"""Edits quality-rules.yaml line by line, so that all else in it stays as it was typed.

Each edit returns the new text, having checked that it means what was intended.
"""

from __future__ import annotations

import contextlib
import json
import re
import textwrap
from collections import Counter
from collections.abc import Sequence

from ruamel.yaml.nodes import MappingNode, Node, SequenceNode

from gates.base import Message
from runner.approved import Rule
from sekisho.errors import CommandError
from sekisho.learning.rules.yaml_file import MAX_DEPTH, Entry, RulesFile, fields_of

NEW_FILE = "version: 1\n"

_NOTHING_YET = re.compile(r"\A *:(?: +(?:\[ *\]|\{ *\}|~|null))?")

_NOT_EDITABLE = Message(
    "{file} は、この箇所の書き方（[ ]、{{ }}、アンカーなど）では安全に編集できません。"
    "1 項目ずつ「- 」で始まる形に直し、sekisho trust を実行してください。",
    "{file} cannot be edited safely where it uses [ ], {{ }}, anchors or the like. "
    'Write each entry there on "- " lines, then run: sekisho trust',
)


def new_lines(rule: Rule, **more: str) -> str:
    """A new entry, in the shape that these files have."""
    lines = [f"- id: {rule.id}", f"rule: {_quoted(rule.text)}"]
    if rule.pattern:
        # Between single quotes a backslash is itself.
        lines.append("pattern: '" + rule.pattern.replace("'", "''") + "'")
    if rule.added:
        lines.append(f"added: {rule.added}")
    return "\n  ".join([*lines, *(f"{key}: {_quoted(value)}" for key, value in more.items())]) + "\n"


def lines_of(file: RulesFile, entry: Entry) -> str:
    """The entry as it was typed, with its comments, ready for `with_added`."""
    return textwrap.dedent(file.text[slice(*_span(file, entry))])


def without(file: RulesFile, entry: Entry) -> str:
    start, end = _span(file, entry)
    return _checked(file, file.text[:start] + file.text[end:], gone=entry)


def with_wording(file: RulesFile, entry: Entry, wording: str) -> str:
    node = entry.fields.get("rule", entry.node)
    text = file.text[: node.start_mark.index] + _quoted(wording) + file.text[_end(file, node) :]
    return _checked(file, text, gone=entry, added=[wording])


def with_added(file: RulesFile, path: Sequence[str], lines: str) -> str:
    """`lines` become the last entry of the list on the way to `path`, which is made if it is missing."""
    added = [rule.text for rule in RulesFile(file.name, lines).rules]
    key, node, missing = None, file.root, list(path)
    while missing and isinstance(node, MappingNode) and missing[0].lower() in fields_of(node):
        wanted = fields_of(node)[missing.pop(0).lower()]
        key, node = next(pair for pair in node.value if pair[1] is wanted)
    if not (isinstance(node, SequenceNode) and node.value):
        for name in reversed(missing):
            shown = name if re.fullmatch(r"\w[\w-]*", name) else _quoted(name)
            lines = f"{shown}:\n{textwrap.indent(lines, '  ')}"

    text = file.text if file.text.endswith("\n") or not file.text else file.text + "\n"
    if isinstance(node, MappingNode | SequenceNode) and node.value:
        indent, at = _indent(file, node), text.index("\n", _end(file, node)) + 1
    elif key is None:
        indent, at = 0, len(text)
    else:
        indent, after = _indent(file, key) + 2, key.end_mark.index
        text = text[:after] + _NOTHING_YET.sub(":", text[after:], count=1)
        at = text.index("\n", after) + 1
    return _checked(file, text[:at] + textwrap.indent(lines, " " * indent) + text[at:], added=added)


def _span(file: RulesFile, entry: Entry) -> tuple[int, int]:
    dash = file.text.rfind("-", 0, entry.node.start_mark.index)
    start = file.text.rfind("\n", 0, max(dash, 0)) + 1
    if dash < 0 or file.text[start : entry.node.start_mark.index].strip() != "-":
        raise CommandError.of(_NOT_EDITABLE.format(file=file.name))
    return start, file.text.find("\n", _end(file, entry.node)) + 1 or len(file.text)


def _end(file: RulesFile, node: Node) -> int:
    """Just after the node's last character. A block's own end lies beyond the comments that follow it."""
    for _ in range(MAX_DEPTH + 1):
        if isinstance(node, MappingNode | SequenceNode) and not node.flow_style:
            key, last = node.value[-1] if isinstance(node, MappingNode) else (None, node.value[-1])
            node = key if key and last.value == "" else last
    return len(file.text[: node.end_mark.index].rstrip())


def _indent(file: RulesFile, node: Node) -> int:
    line = file.text[file.text.rfind("\n", 0, node.start_mark.index) + 1 :]
    return len(line) - len(line.lstrip(" "))


def _checked(file: RulesFile, text: str, *, gone: Entry | None = None, added: Sequence[str] = ()) -> str:
    """`text`, if it has every other rule where it was, and no new ones but `added`."""
    kept = Counter(entry.rule for entry in file.entries if entry is not gone)
    with contextlib.suppress(CommandError):
        found = Counter(RulesFile(file.name, text).rules)
        if kept <= found and [rule.text for rule in (found - kept).elements()] == list(added):
            return text
    raise CommandError.of(_NOT_EDITABLE.format(file=file.name))


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
