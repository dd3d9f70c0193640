"""Times `report` and `replay` against a plain `json.loads` loop over the same transcripts.

    python -m benchmarks.history [FOLDER ...] [--megabytes N] [--rounds N]

Without a folder, it writes histories with large tool output and with many small lines. Each comes with
replies that all differ, as real ones do, and with a few that repeat, whose words `replay` reads only once.
Each figure is the median of whole processes, taken by turns. Memory is that of the largest process.
"""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.synthetic import MB, write_history

PLAIN_LOOP = """
import json, pathlib, sys
for path in pathlib.Path(sys.argv[1]).rglob("*.jsonl"):
    for line in open(path, "rb"):
        json.loads(line)
"""

# The typical length of a tool's output, and whether the replies repeat.
HISTORIES = {
    "large output, varied replies": (4_000, False),
    "large output, repeating replies": (4_000, True),
    "small output, varied replies": (600, False),
    "small output, repeating replies": (600, True),
}


def run(arguments, home):
    environment = {"PATH": os.environ["PATH"], "HOME": str(home), "LANG": "C.UTF-8"}
    started = time.perf_counter()
    child = subprocess.Popen(
        [sys.executable, *arguments], env=environment, cwd=home, stdout=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode not in (0, 1):
        raise SystemExit(f"{arguments} exited with {child.returncode}")
    return time.perf_counter() - started, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / MB


def measure(folder, home, rounds):
    report = ["-m", "sekisho", "report", "--json", str(folder)]
    replay = ["-m", "sekisho", "replay", "--json", str(folder)]
    commands = {
        "json.loads loop": ["-c", PLAIN_LOOP, str(folder)],
        "report, first": report,
        "report, again": report,
        "replay, first": replay,
        "replay, again": replay,
    }
    results = {name: [] for name in commands}
    for _ in range(rounds):
        shutil.rmtree(home / ".sekisho", ignore_errors=True)
        for name, arguments in commands.items():
            results[name].append(run(arguments, home))
    medians = {name: statistics.median(seconds for seconds, _ in runs) for name, runs in results.items()}
    size = sum(path.stat().st_size for path in folder.rglob("*.jsonl")) / MB
    for name, seconds in medians.items():
        speed, peak = medians["json.loads loop"] / seconds, max(peak for _, peak in results[name])
        print(
            f"| {folder.name}, {size:,.0f} MB | {name} | {speed:.1f} | {seconds:.2f} | {peak:.0f} |",
            flush=True,
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folders", nargs="*", type=Path)
    parser.add_argument("--megabytes", type=int, default=500)
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    print(f"Python {sys.version.split()[0]}, {os.cpu_count()} cores, {options.rounds} rounds\n")
    print("| History | Command | × as fast | Seconds | Peak, MB |\n|---|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(scratch)
        for folder in options.folders:
            measure(folder.resolve(), home, options.rounds)
        for name, (typical_output, repeating) in () if options.folders else HISTORIES.items():
            write_history(home / name, options.megabytes * MB, typical_output, repeating=repeating)
            measure(home / name, home, options.rounds)
            shutil.rmtree(home / name)


if __name__ == "__main__":
    main()
