"""What among the candidates deserves the owner's attention. Each thing is told once."""

from __future__ import annotations

from gates.base import Message
from runner import jsonio
from runner.redact import clip
from runner.storage import read_bytes, write_atomically
from sekisho.learning.candidates import REPEATED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from runner.home import Home
    from runner.project import Project
    from sekisho.learning.candidates.queue import Queue

    # A topic, whose first word is its kind, and what to say in Japanese and English. It is cached as it is.
    Escalation = tuple[str, str, str]

MANY = 10
_MAX_CHECKED = 200
_BACKLOG = "backlog"
_TOLD_FILE = "told.json"

_WAITING = Message(
    "学習候補が {count} 件あります。まとめてレビューしますか？（sekisho learn review）",
    "{count} learning candidates are waiting. Review them together? (sekisho learn review)",
)
_REPEATED = Message(
    "同じ指摘が {count} 回繰り返されています:「{text}」。全体のルールに昇格しますか？"
    "（sekisho learn approve {id} --to global）",
    'You have made the same correction {count} times: "{text}". Make it a global rule? '
    "(sekisho learn approve {id} --to global)",
)
_CONFLICT = Message(
    "指摘「{text}」は既存のルール {rule} と矛盾します。どちらを優先しますか？（sekisho learn review）",
    'Your correction "{text}" conflicts with the rule {rule}. Which should win? (sekisho learn review)',
)
_OTHERS = Message("{first} ほかにも {count} 件あります。", "{first} Others like it: {count}.")


def untold(home: Home, project: Project, queue: Queue) -> list[Escalation]:
    with home.lock:
        told = _told(home, project)
        if _BACKLOG in told and queue.reader.complete and len(queue.candidates) < MANY:
            _save_told(home, project, told - {_BACKLOG})  # the next pile is news again
    return [(topic, message.ja, message.en) for topic, message in _all(queue) if topic not in told]


def tell(home: Home, project: Project, escalations: list[Escalation]) -> list[Message]:
    """One line for each kind, without what another session has told meanwhile."""
    with home.lock:
        told = _told(home, project)
        _save_told(home, project, told | {topic for topic, _, _ in escalations})
    by_kind: dict[str, list[Message]] = {}
    for topic, ja, en in escalations:
        if topic not in told:
            by_kind.setdefault(topic.split()[0], []).append(Message(ja, en))
    return [
        _OTHERS.format(first=first, count=len(rest)) if rest else first for first, *rest in by_kind.values()
    ]


def _all(queue: Queue) -> Iterator[tuple[str, Message]]:
    if len(queue.candidates) >= MANY:
        yield _BACKLOG, _WAITING.format(count=len(queue.candidates))
    # "No, not that" three times is no rule, and a gate's catch is nothing that the owner said.
    said = [candidate for candidate in queue.candidates if not (candidate.gate or candidate.gist.is_empty)]
    for candidate in said[:_MAX_CHECKED]:
        if candidate.count >= REPEATED and not queue.relations(candidate).duplicates:
            message = _REPEATED.format(count=candidate.count, text=clip(candidate.text, 80), id=candidate.id)
            yield f"repeated {candidate.id}", message
    for candidate in sorted(said, key=lambda candidate: candidate.places[-1], reverse=True)[:_MAX_CHECKED]:
        for rule in queue.relations(candidate).conflicts[:1]:
            yield f"conflict {candidate.id}", _CONFLICT.format(text=clip(candidate.text, 80), rule=rule.id)


def _told(home: Home, project: Project) -> set[str]:
    stored = jsonio.parse_object(read_bytes(project.record(home, _TOLD_FILE)) or b"") or {}
    return set(map(str, told)) if isinstance(told := stored.get("told"), list) else set()


def _save_told(home: Home, project: Project, told: set[str]) -> None:
    write_atomically(project.record(home, _TOLD_FILE), jsonio.dump({"v": 1, "told": sorted(told)}))
