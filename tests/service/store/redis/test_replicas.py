"""Nothing is acknowledged or shown before the replicas have it."""

import asyncio

import pytest

from service.store.redis.client import replicas
from service.store.redis.connection import Script
from tests.service.store.redis.test_connection import assert_unavailable
from tests.support.connections import connected, once_available
from tests.support.redis_server import RedisServer
from tests.support.redis_topologies import (
    cluster_with_replica,
    hold_back,
    replica_of,
    sentinel_group,
)

QUICK = {"redis_timeout_seconds": 0.6}
SET_ONCE = Script("#!lua\nredis.call('SET', KEYS[1], ARGV[1], 'NX')\nreturn 1", batched=True)


@pytest.fixture
def pair():
    with RedisServer() as primary, replica_of(primary) as replica:
        yield primary, replica


async def assert_nothing_is_told_while_it_lags(store, primary, replica):
    await once_available(lambda: store.run(SET_ONCE, ["{b}:earlier"], [1]))
    with hold_back(replica):
        await assert_unavailable(store.run(SET_ONCE, ["b"], ["move"]))
        assert primary.command("GET", "b") == b"move"
        # A resent script writes nothing, and neither does a subscriber's read.
        await assert_unavailable(store.run(SET_ONCE, ["b"], ["move"]))
        await assert_unavailable(store.call("GET", "b"))
        await assert_unavailable(store.call("SET", "{b}:plain", 1))
        assert not await store.is_writable()
        assert replica.command("DBSIZE") == 1
    assert await once_available(lambda: store.call("GET", "b")) == b"move"
    assert replica.command("DBSIZE") >= 3


async def test_a_lagging_replica_holds_back_writes_resends_and_reads(pair):
    async with connected(pair[0].url, **QUICK) as store:
        await assert_nothing_is_told_while_it_lags(store, *pair)


async def test_so_does_that_of_a_shard():
    with cluster_with_replica() as shards:
        async with connected(shards.url, **shards.settings, **QUICK) as store:
            await assert_nothing_is_told_while_it_lags(store, shards.servers[0], shards.servers[-1])


async def test_every_replica_is_waited_for_since_any_may_be_promoted(pair):
    with replica_of(pair[0]) as second:
        async with connected(pair[0].url, **QUICK) as store:
            await once_available(lambda: store.call("SET", "a", 1))
            with hold_back(second):
                await assert_unavailable(store.call("SET", "b", 1))


async def test_calls_share_their_waits_which_leave_nothing_behind(pair):
    primary, replica = pair
    async with connected(primary.url, redis_timeout_seconds=30) as store:
        await store.run(SET_ONCE, ["key:0"], [1])
        await asyncio.gather(*(store.run(SET_ONCE, [f"key:{n}"], [1]) for n in range(200)))
    assert primary.command("DBSIZE") == replica.command("DBSIZE") == 200
    assert int(primary.command("INFO", "commandstats").split(b"wait:calls=")[1].split(b",")[0]) < 9
    assert not any(b"probe" in path.read_bytes() for path in primary.folder.rglob("*.aof"))


async def test_a_primary_whose_replica_was_promoted_acknowledges_nothing(pair):
    primary, replica = pair
    async with connected(primary.url, **QUICK) as store:
        await once_available(lambda: store.call("SET", "a", 1))
        replica.command("REPLICAOF", "NO", "ONE")
        for _ in range(5):
            await assert_unavailable(store.call("SET", "b", 1))


async def test_play_goes_on_without_a_dead_replica_and_waits_for_it_once_it_is_back(
    pair, monkeypatch, caplog
):
    monkeypatch.setattr(replicas, "PATIENCE_SECONDS", 0.5)
    monkeypatch.setattr(replicas, "COUNT_EVERY_SECONDS", 0)
    primary, replica = pair
    async with connected(primary.url, **QUICK) as store:
        await once_available(lambda: store.call("SET", "a", 1))
        replica.kill()
        await once_available(lambda: store.call("SET", "b", 1))
        assert "Going on without a replica" in caplog.text
        with replica_of(primary) as successor, hold_back(successor):
            await assert_unavailable(store.call("SET", "c", 1))


async def test_a_primary_that_no_sentinel_vouches_for_never_goes_on_alone(monkeypatch):
    monkeypatch.setattr(replicas, "PATIENCE_SECONDS", 0)
    with sentinel_group() as group:
        _, replica, sentinel = group.servers
        async with connected(group.url, **group.settings, **QUICK) as store:
            await once_available(lambda: store.call("SET", "a", 1))
            sentinel.kill()
            replica.kill()
            for _ in range(4):
                await assert_unavailable(store.call("SET", "b", 1))
            sentinel.start()
            await once_available(lambda: store.call("SET", "b", 1))
