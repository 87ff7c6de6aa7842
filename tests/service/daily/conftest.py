"""These tests share a Cluster, and a node that has an operator's key and sends webhooks."""

import time

import pytest

from service.model.daily import DAY_MS
from service.model.settings import Settings
from service.process.wiring import open_service
from tests.support.operators import KEY, Operator
from tests.support.processes import Node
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
def daily_node(shards, receiver):
    settings = {"rate_limits": "off", **shards.settings, **receiver.settings}
    with Node(shards.url, operator_key=KEY, **settings) as running:
        yield running


@pytest.fixture
def node(daily_node):
    """The node, once no midnight can come in the middle of a test."""
    if (left := DAY_MS / 1000 - time.time() % (DAY_MS / 1000)) < 90:
        time.sleep(left + 1)
    return daily_node


@pytest.fixture
def operator(node, http):
    return Operator(node, http)


@pytest.fixture
async def service(shards):
    async with open_service(Settings(rate_limits=False, **shards.settings), shards.url) as opened:
        yield opened
