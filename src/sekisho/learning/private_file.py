"""Finds a place for the owner's own words where git will not pick them up."""

from __future__ import annotations

import os

from runner.approved import stays_inside
from runner.project import is_inside
from runner.storage import read_bytes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from runner.home import Home
    from runner.project import Project

_GIT_SECONDS = 0.7
_MAX_INDEX_BYTES = 1 << 21
_PLAIN_INDEXES = (b"DIRC\0\0\0\2", b"DIRC\0\0\0\3")


class PrivateFile:
    """`wanted` is where the setting `name` leads, if anywhere safe. `spare` is in the owner's home.

    A file that the owner put outside the project `is_shared`: other projects may write to it too.
    """

    def __init__(self, home: Home, project: Project, name: str, spare: str) -> None:
        self._home = home
        self._project = project
        self.spare = project.record(home, spare)
        # Only the owner's own settings can name an absolute path. A bare repository has no room.
        name = os.path.expanduser(name)
        has_room = project.main != project.git and stays_inside(project.main, name)
        leads_somewhere = os.path.isabs(name) or has_room
        self.wanted = os.path.realpath(os.path.join(project.main, name)) if leads_somewhere else ""
        self.is_shared = bool(self.wanted) and not has_room

    def to_read(self) -> list[str]:
        return [path for path in (self.wanted, self.spare) if path]

    def to_write(self, *, replaced: bool = False) -> str:
        """The wanted place, once git ignores it. Where git tracks it or cannot be told, the spare one.

        A file that is `replaced` has a draft beside it, which a kill would leave behind.
        """
        if not self.wanted:
            return self.spare
        try:
            os.makedirs(os.path.dirname(self.wanted), exist_ok=True)
            hide = self._hide_in_git if self._project.git else self._hide_in_advance
            hidden = self.is_shared or hide((b"", b".*.tmp") if replaced else (b"",))
        except OSError:
            hidden = False
        return self.wanted if hidden else self.spare

    def _hide_in_advance(self, endings: tuple[bytes, ...]) -> bool:
        """There is no repository yet, but `git init && git add -A` may be the agent's next command."""
        folder, name = os.path.split(self.wanted)
        ignore = os.path.join(folder, ".gitignore")
        if not is_inside(os.path.realpath(ignore), self._project.main):
            return False
        _ignore(ignore, name, endings)
        return True

    def _hide_in_git(self, endings: tuple[bytes, ...]) -> bool:
        parts = self.wanted[len(self._project.main) + 1 :].split(os.sep)
        _ignore(os.path.join(self._project.git, "info", "exclude"), "/".join(parts), endings)
        # A tracked file, or a `!` line in a .gitignore, wins over that. Git is asked only if either may hold.
        folders = (os.path.join(self._project.main, *parts[:depth]) for depth in range(len(parts)))
        ignores = [read_bytes(os.path.join(folder, ".gitignore")) or b"" for folder in folders]
        doubts = (self._index_that_may_track(parts[-1]), [text for text in ignores if b"!" in text])
        if not any(doubts):
            return True
        cache, key = f"ignored-{self._project.key}-{os.path.basename(self.spare)}", (self.wanted, doubts)
        if (hidden := self._home.recall(cache, key)) is None:
            from sekisho import git

            answer = git.run(
                self._project.main, "check-ignore", "-q", "--", self.wanted, timeout=_GIT_SECONDS
            )
            hidden = answer.ok
            if answer.code in (0, 1):
                self._home.remember(cache, key, hidden)
        return bool(hidden)

    def _index_that_may_track(self, name: str) -> tuple[int, int] | None:
        """A plain index holds each tracked name as it is. A compressed, split or sparse one may not."""
        path = os.path.join(self._project.git, "index")
        if (version := stamp(path)) is None or version[1] > _MAX_INDEX_BYTES:
            return version
        index = read_bytes(path) or b""
        is_split = any(file.startswith("sharedindex.") for file in os.listdir(self._project.git))
        is_plain = index.startswith(_PLAIN_INDEXES) and not is_split and b"sdir\0\0\0\0" not in index[-4096:]
        return None if is_plain and os.fsencode(name) + b"\0" not in index else version


def stamp(path: str) -> tuple[int, int] | None:
    """Changes whenever the file does."""
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


def _ignore(ignore_file: str, name: str, endings: tuple[bytes, ...]) -> None:
    line = os.fsencode("/" + "".join(f"\\{c}" if c in "\\*?[ " else c for c in name))
    present = read_bytes(ignore_file) or b""
    if missing := [line + ending for ending in endings if line + ending not in present.splitlines()]:
        os.makedirs(os.path.dirname(ignore_file), exist_ok=True)
        with open(ignore_file, "ab") as file:
            file.write(b"\n" * (present[-1:] not in (b"", b"\n")) + b"\n".join(missing) + b"\n")
