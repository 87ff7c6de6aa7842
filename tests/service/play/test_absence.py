from tests.support.backstage import HOUR, run_out_clock
from tests.support.client import play, seat_all


def ranks(table):
    return {standing["seat"]: standing["rank"] for standing in table["result"]["standings"]}


async def test_a_bot_moves_for_a_late_player_and_after_two_in_a_row_keeps_the_seat(guest, service):
    ana = guest("Ana")
    table = ana.create("CALABAZA", 1, turnSeconds=HOUR, botDelayMs=60_000, seed="clock")
    assert table["turnDeadline"] > table["serverTime"]

    table = await run_out_clock(service, ana, table["id"])
    assert (table["seats"][0]["missedTurns"], table["isMyTurn"]) == (1, True)
    assert ana.move(table)["seats"][0]["missedTurns"] == 0

    await run_out_clock(service, ana, table["id"])
    table = await run_out_clock(service, ana, table["id"])
    assert (table["seats"][0]["bot"], table["seats"][0]["botReason"]) == ("HARD", "TIMED_OUT")
    assert (table["turnDeadline"], table["legalMoves"]) == (None, [])
    late = ana.refusal("playMove", tableId=table["id"], move="draw", moveNumber=5)
    assert (late["code"], "Reclaim" in late["message"]) == ("NOT_YOUR_TURN", True)

    for _ in range(2):
        table = ana.do("reclaimSeat", tableId=table["id"])
    assert (table["seats"][0]["bot"], table["seats"][0]["missedTurns"]) == (None, 0)
    assert table["turnDeadline"] > table["serverTime"]
    ana.move(table)
    events = ana.events(table["id"], "... on MovePlayedEvent { byBot } version")
    assert [e["byBot"] for e in events if "byBot" in e] == [True, False, True, True, False]


async def test_a_bots_move_for_a_late_player_is_not_their_own_repeat(guest, service):
    ana = guest()
    table = ana.create("CALABAZA", 1, turnSeconds=HOUR)
    await run_out_clock(service, ana, table["id"])
    error = ana.refusal("playMove", tableId=table["id"], move="draw", moveNumber=1)
    assert error["code"] == "STALE_MOVE"


def test_resigning_ends_a_two_seat_game(guest):
    ana, bo = guest("Ana"), guest("Bo")
    table_id = seat_all([ana, bo])
    for _ in range(2):
        table = ana.do("resign", tableId=table_id)
    assert (table["result"]["reason"], table["result"]["winners"]) == ("RESIGNATION", [1])
    assert (ranks(table), table["result"]["text"]) == ({0: 2, 1: 1}, "Bo wins. Ana resigned.")
    assert bo.refusal("resign", tableId=table_id)["code"] == "WRONG_STATUS"


def test_resigning_loses_a_solo_game(guest):
    ana = guest()
    result = ana.do("resign", tableId=ana.create("CALABAZA", 1)["id"])["result"]
    assert (result["reason"], result["winners"]) == ("RESIGNATION", [])


def test_among_more_seats_a_bot_plays_on_and_the_earliest_to_give_up_ranks_last(guest):
    players = [guest(), guest(), guest()]
    table_id = seat_all(players, fillWith="MEDIUM")
    players[2].do("resign", tableId=table_id)
    left = players[1].do("leaveTable", tableId=table_id)
    assert [seat["botReason"] for seat in left["seats"]] == [None, "LEFT", "RESIGNED"]
    assert (left["status"], left["mySeat"], left["inviteCode"]) == ("PLAYING", None, None)
    assert players[2].refusal("reclaimSeat", tableId=table_id)["code"] == "NOT_ALLOWED"
    assert players[1].refusal("reclaimSeat", tableId=table_id)["code"] == "NOT_ALLOWED"

    table = play(players, table_id)
    assert (ranks(table), table["result"]["winners"]) == ({0: 1, 1: 2, 2: 3}, [0])


def test_a_game_that_everyone_has_left_is_lost_by_all_and_most_by_the_first(guest, spectator):
    players = [guest(), guest()]
    table_id = seat_all(players, botDelayMs=60_000)
    for player in players * 2:
        player.do("leaveTable", tableId=table_id)
    table = spectator.table(table_id)
    assert (table["result"]["winners"], ranks(table)) == ([], {1: 1, 0: 2})
    assert guest().refusal("leaveTable", tableId=table_id)["code"] == "NOT_ALLOWED"


def test_repeats_still_succeed_after_leaving_a_private_table_but_joining_again_does_not(guest):
    players = [guest(), guest(), guest()]
    given = {"visibility": "PRIVATE", "requestId": "r", "seed": "s", "botDelayMs": 60_000}
    table_id = seat_all(players, **given)
    code = players[0].table(table_id)["inviteCode"]
    while not (table := players[0].table(table_id))["isMyTurn"]:
        play(players, table_id, moves=1)
    players[0].move(table)
    players[0].do("resign", tableId=table_id)
    players[0].do("leaveTable", tableId=table_id)

    assert players[0].create(seats=3, **given) is None
    assert players[0].move(table) is None
    assert players[0].do("resign", tableId=table_id) is None
    assert players[0].refusal("joinTable", inviteCode=code)["code"] == "NOT_ALLOWED"
