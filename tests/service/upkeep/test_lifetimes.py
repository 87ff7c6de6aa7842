"""Games last as long as their people, and guests who lapse are erased."""

import asyncio
import gzip
import json

import pytest

from ai.levels import Level
from service.model import ids
from service.model.errors import ServiceError
from service.model.players.identity import Identity
from service.model.players.player import Board
from service.model.settings import Settings
from service.process.wiring import open_service
from service.store import keys
from service.store.operator.table_index import Shelf, TableIndex, index_keys
from service.store.players.player_store import lasting_keys
from service.store.redis.codec import COMPACT_FORMAT
from tests.service.store.make_dump import DUMPS
from tests.support.client import Client, play, seat_all
from tests.support.in_process import do_chores, open_table, signed_in
from tests.support.processes import Node
from tests.support.redis_server import RedisServer
from tests.support.rest import Rest

DAY = 86_400_000


async def days_left(service, table_id):
    """The table's lifetime in whole days, or None if it is kept."""
    key = keys.table(table_id)
    left = {await service.connection.call("PEXPIRETIME", each) for each in (key, f"{key}:log")}
    (expires_at,) = left - {-2}
    return None if expires_at == -1 else round((expires_at - service.clock.now()) / DAY)


async def finished_game(host, other):
    table = await open_table(host)
    await other.actions.seating.joining.join_table(other, table.id, None)
    await host.actions.play.playing.resign(host, table.id)
    return table.id


async def id_of(caller):
    return (await caller.account()).id


async def pass_a_year(service, player_id):
    """As if the player had last been here over a year ago."""
    call, key = service.connection.call, keys.player(player_id)
    for name in await call("HKEYS", key):
        if name.startswith((b"token:", b"used_until")):
            await call("HINCRBY", key, name, -366 * DAY)
    await call("ZINCRBY", keys.LAPSES, -366 * DAY, player_id)


async def test_a_game_is_kept_until_its_last_person_is_erased(quiet):
    ana, bo = await signed_in(quiet), await signed_in(quiet, "Bo")
    table_id = await finished_game(ana, bo)
    assert await days_left(quiet, table_id) is None
    await quiet.tables.compact(await quiet.tables.load(table_id))
    await quiet.actions.players.profiles.delete_my_data(ana)
    assert await days_left(quiet, table_id) is None
    await quiet.actions.players.profiles.delete_my_data(bo)
    assert await days_left(quiet, table_id) == 0


async def test_tables_that_are_nobodys_game_expire(quiet):
    ana = await signed_in(quiet)
    unstarted, of_bots = await open_table(ana), await open_table(ana, bots=(Level.RANDOM,) * 2)
    assert [await days_left(quiet, each.id) for each in (unstarted, of_bots)] == [37, 60]
    await quiet.actions.seating.hosting.cancel_table(ana, unstarted.id)
    assert await days_left(quiet, unstarted.id) == 30


async def test_the_operators_lists_lose_expired_tables_and_keep_the_others(quiet, monkeypatch):
    monkeypatch.setattr(keys, "partition_of", lambda table_id: 0)
    ana, bo = await signed_in(quiet), await signed_in(quiet, "Bo")
    kept, cancelled = await finished_game(ana, bo), (await open_table(ana)).id
    await quiet.actions.seating.hosting.cancel_table(ana, cancelled)
    await quiet.connection.call("ZINCRBY", index_keys(0)[-1], -31 * DAY, cancelled)
    later = await finished_game(ana, bo)
    shelves = [Shelf.FINISHED, Shelf.ABANDONED]
    listed = await TableIndex(quiet.connection).read(shelves, None, 10, newest_first=False)
    assert [entry.place.table_id for entry in listed] == [kept, later]


async def test_a_changed_lifetime_reaches_stored_games_and_can_be_undone(quiet, deployment):
    table_id = await finished_game(await signed_in(quiet), await signed_in(quiet, "Bo"))
    for days, left in ((90, 90), (1e-9, 1), (None, None)):
        settings = Settings(finished_table_days=days, **deployment.settings)
        async with open_service(settings, deployment.url) as restarted:
            await do_chores(restarted)
        assert await days_left(quiet, table_id) == left


async def test_a_lapsed_guest_is_erased_and_nobody_else(quiet):
    ana, bo, cy = [await signed_in(quiet, name) for name in ("Ana", "Bo", "Cy")]
    table_id = await finished_game(ana, bo)
    lapsed, member, active = [await id_of(each) for each in (ana, bo, cy)]
    await quiet.actions.players.identities.attach(member, Identity("https://id.example", "bo"))
    await do_chores(quiet)
    await pass_a_year(quiet, lapsed)
    await pass_a_year(quiet, member)
    await quiet.connection.call("ZADD", keys.LAPSES, 0, active)
    await do_chores(quiet)

    people = await quiet.players.find_many([lapsed, member, active])
    assert [person and person.name for person in people] == [None, "Bo", "Cy"]
    table = (await quiet.tables.load(table_id)).table
    assert [person.name for person in table.players] == ["Bo"]
    assert await quiet.connection.call("EXISTS", *lasting_keys(lapsed)) == 0
    watched = await quiet.connection.call("ZRANGE", keys.LAPSES, 0, -1)
    assert {each.decode() for each in watched} == {member, active}


