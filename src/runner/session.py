"""What the hook remembers of one session, in a file of its own."""

from __future__ import annotations

import os

from runner import jsonio
from runner.cap import Spent
from runner.home import Home, file_name
from runner.storage import read_bytes, rows_backward, write_atomically

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from runner.jsonio import Json

_LISTS = ("blocked_turns", "told", "bounds")
_MAX_TOLD = 200
_REBUILD_BYTES = 1 << 22


class Session:
    """Inside `with session:` the state is locked against other processes, and saved on leaving.

    `bounds` names the patterns for which this turn's prompt was reshaped. `rebuilt` says that the file
    was damaged, and that the blocks were counted again from the ledger.
    """

    spent: Spent
    bounds: tuple[str, ...]
    _told: tuple[str, ...]

    def __init__(self, home: Home, id: str) -> None:
        self.id = id
        self.rebuilt = False
        self._home = home
        self._path = os.path.join(home.sessions, f"{file_name(id)}.json")
        self._load()

    def __enter__(self) -> Session:
        self._home.lock.__enter__()
        self._load()
        return self

    def __exit__(self, error_type: object, *_: object) -> None:
        try:
            if error_type is None and (state := self._state()) != self._saved:
                write_atomically(self._path, jsonio.dump(state))
        finally:
            self._home.lock.__exit__()

    def start_turn(self, bounds: Sequence[str]) -> None:
        """A human typed a prompt."""
        if self.bounds != tuple(bounds) or self.spent != self.spent.after_prompt():
            with self:
                self.bounds = tuple(bounds)
                self.spent = self.spent.after_prompt()

    def is_news(self, topic: str) -> bool:
        """True the first time in this session, and whenever that cannot be remembered."""
        key = file_name(topic)[:8]
        if key in self._told:
            return False
        try:
            with self:
                news = key not in self._told
                self._told = (*self._told[-_MAX_TOLD:], key)
        except OSError:
            return True
        return news

    def _state(self) -> Json:
        lists = zip(_LISTS, (self.spent.turns, self._told, self.bounds), strict=True)
        return {"v": 1, "blocks": self.spent.blocks} | {key: list(items) for key, items in lists}

    def _load(self) -> None:
        self.spent, self.bounds, self._told = Spent(), (), ()
        self._saved: Json | None = self._state()
        try:
            data = read_bytes(self._path)
        except OSError:
            data = b""
        if data is None:
            return
        self._saved = state = jsonio.parse_object(data)
        if state is not None and _is_whole(state):
            self.spent = Spent(state["blocks"], tuple(state["blocked_turns"]))
            self._told, self.bounds = tuple(state["told"]), tuple(state["bounds"])
            return
        self.rebuilt = True
        for row in rows_backward(self._home.ledger, _REBUILD_BYTES):
            if row.get("verdict") == "block" and row.get("sessionId") == self.id:
                self.spent = self.spent.after_block(str(row.get("turn", "")))


def _is_whole(state: Json) -> bool:
    return (
        type(state.get("blocks")) is int
        and state["blocks"] >= 0
        and all(
            isinstance(state.get(key), list) and all(isinstance(item, str) for item in state[key])
            for key in _LISTS
        )
    )
