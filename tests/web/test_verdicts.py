"""A draw, and a seat that is out."""

from itertools import count

from playwright.sync_api import expect

from tests.kinds.conftest import kinds_node, kinds_redis
from tests.support.browsers import button
from tests.support.client import Client, play, seat_all
from tests.support.drafts import play_on, started

__all__ = ["kinds_node", "kinds_redis"]


def test_a_draw_is_called_one(visit, guest):
    for seed in map(str, count()):
        play_on(draft := started(seed=seed))
        if draft.table.outcome.is_draw:
            break
    players = [guest("Ana"), guest("Bo")]
    table_id = seat_all(players, seed=seed)
    for move in draft.moves:
        players[move.seat].move(players[move.seat].table(table_id), move.notation)
    page = visit(f"table/{table_id}", players[0])
    expect(page.get_by_role("heading", name="It is a draw")).to_be_visible()
    expect(page.locator(".standings .winner")).to_have_count(0)


def test_a_player_who_is_out_leaves_with_no_warning(visit, kinds_node, http):
    players = [Client(kinds_node, http).sign_in(name) for name in ("Ana", "Bo", "Cy")]
    table_id, out = seat_all(players, "STRAWS"), []
    while not out:
        play(players, table_id, moves=1)
        seats = players[0].table(table_id, "seats { index isOut }")["seats"]
        out = [seat["index"] for seat in seats if seat["isOut"]]
    leaver = players[out[0]]
    page = visit(f"table/{table_id}", leaver, at=kinds_node)
    button(page, "More").click()
    menu = page.get_by_role("dialog")
    expect(button(menu, "Leave the table")).to_be_visible()
    expect(button(menu, "Resign")).to_have_count(0)
    button(menu, "Leave the table").click()
    table = leaver.wait_for(table_id, lambda table: table["mySeat"] is None)
    assert not table["seats"][out[0]]["forfeited"]
