"""A whole game on each way of running Redis."""

from contextlib import aclosing

import pytest

from tests.chaos.audit import audit
from tests.chaos.clients import Clients
from tests.chaos.matches import CREATE, JOIN, play_one
from tests.support.processes import Node, running
from tests.support.redis_server import RedisServer
from tests.support.redis_topologies import (
    PASSWORD,
    PLAIN,
    Tls,
    cluster,
    sentinel_group,
    tls_server,
)


async def play_on_two_nodes(redis, interruptions=None):
    nodes = [Node(redis.url, bots=bots, **redis.settings) for bots in (True, False)]
    with running(*nodes):
        async with Clients(*(node.url for node in nodes)) as clients:
            await audit(clients, [await play_one(clients, interruptions)])
    assert all(PASSWORD not in node.logs for node in nodes)


@pytest.fixture(params=["plain", "tls"])
def wire(request, tmp_path):
    return Tls(tmp_path) if request.param == "tls" else PLAIN


async def test_a_game_on_a_cluster(wire):
    with cluster(wire) as redis:
        await play_on_two_nodes(redis)
        assert sum(bool(shard.command("DBSIZE")) for shard in redis.servers) > 1


async def test_a_game_across_a_sentinel_failover(wire):
    with sentinel_group(wire) as redis:
        primary, replica, _ = redis.servers

        async def kill_primary():
            primary.kill()

        await play_on_two_nodes(redis, {4: kill_primary})
        assert replica.command("ROLE")[0] == b"master"


async def test_a_game_over_tls_as_a_restricted_user(tmp_path):
    with tls_server(tmp_path) as redis:
        await play_on_two_nodes(redis)
        assert redis.servers[0].command("ACL", "LOG") == []


async def test_a_subscriber_is_told_when_redis_loses_what_it_saw():
    with (
        RedisServer("appendonly no") as redis,
        Node(redis.url, bots=False, allow_data_loss=True) as node,
    ):
        async with Clients(node.url) as clients:
            (host, _), (guest, _) = await clients.sign_in(), await clients.sign_in()
            table = (await clients.mutate(CREATE, host, input={"game": "KUMBHA", "seats": 3}))[
                "table"
            ]
            redis.command("SAVE")
            await clients.mutate(JOIN, guest, **table)
            async with aclosing(clients.follow(table["id"], None)) as updates:
                seen = (await anext(updates))["events"]
                redis.restart()
                with pytest.raises(AssertionError, match="VERSION_AHEAD"):
                    await anext(updates)
            await clients.mutate(JOIN, guest, **table)
            version = await clients.call("query($id: ID!) { table(id: $id) { version } }", **table)
            assert version == {"version": len(seen)}
