"""`sekisho gates`: list the gates, or explain one."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from gates.base import gate_id
from runner.home import Home
from runner.panel import UNKNOWN_GATE
from runner.redact import excerpt
from runner.settings_file import guess
from sekisho.catalog import Entry, catalog
from sekisho.cli.console import console, json_option, lang, print_json, say, setup_in_force, t, table
from sekisho.errors import CommandError

if TYPE_CHECKING:
    from collections.abc import Mapping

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
    entries = {gate_id(entry.id): entry for entry in catalog(setup_in_force(home))}
    if gate is None:
        return (
            print_json(list(map(_row, entries.values()))) if as_json else _list(list(entries.values()), home)
        )
    if (entry := entries.get(gate_id(gate))) is None:
        raise CommandError.of(UNKNOWN_GATE.format(gate=gate, guess=guess(gate_id(gate), entries)))
    if as_json:
        examples = {"fires": _examples(entry.fires), "passes": _examples(entry.passes)}
        return print_json(_row(entry) | {"description": entry.description} | examples)
    return _explain(entry)


def _row(entry: Entry) -> Json:
    return {"id": entry.id, "kind": entry.kind, "mode": entry.mode, "summary": entry.summary[lang()]}


def _list(entries: list[Entry], home: Home) -> None:
    rows = table("id", t("種類", "kind"), t("モード", "mode"), t("対象", "catches"))
    for entry in entries:
        rows.add_row(*map(excerpt, _row(entry).values()))
    console().print(rows)
    say(t(f"\nモードは {home.config} で変更できます。", f"\nModes are set in {home.config}."))


def _explain(entry: Entry) -> None:
    say(f"{entry.id} ({entry.mode}): {entry.summary[lang()]}", bold=True)
    # A built-in's description is its English docstring.
    if entry.description and (lang() == "en" or entry.kind not in ("reply", "prompt")):
        say(f"\n{entry.description}")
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
