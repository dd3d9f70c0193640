"""Keeps compiled regular expressions between hook processes, as Python keeps bytecode.

Importing `re` and compiling the gates' patterns takes several Python starts. The program that `re` compiles
is a plain list of numbers which its C engine accepts directly. Those calls are private to CPython, so the
cache belongs to one exact build, and whatever goes wrong with them falls back on `re.compile`.
"""

from __future__ import annotations

import _sre  # type: ignore[import-not-found]
import sys

from gates.pattern import compile_with_re

TYPE_CHECKING = False
if TYPE_CHECKING:
    import re

    from runner.home import Home

    # Flags, packed code, the number of groups, their numbers by name, and their names by number.
    Program = tuple[int, bytes, int, dict[str, int], tuple[str | None, ...]]

# Patterns that an upgrade or an edited rule left behind go when the cache is this full.
MAX_PROGRAMS = 1_500


class PatternCache:
    def __init__(self, home: Home, name: str) -> None:
        self._home = home
        self._name = f"patterns-{name}"
        self._programs: dict[str, Program] = home.recall(self._name, sys.version) or {}
        self._grown = False

    def compile(self, source: str) -> re.Pattern[str]:
        try:
            if source not in self._programs:
                self._programs[source] = _program(source)
                self._grown = True
            flags, packed, *groups = self._programs[source]
            code = memoryview(packed).cast("I").tolist()
            compiled: re.Pattern[str] = _sre.compile(source, flags, code, *groups)
        except Exception:
            return compile_with_re(source)
        return compiled

    def save(self) -> None:
        if self._grown:
            self._grown = False
            self._home.remember(
                self._name, sys.version, self._programs if len(self._programs) <= MAX_PROGRAMS else {}
            )


def _program(source: str) -> Program:
    """What `re._compiler.compile` passes to the engine."""
    from array import array
    from re import _compiler, _parser  # type: ignore[attr-defined]

    parsed = _parser.parse(source, 0)
    code = array("I", _compiler._code(parsed, 0)).tobytes()
    state = parsed.state
    names = {number: name for name, number in state.groupdict.items()}
    return (
        int(state.flags),
        code,
        state.groups - 1,
        state.groupdict,
        tuple(map(names.get, range(state.groups))),
    )
