"""Why a change to the rules cannot be made."""

from gates.base import Message
from sekisho.errors import CommandError


class Refusal(CommandError):
    def __init__(self, *reasons: Message) -> None:
        super().__init__(
            "\n".join(reason.ja for reason in reasons), "\n".join(reason.en for reason in reasons)
        )
