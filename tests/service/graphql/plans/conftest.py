import pytest

from service.graphql.plans import selections


@pytest.fixture
def writers_at_once(monkeypatch):
    """Tries a writer on every object, where a node would first meet a few."""
    monkeypatch.setattr(selections, "_OBJECTS_BY_LOOP", 0)
