"""Moves that are offered in steps, and the order of those that are listed, at a real server."""

from tests.support.client import seat_all

PAGE = """
query($id: ID!, $prefix: String, $after: String) {
  legalMoves(tableId: $id, moveNumber: 1, prefix: $prefix, first: 3, after: $after) {
    page { totalCount nextCursor moves { notation } branches { prefix part label count } }
  }
}
"""


def page(client, table_id, **given):
    return client.query(PAGE, id=table_id, **given)["page"]


def notations(moves):
    return [move["notation"] for move in moves]


def test_a_large_space_is_paged_and_walked_a_step_at_a_time(players):
    ana, bo, _ = players
    table_id = seat_all([ana, bo], "HARVEST")
    table = ana.table(table_id, "movesInSteps legalMoves { notation }")
    assert (table["movesInSteps"], len(table["legalMoves"])) == (True, 50)
    assert not bo.table(table_id, "movesInSteps")["movesInSteps"]

    last = page(ana, table_id, after="65534")
    assert (last["totalCount"], last["nextCursor"]) == (65_536, None)
    assert notations(last["moves"]) == ["keep:o:p", "keep:p"]
    assert page(ana.on(language="es"), table_id, prefix=" KEEP:n: ")["branches"] == [
        {"prefix": "keep:n", "part": None, "label": "Listo", "count": 1},
        {"prefix": "keep:n:o", "part": "o", "label": "La naranja", "count": 2},
        {"prefix": "keep:n:p", "part": "p", "label": "p", "count": 1},
    ]
    assert page(ana, table_id, prefix="keep:z")["totalCount"] == 0
    assert page(bo, table_id)["totalCount"] == 0


def test_moves_come_in_the_authors_order(players):
    ana = players[0]
    table_id = seat_all(players, "BIDS")
    assert notations(ana.table(table_id)["legalMoves"])[-2:] == ["bid:5", "bid:10"]
    assert notations(page(ana, table_id, after="3")["moves"]) == ["bid:5", "bid:10"]
