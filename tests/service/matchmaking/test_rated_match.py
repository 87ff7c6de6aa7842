"""Rated quick match, with a wait of 600 seconds that the tests wind forward."""

import asyncio
import math

import pytest

from service.model.errors import ServiceError, unavailable
from service.model.players.player import Rating
from service.model.tables.setup import Visibility
from service.model.tables.table import Status
from service.store import keys
from service.store.redis import codec
from service.tables.matchmaking import relocation
from tests.support.backstage import rewind
from tests.support.client import Client
from tests.support.in_process import open_table, signed_in, table_when, working
from tests.support.processes import Node
from tests.support.redis_server import RedisServer
from tests.support.rest import Rest


def stored_rating(points):
    return codec.encode("rating", Rating(mu=25 + (points - 1000) / 40))


async def rated_at(service, points):
    caller = await signed_in(service)
    player_id = (await caller.account()).id
    await service.connection.call("HSET", keys.ratings("kumbha"), player_id, stored_rating(points))
    return caller


async def match(caller, seats=2, waits=True, **more):
    snapshot = await caller.actions.matchmaking.quick_match.find_seat(
        caller, "kumbha", seats, rated=True, wait_for_close_rating=waits, **more
    )
    return snapshot.table


async def load(service, table):
    return (await service.tables.load(table.id)).table


async def look_again(service, table):
    return await service.actions.matchmaking.relocating.look_again(await load(service, table))


async def far_apart(service, waited=0, seats=2):
    """Two players 500 points apart, and the tables at which they have waited so many seconds."""
    players = [await rated_at(service, points) for points in (1000, 1500)]
    tables = [await match(player, seats, request_id="r") for player in players]
    assert tables[0].id != tables[1].id
    for table in tables:
        await rewind(service, table.id, waited)
    return players, tables


def test_the_gap_doubles_and_is_unlimited_before_bots_come():
    gaps = [relocation.allowed_gap(150, ms, 15) for ms in (-5, 2499, 2500, 5000, 9999, 10_000)]
    assert gaps == [150, 150, 300, 600, 1200, math.inf]
    assert relocation.allowed_gap(150, 0, 0) == math.inf


async def test_the_closest_table_is_taken_and_by_default_any_rather_than_none(quiet):
    tables = {}
    for points in (1000, 2000, 3000):
        host = await rated_at(quiet, points)
        tables[points] = await open_table(
            host, rated=True, turn_seconds=120, visibility=Visibility.PUBLIC
        )
    for points, closest in ((2100, 2000), (9000, 3000), (9000, 1000)):
        assert (await match(await rated_at(quiet, points), waits=False)).id == tables[closest].id


async def test_a_newcomer_is_taken_once_the_wait_allows_their_gap(quiet):
    waiting = await match(await rated_at(quiet, 1000))
    await rewind(quiet, waiting.id, 101)
    assert (await match(await rated_at(quiet, 1301))).id != waiting.id
    assert (await match(await rated_at(quiet, 700))).id == waiting.id


async def test_two_who_wait_apart_meet_when_the_gap_has_widened_enough(quiet):
    players, tables = await far_apart(quiet, waited=101)
    assert 0 < await look_again(quiet, tables[0]) <= 99_000
    assert (await load(quiet, tables[0])).status is Status.WAITING

    await rewind(quiet, tables[0].id, 100)
    async with working(quiet):
        for table in tables:
            await table_when(quiet, table.id, lambda t: t.status is not Status.WAITING)
    left, met = sorted([await load(quiet, table) for table in tables], key=lambda t: t.is_open)
    assert (left.status, left.moved_to, met.status) == (Status.ABANDONED, met.id, Status.PLAYING)
    assert [(await match(player, request_id="r")).id for player in players] == [met.id] * 2


async def test_a_player_who_did_not_agree_is_never_moved_but_is_come_to(quiet):
    movable = await match(await rated_at(quiet, 1000))
    fixed = await match(await rated_at(quiet, 5000), waits=False)
    assert not fixed.may_be_relocated
    await rewind(quiet, movable.id, 401)
    assert await look_again(quiet, movable) is None
    assert (await load(quiet, movable)).moved_to == fixed.id


