"""JSON through the C half of the standard module: importing `json` itself takes 0.7 of a Python start."""

from __future__ import annotations

from _json import encode_basestring, encode_basestring_ascii, make_scanner

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Json = dict[str, Any]


class _Options:
    strict = False
    parse_int = int
    parse_float = parse_constant = float

    def __getattr__(self, hook: str) -> None:
        """Every hook is off, also one that a later Python adds, as 3.15 did with `array_hook`."""


_scan = make_scanner(_Options())  # type: ignore[arg-type]


def parse_object(data: bytes) -> Json | None:
    """The JSON object in UTF-8 `data`, or None when it holds anything else."""
    text = data.decode("utf-8", "replace").strip("\ufeff \t\r\n")
    try:
        value, end = _scan(text, 0)
    # SystemError is how the scanner reports bad syntax before Python 3.12 when `json` is not loaded.
    except (StopIteration, ValueError, RecursionError, SystemError):
        return None
    return value if end == len(text) and isinstance(value, dict) else None


def dump(value: object, *, ascii_only: bool = False) -> bytes:
    """`value` on one line. A lone surrogate, which UTF-8 cannot hold, becomes its JSON escape."""
    text = _encode(value, encode_basestring_ascii if ascii_only else encode_basestring)
    return text.encode("utf-8", "backslashreplace")


def _encode(value: object, quote: Callable[[str], str]) -> str:
    if isinstance(value, str):
        return quote(value)
    if isinstance(value, dict):
        return "{" + ",".join(f"{quote(key)}:{_encode(item, quote)}" for key, item in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ",".join(_encode(item, quote) for item in value) + "]"
    if isinstance(value, int | float):
        return repr(value).lower()
    if value is None:
        return "null"
    raise TypeError(f"{type(value).__name__} is not JSON")
