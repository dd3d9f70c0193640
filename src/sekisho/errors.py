"""How a command says that it could not run."""

from gates.base import Message


class CommandError(Exception):
    """Ends the command with exit code 2. The words name the file, the place and the fix."""

    def __init__(self, ja: str, en: str) -> None:
        super().__init__(ja, en)
        self.message = Message(ja, en)

    def __str__(self) -> str:
        return self.message.en
