"""Follows docs/tutorial.md in real processes: types its commands, makes its edits, and expects its output."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
QUESTION = re.compile(r"(?m)(?<=\[q\]uit:) (\w)$")


def pattern_of(shown):
    """Three dots stand for anything. Blank lines and the width of a gap do not matter."""
    pieces = (r"\s+".join(map(re.escape, piece.split())) for piece in shown.split("..."))
    return re.compile(".*?".join(pieces), re.DOTALL)


def edit(file, diff):
    old, new = ("".join(line[1:] for line in diff.splitlines(True) if line[0] != sign) for sign in "+-")
    source = file.read_text("utf-8")
    assert old in source
    file.write_text(source.replace(old, new), "utf-8")


def run(words, shown):
    program = ["-m", "sekisho"] if words[0] == "sekisho" else [ROOT / words.pop(1)]
    done = subprocess.run(
        [sys.executable, *program, *words[1:]],
        input="".join(f"{answer}\n" for answer in QUESTION.findall(shown)),
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    assert pattern_of(QUESTION.sub("", shown)).fullmatch((done.stdout + done.stderr).strip()), done.stdout
    return done.returncode


def test_the_tutorial_works_as_written(monkeypatch):
    page, exit_codes = (ROOT / "docs/tutorial.md").read_text("utf-8"), []
    for kind, body in re.findall(r"(?ms)^```(console|diff)\n(.*?)^```", page):
        if kind == "diff":
            edit(Path("manual_step.py"), body)
        for command, shown in re.findall(r"(?m)^\$ (.*)\n((?:(?!\$ ).*\n)*)", body):
            match shlex.split(command):
                case ["cd", folder]:
                    monkeypatch.chdir(folder)
                case ["export", assignment]:
                    monkeypatch.setenv(*assignment.replace("$PWD", os.getcwd()).split("=", 1))
                case words:
                    exit_codes.append(run(words, shown))
    assert exit_codes == [0, 1, 1, 1, 0, 1, 1, 0, 0]
