"""`sekisho why`: explain the last block."""

from __future__ import annotations

import click

from gates.base import Message
from runner.home import Home
from runner.ledger import case_path
from runner.setup import load_setup
from sekisho.catalog import built_in
from sekisho.cli.console import json_option, lang, print_json, say, t
from sekisho.harness.audit.blocks import Block
from sekisho.harness.audit.ledgers import SHORT_ID, last_block

_REPLY = Message("応答を差し戻しました", "A reply was sent back")
_CAPPED = Message(
    "上限に達していたため、応答を通しました", "A reply passed only because the budget was spent"
)
_PROMPT = Message("プロンプトに上限を付けたか、送信を止めました", "A prompt was bounded or stopped")


@click.command(
    "why",
    help=t(
        "直前の差し戻しについて、どのゲートがどの文に反応したかを表示します。",
        "Show which gates objected in the last block, and to which sentences.",
    ),
)
@json_option
def command(as_json: bool) -> None:
    home = Home()
    blocks = [block for block in last_block(home) if block.objects]
    if as_json:
        print_json(_as_json(blocks, home) if blocks else None)
    elif blocks:
        _explain(blocks, home)
    else:
        say(t("差し戻しはまだありません。", "Nothing has been sent back yet."))


def _as_json(blocks: list[Block], home: Home) -> dict[str, object]:
    first = blocks[0]
    return {
        "id": first.id,
        "ts": first.at.isoformat(),
        "sessionId": first.session_id,
        "effect": first.effect,
        "blockedBy": [block.gate for block in blocks],
        "excerpt": first.excerpt,
        "findings": [{"gate": block.gate, "form": block.form, "excerpt": block.excerpt} for block in blocks],
        "case": case_path(home, first.id),
    }


def _explain(blocks: list[Block], home: Home) -> None:
    first = blocks[0]
    sent_back = _CAPPED if first.effect == "capped" else _REPLY
    event = _PROMPT if str(first.ledger) == home.prompt_ledger else sent_back
    say(f"{event[lang()]} ({first.when})", bold=True)
    known = {entry.id: entry for entry in built_in(load_setup(home))}
    for block in blocks:
        entry = known.get(block.gate)
        say(f"\n{block.gate}: {entry.summary[lang()]}" if entry else f"\n{block.gate}", "red")
        if block.excerpt:
            say(f"> {block.excerpt}")
        if entry and entry.message and first.effect == "block":
            say(f"{t('エージェントへの指示', 'To the agent')}: {entry.message[lang()]}")
    short_id = first.id[-SHORT_ID:]
    say(t(f"\n誤りなら: sekisho wrong {short_id}", f"\nIf this was mistaken: sekisho wrong {short_id}"))
