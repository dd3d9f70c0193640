"""What `install` remembers so that `uninstall` can undo it."""

from __future__ import annotations

import json
import os
from pathlib import Path
from typing import TYPE_CHECKING, Literal

import msgspec

from sekisho.errors import CommandError
from sekisho.install.record import record_path
from sekisho.writes import Change, Original

if TYPE_CHECKING:
    from runner.home import Home


class Origin(msgspec.Struct):
    """Where a hook stood. `source` is its JSON, and `group_source` its group's, while it was still there."""

    file: str
    event: str
    group: int
    index: int
    source: str
    group_source: str
    comment: str = ""  # what it left behind in a TOML file


class Moved(msgspec.Struct):
    """A hook taken out of the settings. An adopted one has the `gate` id that it runs under."""

    origin: Origin
    gate: str = ""


class Installation(msgspec.Struct):
    """`empty` holds the text of each container that was there, empty, before sekisho filled it."""

    host: str
    project: str = ""
    created: bool = False
    empty: dict[str, str] = {}
    moved: list[Moved] = []


class _Record(msgspec.Struct):
    v: Literal[1]
    first: float = 0.0
    files: dict[str, Installation] = {}


class State:
    """`files` has an installation for each settings file that sekisho is registered in, by its path."""

    def __init__(self, home: Home) -> None:
        self._original = Original(path := Path(record_path(home)))
        try:
            stored = self._original.data
            record = msgspec.convert(json.loads(stored), _Record) if stored else _Record(1)
        except (ValueError, RecursionError) as error:
            raise CommandError(
                f"{path} を読めません（{error}）。{home.file('backups')} の控えで置き換えるか、"
                "削除してください。削除すると、外したフックを uninstall で戻せなくなります。",
                f"{path} cannot be read ({error}). Replace it with its copy in {home.file('backups')}, "
                "or delete it, after which uninstall cannot put moved hooks back.",
            ) from error
        self.first = record.first
        self.files = record.files

    def key_of(self, path: Path) -> str:
        """The same file may be reached through a link, or typed in another letter case."""
        same = (known for known in self.files if _identity(known) == _identity(path))
        return next(same, str(path))

    def installation_in(self, path: Path) -> Installation | None:
        return self.files.get(self.key_of(path))

    def installations_of(self, host: str) -> dict[str, Installation]:
        """Those whose file still exists."""
        return {path: each for path, each in self.files.items() if each.host == host and os.path.exists(path)}

    def change(self) -> Change:
        if self._original.data is None and not self.files:
            return self._original.unchanged()
        # Not msgspec's encoder, which refuses the lone surrogates that a path or a hook's text may hold.
        text = json.dumps(msgspec.to_builtins(_Record(1, self.first, self.files)), indent=2)
        return self._original.changed_to(f"{text}\n".encode(), shown=False)


def _identity(path: str | Path) -> str:
    return os.path.normcase(os.path.realpath(path))
