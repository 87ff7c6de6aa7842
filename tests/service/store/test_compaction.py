"""An ended table takes less room, and reads as it did."""

import asyncio

import pytest
from msgspec import msgpack

from ai.levels import Level
from service.model.settings import Settings
from service.model.tables import log
from service.model.work import WorkKind
from service.process.wiring import open_service
from service.store import keys
from service.store.redis import codec
from service.store.tables import replayed_history
from service.tables.play.absence import end_idle_table
from tests.support.client import play, seat_all
from tests.support.in_process import open_table, signed_in, work_done, working
from tests.support.redis_server import RedisServer, wait_until
from tests.support.redis_topologies import cluster
from tests.support.rest import Rest


@pytest.fixture
def ana(guest):
    return guest("Ana")


@pytest.fixture
def bo(guest):
    return guest("Bo")


@pytest.fixture
def compact(service, shared_redis):
    async def do(table_id):
        assert await service.tables.compact(await service.tables.load(table_id))
        key = keys.table(table_id)
        assert shared_redis.command("EXISTS", f"{key}:log", f"{key}:moves") == 0

    return do


def played_out(ana, bo, game="KUMBHA"):
    table_id = seat_all([ana, bo], game, bots=["RANDOM"], seed="compact")
    play([ana, bo], table_id, moves=5)
    bo.do("sendEmote", tableId=table_id, emote="WOW")
    play([ana, bo], table_id)
    return table_id


