"""A short cut to the hook's own modules.

A reply needs some sixty of them, and Python's general search for each costs more than running it. Their
place is known, so this reads their bytecode directly. Unless that is current, Python's own way applies.
"""

from __future__ import annotations

import marshal
import os
import sys
from importlib.machinery import ModuleSpec
from importlib.util import MAGIC_NUMBER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from types import ModuleType


class CompiledModules:
    """A finder for `sys.meta_path`, and the loader of what it finds."""

    def __init__(self, *packages: str) -> None:
        self._prefixes = tuple(f"{package}." for package in packages)

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        if not path or not name.startswith(self._prefixes):
            return None
        folder, stem = path[0] + os.sep, name.rpartition(".")[2]
        source, compiled = (
            f"{folder}{stem}.py",
            f"{folder}__pycache__{os.sep}{stem}.{sys.implementation.cache_tag}.pyc",
        )
        try:
            header = _header_for(os.stat(source))
            with open(compiled, "rb", buffering=0) as file:
                data = file.read()
        except OSError:
            return None
        if not data.startswith(header):
            return None
        spec = ModuleSpec(name, self, origin=source, loader_state=data[len(header) :])  # type: ignore[arg-type]
        spec.has_location, spec.cached = True, compiled
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        """The usual kind."""

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__
        bytecode, module.__spec__.loader_state = module.__spec__.loader_state, None
        exec(marshal.loads(bytecode), vars(module))


def _header_for(source: os.stat_result) -> bytes:
    """How bytecode starts when it was compiled from this version of the source (PEP 552)."""
    flags, time, size = 0, int(source.st_mtime) & 0xFFFFFFFF, source.st_size
    return MAGIC_NUMBER + (flags | time << 32 | size << 64).to_bytes(12, "little")
