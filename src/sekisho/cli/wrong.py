"""`sekisho wrong`: mark the last block as mistaken, and keep it as a case."""

from __future__ import annotations

import click

from gates.base import gate_id
from runner.home import Home
from runner.redact import excerpt
from sekisho.cli.console import json_option, print_json, say, t
from sekisho.errors import CommandError
from sekisho.harness.audit.blocks import Block
from sekisho.harness.audit.ledgers import last_block
from sekisho.harness.audit.marks import Marks
from sekisho.harness.audit.private_cases import PrivateCases


@click.command(
    "wrong",
    help=t(
        "直前の差し戻し（または ID のもの）を誤りとして記録し、非公開のケースにします。",
        "Mark the last block, or the one with this ID, as mistaken, and keep it as a private case.",
    ),
)
@click.argument("row_id", metavar="[ID]", default="")
@click.option(
    "--gate", metavar="ID", help=t("誤っていたのがこのゲートだけのとき。", "Only this gate was wrong.")
)
@click.option("--undo", is_flag=True, help=t("印を取り消します。", "Take the mark back."))
@json_option
def command(row_id: str, gate: str | None, undo: bool, as_json: bool) -> None:
    home = Home()
    row = last_block(home, row_id)
    if not row and row_id:
        raise CommandError(
            f"{row_id} という記録はありません。ID は sekisho why と audit --review に表示されます。",
            f"No block has the id {row_id}. `sekisho why` and `audit --review` show ids.",
        )
    if not row:
        raise CommandError("差し戻しの記録はまだありません。", "Nothing has been blocked yet.")
    blocks = _chosen(row, gate)
    marks = Marks(home)
    if undo and not any(map(marks.of, blocks)):
        raise CommandError(
            f"{row[0].id} に印はありません。別の差し戻しなら、その ID を指定してください。",
            f"{row[0].id} has no mark. For another block, give its id.",
        )
    cases = PrivateCases(home, marks)
    kept = cases.mark(row, blocks, None if undo else "wrong")
    file = cases.file
    if as_json:
        gates = [block.gate for block in blocks]
        print_json({"id": row[0].id, "gates": gates, "mark": None if undo else "wrong", "file": str(file)})
        return
    for block in blocks:
        done = (
            t("印を取り消しました", "Mark taken back")
            if undo
            else t("誤りとして記録しました", "Marked wrong")
        )
        say(f"{done}: {block.gate}  {block.when}  {block.id}", bold=True)
        say(f"> {excerpt(block.excerpt)}")
    if kept and not undo:
        say(
            t(
                f"ケースとして {file} に残しました。\n"
                "ゲートの判定は変わりません。直したかどうかは sekisho test で確かめられます。",
                f"Kept as a case in {file}.\n"
                "The gate is unchanged. After a fix, `sekisho test` shows whether this passes.",
            )
        )


def _chosen(row: list[Block], gate: str | None) -> list[Block]:
    if gate is None:
        return [block for block in row if block.objects] or row
    if chosen := [block for block in row if gate_id(block.gate) == gate_id(gate)]:
        return chosen
    gates = ", ".join(block.gate for block in row)
    raise CommandError(
        f"この差し戻しに {gate} は関わっていません（{gates}）。",
        f"{gate} had no part in that block ({gates}).",
    )
