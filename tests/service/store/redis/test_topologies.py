import asyncio

import pytest

from service.model.errors import ServiceError
from service.model.startup import StartupError
from service.store.redis.connection import Script, ScriptCall
from tests.support.connections import Inbox, connected, listening, once_available
from tests.support.redis_server import RedisServer, free_port, wait_until
from tests.support.redis_topologies import (
    PASSWORD,
    PLAIN,
    PRIMARY_NAME,
    cluster,
    cluster_with_replica,
    join,
    new_shard,
    sentinel_group,
)

SENTINEL = {"redis_mode": "sentinel"}
READ = Script("#!lua flags=no-writes\nreturn redis.call('MGET', unpack(KEYS))")


@pytest.fixture(scope="module")
def shards():
    with cluster() as deployment:
        yield deployment


async def test_a_cluster_spreads_keys_and_carries_messages(shards):
    async with connected(shards.url, **shards.settings) as store, listening(store) as listener:
        await store.check()
        inbox = Inbox()
        await listener.subscribe("news", inbox)
        await asyncio.gather(*(store.call("SET", f"key:{n}", n) for n in range(30)))
        for n in range(30):
            assert await store.run(READ, [f"key:{n}"], []) == [b"%d" % n]
        for shard in shards.servers:
            assert shard.command("DBSIZE")
            assert b"MOVED" not in shard.command("INFO", "errorstats")
            shard.command("PUBLISH", "news", shard.port)
            assert await inbox.next() == b"%d" % shard.port


async def test_a_batch_reaches_each_shard_and_a_failed_call_gives_none(shards):
    get = Script("#!lua flags=no-writes\nreturn redis.call('GET', KEYS[1])")
    async with connected(shards.url, **shards.settings) as store:
        await asyncio.gather(*(store.call("SET", f"many:{n}", n) for n in range(30)))
        await store.call("HSET", "many:hash", "field", 1)
        calls = [ScriptCall([f"many:{n}"], []) for n in ["hash", *range(30)]]
        for _ in range(2):
            assert await store.try_many(get, calls) == [None, *(b"%d" % n for n in range(30))]
            for shard in shards.servers:
                shard.command("SCRIPT", "FLUSH")


async def test_a_batched_call_follows_its_slot_to_another_shard(shards):
    write = Script("#!lua\nreturn redis.call('INCR', KEYS[1])", batched=True)
    _, source, target = shards.servers
    slot, target_id = source.command("CLUSTER", "KEYSLOT", "z"), target.command("CLUSTER", "MYID")
    async with connected(shards.url, **shards.settings, redis_timeout_seconds=30) as store:
        assert await store.run(write, ["{z}:count"], []) == 1
        assert source.command("DEL", "{z}:count") == 1
        target.command("CLUSTER", "SETSLOT", slot, "IMPORTING", source.command("CLUSTER", "MYID"))
        for shard in (target, *shards.servers):
            shard.command("CLUSTER", "SETSLOT", slot, "NODE", target_id)
        assert await store.run(write, ["{z}:count"], []) == 1
        assert target.command("GET", "{z}:count") == b"1"


async def test_a_batch_that_timed_out_leaves_no_reply_for_the_next():
    echo = Script("#!lua flags=no-writes\nreturn ARGV[1]")
    with RedisServer() as redis:
        async with connected(redis.url, redis_timeout_seconds=0.5) as store:

            async def answer_to(word):
                return (await store.try_many(echo, [ScriptCall(["key"], [word])]))[0]

            redis.freeze()
            assert await answer_to("lost") is None
            redis.thaw()
            while (answer := await answer_to("next")) is None:
                pass
            assert answer == b"next"


