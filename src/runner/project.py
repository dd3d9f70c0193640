"""Finds the project that a folder belongs to, without starting git."""

from __future__ import annotations

import os

from gates.base import Record
from runner.home import Home, file_name
from runner.storage import read_bytes

_STICKY = 0o1000


class Project(Record):
    """`root` is this checkout, and `main` the one that its worktrees share. Both are empty for no project.

    `git` is the repository's common folder, where there is one.
    """

    __slots__ = ("root", "main", "git")

    def __init__(self, root: str = "", main: str = "", git: str = "") -> None:
        self.root = root
        self.main = main or root
        self.git = git

    @property
    def key(self) -> str:
        """Names the project, with all its worktrees, in the owner's records."""
        return file_name(os.path.normcase(self.main)) if self.main else "none"

    def record(self, home: Home, name: str) -> str:
        """The path of something that the owner's home keeps about this project."""
        return home.file("projects", self.key, name)

    def path(self, name: str) -> str:
        """Where a shared file is, given its name in the settings."""
        return os.path.normpath(os.path.join(self.root, os.path.expanduser(name)))


def find_project(folder: str) -> Project:
    """The enclosing git checkout, else the nearest folder with `.claude`, else `folder` itself.

    The home folder, those above it and those that all users share, such as /tmp, are never a project.
    """
    if not os.path.isdir(folder):
        return Project()
    user = os.path.realpath(os.path.expanduser("~"))
    start = here = os.path.realpath(folder)
    marked = ""
    while not (is_inside(user, here) or here == os.path.dirname(here) or os.stat(here).st_mode & _STICKY):
        if checkout := _checkout(here):
            return checkout
        if not marked and os.path.isdir(os.path.join(here, ".claude")):
            marked = here
        here = os.path.dirname(here)
    return Project(marked or start) if here != start else Project()


def is_inside(path: str, folder: str) -> bool:
    """Whether `path` is `folder` or lies under it. Both are absolute, with their links resolved."""
    return os.path.join(os.path.normcase(path), "").startswith(os.path.join(os.path.normcase(folder), ""))


def _checkout(root: str) -> Project | None:
    dot_git = os.path.join(root, ".git")
    if os.path.isdir(dot_git):
        return Project(root, root, dot_git)
    if not (own := _pointer(dot_git, "gitdir:")):
        return None
    # A worktree's git folder points on to the common one. A submodule's does not.
    if not (common := _pointer(os.path.join(own, "commondir"))):
        return Project(root, root, own)
    main = os.path.dirname(common) if os.path.basename(common) == ".git" else common
    return Project(root, main, common)


def _pointer(file: str, label: str = "") -> str:
    """The folder that one of git's one-line files names."""
    try:
        line = (read_bytes(file, 1 << 16) or b"").decode().strip()
        target = os.path.realpath(os.path.join(os.path.dirname(file), line.removeprefix(label).strip()))
    except (OSError, ValueError):
        return ""
    return target if line and os.path.isdir(target) else ""
