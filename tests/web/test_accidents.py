"""A second tap, a second Enter and Back do nothing that the player did not mean."""

import time

from playwright.sync_api import expect

from tests.support.browsers import KUMBHA, box, button, expect_moves, play_until
from tests.support.client import seat_all
from tests.support.fit import PORTRAIT, double_tap, settle, tap


def test_a_double_tap_outside_a_dialog_only_closes_it(visit, guest):
    ana = guest()
    table_id = ana.create("CALABAZA", 1, seed="x2")["id"]
    page = visit(f"table/{table_id}", ana, phone=True, viewport=PORTRAIT, tap_guard=True)
    draw = page.get_by_role("button", name="Draw a card")
    tap(page.locator(".since-open"))
    under, dialog = draw.bounding_box(), page.get_by_role("dialog").bounding_box()
    assert dialog["y"] + dialog["height"] < under["y"] + under["height"] / 2
    with double_tap(draw):
        expect(page.get_by_role("dialog")).to_have_count(0)
    settle(page)
    assert ana.table(table_id)["moveCount"] == 0
    tap(draw)
    expect_moves(page, 1)


def test_a_double_enter_answers_one_question(visit, guest):
    players = [guest(), guest()]
    table_id = seat_all(players, "CALABAZA", seed="four", calabaza={"deck": {"sacks": 10}})
    looker, table = play_until(players, table_id, "look")
    page = visit(f"table/{table_id}", looker, tap_guard=True)
    page.get_by_role("button", name="Look into the sack").focus()
    settle(page)
    session, start = page.context.new_cdp_session(page), time.time()

    def enter(at):
        """Each press carries its own time, however slow the machine is."""
        for kind in ("keyDown", "keyUp"):
            key = {"key": "Enter", "text": "\r", "windowsVirtualKeyCode": 13}
            session.send("Input.dispatchKeyEvent", {"type": kind, "timestamp": at} | key)

    enter(start)
    expect(page.locator(".prompt :focus")).to_contain_text("Leave")
    enter(start + 0.2)
    settle(page)
    assert looker.table(table_id)["moveCount"] == table["moveCount"] + 1
    page.keyboard.press("Enter")
    expect_moves(page, table["moveCount"] + 2)


def test_back_closes_what_lies_over_the_game_before_it_leaves(visit):
    page = visit(phone=True, viewport=PORTRAIT)
    button(box(page, KUMBHA), "Play the computer").tap()
    button(page, "The story so far").tap()
    button(page, "More").tap()
    button(page, "Resign").tap()
    for overlay in (page.get_by_role("dialog"), page.locator(".sheet.open")):
        expect(overlay).to_have_count(1)
        page.go_back()
        expect(overlay).to_have_count(0)
        expect(page.locator(".table")).to_be_visible()

    # A dialog that was closed by hand costs no press of Back.
    button(page, "More").tap()
    button(page.get_by_role("dialog"), "Close").tap()
    page.go_back()
    expect(box(page, KUMBHA)).to_be_visible()
