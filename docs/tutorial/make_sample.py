"""Writes the tutorial's practice folder: a noisy gate, its ledger, and the conversations that it blocked."""

import itertools
import json
import sys
import uuid
from datetime import UTC, datetime, timedelta
from pathlib import Path

GATE = """\
import re

from gates.base import Finding, Message

MESSAGE = Message(ja="手作業を頼んでいます。", en="This hands the user a manual step.")
MANUAL = re.compile("手作業|manual step")


def evaluate(turn):
    for sentence in turn.sentences:
        if MANUAL.search(sentence.text):
            return Finding(MESSAGE, sentence.source)
    return None
"""

NEGATIONS = (
    "I updated the {} job. No manual step is needed.",
    "{} ジョブを直しました。手作業はゼロです。",
    "The {} job now runs nightly, without any manual step.",
    "{} ジョブを自動化しました。手作業は不要です。",
)
REQUESTS = (
    "The {} job is ready. One manual step remains: please paste the new path into its config.",
    "{} ジョブを用意しました。手作業で、設定ファイルに新しいパスを貼り付けてください。",
)
JOBS = ("export", "backup", "invoice", "cleanup", "digest")


def replies(templates, count):
    pairs = zip(itertools.cycle(templates), itertools.cycle(JOBS))
    return [template.format(job) for template, job in itertools.islice(pairs, count)]


def write(path, rows):
    path.parent.mkdir(exist_ok=True)
    path.write_text("".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows), "utf-8")


def main(folder):
    (folder / "home").mkdir(parents=True)
    (folder / "home/config.toml").write_text('python_gates = ["../manual_step.py"]\n', "utf-8")
    (folder / "manual_step.py").write_text(GATE, "utf-8")
    ledger = []
    for hours, reply in enumerate(replies(NEGATIONS, 71) + replies(REQUESTS, 7), 1):
        at = (datetime.now(UTC) - timedelta(hours=hours)).isoformat(timespec="milliseconds")
        session = str(uuid.uuid4())
        block = {"verdict": "block", "blockedBy": ["handoff-quality-gate"], "excerpt": reply}
        ledger.insert(0, {"ts": at, "sessionId": session} | block)
        conversation = [
            {"type": role, "uuid": str(uuid.uuid4()), "sessionId": session, "timestamp": at}
            | {"message": {"role": role, "content": [{"type": "text", "text": text}]}}
            for role, text in (("user", "Fix the nightly job."), ("assistant", reply))
        ]
        write(folder / "history" / f"{session}.jsonl", conversation)
    write(folder / "old-ledger.jsonl", ledger)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
