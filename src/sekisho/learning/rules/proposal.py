"""What the owner asks to be added, checked and made into a rule."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from gates.base import Message
from gates.text import fold
from runner.approved import PROCESS_FILE, Rule
from runner.redact import excerpt
from runner.setup import Setup
from sekisho.errors import CommandError
from sekisho.learning.rules import lessons, pattern_trial
from sekisho.learning.rules.rulebook import Rulebook

if TYPE_CHECKING:
    from runner.approved import Scope

MAX_RULE_CHARS = 2_000

_BAD_WORDING = Message(
    f"文面は 1〜{MAX_RULE_CHARS:,} 文字にしてください。", f"A rule takes 1 to {MAX_RULE_CHARS:,} characters."
)
_BAD_PATTERN = Message("このパターンは使えません: {why}。", "This pattern cannot be used: {why}.")
_GLOBAL_ONLY = Message(
    "パターンとカテゴリは、全体のルール（--to global）にだけ付けられます。",
    "Only a global rule (--to global) can have a pattern or a category.",
)
_NAME_NEEDED = Message("{option} NAME を指定してください。", "Name it with {option} NAME.")
_BAD_NAME = Message("「{name}」は {option} の名前に使えません。", '"{name}" cannot be the name for {option}.')
_STRAY = Message(
    "--{option} は --to {to} と一緒には使えません。--to {option} の間違いではありませんか？",
    "--{option} does not go with --to {to}. Did you mean --to {option}?",
)


@dataclass
class Proposal:
    text: str
    to: Scope = "global"
    skill: str = ""
    client: str = ""
    category: str = ""
    pattern: str = ""

    def as_rule(self, book: Rulebook, setup: Setup) -> Rule:
        if self.client and self.to != "client":
            raise CommandError.of(_STRAY.format(option="client", to=self.to))
        if self.skill and self.to not in ("skill", "client"):
            raise CommandError.of(_STRAY.format(option="skill", to=self.to))
        text = checked_wording(self.text)
        if self.to == "global":
            return book.new_rule(text, self.category, checked_pattern(self.pattern))
        if self.pattern or self.category:
            raise CommandError.of(_GLOBAL_ONLY)
        return lessons.rule_in(PROCESS_FILE if self.to == "process" else self._lessons_file(setup), text)

    def _lessons_file(self, setup: Setup) -> str:
        if self.to == "skill":
            file = lessons.file_for(_checked_name(self.skill, "--skill"))
        else:
            skill = _checked_name(self.skill or lessons.ANY_SKILL, "--skill")
            client = _checked_name(self.client or setup.settings.client, "--client")
            if not lessons.is_client(client, skill):
                raise CommandError.of(_BAD_NAME.format(name=client, option="--client"))
            file = lessons.file_for(skill, client)
        # On Windows and macOS, Acme.md is acme.md.
        return next((name for name in setup.approved.files if fold(name) == fold(file)), file)


def checked_wording(typed: str) -> str:
    """One line, with no secret in it. The owner's words are refused rather than cut."""
    text = excerpt(typed, 2 * MAX_RULE_CHARS).strip()
    if not 0 < len(text) <= MAX_RULE_CHARS:
        raise CommandError.of(_BAD_WORDING)
    return text


def checked_pattern(pattern: str) -> str:
    if pattern and (why := pattern_trial.fault_of(pattern)):
        raise CommandError.of(_BAD_PATTERN.format(why=why))
    return pattern


def _checked_name(name: str, option: str) -> str:
    if not lessons.is_file_name(name):
        raise CommandError.of((_BAD_NAME if name else _NAME_NEEDED).format(name=name, option=option))
    return name
