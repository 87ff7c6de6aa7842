"""A clock counts only time in which the service could take the move."""

import asyncio
from datetime import datetime

import pytest

from service.model.errors import ServiceError
from service.model.outages import LEAST_GRACE_MS, MOST_GRACE_MS, Outage, Uptime
from service.model.settings import Settings
from service.model.tables.table import Status
from service.model.work import Claim, WorkKind
from service.process.wiring import open_service
from service.store import keys
from tests.support.backstage import HOUR, rewind
from tests.support.client import Client, seat_all
from tests.support.in_process import open_table, signed_in
from tests.support.processes import Node, Worker, running
from tests.support.redis_server import wait_until
from tests.support.redis_topologies import PLAIN, cluster
from tests.support.rest import Rest

DAY = 24 * HOUR


@pytest.mark.parametrize(
    ("since", "due", "extended"),
    [
        (0, 100, 100),  # It ran out before the first outage.
        (50, 150, 250),
        (150, 160, 210),  # It was set during the outage.
        (50, 260, 410),  # The first outage puts it off into the second.
        (200, 300, 300),
        (400, 500, 500),
        (150, 150, 150),  # It gave no time at all.
    ],
)
def test_a_timer_stands_still_during_outages(since, due, extended):
    assert Uptime(1000, (Outage(100, 200), Outage(300, 350))).extend(since, due) == extended


async def silence(service, seconds):
    """As if the last pulse had been so long ago."""
    await service.connection.call(
        "HSET", keys.PULSE[0], "last", service.clock.now() - round(seconds * 1000)
    )


async def try_work(service, table, kind):
    """Gives how long a worker put the work off, and the table afterwards."""
    async with service.new_jobs() as jobs:
        wait_ms = await jobs.run(Claim(table.id, kind, 1, 0, keys.partition_of(table.id)))
    return wait_ms, (await service.tables.load(table.id)).table


TIMERS = {
    "turn": (WorkKind.MOVE, 60, {"game": "calabaza", "seats": 1, "turn_seconds": 60}),
    "fill": (WorkKind.FILL, 60, {"fill_after_seconds": 60}),
    "idle": (WorkKind.ABANDON, 30 * DAY, {"game": "calabaza", "seats": 1}),
    "never started": (WorkKind.ABANDON, 7 * DAY, {}),
}


@pytest.mark.parametrize(("kind", "seconds", "setup"), TIMERS.values(), ids=TIMERS)
async def test_an_outage_holds_a_timer_and_then_gives_back_what_was_left(
    service, kind, seconds, setup
):
    table = await open_table(await signed_in(service), **setup)
    # The nodes fell silent with 20 seconds left, which was 50 seconds ago.
    await rewind(service, table.id, seconds + 30)
    await silence(service, 50)
    wait_ms, held = await try_work(service, table, kind)
    assert (wait_ms, held.version) == (MOST_GRACE_MS, table.version + 1)

    await service.new_pulse().beat()
    ((start, end),) = service.pulse.uptime.outages
    wait_ms, held = await try_work(service, table, kind)
    left_ms = held.created_at + seconds * 1000 - start
    assert held.version == table.version + 1
    assert end == service.pulse.uptime.last_pulse + MOST_GRACE_MS
    assert service.pulse.uptime.last_pulse + wait_ms <= end + left_ms
    assert service.clock.now() + wait_ms == pytest.approx(end + left_ms, abs=2000)


@pytest.mark.parametrize(("kind", "seconds", "setup"), TIMERS.values(), ids=TIMERS)
async def test_a_timer_that_ran_out_before_an_outage_gains_nothing(service, kind, seconds, setup):
    table = await open_table(await signed_in(service), **setup)
    await rewind(service, table.id, seconds + 60)
    await silence(service, 50)
    await service.new_pulse().beat()
    wait_ms, after = await try_work(service, table, kind)
    assert wait_ms is None
    assert after.move_count or after.status is not table.status


async def test_a_fill_with_no_wait_needs_no_pulse(service):
    await silence(service, 50)
    table = await open_table(await signed_in(service), fill_after_seconds=0)
    assert (await try_work(service, table, WorkKind.FILL))[1].status is Status.PLAYING


