"""`sekisho test`: run labelled cases."""

from __future__ import annotations

import contextlib
from collections.abc import Iterable
from pathlib import Path

import click

from runner.home import Home
from sekisho.cli.console import FOUND_SOMETHING, cache_patterns, json_option, print_json, printable, t
from sekisho.cli.trial import trial_options, trial_setup
from sekisho.errors import CommandError
from sekisho.harness.audit.private_cases import marked_cases
from sekisho.harness.suite import formats
from sekisho.harness.suite.run import run_suite
from sekisho.harness.suite.tally import Limits
from sekisho.harness.suite.view import SHOWN_NOTES, show_suite


def file(typed: str) -> str:
    """Where a report goes. `--junit cases.yaml` is an easy slip, and would destroy the cases."""
    if typed.lower().endswith((".jsonl", ".json", ".yaml", ".yml")):
        raise ValueError(
            t("ケースではなく、書き出し先を指定してください。", "Name the file to write, not the cases.")
        )
    return typed


def share(typed: str) -> float:
    """0.7 or 70%."""
    with contextlib.suppress(ValueError):
        if 0 <= (value := float(typed[:-1]) / 100 if typed.endswith("%") else float(typed)) <= 1:
            return value
    raise ValueError(t("0.7 か 70% のように指定してください。", "Give it as 0.7 or 70%."))


@click.command(
    "test",
    help=t(
        "ファイルやフォルダーのケース（省略時は印を付けた差し戻し）を実行します。"
        "誤爆、見逃し、未承認の変化があれば終了コードは 1 です。",
        "Run the cases in these files or folders, by default the blocks you have marked."
        " Exits 1 on a false alarm, a miss, or a change that is not approved.",
    ),
)
@click.argument("paths", nargs=-1, type=click.Path(path_type=Path))
@click.option(
    "--approve", is_flag=True, help=t("結果をベースラインにします。", "Make this run the baseline.")
)
@click.option(
    "--private", is_flag=True, help=t("id と件数だけ出します。", "Give ids and counts, never text.")
)
@click.option(
    "--baseline",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help=t(
        "このフォルダー（別ブランチのケースなど）のベースラインと比べます。",
        "Compare with the baselines in this other copy of the cases' folder.",
    ),
)
@trial_options
@click.option(
    "--min-precision",
    type=share,
    help=t("ゲートごとの適合率の下限（例: 70%）。", "Lowest precision that a gate may have, as 70%."),
)
@click.option(
    "--min-recall", type=share, help=t("ゲートごとの再現率の下限。", "Lowest recall that a gate may have.")
)
@click.option(
    "--max-false-alarms",
    type=share,
    help=t("問題のないケースに反応してよい割合。", "Largest share of good cases on which a gate may fire."),
)
@click.option(
    "--markdown", type=file, help=t("Markdown でも書き出します。", "Also write Markdown (- prints it).")
)
@click.option(
    "--junit", type=file, help=t("JUnit XML でも書き出します。", "Also write JUnit XML (- prints it).")
)
@click.option("--all", "everything", is_flag=True, help=t("一覧を省略しません。", "Shorten no list."))
@json_option
def command(
    *,
    paths: tuple[Path, ...],
    approve: bool,
    private: bool,
    baseline: Path | None,
    config: Path | None,
    rules: Path | None,
    modes: tuple[str, ...],
    min_precision: float | None,
    min_recall: float | None,
    max_false_alarms: float | None,
    markdown: str | None,
    junit: str | None,
    everything: bool,
    as_json: bool,
) -> None:
    home = Home()
    if not paths and not marked_cases(home).exists():
        raise CommandError(
            "ケースのファイルかフォルダーを指定してください。印を付けた差し戻しはまだありません。",
            "Name a file or folder of cases. You have marked no block yet.",
        )
    if approve and baseline:
        raise CommandError(
            "--approve と --baseline は同時に使えません。", "--approve cannot be used with --baseline."
        )
    printed = as_json + (markdown == "-") + (junit == "-")
    if printed > 1:
        raise CommandError("標準出力に出せる形式は 1 つだけです。", "Only one format can be printed.")
    cache_patterns(home)
    suite = run_suite(
        paths or [marked_cases(home)],
        trial_setup(home, config, rules, modes),
        Limits(min_precision, min_recall, max_false_alarms),
        approve=approve,
        private=private,
        other_checkout=baseline,
    )
    limit = None if everything else SHOWN_NOTES
    if markdown:
        _write(markdown, formats.markdown(suite, limit))
    if junit:
        _write(junit, formats.junit(suite))
    if as_json:
        print_json(formats.suite_json(suite))
    elif not printed:
        show_suite(suite, limit)
    if not suite.passed:
        raise click.exceptions.Exit(FOUND_SOMETHING)


def _write(path: str, lines: Iterable[str]) -> None:
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    with click.open_file(path, "wb") as stream:
        for line in lines:
            stream.write(f"{printable(line)}\n".encode())
        stream.flush()  # else a reader that has gone is noticed only as Python exits, with a traceback
