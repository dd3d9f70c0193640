"""Click's own words in Japanese: the frame of a help page, and its commonest complaints."""

from __future__ import annotations

import re
from collections.abc import Iterable
from unicodedata import east_asian_width

import click

_PHRASES = {
    "Options": "オプション",
    "Commands": "コマンド",
    "Show this message and exit.": "このヘルプを表示します。",
    "Show the version and exit.": "バージョンを表示します。",
    "[required]": "[必須]",
    "[default: ": "[既定: ",
}
# Whole messages, as patterns. One that click has reworded is shown as it is.
_COMPLAINTS = {
    r"Got unexpected extra arguments? \((.*)\)": (
        r"余分な引数があります（\1）。空白を含む文は引用符で囲んでください。"
    ),
    r"Option '(.+)' requires an argument\.": r"\1 には値が必要です。",
    r"Option '(.+)' does not take a value\.": r"\1 に値は付けられません。",
    r"(.+) is not a valid integer( range)?\.": r"\1 は整数ではありません。",
    r"(.+) is not in the range (\d+)<=x<=(\d+)\.": r"\1 は \2〜\3 の範囲外です。",
    r"\w+ (.+) does not exist\.": r"\1 がありません。",
    r"\w+ (.+) is a directory\.": r"\1 はフォルダーです。",
    r"\w+ (.+) is a file\.": r"\1 はファイルです。",
}
# A line may break between any two characters, but not inside a Latin word nor on the wrong side of a mark.
_UNBREAKABLE = r"[（「]?(?:[!-~]+|.)[、。）」ー]* *"


class _Formatter(click.HelpFormatter):
    def write_text(self, text: str) -> None:
        super().write_text(_wrapped(text, self.width - self.current_indent))

    def write_usage(self, prog: str, args: str = "", prefix: str | None = None) -> None:
        super().write_usage(prog, args, "使い方: ")

    def write_heading(self, heading: str) -> None:
        super().write_heading(_translated(heading))

    def write_dl(self, rows: Iterable[tuple[str, str]], col_max: int = 30, col_spacing: int = 2) -> None:
        rows = list(rows)
        terms = min(max(len(term) for term, _ in rows), col_max)
        width = self.width - self.current_indent - terms - col_spacing
        super().write_dl(
            [(term, _wrapped(_translated(text), width)) for term, text in rows], col_max, col_spacing
        )


def help_formatter(context: click.Context) -> click.HelpFormatter:
    return _Formatter(width=context.terminal_width, max_width=context.max_content_width)


def complaint(error: click.UsageError) -> str:
    where = error.ctx.command_path if error.ctx else "sekisho"
    return f"{_fault(error)}\n使い方は {where} --help で確認できます。"


def _fault(error: click.UsageError) -> str:
    if isinstance(error, click.NoSuchOption):
        nearest = f"もしかして: {'、'.join(error.possibilities)}" if error.possibilities else ""
        return f"{error.option_name} というオプションはありません。{nearest}"
    if not (isinstance(error, click.BadParameter) and (param := error.param)):
        return _reworded(error.format_message())
    name = param.opts[0] if isinstance(param, click.Option) else param.human_readable_name
    detail = (
        f"{'、'.join(param.type.choices)} のどれか"
        if isinstance(param.type, click.Choice)
        else _reworded(error.message).rstrip("。")
    )
    fault = "を指定してください" if isinstance(error, click.MissingParameter) else "の値が正しくありません"
    return f"{name} {fault}{f'（{detail}）' if detail else ''}。"


def _reworded(message: str) -> str:
    for english, japanese in _COMPLAINTS.items():
        if found := re.fullmatch(english, message, re.DOTALL):
            return found.expand(japanese)
    return message


def _wrapped(text: str, width: int) -> str:
    """Click breaks at spaces and counts characters, but Japanese has no spaces and takes two cells each."""
    lines = [""]
    for piece in re.findall(_UNBREAKABLE, " ".join(text.split())):
        if _cells(lines[-1] + piece.rstrip()) > width:
            lines.append("")
        lines[-1] += piece
    # That first line tells click to leave the rest as it is.
    return "\n".join(["\b", *map(str.rstrip, lines)])


def _cells(text: str) -> int:
    return sum(2 if east_asian_width(character) in "WF" else 1 for character in text)


def _translated(text: str) -> str:
    for english, japanese in _PHRASES.items():
        text = text.replace(english, japanese)
    return text
