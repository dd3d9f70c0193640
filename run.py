#!/usr/bin/env python3
"""Run sekisho, or its checks, from a fresh clone. Everything is installed into .venv.

python3 run.py demo                    any sekisho command
python3 run.py nox [-s SESSION ...]    the tests, or any other nox session
"""

# Written so that a Python too old for the project still gets as far as saying so.
import hashlib
import importlib.util
import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)
NOX = "nox>=2026.12"


def main(arguments):
    if sys.version_info < OLDEST_PYTHON:
        found = sys.version.split()[0]
        fail(
            f"sekisho needs Python 3.11 or newer, and this is {found}.",
            f"sekisho には Python 3.11 以降が必要です（これは {found} です）。",
        )
    if arguments[:1] == ["nox"]:
        install("nox", NOX, version=NOX)
        return hand_over("nox", "--noxfile", str(ROOT / "noxfile.py"), *arguments[1:])
    # A copy, not an editable install, so that registered hooks do not run whatever is being edited.
    install("sekisho", str(ROOT), version=digest_of_sources())
    return hand_over("sekisho", *arguments)


def digest_of_sources():
    digest = hashlib.sha256()
    for path in sorted([ROOT / "pyproject.toml", ROOT / "hatch_build.py", *(ROOT / "src").rglob("*")]):
        if path.is_file() and "__pycache__" not in path.parts:
            digest.update(os.fsencode(path) + b"\0" + path.read_bytes())
    return digest.hexdigest()


def install(name, requirement, version):
    stamp = VENV / f"{name}.installed"
    if not PYTHON.exists():
        venv.create(VENV, clear=True, symlinks=os.name != "nt")
    if stamp.exists() and stamp.read_text() == version:
        return
    print(f"Installing {name} into {VENV} ...", file=sys.stderr)
    pip = quietly(*find_pip(), "install", "--quiet", requirement)
    if pip.returncode:
        os.write(sys.stderr.fileno(), pip.stdout)
        fail(
            f"pip could not install {name}; its message is above. The first run needs the network.",
            f"{name} をインストールできませんでした（理由は上の pip の出力）。初回はネットワークが必要です。",
        )
    stamp.write_text(version)


def find_pip():
    own = (str(PYTHON), "-I", "-m", "pip")
    if quietly(*own, "--version").returncode == 0 or quietly(*own[:-1], "ensurepip").returncode == 0:
        return own
    # Debian ships ensurepip separately. Its pip refuses to touch the system, but will fill a .venv.
    if not importlib.util.find_spec("pip"):
        fail(
            "This Python has neither ensurepip nor pip. On Debian or Ubuntu: sudo apt install python3-venv",
            "この Python には ensurepip も pip もありません。Debian / Ubuntu: sudo apt install python3-venv",
        )
    return (sys.executable, "-m", "pip", "--python", str(PYTHON))


def quietly(*command):
    """Leaves stdin and stdout alone, so that a pipe through sekisho works on the first run too."""
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    return subprocess.run(command, check=False, **streams)


def hand_over(module, *arguments):
    command = [str(PYTHON), "-P", "-m", module, *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C reaches the child too, and is its to handle
    return subprocess.call(command)


def fail(english, japanese):
    print(english, japanese, sep="\n", file=sys.stderr)
    sys.exit(2)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
