import os

import pytest
from hypothesis import HealthCheck, settings

from tests.support.sandbox import Sandbox, clean_environment

_COMMON = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("quick", max_examples=60, derandomize=True, **_COMMON)
settings.register_profile("deep", max_examples=3_000, **_COMMON)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))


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
