"""What a gate sees: one prompt, the tool calls that followed, and the final reply."""

from __future__ import annotations

from gates.base import Record
from gates.text import Sentence, language_of, sentences

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Literal

    from gates.base import Lang

    # "agent" is work out of sight (a subagent, a skill); "poll" reads the output of an earlier call.
    ToolKind = Literal["shell", "edit", "read", "agent", "poll", "ask", "plan", "other"]


class Tool(Record):
    """One call. `input` is its command or path; `denied` means that the user or a sandbox refused it."""

    __slots__ = ("kind", "input", "output_tail", "is_error", "denied", "name")

    def __init__(
        self,
        kind: ToolKind,
        input: str = "",
        output_tail: str = "",
        is_error: bool = False,
        denied: bool = False,
        name: str = "",
    ) -> None:
        self.kind = kind
        self.input = input
        self.output_tail = output_tail
        self.is_error = is_error
        self.denied = denied
        self.name = name


class Turn(Record):
    """A turn of the conversation.

    `whole` is false when the prompt or some tool calls could not be read. `waiting` is true while a
    background task runs. `bounds` names the patterns (P-1 to P-5) for which the prompt was reshaped.
    `tools` may be parsed on demand, from the end, so `reversed(turn.tools)` is the cheap way through it.
    """

    __slots__ = (
        "reply",
        "prompt",
        "tools",
        "whole",
        "plan_mode",
        "waiting",
        "bounds",
        "_sentences",
        "_request",
    )

    def __init__(
        self,
        reply: str,
        prompt: str = "",
        tools: Sequence[Tool] = (),
        whole: bool = True,
        plan_mode: bool = False,
        waiting: bool = False,
        bounds: tuple[str, ...] = (),
    ) -> None:
        self.reply = reply
        self.prompt = prompt
        self.tools = tools
        self.whole = whole
        self.plan_mode = plan_mode
        self.waiting = waiting
        self.bounds = bounds
        self._sentences: tuple[Sentence, ...] | None = None
        self._request: tuple[Sentence, ...] | None = None

    @property
    def sentences(self) -> tuple[Sentence, ...]:
        """The reply's prose, split once for all gates."""
        if self._sentences is None:
            self._sentences = sentences(self.reply)
        return self._sentences

    @property
    def request(self) -> tuple[Sentence, ...]:
        """The prompt's prose."""
        if self._request is None:
            self._request = sentences(self.prompt)
        return self._request

    @property
    def lang(self) -> Lang:
        return language_of(self.sentences)
