import pytest

from tests.support.client import FaultError, play, seat_all
from tests.support.redis_server import wait_until

HINT = """query($id: ID!, $number: Int, $first: Int! = 3) {
    hint(tableId: $id, moveNumber: $number, first: $first) {
        hint { moveNumber isUnsure caution
            suggestions { winChance uncertainty move { notation label } } } error { code } } }"""


def hint_once_warm(client, table_id):
    replies = []

    def ask():
        try:
            replies.append(client.query(HINT, id=table_id))
        except FaultError as fault:
            if fault.code != "UNAVAILABLE":
                raise
        return replies

    wait_until(ask, "the search to be compiled", seconds=280)
    return replies[0]["hint"]


@pytest.mark.parametrize(("game", "seats"), [("KUMBHA", 2), ("CALABAZA", 1), ("CALABAZA", 3)])
def test_a_hint_ranks_legal_moves_and_leaves_no_trace(guest, other_node, game, seats):
    players = [guest() for _ in range(seats)]
    table = play(players, seat_all(players, game, seed="hint"), moves=4)
    # That node has no bots, so the answer can only come from a worker.
    asker = players[table["toAct"]].on(other_node)
    table = asker.table(table["id"])
    hint = hint_once_warm(asker, table["id"])

    legal = {move["notation"] for move in table["legalMoves"]}
    doubt = hint["suggestions"][0]["uncertainty"]
    assert (doubt == 0) == (seats == 1)
    assert hint["isUnsure"] == bool(hint["caution"]) == (doubt > 0.15)
    chances = [suggestion["winChance"] for suggestion in hint["suggestions"]]
    assert {suggestion["move"]["notation"] for suggestion in hint["suggestions"]} <= legal
    assert (hint["moveNumber"], len(chances)) == (5, min(3, len(legal)))
    assert chances == sorted(chances, reverse=True)
    assert 0 <= chances[-1] <= chances[0] <= 1
    assert asker.query(HINT, id=table["id"])["hint"] == hint
    assert asker.table(table["id"])["version"] == table["version"]


def test_only_the_seat_to_act_at_an_unrated_table_gets_a_hint(guest):
    players = [guest(), guest()]

    def code(client, table_id, **extra):
        return client.query(HINT, id=table_id, **extra)["error"]["code"]

    table = players[0].table(seat_all(players))
    mover, other = players[table["toAct"]], players[1 - table["toAct"]]
    assert code(other, table["id"]) == code(guest(), table["id"]) == "NOT_YOUR_TURN"
    assert code(mover, table["id"], number=2) == "STALE_MOVE"
    assert code(mover, table["id"], first=11) == "INVALID_INPUT"
    assert code(mover, mover.create()["id"]) == "WRONG_STATUS"
    rated = seat_all(players, rated=True)
    assert {code(player, rated) for player in players} == {"NOT_ALLOWED"}
