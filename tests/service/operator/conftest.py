"""These tests share a Cluster and nodes of their own, since the usual node has no key."""

import pytest

from service.model.settings import Settings
from service.process.wiring import open_service
from tests.support.operators import KEY, SECOND_KEY, Operator
from tests.support.processes import Node, running
from tests.support.redis_topologies import cluster
from tests.support.webhooks import Receiver


@pytest.fixture(scope="package")
def shards():
    with cluster() as deployment:
        yield deployment


@pytest.fixture(scope="package")
def receiver():
    with Receiver() as listening:
        yield listening


@pytest.fixture(scope="package")
def nodes(shards, receiver):
    """One node that has two keys and does the work, and one that has no key."""
    common = {
        "rate_limits": "off",
        "webhook_extra_types": "game.seat_lost, tournament.round_started, "
        "tournament.round_ended, tournament.ended",
        **shards.settings,
        **receiver.settings,
    }
    keyed = Node(shards.url, operator_key=f"{KEY}, {SECOND_KEY}", **common)
    keyless = Node(shards.url, bots=False, **common)
    with running(keyed, keyless):
        yield keyed, keyless


@pytest.fixture
def node(nodes):
    return nodes[0]


@pytest.fixture
def other_node(nodes):
    return nodes[1]


@pytest.fixture
def operator(node, http):
    return Operator(node, http)


@pytest.fixture
async def service(shards, receiver):
    settings = Settings(rate_limits=False, operator_key=KEY, **shards.settings, **receiver.settings)
    async with open_service(settings, shards.url) as opened:
        yield opened
