"""`sekisho check`: judge one text."""

from __future__ import annotations

import os
import re
import sys
from typing import TYPE_CHECKING

import click

from gates.base import gate_id
from gates.turn import Tool, Turn
from runner.decide import Decision, decide
from runner.home import Home
from runner.ledger import finding_of
from runner.message import compose
from runner.panel import Panel
from sekisho.cli.console import (
    FOUND_SOMETHING,
    cache_patterns,
    json_option,
    print_json,
    say,
    setup_in_force,
    t,
    warn,
)
from sekisho.errors import CommandError

if TYPE_CHECKING:
    from runner.setup import Setup


MAX_INPUT_MIB = 8
_NEEDS_TOOL_CALLS = "unverified-claim"


class _Command(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # A text that opens with a bullet would be taken for an option.
        return super().parse_args(ctx, [f" {arg}" if arg.startswith("- ") else arg for arg in args])


@click.command(
    "check",
    cls=_Command,
    help=t(
        "TEXT（省略時は標準入力）を判定します。差し戻す応答や危険なプロンプトなら終了コードは 1 です。",
        "Judge TEXT, or standard input. Exits 1 on a reply that would be sent back, or an unsafe prompt.",
    ),
)
@click.argument("text", required=False)
@click.option(
    "--prompt", "is_prompt", is_flag=True, help=t("プロンプトとして判定します。", "TEXT is a prompt.")
)
@click.option("--request", default="", help=t("応答の元になった依頼。", "What the user had asked for."))
@click.option(
    "--gate", "only", multiple=True, metavar="ID", help=t("このゲートだけ実行します。", "Run just this gate.")
)
@json_option
def command(text: str | None, is_prompt: bool, request: str, only: tuple[str, ...], as_json: bool) -> None:
    if (is_prompt and (request or only)) or any(re.fullmatch(r"p-\d", gate_id(gate)) for gate in only):
        raise CommandError(
            "--request と --gate は応答の判定用です。プロンプトには --prompt だけを付けてください。",
            "--request and --gate are for replies. For a prompt, give --prompt alone.",
        )
    home = Home()
    cache_patterns(home)
    setup = setup_in_force(home)
    if problems := Panel(setup, only).problems():
        raise CommandError.of(*problems)
    text = _standard_input() if text in (None, "-") else _not_a_file(text)
    if not text.strip():
        raise CommandError("判定する文章がありません。", "There is no text to judge.")
    if is_prompt:
        from sekisho.cli.check_prompt import report

        found = report(text, setup.settings, as_json)
    else:
        # The tool calls are unknown, which is not the same as none.
        found = _report(Turn(text, request, whole=False), setup, only, as_json)
    if found:
        raise click.exceptions.Exit(FOUND_SOMETHING)


def _not_a_file(text: str) -> str:
    """Judging a file's name would pass, whatever the file holds."""
    if os.path.isfile(text):
        raise CommandError(
            f"{text} はファイルです。中身を判定するには、標準入力に渡してください。",
            f"{text} is a file. To judge what it holds, pipe it to standard input.",
        )
    return text


def _standard_input() -> str:
    if sys.stdin.isatty():
        warn(
            t(
                "文章を入力し、Ctrl-D（Windows では Ctrl-Z と Enter）で終えてください。",
                "Type the text, then Ctrl-D (on Windows, Ctrl-Z and Enter).",
            )
        )
        return sys.stdin.read()
    data = sys.stdin.buffer.read((MAX_INPUT_MIB << 20) + 1)
    if len(data) > MAX_INPUT_MIB << 20:
        raise CommandError(
            f"入力が上限の {MAX_INPUT_MIB} MiB を超えています。",
            f"The input is over the limit of {MAX_INPUT_MIB} MiB.",
        )
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise CommandError(
            f"標準入力の {error.start} バイト目が UTF-8 ではありません。引数でも渡せます。",
            f"Standard input is not UTF-8 at byte {error.start}. Pass the text as an argument instead.",
        ) from error


def _report(turn: Turn, setup: Setup, only: tuple[str, ...], as_json: bool) -> bool:
    with Panel(setup, only) as panel:
        decision = decide(panel.judge(turn))
    if decision.failures:
        failed = "\n".join(f"{failure.gate}: {failure.detail}" for failure in decision.failures)
        raise CommandError(f"ゲートを実行できません。\n{failed}", f"A gate could not run.\n{failed}")
    message = compose(decision, setup.settings.lang_for(turn.lang)) if decision.blocking else ""
    if as_json:
        findings = [finding_of(hit) for hit in decision.hits]
        print_json(
            {
                "verdict": decision.verdict,
                "blockedBy": decision.blocked_by,
                "findings": findings,
                "message": message,
            }
        )
    else:
        _print(decision, message)
        if panel.mode_of(_NEEDS_TOOL_CALLS) != "off":
            _mention_claim(turn, setup)
    return decision.verdict == "block"


def _mention_claim(turn: Turn, setup: Setup) -> None:
    """A bare "pass" on "All tests pass" would look like a gate that does not work."""
    after_an_edit = turn.replace(tools=(Tool("edit", "app.py"),), whole=True)
    if Panel(setup, [_NEEDS_TOOL_CALLS]).judge(after_an_edit).in_mode("block"):
        say(
            t(
                f"\n{_NEEDS_TOOL_CALLS} はツールの実行記録が必要なため、ここでは判定できません。\n"
                "編集のあとに確認を実行していなければ、差し戻します。",
                f"\n{_NEEDS_TOOL_CALLS} needs the turn's tool calls, which are unknown here.\n"
                "It would send this back if no check had run after the last edit.",
            ),
            "yellow",
        )


def _print(decision: Decision, message: str) -> None:
    if message:
        say(
            t("block: 次のメッセージで差し戻されます。", "block: the agent would read this."),
            "red",
            bold=True,
        )
        say(f"\n{message}")
    else:
        say(t("pass: 差し戻されません。", "pass: this would not be sent back."), "green", bold=True)
    for hit in decision.shadows:
        say(t(f"\n{hit.gate}（記録のみ）", f"\n{hit.gate} (recorded only)"), "yellow")
        say(f"> {finding_of(hit)['excerpt']}")
