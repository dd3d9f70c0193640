"""What the gates said of each case when the owner last approved it, in a file beside the cases."""

from __future__ import annotations

import hashlib
import stat
from pathlib import Path
from typing import Literal

import msgspec

from runner.redact import excerpt
from runner.settings import Settings
from runner.storage import write_atomically
from sekisho.harness.suite.files import CaseError
from sekisho.harness.suite.scoring import Outcome

ENDING = ".baseline.json"
_SEAL = "sha256:"
_MAX_MESSAGE_CHARS = 2_000


class Said(msgspec.Struct, frozen=True, omit_defaults=True):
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


class Entry(msgspec.Struct, omit_defaults=True):
    verdict: str
    findings: dict[str, Said] = {}
    accepted_misses: list[str] = []

    def sealed(self) -> Entry:
        findings = {gate: said.sealed() for gate, said in self.findings.items()}
        return Entry(self.verdict, findings, self.accepted_misses)


class _File(msgspec.Struct):
    v: Literal[1]
    cases: dict[str, Entry]


def baseline_of(case_file: Path) -> Path:
    return case_file.with_name(case_file.name + ENDING)


def entry_of(outcome: Outcome, settings: Settings) -> Entry:
    lang = settings.lang_for("ja" if outcome.case.lang == "ja" else "en")
    findings = {}
    for hit in sorted(outcome.decision.hits, key=lambda hit: hit.gate):
        message = excerpt(hit.finding.message[lang], _MAX_MESSAGE_CHARS)
        findings[hit.gate] = Said(hit.mode, excerpt(hit.finding.evidence), message)
    return Entry(outcome.verdict, findings, sorted(outcome.misses))


def read_baseline(path: Path) -> dict[str, Entry] | None:
    if not path.exists():
        return None
    try:
        return msgspec.json.decode(path.read_text("utf-8-sig"), type=_File).cases
    except (ValueError, RecursionError):
        raise CaseError(
            path,
            0,
            "ベースラインとして読めません。git から戻すか、削除してから --approve で作り直してください。",
            "not a baseline that this version reads. Restore it from git, or delete it and run --approve.",
        ) from None


def write_baseline(path: Path, entries: dict[str, Entry]) -> None:
    """As open to others as the cases are. Without cases there is no baseline."""
    if not entries:
        path.unlink(missing_ok=True)
        return
    data = msgspec.json.format(msgspec.json.encode(_File(1, dict(sorted(entries.items())))), indent=2)
    cases = path.with_name(path.name.removesuffix(ENDING))
    write_atomically(str(path.resolve()), data + b"\n", stat.S_IMODE(cases.stat().st_mode) & 0o666 | 0o600)


def _seal(text: str) -> str:
    if not text or text.startswith(_SEAL):
        return text
    return _SEAL + hashlib.sha256(text.encode()).hexdigest()[:16]
