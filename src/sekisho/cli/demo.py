"""`sekisho demo`: watch the hook at work."""

from __future__ import annotations

import textwrap

import click

from gates.base import Message
from sekisho.cli.console import json_option, lang, print_json, say, t
from sekisho.demo import Step, play

_VERDICTS = {
    "reshape": ("yellow", Message("上限を添えて通します。", "Goes through, with a bound added.")),
    "block": (
        "red",
        Message(
            "すべての理由を 1 通にまとめて差し戻します。", "Sent back, with every reason in one message."
        ),
    ),
    "skipped": ("green", Message("書き直しは二度と差し戻しません。", "A rewrite is never sent back again.")),
    "pass": ("green", Message("そのまま通します。", "Goes through untouched.")),
}


@click.command(
    "demo",
    help=t(
        "見本の会話を本物のフックに通します。一時フォルダーで動くので、何も変更しません。",
        "Run a sample conversation through the real hook. It works in a scratch home, and changes nothing.",
    ),
)
@json_option
def command(as_json: bool) -> None:
    if as_json:
        print_json([_as_json(step) for step in play(lang())])
        return
    for step in play(lang()):
        _show(step)
    say(
        t("使い始めるには: sekisho install --host claude", "To start using it: sekisho install --host claude")
    )


def _as_json(step: Step) -> dict[str, object]:
    return {
        "event": step.line.kind,
        "text": step.line.text[lang()],
        "verdict": step.verdict,
        "blockedBy": step.blocked_by,
        "message": step.to_agent,
        "notice": step.to_user,
    }


def _show(step: Step) -> None:
    speaker = t("あなた", "You") if step.line.kind == "prompt" else t("エージェント", "Agent")
    if step.line.test_run:
        say(f"{speaker}: $ npm test → {step.line.test_run}", "bright_black")
    say(f"{speaker}: {step.line.text[lang()]}", bold=True)
    color, meaning = _VERDICTS[step.verdict]
    say(f"  {step.verdict}: {meaning[lang()]}", color)
    if step.to_agent:
        say(textwrap.indent(step.to_agent, "  │ ", lambda _: True))
    say()
