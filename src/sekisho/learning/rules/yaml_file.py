"""Reads quality-rules.yaml, and edits it line by line, so that all else in it stays as it was typed."""

from __future__ import annotations

import contextlib
import difflib
import json
import re
import textwrap
import warnings
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode, SequenceNode

from gates.base import Message
from runner.approved import Rule
from runner.redact import excerpt
from sekisho.errors import CommandError
from sekisho.learning.candidates.groups import short_id

MAX_DEPTH = 12
MAX_NODES = 20_000
NEW_FILE = "version: 1\n"

_ABOUT_THE_FILE = ("version", "updated", "source", "max_rules")
_KEYS = ("id", "rule", "pattern", "added", "category", "file")
_NOTHING_YET = re.compile(r"\A *:(?: +(?:\[ *\]|\{ *\}|~|null))?")
# The parser would take seconds over these.
_DEEP_BRACKETS = re.compile(r"(?:[\[{]\s*){100}")

_TOO_BIG = Message(
    f"上限（深さ {MAX_DEPTH}、項目 {MAX_NODES:,}）を超えています",
    f"it is past the limit of {MAX_DEPTH} levels or {MAX_NODES:,} entries",
)
_UNREADABLE = Message(
    "{place} を YAML のルールとして読めません: {why}", "{place} cannot be read as YAML rules: {why}"
)
_NOT_A_RULE = Message(
    "{place}: この項目はルールとして使われません。「- rule: 本文」の形で書いてください。",
    '{place}: this entry is not used as a rule. Write it as "- rule: its text".',
)
_MISSPELT = Message(
    "{place}: ルール {id} のキー {key} は使われません。{known} に直してください。",
    "{place}: the key {key} of the rule {id} does nothing. Change it to {known}.",
)
_CANNOT_FIRE = Message(
    "{place}: ルール {id} はゲートとして働きません。{key} を「pattern: 正規表現」に直してください。",
    '{place}: the rule {id} cannot fire. Change {key} to "pattern: a regular expression".',
)
_NO_MODE = Message(
    "{place}: ルール {id} の mode は使われません。"
    '.claude/sekisho.toml の [gates] に {id} = "block" と書きます。',
    "{place}: the mode of the rule {id} does nothing. "
    'Put {id} = "block" under [gates] in .claude/sekisho.toml.',
)
_NOT_EDITABLE = Message(
    "{file} は、この箇所の書き方（[ ]、{{ }}、アンカーなど）では安全に編集できません。"
    "1 項目ずつ「- 」で始まる形に直し、sekisho trust を実行してください。",
    "{file} cannot be edited safely where it uses [ ], {{ }}, anchors or the like. "
    'Write each entry there on "- " lines, then run: sekisho trust',
)


@dataclass(frozen=True)
class Entry:
    """`path` holds the keys above the rule, and `fields` its own."""

    rule: Rule
    path: tuple[str, ...]
    node: Node
    fields: Mapping[str, Node]


