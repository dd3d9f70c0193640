"""`sekisho check`: judge one text."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from gates.turn import Turn
from runner.decide import Decision, decide
from runner.home import Home
from runner.ledger import finding_of
from runner.message import compose
from runner.panel import Panel
from sekisho.cli.console import FOUND_SOMETHING, json_option, print_json, say, setup_in_force, t, text_from
from sekisho.errors import CommandError

if TYPE_CHECKING:
    from runner.setup import Setup


@click.command(
    "check",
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
    if is_prompt and (request or only):
        raise CommandError(
            "--request と --gate は応答の判定用です。", "--request and --gate are for replies."
        )
    setup = setup_in_force(Home())
    text = text_from(text)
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
    return decision.verdict == "block"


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
