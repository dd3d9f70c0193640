"""Installing into Codex CLI, which runs a hook only after its owner has reviewed it there."""

from __future__ import annotations

import hashlib
import json
import math
import os
import re
import sys
import tomllib
from pathlib import Path
from typing import TYPE_CHECKING

from gates.base import Message
from runner import hosts
from sekisho.install.problem import SWITCHED_OFF, Problem
from sekisho.writes import content_of

if TYPE_CHECKING:
    from collections.abc import Sequence

    from runner.event import EventKind
    from runner.jsonio import Json
    from sekisho.install.files.json_file import Hook, HooksFile
    from sekisho.install.launcher import Launcher

NAME = "codex"
HOST = hosts.load(NAME)
USER_FILE = "hooks.json"
LOCAL_FILE = ".codex/hooks.json"
SHARED_FILES = ()
READS_BOM = False
READS_COMMENTS = False
RUNS_EQUAL_COMMANDS_ONCE = False
TIMEOUT_UNITS_PER_SECOND = 1
REPLY_KEY = "last_assistant_message"

_AWAITING_TRUST = Problem(
    "awaiting-trust",
    Message(
        "Codex は、信頼されるまで次のフックを実行しません（codex exec は何も言わずに飛ばします）: {events}",
        "Codex runs these hooks only once you trust them, and codex exec skips them silently: {events}",
    ),
    Message(
        "ターミナルで codex を起動し、「Hooks need review」（または /hooks）で信頼してください。",
        'Start codex in a terminal, and trust them at "Hooks need review" (or in /hooks).',
    ),
)
_SHIFTED = Problem(
    "trust-shifted",
    Message(
        "{file} のほかのフックの位置が変わります。"
        "Codex の信頼は位置ごとのため、再確認が必要になることがあります。",
        "Other hooks in {file} change position. Codex trusts by position, so they may need a new review.",
    ),
    _AWAITING_TRUST.fix,
)
_VOID = Problem(
    "file-ignored",
    Message(
        "{key} があるため、Codex は {file} のフックをすべて無視します。",
        "Codex ignores every hook in {file}, because of {key}.",
    ),
    Message(
        "最上位のキーは description と hooks を 1 つずつだけにし、timeout は整数にしてください。",
        "Keep only description and hooks at the top level, once each, and make every timeout a whole number.",
    ),
    fault=True,
)


def command_for(launcher: Launcher, windows: bool) -> Json:
    # Hooks run in the session's shell, which on Windows is PowerShell wherever there is one.
    return {"command": launcher.for_powershell() if windows else launcher.for_posix()}


def longest_timeout(kind: EventKind) -> float:
    return 3 if kind == "session-end" else math.inf


def command_in(hook: Hook, windows: bool) -> Json:
    override = hook.entry.get("commandWindows") if windows else None
    return {"command": str(override or hook.command)}


def bars_adoption(hook: Hook, file: HooksFile) -> str:
    if hook.entry.get("async"):
        return "async"
    return "enabled = false" if _review_of(hook, file, _config()).get("enabled") is False else ""


def side_effects(file: HooksFile) -> list[Problem]:
    return [_SHIFTED.format(file=file.path)] if file.has_shifted_others else []


def obstacles(files: Sequence[HooksFile]) -> list[Problem]:
    config = _config()
    problems = [
        SWITCHED_OFF.format(file=_config_path(), key=f"features.{flag} = false")
        for flag in ("hooks", "codex_hooks")
        if _table(config, "features").get(flag) is False
    ]
    waiting = []
    for file in (file for file in files if file.holds_sekisho):
        problems += [_VOID.format(file=file.path, key=key) for key in _voiding(file)[:1]]
        for hook, _ in (own for kind in HOST.EVENTS for own in file.own_hooks(kind)):
            review = _review_of(hook, file, config)
            if review.get("enabled") is False:
                problems.append(
                    SWITCHED_OFF.format(file=_config_path(), key=f"enabled = false ({hook.event})")
                )
            elif review.get("trusted_hash") != fingerprint(hook, file):
                waiting.append(hook.event)
    return problems + [_AWAITING_TRUST.format(events=", ".join(waiting))] * bool(waiting)


def fingerprint(hook: Hook, file: HooksFile) -> str:
    """What Codex stores when the owner trusts a hook. Sekisho only compares it, and never writes it."""
    handler = {"type": "command", "async": False, "timeout": 600} | command_in(hook, sys.platform == "win32")
    handler |= {key: hook.entry[key] for key in ("async", "timeout", "statusMessage") if key in hook.entry}
    identity = {"event_name": _snake_case(hook.event), "hooks": [handler]}
    group = file.settings["hooks"][hook.event][hook.group]
    if hook.event.startswith("Session") and group.get("matcher") is not None:
        identity["matcher"] = group["matcher"]
    text = json.dumps(identity, sort_keys=True, ensure_ascii=False, separators=(",", ":"))
    return f"sha256:{hashlib.sha256(text.encode('utf-8', 'replace')).hexdigest()}"


def _voiding(file: HooksFile) -> list[str]:
    keys = file.document.keys(())
    strange = [f'"{key}"' for key in keys if key not in ("description", "hooks") or keys.count(key) > 1]
    timeouts = [hook.entry.get("timeout") for event in file.settings["hooks"] for hook in file.hooks(event)]
    return strange + [f'"timeout": {json.dumps(t)}' for t in timeouts if t is not None and type(t) is not int]


def _review_of(hook: Hook, file: HooksFile, config: Json) -> Json:
    reviews = _table(_table(config, "hooks"), "state")
    paths = (file.path, file.path.parent.resolve() / file.path.name)
    keys = [f"{path}:{_snake_case(hook.event)}:{hook.group}:{hook.index}" for path in paths]
    return next((_table(reviews, key) for key in keys if key in reviews), {})


def _config_path() -> Path:
    return Path(HOST.folder(os.environ), "config.toml")


def _config() -> Json:
    try:
        return tomllib.loads((content_of(_config_path()) or b"").decode("utf-8-sig"))
    except ValueError:
        # Codex itself refuses to start, and says why.
        return {}


def _table(parent: Json, key: str) -> Json:
    table = parent.get(key)
    return table if isinstance(table, dict) else {}


def _snake_case(event: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", event).lower()
