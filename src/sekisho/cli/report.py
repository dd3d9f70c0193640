"""`sekisho report`: the five figures, before and after."""

import os
from pathlib import Path

import click

from runner.home import Home
from runner.hosts import NAMES
from sekisho.cli.console import json_option, print_json, say, t
from sekisho.errors import CommandError
from sekisho.report import view
from sekisho.report.build import Scope, build, project_of
from sekisho.report.period import Period


@click.command(
    "report",
    help=t(
        "手間が減ったかを 5 つの数字で示します。"
        "PATH は会話記録かそのフォルダーで、省略すると各クライアントの履歴です。",
        "Show in five figures whether it helps. "
        "PATH is a transcript or a folder, by default the clients' own.",
    ),
)
@click.argument("paths", nargs=-1, type=click.Path(path_type=Path), metavar="[PATH]...")
@click.option(
    "--days", type=click.IntRange(1, 36_500), help=t("期間の日数（既定: 7）。", "Days to count (default: 7).")
)
@click.option("--since", metavar="DATE", help=t("期間の最初の日。", "The first day, such as 2027-01-31."))
@click.option("--until", metavar="DATE", help=t("期間の最後の日。", "The last day."))
@click.option(
    "--host",
    type=click.Choice(NAMES, case_sensitive=False),
    help=t("このクライアントだけ。", "Only this client."),
)
@click.option("--project", metavar="FOLDER", help=t("このプロジェクトだけ。", "Only this project."))
@click.option(
    "--by-project", is_flag=True, help=t("プロジェクト別の表を加えます。", "Add a table of projects.")
)
@click.option(
    "--html",
    is_flag=True,
    help=t(
        "グラフ付きのページを書き出します。保存先は --html FILE.html で変えられます。",
        "Write a page with charts. To choose where: --html FILE.html",
    ),
)
@json_option
def command(
    paths: tuple[Path, ...],
    days: int | None,
    since: str | None,
    until: str | None,
    host: str | None,
    project: str | None,
    by_project: bool,
    html: bool,
    as_json: bool,
) -> None:
    home = Home()
    # Only a name that ends in .html is written to, so a slip cannot overwrite a transcript.
    pages = [path for path in paths if html and path.suffix.lower() in (".html", ".htm")]
    if len(pages) > 1:
        raise CommandError("ページの保存先は 1 つだけ指定してください。", "Name only one file for the page.")
    scope = Scope(
        [path for path in paths if path not in pages],
        host or "",
        project_of(os.path.abspath(os.path.expanduser(project))) if project else "",
    )
    report = build(home, Period.chosen(days, since, until), scope)
    page = (pages[0] if pages else Path(home.file("report.html"))).resolve() if html else None
    if page:
        from sekisho.report.page import write_page

        write_page(page, report, home)
    if as_json:
        print_json(view.as_json(report, by_project=by_project) | ({"html": str(page)} if page else {}))
        return
    view.show(report, by_project=by_project)
    if page:
        say(t(f"ページを書き出しました: {page}", f"Wrote {page}"))
