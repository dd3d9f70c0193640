"""`sekisho learn`."""

from __future__ import annotations

import contextlib
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, TypeVar

import click

from gates.base import Message
from gates.text import fold
from runner.approved import Rule
from sekisho.cli.console import FOUND_SOMETHING, json_option, lang, print_json, say, t
from sekisho.errors import CommandError
from sekisho.learning import precedence
from sekisho.learning.candidates import Candidate
from sekisho.learning.candidates.groups import MAX_GROUPS
from sekisho.learning.rules import limits
from sekisho.learning.rules.proposal import Proposal
from sekisho.learning.terminal import view
from sekisho.learning.terminal.actions import Actions
from sekisho.learning.terminal.dialog import Declined
from sekisho.learning.terminal.owner_only import require_owner
from sekisho.learning.terminal.review import review

if TYPE_CHECKING:
    from runner.approved import Scope

_LISTED = 30
_Named = TypeVar("_Named", Candidate, Rule)

_NONE = Message(
    "承認待ちの候補はありません。このプロジェクトでエージェントに指摘すると、ここに並びます。",
    "No candidates are waiting. What you correct in this project will be listed here.",
)
_SWITCHED_OFF = Message(
    "承認待ちの候補はありません。設定が learning = false のため、指摘は記録されません。",
    "No candidates are waiting, and with learning = false no correction is recorded.",
)
_SKIPPED = Message(
    "{file}: 指摘として読めない {count:,} 行を飛ばしました。",
    "{file}: lines that hold no correction were skipped: {count:,}.",
)
_LEFT_OUT = Message(
    "候補は {limit:,} 件までです。回数が少なく古い指摘 {count:,} 件は除きました。",
    "There is room for {limit:,} candidates. The rarest and oldest corrections were left out: {count:,}.",
)

_no_commit = click.option("--no-commit", is_flag=True, help=t("コミットしません。", "Do not commit."))
_yes = click.option("--yes", "-y", is_flag=True, help=t("確認を省きます。", "Ask nothing."))


@click.group(
    help=t(
        "指摘をルールにします。承認するまで何も適用されません。",
        "Turn your corrections into rules. Nothing applies until you approve it.",
    )
)
def command() -> None:
    pass


@command.command("list", help=t("承認待ちの候補を表示します。", "Show the candidates that wait for you."))
@click.option(
    "--all",
    "everything",
    is_flag=True,
    help=t(f"{_LISTED} 件より先も表示します。", f"Show more than {_LISTED}."),
)
@json_option
def list_candidates(everything: bool, as_json: bool) -> None:
    actions = Actions()
    candidates = _caught_up(actions)
    if as_json:
        print_json([view.candidate_json(actions.queue, candidate) for candidate in candidates])
    elif not candidates:
        _say_none(actions)
    else:
        shown = candidates if everything else candidates[:_LISTED]
        view.show_candidates(actions.queue, shown)
        if more := len(candidates) - len(shown):
            say(t(f"\nほか {more:,} 件（--all で表示）", f"\n{more:,} more (to see them: --all)"))
        say(t("\n承認・編集・却下", "\nTo approve, edit or reject") + ": sekisho learn review")


@command.command(
    "review", help=t("候補を 1 件ずつ承認・編集・却下します。", "Approve, edit or reject each candidate.")
)
@_no_commit
def review_candidates(no_commit: bool) -> None:
    require_owner()
    actions = Actions(commits=not no_commit)
    if _caught_up(actions):
        review(actions)
    else:
        _say_none(actions)


@command.command(help=t("候補をルールにします。", "Make a candidate a rule."))
@click.argument("id")
@click.option(
    "--to",
    required=True,
    type=click.Choice(["global", "skill", "client", "process"], case_sensitive=False),
    help=t("ルールの置き場所。", "Where the rule goes."),
)
@click.option("--skill", default="", metavar="NAME", help=t("レッスンのスキル。", "The lesson's skill."))
@click.option(
    "--client",
    default="",
    metavar="NAME",
    help=t("顧客。既定は設定の client。", "The customer; by default the setting."),
)
@click.option("--text", default="", help=t("候補の代わりに使う文面。", "Your own wording."))
@click.option(
    "--category",
    default="",
    metavar="NAME",
    help=t("全体のルールの分類（例: code.security）。", "For a global rule, such as code.security."),
)
@click.option(
    "--pattern",
    default="",
    metavar="REGEX",
    help=t("違反する応答を検出する正規表現。", "Finds replies that break the rule."),
)
@_no_commit
@_yes
def approve(id: str, to: Scope, text: str, no_commit: bool, yes: bool, **details: str) -> None:
    with _deciding(yes, no_commit) as actions:
        candidate = _named(actions.queue.candidates, id, "sekisho learn list")
        proposal = Proposal(text.strip() or candidate.text, to, **details)
        if not yes:
            view.show_evidence(actions.queue, candidate)
        view.show_wording(proposal.text, proposal.pattern)
        actions.approve(candidate, proposal)


