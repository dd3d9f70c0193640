"""Finds case files and reads their rows, each with its line: JSON Lines, or YAML as people type it."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path

from gates.base import Message
from sekisho.errors import CommandError

BASELINE_ENDING = ".baseline.json"
MAX_CASES = 100_000
MAX_LINE_MIB = 16
# Parsed, YAML takes a hundred times its size.
MAX_YAML_MIB = 2
MAX_YAML_DEPTH = 32
_YAML = (".yaml", ".yml")
_SUFFIXES = (".jsonl", *_YAML)
_NOT_TEXT = ("int", "float", "timestamp")
_JSON = json.JSONDecoder(strict=False)

_REPEATED_KEY = Message(
    "同じキーが 2 回あります。ケースの先頭には「- 」が必要です。",
    'a key appears twice. Each case starts with "- ".',
)
_NOT_YAML = Message(
    "YAML として読めません。字下げは空白でそろえ、「: 」を含む文や記号で始まる文は引用符で囲んでください。",
    'not valid YAML. Indent with spaces, and quote text that holds ": " or starts with a symbol.',
)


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
    # A wildcard names the baselines too.
    return [file for file in files.values() if not file.name.endswith(BASELINE_ENDING)]


def baseline_of(case_file: Path) -> Path:
    return case_file.with_name(case_file.name + BASELINE_ENDING)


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


def rows_of(files: Sequence[Path]) -> Iterator[tuple[Path, int, object]]:
    # Counting takes a moment, and judging that many takes minutes. A pipe can be read only once.
    lines = (line for file in files if file.is_file() and not _is_yaml(file) for line in _lines(file))
    if any(islice(lines, MAX_CASES, None)):
        raise CommandError(
            f"ケースが上限の {MAX_CASES:,} 件を超えています。何回かに分けて実行してください。",
            f"There are more than {MAX_CASES:,} cases. Split them into several runs.",
        )
    for file in files:
        for line, row in _yaml_rows(file) if _is_yaml(file) else _json_rows(file):
            yield file, line, row


def _is_yaml(file: Path) -> bool:
    return file.suffix.lower() in _YAML


def _lines(file: Path) -> Iterator[tuple[int, bytes]]:
    limit = MAX_LINE_MIB << 20
    with file.open("rb") as stream:
        for number, line in enumerate(iter(partial(stream.readline, limit + 1), b""), 1):
            if len(line) > limit:
                raise CaseError(
                    file,
                    number,
                    f"1 行が上限の {MAX_LINE_MIB} MiB を超えています。1 行に 1 件ずつ書いてください。",
                    f"this line is over {MAX_LINE_MIB} MiB. Write one case on each line.",
                )
            if not line.isspace():
                yield number, line


def _decoded(data: bytes, file: Path, first_line: int = 1) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = first_line + error.object.count(b"\n", 0, error.start)
        raise CaseError(
            file, line, "UTF-8 で保存し直してください。", "not UTF-8. Save it as UTF-8."
        ) from None


def _json_rows(file: Path) -> Iterator[tuple[int, object]]:
    for number, line in _lines(file):
        try:
            if text := _decoded(line, file, number).strip():
                yield number, _JSON.decode(text)
        except (ValueError, RecursionError) as error:
            column = getattr(error, "pos", 0) + 1
            raise CaseError(
                file,
                number,
                f"{column} 文字目が JSON として読めません。1 行に 1 件ずつ書いてください。",
                f"not valid JSON at column {column}. Write one whole case on each line.",
            ) from None


def _yaml_rows(file: Path) -> Iterator[tuple[int, object]]:
    from ruamel.yaml import YAML
    from ruamel.yaml.constructor import DuplicateKeyError, SafeConstructor
    from ruamel.yaml.error import YAMLError
    from ruamel.yaml.nodes import MappingNode, SequenceNode

    if file.stat().st_size > MAX_YAML_MIB << 20:
        raise CaseError(
            file,
            0,
            f"YAML の上限の {MAX_YAML_MIB} MiB を超えています。分割するか、JSON Lines にしてください。",
            f"over {MAX_YAML_MIB} MiB, the limit for YAML. Split it, or use JSON Lines.",
        )
    text, line = _decoded(file.read_bytes(), file), 1
    try:
        yaml = YAML(typ="safe", pure=True)
        yaml.max_depth = MAX_YAML_DEPTH
        # An id of 1.10 and a prompt of 2 are text.
        as_text = {f"tag:yaml.org,2002:{kind}": SafeConstructor.construct_yaml_str for kind in _NOT_TEXT}
        yaml.constructor.yaml_constructors = SafeConstructor.yaml_constructors | as_text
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
