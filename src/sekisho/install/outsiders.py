"""Other programs' Stop hooks, which block outside sekisho's cap until they are moved."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from sekisho.install.files.in_force import paths_in_force
from sekisho.install.scripts import runs_only, script_of

if TYPE_CHECKING:
    from collections.abc import Sequence

    from sekisho.install.clients import Client
    from sekisho.install.files.hooks import Hook, HooksFile


@dataclass(frozen=True)
class Outsider:
    """A hook, and the ways to move it that would not be refused."""

    hook: Hook
    can_adopt: bool
    can_retire: bool


def outsiders(client: Client, in_force: Sequence[HooksFile]) -> list[Outsider]:
    scopes, found = paths_in_force(client), []
    for hook in (hook for file in in_force for hook in file.other_hooks("stop")):
        if hook.line and not client.switched_off_by(hook, in_force):
            name = script_of(hook)
            movable = bool(name and scopes[hook.path])
            adoptable = not unadoptable_key(client, hook)
            found.append(Outsider(hook, movable and adoptable, movable and runs_only(hook, name)))
    return found


def unadoptable_key(client: Client, hook: Hook) -> str:
    """The name of what would lose its meaning if the runner ran the hook, if there is any."""
    if hook.event != client.HOST.EVENTS["stop"]:
        return hook.event
    return next((key for key in client.UNADOPTABLE_KEYS if hook.entry.get(key)), "")