@command.command(help=t("候補を却下します。二度と表示されません。", "Reject candidates, for good."))
@click.argument("ids", nargs=-1, required=True, metavar="ID...")
def reject(ids: tuple[str, ...]) -> None:
    actions = Actions()
    actions.reject(*(_named(actions.queue.candidates, id, "sekisho learn list") for id in ids))


@command.command(help=t("承認済みのルールを表示します。", "Show the approved rules."))
@click.option("--archived", is_flag=True, help=t("アーカイブを表示します。", "Show the archive."))
@json_option
def rules(archived: bool, as_json: bool) -> None:
    actions = Actions()
    setup = actions.setup
    listed = actions.open_book().archived() if archived else sorted(setup.approved.rules, key=precedence.rank)
    view.warn_of([setup.unapproved()])
    if as_json:
        given = set() if archived else set(precedence.in_force(listed, setup.settings)[0])
        print_json([rule.fields() | {"in_force": rule in given} for rule in listed])
    elif not listed:
        say(t("ルールはありません。", "There are no rules."))
    elif archived:
        view.show_rules(listed)
    else:
        view.show_rules(listed, setup)
        if passed := limits.passed(setup):
            say()
            view.warn_of(passed)
            view.show_proposals(limits.to_archive(listed, actions.queue))


@command.command(help=t("ルールを使うのをやめ、アーカイブに移します。", "Move a rule to the archive."))
@click.argument("id")
@_no_commit
@_yes
def archive(id: str, no_commit: bool, yes: bool) -> None:
    with _deciding(yes, no_commit) as actions:
        actions.archive(_named(actions.setup.approved.rules, id, "sekisho learn rules"))


@command.command(help=t("アーカイブからルールを戻します。", "Bring a rule back from the archive."))
@click.argument("id")
@_no_commit
@_yes
def restore(id: str, no_commit: bool, yes: bool) -> None:
    with _deciding(yes, no_commit) as actions:
        actions.restore(_named(actions.open_book().archived(), id, "sekisho learn rules --archived"))


@contextlib.contextmanager
def _deciding(yes: bool, no_commit: bool) -> Iterator[Actions]:
    require_owner()
    try:
        yield Actions(yes=yes, commits=not no_commit)
    except Declined:
        say(t("何も変更していません。", "Nothing was changed."))
        click.get_current_context().exit(FOUND_SOMETHING)


def _caught_up(actions: Actions) -> list[Candidate]:
    """The candidates, after a word on whatever they leave out."""
    actions.catch_up()
    queue = actions.queue
    view.warn_of([actions.setup.unapproved()])
    view.warn_of(_SKIPPED.format(file=file, count=n) for file, n in queue.reader.skipped.items() if n)
    if queue.groups.left_out:
        view.warn_of([_LEFT_OUT.format(limit=MAX_GROUPS, count=queue.groups.left_out)])
    return queue.candidates


def _say_none(actions: Actions) -> None:
    say((_NONE if actions.setup.settings.learning else _SWITCHED_OFF)[lang()])


def _named(items: Iterable[_Named], typed: str, listing: str) -> _Named:
    """The item with this id, in any case or width, or the only one whose id begins so."""
    by_id, wanted = {fold(item.id): item for item in items}, fold(typed).strip()
    found = [id for id in by_id if id == wanted] or [
        id for id in by_id if len(wanted) > 3 and id.startswith(wanted)
    ]
    if len(found) > 1:
        ids = ", ".join(by_id[id].id for id in found[:_LISTED])
        raise CommandError(
            f"「{typed}」で始まる ID が複数あります: {ids}", f'Several ids begin with "{typed}": {ids}'
        )
    if not found:
        raise CommandError(
            f"「{typed}」という ID は見つかりません（一覧: {listing}）。",
            f'Nothing here has the id "{typed}" (for the ids: {listing}).',
        )
    return by_id[found[0]]
