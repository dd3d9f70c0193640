"""From a correction typed into a real client to a rule in its next session."""

import json
import os
import subprocess
import sys

from tests.support.sandbox import GOOD

CORRECTION = "そうじゃなくて、日付は西暦で書いて"
RULE = "日付は西暦で書いて"


def approve_in_a_terminal(candidate):
    arguments = ["learn", "approve", candidate, "--to", "global", "--no-commit", "--yes"]
    keyboard, terminal = os.openpty()
    with open(keyboard), open(terminal) as stdin:
        subprocess.run([sys.executable, "-m", "sekisho", *arguments], stdin=stdin, check=True)


def test_a_correction_reaches_later_sessions_once_the_owner_approves_it(client, sandbox):
    subprocess.run(["git", "init", "--quiet"], check=True)
    client.converse("変更履歴に今日の日付を足して", "令和9年1月2日として追記しました。")
    client.converse(CORRECTION, "2027年1月2日に直しました。", resume=True)

    (row,) = (sandbox.project / ".claude/corrections.jsonl").read_text("utf-8").splitlines()
    stored = json.dumps(json.loads(row), ensure_ascii=False)
    assert CORRECTION in stored
    assert "令和9年" in stored

    (before_approval,) = client.converse("Fix the broken import.", GOOD).turns
    assert RULE not in before_approval

    (candidate,) = json.loads(sandbox.cli("learn", "list", "--json").stdout)
    approve_in_a_terminal(candidate["id"])

    (after_approval,) = client.converse("Fix the broken import.", GOOD).turns
    assert RULE in after_approval
    assert sandbox.rows("errors.jsonl") == []
