"""What differs between two replays of the same history. The earlier may be one that was saved."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

import msgspec

from runner.home import Home
from runner.storage import read_bytes, write_atomically
from sekisho.errors import CommandError
from sekisho.harness.replay.results import Found, Judged, Replay

SAVED_FILE = "replay.json"
_MAX_SAVED_BYTES = 1 << 28


@dataclass(frozen=True)
class Flip:
    """A gate that fires on a turn in only one of the two, or in another mode."""

    before: Found | None
    after: Found | None

    @property
    def found(self) -> Found:
        found = self.after or self.before
        assert found
        return found

    @property
    def gained(self) -> bool:
        return self.after is not None and (self.before is None or self.after.mode == "block")


@dataclass(frozen=True)
class Flips:
    """Over the `turns` that both have. `flips` is newest first."""

    turns: int
    rewrites_before: int
    rewrites_after: int
    flips: list[Flip]

    @property
    def differ(self) -> bool:
        return bool(self.flips) or self.rewrites_before != self.rewrites_after


class _Saved(msgspec.Struct):
    v: Literal[1]
    judged: dict[str, Judged]


def compare(before: Mapping[str, Judged], after: Mapping[str, Judged]) -> Flips:
    pairs = [(before[id], judged) for id, judged in reversed(list(after.items())) if id in before]
    flips = []
    for pair in pairs:
        # A hint comes and goes with the block that it rides on.
        old, new = ({f.gate: f for f in judged.findings if f.mode != "hint"} for judged in pair)
        flips += [
            Flip(old.get(gate), new.get(gate))
            for gate in old | new
            if gate not in old or gate not in new or old[gate].mode != new[gate].mode
        ]
    return Flips(
        sum(bool(new.verdict) for _, new in pairs),
        sum(old.verdict == "block" for old, _ in pairs),
        sum(new.verdict == "block" for _, new in pairs),
        flips,
    )


def save(home: Home, result: Replay) -> None:
    # An id or a path may hold a lone surrogate, which msgspec refuses.
    write_atomically(home.file(SAVED_FILE), json.dumps({"v": 1, "judged": result.judged}).encode())


def saved(home: Home) -> dict[str, Judged]:
    try:
        data = read_bytes(home.file(SAVED_FILE), _MAX_SAVED_BYTES) or b""
        return msgspec.convert(json.loads(data), _Saved).judged
    except (ValueError, RecursionError):
        raise CommandError(
            "比べる相手がありません。--config、--rules、--mode で試す設定を指定するか、"
            "ゲートを変える前に sekisho replay --save を実行してください。",
            "There is nothing to compare with. Name settings to try with --config, --rules or --mode,"
            " or run `sekisho replay --save` before you change a gate.",
        ) from None
