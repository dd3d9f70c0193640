"""Reads a TOML settings file. A mistake is named and costs that one setting, never the rest."""

from __future__ import annotations

import difflib
import os
import tomllib
from collections.abc import Callable, Collection
from typing import TYPE_CHECKING, Any

from gates.base import Message, gate_id
from runner.redact import excerpt

if TYPE_CHECKING:
    from runner.jsonio import Json

MODES = ("off", "shadow", "hint", "block")
_MAX_NAME_BYTES = 255

_UNREADABLE = Message(
    "{file} を読めないため、この設定は使っていません（UTF-8 の TOML で保存してください）: {error}",
    "{file} is not in use, because it cannot be read as UTF-8 TOML: {error}",
)
_UNKNOWN = Message(
    "{file}: {key} という設定はありません。{guess}", "{file}: there is no setting {key}.{guess}"
)
_INVALID = Message(
    "{file}: {key} = {value} は使えないため、既定値で動いています。指定できるのは{expected}です。",
    "{file}: {key} = {value} is not valid, so the default holds. It takes {expected}.",
)
_OWNER_ONLY = Message(
    "{file}: {key} は実行するコードを指定するため、config.toml にだけ書けます。",
    "{file}: {key} names code to run, so it belongs in the owner's config.toml.",
)
_MISPLACED = Message(
    "{file}: {key} が [gates] の中にあります。[gates] の行より上に移してください。",
    "{file}: {key} is inside [gates]. Move it above the [gates] line.",
)
_TWICE = Message(
    "{file}: {key} が別の綴りで 2 回指定されています。最初の値を使っています。",
    "{file}: {key} is set twice, in two spellings. The first holds.",
)
_GUESS = Message("{name} のことですか？", " Did you mean {name}?")


class _Invalid(Exception):
    def __init__(self, ja: str, en: str) -> None:
        self.expected = Message(ja, en)


def _choice(*choices: str) -> Callable[[object], str]:
    def check(value: object) -> str:
        if isinstance(value, str) and value.strip().lower() in choices:
            return value.strip().lower()
        listed = ", ".join(f'"{choice}"' for choice in choices)
        raise _Invalid(f" {listed} のいずれか", f"one of {listed}")

    return check


def _count(value: object) -> int:
    if type(value) is int and value >= 1:
        return value
    raise _Invalid(" 1 以上の整数", "a whole number from 1")


def _budget(value: object) -> int | str:
    if type(value) is int and value >= 0:
        return value
    if isinstance(value, str) and value.lower() == "unlimited":
        return "unlimited"
    raise _Invalid(' 0 以上の整数か "unlimited" ', 'a whole number from 0, or "unlimited"')


def _switch(value: object) -> bool:
    if isinstance(value, bool):
        return value
    raise _Invalid(" true か false ", "true or false")


def _refuse_control_codes(text: str) -> None:
    """In double quotes, TOML reads a Windows path's \\t or \\r as one."""
    if any(character < " " for character in text):
        raise _Invalid(
            "制御文字のない文字列（パスの区切りは /）", "a string without control codes (write a path with /)"
        )


def _text(value: object) -> str:
    if isinstance(value, str) and value.strip():
        _refuse_control_codes(value)
        if max(map(len, value.encode().replace(b"\\", b"/").split(b"/"))) > _MAX_NAME_BYTES:
            raise _Invalid(f" {_MAX_NAME_BYTES} バイトまでの名前", f"names of up to {_MAX_NAME_BYTES} bytes")
        return value.strip()
    raise _Invalid("空でない文字列", "a string that is not empty")


def _python_files(value: object) -> list[str]:
    if isinstance(value, list) and all(
        isinstance(path, str) and path.lower().endswith(".py") for path in value
    ):
        _refuse_control_codes("".join(value))
        return value
    raise _Invalid(" .py ファイルのパスの配列", "a list of paths to .py files")


_COMMAND_KEYS: dict[str, type | tuple[type, ...]] = {
    "id": str,
    "command": str,
    "args": list,
    "timeout": (int, float),
    "shell": str,
    "host": str,
    "project": str,
}


