"""On a Cluster, a partition's wake-ups stay on its shard, and none is missed unannounced."""

import asyncio
import itertools
from contextlib import asynccontextmanager

import pytest
from redis.crc import key_slot

from service.model.errors import ServiceError
from service.model.settings import Settings
from service.model.startup import StartupError
from service.process.wiring import open_service
from service.store import keys
from service.store.channels import Channels
from service.store.work.queue import parse_wake_message
from tests.chaos.resharding import can_move_atomically
from tests.support.connections import Inbox, connected, listening, once_available
from tests.support.in_process import open_table, signed_in
from tests.support.redis_server import wait_until
from tests.support.redis_topologies import (
    EVEN_SLOTS,
    PASSWORD,
    PLAIN,
    bus_messages,
    cluster,
    join,
    new_shard,
)

USUAL_RIGHTS = "~sm:* &sm:* +@all -@dangerous +info"


@pytest.fixture(scope="module")
def shards():
    with cluster(PLAIN, f"user ana on >hunter2 {USUAL_RIGHTS}") as deployment:
        yield deployment


@asynccontextmanager
async def hearing(shards, **settings):
    async with (
        connected(shards.url, **shards.settings, **settings) as store,
        listening(store) as listener,
    ):
        yield listener


def slot_of(channel):
    return key_slot(channel.encode())


def channel_on(shard, name=keys.table):
    """The channel of some table, or of some partition, whose slot this shard starts with."""
    candidates = range(keys.PARTITIONS)
    if name is keys.table:
        candidates = (f"t_{number:024}" for number in itertools.count())
    return next(each for each in map(name, candidates) if slot_of(each) in EVEN_SLOTS[shard])


async def until(condition):
    await asyncio.to_thread(wait_until, condition, "the condition")


async def next_message(inbox):
    while (message := await inbox.next()) is None:
        pass
    return message


async def assert_heard_again(inbox, shard, channel):
    """The callback is told of a gap, and by the last such notice it is subscribed on `shard`."""
    assert await inbox.next() is None
    while not shard.command("PUBSUB", "SHARDNUMSUB", channel)[1]:
        assert await inbox.next() is None
    await until(lambda: shard.command("SPUBLISH", channel, "again"))
    assert await next_message(inbox) == b"again"


def hand_over(slot, source, target, others):
    source_id, target_id = (shard.command("CLUSTER", "MYID") for shard in (source, target))
    target.command("CLUSTER", "SETSLOT", slot, "IMPORTING", source_id)
    source.command("CLUSTER", "SETSLOT", slot, "MIGRATING", target_id)
    for shard in (target, source, *others):
        shard.command("CLUSTER", "SETSLOT", slot, "NODE", target_id)


def hand_over_atomically(slot, source, target, _):
    if not can_move_atomically():
        pytest.skip("this server has no atomic migration")
    target_id = target.command("CLUSTER", "MYID")
    source.command("CLUSTER", "MIGRATESLOTS", "SLOTSRANGE", slot, slot, "NODE", target_id)


async def test_wake_ups_cross_no_bus_for_a_user_with_the_usual_rights(shards):
    url = shards.url.replace(f":{PASSWORD}@", "ana:hunter2@")
    async with open_service(Settings(**shards.settings), url) as service:
        await service.connection.check()
        table = await open_table(await signed_in(service))
        changes, work = Inbox(), Inbox()
        await service.channels.table(table.id, changes).open()
        await service.channels.work(work).open()
        await service.channels.sign_outs(Inbox()).open()
        assert [await work.next() for _ in range(keys.PARTITIONS)] == [None] * keys.PARTITIONS

        before = bus_messages(shards.servers)
        await service.tables.mark_presence(table.id, 0, "socket", 60_000)
        assert await changes.next() == b"presence"
        await service.work.retry(table.id)
        assert parse_wake_message(await work.next())[0] == keys.partition_of(table.id)
        await service.actions.seating.joining.join_table(await signed_in(service), table.id, None)
        assert await changes.next() == service.tables.signature.encode()
        # Only the newcomer's own channel is plain, and its message goes to both other shards.
        assert bus_messages(shards.servers) - before == 2
    assert [shard.command("ACL", "LOG") for shard in shards.servers] == [[]] * 3


async def test_a_channel_is_heard_on_its_shard_until_it_is_left(shards):
    async with hearing(shards) as listener:
        for number, shard in enumerate(shards.servers):
            channel, inbox, kept = channel_on(number), Inbox(), Inbox()
            await listener.subscribe(f"{channel}:kept", kept)
            await listener.subscribe(channel, inbox)
            assert shard.command("SPUBLISH", channel, "sharded") == 1
            assert await inbox.next() == b"sharded"

            listener.unsubscribe(channel, inbox)
            await listener.subscribe(f"{channel}:kept", kept)
            assert shard.command("PUBSUB", "SHARDCHANNELS") == [f"{channel}:kept".encode()]
            assert shard.command("PUBSUB", "CHANNELS") == []
            assert kept.messages.empty()
            assert shard.command("CLIENT", "LIST", "TYPE", "pubsub").count(b"\n") == 1


