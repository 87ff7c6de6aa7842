import sys

import pytest

from service.games.plug_ins import catalogue_of
from service.model.settings import Settings
from service.process.wiring import open_service
from tests.kinds.serve import CATALOGUE
from tests.support.processes import Node
from tests.support.redis_server import RedisServer


@pytest.fixture(scope="session")
def kinds_redis():
    with RedisServer() as server:
        yield server


@pytest.fixture(scope="session")
def kinds_node(kinds_redis):
    program = [sys.executable, "-m", "tests.kinds.serve"]
    with Node(kinds_redis.url, program=program, rate_limits="off") as running:
        yield running


@pytest.fixture
def node(kinds_node):
    """A server that hosts a small game of each kind."""
    return kinds_node


@pytest.fixture
async def service(kinds_redis):
    catalogue = catalogue_of(CATALOGUE)
    async with open_service(Settings(rate_limits=False), kinds_redis.url, catalogue) as opened:
        yield opened


@pytest.fixture
def players(guest):
    return [guest("Ana"), guest("Bo"), guest("Cy")]
