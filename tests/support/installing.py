"""Settings files, and installing into them without the trial run that `sekisho install` makes first."""

import json
import shutil
import sys
import tomllib
from pathlib import Path

import pytest

from runner.home import Home
from sekisho import writes
from sekisho.install.clients import CLIENTS
from sekisho.install.files.in_force import paths_of
from sekisho.install.plan import plan_install, plan_uninstall

HOSTS = list(CLIENTS)
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell, modes or links")
# On Windows, Claude Code starts the hook without a shell, and the other two through PowerShell.
RUNNABLE_HOSTS = HOSTS if sys.platform != "win32" or shutil.which("pwsh") else ["claude"]


def hook(command, **more):
    return {"type": "command", "command": command, **more}


def stop_hooks(*groups, event="Stop"):
    """Settings with one group for each argument, which is a hook or a list of them."""
    return {"hooks": {event: [{"hooks": g if isinstance(g, list) else [g]} for g in groups]}}


class Settings:
    def __init__(self, host="claude", content=None, scope="user"):
        self.host, self.scope, self.client = host, scope, CLIENTS[host]
        self.path = paths_of(self.client, scope)[0]
        self.stop = self.client.HOST.EVENTS["stop"]
        if content is not None:
            self.write(content)

    def write(self, content):
        text = content if isinstance(content, str | bytes) else json.dumps(content, indent=2) + "\n"
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self.path.write_bytes(text if isinstance(text, bytes) else text.encode())

    @property
    def data(self):
        return self.path.read_bytes()

    @property
    def json(self):
        return json.loads(self.data)

    def entries(self, event=None):
        return [entry for group in self.json["hooks"].get(event or self.stop, []) for entry in group["hooks"]]

    def others(self, event=None):
        return [entry for entry in self.entries(event) if "sekisho.hook" not in json.dumps(entry)]

    def edit(self, change):
        settings = self.json
        change(settings)
        self.write(settings)

    def install(self, **options):
        return _applied(plan_install(Home(), self.client, self.scope, **options))

    def uninstall(self):
        return _applied(plan_uninstall(Home(), self.client, [self.scope]))


def adopted_commands():
    path = Path(Home().config)
    return tomllib.loads(path.read_text("utf-8-sig")).get("stop_commands", []) if path.exists() else []


def codes(plan):
    return [problem.code for problem in plan.problems]


def _applied(plan):
    writes.apply(Home(), plan.changes)
    return plan
