"""Provisional ratings, the leaderboard without them, and rated play for identities only."""

from types import SimpleNamespace

import pytest
from msgspec import msgpack

from service.actions.results.rankings import Selection
from service.model.errors import ServiceError
from service.model.players.identity import Identity
from service.model.players.player import Board
from service.model.safety.bans import Ban
from service.model.tables.setup import Setup
from service.process.wiring import open_service
from service.store import keys
from service.store.redis import codec
from service.worker.results.rating import RatingJob
from tests.support.client import seat_all
from tests.support.in_process import do_chores, open_table, signed_in
from tests.support.rest import Rest

ESTABLISHED = Board("kumbha", established_only=True)


@pytest.fixture(autouse=True)
def long_deal(monkeypatch):
    """Fixes the deal of rated tables, which take no seed. Some deals end within ten moves."""
    monkeypatch.setattr(
        "service.tables.seating.creation.secrets", SimpleNamespace(token_hex=lambda: "long")
    )


async def id_of(caller):
    return (await caller.account()).id


async def beat(service, winner, loser, moves=10):
    """Plays so many moves of a rated game, has the loser resign, and applies the ratings."""
    players, playing = [winner, loser], service.actions.play.playing
    table = await open_table(winner, rated=True)
    table = (await service.actions.seating.joining.join_table(loser, table.id, None)).table
    for number in range(1, moves + 1):
        move = table.rules.legal_moves(table.state)[0].notation
        table = (await playing.play_move(players[table.to_act], table.id, move, number)).table
    table = (await playing.resign(loser, table.id)).table
    job = RatingJob(service.ratings, service.seasons, service.committer, service.settings)
    for _ in range(2):
        await job.run(None, await service.tables.load(table.id))


async def rating_of(service, caller):
    (stored,) = await service.ratings.read("kumbha", [await id_of(caller)])
    return stored.value


async def listed(service, board=ESTABLISHED):
    page = await service.actions.results.rankings.leaderboard(board, Selection(), 100, None)
    return [(ranking.person.id, ranking.rank) for ranking in page.items]


async def store_rating(service, caller, **fields):
    fields = {"mu": 40.0, "sigma": 2.0, "games": 50, "wins": 40} | fields
    key, player_id = keys.ratings("kumbha"), await id_of(caller)
    await service.connection.call("HSET", key, player_id, codec.encode("rating", fields))
    await service.connection.call("ZADD", f"{key}:board", 2360, player_id)


async def establish(service, player):
    for opponent in [await signed_in(service) for _ in range(5)] * 2:
        assert await id_of(player) not in dict(await listed(service))
        await beat(service, player, opponent)


def test_fresh_guests_who_join_and_resign_raise_no_rating(guest):
    farmer = guest()
    for _ in range(3):
        puppet = guest()
        table_id = seat_all([farmer, puppet], "CALABAZA", rated=True)
        puppet.do("resign", tableId=table_id)
        farmer.wait_for(table_id, lambda t: t["result"]["standings"][0]["ratingChange"])

    board = """query($all: Boolean!) {
        leaderboard(game: CALABAZA, includeProvisional: $all) {
            ratings { player { id } provisional wins rating } } }"""
    farmed = {"player": {"id": farmer.id}, "provisional": True, "wins": 3, "rating": 1000}
    assert farmed in farmer.query(board, all=True)["ratings"]
    assert farmer.query(board, all=False)["ratings"] == []
    path = "/games/CALABAZA/leaderboard"
    assert farmer.id in str(Rest(farmer).get(path))
    assert Rest(farmer).get(path, includeProvisional=False)["ratings"] == []


async def test_ten_played_games_against_five_opponents_establish_a_rating(quiet):
    ana, veteran = await signed_in(quiet), await signed_in(quiet)
    await store_rating(quiet, veteran)
    await establish(quiet, ana)
    assert await listed(quiet) == [(await id_of(ana), 1)]
    assert (await id_of(ana), 2) in await listed(quiet, Board("kumbha"))

    await quiet.actions.players.profiles.delete_my_data(ana)
    assert await quiet.ratings.leaders(ESTABLISHED, 0, 10) == []


async def test_one_opponent_is_too_few_and_an_established_one_counts_as_two(quiet):
    ana, bo = await signed_in(quiet), await signed_in(quiet)
    for _ in range(10):
        await beat(quiet, ana, bo)
    for _ in range(2):
        assert not (await rating_of(quiet, ana)).established
        strong = await signed_in(quiet)
        await store_rating(quiet, strong, established=True)
        await beat(quiet, strong, ana)
    assert (await rating_of(quiet, ana)).established


