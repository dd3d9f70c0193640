"""Which of a client's files hold hooks for the working directory, and what is in them."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from sekisho.errors import CommandError
from sekisho.install.files.json_file import JsonFile
from sekisho.install.files.toml_file import TomlFile
from sekisho.install.problem import Problem

if TYPE_CHECKING:
    from collections.abc import Sequence

    from sekisho.install.clients import Client
    from sekisho.install.files.hooks import HooksFile

Scope = Literal["user", "local"]


def paths_in_force(client: Client) -> dict[Path, Scope | None]:
    """Weakest first, each with the scope that may edit it. None may edit a file that the team shares."""
    folder = os.path.abspath(client.HOST.folder(os.environ))
    paths: list[tuple[Path, Scope | None]] = [(Path(folder, name), "user") for name in client.USER_FILES]
    paths += [(Path.cwd() / name, None) for name in client.SHARED_FILES]
    paths += [(Path.cwd() / client.LOCAL_FILE, "local")]
    # In the home folder a project's file is the user's, and counts once.
    real = [os.path.realpath(path) for path, _ in paths]
    return dict(each for index, each in enumerate(paths) if real[index] not in real[:index])


def paths_of(client: Client, scope: Scope) -> list[Path]:
    """The files that a scope may edit. Sekisho's own hooks go in the first."""
    return [path for path, each in paths_in_force(client).items() if each == scope] or paths_of(
        client, "user"
    )


def install_command(client: Client, path: Path) -> str:
    """The command line that edits the file at `path`; for a shared file, the local one beside it."""
    scope = "" if paths_in_force(client).get(path) == "user" else " --scope local"
    return f"sekisho install --host {client.NAME}{scope}"


def read_file(client: Client, path: Path) -> HooksFile:
    return (TomlFile if path.suffix == ".toml" else JsonFile)(client, path)


def read_files(
    client: Client, known: Sequence[HooksFile] = ()
) -> tuple[list[HooksFile], dict[Path, Problem]]:
    """Those in force that can be read, and what is wrong with the rest. The `known` are not read again."""
    read = {file.path: file for file in known}
    files, unreadable = [], {}
    for path in paths_in_force(client):
        try:
            files.append(read.get(path) or read_file(client, path))
        except CommandError as error:
            unreadable[path] = Problem("unreadable-settings", error.message)
    return files, unreadable
