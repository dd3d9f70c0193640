"""Candidates, rules and changes, as the terminal shows them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from rich.padding import Padding
from rich.table import Column, Table
from rich.text import Text

import gates.rule
from gates.base import Message, gate_id
from runner.approved import Rule
from runner.redact import clip
from runner.settings import Settings
from runner.setup import PatternRule, Setup
from sekisho.cli.console import console, lang, printable, say, t, table, warn
from sekisho.learning import precedence
from sekisho.learning.candidates import Candidate, summary
from sekisho.learning.candidates.queue import Queue
from sekisho.learning.rules.rulebook import DEFAULT_CATEGORY
from sekisho.learning.rules.trust import Edit

if TYPE_CHECKING:
    from runner.jsonio import Json

_EXAMPLES = 3
_SHOWN_CHARS = 240
_KINDS = {
    "added": Message("新規", "new"),
    "changed": Message("変更", "changed"),
    "deleted": Message("削除", "deleted"),
}
_TO_ARCHIVE = Message(
    "アーカイブの候補（追加や最後の指摘から時間がたっている順）:",
    "To archive, those needed longest ago first:",
)
_OTHER_CLIENT = Message(
    'sekisho.toml が client = "{client}" のときだけ適用', 'Only with client = "{client}" in sekisho.toml'
)
_WOULD_FIRE = Message(
    "{id} のパターンは、過去の応答 {turns:,} 件のうち {count:,} 件に反応します。",
    "The pattern of {id} would have fired on {count:,} of your {turns:,} past replies.",
)
_NO_HISTORY = Message(
    "過去の応答が見つからないため、{id} のパターンは試していません。",
    "There are no past replies to try the pattern of {id} on.",
)


def warn_of(messages: Iterable[Message | None]) -> None:
    for message in filter(None, messages):
        warn(message[lang()])


def candidate_json(queue: Queue, candidate: Candidate) -> Json:
    relations = queue.relations(candidate)
    return {
        "id": candidate.id,
        "text": candidate.text,
        "count": candidate.count,
        "gate": candidate.gate or None,
        "duplicates": [rule.id for rule in relations.duplicates],
        "conflicts": [rule.id for rule in relations.conflicts],
        "evidence": [{"ts": e.ts, "correction": e.text, "reply": e.reply} for e in queue.evidence(candidate)],
    }


def show_candidates(queue: Queue, candidates: Sequence[Candidate]) -> None:
    listing = _listing(t("回数", "Times"), t("候補", "Candidate"))
    for candidate in candidates:
        text = Text(printable(clip(candidate.text, _SHOWN_CHARS)))
        if candidate.gate:
            text.append(f"\n{printable(summary.origin(candidate)[lang()])}", "dim")
        for remark, _ in summary.remarks(queue, candidate):
            text.append(f"\n{printable(remark[lang()])}", "yellow")
        listing.add_row(candidate.id, str(candidate.count), text)
    console().print(listing)


def show_evidence(queue: Queue, candidate: Candidate, position: str = "") -> None:
    title = "  ".join(filter(None, (position, candidate.id, summary.origin(candidate)[lang()])))
    say()
    console().rule(Text(printable(title)), align="left", style="dim")
    grid = Table.grid(Column(style="dim"), Column(style="dim"), Column(overflow="fold"), padding=(0, 2))
    for correction in queue.evidence(candidate):
        day = correction.day
        said = (
            (summary.AGENT, correction.reply, "dim"),
            (summary.OWNER, correction.text, ""),
        )
        for speaker, words, style in said:
            if words:
                grid.add_row(
                    printable(day), speaker[lang()], Text(printable(clip(words, _SHOWN_CHARS)), style)
                )
                day = ""
    console().print(grid)
    for remark, rule in summary.remarks(queue, candidate):
        say(f"{remark[lang()]}: {rule}", "yellow")


def show_wording(text: str, pattern: str = "") -> None:
    wording = Text(printable(text), "bold")
    if pattern:
        wording.append(f"\npattern: {printable(pattern)}", "not bold cyan")
    console().print(Padding(wording, (1, 2), expand=False))


def show_keys(rows: Iterable[tuple[str, str, str]]) -> None:
    grid = Table.grid(Column(style="bold cyan"), Column(), Column(overflow="fold"), padding=(0, 1))
    for row in rows:
        grid.add_row(*row)
    console().print(grid)


def one_line(text: str) -> str:
    return clip(" ".join(text.split()), 100)


def place_of(rule: Rule) -> str:
    skill = t(f"スキル {rule.skill}", f"skill {rule.skill}") if rule.skill else ""
    category = "" if rule.category == DEFAULT_CATEGORY else rule.category
    places = {
        "global": ", ".join(filter(None, (t("全体", "global"), category))),
        "process": t("プロセス", "process"),
        "skill": skill,
        "client": ", ".join(filter(None, (t(f"顧客 {rule.client}", f"client {rule.client}"), skill))),
    }
    return places[rule.scope]


def show_rules(rules: Sequence[Rule], setup: Setup | None = None) -> None:
    """With the `setup` that holds them, also how each stands in it."""
    notes = standing(setup) if setup else {}
    listing = _listing(t("場所", "Where"), t("ルール", "Rule"))
    for rule in rules:
        text = Text(printable(rule.text))
        if rule.pattern:
            mode = f" ({setup.settings.gates.get(gate_id(rule.id), gates.rule.MODE)})" if setup else ""
            text.append(f"\npattern{mode}: {printable(rule.pattern)}", "cyan")
        if note := notes.get(rule.id):
            text.append(f"\n{printable(note)}", "yellow")
        listing.add_row(printable(rule.id), printable(place_of(rule)), text)
    console().print(listing)


def standing(setup: Setup) -> dict[str, str]:
    """Why a rule is not given to the model, or gives way to another."""
    rules = setup.approved.rules
    within, past = precedence.in_force(rules, setup.settings)
    given = {rule.id for rule in within}
    notes = {rule.id: t("上限を超えたため未適用", "Past the limit, so not given") for rule in past}
    for rule in rules:
        if not precedence.applies(rule, setup.settings.client):
            notes[rule.id] = _OTHER_CLIENT.format(client=rule.client)[lang()]
        elif winners := ", ".join(id for id in rule.yields_to.split() if id in given):
            notes.setdefault(rule.id, t(f"{winners} が優先", f"Yields to {winners}"))
    return notes


def show_proposals(proposals: Sequence[tuple[Rule, str]]) -> None:
    say(_TO_ARCHIVE[lang()])
    width = max((len(rule.id) for rule, _ in proposals), default=0)
    for number, (rule, day) in enumerate(proposals, 1):
        say(f"  {number}. {rule.id:{width}}  {day or '—':10}  {one_line(rule.text)}")


def show_edit(edit: Edit) -> None:
    say(f"{edit.file} ({_KINDS[edit.kind][lang()]})", bold=True)
    for line in edit.diff():
        say(line, {"+": "green", "-": "red", "@": "cyan"}.get(line[0]))
    say()


def show_history(rules: Sequence[PatternRule]) -> None:
    """How often each pattern would have fired on the owner's own conversations."""
    from sekisho.harness.replay.run import replay

    trial = Setup(Settings(), tuple(rules))
    result = replay(trial, only=[rule.id for rule in rules])
    for rule in rules:
        found = result.gates[rule.id]
        told = _WOULD_FIRE if result.turns else _NO_HISTORY
        say(told.format(id=rule.id, count=found.findings, turns=result.turns)[lang()])
        for sentence in list(dict.fromkeys(found.sentences))[:_EXAMPLES]:
            say(f"  > {sentence}")
    for (gate, detail), count in result.errors.items():
        warn(t(f"{gate} は {count} 件で失敗しました: {detail}", f"{gate} failed on {count}: {detail}"))


def _listing(*headings: str) -> Table:
    listing = table("ID", *headings)
    listing.columns[0].no_wrap = True
    return listing
