"""`sekisho doctor`."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING

import click

from runner.home import Home
from runner.redact import excerpt
from sekisho.cli.console import FOUND_SOMETHING, json_option, lang, print_json, say, t
from sekisho.install.doctor import examine
from sekisho.install.view import show_outsiders, show_problem

if TYPE_CHECKING:
    from runner.jsonio import Json
    from sekisho.install.doctor import Checkup
    from sekisho.install.problem import Problem


@click.command(
    help=t(
        "登録されたフックを一時フォルダーで実際に動かし、問題があれば対処とともに示します。"
        "sekisho 自身の障害があれば終了コードは 1 です。",
        "Run each registered hook on a known fault, in a scratch home, and name each problem with its fix. "
        "Exits 1 when sekisho itself is not working.",
    )
)
@json_option
def command(as_json: bool) -> None:
    checkups, general = examine(Home())
    problems = [(checkup.client.NAME, problem) for checkup in checkups for problem in checkup.problems]
    problems += [("", problem) for problem in general]
    faults = sum(problem.fault for _, problem in problems)
    if as_json:
        hosts = {checkup.client.NAME: _host_as_json(checkup) for checkup in checkups}
        print_json({"ok": not faults, "hosts": hosts, "findings": [_as_json(*each) for each in problems]})
    else:
        for checkup in checkups:
            _show(checkup)
        for problem in general:
            show_problem(problem)
        notes = len(problems) - faults
        summary = t(f"障害 {faults} 件、注意 {notes} 件。", f"Faults: {faults}. Notes: {notes}.")
        say(summary if problems else t("問題はありません。", "All is well."), bold=True)
    sys.exit(FOUND_SOMETHING if faults else 0)


def _show(checkup: Checkup) -> None:
    say(f"{checkup.client.HOST.TITLE}: {', '.join(map(str, checkup.files))}", bold=True)
    if events := ", ".join(checkup.firing):
        say(
            t(
                f"正常: 試しに実行したフックが反応しました: {events}",
                f"ok: these hooks answered a trial run: {events}",
            ),
            "green",
        )
    for problem in checkup.problems:
        show_problem(problem)
    show_outsiders(checkup.client, checkup.outsiders)
    say()


def _host_as_json(checkup: Checkup) -> Json:
    others = [{"file": str(each.hook.path), "command": excerpt(each.hook.line)} for each in checkup.outsiders]
    return {"files": list(map(str, checkup.files)), "firing": checkup.firing, "other_stop_hooks": others}


def _as_json(host: str, problem: Problem) -> Json:
    return {
        "code": problem.code,
        "host": host or None,
        "fault": problem.fault,
        "message": problem.what[lang()],
        "fix": problem.fix[lang()],
    }
