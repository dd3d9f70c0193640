import os
import sys
from pathlib import Path

import pytest

from tests.e2e.clients import Claude, Codex, Gemini

NAMED_FOLDER = os.environ.get("SEKISHO_CLIENTS")
CLIENTS = Path(NAMED_FOLDER or Path(__file__).parents[2] / ".clients").resolve()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """Whoever names the clients' folder means to run these tests, so a skip would be a false pass."""
    report = yield
    if NAMED_FOLDER and report.skipped:
        report.outcome, report.longrepr = "failed", report.longrepr[-1]
    return report


@pytest.fixture(params=[Claude, Codex, Gemini], ids=lambda client: client.name)
def bare_client(request, sandbox):
    executable = CLIENTS / "node_modules/.bin" / request.param.name
    if sys.platform == "win32":
        pytest.skip("the clients are driven on Linux and macOS only")
    if not executable.exists():
        pytest.skip(f"there is no {executable}; `nox -s e2e` installs the clients")
    return request.param(executable, sandbox)


@pytest.fixture
def client(bare_client):
    """A real client, for which the user has run `sekisho install`."""
    bare_client.install()
    return bare_client