async def test_outages_that_overlap_become_one(redis, service):
    await silence(service, 2)
    await service.pulse.beat()
    first = await service.pulse.read()
    assert first.outages[0].end == first.last_pulse + LEAST_GRACE_MS
    await silence(service, 1.5)
    await service.pulse.beat()
    second = await service.pulse.read()
    assert second.outages == ((first.outages[0].start, second.last_pulse + LEAST_GRACE_MS),)
    assert all(redis.command("TTL", key) > 300 * DAY for key in keys.PULSE)


async def test_a_cluster_takes_no_pulse_while_any_shard_is_full_or_a_slot_moves():
    with cluster(PLAIN) as redis:
        async with open_service(Settings(**redis.settings), redis.url) as service:
            for shard in redis.servers:
                await service.pulse.beat()
                shard.command("CONFIG", "SET", "maxmemory", 1)
                with pytest.raises(ServiceError):
                    await service.pulse.beat()
                shard.command("CONFIG", "SET", "maxmemory", 0)

            slot = redis.servers[0].command("CLUSTER", "KEYSLOT", keys.probe(7)[0])
            ids = {shard: shard.command("CLUSTER", "MYID") for shard in redis.servers}
            (owner_id,) = (
                owner[2]
                for first, last, owner in redis.servers[0].command("CLUSTER", "SLOTS")
                if first <= slot <= last
            )
            source, target, _ = sorted(ids, key=lambda shard: ids[shard] != owner_id)
            target.command("CLUSTER", "SETSLOT", slot, "IMPORTING", ids[source])
            source.command("CLUSTER", "SETSLOT", slot, "MIGRATING", ids[target])
            with pytest.raises(ServiceError):
                await service.pulse.beat()
            for shard in (source, target):
                shard.command("CLUSTER", "SETSLOT", slot, "STABLE")
            await service.pulse.beat()


def seconds_left(table):
    deadline, now = (datetime.fromisoformat(table[key]) for key in ("turnDeadline", "serverTime"))
    return (deadline - now).total_seconds()


async def test_a_deadline_passes_while_the_node_is_down_and_a_worker_is_up(redis, service, http):
    node, worker = Node(redis.url, bots=False), Worker(redis.url)
    with running(node, worker):
        players = [Client(node, http).sign_in() for _ in range(2)]
        table_id = seat_all(players, rated=True, turnSeconds=HOUR)
        node.kill()
        await rewind(service, table_id, HOUR - 1)
        nominal = (await service.tables.load(table_id)).table.turn_deadline
        due = keys.work(keys.partition_of(table_id))[0]
        wait_until(
            lambda: float(redis.command("ZSCORE", due, f"{table_id}:move") or 0) != nominal,
            "the worker to take up the turn",
        )
        node.start()

        table = players[0].table(table_id)
        assert table["moveCount"] == 0
        assert seconds_left(table) > 0
        mover = players[table["toAct"]]
        mover.move(mover.table(table_id))
        assert "TurnTimedOutEvent" not in str(mover.events(table_id))


async def test_followers_are_sent_the_deadlines_that_a_full_redis_has_moved(redis, http):
    with Node(redis.url, bots=False) as node:
        ana = Client(node, http).sign_in()
        timed = ana.create("CALABAZA", 1, turnSeconds=HOUR)
        waiting = ana.create(fillAfterSeconds=HOUR)
        with ana.follow(timed["id"], table="version turnDeadline") as updates:
            updates.next()
            redis.command("CONFIG", "SET", "maxmemory", 1)
            await asyncio.sleep(1.5)
            redis.command("CONFIG", "SET", "maxmemory", 0)
            moved = updates.next()["table"]

        assert moved["version"] == timed["version"]
        assert moved["turnDeadline"] > timed["turnDeadline"]
        assert Rest(ana).get(f"/tables/{timed['id']}")["turnDeadline"] >= moved["turnDeadline"]
        assert ana.table(waiting["id"])["startsAt"] > waiting["startsAt"]
        invitation = "query($code: String!) { invitation(inviteCode: $code) { startsAt } }"
        assert ana.query(invitation, code=waiting["inviteCode"])["startsAt"] > waiting["startsAt"]
