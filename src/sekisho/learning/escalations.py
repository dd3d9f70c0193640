"""Keeps the candidates up to date, and says once each what deserves the owner's attention."""

from __future__ import annotations

import time

from gates.base import Message
from runner import jsonio
from runner.storage import read_bytes, write_atomically
from sekisho.learning.corrections import DECISIONS_FILE, corrections_file
from sekisho.learning.private_file import stamp

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from runner.home import Home
    from runner.setup import Setup
    from sekisho.learning.candidates.queue import Queue

    # What is not to be told twice (its first word is its kind), and what to say in Japanese and English.
    Escalation = tuple[str, str, str]
    Inputs = tuple[list[object], object]

MANY = 10
# Codex gives the end of a session one second in all.
SECONDS = 0.45
_MAX_CHECKED = 200
_BACKLOG = "backlog"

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


def due(home: Home, setup: Setup) -> list[Message]:
    """What the user has not been told yet, one line for each kind. From now on it counts as told."""
    inputs = _inputs(home, setup)
    if not (untold := _catch_up(home, setup, inputs)):
        return []
    with home.lock:
        told = _told(home, setup)
        untold = [escalation for escalation in untold if escalation[0] not in told]
        _save_told(home, setup, told | {topic for topic, _, _ in untold})
    home.remember(_cache(setup), inputs, [])
    by_kind: dict[str, list[Message]] = {}
    for topic, ja, en in untold:
        by_kind.setdefault(topic.split()[0], []).append(Message(ja, en))
    return [
        _OTHERS.format(first=first, count=len(rest)) if rest else first for first, *rest in by_kind.values()
    ]


def catch_up(home: Home, setup: Setup) -> None:
    """Rewrite the candidates file if anything has happened since it was written."""
    _catch_up(home, setup, _inputs(home, setup))


def _catch_up(home: Home, setup: Setup, inputs: Inputs) -> list[Escalation]:
    if not any(inputs[0]):
        return []
    untold: list[Escalation] | None = home.recall(_cache(setup), inputs)
    if untold is not None:
        return untold
    deadline = time.monotonic() + SECONDS
    from sekisho.learning.candidates.queue import Queue

    queue = Queue(home, setup, deadline)
    untold = publish(home, setup, queue)
    if not queue.groups.complete:
        return []
    home.remember(_cache(setup), inputs, untold)
    return untold


def publish(home: Home, setup: Setup, queue: Queue) -> list[Escalation]:
    from sekisho.learning.candidates import summary

    summary.write(home, setup, queue)
    with home.lock:
        told = _told(home, setup)
        if _BACKLOG in told and queue.groups.complete and len(queue.candidates) < MANY:
            _save_told(home, setup, told - {_BACKLOG})  # the next pile is news again
    return [(topic, message.ja, message.en) for topic, message in _escalations(queue) if topic not in told]


def _escalations(queue: Queue) -> Iterator[tuple[str, Message]]:
    from runner.redact import clip
    from sekisho.learning.candidates.queue import REPEATED

    if len(queue.candidates) >= MANY:
        yield _BACKLOG, _WAITING.format(count=len(queue.candidates))
    # "No, not that" three times is no rule, and a gate's catch is nothing that the owner said.
    said = [candidate for candidate in queue.candidates if not candidate.gate and any(candidate.gist)]
    for candidate in said[:_MAX_CHECKED]:
        if candidate.count >= REPEATED and not queue.relations(candidate).duplicates:
            text = clip(candidate.text, 80)
            yield (
                f"repeated {candidate.id}",
                _REPEATED.format(count=candidate.count, text=text, id=candidate.id),
            )
    for candidate in sorted(said, key=lambda candidate: candidate.places[-1], reverse=True)[:_MAX_CHECKED]:
        for rule in queue.relations(candidate).conflicts[:1]:
            yield f"conflict {candidate.id}", _CONFLICT.format(text=clip(candidate.text, 80), rule=rule.id)


def _inputs(home: Home, setup: Setup) -> Inputs:
    """The sources of candidates, then all else that bears on them. A gate's every catch leaves a case."""
    sources = [*corrections_file(home, setup).to_read(), home.cases]
    decisions = stamp(setup.project.record(home, DECISIONS_FILE))
    settings = (setup.settings.candidates_file, setup.settings.client, setup.settings.lang)
    return [*map(stamp, sources)], (decisions, settings, setup.approved.rows)


def _cache(setup: Setup) -> str:
    return f"untold-{setup.project.key}"


def _told(home: Home, setup: Setup) -> set[str]:
    stored = jsonio.parse_object(read_bytes(setup.project.record(home, "told.json")) or b"") or {}
    return set(map(str, told)) if isinstance(told := stored.get("told"), list) else set()


def _save_told(home: Home, setup: Setup, told: set[str]) -> None:
    write_atomically(setup.project.record(home, "told.json"), jsonio.dump({"v": 1, "told": sorted(told)}))
