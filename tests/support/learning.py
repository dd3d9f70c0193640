"""An owner who corrects the agent and approves rules, in a sandbox."""

import json
import shutil
import subprocess
from unittest import mock

import pytest

from runner.setup import load_setup

RULES = ".claude/quality-rules.yaml"
CORRECTIONS = ".claude/corrections.jsonl"
CANDIDATES = ".claude/learning-candidates.md"
TABS = "No, indent with tabs here"

TEAM_RULES = """\
# Agreed by the team
version: 1
updated: 2026-03-09
max_rules: 50  # the rest go to the archive
code:
  hardcode:
    - id: HC001
      rule: "APIキーをハードコードしない"
      added: 2026-03-09
  # How it looks
  style:
    - id: ST001
      rule: Write comments in English  # for the overseas team
      added: 2026-01-05

process:
  reporting:
    - id: RP001
      rule: "結論を先に書く"
      added: 2026-02-01
"""

needs_git = pytest.mark.skipif(not shutil.which("git"), reason="needs git")


def rules_yaml(*texts, category="misc"):
    entries = (f"  - id: R{number}\n    rule: {json.dumps(text)}\n" for number, text in enumerate(texts, 1))
    return f"{category}:\n{''.join(entries)}"


def context(answer):
    return answer.get("hookSpecificOutput", {}).get("additionalContext", "")


def notice(answer):
    return answer.get("systemMessage", "")


class Owner:
    def __init__(self, sandbox):
        self.box = sandbox
        self.folder = sandbox.project

    def event(self, kind, session="s1", host="claude", **more):
        return self.box.hook(kind, {"session_id": session, "cwd": str(self.folder)} | more, host=host)

    def says(self, prompt, session="s1", **more):
        return self.event("prompt", session, prompt=prompt, **more)

    def starts(self, session="s2", source="startup", **more):
        return self.event("session-start", session, source=source, **more)

    def ends(self, session="s1"):
        return self.event("session-end", session)

    def has_said(self, *texts, reply="I indented it with spaces."):
        """Corrections already on record, whatever the detector would make of them."""
        rows = ({"v": 1, "ts": "2026-05-04T09:00:00", "correction": t, "reply": reply} for t in texts)
        self.box.write(CORRECTIONS, self.read(CORRECTIONS) + "".join(f"{json.dumps(row)}\n" for row in rows))

    def runs(self, *args, types=""):
        """A command, as if at a terminal. `types` holds the lines typed, with | between them."""
        with mock.patch("sekisho.learning.terminal.owner_only._has_terminal", return_value=True):
            return self.box.cli(*args, input=types and types.replace("|", "\n") + "\n")

    def trusts(self, files=None):
        for name, text in (files or {}).items():
            self.box.write(name, text)
        result = self.runs("trust", "--yes")
        assert result.exit_code == 0, result.output
        return result

    def candidates(self):
        result = self.box.cli("learn", "list", "--json")
        assert result.exit_code == 0, result.output
        return json.loads(result.stdout)

    def approves(self, text, *options, types=""):
        """Say `text` and approve it: with --yes, unless there is something to type."""
        self.has_said(text)
        id = next(c["id"] for c in self.candidates() if c["evidence"][-1]["correction"] == text)
        return self.runs(
            "learn", "approve", id, *(options or ("--to", "global")), *["--yes"] * (not types), types=types
        )

    def setup(self):
        return load_setup(self.box.home, str(self.folder))

    def rules(self):
        return {rule.id: rule.text for rule in self.setup().approved.rules}

    def read(self, name):
        path = self.box.project / name
        return path.read_bytes().decode() if path.exists() else ""

    def git(self, *args):
        done = subprocess.run(
            ["git", *args], cwd=self.box.project, capture_output=True, encoding="utf-8", check=True
        )
        return done.stdout.strip()

    def starts_a_repository(self):
        self.box.write(self.box.user / ".gitconfig", "[user]\nname = Owner\nemail = owner@example.com\n")
        self.git("init", "-q")
        self.git("commit", "-q", "--allow-empty", "-m", "Start")