class RulesFile:
    """Each edit returns the new text, having checked that it means what was intended."""

    def __init__(self, name: str, text: str) -> None:
        self.name = name
        self.text = text
        self.entries: list[Entry] = []
        self.warnings: list[Message] = []
        self._nodes = 0
        self._root = self._compose()
        about = _fields(self._root)
        if (version := _value(about.get("version"))).partition(".")[0] not in ("", "1"):
            why = Message(
                "この sekisho は version {v} を知りません", "this sekisho does not know version {v}"
            )
            raise self._unreadable(None, why.format(v=excerpt(version, 20)))
        limit = _value(about.get("max_rules"))
        self.max_rules = int(limit) if re.fullmatch("[0-9]{1,6}", limit) else 0
        if self._root is not None:
            self._walk(self._root, (), 0)

    @property
    def rules(self) -> list[Rule]:
        return [entry.rule for entry in self.entries]

    def lines_of(self, entry: Entry) -> str:
        """The entry as it was typed, with its comments, ready for `with_added`."""
        return textwrap.dedent(self.text[slice(*self._span(entry))])

    def without(self, entry: Entry) -> str:
        start, end = self._span(entry)
        return self._checked(self.text[:start] + self.text[end:], entry, [])

    def with_wording(self, entry: Entry, wording: str) -> str:
        node = entry.fields.get("rule", entry.node)
        text = self.text[: node.start_mark.index] + _quoted(wording) + self.text[self._end(node) :]
        return self._checked(text, entry, [wording])

    def with_added(self, path: Sequence[str], lines: str) -> str:
        """`lines` become the last entry of the list on the way to `path`, which is made if it is missing."""
        added = [rule.text for rule in RulesFile(self.name, lines).rules]
        key, node, missing = None, self._root, list(path)
        while missing and isinstance(node, MappingNode) and missing[0].lower() in _fields(node):
            wanted = _fields(node)[missing.pop(0).lower()]
            key, node = next(pair for pair in node.value if pair[1] is wanted)
        for name in [] if isinstance(node, SequenceNode) and node.value else reversed(missing):
            shown = name if re.fullmatch(r"\w[\w-]*", name) else _quoted(name)
            lines = f"{shown}:\n{textwrap.indent(lines, '  ')}"

        text = self.text if self.text.endswith("\n") or not self.text else self.text + "\n"
        if isinstance(node, MappingNode | SequenceNode) and node.value:
            indent, at = self._indent(node), text.index("\n", self._end(node)) + 1
        elif key is None:
            indent, at = 0, len(text)
        else:
            indent, after = self._indent(key) + 2, key.end_mark.index
            text = text[:after] + _NOTHING_YET.sub(":", text[after:], count=1)
            at = text.index("\n", after) + 1
        return self._checked(text[:at] + textwrap.indent(lines, " " * indent) + text[at:], None, added)

    def _compose(self) -> Node | None:
        if _DEEP_BRACKETS.search(self.text):
            raise self._unreadable(None, _TOO_BIG)
        try:
            with warnings.catch_warnings(action="ignore"):
                root: Node | None = YAML(typ="safe", pure=True).compose(self.text)
        except (YAMLError, RecursionError) as error:
            why = excerpt(str(getattr(error, "problem", None) or error))
            raise self._unreadable(getattr(error, "problem_mark", None), why) from error
        if isinstance(root, ScalarNode) and _value(root):
            raise self._unreadable(root.start_mark, Message("リストがありません", "it holds no list"))
        return None if isinstance(root, ScalarNode) else root

    def _walk(self, node: Node, path: tuple[str, ...], depth: int, *, listed: bool = False) -> None:
        self._nodes += 1
        if depth > MAX_DEPTH or self._nodes > MAX_NODES:
            raise self._unreadable(node.start_mark, _TOO_BIG)
        fields = _fields(node)
        if text := _value(fields.get("rule")) or (_value(node) if listed else ""):
            self._take(node, text, path, fields)
        elif isinstance(node, SequenceNode):
            for item in node.value:
                self._walk(item, path, depth + 1, listed=True)
        elif listed and not any(isinstance(child, SequenceNode) for child in fields.values()):
            self.warnings.append(_NOT_A_RULE.format(place=self._place(node.start_mark)))
        elif isinstance(node, MappingNode):
            for key, child in node.value:
                if depth or _value(key).lower() not in _ABOUT_THE_FILE:
                    self._walk(child, (*path, _value(key)), depth + 1)

    def _take(self, node: Node, text: str, path: tuple[str, ...], fields: Mapping[str, Node]) -> None:
        values = {key: _value(fields.get(key)) for key in _KEYS}
        id = "-".join(values["id"].split()) or f"R-{short_id(text)[:6]}"
        category = ".".join(filter(None, (*path, values["category"])))
        rule = Rule(id, text, "global", self.name, category, pattern=values["pattern"], added=values["added"])
        self.entries.append(Entry(rule, path, node, fields))
        for key, value in fields.items():
            known = next(iter(difflib.get_close_matches(key, _KEYS, 1, 0.75)), "")
            about = {
                "place": self._place(value.start_mark),
                "id": id,
                "key": excerpt(key, 40),
                "known": known,
            }
            if (known == "pattern" or key in ("regex", "regexp", "match")) and not rule.pattern:
                self.warnings.append(_CANNOT_FIRE.format(**about))
            elif key == "mode" or known not in ("", key):
                self.warnings.append((_MISSPELT if known else _NO_MODE).format(**about))

    def _span(self, entry: Entry) -> tuple[int, int]:
        dash = self.text.rfind("-", 0, entry.node.start_mark.index)
        start = self.text.rfind("\n", 0, max(dash, 0)) + 1
        if dash < 0 or self.text[start : entry.node.start_mark.index].strip() != "-":
            raise self._not_editable()
        return start, self.text.find("\n", self._end(entry.node)) + 1 or len(self.text)

    def _end(self, node: Node) -> int:
        """Just after the node's last character. A block's own end lies beyond the comments that follow it."""
        for _ in range(MAX_DEPTH):
            if isinstance(node, MappingNode | SequenceNode) and not node.flow_style:
                key, last = node.value[-1] if isinstance(node, MappingNode) else (None, node.value[-1])
                node = key if key and last.value == "" else last
        return len(self.text[: node.end_mark.index].rstrip())

    def _indent(self, node: Node) -> int:
        line = self.text[self.text.rfind("\n", 0, node.start_mark.index) + 1 :]
        return len(line) - len(line.lstrip(" "))

    def _checked(self, text: str, gone: Entry | None, added: list[str]) -> str:
        """`text`, if it has every other rule where it was, and no new ones but `added`."""
        kept = Counter(entry.rule for entry in self.entries if entry is not gone)
        with contextlib.suppress(CommandError):
            found = Counter(RulesFile(self.name, text).rules)
            if kept <= found and [rule.text for rule in (found - kept).elements()] == added:
                return text
        raise self._not_editable()

    def _place(self, mark: object) -> str:
        return self.name if (line := getattr(mark, "line", None)) is None else f"{self.name}:{line + 1}"

    def _unreadable(self, mark: object, why: str | Message) -> CommandError:
        return CommandError.of(_UNREADABLE.format(place=self._place(mark), why=why))

    def _not_editable(self) -> CommandError:
        return CommandError.of(_NOT_EDITABLE.format(file=self.name))


def entry_lines(rule: Rule, **more: str) -> str:
    """A new entry, in the shape that these files have."""
    lines = [f"- id: {rule.id}", f"rule: {_quoted(rule.text)}"]
    if rule.pattern:
        # Between single quotes a backslash is itself.
        lines.append("pattern: '" + rule.pattern.replace("'", "''") + "'")
    if rule.added:
        lines.append(f"added: {rule.added}")
    return "\n  ".join([*lines, *(f"{key}: {_quoted(value)}" for key, value in more.items())]) + "\n"


def _fields(node: Node | None) -> dict[str, Node]:
    return {_value(key).lower(): value for key, value in node.value} if isinstance(node, MappingNode) else {}


def _value(node: Node | None) -> str:
    """A scalar as it was typed: `001` and `no` are text here."""
    return node.value.strip() if isinstance(node, ScalarNode) and not str(node.tag).endswith(":null") else ""


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
