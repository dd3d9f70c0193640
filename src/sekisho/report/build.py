"""Puts a report together: the period's figures, the baseline, and the days between."""

import os
from collections.abc import Sequence
from datetime import date
from functools import cache
from pathlib import Path
from typing import NamedTuple

from runner.home import Home
from runner.project import find_project, is_inside
from runner.storage import DAY
from sekisho.install.record import first_installed
from sekisho.report import baseline
from sekisho.report.figures import Counts
from sekisho.report.period import Period
from sekisho.report.scan import Session, counts_of, scan
from sekisho.report.summary import Summary, save_summary

# Days since the install are drawn this far back, even where the period is shorter.
TREND_DAYS = 28


class Scope(NamedTuple):
    """Whose conversations count. An empty field narrows nothing."""

    paths: Sequence[Path] = ()
    host: str = ""
    project: str = ""

    def holds(self, part: Session | baseline.Share) -> bool:
        if self.host not in ("", part.host):
            return False
        if not self.project or not part.folder:
            return not self.project
        return is_inside(project_of(part.folder), self.project) or is_inside(part.folder, self.project)


class Report(NamedTuple):
    """`after` is the part of the period since the install, which is what `before` is compared with."""

    period: Period
    installed: float
    counts: Counts
    before: Counts
    after: Counts
    days: dict[date, Counts]
    sessions: list[Session]

    @property
    def skipped(self) -> dict[Path, int]:
        return {session.path: session.skipped for session in self.sessions if session.skipped}

    def projects(self) -> dict[str, Counts]:
        """The busiest first."""
        projects: dict[str, Counts] = {}
        for session in self.sessions:
            if counts := session.counts(*self.period):
                project = project_of(session.folder)
                projects[project] = projects.get(project, Counts()) + counts
        return dict(sorted(projects.items(), key=lambda item: (-item[1].prompts, item[0])))


@cache
def project_of(folder: str) -> str:
    """Worktrees and subfolders count with their main checkout."""
    return (find_project(folder).main if os.path.isabs(folder) else "") or folder


def build(home: Home, period: Period, scope: Scope) -> Report:
    installed = first_installed(home)
    sessions = scan(home, scope.paths)
    shares: list[baseline.Share] = []
    if installed and scope.paths:
        shares = baseline.measure(sessions, installed)
    elif installed:
        shares = baseline.kept(home, sessions, installed)
    if not scope.paths:
        save_summary(home, _summary(sessions, shares, Period.last(), installed))

    sessions, shares = list(filter(scope.holds, sessions)), list(filter(scope.holds, shares))
    summary = _summary(sessions, shares, period, installed)
    days = _days(sessions, shares, period, installed)
    return Report(period, installed, summary.counts, summary.before, summary.after, days, sessions)


def _summary(
    sessions: list[Session], shares: list[baseline.Share], period: Period, installed: float
) -> Summary:
    after = counts_of(sessions, max(period.start, installed), period.end) if installed else Counts()
    return Summary(counts_of(sessions, *period), baseline.total_of(shares), after)


def _days(
    sessions: list[Session], shares: list[baseline.Share], period: Period, installed: float
) -> dict[date, Counts]:
    start = min(period.start, max(installed, period.end - TREND_DAYS * DAY)) if installed else period.start
    drawn = Period(start, period.end)
    active = [session for session in sessions if session.counts(drawn.start - DAY, drawn.end + DAY)]
    days = baseline.days_of(shares)
    for day in drawn.days():
        # The baseline remembers days whose transcripts are gone.
        found = counts_of(active, *Period.of_day(day))
        days[day] = max(found, days.get(day, found), key=lambda counts: counts.prompts)
    return {day: days[day] for day in sorted(days) if day <= period.last_day}
