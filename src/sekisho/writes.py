"""Changes several files together: each is backed up, replaced whole and read back, or none is changed."""

from __future__ import annotations

import contextlib
import difflib
import glob
import os
import stat
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from gates.base import Message
from runner.home import file_name
from runner.redact import redact
from runner.storage import read_bytes, timestamp, write_atomically
from sekisho.errors import CommandError

if TYPE_CHECKING:
    from collections.abc import Sequence

    from runner.home import Home

MAX_FILE_BYTES = 1 << 24
BACKUPS_PER_FILE = 10

_TOO_LARGE = Message(
    "{file} が上限の {limit} MiB に収まりません。小さくしてから、もう一度実行してください。",
    "{file} does not fit the limit of {limit} MiB. Make it smaller, then run this again.",
)


@dataclass(frozen=True)
class Change:
    """A file's content before and after; None where there is no file. Sekisho's own record is not `shown`."""

    path: Path
    old: bytes | None
    new: bytes | None
    encoding: str = "utf-8"
    shown: bool = True

    def __bool__(self) -> bool:
        return self.old != self.new

    def diff(self) -> list[str]:
        """Settings often hold keys, and a diff is often pasted, so secrets are masked."""
        old, new = ((data or b"").decode(self.encoding, "replace") for data in (self.old, self.new))
        lines = difflib.unified_diff(
            old.splitlines(), new.splitlines(), str(self.path), str(self.path), lineterm=""
        )
        return redact("\n".join(lines)).replace("\ufeff", "").splitlines()


class Original:
    """A file as it was read. What is over `limit` bytes is neither read nor written."""

    def __init__(self, path: Path, limit: int = MAX_FILE_BYTES) -> None:
        self.path = path
        self.data = content_of(path, limit)
        self._limit = limit

    def unchanged(self) -> Change:
        return Change(self.path, self.data, self.data)

    def changed_to(self, data: bytes | None, encoding: str = "utf-8", *, shown: bool = True) -> Change:
        """None deletes the file."""
        if len(data or b"") > self._limit:
            raise CommandError.of(_TOO_LARGE.format(file=self.path, limit=self._limit >> 20))
        return Change(self.path, self.data, data, encoding, shown)


def content_of(path: Path, limit: int = MAX_FILE_BYTES) -> bytes | None:
    try:
        if os.path.isfile(path) and path.stat().st_size > limit:
            raise CommandError.of(_TOO_LARGE.format(file=path, limit=limit >> 20))
        return read_bytes(str(path), limit)
    except OSError as error:
        raise CommandError(f"{path} を読めません: {error}", f"{path} cannot be read: {error}") from error


def apply(home: Home, changes: Sequence[Change]) -> dict[Path, Path]:
    """Write in the order given. Returns the backup of each file that had content."""
    changes = [change for change in changes if change]
    for change in changes:
        _check(change)
    backups = {change.path: _back_up(home, change.path, change.old) for change in changes if change.old}
    for done, change in enumerate(changes):
        try:
            _check(change)
            _write(change.path, change.new)
        except BaseException as error:
            # A file that another program changed meanwhile is that program's, and stays.
            for earlier in reversed(changes[: done + (not isinstance(error, CommandError))]):
                if content_of(earlier.path) != earlier.old:
                    _write(earlier.path, earlier.old)
            if not isinstance(error, OSError):
                raise
            raise CommandError(
                f"{change.path} に書き込めないため、何も変更していません: {error}",
                f"{change.path} cannot be written, so nothing was changed: {error}",
            ) from error
    return backups


def _check(change: Change) -> None:
    if content_of(change.path) != change.old:
        raise CommandError(
            f"{change.path} が別のプログラムに書き換えられたため、何も変更していません。"
            "もう一度実行してください。",
            f"Another program has just changed {change.path}, so nothing was changed. Run the command again.",
        )
    if change.old is not None and not os.access(change.path, os.W_OK):
        raise CommandError(
            f"{change.path} は読み取り専用です。書き込めるようにしてから、もう一度実行してください。",
            f"{change.path} is read-only. Make it writable, then run this again.",
        )


def _write(path: Path, data: bytes | None) -> None:
    # Replacing a link's target, and not the link, keeps a dotfiles checkout in charge.
    target = Path(os.path.realpath(path))
    if data is None:
        target.unlink()
        return
    before = target.stat() if target.exists() else None
    if before and before.st_nlink > 1:
        # Replacing would leave the file's other names with the old content.
        # Cutting comes last, so that on a full disk the old content still has its room to go back to.
        with target.open("r+b") as file:
            file.write(data)
            file.truncate()
    else:
        write_atomically(str(target), data, stat.S_IMODE(before.st_mode) if before else 0o600, durable=True)
    if before and hasattr(os, "chown"):
        with contextlib.suppress(PermissionError):
            os.chown(target, before.st_uid, before.st_gid)
    if path.read_bytes() != data:
        raise OSError("what was read back differs from what was written")


def _back_up(home: Home, path: Path, data: bytes) -> Path:
    """In sekisho's private folder: beside the file, a copy of its keys could end up in a commit."""
    folder, prefix = Path(home.file("backups")), file_name(str(path))
    backup = folder / f"{prefix}.{timestamp().replace(':', '')}.bak"
    write_atomically(str(backup), data, durable=True)
    # The oldest is the file as it was before sekisho, and always stays.
    for stale in sorted(folder.glob(f"{glob.escape(prefix)}.*.bak"))[1 : 1 - BACKUPS_PER_FILE]:
        stale.unlink()
    return backup
