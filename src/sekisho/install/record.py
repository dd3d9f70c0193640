"""What the hook may know of the installations. `state` writes the file and gives it types."""

from __future__ import annotations

from runner import jsonio
from runner.storage import moment, read_bytes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from runner.home import Home
    from runner.jsonio import Json


def record_path(home: Home) -> str:
    return home.file("installs.json")


def read_record(home: Home) -> Json:
    return jsonio.parse_object(read_bytes(record_path(home)) or b"") or {}


def first_installed(home: Home) -> float:
    """When `install` first ran, in epoch seconds, or 0. Uninstalling does not reset it."""
    return moment(read_record(home).get("first"))
