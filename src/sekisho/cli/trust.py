"""`sekisho trust`."""

from __future__ import annotations

import click

from runner.home import Home
from runner.setup import Setup
from sekisho.cli.console import FOUND_SOMETHING, json_option, lang, print_json, say, t
from sekisho.errors import CommandError
from sekisho.learning.rules import health
from sekisho.learning.rules.trust import Pending, approval, pending, require_project, setup_here
from sekisho.learning.terminal import dialog, view
from sekisho.learning.terminal.owner_only import require_owner
from sekisho.writes import apply


@click.command(
    help=t(
        "プロジェクトの設定、ルール、レッスンの変更を表示し、承認します。--json は報告だけを行います。",
        "Show and approve changes to the project's settings, rules and lessons. --json only reports.",
    )
)
@click.option("--yes", "-y", is_flag=True, help=t("確認を省きます。", "Ask nothing."))
@json_option
@click.pass_context
def command(context: click.Context, yes: bool, as_json: bool) -> None:
    home = Home()
    setup = setup_here(home)
    require_project(setup)
    found = pending(home, setup)
    if as_json:
        print_json(
            {
                "changes": [{"file": edit.file, "kind": edit.kind} for edit in found.edits],
                "errors": [error[lang()] for error in found.errors],
                "warnings": [warning[lang()] for warning in found.warnings],
            }
        )
        context.exit(FOUND_SOMETHING if found.edits or found.errors else 0)

    _show(found, setup)
    if found.edits or (setup.unapproved() and not found.errors):
        require_owner()
        write = approval(home, found.after)
        if not (yes or dialog.confirm(t("この内容で承認しますか？", "Approve these changes?"))):
            say(t("何も変更していません。", "Nothing was changed."))
            context.exit(FOUND_SOMETHING)
        apply(home, [write])
        say(t("承認しました。", "Approved."), "green")
    elif not found.errors:
        say(t("未承認の変更はありません。", "There are no unapproved changes."))
    if found.errors:
        raise CommandError.of(*found.errors)


def _show(found: Pending, before: Setup) -> None:
    for edit in found.edits:
        view.show_edit(edit)
    known = {rule.pattern for rule in before.rules}
    if new := [rule for rule in found.after.rules if rule.pattern not in known]:
        view.show_history(new)
    view.warn_of([*found.warnings, *health.of_rules(found.after)])
    # Its name alone makes a file a client's, which the owner may not expect.
    changed, notes = {edit.file for edit in found.edits}, view.standing(found.after)
    noted: dict[tuple[str, str], list[str]] = {}
    for rule in found.after.approved.rules:
        if rule.file in changed and rule.id in notes:
            noted.setdefault((rule.file, notes[rule.id]), []).append(rule.id)
    for (file, note), ids in noted.items():
        say(f"{file} ({view.one_line(', '.join(ids))}): {note}", "yellow")
