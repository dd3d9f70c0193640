"""One run of the hook: what every step of it may use."""

from __future__ import annotations

import time

from runner import hosts, jsonio
from runner.event import SIGNATURE, Answer
from runner.ledger import Ledger
from runner.session import Session
from runner.setup import load_setup
from runner.storage import moment, read_bytes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from gates.base import Message
    from runner.event import Event
    from runner.home import Home


class Deadline:
    """When the hook gives up and exits. A step that the owner gave more time moves `at`."""

    SECONDS = 4.0

    def __init__(self) -> None:
        self.at = time.monotonic() + self.SECONDS

    @property
    def remaining(self) -> float:
        return self.at - time.monotonic()


class Call:
    """`stdin` is the client's input as it came; `only` holds the gate ids named on the command line."""

    def __init__(
        self,
        home: Home,
        host_name: str,
        event: Event,
        *,
        stdin: bytes,
        only: Sequence[str],
        deadline: Deadline,
    ) -> None:
        self.home = home
        self.host_name = host_name
        self.host = hosts.load(host_name)
        self.event = event
        self.stdin = stdin
        self.only = only
        self.deadline = deadline
        self.setup = load_setup(home, event.folder)
        self.settings = self.setup.settings
        self.session = Session(home, event.session_id or event.transcript)
        self.paused_until = paused_until(home)
        writer = (host_name, self.session.id, self.setup.project.key)
        self.ledger = Ledger(home, home.ledger, *writer)
        self.prompt_ledger = Ledger(home, home.prompt_ledger, *writer)
        self.error_log = Ledger(home, home.error_log, *writer)

    def tell(self, notice: Message) -> Answer:
        """One line for the user."""
        return Answer(notice=f"{SIGNATURE} {notice[self.settings.lang]}")

    def tell_once(self, notice: Message, topic: str = "") -> Answer:
        """The same, unless this session has heard it, or of its `topic`."""
        return self.tell(notice) if self.session.is_news(topic or notice.en) else Answer()


def paused_until(home: Home) -> float:
    """When the owner's pause ends, or 0 when there is none."""
    try:
        until = moment((jsonio.parse_object(read_bytes(home.pause) or b"") or {}).get("until"))
    except OSError:
        return 0
    return until if until > time.time() else 0
