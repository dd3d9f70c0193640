"""The morning report: each candidate in turn, with its evidence."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from gates.text import fold
from sekisho.cli.console import lang, say, t, warn
from sekisho.errors import CommandError
from sekisho.learning.candidates.queue import Candidate
from sekisho.learning.rules import health, lessons
from sekisho.learning.terminal import dialog, view
from sekisho.learning.terminal.actions import Actions, Proposal
from sekisho.learning.terminal.obstacles import Undecided


def review(actions: Actions) -> None:
    candidates = actions.queue.candidates
    for number, candidate in enumerate(candidates, 1):
        view.show_evidence(actions.queue, candidate, f"{number}/{len(candidates)}")
        if not _review_one(actions, candidate):
            break
    left = len(actions.queue.candidates)
    say()
    say(t(f"残りの候補は {left} 件です。", f"Candidates still waiting: {left}."))


def _review_one(actions: Actions, candidate: Candidate) -> bool:
    """False when the owner has had enough for today."""
    skills = [correction.skill for correction in actions.queue.evidence(candidate) if correction.skill]
    draft = Proposal(candidate.text)
    while True:
        view.show_wording(draft.text, draft.pattern)
        key = dialog.choose(_menu(), "n")
        if key in ("n", "q"):
            return key == "n"
        if key == "r":
            actions.reject(candidate)
            return True
        if key == "e":
            draft.text = dialog.edit(t("文面", "Wording"), draft.text)
        elif key == "m":
            typed = dialog.edit(
                t("応答を検出する正規表現（- で解除）", "Regular expression (- for none)"), draft.pattern
            )
            draft.pattern = "" if typed == "-" else typed
        elif _approve(actions, candidate, _addressed(actions, draft, key, skills)):
            return True


def _menu() -> dict[str, str]:
    return {
        "g": t("全体のルール", "global rule"),
        "s": t("スキル", "skill lesson"),
        "c": t("顧客", "client lesson"),
        "p": t("プロセス", "process rule"),
        "e": t("編集", "edit"),
        "m": t("検出パターン", "match replies"),
        "r": t("却下", "reject"),
        "n": t("次へ (Enter)", "next (Enter)"),
        "q": t("終了", "quit"),
    }


def _addressed(actions: Actions, draft: Proposal, key: str, hinted: Sequence[str]) -> Proposal:
    if key in ("g", "p"):
        return replace(draft, to="global" if key == "g" else "process")
    if key == "s":
        return replace(draft, to="skill", skill=_skill(actions, hinted))
    client = dialog.edit(t("顧客", "Client"), actions.setup.settings.client)
    return replace(draft, to="client", client=client, skill=_skill(actions, [lessons.ANY_SKILL, *hinted]))


def _skill(actions: Actions, first: Sequence[str]) -> str:
    """A skill by its number or its name. An empty line takes the first."""
    names = {str(n): name for n, name in enumerate(dict.fromkeys([*first, *health.skills(actions.setup)]), 1)}
    for number, name in names.items():
        say(f"  {number}. {name}" + t("（すべてのスキル）", " (any skill)") * (name == lessons.ANY_SKILL))
    typed = dialog.edit(t("スキル", "Skill") + " [1]" * bool(names))
    return names.get(fold(typed) or "1", typed)


def _approve(actions: Actions, candidate: Candidate, proposal: Proposal) -> bool:
    try:
        actions.approve(candidate, proposal, confirmed=True)
    except Undecided:
        return False
    except CommandError as error:
        warn(error.message[lang()])
        return False
    return True
