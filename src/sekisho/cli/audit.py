"""`sekisho audit`: how many recent blocks were false."""

from __future__ import annotations

from pathlib import Path

import click

from runner.home import Home
from sekisho.cli.console import FOUND_SOMETHING, cache_patterns, json_option, print_json, say, t
from sekisho.errors import CommandError
from sekisho.harness.audit.ledgers import older_ledgers, own_ledgers
from sekisho.harness.audit.rates import Audit, audit
from sekisho.harness.audit.unreviewed import DAYS
from sekisho.harness.audit.view import SHOWN_SUSPECTS, audit_json, show_audit


@click.command(
    "audit",
    help=t(
        "最近の差し戻しをゲートごとに数え、誤爆を探します。"
        "誤爆率が 30% を超えるゲートがあれば終了コードは 1 です。",
        "Count recent blocks by gate, and look for false ones. Exits 1 when a gate is over 30% false.",
    ),
)
@click.argument("more", nargs=-1, metavar="[LEDGER]...", type=click.Path(path_type=Path))
@click.option(
    "--ledger",
    "ledgers",
    multiple=True,
    type=click.Path(path_type=Path),
    help=t("台帳、またはそのフォルダー（複数可）。", "A ledger, or a folder of them. May be repeated."),
)
@click.option(
    "--days",
    type=click.IntRange(0, 36_500),
    default=DAYS,
    metavar="N",
    help=t(f"さかのぼる日数（既定 {DAYS}、0 で全期間）。", f"How far back (default {DAYS}; 0 for all)."),
)
@click.option(
    "--review", "walk", is_flag=True, help=t("1 件ずつ正誤の印を付けます。", "Mark each right or wrong.")
)
@click.option(
    "--all",
    "everything",
    is_flag=True,
    help=t(
        "誤爆候補を全件表示し、印のあるものも見直します。", "List every suspect; review marked blocks too."
    ),
)
@click.option(
    "--export",
    "export_to",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help=t("非公開のケースとして書き出します。", "Write the blocks as private cases."),
)
@json_option
def command(
    *,
    more: tuple[Path, ...],
    ledgers: tuple[Path, ...],
    days: int,
    walk: bool,
    everything: bool,
    export_to: Path | None,
    as_json: bool,
) -> None:
    if walk and as_json:
        raise CommandError("--review と --json は同時に使えません。", "--review cannot be used with --json.")
    home, named = Home(), [*ledgers, *more]
    paths = named or own_ledgers(home) or older_ledgers()
    cache_patterns(home)
    result = audit(home, paths, days or None)
    if walk or export_to:
        # These bring in every gate, which a plain audit has no use for.
        from sekisho.harness.audit.private_cases import PrivateCases
        from sekisho.harness.audit.review import review

        cases = PrivateCases(home, result.marks)
        if walk:
            review(result, cases, again=everything)
            result = Audit(result.days, result.ledgers, result.marks)  # rated anew, by the marks just made
        if export_to:
            count = cases.export(result.ledgers.blocks, export_to)
            done = t(
                f"{count:,} 件を {export_to} に書き出しました。", f"Cases written to {export_to}: {count:,}."
            )
            say(done, err=as_json)
    if as_json:
        print_json(audit_json(result))
    else:
        show_audit(result, None if everything else SHOWN_SUSPECTS)
        if not walk and any(record.unreviewed for record in result.gates.values()):
            say(
                t(
                    "1 件ずつ印を付けるには --review を加えてください。",
                    "To mark them one at a time, add --review.",
                )
            )
        if not named:
            _point_to_more(paths)
    if result.fix_first:
        raise click.exceptions.Exit(FOUND_SOMETHING)


def _point_to_more(read: list[Path]) -> None:
    if not read:
        say(
            t(
                "台帳はまだありません。過去の会話で試すには sekisho replay を実行してください。",
                "There is no ledger yet. To try the gates on past conversations: sekisho replay",
            )
        )
    elif (older := older_ledgers()) and older != read:
        option = f'--ledger "{older[0].parent}"'
        say(t(f"以前のフックの台帳も調べられます: {option}", f"Your former hooks left ledgers too: {option}"))
