"""Blocks as private cases: labelled by the owner's marks, owner-only, and kept out of git."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from gates.registry import GATES
from runner import jsonio
from runner.home import Home
from runner.hosts.common import usable_path
from runner.ledger import case_path
from runner.storage import read_bytes, write_atomically
from sekisho import git
from sekisho.errors import CommandError
from sekisho.harness.audit.blocks import Block, by_row
from sekisho.harness.audit.marks import Mark, Marks
from sekisho.harness.audit.suspects import is_handoff, looks_false
from sekisho.harness.suite.cases import is_case

if TYPE_CHECKING:
    from runner.jsonio import Json

MARKED_FILE = "marked.jsonl"
_MAX_CASE_BYTES = 1 << 26


def marked_cases(home: Home) -> Path:
    return Path(home.file(MARKED_FILE))


def successor(block: Block) -> str:
    """The gate that answers for this block today, or "" when none took over from an older one."""
    if not block.older or block.gate in GATES:
        return block.gate
    if is_handoff(block.gate):
        return "handoff"
    if block.gate == "stop-gate":
        return "unfinished" if "remaining-todo" in block.form else "needless-question"
    return "needless-question" if block.gate.startswith("self-check") else ""


def is_provable(block: Block, *, whole: bool) -> bool:
    """Whether what remains of a right block is enough to demand that it fire again."""
    if whole or not successor(block):
        return bool(successor(block))
    needs_more = successor(block) in ("unverified-claim", "fake-synthesis", "failure-report")
    return not needs_more and (not block.cut or (is_handoff(block.gate) and not looks_false(block)))


class PrivateCases:
    def __init__(self, home: Home, marks: Marks) -> None:
        self.file = marked_cases(home)
        self._home = home
        self._marks = marks
        self._marked = _lines_by_id(self.file)

    def turn_of(self, block: Block) -> Json | None:
        """The turn as the hook kept it or, once that has expired, as a mark kept it."""
        if block.older:
            return None
        kept = read_bytes(usable_path(case_path(Home(str(block.ledger.parent)), block.id)), _MAX_CASE_BYTES)
        for stored in map(jsonio.parse_object, filter(None, (kept, self._marked.get(block.id)))):
            if stored and is_case(stored) and not stored.get("excerpt_only"):
                return stored
        return None

    def case_of(self, row: Sequence[Block]) -> Json | None:
        """A ledger row as a case, or None when none of its text remains. It is scored as far as marked."""
        first = row[0]
        stored = self.turn_of(first)
        excerpts = "\n".join(dict.fromkeys(filter(None, (block.excerpt for block in row))))
        if not stored and not excerpts:
            return None
        text_key = "prompt" if first.gate.startswith("P-") else "reply"
        turn = stored or {text_key: excerpts, "whole": False, "excerpt_only": True}

        right = [block for block in row if self._marks.of(block) == "right"]
        wrong = [block for block in row if self._marks.of(block) == "wrong"]
        labels = {successor(block) for block in right if is_provable(block, whole=bool(stored))}
        maybe = {successor(block) for block in row if block not in wrong}
        if first.older and right:
            # The older gates were others, so their verdict does not clear the rest of ours.
            maybe |= GATES.keys() - map(successor, wrong)
        return (
            {"v": 1, "id": first.id}
            | turn
            | {
                "labels": sorted(labels) or (["ok"] if wrong else []),
                "maybe": sorted(maybe - labels - {""}),
                "tags": [block.gate for block in row] + ["suspect"] * any(map(looks_false, row)),
                "private": True,
            }
        )

    def mark(self, row: Sequence[Block], blocks: Sequence[Block], mark: Mark | None) -> bool:
        """Mark `blocks` of `row`, which stays a case for as long as it has a mark. True if it is one now."""
        with self._home.lock:
            for block in blocks:
                self._marks.set(block, mark)
            # Another process may have marked something since.
            self._marked = _lines_by_id(self.file)
            case = self.case_of(row) if any(map(self._marks.of, row)) else None
            if case:
                self._marked[row[0].id] = jsonio.dump(case)
            else:
                self._marked.pop(row[0].id, None)
            _write(self.file, self._marked)
        return case is not None

    def export(self, blocks: Iterable[Block], path: Path) -> int:
        """Add the blocks to the case file at `path`, and count them. Only a mark replaces a case there."""
        lines, count = _exported_before(path), 0
        for row_id, row in by_row(blocks).items():
            if any(block.effect != "weak" for block in row) and (case := self.case_of(row)):
                count += 1
                if row_id not in lines or any(map(self._marks.of, row)):
                    lines[row_id] = jsonio.dump(case)
        _write(path, lines)
        return count


def _exported_before(path: Path) -> dict[str, bytes]:
    """Refuses a place that is not fit for an export."""
    if git.would_track(path):
        raise CommandError(
            f"{path} は git の管理対象になる場所です。会話を含むため、"
            "リポジトリの外か .gitignore 済みの場所を指定してください。",
            f"Git would track {path}, and it would hold your conversations. Name a place that git ignores.",
        )
    if path.is_dir() or path.suffix.lower() != ".jsonl":
        raise CommandError(f"{path}: .jsonl のファイル名を指定してください。", f"{path}: name a .jsonl file.")
    lines = _lines_by_id(path)
    if not all((jsonio.parse_object(line) or {}).get("private") for line in lines.values()):
        raise CommandError(
            f"{path} には別の内容があるため、書き込みません。新しいファイル名を指定してください。",
            f"{path} holds something else, and is left as it is. Name a new file.",
        )
    return lines


def _lines_by_id(path: Path) -> dict[str, bytes]:
    """Every line is kept as it is, since the owner may have edited it."""
    lines: dict[str, bytes] = {}
    for number, line in enumerate(path.read_bytes().splitlines() if path.exists() else ()):
        if line.strip():
            key = str((jsonio.parse_object(line) or {}).get("id", number))
            lines[f"{key}\n{number}" if key in lines else key] = line
    return lines


def _write(path: Path, lines: dict[str, bytes]) -> None:
    write_atomically(str(path.resolve()), (line + b"\n" for line in lines.values()), durable=True)
