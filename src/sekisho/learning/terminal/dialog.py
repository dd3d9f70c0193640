"""Questions for the owner at the terminal."""

from __future__ import annotations

import contextlib
import importlib.util
import sys
from collections.abc import Iterator, Mapping

import click
from rich.columns import Columns
from rich.text import Text

from gates.text import fold
from sekisho.cli.console import console, printable, say, t


class Declined(Exception):
    """The owner declined, or could not be asked. Nothing has changed."""


def choose(options: Mapping[str, str], default: str) -> str:
    """One of the keys of `options`, of which an empty line means `default`."""
    items = [Text.assemble((f"[{key}] ", "bold cyan"), printable(label)) for key, label in options.items()]
    console().print(Columns(items, padding=(0, 2)))
    # An input method may be on, and give ｇ for g.
    while (answer := fold(_line("> ")) or default) not in options:
        say(t(f"{', '.join(options)} のどれかを入力してください。", f"Type one of {', '.join(options)}."))
    return answer


def confirm(question: str) -> bool:
    return fold(_line(f"{question} [y/N] ")) in ("y", "yes", "はい")


def edit(label: str, present: str = "") -> str:
    """A line of text, which begins as `present` where the terminal can edit one. An empty line keeps it."""
    with _typed_ahead(" ".join(printable(present).split())):
        return _line(f"{label}: ") or present


@contextlib.contextmanager
def _typed_ahead(text: str) -> Iterator[None]:
    with contextlib.ExitStack() as undo:
        if sys.platform != "win32" and importlib.util.find_spec("readline"):
            import readline

            readline.set_startup_hook(lambda: readline.insert_text(text))
            undo.callback(readline.set_startup_hook)
        yield


def _line(prompt: str) -> str:
    try:
        return input(prompt).strip()
    except EOFError:
        say()
        raise click.Abort from None
