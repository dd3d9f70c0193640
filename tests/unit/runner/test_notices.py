import json
from datetime import datetime

from tests.support.sandbox import GOOD, stop_payload


def notices(sandbox):
    return sandbox.hook("stop", stop_payload(GOOD, cwd=str(sandbox.project))).get("systemMessage", "")


def test_no_notice_hides_another_and_each_takes_a_line(sandbox):
    assert notices(sandbox) == ""
    config = sandbox.configure("one = 1\ntwo = 2")
    sandbox.write(sandbox.home.pause, json.dumps({"v": 1, "until": datetime(2099, 3, 4, 5, 6).timestamp()}))
    sandbox.write(".claude/sekisho.toml", "learning = false")
    sandbox.write(".claude/quality-rules.yaml", "rules: []")

    assert notices(sandbox).replace(str(config), "config").split("\n") == [
        "[sekisho] config: there is no setting one.",
        "[sekisho] config: there is no setting two.",
        "[sekisho] The gates are paused until 2099-03-04 05:06 (to resume: sekisho pause off).",
        "[sekisho] Unapproved changes in .claude/sekisho.toml, .claude/quality-rules.yaml. "
        "Sekisho keeps to what you last approved (to review them: sekisho trust).",
        "[sekisho] config has changed. If that was not you, read it.",
    ]


def test_the_settings_last_seen_are_stored_as_a_versioned_checksum(sandbox):
    notices(sandbox)

    assert sandbox.rows("config-seen.json") == [{"v": 1, "crc32": 0}]


def test_a_change_that_cannot_be_remembered_is_not_told_on_every_reply(sandbox):
    sandbox.write(sandbox.dir / "config-seen.json" / "x", "")

    assert notices(sandbox) == ""
