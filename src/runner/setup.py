"""All that is in force for one folder: the owner's settings, and the project's approved settings and rules."""

from __future__ import annotations

import os

from gates.base import Message, Record
from runner.settings import Settings
from runner.storage import read_bytes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from runner.home import Home
    from runner.jsonio import Json

MAX_SETTINGS_BYTES = 1 << 20


class PatternRule(Record):
    """An approved rule that has a pattern, and so is also a reply gate."""

    __slots__ = ("id", "pattern", "text")

    def __init__(self, id: str, pattern: str, text: str) -> None:
        self.id = id
        self.pattern = pattern
        self.text = text


class Setup(Record):
    __slots__ = ("settings", "rules", "problems")

    def __init__(
        self, settings: Settings, rules: tuple[PatternRule, ...] = (), problems: tuple[Message, ...] = ()
    ) -> None:
        self.settings = settings
        self.rules = rules
        self.problems = problems


def load_setup(home: Home, folder: str = "", config: str = "") -> Setup:
    """`config` names a settings file to try in place of the owner's."""
    values, problems = _owner_values(home, config or home.config)
    return Setup(Settings(values), (), problems)


def _owner_values(home: Home, file: str) -> tuple[Json, tuple[Message, ...]]:
    try:
        data = read_bytes(file, MAX_SETTINGS_BYTES)
    except OSError as error:
        from runner.settings_file import unreadable

        return {}, (unreadable(file, error),)
    if data is None:
        return {}, ()
    # An upgrade may know more settings, so what the former installation parsed does not count.
    key = (file, data, os.stat(__file__).st_mtime_ns)
    if (values := home.recall("settings", key)) is not None:
        return values, ()

    from runner.settings_file import parse_settings

    values, problems = parse_settings(data, file)
    if not problems and file == home.config:
        home.remember("settings", key, values)
    return values, tuple(problems)
