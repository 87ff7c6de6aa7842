"""A node passes over what only a later release knows, and never destroys it."""

import asyncio

import pytest
from msgspec import msgpack

from service.model.settings import Settings
from service.model.work import WorkKind
from service.process.wiring import open_service
from service.store import keys
from service.store.redis import codec
from service.store.redis.unknown_fields import keep_unknown_fields
from service.store.work.queue import parse_wake_message
from tests.support.client import FaultError, play, seat_all
from tests.support.in_process import open_table, signed_in, working
from tests.support.redis_server import RedisServer

EVENT = "__typename version text ... on PlayerChangedEvent { isPlaceholder }"


def stored(redis, table_id):
    return msgpack.decode(redis.command("HGET", keys.table(table_id), "record"))


def commit_as_a_later_release(redis, table_id, edit, kind="table.confetti_thrown", **body):
    """Applies `edit` to the stored table, and logs an event of this kind."""
    key, record = keys.table(table_id), stored(redis, table_id)
    edit(record[2])
    record[2]["version"] += 1
    entry = (1, kind, {"seat": 0, **body}, record[2]["updated_at"], None, False, b"", "more")
    redis.command("RPUSH", f"{key}:log", msgpack.encode(entry))
    redis.command("HSET", key, "record", msgpack.encode(record), "head", str(record[2]["version"]))
    redis.command("PUBLISH", key, "a later node")


@pytest.mark.parametrize(
    "event",
    [{}, {"kind": "earthquake"}, {"kind": "table.emote_sent", "emote": "shrug"}],
    ids=["a table's event", "a game's event", "a member of an enum"],
)
def test_an_unknown_event_keeps_its_place_and_the_game_goes_on(guest, shared_redis, http, event):
    ana = guest()
    table = ana.create(bots=["HARD"])
    table = play([ana], table["id"], moves=1)
    with ana.follow(table["id"], after=0, event=EVENT) as updates:
        updates.next()
        commit_as_a_later_release(shared_redis, table["id"], lambda _: None, **event)
        (unknown,) = updates.until(lambda update: update["events"])["events"]
        last = play([ana], table["id"], moves=2)
        updates.until(lambda update: update["table"]["version"] >= last["version"])

    assert (unknown["version"], unknown["isPlaceholder"]) == (table["version"] + 1, True)
    assert "cannot show" in unknown["text"]
    assert [each["version"] for each in updates.events] == [*range(1, len(updates.events) + 1)]
    over_rest = http.get(f"{ana.node.url}/v1/tables/{table['id']}/events").json()["events"]
    assert over_rest[table["version"]]["isPlaceholder"]


def test_unknown_fields_at_every_depth_outlast_a_whole_game(guest, shared_redis):
    ana, bo = guest(), guest("Bo")
    table_id = seat_all([ana, bo])

    def add_fields(table):
        seat = table["seats"][1]
        for part in (table, table["setup"], table["options"], table["state"], seat, seat["person"]):
            part["later"] = ["kept", 1]

    commit_as_a_later_release(shared_redis, table_id, add_fields)
    bo.mutate("rename", "", name="Bea")
    assert play([ana, bo], table_id)["status"] == "FINISHED"

    table = stored(shared_redis, table_id)[2]
    seat = table["seats"][1]
    parts = (table, table["setup"], table["options"], table["state"], seat, seat["person"])
    assert [part.get("later") for part in parts] == [["kept", 1]] * 6
    assert (seat["person"]["name"], "later" in table["seats"][0]) == ("Bea", False)

    bo.query("mutation { deleteMyData { done } }")
    assert "person" not in stored(shared_redis, table_id)[2]["seats"][1]


@pytest.mark.parametrize(
    ("was_stored", "known", "changed", "expected"),
    [
        ({"a": 1, "b": 2, "x": 9}, {"a": 1, "b": 2}, {"a": 3}, {"a": 3, "x": 9}),
        ([1, 2, "x"], [1, 2], [1, 3], [1, 3, "x"]),
        ({"id": "p", "x": 9}, {"id": "p"}, {"id": "q"}, {"id": "q"}),
        (
            [{"a": 1, "x": 1}, {"a": 2, "x": 2}],
            [{"a": 1}, {"a": 2}],
            [{"a": 2}],
            [{"a": 2, "x": 2}],
        ),
        (
            [{"a": 1, "x": 1}, {"a": 2, "x": 2}],
            [{"a": 1}, {"a": 2}],
            [{"a": 2}, {"a": 1}],
            [{"a": 2, "x": 2}, {"a": 1, "x": 1}],
        ),
        (
            [{"a": 1, "x": 1}, {"a": 2, "x": 2}],
            [{"a": 1}, {"a": 2}],
            [{"a": 2}, {"a": 3}],
            [{"a": 2, "x": 1}, {"a": 3, "x": 2}],
        ),
        ([{"x": 1}, {"x": 2}], [{}, {}], [{"a": 1}, {}], [{"a": 1, "x": 1}, {"x": 2}]),
    ],
    ids=[
        "fields",
        "an array",
        "another player",
        "removed",
        "reordered",
        "changed in place",
        "one of two empty seats taken",
    ],
)
def test_what_is_unknown_stays_with_what_it_belongs_to(was_stored, known, changed, expected):
    merged = keep_unknown_fields(*map(msgpack.encode, (was_stored, known, changed)))
    assert msgpack.decode(merged) == expected


