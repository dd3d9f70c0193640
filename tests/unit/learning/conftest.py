import pytest

from tests.support.learning import Owner


@pytest.fixture
def owner(sandbox):
    return Owner(sandbox)
