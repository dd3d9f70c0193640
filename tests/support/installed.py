"""A user who installed sekisho some days ago, with conversations on either side of that day."""

import json
import time

from sekisho.install.record import record_path
from tests.support.transcripts import Claude

DAY = 86_400


def install_days_ago(sandbox, days):
    sandbox.write(record_path(sandbox.home), json.dumps({"v": 1, "first": time.time() - days * DAY}))


def session(
    sandbox, days_ago, prompts, kicks=0, rewrites=0, reply="Done.", client=Claude, folder="/work/shop"
):
    """Save a conversation in the client's own folder, and return its path."""
    log = client(start=time.time() - days_ago * DAY, folder=folder)
    for number in range(prompts):
        log.exchange("go on" if number < kicks else f"Fix bug {number}", reply)
        if number < rewrites:
            log.feedback().reply(reply)
    return log.save(sandbox.user)
