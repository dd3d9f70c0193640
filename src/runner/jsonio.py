"""JSON through the C half of the standard module: importing `json` itself takes 0.7 of a Python start."""

from __future__ import annotations

from _json import encode_basestring, encode_basestring_ascii, make_encoder, make_scanner

TYPE_CHECKING = False
if TYPE_CHECKING:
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
    quote = encode_basestring_ascii if ascii_only else encode_basestring
    encode = make_encoder(None, _refuse, quote, None, ":", ",", False, False, True)
    return "".join(encode(value, 0)).encode("utf-8", "backslashreplace")


def _refuse(value: object) -> None:
    raise TypeError(f"{type(value).__name__} is not JSON")
