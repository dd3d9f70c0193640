"""Asks git about files. Having no git, or no repository, is an answer and not an error."""

from __future__ import annotations

import os
import subprocess
from dataclasses import dataclass
from pathlib import Path

_NOT_RUN = 127
# Git sets these for its own hooks, and they would win over the folder asked about.
_REPOSITORY_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX")


@dataclass(frozen=True)
class Result:
    code: int
    out: str
    err: str

    @property
    def ok(self) -> bool:
        return self.code == 0


def run(folder: str | Path, *arguments: str, timeout: float | None = None) -> Result:
    """Run git in `folder`. The output comes without its last line end."""
    try:
        done = subprocess.run(
            ["git", "-c", "core.quotepath=off", *arguments],
            cwd=folder,
            env={name: value for name, value in os.environ.items() if name not in _REPOSITORY_VARIABLES},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="surrogateescape",
            timeout=timeout,
            check=False,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        return Result(_NOT_RUN, "", str(error))
    return Result(done.returncode, done.stdout.removesuffix("\n"), done.stderr.strip())


def is_tracked(path: str | Path) -> bool:
    folder, name = _locate(path)
    return run(folder, "--literal-pathspecs", "ls-files", "--error-unmatch", "--", name).ok


def would_track(path: str | Path) -> bool:
    """Whether `git add -A` would take a file at `path`, which need not exist."""
    folder, name = _locate(path)
    # 1 means "not ignored", which is also said of a tracked file; outside a working tree it is 128.
    return run(folder, "check-ignore", "--quiet", "--", f"./{name}").code == 1


def _locate(path: str | Path) -> tuple[Path, str]:
    """The nearest folder that exists, and the way from there. A write follows links, so this does too."""
    real = Path(os.path.realpath(path))
    folder = next((folder for folder in (real, *real.parents) if folder.is_dir()), real.parent)
    return folder, real.relative_to(folder).as_posix()
