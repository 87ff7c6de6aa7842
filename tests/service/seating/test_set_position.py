"""Tables that open with moves already played."""

import pytest

from tests.service.coach.test_game_review import review_of
from tests.support.rest import Rest

SEED = "a puzzle"


def played(guest, game, count):
    """A table of two after so many moves, its players, and those moves."""
    players = guest(), guest()
    table_id = players[0].create(game, seed=SEED)["id"]
    table, moves = players[1].do("joinTable", tableId=table_id), []
    while len(moves) < count and table["status"] == "PLAYING":
        mover = players[table["toAct"]]
        seen = mover.table(table_id)
        moves.append(seen["legalMoves"][0]["notation"])
        table = mover.move(seen)
    return table_id, players, moves


@pytest.mark.parametrize("game", ["KUMBHA", "CALABAZA"])
def test_the_position_is_that_of_the_same_moves_played_by_hand(guest, game):
    original, (ana, bo), moves = played(guest, game, 7)
    waiting = ana.create(game, seed=SEED, moves=moves)
    assert (waiting["status"], waiting["moveCount"]) == ("WAITING", 0)
    bo.do("joinTable", tableId=waiting["id"])
    for player in (Rest(ana), Rest(bo)):
        by_hand, preset = (player.get(f"/tables/{each}") for each in (original, waiting["id"]))
        assert preset["state"] == by_hand["state"]
        assert (preset["moveCount"], preset["presetMoveCount"]) == (7, 7)


def test_bots_play_on_and_neither_statistics_nor_a_rematch_keep_the_position(guest):
    _, _, moves = played(guest, "KUMBHA", 5)
    ana = guest()
    body = {"game": "KUMBHA", "seats": 2, "bots": ["EASY"], "botDelayMs": 0}
    table_id = Rest(ana).post("/tables", body | {"seed": SEED, "moves": moves})["id"]
    ana.move(ana.wait_for(table_id, lambda table: table["isMyTurn"]))
    ana.wait_for(table_id, lambda table: table["moveCount"] > 6)
    ana.do("resign", tableId=table_id)
    ana.wait_for(table_id, lambda table: table["status"] == "FINISHED")
    assert not any(each["played"] for each in ana.query("{ myStatistics { played } }"))
    rematch = ana.do("rematch", tableId=table_id)
    assert ana.table(rematch["id"], "presetMoveCount") == {"presetMoveCount": 0}


def test_a_position_that_cannot_be_is_refused_at_once_with_the_move_at_fault(guest):
    _, (ana, _), whole = played(guest, "KUMBHA", 1000)
    before = Rest(ana).get("/me/tables")
    for given, words in [
        ({"moves": whole[:1], "seed": None}, "takes a seed"),
        ({"moves": [*whole[:2], "fly"]}, "Move 3, “fly”, cannot be played. "),
        ({"moves": whole[-1:]}, "Move 1, "),
        ({"moves": whole}, f"Move {len(whole)} ends the game"),
        ({"moves": ["a"] * 1001}, "at most 1000"),
    ]:
        error = ana.refusal("createTable", game="KUMBHA", seats=2, **{"seed": SEED} | given)
        assert (error["code"], error["field"]) == ("INVALID_INPUT", "moves")
        assert words in error["message"]
    assert len(Rest(ana).get("/me/tables")["tables"]) == len(before["tables"])


def test_a_request_id_stands_for_one_position(guest):
    _, (ana, _), moves = played(guest, "KUMBHA", 2)
    given = {"game": "KUMBHA", "seats": 2, "seed": SEED, "requestId": "once"}
    assert ana.create(**given, moves=moves)["id"] == ana.create(**given, moves=moves)["id"]
    assert ana.refusal("createTable", **given, moves=moves[:1])["field"] == "requestId"


def test_a_review_grades_no_preset_move_even_at_a_practice_table(guest):
    _, (ana, bo), moves = played(guest, "KUMBHA", 6)
    table_id = ana.create(seed=SEED, moves=moves)["id"]
    seat = bo.do("joinTable", tableId=table_id)["toAct"]
    mover = (ana, bo)[seat]
    mover.move(mover.table(table_id))
    mover.do("resign", tableId=table_id)
    assert [each["moveNumber"] for each in review_of(mover, table_id)["decisions"]] == [7]
    practice = mover.do("practiceFrom", tableId=table_id, afterMove=6)
    mover.do("resign", tableId=practice["id"])
    assert review_of(mover, practice["id"])["decisions"] == []
