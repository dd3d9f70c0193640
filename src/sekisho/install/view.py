"""How plans and problems are shown."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sekisho.cli.console import lang, say, t

if TYPE_CHECKING:
    from collections.abc import Mapping
    from pathlib import Path

    from sekisho.install.plan import Plan
    from sekisho.install.problem import Problem

_DIFF_COLORS = {"+": "green", "-": "red", "@": "cyan"}


def show_dry_run(plan: Plan) -> None:
    for change in plan.changes:
        for line in change.diff() if change and change.shown else ():
            say(line, _DIFF_COLORS.get(line[:1]))
    say(t("--dry-run のため、何も書き込んでいません。", "This was a dry run: nothing was written."))


def show_steps(plan: Plan, backups: Mapping[Path, Path]) -> None:
    for step in plan.steps:
        say(f"  - {step[lang()]}")
    for path in plan.files:
        if path in backups:
            say(t(f"  変更前の控え: {backups[path]}", f"  Backup: {backups[path]}"))


def show_problem(problem: Problem) -> None:
    label = t("障害", "fault") if problem.fault else t("注意", "note")
    say(f"{label}: {problem.what[lang()]}", "red" if problem.fault else "yellow")
    if problem.fix[lang()]:
        say(f"  {t('対処', 'fix')}: {problem.fix[lang()]}")
