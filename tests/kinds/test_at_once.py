"""Simultaneous choices, at a real server."""

from functools import partial

from tests.support.backstage import HOUR, all_at_once, rewind
from tests.support.client import seat_all

TURN = "moveCount toAct isMyTurn turnDeadline myChoice { notation } deciding { seat deadline }"


def bid(client, table_id, card, number=1):
    return client.do("playMove", tableId=table_id, move=f"bid:{card}", moveNumber=number)


def deciding(client, table_id):
    return {each["seat"]: each["deadline"] for each in client.table(table_id, TURN)["deciding"]}


def moves_of(client, table_id):
    events = client.events(table_id, "seat ... on MovePlayedEvent { byBot move { notation } }")
    return [(e["seat"], e["move"]["notation"], e["byBot"]) for e in events if "move" in e]


def test_seats_choose_in_any_order_under_one_move_number(players, spectator):
    ana, bo, cy = players
    table_id = seat_all(players, "BIDS")
    assert [each.table(table_id)["toAct"] for each in (*players, spectator)] == [0, 1, 2, 0]

    assert not bid(cy, table_id, 10)["isMyTurn"]
    assert bid(ana, table_id, 2)["legalMoves"] == []
    assert list(deciding(spectator, table_id)) == [1]
    chosen = [each.table(table_id, TURN)["myChoice"] for each in (*players, spectator)]
    assert chosen == [{"notation": "bid:2"}, None, {"notation": "bid:10"}, None]
    assert moves_of(bo, table_id) == []
    assert bo.on(language="es").events(table_id)[-1]["text"] == "Ana ya ha elegido."

    assert bid(bo, table_id, 1)["moveCount"] == 3
    assert [move for _, move, _ in moves_of(bo, table_id)] == ["bid:2", "bid:1", "bid:10"]
    assert ana.table(table_id, TURN)["myChoice"] is None


def test_moves_that_race_and_are_sent_twice_all_succeed_once(players):
    table_id = seat_all(players, "BIDS")
    for turn, card in enumerate((1, 2, 3, 5, 10)):
        all_at_once([partial(bid, each, table_id, card, 3 * turn + 1) for each in players * 2])
    assert [seat for seat, _, _ in moves_of(players[0], table_id)] == [0, 1, 2] * 5
    assert players[0].table(table_id)["status"] == "FINISHED"


def test_a_choice_can_be_repeated_but_not_changed(players):
    ana, bo, cy = players
    table_id = seat_all(players, "BIDS")
    attempt = partial(bo.refusal, "playMove", tableId=table_id)
    version = bid(bo, table_id, 5)["version"]
    assert bid(bo, table_id, 5)["version"] == version
    assert attempt(move="bid:3", moveNumber=1)["message"].startswith("You have already chosen.")
    bid(ana, table_id, 3)
    version = bid(cy, table_id, 1)["version"]
    assert bid(bo, table_id, 5)["version"] == version
    # Neither another seat's move nor the number that its own was given makes a repeat.
    assert attempt(move="bid:3", moveNumber=1)["code"] == "STALE_MOVE"
    assert attempt(move="bid:5", moveNumber=2)["code"] == "STALE_MOVE"
    assert attempt(move="bid:5", moveNumber=4)["code"] == "ILLEGAL_MOVE"


def test_bots_choose_without_waiting_for_a_person(guest):
    ana = guest()
    table_id = ana.create("BIDS", 3, bots=["EASY", "RANDOM"])["id"]
    ana.wait_for(table_id, lambda _: list(deciding(ana, table_id)) == [0])
    assert bid(ana, table_id, 1)["moveCount"] == 3


async def test_only_the_seats_that_are_late_miss_the_turn(players, service):
    ana, bo, _ = players
    table_id = seat_all(players, "BIDS", turnSeconds=HOUR)
    before = deciding(ana, table_id)
    bid(bo, table_id, 10)
    assert deciding(ana, table_id) == {0: before[0], 2: before[2]}
    await rewind(service, table_id, HOUR + 60)
    table = ana.wait_for(table_id, lambda table: table["moveCount"] == 3)
    assert [seat["missedTurns"] for seat in table["seats"]] == [1, 0, 1]
    assert [by_bot for _, _, by_bot in moves_of(ana, table_id)] == [True, False, True]


async def test_a_seat_that_is_reclaimed_gets_a_clock_of_its_own(players, service):
    ana, bo, cy = players
    table_id = seat_all(players, "BIDS", turnSeconds=HOUR, botDelayMs=60_000)
    for number, card in ((1, 1), (4, 2)):
        bid(bo, table_id, card, number)
        bid(cy, table_id, card, number)
        await rewind(service, table_id, HOUR + 60)
        table = ana.wait_for(table_id, lambda table, n=number: table["moveCount"] > n)
    assert table["seats"][0]["bot"]
    before = deciding(bo, table_id)
    assert before[0] is None
    ana.do("reclaimSeat", tableId=table_id)
    after = deciding(bo, table_id)
    assert after[0] > after[1] == after[2] == before[1]


def test_practice_goes_back_to_the_start_of_a_turn(guest):
    ana = guest()
    table_id = ana.create("BIDS", 3, bots=["RANDOM", "RANDOM"])["id"]
    bid(ana, table_id, 1)
    ana.wait_for(table_id, lambda table: table["moveCount"] == 3)
    bid(ana, table_id, 2, 4)
    ana.wait_for(table_id, lambda table: table["moveCount"] == 6)
    again = ana.do("practiceFrom", tableId=table_id, afterMove=5)
    assert (again["moveCount"], again["isMyTurn"]) == (3, True)


async def test_each_seat_has_a_bank_of_its_own(players, service):
    ana, bo, cy = players
    table_id = seat_all(players, "BIDS", timeBank={"seconds": HOUR}, fillWith="RANDOM")
    bid(ana, table_id, 1)
    await rewind(service, table_id, HOUR + 60)
    table = bo.wait_for(table_id, lambda table: table["moveCount"] == 3)
    assert [seat["forfeited"] for seat in table["seats"]] == [False, True, True]
    ana_left, *others = (each["secondsLeft"] for each in banks(cy, table_id))
    assert (ana_left > HOUR - 60, others) == (True, [0, 0])


def banks(client, table_id):
    return client.table(table_id, "timeBank { seats { secondsLeft } }")["timeBank"]["seats"]
