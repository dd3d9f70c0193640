"""Spares the built-in gates from judging the same words twice: they are pure, and would say the same.

Forks repeat whole conversations, people repeat prompts, and a comparison judges each turn under two setups.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from gates.base import remembered
from gates.turn import Tool, Turn
from runner.decide import Judgement
from runner.panel import Panel

if TYPE_CHECKING:
    from gates.base import Mode


def judge_recalling(panels: Mapping[tuple[str, Mode], Panel], turn: Turn) -> Judgement:
    """Each panel holds one built-in gate, and is keyed by its id and mode."""
    words = _words(turn.reply, turn.prompt, (), turn.whole, turn.plan_mode, turn.waiting, turn.bounds)
    total = Judgement()
    for key, panel in panels.items():
        if (judgement := words.judgements.get(key)) is None:
            words.tools = turn.tools
            judgement = panel.judge(words)
            # The same words after other tool calls may deserve another verdict.
            if not words.tools_were_read:
                words.judgements[key] = judgement
            words.tools = ()
        if judgement.hits or judgement.failures:
            total += judgement
    return total


class _Words(Turn):
    """A turn that borrows its tool calls, and notices when a gate reads them."""

    judgements: dict[tuple[str, Mode], Judgement]

    @property
    def tools(self) -> Sequence[Tool]:
        self.tools_were_read = True
        return self._tools

    @tools.setter
    def tools(self, tools: Sequence[Tool]) -> None:
        self._tools, self.tools_were_read = tools, False


@remembered
def _words(*fields: Any) -> _Words:
    words = _Words(*fields)
    words.judgements = {}
    return words
