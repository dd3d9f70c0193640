"""What the gates said of each case when the owner last approved it, in a file beside the cases."""

from __future__ import annotations

import codecs
import hashlib
import stat
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import msgspec

from runner.storage import write_atomically
from sekisho.harness.suite.files import BASELINE_ENDING, CaseError, baseline_of, case_files, files_under

_SEAL = "sha256:"


class Said(msgspec.Struct, frozen=True, omit_defaults=True, gc=False):
    """One gate's finding."""

    mode: str = "block"
    sentence: str = ""
    message: str = ""

    def sealed(self) -> Said:
        """Still tells when the words change, but holds none of them."""
        return Said(self.mode, _seal(self.sentence), _seal(self.message))

    def readable(self) -> Said:
        return Said(
            self.mode, *("" if text.startswith(_SEAL) else text for text in (self.sentence, self.message))
        )


class Entry(msgspec.Struct, omit_defaults=True, gc=False):
    verdict: str
    findings: dict[str, Said] = {}
    accepted_misses: tuple[str, ...] = ()

    def sealed(self) -> Entry:
        findings = {gate: said.sealed() for gate, said in self.findings.items()}
        return Entry(self.verdict, findings, self.accepted_misses)


class _File(msgspec.Struct):
    v: Literal[1]
    cases: dict[str, Entry]


@dataclass
class Baseline:
    """`entries` is by case id, and empty where nothing was approved."""

    path: Path
    entries: dict[str, Entry]

    def update(self, entries: dict[str, Entry]) -> None:
        """The file is as open to others as the cases are. Without cases there is none."""
        changed, self.entries = entries != self.entries, entries
        if not entries:
            self.path.unlink(missing_ok=True)
        elif changed:
            cases = self.path.with_name(self.path.name.removesuffix(BASELINE_ENDING))
            mode = stat.S_IMODE(cases.stat().st_mode) & 0o666 | 0o600
            stored = _File(1, dict(sorted(entries.items())))
            data = msgspec.json.format(msgspec.json.encode(stored), indent=2)
            write_atomically(str(self.path.resolve()), (data, b"\n"), mode)


def read_baselines(paths: Sequence[Path], other_checkout: Path | None) -> list[Baseline]:
    """One for each case file, and those whose case file has gone: deleting cases is a change too."""
    baselines: dict[Path, Baseline] = {}
    for path in paths:
        folder = path if path.is_dir() else path.parent
        source = other_checkout or folder
        names = [baseline_of(file).relative_to(folder) for file in case_files([path])]
        if path.is_dir():
            names += [file.relative_to(source) for file in files_under(source, (BASELINE_ENDING,))]
        for name in names:
            if (place := (folder / name).resolve()) not in baselines:
                baselines[place] = Baseline(folder / name, _entries_in(source / name))
    return list(baselines.values())


def _entries_in(path: Path) -> dict[str, Entry]:
    if not path.exists():
        return {}
    try:
        return msgspec.json.decode(path.read_bytes().removeprefix(codecs.BOM_UTF8), type=_File).cases
    except (ValueError, RecursionError):
        raise CaseError(
            path,
            0,
            "ベースラインとして読めません。git から戻すか、削除してから --approve で作り直してください。",
            "not a baseline that this version reads. Restore it from git, or delete it and run --approve.",
        ) from None


def _seal(text: str) -> str:
    if not text or text.startswith(_SEAL):
        return text
    return _SEAL + hashlib.sha256(text.encode()).hexdigest()[:16]
