"""`sekisho gates`: list the gates, or explain one."""

from __future__ import annotations

import shutil
from typing import TYPE_CHECKING

import click

from gates.base import gate_id
from runner.home import Home
from runner.panel import UNKNOWN_GATE
from runner.redact import excerpt
from runner.settings_file import guess
from sekisho.catalog import Entry, catalog
from sekisho.cli.console import (
    cache_patterns,
    console,
    json_option,
    lang,
    print_json,
    say,
    setup_in_force,
    t,
    table,
)
from sekisho.errors import CommandError

if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping

    from gates.turn import Turn
    from runner.jsonio import Json


@click.command(
    "gates",
    help=t(
        "ゲートとそのモードを一覧します。ID を付けると、例を添えて説明します。",
        "List the gates and their modes. With an ID, explain that gate by its examples.",
    ),
)
@click.argument("gate", metavar="[ID]", required=False)
@json_option
def command(gate: str | None, as_json: bool) -> None:
    home = Home()
    cache_patterns(home)
    entries = {gate_id(entry.id): entry for entry in catalog(setup_in_force(home))}
    if gate is None and as_json:
        print_json(list(map(_row, entries.values())))
    elif gate is None:
        _list(entries.values(), home)
    elif (entry := entries.get(gate_id(gate))) is None:
        raise CommandError.of(UNKNOWN_GATE.format(gate=gate, guess=guess(gate_id(gate), entries)))
    elif as_json:
        examples = {"fires": _examples(entry.fires), "passes": _examples(entry.passes)}
        print_json(_row(entry) | {"description": entry.description} | examples)
    else:
        _explain(entry)


def _row(entry: Entry) -> Json:
    return {"id": entry.id, "kind": entry.kind, "mode": entry.mode, "summary": entry.summary[lang()]}


def _list(entries: Iterable[Entry], home: Home) -> None:
    rows = table(t("ゲート", "Gate"), t("種類", "Kind"), t("モード", "Mode"), t("対象", "Catches"))
    for entry in entries:
        rows.add_row(*map(excerpt, _row(entry).values()))
    console().print(rows)
    say(t("\n説明と例: sekisho gates ID", "\nFor examples of one: sekisho gates ID"))
    say(t(f"モードは {home.config} で変更できます。", f"Modes are set in {home.config}."))


def _explain(entry: Entry) -> None:
    say(f"{entry.id} ({entry.mode}): {entry.summary[lang()]}", bold=True)
    if entry.kind not in ("reply", "prompt") and entry.description:
        say(f"\n{entry.description}")
    elif entry.description and lang() == "en":
        # A built-in's description is its docstring, which is wrapped for the source.
        width = shutil.get_terminal_size().columns
        say(f"\n{click.wrap_text(entry.description, width, preserve_paragraphs=True)}")
    if entry.message:
        say(t("\nエージェントへの指示", "\nThe agent reads"), bold=True)
        say(f"  {entry.message[lang()]}")
    for title, color, examples in (
        (t("止める例", "Fires on"), "red", entry.fires),
        (t("通す例", "Passes"), "green", entry.passes),
    ):
        if examples:
            say(f"\n{title}", color, bold=True)
        for text in _examples(examples).values():
            say(f"  {text}")


def _examples(examples: Mapping[str, str | Turn]) -> dict[str, str]:
    return {
        name: excerpt(example) if isinstance(example, str) else _story(example)
        for name, example in examples.items()
    }


def _story(turn: Turn) -> str:
    """A turn on one line: what was asked, what was done, and the reply."""
    calls = [f"[{tool.kind} {tool.input}{' ✗' * (tool.is_error or tool.denied)}]" for tool in turn.tools]
    marks = (
        ["[plan mode]"] * turn.plan_mode
        + ["[waiting]"] * turn.waiting
        + [f"[{bound}]" for bound in turn.bounds]
    )
    return " → ".join(excerpt(part) for part in (turn.prompt, " ".join(marks + calls), turn.reply) if part)
