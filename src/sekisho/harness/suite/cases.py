"""Labelled cases, checked as they are loaded. A mistake in one must never pass for a result."""

from __future__ import annotations

import difflib
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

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
    from gates.base import Lang
    from runner.jsonio import Json

Labels = frozenset[str]
# A list, or one text with commas.
_Words = tuple[str | int, ...] | str | None

_OK, _AMBIGUOUS = "ok", "ambiguous"
_LANGUAGES: dict[str, Lang] = {"ja": "ja", "jp": "ja", "en": "en"}


class Case(msgspec.Struct, frozen=True, gc=False):
    """All of a case but its text. `labels` is None if it is not scored, and empty if nothing should fire."""

    id: str
    file: Path
    line: int
    lang: Lang
    is_prompt: bool
    labels: Labels | None
    maybe: Labels
    tags: tuple[str, ...]
    real: bool
    private: bool


class Scene(NamedTuple):
    """What the gates see. `previous_reply` is None unless the case says what came before its prompt."""

    turn: Turn
    previous_reply: str | None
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
    labels: tuple[str, ...] | str | None = None
    maybe: tuple[str, ...] | str | None = None
    tags: _Words = None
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


def read_cases(paths: Sequence[Path], reply_labels: Sequence[str]) -> Iterator[tuple[Case, Scene]]:
    """One at a time, so that the caller can let each scene go."""
    cases: dict[str, Case] = {}
    for file, line, row in rows_of(case_files(paths)):
        try:
            case, scene = read_case(row, reply_labels, file, line)
        except _Mistake as mistake:
            raise CaseError(file, line, *mistake.args) from None
        if (first := cases.setdefault(case.id, case)) is not case:
            place = f"{first.file}:{first.line}"
            raise CaseError(
                file, line, f"id {case.id} は {place} にもあります。", f"the id {case.id} is also at {place}."
            )
        yield case, scene
    if all(case.labels is None for case in cases.values()):
        named = ", ".join(map(str, paths))
        raise CommandError(
            f"{named} にラベル付きのケース（labels がある .jsonl か .yaml）がありません。",
            f"{named} holds no labelled case (.jsonl or .yaml, with ok or gate ids in labels).",
        )


def read_case(written: object, reply_labels: Sequence[str], file: Path, line: int = 0) -> tuple[Case, Scene]:
    row = _checked(written)
    turn = turn_of(msgspec.to_builtins(row))
    is_prompt = row.reply is None
    labels, maybe = _labels(
        row.labels, row.maybe, tuple(reply_labels), is_prompt=is_prompt, private=row.private
    )
    lang = _LANGUAGES.get(fold(row.lang or "").strip()[:2])
    case = Case(
        id=str(row.id).strip(),
        file=file,
        line=line,
        lang=lang or language_of(turn.request if is_prompt else turn.sentences),
        is_prompt=is_prompt,
        labels=None if row.ambiguous else labels,
        maybe=maybe,
        tags=_words(row.tags),
        real=row.sample is not None,
        private=row.private,
    )
    previous_reply = row.previous_reply if row.interrupted is None else row.previous_reply or ""
    return case, Scene(turn, previous_reply, bool(row.interrupted))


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
            "ケースはリストや文ではなく、id、reply、labels などのキーを持つ形で 1 件ずつ書きます。",
            "a case is not a list or a text. Write each by itself, with the keys id, reply and labels.",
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
    return {field: written[key] for field, key in _keys_by_field(tuple(written), shape).items()}


@lru_cache
def _keys_by_field(written: tuple[object, ...], shape: type[msgspec.Struct]) -> dict[str, object]:
    """Unknown keys are ignored, so one that is a slip for a missing key would change the case unseen."""
    keys = {str(key).strip().lower().replace("-", "_"): key for key in written}
    missing = [name for name in shape.__struct_fields__ if name not in keys]
    for key in keys.keys() - set(shape.__struct_fields__):
        if meant := difflib.get_close_matches(key, missing, n=1, cutoff=0.8):
            hint = guess(key, meant)
            raise _Mistake(f"{key} というキーはありません。{hint.ja}", f"there is no key {key}.{hint.en}")
    return {field: keys[field] for field in shape.__struct_fields__ if field in keys}


@lru_cache
def _labels(
    labels: _Words, maybe: _Words, reply_labels: tuple[str, ...], *, is_prompt: bool, private: bool
) -> tuple[Labels | None, Labels]:
    """What `Case.labels` and `Case.maybe` hold, from the words typed for them."""
    fitting, other = (PROMPT_LABELS, reply_labels) if is_prompt else (reply_labels, PROMPT_LABELS)
    known = {gate_id(label): label for label in (_OK, _AMBIGUOUS, *fitting)}

    def label_of(word: str) -> str:
        key, shown = gate_id(fold(word)), clip(word, 40)
        if key in known:
            return known[key]
        if key in map(gate_id, other):
            raise _Mistake(
                f"{shown} はこのケースには使えません。reply があれば応答の、なければプロンプトのケースです。",
                f"{shown} does not fit this case: reply gates need a reply, and prompt labels none.",
            )
        if private:
            # Sekisho wrote it for a gate that has since gone, or that belongs to another project.
            return word
        nearest = known[difflib.get_close_matches(key, known, n=1, cutoff=0)[0]]
        raise _Mistake(
            f"{shown} というラベルはありません。最も近いのは {nearest} です。",
            f"there is no label {shown}. The nearest is {nearest}.",
        )

    given, optional = (frozenset(map(label_of, _words(typed))) for typed in (labels, maybe))
    if _OK in given and given - {_OK, _AMBIGUOUS}:
        raise _Mistake("ok は他のラベルと一緒には使えません。", "ok cannot stand beside another label.")
    return given - {_OK} if given and _AMBIGUOUS not in given else None, optional


@lru_cache
def _words(typed: _Words) -> tuple[str, ...]:
    items = typed.replace("、", ",").split(",") if isinstance(typed, str) else typed or ()
    return tuple(word for item in items if (word := str(item).strip()))
