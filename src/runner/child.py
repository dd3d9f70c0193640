"""Runs a program that may hang, flood its output, or leave children behind that keep its pipes open."""

from __future__ import annotations

import contextlib
import os
import subprocess
import sys
import threading
import time

from gates.base import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence
    from typing import IO

MAX_OUTPUT_BYTES = 1 << 20
_LAST_WORDS_SECONDS = 0.3


class Ended(Record):
    __slots__ = ("code", "out", "err")

    def __init__(self, code: int, out: bytes = b"", err: bytes = b"") -> None:
        self.code = code
        self.out = out
        self.err = err


def run(
    argv: Sequence[str], stdin: bytes, seconds: float, environ: Mapping[str, str], folder: str | None = None
) -> Ended:
    """Raises OSError when it cannot start, and TimeoutError once it has been stopped for overrunning."""
    pipe = subprocess.PIPE
    group = None if sys.platform == "win32" else 0
    child = subprocess.Popen(
        argv, bufsize=0, stdin=pipe, stdout=pipe, stderr=pipe, env=environ, cwd=folder, process_group=group
    )
    out, err = bytearray(), bytearray()
    threading.Thread(target=_feed, args=(child.stdin, stdin), daemon=True).start()
    readers = [
        threading.Thread(target=_collect, args=arguments, daemon=True)
        for arguments in ((child.stdout, out), (child.stderr, err))
    ]
    for reader in readers:
        reader.start()
    try:
        code = child.wait(seconds)
    except subprocess.TimeoutExpired:
        _kill_with_children(child)
        raise TimeoutError(f"still running after {seconds:g} s") from None
    give_up = time.monotonic() + _LAST_WORDS_SECONDS
    for reader in readers:
        reader.join(give_up - time.monotonic())
    return Ended(code, bytes(out), bytes(err))


def _feed(pipe: IO[bytes], data: bytes) -> None:
    rest = memoryview(data)
    with contextlib.suppress(OSError), pipe:
        while rest:
            rest = rest[pipe.write(rest) :]


def _collect(pipe: IO[bytes], kept: bytearray) -> None:
    with pipe:
        while chunk := pipe.read(1 << 16):
            kept += chunk[: MAX_OUTPUT_BYTES - len(kept)]


def _kill_with_children(child: subprocess.Popen[bytes]) -> None:
    with contextlib.suppress(OSError, subprocess.TimeoutExpired):
        if sys.platform == "win32":  # pragma: no cover - run by `nox -s windows`
            command = ["taskkill", "/pid", str(child.pid), "/t", "/f"]
            subprocess.run(command, capture_output=True, timeout=2, check=False)
        else:
            os.killpg(child.pid, 9)
    child.kill()
    child.wait()
