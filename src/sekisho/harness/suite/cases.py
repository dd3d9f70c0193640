"""Labelled cases, checked as they are loaded. A mistake in one must never pass for a result."""

from __future__ import annotations

import difflib
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec

from gates.base import gate_id
from gates.text import fold, language_of
from gates.turn import Turn
from runner.case import turn_of
from runner.redact import clip
from runner.settings_file import guess
from sekisho.errors import CommandError
from sekisho.harness.judge import PROMPT_LABELS
from sekisho.harness.suite.files import CaseError, case_files, rows_of

if TYPE_CHECKING:
    from runner.jsonio import Json

_OK, _AMBIGUOUS = "ok", "ambiguous"


@dataclass(frozen=True)
class Case:
    """`labels` is None for a case that is not scored, and empty for one on which nothing should fire.

    `previous_reply` is None unless the case says what came before its prompt.
    """

    id: str
    file: Path
    line: int
    lang: str
    is_prompt: bool
    labels: frozenset[str] | None
    maybe: frozenset[str]
    tags: tuple[str, ...]
    real: bool
    private: bool
    turn: Turn = field(repr=False)
    previous_reply: str | None = field(repr=False)
    interrupted: bool


class _Call(msgspec.Struct):
    name: str
    input: str | None = ""
    output_tail: str | None = ""
    is_error: bool | None = False
    denied: bool = False


class _Row(msgspec.Struct):
    id: str | int
    prompt: str | None = None
    reply: str | None = None
    tools: list[_Call] | None = None
    labels: list[str] | str | None = None
    maybe: list[str] | str | None = None
    tags: list[str | int] | str | None = None
    lang: str | None = None
    sample: Any = None
    ambiguous: bool = False
    private: bool = False
    previous_reply: str | None = None
    interrupted: bool | None = None
    whole: bool = True
    plan_mode: bool = False
    waiting: bool = False
    bounds: list[str] = []


class _Mistake(Exception):
    """In Japanese and English, without the place."""


def load_cases(paths: Sequence[Path], reply_labels: Sequence[str]) -> list[Case]:
    cases: dict[str, Case] = {}
    for file in case_files(paths):
        for line, row in rows_of(file):
            try:
                case = read_case(row, reply_labels, file, line)
            except _Mistake as mistake:
                raise CaseError(file, line, *mistake.args) from None
            if (first := cases.setdefault(case.id, case)) is not case:
                place = f"{first.file}:{first.line}"
                raise CaseError(
                    file,
                    line,
                    f"id {case.id} は {place} にもあります。",
                    f"the id {case.id} is also at {place}.",
                )
    if all(case.labels is None for case in cases.values()):
        named = ", ".join(map(str, paths))
        raise CommandError(
            f"{named} にラベル付きのケース（labels がある .jsonl か .yaml）がありません。",
            f"{named} holds no labelled case (.jsonl or .yaml, with ok or gate ids in labels).",
        )
    return list(cases.values())


def read_case(written: object, reply_labels: Sequence[str], file: Path, line: int = 0) -> Case:
    row = _checked(written)
    turn = turn_of(msgspec.to_builtins(row))
    is_prompt = row.reply is None
    labels, maybe = (_labels(typed, row, reply_labels) for typed in (row.labels, row.maybe))
    if _OK in labels and labels - {_OK, _AMBIGUOUS}:
        raise _Mistake("ok は他のラベルと一緒には使えません。", "ok cannot stand beside another label.")
    scored = labels and _AMBIGUOUS not in labels and not row.ambiguous
    lang = fold(row.lang or "").strip()[:2].replace("jp", "ja")
    return Case(
        id=str(row.id).strip(),
        file=file,
        line=line,
        lang=lang if lang in ("ja", "en") else language_of(turn.request if is_prompt else turn.sentences),
        is_prompt=is_prompt,
        labels=labels - {_OK} if scored else None,
        maybe=maybe,
        tags=tuple(_words(row.tags)),
        real=row.sample is not None,
        private=row.private,
        turn=turn,
        previous_reply=row.previous_reply if row.interrupted is None else row.previous_reply or "",
        interrupted=bool(row.interrupted),
    )


def is_case(written: Json) -> bool:
    """Whether a stored turn has a case's shape as it stands, with no key or value to put right."""
    try:
        msgspec.convert({"id": ""} | written, _Row)
    except ValueError:
        return False
    return True


def _checked(written: object) -> _Row:
    if not isinstance(written, dict):
        raise _Mistake(
            "ケースは id、reply、labels などのキーを持つ形で書きます。", "a case has keys: id, reply, labels."
        )
    keys = _plain_keys(written, _Row)
    if "id" not in keys:
        raise _Mistake(
            "id がありません。ほかのケースと重ならない名前を付けてください。",
            "the case has no id. Give it a name that no other case has.",
        )
    if isinstance(calls := keys.get("tools"), list):
        keys["tools"] = [_plain_keys(call, _Call) if isinstance(call, dict) else call for call in calls]
    try:
        row = msgspec.convert(keys, _Row, strict=False)
    except ValueError as error:
        raise _Mistake(f"ケースの形が正しくありません（{error}）。", f"malformed case ({error}).") from None
    if not str(row.id).strip().isprintable() or not str(row.id).strip():
        raise _Mistake("id は 1 行の文字列にしてください。", "the id must be one line of text.")
    if row.reply is None and not row.prompt:
        raise _Mistake("判定する reply か prompt がありません。", "there is no reply or prompt to judge.")
    return row


def _plain_keys(written: dict[object, object], shape: type[msgspec.Struct]) -> Json:
    """Unknown keys are ignored, so one that is a slip for a missing key would change the case unseen."""
    keys = {str(key).strip().lower().replace("-", "_"): value for key, value in written.items()}
    missing = [name for name in shape.__struct_fields__ if name not in keys]
    for key in keys.keys() - set(shape.__struct_fields__):
        if meant := difflib.get_close_matches(key, missing, n=1, cutoff=0.8):
            hint = guess(key, meant)
            raise _Mistake(f"{key} というキーはありません。{hint.ja}", f"there is no key {key}.{hint.en}")
    return {key: keys[key] for key in shape.__struct_fields__ if key in keys}


def _labels(typed: list[str] | str | None, row: _Row, reply_labels: Sequence[str]) -> frozenset[str]:
    fitting, other = (PROMPT_LABELS, reply_labels) if row.reply is None else (reply_labels, PROMPT_LABELS)
    known = {gate_id(label): label for label in (_OK, _AMBIGUOUS, *fitting)}
    labels = set()
    for word in _words(typed):
        key, shown = gate_id(fold(word)), clip(word, 40)
        if key in known:
            labels.add(known[key])
        elif key in map(gate_id, other):
            raise _Mistake(
                f"{shown} はこのケースには使えません。reply があれば応答の、なければプロンプトのケースです。",
                f"{shown} does not fit this case: reply gates need a reply, and prompt labels none.",
            )
        elif row.private:
            # Sekisho wrote it for a gate that has since gone, or that belongs to another project.
            labels.add(word)
        else:
            nearest = difflib.get_close_matches(key, known, n=1, cutoff=0)[0]
            raise _Mistake(
                f"{shown} というラベルはありません。最も近いのは {known[nearest]} です。",
                f"there is no label {shown}. The nearest is {known[nearest]}.",
            )
    return frozenset(labels)


def _words(typed: Sequence[str | int] | str | None) -> list[str]:
    items = typed.replace("、", ",").split(",") if isinstance(typed, str) else typed or ()
    return [word for item in items if (word := str(item).strip())]
