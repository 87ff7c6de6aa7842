"""Partners, shared fates and seats that are out, through a real server."""

import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from types import SimpleNamespace

import pytest

from service.model.players.player import Person
from service.model.tables.seat import Invitee
from service.model.tables.setup import Setup
from service.model.webhooks import WebhookType
from service.tables.draft import Draft
from service.tables.matchmaking import parties
from service.tables.seating import creation
from service.tables.webhooks.news import news_of
from tests.support.client import play, seat_all
from tests.support.drafts import catalogue
from tests.support.processes import Node
from tests.support.redis_server import RedisServer

STANDINGS = "result { standings { seat team rank verdict payoff ratingChange { delta } } }"
TOTALS = """{ myStatistics { game played won meanPayoff againstPeople { played }
    cooperative { played } endings { ending played } } }"""
_clocks = count(1000)


@pytest.fixture(scope="module")
def node():
    program = [sys.executable, "-m", "tests.kinds.serve"]
    settings = {"rate_limits": "off", "quick_match_wait_seconds": 600}
    with RedisServer() as redis, Node(redis.url, program=program, **settings) as running:
        yield running


@pytest.fixture
def match():
    """A kind of match for which no other test asks."""
    return {"game": "PARTNERS", "seats": 4, "turnSeconds": next(_clocks)}


def rated_standings(client, table_id):
    client.wait_for(table_id, lambda table: table["result"]["standings"][0]["ratingChange"])
    standings = client.table(table_id, STANDINGS)["result"]["standings"]
    return sorted(standings, key=lambda standing: standing["seat"])


def totals(client, game):
    return next(each for each in client.query(TOTALS) if each["game"] == game)


def teams_at(client, table_id):
    seats = client.table(table_id, "seats { player { id } awaited { id } }")["seats"]
    named = [(seat["player"] or seat["awaited"] or {}).get("id") for seat in seats]
    return {frozenset(named[0::2]), frozenset(named[1::2])}


def team(*clients):
    return frozenset(client and client.id for client in clients)


def test_partners_win_and_are_rated_together(guest):
    players = [guest() for _ in range(4)]
    table_id = seat_all(players, "PARTNERS", rated=True)
    winners = play(players, table_id)["result"]["winners"]
    standings = rated_standings(players[0], table_id)
    assert winners in ([0, 2], [1, 3])
    for one, other in (standings[0::2], standings[1::2]):
        assert one | {"seat": 0} == other | {"seat": 0}
        assert (one["ratingChange"]["delta"] > 0) == (one["seat"] in winners)
    assert totals(players[winners[1]], "PARTNERS")["meanPayoff"] == 1


def test_a_partners_resignation_never_profits_the_other(guest):
    players = [guest() for _ in range(4)]
    table_id = seat_all(players, "PARTNERS", rated=True)
    play(players, table_id, moves=9)
    players[0].do("resign", tableId=table_id)
    resigned, _, partner, _ = rated_standings(players[0], table_id)
    assert partner["verdict"] == "LOST"
    assert partner["ratingChange"] == resigned["ratingChange"]
    assert partner["ratingChange"]["delta"] < 0


def test_two_friends_choose_to_be_partners_against_bots(guest):
    ana, bo = guest(), guest()
    table_id = ana.create("PARTNERS", 4, bots=["EASY", "EASY"])["id"]
    assert ana.table(table_id, "teams seatOrder") == {
        "teams": [[0, 2], [1, 3]],
        "seatOrder": "CHOICE",
    }
    bo.do("joinTable", tableId=table_id, seat=2)
    play([ana, bo], table_id)
    assert totals(ana, "PARTNERS")["againstPeople"] == {"played": 0}
    for player in (ana, bo):
        again = player.do("rematch", tableId=table_id)
    assert (again["mySeat"], teams_at(ana, again["id"])) == (1, {team(ana, bo), team(None)})


def test_pairs_who_all_ask_at_once_meet_as_pairs(guest, match):
    ana, bo, cy, di = (guest() for _ in range(4))

    def ask(player, partner):
        return player.do("quickMatch", **match, partnerIds=[partner.id], rated=True)["id"]

    with ThreadPoolExecutor(4) as pool:
        (table_id,) = set(pool.map(ask, (ana, bo, cy, di), (bo, ana, di, cy)))
    assert ana.table(table_id)["status"] == "PLAYING"
    assert teams_at(ana, table_id) == {team(ana, bo), team(cy, di)}


