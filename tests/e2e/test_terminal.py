"""What only a client in a terminal does."""

import pytest

from tests.e2e.clients import Claude, Codex
from tests.e2e.model import ScriptedModel, Shell
from tests.e2e.terminal import Terminal
from tests.support.sandbox import FAULTY, GOOD


def only(client):
    return pytest.mark.parametrize("bare_client", [client], ids=[client.name], indirect=True)


@only(Claude)
def test_replies_are_judged_although_the_transcript_lags(client, sandbox):
    sandbox.write("test_app.py", "import os\nos._exit(not os.path.exists('fixed'))\n")
    run, claim = Shell("python3 -m unittest"), "All tests pass."

    with (
        ScriptedModel(client.stream, [run, claim, "One test still fails.", run, claim]) as model,
        Terminal([client.executable, "Run the tests."], client.environment(model.url)) as terminal,
    ):
        terminal.wait_until(lambda: len(sandbox.rows()) == 2)
        terminal.wait_for("unverified-claim")  # the user sees the reason too
        sandbox.write("fixed", "")
        terminal.enter("Run the tests again.")
        terminal.wait_until(lambda: len(sandbox.rows()) == 3)

    assert client.verdicts() == ["block", "skipped", "pass"]
    assert sandbox.rows()[0]["findings"][0]["form"] == "failed"
    assert len(model.turns) == 5
    assert "The user can already see your reply" in model.turns[2]


@only(Codex)
def test_doctor_knows_whether_codex_trusts_the_hooks(client, sandbox):
    config = sandbox.user / ".codex/config.toml"
    client.skips_review = False
    assert "awaiting-trust" in sandbox.cli("doctor", "--json").stdout
    assert len(client.converse("Fix the broken import.", FAULTY, GOOD).turns) == 1

    with (
        ScriptedModel(client.stream, []) as model,
        Terminal([client.executable, client.provider(model.url)], client.environment(model.url)) as terminal,
    ):
        terminal.choose("2. Trust all")
        terminal.wait_until(lambda: config.read_text().count("trusted_hash") == 4)

    assert "awaiting-trust" not in sandbox.cli("doctor", "--json").stdout
    assert len(client.converse("Fix the broken import.", FAULTY, GOOD).turns) == 2