async def test_walkovers_that_raised_a_rating_in_1_1_must_be_matched_by_played_games(quiet):
    ana = await signed_in(quiet)
    await store_rating(quiet, ana, evidence={"walkovers": 11})
    await establish(quiet, ana)
    assert await listed(quiet) == []
    await beat(quiet, ana, await signed_in(quiet))
    assert await listed(quiet) == [(await id_of(ana), 1)]


async def test_a_walkover_does_not_lift_an_established_rating(quiet):
    ana, rival = await signed_in(quiet), await signed_in(quiet)
    for each in (ana, rival):
        await store_rating(quiet, each, established=True)
    await beat(quiet, ana, rival, moves=0)
    assert (await rating_of(quiet, ana)).points == 2360 > (await rating_of(quiet, rival)).points


async def test_a_withheld_player_holds_no_rank_until_restored_whatever_games_end(quiet):
    ana, bo, rankings = (
        await signed_in(quiet),
        await signed_in(quiet),
        quiet.actions.results.rankings,
    )
    ana_id, bo_id = await id_of(ana), await id_of(bo)
    await store_rating(quiet, ana, established=True)
    await rankings.withhold(ana_id)
    await beat(quiet, ana, bo)
    assert (await listed(quiet), await listed(quiet, Board("kumbha"))) == ([], [(bo_id, 1)])
    assert (await rankings.of_player(ana_id))[1] == []
    await rankings.restore(ana_id)
    assert await listed(quiet) == [(ana_id, 1)]
    assert await listed(quiet, Board("kumbha")) == [(ana_id, 1), (bo_id, 2)]


async def test_a_player_whom_1_1_banned_leaves_the_leaderboard(quiet):
    ana, bo = await signed_in(quiet), await signed_in(quiet)
    ana_id, bo_id = await id_of(ana), await id_of(bo)
    await beat(quiet, ana, bo)
    await quiet.bans.add(ana_id, Ban(0, None))
    await do_chores(quiet)
    assert await listed(quiet, Board("kumbha")) == [(bo_id, 1)]


async def test_a_rating_from_1_0_keeps_its_points_and_is_provisional(quiet):
    ana = await signed_in(quiet)
    await store_rating(quiet, ana)
    rating = await rating_of(quiet, ana)
    assert (rating.points, rating.games, rating.established) == (2360, 50, False)
    await establish(quiet, ana)
    assert await listed(quiet) == [(await id_of(ana), 1)]
    stored = await quiet.connection.call("HGET", keys.ratings("kumbha"), await id_of(ana))
    assert msgpack.decode(stored)[2]["games"] == 60


async def test_an_operator_can_keep_rated_play_to_players_with_an_identity(quiet, deployment):
    old_guest, member = await signed_in(quiet), await signed_in(quiet)
    await quiet.actions.players.identities.attach(await id_of(member), Identity("backend", "1"))
    member.forget_account()
    earlier = await open_table(member, rated=True)
    await quiet.actions.seating.joining.join_table(old_guest, earlier.id, None)

    settings = quiet.settings.model_copy(update={"rated_needs_identity": True})
    async with open_service(settings, deployment.url) as strict:
        actions = strict.actions
        await actions.play.playing.resign(old_guest, earlier.id)

        async def refused(attempt):
            with pytest.raises(ServiceError, match=r"NOT_ALLOWED: errors\.rated_needs_identity"):
                await attempt

        rated = Setup(2, rated=True)
        await refused(
            actions.seating.opening.create_table(old_guest, "kumbha", rated, options_by_game={})
        )
        await refused(actions.matchmaking.quick_match.find_seat(old_guest, "kumbha", 2, rated=True))
        await refused(actions.seating.rematches.rematch(old_guest, earlier.id))
        waiting = (
            await actions.matchmaking.quick_match.find_seat(member, "kumbha", 2, rated=True)
        ).table
        await refused(actions.matchmaking.quick_match.find_seat(old_guest, "kumbha", 2, rated=True))
        await refused(actions.seating.joining.join_table(old_guest, waiting.id, None))
        assert await actions.matchmaking.quick_match.find_seat(old_guest, "kumbha", 2)

        await actions.players.identities.attach(await id_of(old_guest), Identity("backend", "2"))
        old_guest.forget_account()
        assert (await actions.seating.joining.join_table(old_guest, waiting.id, None)).table.state
