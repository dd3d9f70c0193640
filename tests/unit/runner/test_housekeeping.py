import os
import time

import pytest


def aged(path, days):
    then = time.time() - days * 86_400
    os.utime(path, (then, then))
    return path


def start(sandbox):
    sandbox.hook("session-start", {"session_id": "s1", "source": "compact"})
    assert sandbox.rows("errors.jsonl") == []


@pytest.mark.parametrize("folder", ["cases", "sessions"])
def test_cases_and_idle_sessions_expire_after_thirty_days(sandbox, folder):
    files = [aged(sandbox.write(sandbox.dir / folder / f"{days}.json", "{}"), days) for days in (29, 31)]

    start(sandbox)

    assert [file.exists() for file in files] == [True, False]


@pytest.mark.parametrize(("days", "swept"), [(0.9, False), (1.1, True), (-9, True)])
def test_the_sweep_waits_a_day_unless_the_clock_was_set_back(sandbox, days, swept):
    start(sandbox)
    aged(sandbox.dir / "cache" / "swept", days)
    case = aged(sandbox.write(sandbox.dir / "cases" / "old.json", "{}"), 31)

    start(sandbox)

    assert case.exists() != swept
