"""How near the project is to its limits on rules, and which rules it could do without."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable
from pathlib import Path

from gates.base import Message
from runner import hosts
from runner.approved import MAX_FILE_BYTES, PROCESS_FILE, Rule
from runner.setup import Setup
from sekisho.learning import precedence
from sekisho.learning.candidates.queue import Queue
from sekisho.learning.rules.markdown_file import instructions

PROPOSALS = 5

_TOO_MANY_RULES = Message(
    "全体のルールが {count:,} 件になり、上限の {limit} 件（max_global_rules）を超えます。",
    "That makes {count:,} global rules, past the limit of {limit} (max_global_rules).",
)
_TOO_MANY_INSTRUCTIONS = Message(
    "指示が {count:,} 件（うち .claude/rules/ に {loaded:,} 件）になり、上限の {limit} 件"
    "（max_instructions）を超えます。多すぎる指示は守られにくくなります。",
    "That makes {count:,} instructions ({loaded:,} of them in .claude/rules/), past the limit of {limit} "
    "(max_instructions). Models follow fewer of them as they grow.",
)


def passed(setup: Setup) -> list[Message]:
    rules = setup.approved.rules
    return list(filter(None, (too_many_rules(rules, setup), too_many_instructions(rules, setup))))


def too_many_rules(rules: Iterable[Rule], setup: Setup) -> Message | None:
    count, limit = sum(rule.scope == "global" for rule in rules), setup.settings.max_global_rules
    return _TOO_MANY_RULES.format(count=count, limit=limit) if count > limit else None


def too_many_instructions(rules: Iterable[Rule], setup: Setup) -> Message | None:
    loaded = _loaded_by_the_client(setup)
    count = loaded + sum(precedence.applies(rule, setup.settings.client) for rule in rules)
    limit = setup.settings.max_instructions
    return _TOO_MANY_INSTRUCTIONS.format(count=count, loaded=loaded, limit=limit) if count > limit else None


def to_archive(rules: Iterable[Rule], queue: Queue) -> list[tuple[Rule, str]]:
    """The rules that have gone longest without being needed, each with the day it last was, where known."""
    dated = [
        (rule, max(_day_added(rule), queue.last_broken(rule)))
        for rule in rules
        if precedence.tier(rule) != "protected"
    ]
    return sorted(dated, key=lambda pair: (pair[0].scope != "global", pair[1]))[:PROPOSALS]


def _day_added(rule: Rule) -> str:
    """2026/2/1 and 2026年2月1日 become 2026-02-01."""
    return "-".join(part.zfill(2) for part in re.findall("[0-9]+", rule.added)[:3])


def _loaded_by_the_client(setup: Setup) -> int:
    """Claude Code reads every file under these folders itself. Sekisho's own is counted with its rules."""
    own = Path(setup.project.path(PROCESS_FILE))
    folders = {own.parent, Path(hosts.load("claude").folder(os.environ), "rules")}
    files = [file for folder in folders for file in folder.rglob("*.md") if file != own and file.is_file()]
    return sum(map(_instructions_in, files))


def _instructions_in(path: Path) -> int:
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        return len(instructions(file.read(MAX_FILE_BYTES)))
