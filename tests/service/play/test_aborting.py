from functools import partial

import pytest

from tests.support.backstage import HOUR, all_at_once, rewind, run_out_clock
from tests.support.client import play, seat_all
from tests.support.rest import Rest


def can_abort(table_id, *players):
    return [player.table(table_id, "canAbort")["canAbort"] for player in players]


def in_turn_order(players, **given):
    """Starts a game, and gives its id and its players with the first to act first."""
    table_id = seat_all(players, **given)
    first = players[0].table(table_id)["toAct"]
    return table_id, *players[first:], *players[:first]


def test_an_aborted_rated_game_has_no_result_and_changes_no_rating(guest, spectator):
    ana, bo = guest("Ana"), guest("Bo")
    table_id = seat_all([ana, bo], rated=True)
    play([ana, bo], table_id, moves=1)
    assert can_abort(table_id, ana, bo, spectator) == [True, True, False]
    assert guest().refusal("abortGame", tableId=table_id)["code"] == "NOT_ALLOWED"
    for _ in range(2):
        table = Rest(bo).post(f"/tables/{table_id}/abort")
    assert (table["status"], table["abandonReason"]) == ("ABANDONED", "CANCELLED")
    assert (table["abortedBy"], table["result"], table["seed"]) == (1, None, None)
    assert ana.events(table_id)[-1]["text"] == "Bo called the game off before everyone had a turn."
    assert Rest(ana).get(f"/players/{ana.id}")["ratings"] == []
    assert ana.refusal("cancelTable", tableId=table_id)["code"] == "WRONG_STATUS"


@pytest.mark.parametrize("game", ["KUMBHA", "CALABAZA"])
def test_it_is_too_late_once_everyone_has_moved(guest, game):
    players, moved = [guest(), guest(), guest()], set()
    table_id = seat_all(players, game)
    while len(moved) < 3:
        assert can_abort(table_id, *players) == [True] * 3
        moved.add(players[0].table(table_id)["toAct"])
        play(players, table_id, moves=1)
    assert can_abort(table_id, *players) == [False] * 3
    assert players[0].refusal("abortGame", tableId=table_id)["code"] == "NOT_ALLOWED"


def test_whoever_resigns_is_not_waited_for(guest):
    players = [guest(), guest(), guest()]
    table_id, first, second, third = in_turn_order(players, botDelayMs=60_000)
    third.do("resign", tableId=table_id)
    assert can_abort(table_id, first, second, third) == [True, True, False]
    for player in (first, second):
        while (table := player.table(table_id))["isMyTurn"]:
            player.move(table)
    assert can_abort(table_id, first, second) == [False, False]


async def test_a_no_show_cannot_abort_and_the_other_may_until_they_play_on(guest, service):
    players = [guest(), guest()]
    table_id, absent, present = in_turn_order(players, turnSeconds=HOUR, fillWith="RANDOM")
    await run_out_clock(service, present, table_id)
    seen = set()
    while True:
        table = present.wait_for(table_id, lambda t: not t["seats"][t["toAct"]]["bot"])
        if not table["isMyTurn"]:
            await run_out_clock(service, present, table_id)
            continue
        moves = present.events(table_id, "... on MovePlayedEvent { byBot }")
        by_bot = moves.count({"byBot": True})
        if {"byBot": False} in moves:
            assert can_abort(table_id, absent, present) == [False, by_bot < 4]
            seen.add(by_bot < 4)
        if by_bot >= 4:
            break
        present.move(table)
    assert seen == {True, False}


async def test_a_habit_earns_a_cool_down_except_against_a_no_show_or_bots(guest, service):
    ana = guest()
    for _ in range(3):
        table_id = seat_all([ana, guest()])
        all_at_once([partial(ana.do, "abortGame", tableId=table_id)] * 2)
    players = [ana, guest()]
    table_id = seat_all(players)
    while ana.table(table_id)["isMyTurn"]:
        play(players, table_id, moves=1)
    problem = Rest(ana).problem("POST", f"/tables/{table_id}/abort")
    assert problem["code"] == "LIMIT_REACHED"
    assert HOUR / 2 < problem["retryAfterSeconds"] <= HOUR

    await rewind(service, table_id, 60)
    assert ana.do("abortGame", tableId=table_id)["status"] == "ABANDONED"
    assert ana.do("abortGame", tableId=ana.create(bots=["RANDOM"])["id"])["status"] == "ABANDONED"
    assert len(await service.aborts.export(ana.id)) == 3
