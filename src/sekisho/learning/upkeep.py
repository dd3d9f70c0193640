"""Brings the candidates up to date, but loads none of their code while nothing has changed."""

from __future__ import annotations

import time

from sekisho.learning.corrections import DECISIONS_FILE, corrections_file
from sekisho.learning.private_file import stamp

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gates.base import Message
    from runner.home import Home
    from runner.setup import Setup
    from sekisho.learning.candidates.escalations import Escalation
    from sekisho.learning.candidates.queue import Queue

# Codex gives the end of a session one second in all.
SECONDS = 0.45


class Upkeep:
    def __init__(self, home: Home, setup: Setup) -> None:
        self._home = home
        self._setup = setup
        self._cache = f"untold-{setup.project.key}"
        # The folder of cases stands for the ledger: it changes with a gate's catch, not with every reply.
        self._sources = [stamp(path) for path in (*corrections_file(home, setup).to_read(), home.cases)]
        decisions, settings = stamp(setup.project.record(home, DECISIONS_FILE)), setup.settings
        shaping = (settings.candidates_file, settings.client, settings.lang)
        self._key = (self._sources, decisions, shaping, setup.approved.rows)

    def catch_up(self) -> list[Escalation]:
        """Returns what the user has not been told."""
        if not any(self._sources):
            return []
        untold: list[Escalation] | None = self._home.recall(self._cache, self._key)
        if untold is not None:
            return untold
        deadline = time.monotonic() + SECONDS
        from sekisho.learning.candidates.queue import Queue

        queue = Queue(self._home, self._setup, deadline)
        untold = publish(self._home, self._setup, queue)
        if not queue.reader.complete:
            return []
        self._home.remember(self._cache, self._key, untold)
        return untold

    def news(self) -> list[Message]:
        """Catch up, and return the lines for the user. From now on they count as told."""
        if not (untold := self.catch_up()):
            return []
        from sekisho.learning.candidates import escalations

        lines = escalations.tell(self._home, self._setup.project, untold)
        self._home.remember(self._cache, self._key, [])
        return lines


def publish(home: Home, setup: Setup, queue: Queue) -> list[Escalation]:
    """Write the candidates file, and return what the user has not been told."""
    from sekisho.learning.candidates import escalations, summary

    summary.write(home, setup, queue)
    return escalations.untold(home, setup.project, queue)