def every_read(client, table_id):
    rest, path = Rest(client), f"/tables/{table_id}"
    table = rest.get(path) | {"serverTime": None}
    last, moves = table["version"], table["moveCount"]
    pages = [(0, 1000), (0, 1), (1, 1), (7, 9), (last - 2, 1), (last - 2, 50), (last, 5)]
    events = [rest.get(f"{path}/events", afterVersion=after, first=n) for after, n in pages]
    positions = [rest.get(f"{path}/positions/{move}") for move in (0, moves // 2, moves)]
    with client.follow(table_id, after=0, table="version") as updates:
        updates.until(lambda update: update["events"][-1]["version"] == last)
    record = rest.get(f"{path}/record")
    return table, events, positions, record, rest.get(f"{path}/recent-events"), updates.events


@pytest.mark.parametrize("game", ["KUMBHA", "CALABAZA"])
async def test_every_read_gives_what_it_gave_before(ana, bo, spectator, other_node, compact, game):
    table_id = played_out(ana, bo, game)
    before = [every_read(viewer, table_id) for viewer in (ana, spectator)]
    await compact(table_id)
    # The other node has never seen the table, so it has nothing cached.
    assert [every_read(viewer.on(other_node), table_id) for viewer in (ana, spectator)] == before


async def test_an_abandoned_game_keeps_its_secrets(ana, spectator, other_node, compact, service):
    table_id = seat_all([ana], bots=["RANDOM"])
    play([ana], table_id, moves=3)
    await service.committer.change(table_id, end_idle_table)
    before = every_read(spectator, table_id)
    assert (before[0]["status"], before[0]["seed"]) == ("ABANDONED", None)
    await compact(table_id)
    assert every_read(spectator.on(other_node), table_id) == before


async def test_it_can_still_be_talked_at_rematched_renamed_and_erased(ana, bo, compact, service):
    table_id = played_out(ana, bo)
    before = ana.events(table_id, "version at __typename")
    with ana.follow(table_id) as updates:
        updates.next()
        await compact(table_id)
        bo.do("sendEmote", tableId=table_id, emote="GOOD_GAME")
        assert updates.until(lambda update: update["events"])["events"][0]["seat"] == 1
    rematch_id = ana.do("rematch", tableId=table_id)["id"]
    assert bo.do("rematch", tableId=table_id)["id"] == rematch_id
    ana.mutate("rename", "", name="Anita")
    assert bo.query("mutation { deleteMyData { done } }")["done"]

    seats = ana.table(table_id)["seats"]
    assert [seat["player"] and seat["player"]["name"] for seat in seats] == ["Anita", None, None]
    after = ana.events(table_id, "version at __typename")
    assert after[: len(before)] == before
    assert [event["__typename"] for event in after[len(before) :]] == [
        "EmoteSentEvent",
        "RematchOfferedEvent",
        "PlayerChangedEvent",
        "PlayerChangedEvent",
    ]
    across = f"events(afterVersion: {len(before) - 1}, first: 3) {{ version at __typename }}"
    assert ana.table(table_id, across)["events"] == after[len(before) - 1 :][:3]
    stored = (await service.tables.load(table_id)).stored
    assert codec.unpack(stored, codec.Envelope).format == codec.COMPACT_FORMAT


async def test_it_can_still_be_reviewed_tried_again_and_recognise_a_request(ana, compact):
    table_id = ana.create("CALABAZA", 1, seed="compact", requestId="once")["id"]
    play([ana], table_id)
    await compact(table_id)

    def review():
        text = "query($id: ID!) { gameReview(tableId: $id) { review { decisions { grade } } } }"
        return ana.query(text, id=table_id)["review"]

    wait_until(review, "the review")
    assert all(decision["grade"] for decision in review()["decisions"])
    assert ana.do("practiceFrom", tableId=table_id, afterMove=3)["moveCount"] == 3
    assert ana.create("CALABAZA", 1, seed="compact", requestId="once")["id"] == table_id


async def resigned(service):
    ana = await signed_in(service)
    table = await open_table(ana, bots=(Level.RANDOM,))
    return await service.actions.play.playing.resign(ana, table.id)


def say_hello(draft):
    draft.emit(log.EmoteSent(0, log.Emote.HELLO))


async def whole_log(service, table_id):
    table = (await service.tables.load(table_id)).table
    return await service.tables.entries(table, 0, table.version)


async def test_a_change_on_either_side_of_it_is_kept(service):
    read = await resigned(service)
    table_id = read.table.id
    latest = await service.committer.change(table_id, say_hello)
    before = await whole_log(service, table_id)
    assert not await service.tables.compact(read)
    # Two workers at once, and then a node that read the table before they were done.
    assert all(await asyncio.gather(*map(service.tables.compact, (latest, latest))))
    await service.committer.change(table_id, say_hello, guess=latest)
    assert await service.tables.compact(await service.tables.load(table_id))
    *earlier, last = await whole_log(service, table_id)
    assert (earlier, last.event) == (before, log.EmoteSent(0, log.Emote.HELLO))


async def test_a_commit_that_is_resent_afterwards_is_not_stored_twice(service, monkeypatch):
    table = (await resigned(service)).table
    run, sent = service.connection.run, []
    with monkeypatch.context() as patch:
        patch.setattr(service.connection, "run", lambda *call: sent.append(call) or run(*call))
        snapshot = await service.committer.change(table.id, say_hello)
    await service.tables.compact(snapshot)
    _, *stored = await run(*sent[-1])
    assert stored
    assert len(await whole_log(service, table.id)) == table.version + 1


async def test_what_a_later_release_stored_is_kept(service, shared_redis):
    table = (await resigned(service)).table
    key = f"{keys.table(table.id)}:log"
    newer = [1, "table.confetti", {"seat": None, "shade": "gold"}, 5, None, False, b"", "more"]
    shared_redis.command("LSET", key, 1, msgpack.encode(newer))
    assert await service.tables.compact(await service.tables.load(table.id))
    history = shared_redis.command("HGET", keys.table(table.id), "history")
    kept = replayed_history.unpack_history(history).chapters[0].kept[1]
    assert msgpack.decode(kept) == newer[:3] + newer[4:]
    (entry,) = await service.tables.entries(table, 1, 2)
    assert (entry.at, type(entry.event)) == (5, log.UnknownEvent)


@pytest.mark.parametrize("entry", [b"\xc1 damaged", msgpack.encode([99, "new", {}])])
async def test_a_log_that_cannot_be_read_is_left_as_it_is(service, shared_redis, entry):
    snapshot = await resigned(service)
    key = f"{keys.table(snapshot.table.id)}:log"
    shared_redis.command("LSET", key, 1, entry)
    before = shared_redis.command("LRANGE", key, 0, -1)
    with pytest.raises(codec.UnreadableRecordError):
        await service.tables.compact(snapshot)
    assert shared_redis.command("LRANGE", key, 0, -1) == before


async def test_a_worker_compacts_when_the_wait_is_over_and_the_table_still_expires():
    with RedisServer() as redis:
        async with open_service(Settings(), redis.url) as service:
            table = (await resigned(service)).table
        key, due = keys.table(table.id), keys.work(keys.partition_of(table.id))[0]
        member = keys.work_member(table.id, WorkKind.COMPACT)
        assert int(redis.command("ZSCORE", due, member)) == table.ended_at + 3_600_000
        expires_at = redis.command("PEXPIRETIME", key)

        redis.command("ZADD", due, 0, member)
        async with open_service(Settings(), redis.url) as service, working(service):
            await work_done(service, table.id, WorkKind.CONCLUDE)
            await asyncio.to_thread(
                wait_until,
                lambda: float(redis.command("ZSCORE", due, member)) > table.ended_at + 3_000_000,
                "the work to be put off",
            )
        assert redis.command("EXISTS", f"{key}:log")

        redis.command("ZADD", due, 0, member)
        at_once = Settings(compact_after_seconds=0)
        async with open_service(at_once, redis.url) as service, working(service):
            await work_done(service, table.id, WorkKind.COMPACT)
        assert redis.command("KEYS", f"{key}*") == [key.encode()]
        assert redis.command("PEXPIRETIME", key) == expires_at


async def test_on_a_cluster():
    with cluster() as shards:
        async with open_service(Settings(**shards.settings), shards.url) as service:
            snapshot = await resigned(service)
            before = await whole_log(service, snapshot.table.id)
            assert await service.tables.compact(snapshot)
            assert await whole_log(service, snapshot.table.id) == before
