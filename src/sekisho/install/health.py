"""What `doctor` checks apart from the clients: the settings, a pause, recent errors and the project."""

from __future__ import annotations

import os
from collections import Counter
from typing import TYPE_CHECKING

from gates.base import Message
from gates.registry import GATES
from runner.call import paused_until
from runner.notices import local_time
from runner.panel import Panel
from runner.redact import excerpt
from runner.setup import load_setup
from runner.storage import days_ago, rows_backward
from sekisho.install.problem import Problem
from sekisho.install.selfcheck import RECENT_DAYS, errors_in, failing_gates
from sekisho.learning.rules.health import problems as problems_of_learning

if TYPE_CHECKING:
    from collections.abc import Iterator

    from runner.home import Home

_OWN_PARTS = {*GATES, "runner", "timeout"}

_PAUSED = Problem(
    "paused",
    Message("ゲートは {until} まで一時停止中です。", "The gates are paused until {until}."),
    Message(
        "すぐに再開するには sekisho pause off を実行してください。", "Run sekisho pause off to resume now."
    ),
)
_UNWRITABLE = Problem(
    "home-unwritable",
    Message(
        "{folder} に書き込めません。差し戻しの回数を記録できないため、応答はすべて通過します。",
        "{folder} cannot be written. Blocks cannot be counted, so every reply passes.",
    ),
    Message("そのフォルダーの所有者と権限を直してください。", "Correct that folder's owner and permissions."),
    fault=True,
)
_ERRORS = Message(
    "error:{gate} が直近 {days} 日間に {count} 回記録されています。最後は {when}: {detail}",
    "error:{gate} in the last {days} days: {count}. The latest, at {when}: {detail}",
)
_MEND_IT = Message(
    'そのゲートを直すか、{config} の [gates] に {gate} = "off" と書いてください。',
    'Mend that gate, or write {gate} = "off" under [gates] in {config}.',
)
_REPORT_IT = Message(
    "続くようなら sekisho を更新し、直らなければこの行を添えて報告してください。",
    "If it goes on, upgrade sekisho; if that does not help, report this line.",
)


def problems(home: Home) -> Iterator[Problem]:
    setup = load_setup(home, os.getcwd())
    panel = Panel(setup)
    mistakes = [*setup.problems, *panel.problems()]
    for message in dict.fromkeys([*mistakes, *problems_of_learning(home, os.getcwd())]):
        is_mistake = message in mistakes
        yield Problem("settings" if is_mistake else "project", message, fault=is_mistake)
    if os.path.exists(home.path) and not os.access(home.path, os.W_OK):
        yield _UNWRITABLE.format(folder=home.path)
    if until := paused_until(home):
        yield _PAUSED.format(until=local_time(until))
    yield from _recent_errors(home, panel)


def _recent_errors(home: Home, panel: Panel) -> Iterator[Problem]:
    """A fault only while a part of sekisho itself is still failing; the owner's gates are the owner's."""
    since = days_ago(RECENT_DAYS)
    counts: Counter[str] = Counter()
    latest: dict[str, tuple[str, str]] = {}
    for log in (home.ledger, home.prompt_ledger, home.error_log):
        for row in rows_backward(log):
            if (when := str(row.get("ts"))) < since:
                break
            details = row["errors"] if isinstance(row.get("errors"), dict) else {}
            for gate in errors_in(row):
                counts[gate] += 1
                latest[gate] = max(latest.get(gate, ("", "")), (when, str(details.get(gate, "?"))))
    failing = failing_gates(home)
    for gate, count in counts.most_common():
        when, detail = latest[gate]
        fix = _MEND_IT if gate in panel.ids and gate not in GATES else _REPORT_IT
        yield Problem("recent-errors", _ERRORS, fix, fault=gate in _OWN_PARTS and gate in failing).format(
            gate=excerpt(gate),
            days=RECENT_DAYS,
            count=count,
            when=excerpt(when),
            detail=excerpt(detail, 300),
            config=home.config,
        )
