"""Leaderboards around a player, among friends and by season, on a Cluster of their own."""

import json
import subprocess

import pytest

from service.model.players.player import Board, Rating
from service.model.settings import Settings
from service.process.wiring import open_service
from service.store import keys
from service.store.redis import codec
from service.worker.results.rating import RatingJob
from tests.support.client import Client, play, seat_all
from tests.support.operators import KEY, Operator
from tests.support.processes import SOBREMESA, Node, environment
from tests.support.redis_topologies import cluster
from tests.support.rest import Rest

BOARD = """query($first: Int! = 100, $season: Int, $around: ID, $among: [ID!], $after: String) {
    leaderboard(game: KUMBHA, first: $first, season: $season, around: $around, among: $among,
        after: $after) { ratings { player { id } rank rating games } nextCursor } }"""


@pytest.fixture(scope="module")
def shards():
    with cluster() as deployment:
        yield deployment


@pytest.fixture(scope="module")
def node(shards):
    with Node(shards.url, operator_key=KEY, rate_limits="off", **shards.settings) as running:
        yield running


@pytest.fixture
async def service(shards):
    async with open_service(Settings(rate_limits=False, **shards.settings), shards.url) as opened:
        yield opened


@pytest.fixture
def operator(node, http):
    return Operator(node, http)


def rated_game(winner, loser):
    table_id = seat_all([winner, loser], rated=True)
    if play([winner, loser], table_id, moves=10)["status"] == "PLAYING":
        loser.do("resign", tableId=table_id)
    winner.wait_for(table_id, lambda _: "Ratings" in winner.events(table_id)[-1]["__typename"])
    return table_id


def board(client, **arguments):
    """A page of the leaderboard by player, which both APIs must agree on."""
    page = client.query(BOARD, **arguments)
    in_rest = Rest(client).get("/games/KUMBHA/leaderboard", **{"first": 100} | arguments)
    assert in_rest["nextCursor"] == page["nextCursor"]
    places = [[(e["player"]["id"], e["rank"]) for e in p["ratings"]] for p in (page, in_rest)]
    assert places[0] == places[1]
    return {each["player"]["id"]: each for each in page["ratings"]}


def start_next(operator, **body):
    latest = Rest(Client(operator.client.node, operator.client.http)).get("/seasons")["seasons"]
    number = latest[0]["number"] + 1 if latest else 1
    return operator.call("PUT", f"/seasons/{number}", body)["number"]


async def test_a_page_is_centred_on_a_player_or_narrowed_to_friends(guest, service):
    players = [guest() for _ in range(9)]
    for player, mu in zip(players, [99, 98, 97, 97, 96, 95, 94, 93, 92], strict=True):
        rating, key = Rating(mu=mu), keys.ratings("kumbha")
        await service.connection.call("HSET", key, player.id, codec.encode("rating", rating))
        await service.connection.call("ZADD", f"{key}:board", rating.points, player.id)
    ana, unrated = players[0], guest()
    ids = list(board(ana, first=9))

    assert list(board(ana, around=ids[5], first=5)) == ids[3:8]
    assert [each["rank"] for each in board(ana, around=ids[4], first=3).values()] == [3, 5, 6]
    assert list(board(ana, around=ids[0], first=5)) == ids[:5]
    assert list(board(ana, around=ids[5], first=1)) == [ids[5]]
    after = ana.query(BOARD, around=ids[3], first=3)["nextCursor"]
    assert list(board(ana, around=ids[3], first=3, after=after)) == ids[5:8]
    assert board(ana, around=unrated.id) == {}

    friends = [ids[7], unrated.id, ids[1], "nobody", ids[3], ids[1]]
    assert [(key, e["rank"]) for key, e in board(ana, among=friends).items()] == [
        (ids[1], 2),
        (ids[3], 3),
        (ids[7], 8),
    ]
    after = ana.query(BOARD, among=friends, first=2)["nextCursor"]
    assert list(board(ana, among=friends, first=2, after=after)) == [ids[7]]
    assert ana.query(BOARD, among=[])["ratings"] == []
    assert len(ana.query(BOARD, among=[*ids, *map(str, range(991))])["ratings"]) == 9


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        ({"season": 999}, 404, "no such season"),
        ({"season": 0}, 404, "no such season"),
        ({"around": "a", "among": ["b"]}, 422, "not both"),
        ({"among": ["a"] * 1001}, 422, "at most 1000"),
        ({"around": "a\n"}, 422, "control"),
    ],
)
def test_a_wrong_request_names_its_fault(spectator, arguments, status, words):
    reply = Rest(spectator).request("GET", "/games/KUMBHA/leaderboard", **arguments)
    assert reply.status_code == status
    assert words in reply.json()["detail"]


