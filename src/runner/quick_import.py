"""A short cut to the hook's own modules.

A reply needs some eighty of them, and Python's general machinery costs more for each than running it. Their
place is known, so this runs their bytecode directly. Unless that is current, Python's own way applies.
"""

from __future__ import annotations

import builtins
import marshal
import os
import sys
from importlib.machinery import ModuleSpec
from importlib.util import MAGIC_NUMBER
from types import ModuleType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_BYTECODE = f".{sys.implementation.cache_tag}.pyc"
_READING = os.O_RDONLY | getattr(os, "O_BINARY", 0)
_MAX_BYTES = 1 << 16


def use_for(*packages: str) -> None:
    """From now on, for each `import` of a module in these packages."""
    usual, prefixes = builtins.__import__, tuple(f"{package}." for package in packages)

    def quick(name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0) -> Any:
        if name not in sys.modules and name.startswith(prefixes):
            _load(name)
        if fromlist and f"{name}.".startswith(prefixes):
            present = vars(sys.modules[name]) if name in sys.modules else ()
            for member in fromlist:
                if member not in present:  # from runner import jsonio
                    _load(f"{name}.{member}")
        return usual(name, globals, locals, fromlist, level)

    builtins.__import__ = quick


def _load(name: str) -> None:
    parent, _, member = name.rpartition(".")
    if parent not in sys.modules:
        __import__(parent)
    package = sys.modules[parent]
    if name in sys.modules or not hasattr(package, "__path__"):
        return
    module, folder, stem = ModuleType(name), package.__path__[0], member
    if not (bytecode := _current_bytecode(folder, stem)):
        folder, stem = f"{folder}{os.sep}{stem}", "__init__"
        module.__path__ = [folder]
        if not (bytecode := _current_bytecode(folder, stem)):
            return
    module.__file__ = f"{folder}{os.sep}{stem}.py"
    module.__spec__ = ModuleSpec(name, None, origin=module.__file__)
    sys.modules[name] = module
    try:
        exec(marshal.loads(bytecode), vars(module))
    except BaseException:
        del sys.modules[name]
        raise
    setattr(package, member, module)


def _current_bytecode(folder: str, stem: str) -> bytes:
    """Nothing, unless its header says that it was compiled from this version of the source (PEP 552)."""
    try:
        source = os.stat(f"{folder}{os.sep}{stem}.py")
        file = os.open(f"{folder}{os.sep}__pycache__{os.sep}{stem}{_BYTECODE}", _READING)
        try:
            data = os.read(file, _MAX_BYTES)
        finally:
            os.close(file)
    except OSError:
        return b""
    flags, time = 0, int(source.st_mtime) & 0xFFFFFFFF
    header = MAGIC_NUMBER + (flags | time << 32 | source.st_size << 64).to_bytes(12, "little")
    return data[len(header) :] if data.startswith(header) and len(data) < _MAX_BYTES else b""
