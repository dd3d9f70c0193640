"""What every gate is made of."""

from __future__ import annotations

TYPE_CHECKING = False  # importing typing would cost the hook half a Python start
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping
    from typing import Any, Literal, ParamSpec, Protocol, Self, TypeVar

    from gates.turn import Turn

    Lang = Literal["ja", "en"]
    Mode = Literal["off", "shadow", "hint", "block"]
    Arguments = ParamSpec("Arguments")
    Result = TypeVar("Result")

    class Gate(Protocol):
        """A module that judges replies. Its docstring says what it catches and what it never may."""

        MODE: Mode
        SUMMARY: Message
        MESSAGE: Message

        @property
        def FIRES(self) -> Mapping[str, str | Turn]: ...
        @property
        def PASSES(self) -> Mapping[str, str | Turn]: ...
        def evaluate(self, turn: Turn) -> Finding | None: ...


MAX_REMEMBERED = 256
MAX_REMEMBERED_CHARS = 2_000_000


class Record:
    """A value whose fields are its public slots. Stands in for dataclasses, which the hook cannot afford."""

    __slots__: tuple[str, ...] = ()

    def fields(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.__slots__ if name[0] != "_"}

    def replace(self, **changes: object) -> Self:
        return type(self)(**self.fields() | changes)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and self.fields() == other.fields()

    def __hash__(self) -> int:
        return hash(tuple(self.fields().values()))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{k}={v!r}' for k, v in self.fields().items())})"


class Message(Record):
    """One thing to say, in both languages."""

    __slots__ = ("ja", "en")

    def __init__(self, ja: str, en: str) -> None:
        self.ja = ja
        self.en = en

    def __getitem__(self, lang: Lang) -> str:
        return self.ja if lang == "ja" else self.en

    def format(self, **values: object) -> Message:
        """Fill in the `{names}`. A value that is itself a Message follows the language."""

        def filled(lang: Lang) -> str:
            return self[lang].format_map(
                {name: value[lang] if isinstance(value, Message) else value for name, value in values.items()}
            )

        return Message(filled("ja"), filled("en"))


class Finding(Record):
    """A gate's objection: what to do, the sentence that fired, and the name of the form it matched.

    A `weak` form is right too seldom to block on, so it is only recorded.
    """

    __slots__ = ("message", "evidence", "form", "weak")

    def __init__(self, message: Message, evidence: str = "", form: str = "", weak: bool = False) -> None:
        self.message = message
        self.evidence = evidence
        self.form = form
        self.weak = weak


def gate_id(name: str) -> str:
    """The id of a gate, however its name was typed."""
    return name.strip().lower().replace("_", "-")


def remembered(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """For a pure function whose result nobody changes. Unlike `lru_cache`, it bounds the text that it holds.

    Several gates ask the same of one turn, and in a history the same commands, paths and prompts recur.
    """
    results: dict[object, Result] = {}
    chars = 0

    def recall(*arguments: Arguments.args, **named: Arguments.kwargs) -> Result:
        nonlocal chars
        key = (arguments, *named.items()) if named else arguments
        try:
            return results[key]
        except KeyError:
            pass
        if len(results) >= MAX_REMEMBERED or chars >= MAX_REMEMBERED_CHARS:
            results.clear()
            chars = 0
        chars += sum([len(argument) for argument in arguments if isinstance(argument, str)])
        result = results[key] = function(*arguments, **named)
        return result

    return recall
