"""Something wrong with an installation, and its fix."""

from __future__ import annotations

from dataclasses import dataclass

from gates.base import Message

_NAMED_ALREADY = Message("", "")


@dataclass(frozen=True)
class Problem:
    """A `fault` keeps sekisho from working. The rest is other software's, or waits for the owner."""

    code: str
    what: Message
    fix: Message = _NAMED_ALREADY
    fault: bool = False

    def format(self, **values: object) -> Problem:
        return Problem(self.code, self.what.format(**values), self.fix.format(**values), self.fault)


SWITCHED_OFF = Problem(
    "switched-off",
    Message("{file} の {key} により、フックが止められています。", "{key} in {file} switches the hooks off."),
    Message("その設定を削除してください。", "Remove that setting."),
    fault=True,
)
