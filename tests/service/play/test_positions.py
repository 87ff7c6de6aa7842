import json

import pytest

from tests.support.client import play, seat_all

STATE = "... on KumbhaState { board { x y color } seats { goal hand { color size } } }"
POSITION = f"""query($id: ID!, $move: Int!, $reveal: Boolean! = false) {{
    position(tableId: $id, afterMove: $move, reveal: $reveal) {{
        position {{ state {{ {STATE} }} }} error {{ code field }} }} }}"""
RECORD = "query($id: ID!) { gameRecord(tableId: $id) { json error { code } } }"


@pytest.fixture
def players(guest):
    return [guest("Ana"), guest("Bo")]


def test_past_positions_are_what_the_viewer_saw_at_the_time(players):
    ana, table_id = players[0], seat_all(players, seed="review")
    seen = []
    while True:
        seen.append(ana.table(table_id, f"state {{ {STATE} }}")["state"])
        if ana.table(table_id)["result"]:
            break
        play(players, table_id, moves=1)

    positions = [ana.query(POSITION, id=table_id, move=n)["position"] for n in range(len(seen))]
    assert [position["state"] for position in positions] == seen
    after = f"stateAfter {{ {STATE} }}"
    select = f"version ... on GameStartedEvent {{ {after} }} ... on MovePlayedEvent {{ {after} }}"
    assert [e["stateAfter"] for e in ana.events(table_id, select) if "stateAfter" in e] == seen


def test_everything_is_shown_only_once_the_game_is_finished(players, spectator):
    table_id = seat_all(players)
    play(players, table_id, moves=3)
    for viewer in (players[0], spectator):
        reply = viewer.query(POSITION, id=table_id, move=1, reveal=True)
        assert reply == {"position": None, "error": {"code": "NOT_ALLOWED", "field": "reveal"}}

    players[0].do("resign", tableId=table_id)
    shown = spectator.query(POSITION, id=table_id, move=1, reveal=True)["position"]["state"]
    assert all(seat["goal"] and seat["hand"] for seat in shown["seats"])


def test_a_position_must_have_been_reached(players):
    ana, table_id = players[0], seat_all(players)
    for move in (-1, 1):
        assert ana.query(POSITION, id=table_id, move=move)["error"]["field"] == "afterMove"
    waiting = ana.create()["id"]
    assert ana.query(POSITION, id=waiting, move=0)["error"]["code"] == "WRONG_STATUS"
    assert ana.query(RECORD, id=waiting)["error"]["code"] == "WRONG_STATUS"


def test_a_record_gains_its_seed_and_result_at_the_end(players, spectator):
    table_id = seat_all(players)
    play(players, table_id, moves=3)
    running = json.loads(spectator.query(RECORD, id=table_id)["json"])
    assert (running["seed"], running["result"], len(running["moves"])) == (None, None, 3)

    table = play(players, table_id)
    record = json.loads(spectator.query(RECORD, id=table_id)["json"])
    assert (record["seed"], record["seedHash"]) == (table["seed"], running["seedHash"])
    assert record["result"]["winners"] == table["result"]["winners"]
    assert [seat["name"] for seat in record["seats"]] == ["Ana", "Bo"]