async def test_many_workers_at_once_seat_everyone_exactly_once(quiet):
    players = [await rated_at(quiet, 1000 * number) for number in range(1, 7)]
    tables = [await match(player) for player in players]
    for table in tables:
        await rewind(quiet, table.id, 401)
    waiting = [await load(quiet, table) for table in tables]
    await asyncio.gather(*map(quiet.actions.matchmaking.relocating.look_again, waiting * 2))
    running = [t for t in [await load(quiet, table) for table in tables] if t.is_open]
    assert [table.status for table in running] == [Status.PLAYING] * 3
    assert len({seat.present_id for table in running for seat in table.seats}) == 6


@pytest.mark.parametrize("failing_commit", [2, 3])
async def test_a_move_that_an_outage_cut_short_is_finished(quiet, monkeypatch, failing_commit):
    (ana, _), (own, other) = await far_apart(quiet, waited=201)
    commit, calls = quiet.tables.commit, []

    async def flaky(change):
        calls.append(change)
        if len(calls) == failing_commit:
            raise unavailable()
        return await commit(change)

    monkeypatch.setattr(quiet.tables, "commit", flaky)
    with pytest.raises(ServiceError):
        await look_again(quiet, own)
    with pytest.raises(ServiceError, match="TABLE_FULL"):
        await quiet.actions.seating.joining.join_table(await signed_in(quiet), own.id, None)
    with pytest.raises(ServiceError, match="UNAVAILABLE"):
        await quiet.actions.seating.hosting.start_table(ana, own.id)

    await look_again(quiet, own)
    assert (await load(quiet, own)).moved_to == other.id
    assert (await load(quiet, other)).status is Status.PLAYING


async def test_a_player_whose_seat_was_taken_goes_on_waiting(quiet):
    _, (own, other) = await far_apart(quiet, waited=201)
    await quiet.committer.change(own.id, lambda draft: relocation.set_out(draft, other.id))
    await quiet.actions.seating.joining.join_table(await signed_in(quiet), other.id, None)
    assert await look_again(quiet, own) > 0
    assert (await match(await rated_at(quiet, 1000))).id == own.id


async def test_a_player_with_company_stays_and_so_does_the_company(quiet):
    (ana, _), (own, other) = await far_apart(quiet, seats=3)
    assert (await match(await rated_at(quiet, 1000), 3, waits=False)).id == own.id
    await quiet.actions.play.playing.leave_table(ana, own.id)
    for table in (own, other):
        await rewind(quiet, table.id, 401)
        await look_again(quiet, table)
    assert (await load(quiet, other)).moved_to == own.id


def test_clients_of_either_api_follow_their_player_to_the_other_table(http):
    with RedisServer() as redis, Node(redis.url, quick_match_wait_seconds=6) as node:
        ana, bo = Client(node, http).sign_in(), Client(node, http).sign_in()
        redis.command("HSET", keys.ratings("kumbha"), ana.id, stored_rating(1900))
        wish = {"game": "KUMBHA", "waitForCloseRating": True}
        assert ana.refusal("quickMatch", **wish)["field"] == "waitForCloseRating"
        wish["rated"] = True
        first = ana.do("quickMatch", **wish)["id"]
        second = Rest(bo).post("/quick-match", wish)["id"]
        with ana.follow(first, after=0, table="id status movedToTableId") as updates:
            table = updates.until(lambda update: update["table"]["status"] != "WAITING")["table"]
        met = table["movedToTableId"] or first
        bo.wait_for(second, lambda t: t["status"] != "WAITING")
        assert (Rest(bo).get(f"/tables/{second}")["movedToTableId"] or second) == met
        assert {seat["player"]["id"] for seat in bo.table(met)["seats"]} == {ana.id, bo.id}
        (left,) = {first, second} - {met}
        assert [event["text"] for event in ana.events(left)[-2:]] == [
            "Looking for a seat at another table.",
            "Quick match found a seat at another table.",
        ]
