"""`sekisho uninstall`."""

from __future__ import annotations

import contextlib
from typing import TYPE_CHECKING

import click

from runner.home import Home
from runner.notices import note_config
from sekisho import writes
from sekisho.cli.console import say, t
from sekisho.cli.install import dry_run_option, host_option
from sekisho.install import view
from sekisho.install.clients import CLIENTS
from sekisho.install.plan import plan_uninstall

if TYPE_CHECKING:
    from sekisho.install.files.in_force import Scope


@click.command(
    help=t(
        "フックの登録を外し、取り込んだフックと外したフックを元の場所に戻します。記録とルールは残ります。",
        "Remove the hooks, and put adopted and retired hooks back where they were. Records and rules stay.",
    )
)
@host_option
@click.option(
    "--scope",
    type=click.Choice(["user", "local"], case_sensitive=False),
    help=t("既定は user とこのフォルダーの local の両方。", "By default both user and this folder's local."),
)
@dry_run_option
def command(host: str, scope: Scope | None, dry_run: bool) -> None:
    home, client = Home(), CLIENTS[host]
    with contextlib.nullcontext() if dry_run else home.lock:
        plan = plan_uninstall(home, client, [scope] if scope else ["user", "local"])
        backups = {} if dry_run else writes.apply(home, plan.changes)

    title, paths = client.HOST.TITLE, ", ".join(map(str, plan.files))
    if not plan.files:
        say(t(f"{title} から外すものはありません。", f"There is nothing to remove from {title}."))
    elif dry_run:
        view.show_dry_run(plan)
    else:
        say(t(f"{title} からフックを外しました: {paths}", f"Uninstalled from {title}: {paths}"), "green")
        note_config(home)
    view.show_details(plan, backups)