async def test_keys_are_found_while_and_after_their_slot_moves(shards):
    source, target, _ = shards.servers
    slot = source.command("CLUSTER", "KEYSLOT", "b")
    source_id, target_id = (shard.command("CLUSTER", "MYID") for shard in (source, target))
    async with connected(shards.url, **shards.settings, redis_timeout_seconds=30) as store:
        await store.call("SET", "{b}:moved", "value")
        target.command("CLUSTER", "SETSLOT", slot, "IMPORTING", source_id)
        source.command("CLUSTER", "SETSLOT", slot, "MIGRATING", target_id)
        to_target = ("127.0.0.1", target.port, "{b}:moved", 0, 5000, "AUTH", target.password)
        source.command("MIGRATE", *to_target)
        assert await store.run(READ, ["{b}:moved"], []) == [b"value"]

        # Redis refuses a script that names an absent key until the slot has arrived.
        held = [store.run(READ, ["{b}:moved", "{b}:absent"], []) for _ in range(40)]
        held = asyncio.gather(*held)
        await asyncio.to_thread(
            wait_until, lambda: b"TRYAGAIN" in target.command("INFO", "errorstats"), "a refusal"
        )
        assert await store.call("SET", "{f}:on the same shard", 1) == b"OK"
        assert not held.done()
        for shard in (target, source):
            shard.command("CLUSTER", "SETSLOT", slot, "NODE", target_id)
        assert await held == [[b"value", None]] * 40
        assert await store.call("GET", "{b}:moved") == b"value"


async def test_a_cluster_queues_a_burst_and_gives_raw_replies(shards):
    async with connected(shards.url, **shards.settings) as store:
        counts = await asyncio.gather(*(store.call("INCR", "burst") for _ in range(2000)))
        assert sorted(counts) == list(range(1, 2001))
        assert await store.call("ZADD", "scores", 2, "ana") == 1
        assert await store.call("ZRANGE", "scores", 0, -1, "WITHSCORES") == [b"ana", b"2"]
        assert await store.call("PING") == b"PONG"
        assert [type(part) for part in await store.call("TIME")] == [bytes, bytes]


async def test_a_cluster_is_writable_only_if_every_shard_is(shards):
    async with connected(shards.url, **shards.settings) as store:
        for shard in shards.servers:
            assert await store.is_writable()
            shard.command("CONFIG", "SET", "maxmemory", 1)
            assert not await store.is_writable()
            shard.command("CONFIG", "SET", "maxmemory", 0)


async def test_a_key_is_found_on_a_new_shard_that_owns_no_slot_yet():
    with cluster() as shards, new_shard() as target:
        source = shards.servers[0]
        join(target, shards.servers)
        slot = source.command("CLUSTER", "KEYSLOT", "b")
        target.command("CLUSTER", "SETSLOT", slot, "IMPORTING", source.command("CLUSTER", "MYID"))
        source.command("CLUSTER", "SETSLOT", slot, "MIGRATING", target.command("CLUSTER", "MYID"))
        async with connected(shards.url, **shards.settings) as store:
            assert await store.call("SET", "b", "value") == b"OK"
        assert target.command("CLUSTER", "COUNTKEYSINSLOT", slot) == 1


async def test_a_silent_shard_holds_up_only_its_own_callers(shards):
    settings = shards.settings | {"redis_timeout_seconds": 1, "redis_max_connections": 2}
    async with connected(shards.url, **settings) as store:
        await store.check()
        shards.servers[2].freeze()
        try:
            stuck = [asyncio.create_task(store.call("GET", "a")) for _ in range(20)]
            assert await store.call("SET", "c", "value") == b"OK"
            assert not any(call.done() for call in stuck)
            failures = await asyncio.gather(*stuck, return_exceptions=True)
            assert {type(failure) for failure in failures} == {ServiceError}
            for _ in range(10):
                assert await store.call("GET", "c") == b"value"
                await asyncio.sleep(0.05)
        finally:
            shards.servers[2].thaw()


async def test_a_cluster_may_be_found_through_a_unix_socket(tmp_path_factory):
    socket = tmp_path_factory.mktemp("unix") / "s"
    config = (f"unixsocket {socket}", "cluster-announce-ip 127.0.0.1")
    with cluster(PLAIN, *config, slots=[range(16384)]) as redis:
        async with connected(f"unix://:{PASSWORD}@{socket}", **redis.settings) as store:
            await store.check()
            assert await store.call("SET", "key", "value") == b"OK"


async def test_a_cluster_without_slots_is_refused():
    with new_shard() as shard:
        async with connected(shard.url, redis_mode="cluster") as store:
            with pytest.raises(StartupError, match="no slots assigned"):
                await store.check()


