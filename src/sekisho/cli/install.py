"""`sekisho install`."""

from __future__ import annotations

import contextlib
import os
from typing import TYPE_CHECKING

import click

from runner.home import Home
from runner.hosts import NAMES
from runner.notices import note_config
from sekisho import git, writes
from sekisho.cli.console import lang, say, t, warn
from sekisho.errors import CommandError
from sekisho.install import old_gates, own_hooks, probe, view
from sekisho.install.clients import CLIENTS
from sekisho.install.plan import plan_install
from sekisho.report.refresh import start_in_background

if TYPE_CHECKING:
    from pathlib import Path

    from sekisho.install.clients import Client
    from sekisho.install.files.in_force import Scope

host_option = click.option(
    "--host",
    required=True,
    type=click.Choice(NAMES, case_sensitive=False),
    help=t("クライアント。", "The client."),
)
dry_run_option = click.option(
    "--dry-run",
    is_flag=True,
    help=t("差分を表示するだけで、何も書き込みません。", "Show the diff, and write nothing."),
)


@click.command(
    help=t(
        "クライアントにフックを登録します。ほかの設定はそのまま残り、何度実行しても結果は同じです。",
        "Register the hooks with a client. All other settings stay as they are, and it is safe to repeat.",
    )
)
@host_option
@click.option(
    "--scope",
    type=click.Choice(["user", "local"], case_sensitive=False),
    default="user",
    help=t(
        "user（既定）は全プロジェクト、local はこのフォルダーだけ。",
        "user (default): every project. local: this folder.",
    ),
)
@click.option(
    "--adopt",
    multiple=True,
    metavar="FILE",
    help=t(
        "FILE を実行している既存の Stop フックを、ゲートとして取り込みます。",
        "Turn your Stop hook that runs FILE into a gate.",
    ),
)
@click.option(
    "--retire",
    multiple=True,
    metavar="FILE",
    help=t("FILE を実行する Stop フックを外します。", "Remove the Stop hook that runs FILE."),
)
@click.option(
    "--migrate",
    is_flag=True,
    help=t(
        "stop-gate.mjs などの旧ゲートをまとめて移行します。",
        "Adopt or retire all the hooks of the stop-gate.mjs system.",
    ),
)
@dry_run_option
def command(
    host: str, scope: Scope, adopt: tuple[str, ...], retire: tuple[str, ...], migrate: bool, dry_run: bool
) -> None:
    home, client = Home(), CLIENTS[host]
    _require_working_hook(client)
    if migrate:
        _show_old_ledgers(home)
    with contextlib.nullcontext() if dry_run else home.lock:
        plan = plan_install(home, client, scope, adopt=adopt, retire=retire, migrate=migrate)
        backups = {} if dry_run else writes.apply(home, plan.changes)

    title, path = client.HOST.TITLE, plan.files[0]
    if not any(change for change in plan.changes if change.shown):
        say(
            t(
                f"{title} には登録済みです。変更はありません: {path}",
                f"Already installed for {title}; nothing to change: {path}",
            )
        )
    elif dry_run:
        view.show_dry_run(plan)
    else:
        say(t(f"{title} にフックを登録しました: {path}", f"Installed for {title}: {path}"), "green")
    view.show_details(plan, backups)
    if migrate and not plan.steps and not any(old_gates.old_gate_in(each.hook) for each in plan.outsiders):
        say(t("移行する旧ゲートはありません。", "There are no old gates left to move."))
    _warn_of_surroundings(path, scope)
    view.show_outsiders(client, plan.outsiders)
    if not dry_run:
        note_config(home)
        start_in_background(home)


def _require_working_hook(client: Client) -> None:
    launcher = own_hooks.this_launcher(client, "stop")
    if failure := probe.failure_of(client, own_hooks.entry_for(client, launcher), launcher):
        line = " ".join([launcher.python, *launcher.arguments])
        raise CommandError(
            f"フックのコマンドが動かないため、何も変更していません。\n  {line}\n  {failure.ja}\n"
            "フックは PYTHONPATH や pip install --user を参照しません。"
            "pipx か uv tool、または仮想環境に入れてください。",
            f"The hook's command does not work, so nothing was changed.\n  {line}\n  {failure.en}\n"
            "The hook sees neither PYTHONPATH nor pip install --user. Install sekisho with pipx or uv tool, "
            "or into a virtual environment.",
        )


def _show_old_ledgers(home: Home) -> None:
    from sekisho.harness.audit.ledgers import older_ledgers
    from sekisho.harness.audit.rates import audit
    from sekisho.harness.audit.view import show_audit

    no_ledger = t("旧ゲートの台帳がないため、audit は省きます。", "The old gates left no ledger to audit.")
    try:
        if ledgers := older_ledgers():
            show_audit(audit(home, ledgers))
        say("" if ledgers else no_ledger)
    except CommandError as error:
        # The audit informs; which gates move does not depend on it.
        warn(error.message[lang()])


def _warn_of_surroundings(path: Path, scope: Scope) -> None:
    if scope == "local" and git.is_tracked(path):
        warn(
            t(
                f"git で管理されている {path} に、この PC のパスが入ります。コミットしないでください。",
                f"git tracks {path}, and the hooks hold this machine's paths. Do not commit this change.",
            )
        )
    elif scope == "local" and git.would_track(path):
        warn(
            t(
                f"{path} にはこの PC のパスが入ります。コミットしないよう .gitignore に加えてください。",
                f"{path} holds this machine's paths. Add it to .gitignore, so that it is not committed.",
            )
        )
    if os.environ.get("SEKISHO_HOME"):
        warn(
            t(
                "SEKISHO_HOME は、クライアントを起動する環境にも同じ値で設定してください。",
                "Give SEKISHO_HOME the same value wherever the client starts.",
            )
        )