def test_a_table_that_needs_a_later_release_sends_its_clients_elsewhere(guest, shared_redis):
    ana = guest()
    table_id = ana.create()["id"]
    with ana.follow(table_id) as updates:
        updates.next()
        commit_as_a_later_release(shared_redis, table_id, lambda t: t.update(status="paused"))
        with pytest.raises(FaultError) as ended:
            updates.until(lambda _: False)
    before = stored(shared_redis, table_id)
    with pytest.raises(FaultError) as refused:
        ana.do("startTable", tableId=table_id)

    assert (ended.value.code, refused.value.code) == ("UNAVAILABLE", "UNAVAILABLE")
    assert stored(shared_redis, table_id) == before


def test_a_rating_keeps_its_unknown_fields(guest, shared_redis):
    ana, bo = guest(), guest("Bo")
    later = {"mu": 30.0, "sigma": 5.0, "games": 3, "wins": 2, "later": True}
    shared_redis.command("HSET", keys.ratings("kumbha"), ana.id, codec.encode("rating", later))
    table_id = seat_all([ana, bo], rated=True)
    bo.do("resign", tableId=table_id)
    ana.wait_for(table_id, lambda table: table["result"]["standings"][0]["ratingChange"])

    rating = msgpack.decode(shared_redis.command("HGET", keys.ratings("kumbha"), ana.id))[2]
    assert (rating["games"], rating["later"]) == (4, True)


def test_a_wake_up_may_say_more():
    assert parse_wake_message(b"3:17:urgent") == (3, 17)


@pytest.fixture
async def alone():
    """A service on a Redis of its own, where no other worker runs."""
    with RedisServer() as redis:
        async with open_service(Settings(), redis.url) as service:
            yield service, redis


async def test_unknown_kinds_of_work_are_left_untouched_and_hold_up_no_other(alone):
    service, redis = alone
    table = await open_table(await signed_in(service), fill_after_seconds=0)
    partition = keys.partition_of(table.id)
    due, attempts, _ = keys.work(partition)
    for number in range(20):
        redis.command("ZADD", due, 1, keys.work_member(table.id, f"later_{number}"))

    claims, soonest = await service.work.claim(partition, 8, 1000)

    assert [claim.kind for claim in claims] == [WorkKind.FILL]
    assert soonest == claims[0].lease_end
    assert (redis.command("ZCOUNT", due, 1, 1), redis.command("HLEN", attempts)) == (20, 1)


async def test_the_work_of_an_unknown_table_is_neither_failed_nor_parked(alone, monkeypatch):
    service, redis = alone
    monkeypatch.setattr("ai.warmup.warm_up", lambda games: None)
    table = await open_table(await signed_in(service), fill_after_seconds=0)
    commit_as_a_later_release(redis, table.id, lambda t: t.update(rules_version=99))
    due, attempts, parked = keys.work(keys.partition_of(table.id))
    member = keys.work_member(table.id, WorkKind.FILL)

    async with working(service), asyncio.timeout(30):
        while redis.command("HGET", attempts, member) != b"0":  # noqa: ASYNC110
            await asyncio.sleep(0.01)

    assert redis.command("ZSCORE", due, member)
    assert redis.command("ZCARD", parked) == 0
    # It is due at once for any other worker, and this one does not take it again.
    assert (await service.work.claim(keys.partition_of(table.id), 8, 1000))[0] == []
    assert float(redis.command("ZSCORE", due, member)) <= service.clock.now()


async def test_a_webhook_and_a_listing_with_more_in_them_are_still_used_up(alone):
    service, redis = alone
    table_id = (await open_table(await signed_in(service))).id
    notice = codec.encode("notice", {"id": "msg_1", "body": "{}", "later": True})
    redis.command("RPUSH", f"{keys.table(table_id)}:outbox", notice)
    assert (
        await service.outbox.next_notice(table_id, await service.outbox.next_notice(table_id))
        is None
    )

    redis.command("ZADD", keys.lobby("waiting"), 0, f"{1:014}:{table_id}:kumbha:2:0:0:later")
    (listing,) = await service.lobby.newest_first("waiting", None, 10)
    await service.lobby.remove("waiting", listing)
    assert redis.command("ZCARD", keys.lobby("waiting")) == 0
