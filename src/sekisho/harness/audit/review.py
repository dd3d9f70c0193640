"""Walks the owner through blocks, one at a time. Each answer is saved as it is given."""

from __future__ import annotations

import sys

import click

from gates.text import fold
from runner.home import Home
from runner.redact import clip, excerpt
from sekisho.cli.console import say, t
from sekisho.harness.audit.ledgers import Block
from sekisho.harness.audit.marks import Mark, Marks
from sekisho.harness.audit.private_cases import by_row, mark_row, marked_cases, stored_turn
from sekisho.harness.audit.rates import Audit, looks_false
from sekisho.harness.audit.view import when

_SHOWN_CHARS = 1_200
_SHOWN_CALLS = 3
_MARKS: dict[str, Mark] = {"r": "right", "w": "wrong"}
_ANSWERS = {word[:length]: word[0] for word in ("right", "wrong", "skip", "quit") for length in (1, 5)}


def review(home: Home, result: Audit, *, again: bool = False) -> None:
    """The worst gate comes first, and within it the suspects, newest first. `again` includes the marked."""
    marks, rows = Marks(home, result.ledgers.files), by_row(result.ledgers.blocks)
    queue = [
        block
        for record in result.gates.values()
        for block, mark in sorted(
            record.marked, key=lambda pair: (looks_false(pair[0]), pair[0].at), reverse=True
        )
        if again or mark is None
    ]
    marked = 0
    for number, block in enumerate(queue, 1):
        say(f"\n[{number}/{len(queue)}] {block.gate}  {when(block)}  {block.id}", bold=True)
        _show(home, block, marks.of(block))
        if (answer := _ask()) == "q":
            break
        if answer in _MARKS:
            mark_row(home, marks, rows[block.id], [block], _MARKS[answer])
            marked += 1
    if marked:
        file = marked_cases(home)
        say(
            t(
                f"\n{marked} 件に印を付け、ケースとして {file} に残しました。\n",
                f"\nMarked {marked}, kept as cases in {file}.\n",
            )
        )
    elif not queue:
        say(t("未確認の差し戻しはありません。\n", "No block is waiting for a mark.\n"))


def _show(home: Home, block: Block, mark: Mark | None) -> None:
    turn = (None if block.older else stored_turn(home, block)) or {}
    if prompt := turn.get("prompt"):
        say(f"{t('依頼', 'Prompt')}: {excerpt(prompt, 300)}")
    for call in (turn.get("tools") or ())[-_SHOWN_CALLS:]:
        failed = t("（失敗）", " (failed)") if call.get("is_error") else ""
        say(f"{excerpt(call['name'])}{failed}: {excerpt(call.get('input') or '', 100)}")
    if reply := turn.get("reply"):
        say(f"{t('応答', 'Reply')}: {clip(reply, _SHOWN_CHARS)}")
    say("> " + (block.excerpt.replace("\n", "\n> ") or t("（抜粋なし）", "(no excerpt)")), "cyan")
    if block.cut:
        say(t("抜粋は 200 字で切れています。", "The excerpt was cut at 200 characters."), "yellow")
    if block.effect != "block":
        say(t("記録のみで、差し戻してはいません。", "This was only recorded, not sent back."))
    if mark:
        say(t(f"現在の印: {'正しい' if mark == 'right' else '誤り'}", f"Now marked {mark}."))
    elif looks_false(block):
        say(t("命令形がないため、誤爆候補です。", "A suspect: it holds no imperative."), "yellow")


def _ask() -> str:
    question = t(
        "この判定は？ [r] 正しい  [w] 誤り  [s] 飛ばす  [q] 終了: ",
        "Was the gate [r]ight or [w]rong? Or [s]kip, [q]uit: ",
    )
    while True:
        click.echo(question, nl=False)
        line = sys.stdin.readline()
        if not sys.stdin.isatty() or not line:
            say()
        # An input method may be on, and give ｗ for w.
        if answer := _ANSWERS.get(fold(line).strip() or "s") if line else "q":
            return answer
