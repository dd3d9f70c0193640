"""Turns a project's files into the rules and settings that an approval puts in force."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Collection, Mapping
from pathlib import PureWindowsPath
from typing import TYPE_CHECKING

from gates.base import Message, gate_id
from gates.registry import GATES
from runner.approved import SETTINGS_FILE, Approved, Rule, read_text, stays_inside, stored_form
from runner.home import Home
from runner.panel import Panel
from runner.project import Project
from runner.settings_file import parse_settings
from runner.setup import PatternRule, Setup, load_setup, setup_with
from sekisho.errors import CommandError
from sekisho.learning import precedence
from sekisho.learning.meaning.gist import gist_of
from sekisho.learning.meaning.likeness import Relations
from sekisho.learning.rules import lessons, pattern_trial
from sekisho.learning.rules.yaml_file import RulesFile

if TYPE_CHECKING:
    from runner.jsonio import Json
    from sekisho.learning.meaning.gist import Gist

MAX_RULES = 20_000
# The most that the hook reads of the record of approvals.
MAX_RECORD_BYTES = 1 << 24
# Of one tier and client. That is more than the model is given, and comparing them all would be quadratic.
_MAX_COMPARED = 200

_PATH_SETTINGS = {
    "corrections_file": (".jsonl",),
    "candidates_file": (".md",),
    "quality_rules": (".yaml", ".yml"),
}

_UNREADABLE = Message("{file} を読めません: {error}", "{file} cannot be read: {error}")
_NOT_UTF8 = Message(
    "{file}:{line} が UTF-8 ではありません。UTF-8 で保存し直してください。",
    "{file}:{line} is not UTF-8. Save the file as UTF-8.",
)
_OUTSIDE = Message(
    "{file} はプロジェクトの外を指しています。プロジェクトの中のファイルにしてください。",
    "{file} leads outside the project. Make it a file inside.",
)
_BAD_PATH = Message(
    "{file}: {key} には、プロジェクト内の {kind} ファイルを相対パスで指定してください。",
    "{file}: {key} takes the relative path of a {kind} file inside the project.",
)
_CANNOT_FIRE = Message(
    "{file}: ルール {id} はゲートとして働きません。pattern を直してください: {why}。",
    "{file}: the rule {id} cannot fire. Mend its pattern: {why}.",
)
_TAKEN = Message(
    "{file}: id {id} はほかのルールかゲートと同じため、これは {new} と呼びます。id を変えてください。",
    "{file}: another rule or gate has the id {id}, so this rule goes by {new}. Give it an id of its own.",
)
_TOO_MUCH = Message(
    "ルールとレッスンの合計が上限（20,000 件、記録にして 16 MiB）を超えています。"
    "最も大きい {file} から減らしてください。",
    "Together the rules and lessons are past the limit of 20,000 rules, or 16 MiB as stored. "
    "Shorten the largest file, {file}.",
)
_NO_GATE = Message(
    "{file}: [gates] の {gate} は、どのゲートも指していません。名前を直すか、行を消してください。",
    "{file}: {gate} under [gates] names no gate. Correct the name, or delete the line.",
)


def text_of(project: Project, name: str) -> str | None:
    """A shared file's text, or None where there is none. Only the owner's own settings may lead outside."""
    if not os.path.isabs(os.path.expanduser(name)) and not stays_inside(project.root, name):
        raise CommandError.of(_OUTSIDE.format(file=name))
    try:
        return read_text(project, name)
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise CommandError.of(_NOT_UTF8.format(file=name, line=line)) from error
    except OSError as error:
        raise CommandError.of(_UNREADABLE.format(file=name, error=error)) from error


def pattern_rules(path: str) -> tuple[PatternRule, ...]:
    """The gates that a rules file would give, approved or not. Any rule that could not fire is an error."""
    name = os.path.abspath(path)
    if (text := text_of(Project(), name)) is None:
        raise CommandError(f"{path} がありません。", f"There is no file {path}.")
    file = RulesFile(path, text)
    rules = _usable(file.rules, GATES, file.warnings)
    if file.warnings:
        raise CommandError.of(*file.warnings)
    return tuple(PatternRule(rule.id, rule.pattern, rule.text) for rule in rules if rule.pattern)


def check(project: Project, name: str, text: str) -> None:
    """Refuse a file that cannot be loaded at all. Any Markdown can."""
    if name == SETTINGS_FILE:
        _settings(project, text)
    elif not lessons.is_lessons_file(name):
        RulesFile(name, text)


def setup_from(home: Home, before: Setup, files: Mapping[str, str]) -> tuple[Setup, list[Message]]:
    """What would be in force with `files` approved, and what in them would have no effect."""
    values = _settings(before.project, files.get(SETTINGS_FILE, ""))
    owners = load_setup(home)
    rules_name = values.get("quality_rules", owners.settings.quality_rules)
    files = _with_rules_at(rules_name, files)
    rules_file = RulesFile(rules_name, files.get(rules_name, ""))
    warnings = rules_file.warnings
    gates = set(map(gate_id, Panel(owners).ids))
    rules = _usable(rules_file.rules, gates, warnings, tried={rule.pattern for rule in before.rules})
    for name in filter(lessons.is_lessons_file, files):
        rules += dict.fromkeys(lessons.rules_in(name, files[name]))
        if len(rules) > MAX_RULES:
            raise _too_much(files)
    _mark_losers(rules)

    gates |= {gate_id(rule.id) for rule in rules if rule.pattern}
    for gate in [gate for gate in values["gates"] if gate not in gates]:
        warnings.append(_NO_GATE.format(file=SETTINGS_FILE, gate=gate))
        del values["gates"][gate]
    defaults = {"max_global_rules": rules_file.max_rules} if rules_file.max_rules else {}
    rows = [{key: value for key, value in rule.fields().items() if value} for rule in rules]
    approved = Approved(files, values, defaults, rows)
    if len(stored_form(before.project, approved)) > MAX_RECORD_BYTES:
        raise _too_much(files)
    return setup_with(home, before.project, approved), warnings


def _with_rules_at(rules_name: str, files: Mapping[str, str]) -> dict[str, str]:
    """When the setting moves the rules, those last approved hold under the new name until its file is."""
    return {
        name if name == SETTINGS_FILE or lessons.is_lessons_file(name) else rules_name: files[name]
        for name in sorted(files, key=lambda name: (name == rules_name, name))
    }


def _too_much(files: Mapping[str, str]) -> CommandError:
    return CommandError.of(_TOO_MUCH.format(file=max(files, key=lambda name: len(files[name]))))


def _settings(project: Project, text: str) -> Json:
    values, problems = parse_settings(text.encode(), SETTINGS_FILE, may_name_code=False)
    for key, suffixes in _PATH_SETTINGS.items():
        if key in values:
            # The project is shared with people on other systems, so either kind of slash will do.
            path = PureWindowsPath(values[key])
            name = values[key] = path.as_posix()
            is_relative = name.isprintable() and not path.anchor and not name.startswith("~")
            if not (is_relative and stays_inside(project.root, name) and name.lower().endswith(suffixes)):
                problems.append(_BAD_PATH.format(file=SETTINGS_FILE, key=key, kind=suffixes[0]))
    if problems:
        raise CommandError.of(*problems)
    return values


def _usable(
    rules: list[Rule], gates: Collection[str], warnings: list[Message], tried: Collection[str] = ()
) -> list[Rule]:
    """Each rule with an id of its own, and without its pattern where that could not serve."""
    taken, clashes = set(gates), Counter[str]()
    for rule in rules:
        id = rule.id
        while gate_id(rule.id) in taken:
            clashes[gate_id(id)] += 1
            rule.id = f"{id}-{clashes[gate_id(id)] + 1}"
        if rule.id != id:
            warnings.append(_TAKEN.format(file=rule.file, id=id, new=rule.id))
        taken.add(gate_id(rule.id))
        if rule.pattern and rule.pattern not in tried and (why := pattern_trial.fault_of(rule.pattern)):
            warnings.append(_CANNOT_FIRE.format(file=rule.file, id=rule.id, why=why))
            rule.pattern = ""
    return rules


def _mark_losers(rules: list[Rule]) -> None:
    """A rule that loses is marked and not dropped, because a conflict is only ever a guess."""
    stronger: list[tuple[Rule, Gist]] = []
    for tier in precedence.TIERS:
        by_client: dict[str, list[Rule]] = {}
        for rule in rules:
            if precedence.tier(rule) == tier:
                by_client.setdefault(rule.client, []).append(rule)
        peers = [(rule, gist_of(rule.text)) for own in by_client.values() for rule in own[:_MAX_COMPARED]]
        for rule, gist in peers:
            winners = Relations(rule.text, gist, stronger).conflicts
            rule.yields_to = " ".join(winner.id for winner in winners if precedence.meet(rule, winner))
        stronger += peers
