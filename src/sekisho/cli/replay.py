"""`sekisho replay`: judge past conversations."""

from __future__ import annotations

from pathlib import Path

import click

from runner.home import Home
from sekisho.cli.console import FOUND_SOMETHING, json_option, print_json, say, setup_in_force, t
from sekisho.cli.trial import check_labels, trial_options, trial_setup
from sekisho.errors import CommandError
from sekisho.harness.replay import flips
from sekisho.harness.replay.run import replay_each
from sekisho.harness.replay.view import SHOWN_SENTENCES, replay_json, show_flips, show_replay, show_trouble


@click.command(
    "replay",
    help=t(
        "過去の会話（省略時は各クライアントの履歴）をゲートに通します。台帳には何も書きません。",
        "Run the gates over these transcripts, by default the clients' own. No ledger is written.",
    ),
)
@click.argument("paths", nargs=-1, type=click.Path(path_type=Path))
@trial_options
@click.option(
    "--diff",
    is_flag=True,
    help=t(
        "今の設定（試す設定がなければ --save の時点）から変わる判定だけを示します。"
        "あれば終了コードは 1 です。",
        "Show only what flips against the present settings or, with none to try, since --save."
        " Exits 1 on a flip.",
    ),
)
@click.option(
    "--save", is_flag=True, help=t("--diff 用に結果を残します。", "Keep this run for a later --diff.")
)
@click.option(
    "--gate", "only", multiple=True, metavar="ID", help=t("このゲートだけ実行します。", "Run just this gate.")
)
@click.option(
    "--days",
    type=click.IntRange(0, 36_500),
    default=0,
    metavar="N",
    help=t("直近 N 日だけ。", "Only the last N days."),
)
@click.option("--all", "everything", is_flag=True, help=t("一覧を省略しません。", "Shorten no list."))
@json_option
def command(
    *,
    paths: tuple[Path, ...],
    config: Path | None,
    rules: Path | None,
    modes: tuple[str, ...],
    diff: bool,
    save: bool,
    only: tuple[str, ...],
    days: int,
    everything: bool,
    as_json: bool,
) -> None:
    home, tries_settings = Home(), bool(config or rules or modes)
    if only and (save or (diff and not tries_settings)):
        raise CommandError(
            "保存する結果は --gate で絞れません。", "A saved run cannot be narrowed with --gate."
        )
    setups = [
        trial_setup(home, config, rules, modes),
        *([setup_in_force(home)] if diff and tries_settings else []),
    ]
    check_labels(only, setups)
    earlier = flips.saved(home) if diff and not tries_settings else None
    result, *present = replay_each(setups, paths, only, days)
    if not result.judged and (paths or diff or save) and not days:
        place = ", ".join(map(str, paths)) or t("クライアントのフォルダー", "the clients' folders")
        raise CommandError(f"{place} に会話がありません。", f"There is no conversation in {place}.")
    before = present[0].judged if present else earlier
    if before is not None and result.judged and before.keys().isdisjoint(result.judged):
        raise CommandError("保存した結果は別の会話のものです。", "The saved run is of other conversations.")
    flipped = None if before is None else flips.compare(before, result.judged)
    if save:
        flips.save(home, result)

    limit = None if everything else SHOWN_SENTENCES
    if as_json:
        print_json(replay_json(result, flipped, limit))
    elif not result.judged:
        say(t("判定する会話がありません。", "There is no conversation to judge."))
    else:
        show_flips(flipped, limit) if flipped else show_replay(result, limit)
        show_trouble(result)
        if save:
            say(
                t(
                    "保存しました。ゲートを変えたら --diff で比べられます。",
                    "Saved. Change a gate, then run --diff.",
                )
            )
    if result.errors or (flipped and flipped.differ):
        raise click.exceptions.Exit(FOUND_SOMETHING)
