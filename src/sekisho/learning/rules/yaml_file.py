"""Reads quality-rules.yaml: its rules, where each stands in the text, and what in it would have no effect."""

from __future__ import annotations

import difflib
import functools
import re
import warnings
from collections.abc import Mapping
from dataclasses import dataclass

from ruamel.yaml import YAML
from ruamel.yaml.composer import Composer
from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode, SequenceNode

from gates.base import Message
from runner.approved import Rule
from runner.redact import excerpt
from sekisho.errors import CommandError
from sekisho.learning import short_id

MAX_DEPTH = 12
MAX_NODES = 20_000

_ABOUT_THE_FILE = ("version", "updated", "source", "max_rules")
_KEYS = ("id", "rule", "pattern", "added", "category", "file")

_TOO_BIG = Message(
    f"上限（深さ {MAX_DEPTH}、項目 {MAX_NODES:,}）を超えています",
    f"it is past the limit of {MAX_DEPTH} levels or {MAX_NODES:,} entries",
)
_NEWER = Message(
    "この sekisho は version {version} を知りません", "this sekisho does not know version {version}"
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


@dataclass(frozen=True)
class Entry:
    """`path` holds the keys above the rule, and `fields` its own."""

    rule: Rule
    path: tuple[str, ...]
    node: Node
    fields: Mapping[str, Node]


class RulesFile:
    """A file that cannot be read at all raises CommandError."""

    def __init__(self, name: str, text: str) -> None:
        self.name = name
        self.text = text
        self.entries: list[Entry] = []
        self.warnings: list[Message] = []
        self._nodes = 0
        self.root = self._compose()
        about = fields_of(self.root)
        if (version := _value(about.get("version"))).partition(".")[0] not in ("", "1"):
            raise self._unreadable(None, _NEWER.format(version=excerpt(version, 20)))
        limit = _value(about.get("max_rules"))
        self.max_rules = int(limit) if re.fullmatch("[0-9]{1,6}", limit) else 0
        if self.root is not None:
            self._walk(self.root, (), 0)

    @property
    def rules(self) -> list[Rule]:
        return [entry.rule for entry in self.entries]

    def _compose(self) -> Node | None:
        yaml = YAML(typ="safe", pure=True)
        yaml.Composer = _BoundedComposer
        try:
            with warnings.catch_warnings(action="ignore"):
                root: Node | None = yaml.compose(self.text)
        except _TooBig as error:
            raise self._unreadable(error.problem_mark, _TOO_BIG) from error
        except YAMLError as error:
            why = excerpt(str(getattr(error, "problem", None) or error))
            raise self._unreadable(getattr(error, "problem_mark", None), why) from error
        if isinstance(root, ScalarNode) and _value(root):
            raise self._unreadable(root.start_mark, Message("リストがありません", "it holds no list"))
        return None if isinstance(root, ScalarNode) else root

    def _walk(self, node: Node, path: tuple[str, ...], depth: int, *, listed: bool = False) -> None:
        self._nodes += 1  # counted again here, because an alias repeats what it names
        if depth > MAX_DEPTH or self._nodes > MAX_NODES:
            raise self._unreadable(node.start_mark, _TOO_BIG)
        fields = fields_of(node)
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
            known = _key_meant_by(key)
            if (known == "pattern" or key in ("regex", "regexp", "match")) and not rule.pattern:
                warning = _CANNOT_FIRE
            elif key == "mode":
                warning = _NO_MODE
            elif known not in ("", key):
                warning = _MISSPELT
            else:
                continue
            place = self._place(value.start_mark)
            self.warnings.append(warning.format(place=place, id=id, key=excerpt(key, 40), known=known))

    def _place(self, mark: object) -> str:
        return self.name if (line := getattr(mark, "line", None)) is None else f"{self.name}:{line + 1}"

    def _unreadable(self, mark: object, why: str | Message) -> CommandError:
        return CommandError.of(_UNREADABLE.format(place=self._place(mark), why=why))


class _TooBig(MarkedYAMLError):
    pass


class _BoundedComposer(Composer):
    """Stops at the limits, where reading on through a large file would take many seconds."""

    _items = _levels = 0

    def compose_node(self, parent: Node | None, index: object) -> Node:
        self._items += isinstance(parent, SequenceNode)
        # A rule's own fields lie one level below it.
        if self._items > MAX_NODES or self._levels > MAX_DEPTH + 1:
            raise _TooBig(problem_mark=self.parser.peek_event().start_mark)
        self._levels += 1
        node: Node = super().compose_node(parent, index)
        self._levels -= 1
        return node


@functools.cache
def _key_meant_by(key: str) -> str:
    return next(iter(difflib.get_close_matches(key, _KEYS, 1, 0.75)), "")


def fields_of(node: Node | None) -> dict[str, Node]:
    return {_value(key).lower(): value for key, value in node.value} if isinstance(node, MappingNode) else {}


def _value(node: Node | None) -> str:
    """A scalar as it was typed: `001` and `no` are text here."""
    return node.value.strip() if isinstance(node, ScalarNode) and not str(node.tag).endswith(":null") else ""
