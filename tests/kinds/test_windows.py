"""Reaction windows, at a real server."""

from datetime import datetime, timedelta
from itertools import count

import pytest

from sobremesa import Dealer, seed_from_text
from tests.kinds.raids import Options, Raids
from tests.support.backstage import HOUR, rewind
from tests.support.client import seat_all

WINDOW = """
    version moveCount toAct isMyTurn turnDeadline myChoice { notation } deciding { seat deadline }
    reactionWindow { seconds closesAt defaultMove { notation } } seats { missedTurns }
"""


def seed_with(shields):
    for seed in map("secret seed {}".format, count()):
        dealer = Dealer(seed_from_text(seed))
        if Raids().start(len(shields), Options(), dealer).state.shields == shields:
            return seed
    raise AssertionError


def open_window(players, shields, window_ms=60_000, **given):
    seed = seed_with(shields)
    table_id = seat_all(players, "RAIDS", seed=seed, raids={"windowMs": window_ms}, **given)
    players[0].do("playMove", tableId=table_id, move="raid:3", moveNumber=1)
    return table_id


def answer(client, table_id, move):
    return client.do("playMove", tableId=table_id, move=move, moveNumber=2)


async def test_a_window_runs_to_its_end_and_shows_no_answer(players, spectator, service):
    ana, bo, cy = players
    table_id = open_window(players, (0, 0, 1))
    before = [each.table(table_id, WINDOW) for each in (ana, spectator)]
    window = before[0]["reactionWindow"]
    assert (window["seconds"], window["defaultMove"]["notation"]) == (60, "pass")
    assert before[0]["deciding"] == [{"seat": s, "deadline": window["closesAt"]} for s in (1, 2)]

    with ana.follow(table_id, table=WINDOW) as others, cy.follow(table_id, table=WINDOW) as own:
        others.next()
        own.next()
        answer(bo, table_id, "pass")
        answer(cy, table_id, "block")
        answer(cy, table_id, "block")
        assert own.until(lambda update: update["table"]["myChoice"])["events"] == []
        assert [each.table(table_id, WINDOW) for each in (ana, spectator)] == before
        await rewind(service, table_id, HOUR)
        others.until(lambda update: update["table"]["moveCount"] == 3)
    texts = [event["text"] for event in ana.events(table_id)]
    assert texts[-3:] == ["Bo played “answer”.", "Cy played “answer”.", "Cy: Blocked."]


async def test_silence_plays_the_default_and_is_no_missed_turn(players, service):
    table_id = open_window(players, (0, 1, 1), turnSeconds=HOUR)
    await rewind(service, table_id, 120)
    table = players[0].wait_for(table_id, lambda table: table["moveCount"] == 3)
    assert [seat["missedTurns"] for seat in table["seats"]] == [0, 0, 0]
    state = players[0].table(table_id, "state { ... on RaidsState { points } }")["state"]
    assert state["points"] == [3, 0, 0]


def test_a_seat_without_the_card_is_asked_but_may_only_pass(players):
    table_id = open_window(players, (0, 0, 1))
    assert players[1].table(table_id)["legalMoves"] == [{"notation": "pass"}]
    attempt = {"tableId": table_id, "move": "block", "moveNumber": 2}
    assert players[1].refusal("playMove", **attempt)["code"] == "ILLEGAL_MOVE"
    assert players[0].refusal("playMove", **attempt)["code"] == "NOT_YOUR_TURN"


@pytest.mark.parametrize("shields", [(0, 0), (0, 2)])
def test_a_bot_does_not_shorten_a_window(guest, shields):
    ana = guest()
    table_id = open_window([ana], shields, 400, bots=["EASY"])
    ana.wait_for(table_id, lambda table: table["moveCount"] >= 2)
    events = ana.events(table_id, "moveNumber at")
    opened, closed = (next(e["at"] for e in events if e["moveNumber"] == n) for n in (1, 2))
    assert datetime.fromisoformat(closed) - datetime.fromisoformat(opened) >= timedelta(seconds=0.4)


def test_a_set_position_goes_through_a_window(players):
    given = {"seed": seed_with((0, 0, 1)), "moves": ["raid:3", "pass", "block", "raid:1"]}
    table_id = seat_all(players, "RAIDS", raids={"windowMs": 60_000}, **given)
    table = players[0].table(table_id, "moveCount presetMoveCount deciding { seat }")
    assert table == {"moveCount": 4, "presetMoveCount": 4, "deciding": [{"seat": 2}, {"seat": 0}]}
    assert "Cy: Blocked." in [event["text"] for event in players[0].events(table_id)]

    given["moves"] = ["raid:3", "pass", "raid:1"]
    refusal = players[0].refusal("createTable", game="RAIDS", seats=3, **given)
    assert (refusal["field"], "ove 3" in refusal["message"]) == ("moves", True)
