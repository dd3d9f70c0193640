"""Regular expressions that cost nothing until they are used."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    import re
    from collections.abc import Callable, Iterator


def compile_with_re(source: str) -> re.Pattern[str]:
    import re

    return re.compile(source)


class Pattern:
    """Alternatives joined by `|`, compiled on first use.

    The hook swaps `compiler` for one that remembers its work between processes, and so never imports `re`.
    A backslash in the replacement given to `sub` would import it after all: pass a function instead.
    """

    __slots__ = ("source", "_compiled")
    compiler: Callable[[str], re.Pattern[str]] = compile_with_re

    def __init__(self, *alternatives: str) -> None:
        self.source = "|".join(alternatives)
        self._compiled: re.Pattern[str] | None = None

    @property
    def compiled(self) -> re.Pattern[str]:
        if self._compiled is None:
            self._compiled = Pattern.compiler(self.source)
        return self._compiled

    def search(self, text: str, start: int = 0) -> re.Match[str] | None:
        return self.compiled.search(text, start)

    def match(self, text: str, start: int = 0) -> re.Match[str] | None:
        return self.compiled.match(text, start)

    def fullmatch(self, text: str) -> re.Match[str] | None:
        return self.compiled.fullmatch(text)

    def finditer(self, text: str) -> Iterator[re.Match[str]]:
        return self.compiled.finditer(text)

    def findall(self, text: str) -> list[str]:
        return self.compiled.findall(text)

    def split(self, text: str) -> list[str]:
        return self.compiled.split(text)

    def sub(self, replacement: str | Callable[[re.Match[str]], str], text: str) -> str:
        return self.compiled.sub(replacement, text)
