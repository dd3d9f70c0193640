"""The owner's word on a block: right or wrong. The newest mark of each holds."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import Literal

from runner.home import Home
from runner.storage import rows_backward, timestamp
from sekisho.harness.audit.blocks import Block
from sekisho.harness.audit.unreviewed import MARKS_FILE

Mark = Literal["right", "wrong"]


class Marks:
    """The marks in `home`, over any that lie beside `ledgers`: a colleague's folder brings its own."""

    def __init__(self, home: Home, ledgers: Iterable[Path] = ()) -> None:
        self._home = home
        self._marks: dict[tuple[str, str], Mark | None] = {}
        for folder in dict.fromkeys([Path(home.path), *(ledger.absolute().parent for ledger in ledgers)]):
            for row in rows_backward(str(folder / MARKS_FILE)):
                if (mark := row.get("mark", "")) in ("right", "wrong", None):
                    self._marks.setdefault((str(row.get("id")), str(row.get("gate"))), mark)

    def of(self, block: Block) -> Mark | None:
        return self._marks.get((block.id, block.gate))

    def set(self, block: Block, mark: Mark | None) -> None:
        """None takes a mark back."""
        row = {"v": 1, "ts": timestamp(), "id": block.id, "gate": block.gate, "mark": mark}
        self._home.append(self._home.file(MARKS_FILE), row)
        self._marks[block.id, block.gate] = mark