def _commands(value: object) -> list[Json]:
    def is_command(table: object) -> bool:
        return (
            isinstance(table, dict)
            and {"id", "command"} <= table.keys()
            and all(isinstance(item, _COMMAND_KEYS.get(key, ())) for key, item in table.items())
            and all(isinstance(word, str) for word in table.get("args", ()))
        )

    if isinstance(value, list) and all(map(is_command, value)):
        _refuse_control_codes("".join(command.get("project", "") for command in value))
        return value
    keys = ", ".join(_COMMAND_KEYS)
    raise _Invalid(
        f" [[stop_commands]] の表（キーは {keys}。id と command は必須）",
        f"[[stop_commands]] tables with the keys {keys}, of which id and command are required",
    )


def _table(value: object) -> Json:
    if isinstance(value, dict):
        return value
    raise _Invalid(' [gates] の表（例: handoff = "shadow"）', 'a [gates] table, such as handoff = "shadow"')


CHECKS: dict[str, Callable[[object], Any]] = {
    "language": _choice("auto", "ja", "en"),
    "max_blocks_per_session": _budget,
    "gates": _table,
    "python_gates": _python_files,
    "stop_commands": _commands,
    "prompt_mode": _choice("reshape", "reject", "shadow", "off"),
    "max_cycles": _count,
    "max_retries": _count,
    "max_sources": _count,
    "max_designs": _count,
    "max_review_points": _count,
    "learning": _switch,
    "client": _text,
    "corrections_file": _text,
    "candidates_file": _text,
    "quality_rules": _text,
    "max_global_rules": _count,
    "max_instructions": _count,
    "session_report": _switch,
}
_NAMES_CODE = ("python_gates", "stop_commands")


def parse_settings(data: bytes, file: str, *, may_name_code: bool = True) -> tuple[Json, list[Message]]:
    """The valid values in `data`, and what is wrong with the others."""
    try:
        written = tomllib.loads(data.decode("utf-8-sig"))
    except (ValueError, RecursionError) as error:
        return {}, [unreadable(file, error)]
    reader = _Reader(file, may_name_code)
    for key, value in written.items():
        reader.take(key, value)
    return reader.values, reader.problems


class _Reader:
    def __init__(self, file: str, may_name_code: bool) -> None:
        self.values: Json = {"gates": {}}
        self.problems: list[Message] = []
        self._file = file
        self._may_name_code = may_name_code
        self._seen: set[str] = set()

    def take(self, typed: str, value: object) -> None:
        key = typed.lower().replace("-", "_")
        if key not in CHECKS:
            self._report(_UNKNOWN, typed, guess=guess(key, CHECKS))
        elif key in _NAMES_CODE and not self._may_name_code:
            self._report(_OWNER_ONLY, typed)
        elif (valid := self._checked(typed, value, CHECKS[key])) is None:
            pass
        elif key == "gates":
            self._take_modes(valid)
        elif key == "python_gates":
            folder = os.path.dirname(os.path.abspath(self._file))
            self.values[key] = [os.path.join(folder, os.path.expanduser(path)) for path in valid]
        else:
            self.values[key] = valid

    def _take_modes(self, modes: Json) -> None:
        for gate, value in modes.items():
            if gate in CHECKS:
                self._report(_MISPLACED, gate)
            elif mode := self._checked(f"gates.{gate}", value, _choice(*MODES)):
                self.values["gates"][gate_id(gate)] = mode

    def _checked(self, key: str, value: object, check: Callable[[object], Any]) -> Any:
        if gate_id(key) in self._seen:
            return self._report(_TWICE, key)
        self._seen.add(gate_id(key))
        try:
            return check(value)
        except _Invalid as invalid:
            return self._report(_INVALID, key, value=excerpt(repr(value), 60), expected=invalid.expected)

    def _report(self, problem: Message, key: str, **details: object) -> None:
        self.problems.append(problem.format(file=self._file, key=excerpt(key), **details))


def unreadable(file: str, error: Exception) -> Message:
    return _UNREADABLE.format(file=file, error=excerpt(str(error)))


def guess(typed: str, known: Collection[str]) -> Message:
    """A sentence naming the nearest of `known`, or an empty one."""
    nearest = difflib.get_close_matches(typed, known, n=1)
    return _GUESS.format(name=nearest[0]) if nearest else Message("", "")
