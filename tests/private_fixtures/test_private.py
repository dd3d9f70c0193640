"""Runs the cases or the ledger that SEKISHO_PRIVATE_FIXTURES names, and lets none of their text out."""

import os
from pathlib import Path

import pytest

from runner.decide import Failure
from runner.home import Home
from sekisho.errors import CommandError
from tests.private_fixtures.checks import checks_of

# Read now, before the sandbox replaces the home and the working directory.
NAMED = os.environ.get("SEKISHO_PRIVATE_FIXTURES")
FIXTURES = Path(os.path.abspath(os.path.expanduser(NAMED))) if NAMED else None
OWNERS_HOME = Home()


def report():
    """Lines to print, and whether they pass. No error gets out: its traceback could show a case."""
    try:
        checks = checks_of(FIXTURES, OWNERS_HOME)
    except CommandError as error:
        return [str(error)], False
    except Exception as error:
        return [f"{type(error).__name__} at {Failure.of('', error).detail.rpartition(' at ')[2]}"], False
    if not checks:
        return [f"{FIXTURES} holds nothing to check."], False
    return list(map(str, checks)), all(check.passed for check in checks)


@pytest.mark.skipif(FIXTURES is None, reason="SEKISHO_PRIVATE_FIXTURES is not set")
def test_private_fixtures():
    lines, passed = report()
    if not passed:
        pytest.fail("\n".join(lines), pytrace=False)
    print("", *lines, sep="\n")
