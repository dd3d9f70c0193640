"""What all commands share: the user's language, the terminal, and the settings in force."""

from __future__ import annotations

import functools
import os
import re
import sys
from typing import TYPE_CHECKING

import click

from gates.base import Message
from runner.home import Home
from runner.setup import Setup, load_setup
from sekisho.errors import CommandError

if TYPE_CHECKING:
    from collections.abc import Callable

    from rich.console import Console
    from rich.table import Table

    from gates.base import Lang

FOUND_SOMETHING = 1

_CONTROL_CODES = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


@functools.cache
def lang() -> Lang:
    return load_setup(Home()).settings.lang


def t(ja: str, en: str) -> str:
    """Whichever the user reads."""
    return Message(ja, en)[lang()]


def printable(text: str) -> str:
    """`text` without the codes that would steer a terminal."""
    return _CONTROL_CODES.sub("\ufffd", text.replace("\r\n", "\n"))


def say(text: str = "", color: str | None = None, *, bold: bool = False, err: bool = False) -> None:
    """Print `text` as text: nothing in it is markup."""
    click.secho(printable(text), fg=color, bold=bold or None, err=err)


def warn(text: str) -> None:
    say(text, "yellow", err=True)


def console(*, err: bool = False) -> Console:
    """For tables and progress bars. Pass users' text through `printable`."""
    from rich.console import Console

    return Console(stderr=err, markup=False, emoji=False, highlight=False)


def table(*headings: str) -> Table:
    from rich import box
    from rich.table import Column, Table

    columns = (Column(heading, overflow="fold") for heading in headings)
    return Table(*columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)


def print_json(value: object) -> None:
    """In ASCII, which survives whatever encoding the reader assumes, and in pieces, as it may be large."""
    import json

    sys.stdout.writelines(json.JSONEncoder(indent=2, default=_plain).iterencode(value))
    click.echo()


def _plain(value: object) -> object:
    import msgspec

    return msgspec.to_builtins(value, enc_hook=os.fspath)


def json_option(command: Callable[..., None]) -> Callable[..., None]:
    return click.option("--json", "as_json", is_flag=True, help=t("JSON で出力します。", "Print JSON."))(
        command
    )


def setup_in_force(home: Home, config: str = "") -> Setup:
    """The settings and rules for the working directory. A command refuses to run on mistaken ones."""
    from runner.panel import Panel

    setup = load_setup(home, os.getcwd(), config)
    if problems := [*setup.problems, *Panel(setup).problems()]:
        raise CommandError.of(*problems)
    return setup


def cache_patterns(home: Home) -> None:
    """For the rest of this command. Compiling the gates' patterns takes longer than judging with them."""
    from runner.pattern_cache import PatternCache

    click.get_current_context().with_resource(PatternCache(home))
