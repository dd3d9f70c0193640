"""Finds case files and reads their rows, each with its line: JSON Lines, or YAML as people type it."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from pathlib import Path

from gates.base import Message
from sekisho.errors import CommandError

MAX_JSONL_BYTES = 256 << 20
MAX_YAML_BYTES = 4 << 20
MAX_YAML_DEPTH = 32
_YAML = (".yaml", ".yml")
_SUFFIXES = (".jsonl", *_YAML)


class CaseError(CommandError):
    """Names the place and the fault, and quotes none of the case: it may be private."""

    def __init__(self, file: Path, line: int, ja: str, en: str) -> None:
        place = f"{file}:{line}" if line else file
        super().__init__(f"{place}: {ja}", f"{place}: {en}")


def case_files(paths: Iterable[Path]) -> list[Path]:
    files: dict[Path, Path] = {}
    for path in paths:
        if not path.exists():
            raise CaseError(path, 0, "ファイルもフォルダーもありません。", "there is no such file or folder.")
        for file in files_under(path, _SUFFIXES) if path.is_dir() else [path]:
            files.setdefault(file.resolve(), file)
    return list(files.values())


def files_under(folder: Path, endings: tuple[str, ...]) -> list[Path]:
    """In the same order on every system. Hidden files and folders belong to other tools."""
    found = (
        file
        for file in folder.rglob("*")
        if file.name.lower().endswith(endings)
        and file.is_file()
        and not any(part.startswith(".") for part in file.relative_to(folder).parts)
    )
    return sorted(found, key=Path.as_posix)


def rows_of(file: Path) -> Iterator[tuple[int, object]]:
    is_yaml = file.suffix.lower() in _YAML
    limit = MAX_YAML_BYTES if is_yaml else MAX_JSONL_BYTES
    if file.stat().st_size > limit:
        size = f"{limit >> 20} MiB"
        raise CaseError(
            file, 0, f"上限の {size} を超えています。分割してください。", f"over {size}. Split it."
        )
    try:
        text = file.read_bytes().decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise CaseError(
            file, line, "UTF-8 で保存し直してください。", "not UTF-8. Save it as UTF-8."
        ) from None
    return _yaml_rows(file, text) if is_yaml else _json_rows(file, text)


def _json_rows(file: Path, text: str) -> Iterator[tuple[int, object]]:
    for number, line in enumerate(text.split("\n"), 1):
        try:
            # Files that were joined keep their BOMs.
            if row := line.lstrip("\ufeff").strip():
                yield number, json.loads(row, strict=False)
        except (ValueError, RecursionError) as error:
            column = getattr(error, "pos", 0) + 1
            raise CaseError(
                file,
                number,
                f"{column} 文字目が JSON として読めません。1 行に 1 件ずつ書いてください。",
                f"not valid JSON at column {column}. Write one whole case on each line.",
            ) from None


def _yaml_rows(file: Path, text: str) -> Iterator[tuple[int, object]]:
    from ruamel.yaml import YAML
    from ruamel.yaml.constructor import DuplicateKeyError
    from ruamel.yaml.error import YAMLError
    from ruamel.yaml.nodes import MappingNode, SequenceNode

    line = 1
    try:
        yaml = YAML(typ="safe", pure=True)
        yaml.max_depth = MAX_YAML_DEPTH
        for document in list(yaml.compose_all(text)):
            only = document.value[0] if isinstance(document, MappingNode) and len(document.value) == 1 else ()
            listed = only[1] if only and only[0].value == "cases" else document
            for node in listed.value if isinstance(listed, SequenceNode) else [listed]:
                line = node.start_mark.line + 1
                if (row := yaml.constructor.construct_document(node)) is not None:
                    yield line, row
    except (YAMLError, ValueError, TypeError, RecursionError) as error:
        if mark := getattr(error, "problem_mark", None):
            line = mark.line + 1
        elif position := getattr(error, "position", 0):
            line = text.count("\n", 0, position) + 1
        fault = _REPEATED_KEY if isinstance(error, DuplicateKeyError) else _NOT_YAML
        raise CaseError(file, line, fault.ja, fault.en) from None


_REPEATED_KEY = Message(
    "同じキーが 2 回あります。ケースの先頭には「- 」が必要です。",
    'a key appears twice. Each case starts with "- ".',
)
_NOT_YAML = Message(
    "YAML として読めません。字下げは空白でそろえ、「: 」を含む文や記号で始まる文は引用符で囲んでください。",
    'not valid YAML. Indent with spaces, and quote text that holds ": " or starts with a symbol.',
)
