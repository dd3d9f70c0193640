"""Finds transcripts, and tells by their content which client wrote them."""

import os
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from runner import hosts
from sekisho.errors import CommandError
from sekisho.history.lines import Lines, parse

_TELLING_LINES = 50


class Transcript(NamedTuple):
    path: Path
    host: str
    size: int


def find_transcripts(paths: Sequence[Path] = ()) -> list[Transcript]:
    """The transcripts at or under `paths`, or with none given, in the clients' own folders."""
    found = [transcript for path in paths for transcript in _at(Path(path))] if paths else _of_clients()
    return sorted({transcript.path: transcript for transcript in found}.values())


def _of_clients() -> Iterator[Transcript]:
    for host in map(hosts.load, hosts.NAMES):
        for pattern in host.HISTORY:
            yield from filter(
                None, map(_recognised, Path(host.folder(os.environ)).expanduser().glob(pattern))
            )


def _at(path: Path) -> Iterator[Transcript]:
    if path.is_dir():
        for folder, subfolders, names in os.walk(path):
            subfolders[:] = [name for name in subfolders if name != "subagents"]
            candidates = (Path(folder, name) for name in names if name.lower().endswith(".jsonl"))
            yield from filter(None, map(_recognised, candidates))
    elif not path.is_file():
        raise CommandError(
            f"{path} が見つかりません。会話記録のファイルかフォルダーを指定してください。",
            f"{path} is not a file or a folder. Name a transcript, or a folder of them.",
        )
    elif transcript := _identify(path):
        yield transcript
    elif any(line.strip() for line in Lines(path)):
        raise CommandError(
            f"{path} は Claude Code、Codex、Gemini CLI の会話記録（UTF-8 の JSON Lines）ではありません。",
            f"{path} is not a transcript of Claude Code, Codex or Gemini CLI (JSON Lines in UTF-8).",
        )


def _recognised(path: Path) -> Transcript | None:
    try:
        return _identify(path) if path.is_file() else None
    except FileNotFoundError:  # the clients delete old transcripts at any time
        return None
    except OSError as error:
        from sekisho.cli.console import t, warn

        warn(t(f"{path} は読めないため除きました: {error.strerror}", f"Left out {path}: {error.strerror}"))
        return None


def _identify(path: Path) -> Transcript | None:
    for row in filter(None, map(parse, islice(Lines(path, buffer=1 << 13), _TELLING_LINES))):
        for name in hosts.NAMES:
            if hosts.load(name).wrote(row):
                return Transcript(path.resolve(), name, path.stat().st_size)
    return None
