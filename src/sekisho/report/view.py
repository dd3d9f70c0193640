"""A report for the terminal, and as JSON."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from runner.storage import timestamp
from sekisho.cli.console import console, lang, printable, say, t, table, warn
from sekisho.history.lines import MAX_LINE_BYTES
from sekisho.report.build import Report
from sekisho.report.figures import ENOUGH_PROMPTS, FIGURES, Counts, Figure, number

TREND_WIDTH = 14
_BARS = "▁▂▃▄▅▆▇█"
_FILES_NAMED = 3


def as_json(report: Report, *, by_project: bool) -> dict[str, Any]:
    result = _figures_json(report.counts) | {
        "since": timestamp(report.period.start),
        "until": timestamp(report.period.end),
        "installed": timestamp(report.installed) if report.installed else None,
        "baseline": _figures_json(report.before) if report.before.prompts else None,
        "since_install": _figures_json(report.after) if report.installed else None,
        "days": {day.isoformat(): _figures_json(counts) for day, counts in report.days.items()},
        "skipped_lines": sum(report.skipped.values()),
        "skipped": {str(path): count for path, count in report.skipped.items()},
    }
    if by_project:
        result["projects"] = {project: _figures_json(counts) for project, counts in report.projects().items()}
    return result


def _figures_json(counts: Counts) -> dict[str, Any]:
    return {figure.key: figure.total(counts) for figure in FIGURES} | {
        "sessions": counts.sessions,
        "human_turns": counts.prompts,
        "rates": {figure.key: figure.rate(counts) for figure in FIGURES},
    }


def show(report: Report, *, by_project: bool) -> None:
    say(heading(report), bold=True)
    if report.counts or report.before:
        console().print(_figures_table(report))
    else:
        say(
            t(
                "この期間の会話は見つかりません。--days で期間を広げるか、会話記録の場所を指定してください。",
                "No conversations in this period. Widen it with --days, or name a folder of transcripts.",
            )
        )
    if by_project and report.counts:
        say()
        console().print(_projects_table(report))
    say()
    say(comparison_note(report))
    if note := skipped_note(report):
        warn(note)


def heading(report: Report) -> str:
    period, counts = report.period, report.counts
    return t(
        f"{period.first_day} 〜 {period.last_day}: {counts.sessions:,} セッション、{counts.prompts:,} 発言",
        f"{period.first_day} to {period.last_day}: {_plural(counts.prompts, 'prompt')}"
        f" in {_plural(counts.sessions, 'session')}",
    )


def comparison_note(report: Report) -> str:
    if not report.installed:
        return t(
            "基準値なし: sekisho install を実行すると、その前の 7 日間が基準値になります。",
            "No baseline: the 7 days before `sekisho install` become one.",
        )
    day, before, after = date.fromtimestamp(report.installed), report.before.prompts, report.after.prompts
    if not before:
        return t(
            f"基準値なし: 導入（{day}）前の 7 日間に会話がありません。",
            f"No baseline: there were no conversations in the 7 days before the install on {day}.",
        )
    note = t(
        f"導入（{day}）前の 7 日間の {before:,} 発言と、この期間のうち導入後の {after:,} 発言を、"
        "割合で比べています。どの数字も小さいほど良好です。",
        f"Rates compare {_plural(before, 'prompt')} in the 7 days before the install on {day} with {after:,}"
        " in this period since. Lower is better.",
    )
    if min(before, after) < ENOUGH_PROMPTS:
        note += t(
            f"変化は前後とも {ENOUGH_PROMPTS} 発言以上あるときに示します。",
            f" A change needs {ENOUGH_PROMPTS} prompts on each side.",
        )
    return note


def skipped_note(report: Report) -> str:
    if not (skipped := report.skipped):
        return ""
    count, limit = sum(skipped.values()), MAX_LINE_BYTES >> 20
    files = ", ".join(path.name for path in list(skipped)[:_FILES_NAMED]) + ", …" * (
        len(skipped) > _FILES_NAMED
    )
    return t(
        f"壊れた行、時刻のない行、{limit} MiB を超える行を {count:,} 行読み飛ばしました: {files}",
        f"Skipped {_plural(count, 'line')} (torn, undated or over {limit} MiB) in {files}",
    )


def verdict(figure: Figure, report: Report) -> str:
    """Whether the rate got "better" or "worse". A small or unknown change is neither."""
    change = figure.change(report.before, report.after) or 0
    return "better" if change <= -0.05 else "worse" if change >= 0.05 else ""


def _figures_table(report: Report) -> Any:
    from rich.text import Text

    compared = bool(report.before.prompts)
    rates = (
        [t("導入前", "Before"), t("導入後", "Since"), t("変化", "Change")]
        if compared
        else [t("割合", "Rate")]
    )
    grid = table("", t("合計", "Total"), *rates, "", t("日別", "By day"))
    grid.collapse_padding = True
    for column in grid.columns[1:-2]:
        column.justify = "right"
    days = list(report.days.values())[-TREND_WIDTH:]
    for figure in FIGURES:
        shown = (report.before, report.after) if compared else (report.counts,)
        cells: list[str | Text] = [number(figure.rate(counts)) for counts in shown]
        if compared:
            color = {"better": "green", "worse": "red", "": ""}[verdict(figure, report)]
            cells.append(Text(figure.change_in_words(report.before, report.after, lang()), color))
        trend = _sparkline([figure.total(day) for day in days])
        unit = Text(figure.unit[lang()], "dim")
        grid.add_row(figure.label[lang()], number(figure.total(report.counts)), *cells, unit, trend)
    volume = _sparkline([day.prompts for day in days])
    grid.add_row(
        t("発言", "Prompts"), number(report.counts.prompts), *[""] * len(rates), "", volume, style="dim"
    )
    return grid


def _projects_table(report: Report) -> Any:
    grid = table(
        t("プロジェクト", "Project"), t("発言", "Prompts"), *(figure.label[lang()] for figure in FIGURES)
    )
    for column in grid.columns[1:]:
        column.justify = "right"
    for project, counts in report.projects().items():
        totals = (number(figure.total(counts)) for figure in FIGURES)
        grid.add_row(printable(project) or t("（不明）", "(unknown)"), number(counts.prompts), *totals)
    return grid


def _sparkline(values: Sequence[float]) -> str:
    top = max(values)
    return "".join(_BARS[round(value / top * (len(_BARS) - 1))] if value else "·" for value in values)


def _plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
