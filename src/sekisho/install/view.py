"""How plans, problems and other programs' hooks are shown."""

from __future__ import annotations

import shlex
from itertools import groupby
from typing import TYPE_CHECKING

from runner.redact import excerpt
from sekisho.cli.console import lang, say, t
from sekisho.install.files.in_force import install_command
from sekisho.install.old_gates import old_gate_in
from sekisho.install.scripts import script_of

if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence
    from pathlib import Path

    from sekisho.install.clients import Client
    from sekisho.install.outsiders import Outsider
    from sekisho.install.plan import Plan
    from sekisho.install.problem import Problem

_DIFF_COLORS = {"+": "green", "-": "red", "@": "cyan"}


def show_dry_run(plan: Plan) -> None:
    for change in plan.changes:
        for line in change.diff() if change and change.shown else ():
            say(line, _DIFF_COLORS.get(line[:1]))
    say(
        t("--dry-run のため、何も書き込んでいません。", "This was a dry run: nothing was written."), bold=True
    )


def show_details(plan: Plan, backups: Mapping[Path, Path]) -> None:
    for step in plan.steps:
        say(f"  - {step[lang()]}")
    for path in plan.files:
        if path in backups:
            say(t(f"  変更前の控え: {backups[path]}", f"  Backup: {backups[path]}"))
    for problem in plan.problems:
        show_problem(problem)


def show_problem(problem: Problem) -> None:
    label = t("障害", "fault") if problem.fault else t("注意", "note")
    say(f"{label}: {problem.what[lang()]}", "red" if problem.fault else "yellow")
    if problem.fix[lang()]:
        say(f"  {t('対処', 'fix')}: {problem.fix[lang()]}")


def show_outsiders(client: Client, outsiders: Sequence[Outsider]) -> None:
    event = client.HOST.EVENTS["stop"]
    for path, grouped in groupby(outsiders, lambda outsider: outsider.hook.path):
        say(
            t(
                f"\n{path} には、ほかの {event} フックがあります。その差し戻しに sekisho の上限は効きません:",
                f"\nOther {event} hooks in {path}, whose blocks sekisho's cap does not limit:",
            )
        )
        in_file, install = list(grouped), install_command(client, path)
        for outsider in in_file:
            say(f"  {excerpt(outsider.hook.line)}")
            name = shlex.quote(script_of(outsider.hook))
            if outsider.can_adopt:
                say(f"    {t('ゲートとして取り込む', 'to run it as a gate')}: {install} --adopt {name}")
            if outsider.can_retire:
                say(f"    {t('外す', 'to remove it')}: {install} --retire {name}")
        if any(old_gate_in(each.hook) and (each.can_adopt or each.can_retire) for each in in_file):
            say(f"  {t('旧ゲートをまとめて移行する', 'To move all the old gates')}: {install} --migrate")
