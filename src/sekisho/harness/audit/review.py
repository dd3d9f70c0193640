"""Walks the owner through blocks, one at a time. Each answer is saved as it is given."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING

import click

from gates.text import fold
from runner.redact import clip, excerpt
from sekisho.cli.console import say, t
from sekisho.harness.audit.blocks import Block, by_row
from sekisho.harness.audit.marks import Mark
from sekisho.harness.audit.private_cases import PrivateCases
from sekisho.harness.audit.rates import Audit
from sekisho.harness.audit.suspects import looks_false

if TYPE_CHECKING:
    from runner.jsonio import Json

_SHOWN_CHARS = 1_200
_SHOWN_CALLS = 3
_MARKS: dict[str, Mark] = {"r": "right", "w": "wrong"}
_ANSWERS = {typed: word[0] for word in ("right", "wrong", "skip", "quit") for typed in (word, word[0])}


def review(result: Audit, cases: PrivateCases, *, again: bool = False) -> None:
    """The worst gate comes first, and within it the suspects, newest first. `again` includes the marked."""
    rows = by_row(result.ledgers.blocks)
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
        say(f"\n[{number}/{len(queue)}] {block.gate}  {block.when}  {block.id}", bold=True)
        _show(block, cases.turn_of(block) or {}, result.marks.of(block))
        if (answer := _ask()) == "q":
            break
        if answer in _MARKS:
            cases.mark(rows[block.id], [block], _MARKS[answer])
            marked += 1
    if marked:
        say(
            t(
                f"\n{marked} 件に印を付け、ケースとして {cases.file} に残しました。\n",
                f"\nMarked {marked}. The cases are in {cases.file}.\n",
            )
        )
    elif not queue:
        say(t("未確認の差し戻しはありません。\n", "No block is waiting for a mark.\n"))


def _show(block: Block, turn: Json, mark: Mark | None) -> None:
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
        if not line:
            return "q"
        # An input method may be on, and give ｗ for w.
        if answer := _ANSWERS.get(fold(line).strip() or "s"):
            return answer
