"""`learn review`: each candidate in turn, with its evidence."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from gates.base import Message
from gates.text import fold
from sekisho.cli.console import lang, say, t, warn
from sekisho.errors import CommandError
from sekisho.learning.candidates import Candidate
from sekisho.learning.rules import lessons
from sekisho.learning.rules.proposal import Proposal, checked_pattern, checked_wording
from sekisho.learning.terminal import dialog, view
from sekisho.learning.terminal.actions import Actions

# For each key, its name in the menu and what it does.
_KEYS = {
    "g": (
        Message("全体のルール", "global rule"),
        Message("このプロジェクトの全セッションでモデルに渡す", "for every session in this project"),
    ),
    "s": (
        Message("スキル", "skill lesson"),
        Message("1 つのスキルを使うときだけ", "only for work with one skill"),
    ),
    "c": (
        Message("顧客", "client lesson"),
        Message(
            "設定の client がその顧客のときだけのレッスン",
            "only while the setting `client` names that customer",
        ),
    ),
    "p": (
        Message("プロセス", "process rule"),
        Message("仕事の進め方のルール（.claude/rules/ に置く）", "a way of working, kept in .claude/rules/"),
    ),
    "e": (Message("編集", "edit"), Message("承認の前に文面を直す", "change the wording first")),
    "m": (
        Message("検出パターン", "match replies"),
        Message("違反する応答を検出する正規表現を付ける", "add a pattern to catch replies that break it"),
    ),
    "r": (
        Message("却下", "reject"),
        Message("言い換えも含め、二度と候補にしない", "never offer it again, in any wording"),
    ),
    "n": (Message("次へ (Enter)", "next (Enter)"), Message("決めずに残す", "leave it waiting")),
    "q": (Message("終了", "quit"), Message("ここまでの決定は残る", "what you have decided stays")),
    "?": (Message("ヘルプ", "help"), Message("この説明", "this list")),
}
_VAGUE = Message(
    "この文面だけでは、何をすべきかがモデルに伝わりません。承認するなら、先に [e] で書き直してください。",
    "By itself this does not tell the model what to do. To keep it, reword it first with [e].",
)


def review(actions: Actions) -> None:
    candidates = actions.queue.candidates
    for number, candidate in enumerate(candidates, 1):
        view.show_evidence(actions.queue, candidate, f"{number}/{len(candidates)}")
        if candidate.gist.is_empty:
            say(_VAGUE[lang()], "yellow")
        if not _review_one(actions, candidate):
            break
    left = len(actions.queue.candidates)
    say(t(f"\n残りの候補は {left} 件です。", f"\nCandidates still waiting: {left}."))


def _review_one(actions: Actions, candidate: Candidate) -> bool:
    """False when the owner has had enough for today."""
    draft = Proposal(candidate.text)
    while True:
        view.show_wording(draft.text, draft.pattern)
        # Only a global rule can have a pattern.
        menu = {key: name[lang()] for key, (name, _) in _KEYS.items() if not (draft.pattern and key in "scp")}
        key = dialog.choose(menu, "n")
        if key in ("n", "q"):
            return key == "n"
        try:
            if _act(actions, candidate, draft, key):
                return True
        except dialog.Declined:
            pass
        except CommandError as error:
            warn(error.message[lang()])


def _act(actions: Actions, candidate: Candidate, draft: Proposal, key: str) -> bool:
    """Whether that settled the candidate."""
    if key == "?":
        view.show_keys((f"[{key}]", name[lang()], does[lang()]) for key, (name, does) in _KEYS.items())
    elif key == "e":
        draft.text = checked_wording(dialog.edit(t("文面", "Wording"), draft.text))
    elif key == "m":
        typed = dialog.edit(t("正規表現（- で解除）", "Regular expression (- for none)"), draft.pattern)
        draft.pattern = "" if typed == "-" else checked_pattern(typed)
    elif key == "r":
        actions.reject(candidate)
    else:
        actions.approve(candidate, _addressed(actions, candidate, draft, key), confirmed=True)
    return key not in "?em"


def _addressed(actions: Actions, candidate: Candidate, draft: Proposal, key: str) -> Proposal:
    if key in ("g", "p"):
        return replace(draft, to="global" if key == "g" else "process")
    hinted = [correction.skill for correction in actions.queue.evidence(candidate) if correction.skill]
    skills = [*hinted, *lessons.skills(actions.setup.project)]
    if key == "s":
        return replace(draft, to="skill", skill=_pick_skill(skills))
    if not (client := dialog.edit(t("顧客", "Client"), actions.setup.settings.client)):
        raise dialog.Declined
    skill = _pick_skill([lessons.ANY_SKILL, *skills]) if skills else ""
    return replace(draft, to="client", client=client, skill=skill)


def _pick_skill(skills: Sequence[str]) -> str:
    """By its number or its name. An empty line takes the first."""
    names = {str(number): name for number, name in enumerate(dict.fromkeys(skills), 1)}
    for number, name in names.items():
        say(f"  {number}. {name}" + t("（すべてのスキル）", " (any skill)") * (name == lessons.ANY_SKILL))
    typed = dialog.edit(t("スキル", "Skill") + " [1]" * bool(names))
    if not (typed or names):
        raise dialog.Declined
    return names.get(fold(typed) or "1", typed)
