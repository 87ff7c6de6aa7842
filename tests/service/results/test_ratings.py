import asyncio
import json

from service.worker.results.rating import RatingJob
from tests.support.backstage import HOUR, rewind, run_out_clock
from tests.support.client import play, seat_all

RATING = "player { id } rank rating games wins"
RECORD = f"query($id: ID!) {{ playerRecord(playerId: $id) {{ ratings {{ game {RATING} }} }} }}"
EXPORT = "query($id: ID!) { gameRecord(tableId: $id) { json } }"
BOARD = f"""query($first: Int!, $after: String) {{
    leaderboard(game: KUMBHA, first: $first, after: $after) {{
        ratings {{ {RATING} }} nextCursor }} }}"""


def ratings_of(player):
    return player.query(RECORD, id=player.id)["ratings"]


def changes_at(client, table_id):
    client.wait_for(
        table_id, lambda _: client.events(table_id)[-1]["__typename"] == "RatingsAppliedEvent"
    )
    standings = client.table(table_id)["result"]["standings"]
    return {standing["seat"]: standing["ratingChange"] for standing in standings}


def lose_to(loser, winner):
    table_id = seat_all([loser, winner], rated=True)
    loser.do("resign", tableId=table_id)
    return table_id


def whole_board(client, first):
    ratings, after = [], None
    while True:
        page = client.query(BOARD, first=first, after=after)
        ratings += page["ratings"]
        if (after := page["nextCursor"]) is None:
            return ratings


def test_a_rated_result_shows_in_the_standings_and_the_records(guest):
    ana, bo = guest(), guest()
    changes = changes_at(ana, lose_to(ana, bo))
    assert changes[0]["before"] == changes[1]["before"] == 1000
    assert changes[0]["delta"] < 0 == changes[1]["delta"]
    (lost,), (won,) = ratings_of(ana), ratings_of(bo)
    assert (lost["game"], lost["games"], lost["wins"]) == ("KUMBHA", 1, 0)
    assert (won["rating"], won["wins"]) == (changes[1]["after"], 1)
    assert ana.query(RECORD, id="nobody") is None


async def test_ratings_are_applied_once_however_many_workers_try(guest, service):
    ana, bo = guest(), guest()
    table_ids = [lose_to(ana, bo) for _ in range(4)]
    snapshots = [*(await service.tables.load_many(table_ids)).values()]
    rating = RatingJob(service.ratings, service.seasons, service.committer, service.settings)
    await asyncio.gather(*(rating.run(None, snapshot) for snapshot in snapshots * 3))

    (won,) = ratings_of(bo)
    assert (won["games"], won["wins"]) == (4, 4)
    assert won["rating"] == 1000 + sum(changes_at(bo, each)[1]["delta"] for each in table_ids)
    kinds = [event["__typename"] for event in bo.events(table_ids[0])]
    assert kinds.count("RatingsAppliedEvent") == 1


def test_bots_and_unrated_tables_change_no_rating(guest):
    ana, bo = guest(), guest()
    ana.do("resign", tableId=seat_all([ana, bo]))
    alone = ana.do("startTable", tableId=ana.create(rated=True)["id"])["id"]
    ana.do("resign", tableId=alone)
    assert changes_at(ana, alone) == {0: None, 1: None}
    assert ratings_of(ana) == []
    assert ana.events(alone)[-1]["text"] == "This game changed no ratings."

    mixed = seat_all([ana, bo], rated=True, bots=["RANDOM"])
    play([ana, bo], mixed)
    changes_at(ana, mixed)
    assert ana.events(mixed)[-1]["text"] == "The ratings were updated."
    assert [bool(change) for _, change in sorted(changes_at(ana, mixed).items())] == [
        True,
        True,
        False,
    ]


def test_the_leaderboard_is_ranked_paged_and_free_of_erased_players(guest):
    ana, bo, cy = guest(), guest(), guest()
    for loser, winner in ((ana, bo), (cy, bo)):
        changes_at(bo, lose_to(loser, winner))
    cy.query("mutation { deleteMyData { error { code } } }")

    board = whole_board(bo, first=2)
    ids = [rating["player"]["id"] for rating in board]
    assert ids.index(bo.id) < ids.index(ana.id)
    assert cy.id not in ids
    board = whole_board(bo, first=100)
    points = [rating["rating"] for rating in board]
    assert points == sorted(points, reverse=True)
    assert [rating["rank"] for rating in board] == [points.index(each) + 1 for each in points]


