"""The report as one page that needs no network and runs no script."""

import time
from collections.abc import Callable
from datetime import date, timedelta
from pathlib import Path
from typing import NamedTuple

import jinja2

from runner.home import Home
from runner.storage import DAY, write_atomically
from sekisho.cli.console import lang, printable, t
from sekisho.harness.audit.blocks import Block
from sekisho.harness.audit.rates import ENOUGH_MARKS, audit
from sekisho.report import view
from sekisho.report.build import Report
from sekisho.report.figures import FIGURES, Counts, number

RECENT_BLOCKS = 50


class Bar(NamedTuple):
    """`height` is in percent. `installed` marks the day of the install, and `gap` follows omitted days."""

    day: date
    value: float
    height: float
    before: bool
    installed: bool
    gap: bool


def write_page(path: Path, report: Report, home: Home) -> None:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__, "."),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"number": number, "printable": printable}
    days = max(round((time.time() - report.period.start) / DAY), 1)
    gates = audit(home, days=days).gates.values()
    blocks: list[tuple[Block, str | None]] = [
        (block, mark) for gate in gates for block, mark in gate.marked if block.effect == "block"
    ]
    page = environment.get_template("page.html").render(
        t=t,
        lang=lang(),
        view=view,
        report=report,
        figures=FIGURES,
        bars=lambda value: _bars(report, value),
        prompts=lambda counts: counts.prompts,
        days=days,
        gates=gates,
        enough_marks=ENOUGH_MARKS,
        blocks=sorted(blocks, key=lambda marked: marked[0].at)[::-1][:RECENT_BLOCKS],
    )
    write_atomically(str(path), page.encode("utf-8", "replace"))


def _bars(report: Report, value: Callable[[Counts], float]) -> list[Bar]:
    top = max(map(value, report.days.values())) or 1
    installed = date.fromtimestamp(report.installed) if report.installed else date.min
    return [
        Bar(
            day,
            value(counts),
            100 * value(counts) / top,
            before=day < installed,
            installed=day == installed,
            gap=index > 0 and day - timedelta(1) not in report.days,
        )
        for index, (day, counts) in enumerate(report.days.items())
    ]
