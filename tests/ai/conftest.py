import pytest

from ai.warmup import warm_up


@pytest.fixture(scope="session")
def warm():
    warm_up()
