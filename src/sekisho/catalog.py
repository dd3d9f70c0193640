"""Every gate that the owner has, of whatever kind, described alike."""

from __future__ import annotations

import inspect
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from gates import rule
from gates.base import Message
from gates.loops import load_all
from gates.registry import GATES
from gates.turn import Turn
from runner.decide import Failure
from runner.panel import Panel
from runner.worker import load_file
from sekisho.errors import CommandError

if TYPE_CHECKING:
    from runner.setup import Setup


@dataclass(frozen=True)
class Entry:
    id: str
    kind: str
    mode: str
    summary: Message
    description: str = ""
    message: Message | None = None
    fires: Mapping[str, str | Turn] = field(default_factory=dict)
    passes: Mapping[str, str | Turn] = field(default_factory=dict)


def catalog(setup: Setup) -> list[Entry]:
    return [*built_in(setup), *_owned(setup)]


def built_in(setup: Setup) -> Iterator[Entry]:
    panel = Panel(setup)
    for gate, module in GATES.items():
        yield _of_module(gate, "reply", panel.mode_of(gate, module.MODE), module)
    for name, pattern in load_all().items():
        yield _of_module(name, "prompt", setup.settings.prompt_mode, pattern)


def _owned(setup: Setup) -> Iterator[Entry]:
    panel = Panel(setup)
    for gate, (kind, source, *text) in panel.owner_gates.items():
        if kind == "python":
            loaded = _load(source)
            yield _of_module(gate, kind, panel.mode_of(gate, loaded.MODE), loaded)
        else:
            yield Entry(gate, kind, panel.mode_of(gate, rule.MODE), _untranslated(*text), source)
    for command in setup.settings.stop_commands:
        yield Entry(command["id"], "command", panel.mode_of(command["id"]), _untranslated(command["command"]))


def _of_module(gate: str, kind: str, mode: str, module: Any) -> Entry:
    description = inspect.getdoc(module) or ""
    return Entry(
        gate,
        kind,
        mode,
        getattr(module, "SUMMARY", None) or _untranslated(description.partition("\n")[0]),
        description,
        getattr(module, "MESSAGE", None),
        getattr(module, "FIRES", {}),
        getattr(module, "PASSES", {}),
    )


def _load(path: str) -> Any:
    try:
        return load_file(path)
    except (Exception, SystemExit) as error:
        detail = Failure.of(path, error).detail
        raise CommandError(
            f"{path} を読み込めません: {detail}", f"{path} cannot be loaded: {detail}"
        ) from error


def _untranslated(text: str) -> Message:
    return Message(text, text)
