"""The start of a session: the five figures for the user's eyes only, and a reminder to read the blocks."""

from __future__ import annotations

import time

from gates.base import Message
from runner.event import Answer
from runner.storage import DAY, write_atomically
from sekisho.install.record import first_installed
from sekisho.report import refresh
from sekisho.report.figures import FIGURES, NO_BASELINE, number
from sekisho.report.summary import load_summary

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gates.base import Lang
    from runner.call import Call
    from sekisho.report.figures import Figure
    from sekisho.report.summary import Summary

AUDIT_AFTER_DAYS = 2
STALE_DAYS = 7

_HEADING = Message(
    "直近 7 日間の {prompts} 発言（{at} 時点、詳細: sekisho report）",
    "Last 7 days as of {at}; prompts: {prompts} (more: sekisho report)",
)
_COMPARED = Message(
    "導入前 {before} → 導入後 {after}、{change}", "{before} before install → {after} since, {change}"
)
_AUDIT = Message(
    "未確認の差し戻しが {count} 件あります。誤爆がないか sekisho audit で確認してください。",
    "Blocks that nobody has read yet: {count}. Check them for false alarms with: sekisho audit",
)


def handle(call: Call) -> Answer:
    if call.event.source == "compact":
        return Answer()
    return _figures(call) + _audit_reminder(call) + refresh.handle(call)


def _figures(call: Call) -> Answer:
    summary = load_summary(call.home) if call.settings.session_report else None
    if not summary or not (summary.counts or summary.before) or time.time() - summary.at > STALE_DAYS * DAY:
        return Answer()
    at = time.strftime("%m-%d %H:%M", time.localtime(summary.at))
    lang = call.settings.lang
    heading = call.tell(_HEADING.format(at=at, prompts=number(summary.counts.prompts)))
    return heading + Answer(notice="\n".join(_line(figure, summary, lang) for figure in FIGURES))


def _line(figure: Figure, summary: Summary, lang: Lang) -> str:
    if summary.before.prompts:
        rates = _COMPARED.format(
            before=number(figure.rate(summary.before)),
            after=number(figure.rate(summary.after)),
            change=figure.change_in_words(summary.before, summary.after, lang),
        )
    else:
        rates = Message("{rate}、{none}", "{rate}, {none}").format(
            rate=number(figure.rate(summary.counts)), none=NO_BASELINE
        )
    return Message("  {label}: {total}（{unit}: {rates}）", "  {label}: {total} ({unit}: {rates})").format(
        label=figure.label, total=number(figure.total(summary.counts)), unit=figure.unit, rates=rates
    )[lang]


def _audit_reminder(call: Call) -> Answer:
    installed, stamp = first_installed(call.home), call.home.file("cache", "audit-reminded")
    if not installed or time.time() - installed < AUDIT_AFTER_DAYS * DAY or not refresh.is_due(stamp, DAY):
        return Answer()
    from sekisho.harness.audit.unreviewed import unmarked_blocks

    if not (count := unmarked_blocks(call.home)):
        return Answer()
    write_atomically(stamp, b"")
    return call.tell(_AUDIT.format(count=count))
