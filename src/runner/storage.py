"""Files that survive concurrent processes, crashes and Windows."""

from __future__ import annotations

import os
import sys
import time

from runner import jsonio

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from io import BufferedReader

    from runner.jsonio import Json

DAY = 86_400
PATIENCE_SECONDS = 1.5
_CHUNK = 1 << 16
_LAST_SECOND = 1 << 34
# Without O_NONBLOCK, opening a pipe that stands where a file should be would never return.
_PLAIN = getattr(os, "O_BINARY", 0) | getattr(os, "O_NONBLOCK", 0)


def timestamp(seconds: float | None = None) -> str:
    """ISO 8601 in UTC, to the millisecond, so that timestamps sort as text."""
    whole, milliseconds = divmod(int((time.time() if seconds is None else seconds) * 1000), 1000)
    return f"{time.strftime('%Y-%m-%dT%H:%M:%S', time.gmtime(whole))}.{milliseconds:03}Z"


def days_ago(days: float) -> str:
    """The timestamp at which a window of the last `days` opens."""
    return timestamp(time.time() - days * DAY)


def moment(stored: object) -> float:
    """A time that was stored as epoch seconds, or 0 for anything that a clock could not show."""
    return stored if isinstance(stored, int | float) and 0 < stored < _LAST_SECOND else 0


def read_bytes(path: str, limit: int = 1 << 24) -> bytes | None:
    """The file's content, or None when there is no such file."""
    try:
        with open_to_read(path) as file:
            size = os.fstat(file.fileno()).st_size
            if size > limit:
                raise OSError(f"{path} is larger than {limit:,} bytes")
            return file.read(size)
    except (FileNotFoundError, NotADirectoryError):
        return None


def rows_backward(path: str, limit: int = sys.maxsize) -> Iterator[Json]:
    """The whole rows among the last `limit` bytes of a JSON Lines file, newest first."""
    if not os.path.isfile(path):
        return
    with open_to_read(path) as file:
        end = file.seek(0, os.SEEK_END)
        floor, partial = max(end - limit, 0), b""
        while end > floor:
            start = file.seek(max(end - max(_CHUNK, len(partial)), floor))
            lines = (file.read(end - start) + partial).split(b"\n")
            partial, end = lines.pop(0) if start else b"", start
            yield from filter(None, map(jsonio.parse_object, reversed(lines)))


def append_row(path: str, row: Json) -> None:
    """Add one owner-only line. Hold the home's lock: appends are not atomic on Windows."""
    with open(_open_private(path, os.O_RDWR | os.O_APPEND), "r+b") as file:
        size = file.seek(0, os.SEEK_END)
        file.seek(max(size - 1, 0))
        torn = file.read(1) not in (b"", b"\n")
        file.write(b"\n" * torn + jsonio.dump(row) + b"\n")


def write_atomically(
    path: str, data: bytes | Iterable[bytes], mode: int = 0o600, *, durable: bool = False
) -> None:
    """Replace the file whole or not at all. `durable` waits for the disk, for what cannot be rebuilt."""
    draft = f"{path}.{os.urandom(4).hex()}.tmp"
    try:
        with open(_open_private(draft, os.O_WRONLY | os.O_EXCL), "wb") as file:
            file.writelines([data] if isinstance(data, bytes) else data)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        os.chmod(draft, mode)
        # Windows refuses to replace a file while a reader or a virus scanner has it open.
        _persist(lambda: os.replace(draft, path), patient=sys.platform == "win32")
    except BaseException:
        if os.path.exists(draft):
            os.unlink(draft)
        raise


class Lock:
    """Excludes other processes, and is freed if its holder dies. It may be entered again while held."""

    def __init__(self, path: str) -> None:
        self._path = path
        self._depth = 0

    def __enter__(self) -> None:
        if not self._depth:
            descriptor = _open_private(self._path, os.O_RDWR)
            try:
                _persist(lambda: _set_lock(descriptor, held=True), patient=True)
            except OSError as error:
                os.close(descriptor)
                raise TimeoutError(f"another process holds {self._path}") from error
            self._descriptor = descriptor
        self._depth += 1

    def __exit__(self, *_: object) -> None:
        self._depth -= 1
        if not self._depth:
            _set_lock(self._descriptor, held=False)
            os.close(self._descriptor)


def _set_lock(descriptor: int, *, held: bool) -> None:
    if sys.platform == "win32":  # pragma: no cover - run by `nox -s windows`
        import msvcrt

        try:
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK if held else msvcrt.LK_UNLCK, 1)
        except OSError as error:  # the errno for a lock that is taken depends on the C runtime
            raise BlockingIOError(*error.args) from error
    else:
        import fcntl

        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB if held else fcntl.LOCK_UN)


def _persist(attempt: Callable[[], None], *, patient: bool) -> None:
    give_up = time.monotonic() + PATIENCE_SECONDS * patient
    while True:
        try:
            return attempt()
        except (BlockingIOError, PermissionError):
            if time.monotonic() >= give_up:
                raise
            time.sleep(0.003)


def open_to_read(path: str) -> BufferedReader:
    return open(path, "rb", opener=lambda name, flags: os.open(name, flags | _PLAIN))


def _open_private(path: str, flags: int) -> int:
    flags |= os.O_CREAT | _PLAIN
    try:
        return os.open(path, flags, 0o600)
    except FileNotFoundError:
        _make_private_folder(os.path.dirname(os.path.abspath(path)))
        return os.open(path, flags, 0o600)


def _make_private_folder(path: str) -> None:
    # os.makedirs gives the mode to the last folder alone.
    parent = os.path.dirname(path)
    if parent != path and not os.path.exists(parent):
        _make_private_folder(parent)
    os.makedirs(path, 0o700, exist_ok=True)
