"""The `sekisho` command. Each subcommand is the `command` of a module here, imported only when it runs."""

from __future__ import annotations

import contextlib
import importlib
import io
import sys
from collections.abc import Iterator
from typing import Any, NoReturn

import click

from gates.base import Message
from sekisho import __version__
from sekisho.cli import japanese
from sekisho.cli.console import lang, say, t
from sekisho.cli.failures import explain
from sekisho.errors import CommandError

COULD_NOT_RUN = 2

_SECTIONS = {
    Message("はじめに", "Start"): {
        "demo": Message(
            "見本の会話を本物のフックに通します。", "Run a sample conversation through the real hook."
        ),
        "install": Message("クライアントにフックを登録します。", "Register the hooks with a client."),
        "doctor": Message("フックが実際に動くか確かめます。", "Prove that the hooks fire."),
        "pause": Message("ゲートをしばらく止めます。", "Switch the gates off for a while."),
        "uninstall": Message("フックの登録を外します。", "Remove the hooks from a client."),
    },
    Message("ゲート", "Gates"): {
        "check": Message("応答やプロンプトを判定します。", "Judge a reply or a prompt."),
        "gates": Message("ゲートの一覧と説明を表示します。", "List the gates, or explain one."),
        "why": Message("直前の差し戻しの理由を表示します。", "Explain the last block."),
        "wrong": Message("直前の差し戻しを誤りとして記録します。", "Mark the last block as mistaken."),
    },
    Message("測る", "Measure"): {
        "audit": Message(
            "最近の差し戻しと誤爆率を調べます。", "Review recent blocks, and find the false ones."
        ),
        "replay": Message("過去の会話をゲートに通します。", "Run the gates over past conversations."),
        "test": Message("ラベル付きのケースを実行します。", "Run labelled cases against a baseline."),
        "report": Message(
            "手間が減ったかを 5 つの数字で示します。", "Show in five figures whether it helps."
        ),
        "prune": Message("古い記録を削除します。", "Delete old records."),
    },
    Message("学習", "Learn"): {
        "learn": Message("指摘をルールにします。", "Turn your corrections into rules."),
        "trust": Message("変更されたプロジェクトのファイルを承認します。", "Approve changed project files."),
    },
}
COMMANDS = [name for section in _SECTIONS.values() for name in section]
# On Windows click expands `*`, `~` and variables, as a shell would. That suits paths, and spoils a pattern.
_TAKE_WORDS = frozenset(("check", "learn"))


class _Context(click.Context):
    def make_formatter(self) -> click.HelpFormatter:
        return japanese.help_formatter(self) if lang() == "ja" else super().make_formatter()


def _in_users_language(command: click.Command) -> click.Command:
    for each in (command, *getattr(command, "commands", {}).values()):
        each.context_class = _Context
    return command


class _Commands(click.Group):
    context_class = _Context

    def list_commands(self, ctx: click.Context) -> list[str]:
        return COMMANDS

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            if ctx.resilient_parsing:
                return None
            from runner.settings_file import guess

            hint = guess(cmd_name, COMMANDS)
            ctx.fail(
                t(
                    f"{cmd_name} というコマンドはありません。{hint.ja}",
                    f"There is no command {cmd_name}.{hint.en}",
                )
            )
        return _in_users_language(importlib.import_module(f"{__name__}.{cmd_name}").command)

    def format_help_text(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        formatter.write_paragraph()
        formatter.write_text(
            t(
                "悪い応答は 1 回だけ差し戻し、終わらない指示には上限を付け、指摘はルールにします。",
                "Sends a bad reply back once, bounds endless prompts, and turns corrections into rules.",
            )
        )

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, section in _SECTIONS.items():
            with formatter.section(title[lang()]):
                formatter.write_dl([(name.ljust(9), summary[lang()]) for name, summary in section.items()])

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _failures_explained():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with _failures_explained():
            return super().invoke(ctx)


@contextlib.contextmanager
def _failures_explained() -> Iterator[None]:
    try:
        yield
    except (BrokenPipeError, click.exceptions.NoArgsIsHelpError):
        raise
    except CommandError as error:
        _give_up(error.message[lang()])
    except (OSError, MemoryError) as error:
        _give_up(explain(error)[lang()])
    except click.UsageError as error:
        if lang() != "ja":
            raise
        _give_up(japanese.complaint(error))


def _give_up(reason: str) -> NoReturn:
    say(f"sekisho: {reason}", "red", err=True)
    raise click.exceptions.Exit(COULD_NOT_RUN)


@click.group(
    cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100}
)
@click.version_option(__version__, prog_name="sekisho", message="%(prog)s %(version)s")
def cli() -> None:
    pass


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Files and pipes get UTF-8 whatever the locale; a terminal gets what it can show.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")
    try:
        cli(prog_name="sekisho", windows_expand_args=_TAKE_WORDS.isdisjoint(sys.argv[1:2]))
    except Exception as error:
        # Python's own exit code, 1, would tell a script that the check had found something.
        sys.excepthook(type(error), error, error.__traceback__)
        sys.exit(COULD_NOT_RUN)
