import os

import pytest
from hypothesis import HealthCheck, settings

from tests.support.sandbox import Sandbox, clean_environment

_COMMON = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("quick", max_examples=60, derandomize=True, **_COMMON)
settings.register_profile("deep", max_examples=3_000, **_COMMON)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))


# A busy machine must not fail a test, so in this process a time limit holds only where a test sets it.
_TIME_LIMITS = (
    "runner.isolation.SECONDS_FOR_ALL",
    "runner.isolation.SECONDS_PER_GATE",
    "runner.child._LAST_WORDS_SECONDS",
    "sekisho.learning.private_file._GIT_SECONDS",
    "sekisho.learning.upkeep.SECONDS",
)


@pytest.fixture(autouse=True)
def _patient(monkeypatch):
    for limit in _TIME_LIMITS:
        monkeypatch.setattr(limit, 60)


@pytest.fixture(autouse=True)
def sandbox(tmp_path_factory, monkeypatch):
    """Every test gets a scratch HOME and project, so none can reach the real client settings or history."""
    from sekisho.cli.console import lang

    box = Sandbox(tmp_path_factory.mktemp("box"))
    environment = clean_environment(box.user)
    for name in os.environ.keys() - environment.keys():
        monkeypatch.delenv(name)
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    monkeypatch.chdir(box.project)
    lang.cache_clear()
    return box