async def test_a_worker_finishes_an_erasure_that_was_cut_off(quiet):
    ana = await signed_in(quiet)
    player_id = await id_of(ana)
    await quiet.players.close(player_id)
    await quiet.connection.call("ZINCRBY", keys.LAPSES, -DAY, player_id)
    await do_chores(quiet)
    assert await quiet.players.find(player_id) is None


async def test_export_and_erasure_reach_a_game_behind_ten_thousand_others(quiet):
    ana, bo = await signed_in(quiet), await signed_in(quiet, "Bo")
    oldest, player_id = await finished_game(ana, bo), await id_of(ana)
    (first,) = await quiet.memberships.newest_first(player_id, "tables")
    # Ids of no table are passed over without a call, which keeps the test quick.
    later = [part for n in range(1, 10_001) for part in (first.added_at + n, f"gone{n}")]
    await quiet.connection.call("ZADD", f"{keys.player(player_id)}:tables", *later)
    await open_table(ana)

    exports = quiet.actions.players.exports
    page = await exports.export_player(player_id, 10, str(first.added_at + 5))
    assert [table.id for table in page.tables] == [oldest]
    await quiet.actions.players.profiles.delete_my_data(ana)
    assert not (await quiet.tables.load(oldest)).table.shows_player(player_id)


async def test_a_refused_invitation_leaves_every_list_as_it_was(quiet):
    host, free, busy = [await signed_in(quiet, name) for name in ("Ana", "Bo", "Cy")]
    invited = [await id_of(free), await id_of(busy)]
    for _ in range(2 * quiet.settings.max_open_tables):
        await quiet.memberships.add(invited[1], ids.new_table_id())
    table = await open_table(host, seats=3)

    async def lists():
        read = quiet.memberships.newest_first
        return [await read(each, which) for each in invited for which in ("tables", "open")]

    before = await lists()
    with pytest.raises(ServiceError, match="too_many_invitations"):
        await quiet.actions.seating.inviting.invite_players(host, table.id, invited)
    assert await lists() == before


@pytest.mark.parametrize("version", range(1, COMPACT_FORMAT + 1))
async def test_what_an_earlier_release_stored_gets_the_new_lifetimes(quiet, version):
    dump = json.loads(gzip.decompress((DUMPS / f"format-{version}.json.gz").read_bytes()))
    call = quiet.connection.call
    for name, key, *values in dump["commands"]:
        await call(name, *(text.encode("latin-1") for text in (key, *values)))
        if key.startswith("sm:player:") or ":table:" in key or ":index:finished" in key:
            await call("PEXPIRE", key, 3 * DAY)
    stays, expired = map(ids.player_id_in, dump["tokens"])
    await call("DEL", *lasting_keys(expired))
    await call("DEL", f"{keys.player(stays)}:tables")
    await do_chores(quiet)

    finished = [key for key, table in dump["tables"].items() if table["status"] == "FINISHED"]
    listed = dict(await quiet.memberships.newest_first(stays, "tables"))
    assert finished
    for table_id in finished:
        assert await days_left(quiet, table_id) is None
        assert table_id in listed
        assert {each.id for each in (await quiet.tables.load(table_id)).table.players} == {stays}
        assert await call("PTTL", index_keys(keys.partition_of(table_id))[1]) == -1
    assert await quiet.ratings.leaders(Board("kumbha"), 0, 10) == [(stays, 1)]
    assert await call("PTTL", keys.player(stays)) > 3650 * DAY
    assert await call("ZSCORE", keys.LAPSES, stays)


def test_clients_are_told_that_a_game_is_kept(guest):
    ana, bo = guest(), guest("Bo")
    table_id = play([ana, bo], seat_all([ana, bo]))["id"]
    assert ana.table(table_id, "expiresAt") == {"expiresAt": None}


async def test_a_running_server_shows_a_lifetime_and_erases_a_lapsed_guest(http):
    with RedisServer() as redis, Node(redis.url, finished_table_days=1) as node:
        ana, bo = Client(node, http).sign_in(), Client(node, http).sign_in("Bo")
        table_id = seat_all([ana, bo])
        assert ana.table(table_id, "expiresAt")["expiresAt"] is None
        ana.do("resign", tableId=table_id)
        shown = Rest(ana).get(f"/tables/{table_id}")
        assert shown["expiresAt"][10:] == shown["endedAt"][10:]
        assert shown["expiresAt"] > shown["endedAt"]

        async with open_service(Settings(), redis.url) as service:
            await pass_a_year(service, ana.id)
        seats = "seats { player { name } }"
        async with asyncio.timeout(60):
            while bo.table(table_id, seats)["seats"][0]["player"]:  # noqa: ASYNC110
                await asyncio.sleep(0.2)