async def test_calls_and_the_listener_follow_a_shard_to_its_replica():
    with cluster_with_replica() as shards:
        primary, *_, replica = shards.servers
        async with connected(shards.url, **shards.settings) as store, listening(store) as listener:
            inbox = Inbox()
            await listener.subscribe("news", inbox)
            await store.call("SET", "b", "before")
            primary.kill()
            with pytest.raises(ServiceError, match="UNAVAILABLE"):
                await store.call("GET", "b")
            assert await once_available(lambda: store.call("GET", "b")) == b"before"
            await once_available(lambda: listener.subscribe("news", inbox))
            replica.command("PUBLISH", "news", "after")
            assert (await inbox.next() or await inbox.next()) == b"after"


async def test_a_cluster_is_not_mistaken_for_a_lone_server(shards):
    async with connected(shards.url) as store:
        with pytest.raises(StartupError, match="SOBREMESA_REDIS_MODE=cluster"):
            await store.check()


async def test_calls_and_the_listener_leave_a_deposed_primary_that_is_still_up():
    with sentinel_group() as group:
        _, replica, sentinel = group.servers
        async with connected(group.url, **group.settings) as store, listening(store) as listener:
            await store.check()
            inbox = Inbox()
            await listener.subscribe("news", inbox)
            sentinel.command("SENTINEL", "FAILOVER", PRIMARY_NAME)
            assert await inbox.next() is None
            await once_available(lambda: store.call("SET", "key", "after"))
            assert replica.command("ROLE")[0] == b"master"
            assert replica.command("GET", "key") == b"after"

        async with connected(group.url, **group.settings | {"redis_sentinel_name": "x"}) as store:
            with pytest.raises(StartupError, match="no primary named x"):
                await store.check()


def sentinel_naming(server, *config):
    monitor = f"sentinel monitor mymaster 127.0.0.1 {server.port} 2"
    return RedisServer(monitor, *config, sentinel=True)


async def test_the_primary_is_found_though_the_first_sentinel_names_a_replica():
    with (
        RedisServer() as primary,
        RedisServer(f"replicaof 127.0.0.1 {primary.port}") as replica,
        sentinel_naming(replica) as stale,
        sentinel_naming(primary) as current,
    ):
        async with connected(f"{stale.url},127.0.0.1:{current.port}", **SENTINEL) as store:
            await store.check()
            assert await store.call("SET", "key", "value") == b"OK"
            assert primary.command("GET", "key") == b"value"

            current.kill()
            await asyncio.sleep(2 * store.topology.refresh_seconds)
            assert await store.call("SET", "key", "with no Sentinel to believe") == b"OK"

        async with connected(f"{stale.url},127.0.0.1:{free_port()}", **SENTINEL) as store:
            with pytest.raises(StartupError, match=f"{replica.port}, which is a replica"):
                await store.check()


async def test_sentinels_may_have_a_user_of_their_own():
    user = "user watcher on >hunter2 +sentinel|get-master-addr-by-name"
    with RedisServer() as primary, sentinel_naming(primary, user) as sentinel:
        sentinel.command("ACL", "SETUSER", "default", "off")
        settings = SENTINEL | {"redis_sentinel_password": "hunter2"}
        async with connected(sentinel.url, **settings, redis_sentinel_username="watcher") as store:
            await store.check()
            assert await store.call("SET", "key", "value") == b"OK"
        async with connected(sentinel.url, **settings) as store:
            with pytest.raises(StartupError, match="SOBREMESA_REDIS_SENTINEL_USERNAME"):
                await store.check()


async def test_a_sentinel_and_a_lone_server_are_not_mistaken_for_each_other():
    with RedisServer() as server, sentinel_naming(server) as sentinel:
        for url, settings, reason in [
            (server.url, SENTINEL, "it is not a Sentinel"),
            (sentinel.url, {}, "SOBREMESA_REDIS_MODE=sentinel"),
        ]:
            async with connected(url, **settings) as store:
                with pytest.raises(StartupError, match=reason):
                    await store.check()
