"""Installing into Codex CLI, which runs a hook only after its owner has reviewed it there."""

from __future__ import annotations

import hashlib
import json
import os
import re
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from gates.base import Message
from runner import hosts
from sekisho.install.files.json_file import JsonFile
from sekisho.install.problem import SWITCHED_OFF, Problem

if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence

    from runner.event import EventKind
    from runner.jsonio import Json
    from sekisho.install.files.hooks import Hook, HooksFile
    from sekisho.install.launcher import Launcher

NAME = "codex"
HOST = hosts.load(NAME)
USER_FILES: tuple[str, ...] = ("hooks.json", "config.toml")
SHARED_FILES: tuple[str, ...] = (".codex/config.toml",)
LOCAL_FILE = ".codex/hooks.json"
READS_BOM = False
READS_COMMENTS = False
RUNS_EQUAL_COMMANDS_ONCE = False
TIMEOUT_UNITS_PER_SECOND = 1
LONGEST_SECONDS: Mapping[EventKind, int] = {"session-end": 3}
REPLY_KEY = "last_assistant_message"
UNADOPTABLE_KEYS: tuple[str, ...] = ("async",)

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
        "{file} のほかのフックの位置が変わります。Codex は、信頼とオン・オフを位置ごとに覚えています。",
        "Other hooks in {file} change position, and Codex remembers trust and on/off by position.",
    ),
    Message(
        "ターミナルで codex を起動し、/hooks で確認してください。",
        "Start codex in a terminal, and review them in /hooks.",
    ),
)
_TWO_FILES = Problem(
    "two-hook-files",
    Message(
        "{file} にもフックがあるため、Codex は「loading hooks from both」と警告します。"
        "フックはどちらも実行されます。",
        '{file} has hooks too, so Codex will warn that it is "loading hooks from both". All of them run.',
    ),
    Message(
        "警告を消すには、それらを隣の hooks.json に移してください。",
        "To end the warning, move them to the hooks.json beside it.",
    ),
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


def command_in(hook: Hook, windows: bool) -> Json:
    return {"command": (windows and hook.windows_command) or hook.command}


def switched_off_by(hook: Hook, files: Sequence[HooksFile]) -> str:
    return "enabled = false" if _review_of(hook, files).get("enabled") is False else ""


def side_effects(files: Sequence[HooksFile]) -> list[Problem]:
    problems = [_SHIFTED.format(file=file.path) for file in files if file.has_shifted_others]
    ours = {file.path.parent for file in files if file.holds_sekisho and isinstance(file, JsonFile)}
    for file in files:
        has_hooks = any(map(file.hooks, _table(file.settings, "hooks")))
        if has_hooks and file.path.parent in ours and not isinstance(file, JsonFile):
            problems.append(_TWO_FILES.format(file=file.path))
    return problems


def obstacles(files: Sequence[HooksFile]) -> list[Problem]:
    problems, waiting = [], []
    for flag in ("hooks", "codex_hooks"):
        deciding = next((file for file in reversed(files) if flag in _table(file.settings, "features")), None)
        if deciding and deciding.settings["features"][flag] is False:
            problems.append(SWITCHED_OFF.format(file=deciding.path, key=f"features.{flag} = false"))
    for file in files:
        if isinstance(file, JsonFile) and file.holds_sekisho:
            problems += [_VOID.format(file=file.path, key=key) for key in _voiding(file)[:1]]
    for hook, _ in (own for file in files for kind in HOST.EVENTS for own in file.own_hooks(kind)):
        if key := switched_off_by(hook, files):
            problems.append(SWITCHED_OFF.format(file=_config_path(), key=f"{key} ({hook.event})"))
        elif _review_of(hook, files).get("trusted_hash") != fingerprint(hook):
            waiting.append(hook.event)
    if waiting:
        problems.append(_AWAITING_TRUST.format(events=", ".join(dict.fromkeys(waiting))))
    return problems


def fingerprint(hook: Hook) -> str:
    """What Codex stores when the owner trusts a hook. Sekisho only compares it, and never writes it."""
    handler = {"type": "command", "async": False, "timeout": 600} | command_in(hook, sys.platform == "win32")
    handler |= {key: hook.entry[key] for key in ("async", "timeout", "statusMessage") if key in hook.entry}
    identity: Json = {"event_name": _snake_case(hook.event), "hooks": [handler]}
    if hook.event.startswith("Session") and hook.matcher is not None:
        identity["matcher"] = hook.matcher
    text = json.dumps(identity, sort_keys=True, ensure_ascii=False, separators=(",", ":"), default=str)
    return f"sha256:{hashlib.sha256(text.encode('utf-8', 'replace')).hexdigest()}"


def _voiding(file: JsonFile) -> list[str]:
    keys = file.document.keys(())
    strange = [f'"{key}"' for key in keys if key not in ("description", "hooks") or keys.count(key) > 1]
    timeouts = [hook.entry.get("timeout") for event in file.settings["hooks"] for hook in file.hooks(event)]
    return strange + [f'"timeout": {json.dumps(t)}' for t in timeouts if t is not None and type(t) is not int]


def _review_of(hook: Hook, files: Sequence[HooksFile]) -> Json:
    """What the owner answered about a hook. Only the user's config.toml can say."""
    config = next((file.settings for file in files if file.path == _config_path()), {})
    reviews = _table(_table(config, "hooks"), "state")
    paths = (hook.path, hook.path.parent.resolve() / hook.path.name)
    keys = [f"{path}:{_snake_case(hook.event)}:{hook.group}:{hook.index}" for path in paths]
    return next((_table(reviews, key) for key in keys if key in reviews), {})


def _config_path() -> Path:
    return Path(os.path.abspath(HOST.folder(os.environ)), "config.toml")


def _table(parent: Json, key: str) -> Json:
    table = parent.get(key)
    return table if isinstance(table, dict) else {}


def _snake_case(event: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", event).lower()