async def test_each_season_starts_afresh_and_is_kept(guest, operator, service):
    ana, bo = guest(), guest()
    rated_game(ana, bo)
    spring = start_next(operator, name=" Spring <b> ")
    assert board(ana, season=spring) == {}

    table_id = rated_game(ana, bo)
    in_spring = board(ana, season=spring)
    assert [each["games"] for each in in_spring.values()] == [1, 1]
    assert min(e["rating"] for e in in_spring.values()) < 1000
    assert board(ana)[ana.id]["games"] == 2

    summer = start_next(operator)
    job = RatingJob(service.ratings, service.seasons, service.committer, service.settings)
    await job.run(None, await service.tables.load(table_id))
    assert board(ana, season=summer) == {}
    rated_game(bo, ana)
    assert [each["games"] for each in board(ana, season=summer).values()] == [1, 1]
    assert board(ana, season=spring) == in_spring
    ended_at = (await service.tables.load(table_id)).table.ended_at
    assert await service.seasons.number_at(ended_at) == spring

    page = """query($after: String) { seasons(first: 1, after: $after) {
        seasons { number name startedAt endedAt } nextCursor } }"""
    first = ana.query(page)
    (latest,), (before,) = first["seasons"], ana.query(page, after=first["nextCursor"])["seasons"]
    assert (latest["number"], latest["name"], latest["endedAt"]) == (summer, None, None)
    assert (before["name"], before["endedAt"]) == ("Spring <b>", latest["startedAt"])


def test_starting_a_season_again_only_names_it_and_none_is_skipped(operator, node):
    number = start_next(operator, name="Otono")
    started = Rest(Client(node, operator.client.http)).get("/seasons")["seasons"][0]
    command = [SOBREMESA, "admin", "start-season", str(number), "Otoño", "--url", node.url]
    printed = subprocess.check_output(command, env=environment(operator_key=KEY))
    assert json.loads(printed) == started | {"name": "Otoño"}

    skipped = operator.request("PUT", f"/seasons/{number + 2}")
    assert skipped.json()["detail"] == f"The next season is number {number + 1}."
    assert operator.get("/audit", action="START_SEASON")["entries"]


async def test_bans_declarations_export_and_erasure_reach_past_seasons(guest, operator, service):
    ana, bo = guest(), guest()
    season = start_next(operator)
    rated_game(ana, bo)
    start_next(operator)
    places = board(bo, season=season)

    operator.post(f"/players/{ana.id}/ban")
    assert list(board(bo, season=season)) == [bo.id]
    operator.call("DELETE", f"/players/{ana.id}/ban")
    assert board(bo, season=season) == places

    exported = await service.player_data["ratings"].export(ana.id)
    assert [each["season"] for each in exported] == [None, season]

    await service.ratings.move_to_programs("kumbha", ana.id)
    programs = Board("kumbha", of_programs=True, season=season)
    assert await service.ratings.leaders(programs, 0, 9) == [(ana.id, 1)]
    assert list(board(bo, season=season)) == [bo.id]

    assert ana.query("mutation { deleteMyData { done } }")["done"]
    assert await service.ratings.leaders(programs, 0, 9) == []
    assert await service.ratings.read("kumbha", [ana.id], season) == [None]