async def test_the_check_names_the_sharded_rights(shards):
    url = shards.url.replace(f":{PASSWORD}@", "bo:hunter2@")
    for command in ("SPUBLISH", "SSUBSCRIBE"):
        for shard in shards.servers:
            shard.command("ACL", "SETUSER", "bo", "on", ">hunter2", *USUAL_RIGHTS.split())
            shard.command("ACL", "SETUSER", "bo", f"-{command}")
        async with connected(url, **shards.settings) as store:
            with pytest.raises(StartupError, match=f"may not run {command}"):
                await store.check()
    for shard in shards.servers:
        shard.command("ACL", "LOG", "RESET")


@pytest.mark.parametrize("move", [hand_over, hand_over_atomically])
async def test_channels_follow_their_slot_to_a_new_shard(move):
    auth = f"masterauth {PASSWORD}"
    with cluster(PLAIN, auth) as shards, new_shard(PLAIN, auth) as target:
        source, *others = shards.servers
        async with hearing(shards) as listener:
            moved, elsewhere = Inbox(), Inbox()
            await listener.subscribe(channel_on(0), moved)
            await listener.subscribe(channel_on(1), elsewhere)
            await asyncio.to_thread(join, target, shards.servers)
            move(slot_of(channel_on(0)), source, target, others)
            await assert_heard_again(moved, target, channel_on(0))
            assert elsewhere.messages.empty()


async def test_a_slot_may_move_just_as_a_channel_is_left_or_joined():
    with cluster() as shards:
        first, second, third = shards.servers
        channel = channel_on(0)
        async with hearing(shards) as listener:
            left, joined = Inbox(), Inbox()
            await listener.subscribe(channel, left)
            # Nothing is awaited in between, so the listener has not yet read the shard's notice.
            hand_over(slot_of(channel), first, second, [third])
            listener.unsubscribe(channel, left)
            await once_available(lambda: listener.subscribe(channel, joined))
            assert second.command("SPUBLISH", channel, "news") == 1
            assert await next_message(joined) == b"news"


@pytest.mark.parametrize("is_ordered", [False, True], ids=["killed", "ordered"])
async def test_channels_follow_a_failover(is_ordered):
    config = ("cluster-node-timeout 1000", f"masterauth {PASSWORD}")
    with cluster(PLAIN, *config) as shards, new_shard(PLAIN, *config) as replica:
        primary = shards.servers[1]
        join(replica, shards.servers)
        primary_id = primary.command("CLUSTER", "MYID")
        replica.command("CLUSTER", "REPLICATE", primary_id)
        wait_until(lambda: b"link_status:up" in replica.command("INFO"), "the replica to sync")
        for shard in shards.servers:
            wait_until(lambda s=shard: s.command("CLUSTER", "REPLICAS", primary_id), "the news")
        async with hearing(shards) as listener:
            inbox = Inbox()
            await listener.subscribe(channel_on(1), inbox)
            if is_ordered:
                replica.command("CLUSTER", "FAILOVER")
            else:
                primary.kill()
            await assert_heard_again(inbox, replica, channel_on(1))


@pytest.mark.parametrize("fault", ["freeze", "kill"])
async def test_a_dead_shard_holds_up_only_its_own_channels(fault):
    with cluster() as shards:
        _, alive, dead = shards.servers
        async with hearing(shards, redis_timeout_seconds=0.5) as listener:
            kept, cut_off, work = Inbox(), Inbox(), Inbox()
            await listener.subscribe(channel_on(1), kept)
            await listener.subscribe(channel_on(2), cut_off)
            getattr(dead, fault)()
            with pytest.raises(ServiceError, match="UNAVAILABLE"):
                await listener.subscribe(channel_on(2), Inbox())

            await once_available(Channels(listener).work(work).open)
            await until(lambda: alive.command("SPUBLISH", channel_on(1, keys.work_channel), "1:0"))
            assert await next_message(work) == b"1:0"
            alive.command("SPUBLISH", channel_on(1), "news")
            assert await kept.next() == b"news"

            (dead.thaw if fault == "freeze" else dead.start)()
            await assert_heard_again(cut_off, dead, channel_on(2))
            await until(lambda: dead.command("SPUBLISH", channel_on(2, keys.work_channel), "2:0"))
            assert await next_message(work) == b"2:0"
