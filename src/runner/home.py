"""The owner-only folder in which sekisho keeps its settings and records."""

from __future__ import annotations

import marshal
import os
import sys
import zlib

from runner.storage import Lock, append_row, read_bytes, write_atomically

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from runner.jsonio import Json


class Home:
    def __init__(self, path: str = "") -> None:
        self.path = os.path.abspath(
            os.path.expanduser(path or os.environ.get("SEKISHO_HOME") or "~/.sekisho")
        )
        self.config = self.file("config.toml")
        self.ledger = self.file("ledger.jsonl")
        self.prompt_ledger = self.file("prompts.jsonl")
        self.error_log = self.file("errors.jsonl")
        self.pause = self.file("pause.json")
        self.cases = self.file("cases")
        self.sessions = self.file("sessions")
        self.lock = Lock(self.file("lock"))

    def file(self, *names: str) -> str:
        return os.path.join(self.path, *names)

    def append(self, path: str, row: Json) -> None:
        try:
            with self.lock:
                append_row(path, row)
        except TimeoutError:
            # A stuck process must not cost the row, and outside Windows an append is atomic anyway.
            append_row(path, row)

    def recall(self, name: str, key: object) -> Any:
        """What `remember` was last given under this name and key, or None. A damaged cache is a miss."""
        try:
            data = read_bytes(self._cache(name)) or b""
        except OSError:
            return None
        content = memoryview(data)[4:]
        if not content or data[:4] != zlib.crc32(content).to_bytes(4):
            return None
        remembered_key, value = marshal.loads(content)
        return value if remembered_key == key else None

    def remember(self, name: str, key: object, value: Any) -> None:
        """Cache plain data that is slow to work out. Losing it only costs time."""
        content = marshal.dumps((key, value))  # type: ignore[arg-type]
        try:
            write_atomically(self._cache(name), zlib.crc32(content).to_bytes(4) + content)
        except OSError:
            pass

    def _cache(self, name: str) -> str:
        # marshal's format belongs to one Python version.
        return self.file("cache", f"{name}.{sys.implementation.cache_tag}")


def file_name(text: str) -> str:
    """A name for `text` that is safe on every file system, and differs where the texts differ."""
    readable = "".join(c if c.isascii() and c.isalnum() else "-" for c in text[-48:])
    return f"{zlib.crc32(text.encode('utf-8', 'backslashreplace')):08x}-{readable}"
