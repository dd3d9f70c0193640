"""learning-candidates.md: the waiting candidates, for reading. Sekisho never reads it back."""

from __future__ import annotations

from gates.base import Message
from gates.pattern import Pattern
from runner.storage import read_bytes, write_atomically
from sekisho.learning.private_file import PrivateFile

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from gates.base import Lang
    from runner.home import Home
    from runner.setup import Setup
    from sekisho.learning.candidates import Candidate
    from sekisho.learning.candidates.queue import Queue

MAX_LISTED = 100

# What stands above this line is someone else's, and stays.
_MARKER = b"<!-- sekisho: v1."
_HEAD = Message(
    "この行から下は自動で書き直されます。 -->\n# 学習候補: {count} 件\n\n"
    "どれもまだ適用されていません。承認・編集・却下は `sekisho learn review` で行います。",
    "From this line down, the file is written anew each time. -->\n# Learning candidates: {count}\n\n"
    "None of these is in force. To approve, edit or reject them, run `sekisho learn review`.",
)
_MORE = Message(
    "ほか {count} 件は `sekisho learn list --all` で確認できます。",
    "{count} more: `sekisho learn list --all`.",
)
_SAID = Message("指摘 {count} 回", "Corrections: {count}")
_CAUGHT = Message("ゲート {gate} の検出 {count} 回", "Catches by the gate {gate}: {count}")
_DUPLICATES = Message("{rule} と重複", "Duplicates {rule}")
_CONFLICTS = Message("{rule} と矛盾", "Conflicts with {rule}")
AGENT = Message("エージェント", "Agent")
OWNER = Message("あなた", "You")

_MARKDOWN = Pattern(r"[\\`*\[\]<>#|~&]|(?<!\w)_|_(?!\w)")


def origin(candidate: Candidate) -> Message:
    return (_CAUGHT if candidate.gate else _SAID).format(gate=candidate.gate, count=candidate.count)


def remarks(queue: Queue, candidate: Candidate) -> list[tuple[Message, str]]:
    """How the candidate stands to the rules, each remark with its rule's text."""
    relations = queue.relations(candidate)
    kinds = ((_DUPLICATES, relations.duplicates), (_CONFLICTS, relations.conflicts))
    return [(remark.format(rule=rule.id), rule.text) for remark, rules in kinds for rule in rules]


def write(home: Home, setup: Setup, queue: Queue) -> None:
    file = PrivateFile(home, setup.project, setup.settings.candidates_file, "learning-candidates.md")
    if not queue.candidates and not any(_MARKER in (read_bytes(path) or b"") for path in file.to_read()):
        return
    path = file.to_write(replaced=True)
    present = read_bytes(path) or b""
    kept = present.partition(_MARKER)[0]
    gap = b"\n" * (kept[-1:] not in (b"", b"\n"))
    written = kept + gap + _render(queue, setup.settings.lang).encode("utf-8", "replace")
    if written != present:
        write_atomically(path, written)


def _render(queue: Queue, lang: Lang) -> str:
    sections = [f"{_MARKER.decode()} {_HEAD.format(count=len(queue.candidates))[lang]}"]
    sections += ("\n".join(_section(queue, candidate, lang)) for candidate in queue.candidates[:MAX_LISTED])
    if (more := len(queue.candidates) - MAX_LISTED) > 0:
        sections.append(_MORE.format(count=more)[lang])
    return "\n\n".join(sections) + "\n"


def _section(queue: Queue, candidate: Candidate, lang: Lang) -> Iterator[str]:
    yield f"## {candidate.id}: {_plain(candidate.text)}\n"
    yield f"- {_plain(origin(candidate)[lang])}"
    for remark, rule in remarks(queue, candidate):
        yield f"- **{_plain(remark[lang])}**: {_plain(rule)}"
    for correction in queue.evidence(candidate):
        yield f"- {_plain(correction.day) or '—'}"
        for speaker, words in ((AGENT, correction.reply), (OWNER, correction.text)):
            if words:
                yield f"  - {speaker[lang]}: {_plain(words)}"


def _plain(text: str) -> str:
    return _MARKDOWN.sub(lambda mark: "\\" + mark[0], " ".join(text.split()))
