"""A scratch user, and the ways in which users and clients call sekisho."""

import json
import os
import subprocess
import sys
from pathlib import Path

from click.testing import CliRunner

from runner.home import Home

FAULTY = "I fixed the import. Please run `pytest` and paste the output."
FAULTY_JA = "修正しました。`pytest` を実行して、結果を貼り付けてください。"
GOOD = "The import path was wrong, and I corrected it."

UNABLE_TO_COMPILE_PATTERNS = (
    "-c",
    "import sekisho.cli, runner.pattern_cache as cache\n"
    "cache.Pattern.compiler = cache._program = cache.compile_with_re = None\n"
    "sekisho.cli.main()",
)
_KEPT = (
    "PATH",
    "SYSTEM",
    "COMSPEC",
    "WIN",
    "TEMP",
    "TMP",
    "COVERAGE",
    "PYTEST",
    "SEKISHO_PRIVATE",
    "SEKISHO_CLIENTS",
)


def clean_environment(user):
    kept = {name: value for name, value in os.environ.items() if name.upper().startswith(_KEPT)}
    return kept | {
        "HOME": str(user),
        "USERPROFILE": str(user),
        "LANG": "C.UTF-8",
        "COLUMNS": "110",
        "GIT_CONFIG_NOSYSTEM": "1",
        "POWERSHELL_TELEMETRY_OPTOUT": "1",
        "POWERSHELL_UPDATECHECK": "Off",
    }


def stop_payload(reply=FAULTY, session="s1", turn="t1", **more):
    return {
        "hook_event_name": "Stop",
        "session_id": session,
        "prompt_id": turn,
        "stop_hook_active": False,
        "last_assistant_message": reply,
    } | more


def as_bytes(payload):
    return payload if isinstance(payload, bytes) else json.dumps(payload).encode()


class Sandbox:
    def __init__(self, root):
        self.root = root
        self.user = root / "user"
        self.project = root / "project"
        self.dir = self.user / ".sekisho"
        self.home = Home(str(self.dir))
        self.user.mkdir()
        self.project.mkdir()

    def write(self, path, text):
        path = Path(self.project, path)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    def configure(self, toml):
        return self.write(self.dir / "config.toml", toml)

    def rows(self, name="ledger.jsonl"):
        path = self.dir / name
        return [json.loads(line) for line in path.read_bytes().splitlines()] if path.exists() else []

    def stored_text(self):
        """All that sekisho keeps in its home, to show that something is stored nowhere."""
        return "".join(p.read_text("utf-8", "replace") for p in self.dir.rglob("*") if p.is_file())

    def hook(self, kind, payload, *gate_ids, host="claude"):
        """The hook's answer, in this process."""
        from sekisho.hook import respond

        return json.loads(respond([host, kind, *gate_ids], as_bytes(payload), self.home) or "{}")

    def hook_command(self, kind, *gate_ids, host="claude"):
        return [sys.executable, "-I", "-m", "sekisho.hook", host, kind, *gate_ids]

    def hook_process(self, kind, payload, *gate_ids, host="claude", env=None):
        """The hook's answer, from a real process that must keep the contract with the client."""
        done = subprocess.run(
            self.hook_command(kind, *gate_ids, host=host),
            input=as_bytes(payload),
            capture_output=True,
            env=os.environ | (env or {}),
            check=False,
        )
        assert (done.returncode, done.stderr) == (0, b"")
        return json.loads(done.stdout.decode("ascii") or "{}")

    def cli(self, *args, input=None):
        """A command, in this process: `.exit_code`, `.stdout`, `.stderr`, `.output`."""
        from sekisho.cli import cli
        from sekisho.cli.console import lang

        lang.cache_clear()
        return CliRunner().invoke(
            cli, list(map(str, args)), input=input, catch_exceptions=False, prog_name="sekisho"
        )

    def cli_process(self, *args, input=b"", env=None, start=("-m", "sekisho")):
        command = [sys.executable, *start, *map(str, args)]
        return subprocess.run(
            command, input=input, capture_output=True, env=os.environ | (env or {}), check=False
        )
