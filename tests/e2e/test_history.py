"""The commands, reading what each real client wrote."""

import json

from tests.e2e.model import Shell
from tests.support.sandbox import FAULTY, GOOD

LONG = "\n".join(f"{number}番目の変更です。" for number in range(11))


def test_replay_and_report_agree_with_what_happened(client, sandbox):
    client.converse("Fix the broken import.", Shell("ls"), FAULTY, GOOD)
    client.converse("すすめて", LONG, resume=True)

    replay = json.loads(sandbox.cli("replay", "--json").stdout)
    report = json.loads(sandbox.cli("report", "--json").stdout)

    assert client.verdicts() == ["block", "skipped", "pass"]
    assert replay["turns"] == 3
    assert replay["gates"]["handoff"]["findings"] == 1
    figures = {
        "rewrite_stops": 1,
        "followups_per_session": 1,
        "kick_turns": 1,
        "chars_read": len(FAULTY + GOOD + LONG),
        "long_turns": 1,
    }
    assert {name: report[name] for name in figures} == figures