def test_a_partners_seat_is_kept_while_strangers_fill_the_others(guest, match):
    first, ana, bo, last, late = (guest() for _ in range(5))
    table_id = first.do("quickMatch", **match)["id"]
    for _ in range(2):
        assert ana.do("quickMatch", **match, partnerIds=[bo.id])["id"] == table_id
    assert ana.events(table_id)[-1]["text"].endswith("is kept for a partner.")
    assert last.do("quickMatch", **match)["id"] == table_id
    assert late.do("quickMatch", **match)["id"] != table_id
    assert bo.query("{ myTables { tables { id isInvited } } }")["tables"] == [
        {"id": table_id, "isInvited": True}
    ]
    assert ana.table(table_id, "fillAfterSeconds")["fillAfterSeconds"] > 600
    assert bo.do("joinTable", tableId=table_id)["status"] == "PLAYING"
    assert teams_at(ana, table_id) == {team(ana, bo), team(first, last)}


def test_a_partners_invitation_names_who_asked_for_them():
    host, ana, bo = (Person(name, name) for name in ("host", "ana", "bo"))
    game = catalogue()["partners"]
    empty = creation.empty_table(
        "t", game, Setup(4), game.rules.options_type(), seed=None, invite_code="", now=0
    )
    before = creation.first_draft(empty, host).table
    parties.seat_party(draft := Draft(before, 0), ana, [Invitee(bo, is_silent=False)], 15)
    (news,) = news_of(before, draft, SimpleNamespace(webhook_types={WebhookType.INVITED}))
    assert (news.player_id, news.details) == ("bo", {"hostId": "host", "inviterId": "ana"})


def test_leaving_the_queue_frees_the_partners_seat(guest, match):
    stranger, ana, bo = guest(), guest(), guest()
    table_id = stranger.do("quickMatch", **match)["id"]
    ana.do("quickMatch", **match, partnerIds=[bo.id])
    ana.do("leaveTable", tableId=table_id, onlyIfWaiting=True)
    assert teams_at(ana, table_id) == {team(stranger, None), team(None)}


def test_a_pair_does_not_meet_someone_whom_either_has_blocked(guest, match):
    stranger, ana, bo = guest(), guest(), guest()
    assert bo.mutate("blockPlayer", "", playerId=stranger.id)["error"] is None
    table_id = stranger.do("quickMatch", **match)["id"]
    assert ana.do("quickMatch", **match, partnerIds=[bo.id])["id"] != table_id


def test_a_party_that_cannot_queue_is_told_why(guest, match):
    ana, bo = guest(), guest()
    for given, field in (
        ({"partnerIds": [bo.id, guest().id]}, "partnerIds"),
        ({"partnerIds": [bo.id], "game": "STRAWS"}, "partnerIds"),
        ({"partnerIds": ["nobody"]}, "partnerIds"),
        ({"partnerIds": [bo.id], "rated": True, "waitForCloseRating": True}, "waitForCloseRating"),
        ({"game": "LANTERNS", "seats": 2, "rated": True}, "rated"),
    ):
        assert ana.refusal("quickMatch", **match | given)["field"] == field
    assert bo.query("{ myTables { tables { id } } }")["tables"] == []


def test_a_shared_game_counts_by_its_payoff_and_ending(guest):
    players = [guest(), guest()]
    table_id = play(players, seat_all(players, "LANTERNS", seed="1"))["id"]
    result = players[0].table(table_id, "result { ending standings { payoff } }")["result"]
    counted = totals(players[1], "LANTERNS")
    assert (counted["cooperative"], counted["againstPeople"]) == ({"played": 1}, {"played": 0})
    assert counted["endings"] == [{"ending": result["ending"], "played": 1}]
    assert counted["meanPayoff"] == pytest.approx(result["standings"][0]["payoff"])


def test_a_player_who_is_out_leaves_and_is_rated_by_their_place(guest):
    players = [guest() for _ in range(4)]
    table_id, out = seat_all(players, "STRAWS", rated=True), []
    while len(out) < 2:
        play(players, table_id, moves=1)
        seats = players[0].table(table_id, "seats { isOut }")["seats"]
        out += [index for index, seat in enumerate(seats) if seat["isOut"] and index not in out]
    leaver = players[out[1]]
    assert leaver.refusal("resign", tableId=table_id)["code"] == "NOT_ALLOWED"
    leaver.do("leaveTable", tableId=table_id)
    seat = leaver.table(table_id)["seats"][out[1]]
    assert (seat["bot"], seat["forfeited"]) == (None, False)
    play(players, table_id)
    last, third = (rated_standings(leaver, table_id)[each] for each in out)
    assert (last["rank"], third["rank"]) == (4, 3)
    assert last["ratingChange"]["delta"] < third["ratingChange"]["delta"]
    assert totals(leaver, "STRAWS")["played"] == 1


def test_a_rated_quick_match_has_a_clock(guest):
    ana = guest()
    table_id = ana.do("quickMatch", game="STRAWS", seats=3, rated=True)["id"]
    assert ana.table(table_id, "turnSeconds") == {"turnSeconds": 120}
