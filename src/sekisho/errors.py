"""How a command says that it could not run."""

from __future__ import annotations

from gates.base import Message


class CommandError(Exception):
    """Ends the command with exit code 2. The words name the file, the place and the fix."""

    def __init__(self, ja: str, en: str) -> None:
        super().__init__(ja, en)
        self.message = Message(ja, en)

    @classmethod
    def of(cls, *messages: Message) -> CommandError:
        return cls("\n".join(m.ja for m in messages), "\n".join(m.en for m in messages))

    def __str__(self) -> str:
        return self.message.en
