"""Fixtures for a service in the test's process, on an empty Redis of each kind."""

import pytest

from ai import warmup
from service.model.settings import Settings
from service.process.wiring import open_service
from tests.support.redis_server import RedisServer
from tests.support.redis_topologies import Deployment, cluster


@pytest.fixture(scope="module", params=["standalone", "cluster"])
def deployment(request):
    if request.param == "cluster":
        with cluster() as shards:
            yield shards
    else:
        with RedisServer() as server:
            yield Deployment(server.url, {}, [server])


@pytest.fixture
async def quiet(deployment, monkeypatch):
    """A service on an empty Redis of each kind, where only the test's own workers run."""
    monkeypatch.setattr(warmup, "warm_up", lambda games: None)
    for server in deployment.servers:
        server.command("FLUSHALL")
    settings = Settings(rate_limits=False, quick_match_wait_seconds=600, **deployment.settings)
    async with open_service(settings, deployment.url) as service:
        yield service
