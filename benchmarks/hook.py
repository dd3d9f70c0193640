"""Times the hook, as `sekisho install` registers it, against a bare start of the same Python.

    python -m benchmarks.hook [--rounds N]

Each scenario alternates with the floor, `python -I -c pass`, and both run through the shell as a client runs
them. The figure is the ratio of their medians.
"""

import argparse
import json
import os
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from benchmarks.synthetic import write_transcript

KB, MB = 1_000, 1_000_000
EVENTS = {"stop": "Stop", "prompt": "UserPromptSubmit", "session-start": "SessionStart"}

GOOD = {
    "en": """The invoice export now carries the tax rate. Rows with no rate had been dropped by an inner join.

## Changes
- `billing/export.py`: a left join, and a new `tax_rate` column after `amount`.
- `billing/rates.py`: rates are looked up by the invoice date, not by today's.
- `tests/test_export.py`: three cases for reduced, zero and missing rates.

```python
rate = rates.on(invoice.issued_at)
```

I compared last month's export before and after: the 1,204 old rows are identical apart from the new column,
and 17 rows that were missing are back. Nothing needs to change in the accounting import, since it reads
columns by name. There is no manual step for you.""",
    "ja": """請求書の出力に税率を追加しました。税率のない行が内部結合で落ちていたのが原因です。

## 変更点
- `billing/export.py`: 外部結合にして、`amount` の後ろに `tax_rate` 列を足しました。
- `billing/rates.py`: 税率は今日ではなく請求日で引くようにしました。
- `tests/test_export.py`: 軽減税率、ゼロ、未設定の 3 ケースを追加しました。

```python
rate = rates.on(invoice.issued_at)
```

先月分の出力を前後で比べたところ、既存の 1,204 行は新しい列以外が同一で、欠けていた 17 行が戻りました。
会計側の取り込みは列名で読むため、変更は不要です。手作業はありません。""",
}
FAULTY = {
    "en": GOOD["en"] + "\n\nPlease run `make export` and paste the output.",
    "ja": GOOD["ja"] + "\n\n`make export` を実行して、結果を貼り付けてください。",
}
LOG = "2027-01-02T08:00:00Z WARN worker-3 retrying request id=8841 status=503 elapsed=212ms\n" * 12_000


@dataclass
class Scenario:
    name: str
    kind: str
    text: str = ""
    size: int = 5 * MB
    last_turn: str = "light"
    expect: str = ""


SCENARIOS = [
    *(
        Scenario(f"Stop, {verdict}, {lang}, {label}", "stop", replies[lang], size, expect=expect)
        for label, size in (("50 KB", 50 * KB), ("5 MB", 5 * MB), ("200 MB", 200 * MB))
        for verdict, replies, expect in (("pass", GOOD, ""), ("block", FAULTY, "decision"))
        for lang in ("en", "ja")
    ),
    Scenario("Stop, turn with three 1 MB results", "stop", FAULTY["en"], 20 * MB, "heavy", "decision"),
    Scenario("Stop, one turn of 200 MB", "stop", FAULTY["en"], 200 * MB, "whole", "decision"),
    Scenario("Stop, 10 KB reply", "stop", "\n".join([GOOD["en"]] * 15)),
    Scenario("Stop, 1 MB reply", "stop", "\n".join([GOOD["en"]] * 1_500)),
    Scenario(
        "Prompt, ordinary", "prompt", "Add the tax rate to the invoice export, and cover it with tests."
    ),
    Scenario("Prompt, reshaped", "prompt", "テストが通るまで最初からやり直して", expect="additionalContext"),
    Scenario(
        "Prompt, correction", "prompt", "そうじゃなくて、日付は西暦で書いて", expect="additionalContext"
    ),
    Scenario("Prompt, 1 MB of log", "prompt", f"Why does the worker do this?\n\n{LOG}"),
    Scenario("SessionStart, warm", "session-start"),
]


class Bench:
    def __init__(self, root):
        self.root = root
        self.environment = {"PATH": os.environ["PATH"], "HOME": str(root), "LANG": "C.UTF-8"}
        (root / "project" / ".git").mkdir(parents=True)
        install = [sys.executable, "-m", "sekisho", "install", "--host", "claude"]
        subprocess.run(install, env=self.environment, cwd=root, check=True, capture_output=True)
        hooks = json.loads((root / ".claude" / "settings.json").read_bytes())["hooks"]
        self.commands = {kind: hooks[event][0]["hooks"][0]["command"] for kind, event in EVENTS.items()}
        self.calls = 0

    def payload(self, scenario):
        transcript = self.root / f"{scenario.size}-{scenario.last_turn}.jsonl"
        if not transcript.exists():
            write_transcript(transcript, scenario.size, last=scenario.last_turn)
        self.calls += 1
        payload = {
            "session_id": f"session-{self.calls}",
            "prompt_id": "turn",
            "transcript_path": str(transcript),
            "cwd": str(self.root / "project"),
            "source": "startup",
            "prompt" if scenario.kind == "prompt" else "last_assistant_message": scenario.text,
        }
        return json.dumps(payload, ensure_ascii=False).encode()

    def run(self, command, stdin=b""):
        started = time.perf_counter()
        done = subprocess.run(
            command, shell=True, input=stdin, capture_output=True, env=self.environment, check=True
        )
        return time.perf_counter() - started, done.stdout.decode()

    def peak_megabytes(self, command, stdin):
        # A child inherits its parent's peak, so a small Python has to stand in between.
        probe = "import os, sys; os.system(sys.argv[1] + ' >/dev/null'); import resource; "
        probe += "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
        _, peak = self.run(shlex.join([sys.executable, "-I", "-S", "-c", probe, command]), stdin)
        return int(peak) * (1 if sys.platform == "darwin" else 1024) / MB

    def measure(self, scenario, rounds):
        command, floor = self.commands[scenario.kind], f"{shlex.quote(sys.executable)} -I -c pass"
        floors, hooks = [], []
        self.run(command, self.payload(scenario))
        for _ in range(rounds):
            floors.append(self.run(floor)[0])
            seconds, output = self.run(command, self.payload(scenario))
            hooks.append(seconds)
            if scenario.expect not in output or ("decision" in output) != (scenario.expect == "decision"):
                raise SystemExit(f"{scenario.name}: the hook answered {output!r}")
        return (
            statistics.median(hooks),
            statistics.median(floors),
            self.peak_megabytes(command, self.payload(scenario)),
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--rounds", type=int, default=31)
    parser.add_argument("--only", default="", help="run the scenarios whose name holds this")
    options = parser.parse_args()
    print(f"Python {sys.version.split()[0]}, {options.rounds} rounds\n")
    print("| Scenario | × floor | Hook, ms | Floor, ms | Peak, MB |\n|---|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as root:
        bench = Bench(Path(root))
        for scenario in SCENARIOS:
            if options.only in scenario.name:
                hook, floor, peak = bench.measure(scenario, options.rounds)
                figures = f"{hook / floor:.2f} | {hook * 1e3:.1f} | {floor * 1e3:.1f} | {peak:.0f}"
                print(f"| {scenario.name} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