def test_leaving_a_rated_two_seat_game_loses_it(guest):
    ana, bo = guest(), guest()
    table_id = seat_all([ana, bo], rated=True)
    for player in (ana, ana, bo):
        table = player.do("leaveTable", tableId=table_id)
    assert (table["result"]["reason"], table["result"]["winners"]) == ("RESIGNATION", [1])


async def test_stalling_a_rated_game_loses_it(guest, service):
    players = [guest(), guest()]
    table = players[0].table(seat_all(players, rated=True))
    await rewind(service, table["id"], 30 * 86_400)
    ended = players[0].wait_for(table["id"], lambda t: t["status"] != "PLAYING")
    assert ended["result"]["winners"] == [1 - table["toAct"]]


def test_a_rated_game_that_everyone_leaves_is_lost_by_the_first_to_give_up(guest):
    ana, bo = guest(), guest()
    table_id = seat_all([ana, bo], rated=True, bots=["RANDOM"], botDelayMs=60_000)
    ana.do("resign", tableId=table_id)
    bo.do("leaveTable", tableId=table_id)
    result = ana.do("leaveTable", tableId=table_id)["result"]
    assert result["text"].endswith("Everyone left the table.")
    changes = changes_at(ana, table_id)
    assert changes[0]["delta"] < 0 == changes[1]["delta"]


async def stay_away(service, players, table_id, until):
    """The others play on, while the second player's clock runs out."""
    while not until(table := players[0].table(table_id)):
        if table["toAct"] == 1:
            await run_out_clock(service, players[0], table_id)
        else:
            mover = players[table["toAct"]]
            mover.move(mover.table(table_id))
    return table


def has_bot(table):
    return table["seats"][1]["bot"]


SLOW = {"rated": True, "turnSeconds": HOUR, "fillWith": "RANDOM"}


async def test_leaving_an_absent_opponent_costs_them_and_not_the_leaver(guest, service):
    ana, bo = guest("Ana"), guest("Bo")
    table_id = seat_all([ana, bo], **SLOW)
    await stay_away(service, [ana, bo], table_id, has_bot)
    result = ana.do("leaveTable", tableId=table_id)["result"]
    assert result["text"] == "Nobody wins. Ana resigned. Bo was away for too long."
    changes = changes_at(ana, table_id)
    assert changes[1]["delta"] < 0 == changes[0]["delta"]


async def test_a_stand_in_waits_out_the_clock_for_a_player_who_may_come_back(guest, service):
    ana, bo = guest(), guest()
    table_id = seat_all([ana, bo], **SLOW)
    table = await stay_away(service, [ana, bo], table_id, lambda t: has_bot(t) and t["toAct"] == 1)
    assert table["turnDeadline"] > table["serverTime"]
    seats = ana.table(table_id, "seats { standInMoves standInMovesLeft }")["seats"]
    assert [seat["standInMoves"] for seat in seats] == [0, 2]
    assert [seat["standInMovesLeft"] for seat in seats] == [4, 2]
    bo.do("reclaimSeat", tableId=table_id)
    assert ana.do("resign", tableId=table_id)["result"]["winners"] == [1]


async def test_a_stand_in_makes_four_moves_at_most_though_the_seat_is_reclaimed(guest, service):
    ana, bo = guest("Ana"), guest("Bo")
    table_id = seat_all([ana, bo], **SLOW)
    while (
        table := await stay_away(service, [ana, bo], table_id, lambda t: has_bot(t) or t["result"])
    )["result"] is None:
        bo.do("reclaimSeat", tableId=table_id)
    assert table["result"]["text"] == "Ana wins. Bo was away for too long."
    events = ana.events(table_id, "__typename seat ... on MovePlayedEvent { byBot }")
    assert sum(event.get("byBot", False) for event in events) == 4
    assert json.loads(ana.query(EXPORT, id=table_id)["json"])["seats"][1]["wasAway"]
    assert {"__typename": "SeatForfeitedEvent", "seat": 1} in events


async def test_among_more_seats_the_stand_in_then_keeps_the_seat(guest, service):
    players = [guest(), guest(), guest()]
    table_id = seat_all(players, **SLOW)
    table = await stay_away(service, players, table_id, lambda t: t["seats"][1]["forfeited"])
    assert (table["status"], table["seats"][1]["botReason"]) == ("PLAYING", "RESIGNED")
    assert players[1].refusal("reclaimSeat", tableId=table_id)["code"] == "NOT_ALLOWED"
