"""Seats by arrival, by choice and at random, and their rotation at a rematch."""

from collections import Counter
from itertools import permutations

import pytest
from msgspec.structs import replace

from ai.levels import Level
from service.model.players.player import Person
from service.model.tables.seat import Seat
from service.model.tables.setup import SeatOrder, Setup
from service.tables.operator.pairing import paired_draft
from service.tables.seating.seat_order import rotated
from tests.service.results.test_finishing import ending_in
from tests.support.client import seat_all
from tests.support.drafts import started
from tests.support.rest import Rest


def names(table):
    return [seat["player"]["name"] if seat["player"] else seat["bot"] for seat in table["seats"]]


def test_at_random_every_arrangement_of_people_and_bots_is_about_as_likely():
    setup = Setup(3, (Level.EASY,), seat_order=SeatOrder.RANDOM)
    empty = replace(started(people=3).table, setup=setup, seats=(Seat(),) * 3)
    people = [Person("Ana", "Ana"), Person("Bo", "Bo")]
    tables = (paired_draft(replace(empty, id=str(number)), people).table for number in range(600))
    seen = Counter(tuple(seat.present_id for seat in table.seats) for table in tables)
    assert seen.keys() == set(permutations(("Ana", "Bo", None)))
    assert all(70 < count < 130 for count in seen.values())


def test_coming_back_is_no_second_draw(guest):
    table_id, bo = guest().create(seats=5, seatOrder="RANDOM")["id"], guest()
    seats = set()
    for _ in range(6):
        seats.add(bo.do("joinTable", tableId=table_id)["mySeat"])
        bo.do("leaveTable", tableId=table_id)
    assert len(seats) == 1


def test_quick_match_seats_at_random(guest):
    ana = guest()
    table = ana.do("quickMatch", game="KUMBHA", seats=2, turnSeconds=2301)
    assert ana.table(table["id"], "seatOrder") == {"seatOrder": "RANDOM"}


def test_players_choose_seats_and_a_bot_makes_room(guest):
    ana, bo, cy = guest("Ana"), guest("Bo"), guest("Cy")
    table_id = ana.create(seats=4, bots=["EASY"], seatOrder="CHOICE")["id"]
    with ana.follow(table_id) as updates:
        ana.do("chooseSeat", tableId=table_id, seat=2, requestId="first")
        updates.until(lambda update: update["table"]["seats"][2]["online"])
        assert [seat["online"] for seat in bo.table(table_id)["seats"]].count(True) == 1
    assert ana.events(table_id)[-1]["text"] == "Ana moved to seat 3."
    Rest(ana).post(f"/tables/{table_id}/choose-seat", {"seat": 1})
    assert ana.do("chooseSeat", tableId=table_id, seat=2, requestId="first")["mySeat"] == 1

    assert Rest(bo).post(f"/tables/{table_id}/join", {"seat": 2})["mySeat"] == 2
    table = cy.do("joinTable", tableId=table_id, seat=3)
    assert (table["status"], names(table)) == ("PLAYING", ["EASY", "Ana", "Bo", "Cy"])
    assert ana.refusal("chooseSeat", tableId=table_id, seat=0)["code"] == "WRONG_STATUS"


@pytest.mark.parametrize(
    ("order", "seat", "code"),
    [
        (None, 3, "NOT_ALLOWED"),
        ("CHOICE", 0, "TABLE_FULL"),
        ("CHOICE", 1, "TABLE_FULL"),
        ("CHOICE", 4, "INVALID_INPUT"),
        ("CHOICE", -1, "INVALID_INPUT"),
    ],
)
def test_a_seat_that_cannot_be_had_is_refused_and_nothing_changes(guest, order, seat, code):
    ana, bo = guest(), guest()
    table_id = ana.create(seats=4, seatOrder=order)["id"]
    before = ana.do("invitePlayers", tableId=table_id, playerIds=[guest().id])
    error = bo.refusal("joinTable", tableId=table_id, seat=seat)
    assert (error["code"], error["field"]) == (code, "seat")
    assert bo.refusal("chooseSeat", tableId=table_id, seat=3)["code"] == "NOT_ALLOWED"
    assert ana.table(table_id)["version"] == before["version"]


def test_a_rematch_rotates_people_and_bots(guest):
    ana, bo = guest("Ana"), guest("Bo")
    table_id, orders = seat_all([ana, bo], bots=["EASY"]), []
    for _ in range(3):
        for player in (ana, bo):
            player.do("resign", tableId=table_id)
        ana.wait_for(table_id, lambda table: table["status"] == "FINISHED")
        bo.do("rematch", tableId=table_id)
        table = ana.do("rematch", tableId=table_id)
        table_id = table["id"]
        orders.append(names(table))
    assert orders == [["Bo", "EASY", "Ana"], ["EASY", "Ana", "Bo"], ["Ana", "Bo", "EASY"]]


@pytest.mark.parametrize(
    ("teams", "order"),
    [
        (((0, 2), (1, 3)), "Bo Cy Di Ana"),
        (((0, 1), (2, 3)), "Cy Di Ana Bo"),
        (((0,), (1, 2, 3)), "Bo Cy Di Ana"),
    ],
)
def test_rotation_keeps_partners_together_where_the_teams_are_alike(teams, order):
    table = started(ending_in((0,), (0,) * 4, teams), 4).table
    assert [seat.present_id for seat in rotated(table)] == order.split()
