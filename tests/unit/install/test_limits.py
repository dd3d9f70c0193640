"""Each stated limit holds under a 512 MB cap on memory."""

import json
import subprocess
import sys

import pytest

from sekisho.errors import CommandError
from tests.support.installing import Settings, hook, stop_hooks

MIB = 2**20
ROOM_FOR_THE_HOOKS = 2_000

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs a cap on the address space")


def capped(*arguments):
    command = ["sh", "-c", 'ulimit -v 524288; exec "$@"', "sh", sys.executable, "-m", "sekisho", *arguments]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    return done.returncode, (done.stdout if done.returncode else "") + done.stderr


@linux_only
def test_the_largest_settings_file_of_the_costliest_shape():
    # Every two brackets become a list, and one emoji makes each character of the text take four bytes.
    filler = ",".join(["[" * 12 + "]" * 12] * ((2 * MIB - ROOM_FOR_THE_HOOKS) // 25))
    settings = Settings("claude", f'{{"😀":[{filler}]}}')

    assert capped("install", "--host", "claude") == (0, "")
    assert capped("doctor") == (0, "")
    assert settings.data.count(filler.encode()) == 1


def test_the_deepest_and_the_most_hooks():
    deep = json.loads("[" * 99 + "]" * 99)
    settings = Settings("claude", {"deep": deep} | stop_hooks([hook("gate.sh")] * 499))
    before = settings.data
    settings.install()
    assert len(settings.entries()) == 500

    settings.uninstall()
    assert settings.data == before


@pytest.mark.parametrize(
    ("content", "named"),
    [(json.dumps({"a": "x" * (2 * MIB - 20)}), "2 MiB"), (stop_hooks([hook("gate.sh")] * 500), "500 hooks")],
    ids=["bytes", "hooks"],
)
def test_a_file_is_not_taken_past_a_limit_from_which_uninstall_could_not_return(content, named):
    settings = Settings("claude", content)
    before = settings.data

    with pytest.raises(CommandError, match=named):
        settings.install()
    assert settings.data == before


def test_no_hook_is_adopted_into_a_config_too_large_for_the_runner_to_read(sandbox):
    sandbox.configure("#" * (MIB - 10))
    settings = Settings("claude", stop_hooks(hook("gate.sh")))

    with pytest.raises(CommandError, match=r"config\.toml does not fit the limit of 1 MiB"):
        settings.install(adopt=["gate.sh"])
    assert settings.others() == [hook("gate.sh")]
