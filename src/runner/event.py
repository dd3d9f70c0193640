"""A hook event and its answer, in terms that are the same for every client."""

from __future__ import annotations

from gates.base import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Literal

    EventKind = Literal["stop", "prompt", "session-start", "session-end"]

# Opens all that sekisho says, so that its own words are known when a client sends them back as a prompt.
SIGNATURE = "[sekisho]"


class Event(Record):
    """What the client said. A field that it left out or garbled has its default.

    `folder` is the project's folder where the client names one, else the working directory. `rewriting` is
    the client's `stop_hook_active`. `draft_shown` says that the user keeps seeing a reply that is sent back.
    `by_machine` marks a prompt that no human typed. `source` is why a session started.
    """

    __slots__ = (
        "session_id", "turn_id", "folder", "transcript", "prompt", "reply",
        "rewriting", "plan_mode", "waiting", "draft_shown", "by_machine", "source",
    )  # fmt: skip

    def __init__(
        self,
        session_id: str = "",
        turn_id: str = "",
        folder: str = "",
        transcript: str = "",
        prompt: str = "",
        reply: str = "",
        rewriting: bool = False,
        plan_mode: bool = False,
        waiting: bool = False,
        draft_shown: bool = True,
        by_machine: bool = False,
        source: str = "",
    ) -> None:
        self.session_id = session_id
        self.turn_id = turn_id
        self.folder = folder
        self.transcript = transcript
        self.prompt = prompt
        self.reply = reply
        self.rewriting = rewriting
        self.plan_mode = plan_mode
        self.waiting = waiting
        self.draft_shown = draft_shown
        self.by_machine = by_machine
        self.source = source


class Answer(Record):
    """What goes back: a `block` reason, `context` for the model, a `notice` for the user. Answers add up."""

    __slots__ = ("block", "context", "notice")

    def __init__(self, block: str = "", context: str = "", notice: str = "") -> None:
        self.block = block
        self.context = context
        self.notice = notice

    def __add__(self, other: Answer) -> Answer:
        return Answer(
            self.block or other.block,
            "\n\n".join(filter(None, (self.context, other.context))),
            "\n".join(filter(None, (self.notice, other.notice))),
        )
