"""Click's own words in Japanese: the frame of a help page, and its commonest complaints."""

from __future__ import annotations

from collections.abc import Iterable

import click

_PHRASES = {
    "Options": "オプション",
    "Commands": "コマンド",
    "Show this message and exit.": "このヘルプを表示します。",
    "Show the version and exit.": "バージョンを表示します。",
    "[required]": "[必須]",
    "[default: ": "[既定: ",
}


class _Formatter(click.HelpFormatter):
    def write_usage(self, prog: str, args: str = "", prefix: str | None = None) -> None:
        super().write_usage(prog, args, "使い方: ")

    def write_heading(self, heading: str) -> None:
        super().write_heading(_translated(heading))

    def write_dl(self, rows: Iterable[tuple[str, str]], col_max: int = 30, col_spacing: int = 2) -> None:
        super().write_dl([(term, _translated(text)) for term, text in rows], col_max, col_spacing)


def help_formatter(context: click.Context) -> click.HelpFormatter:
    return _Formatter(width=context.terminal_width, max_width=context.max_content_width)


def complaint(error: click.UsageError) -> str:
    where = error.ctx.command_path if error.ctx else "sekisho"
    return f"{_fault(error)}\n使い方は {where} --help で確認できます。"


def _fault(error: click.UsageError) -> str:
    if isinstance(error, click.NoSuchOption):
        nearest = f"もしかして: {'、'.join(error.possibilities)}" if error.possibilities else ""
        return f"{error.option_name} というオプションはありません。{nearest}"
    if isinstance(error, click.BadOptionUsage):
        return f"{error.option_name} の指定が正しくありません（{error.message}）。"
    if not (isinstance(error, click.BadParameter) and (param := error.param)):
        return error.format_message()
    name = param.opts[0] if isinstance(param, click.Option) else param.human_readable_name
    detail = (
        f"{'、'.join(param.type.choices)} のどれか"
        if isinstance(param.type, click.Choice)
        else error.message.rstrip("。")
    )
    fault = "を指定してください" if isinstance(error, click.MissingParameter) else "の値が正しくありません"
    return f"{name} {fault}{f'（{detail}）' if detail else ''}。"


def _translated(text: str) -> str:
    for english, japanese in _PHRASES.items():
        text = text.replace(english, japanese)
    return text
