"""Kumbha's table explains itself, points at what happened, and can be zoomed and panned."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browsers import button, expect_moves, log_of, serious_findings
from tests.support.client import play, seat_all
from tests.support.fit import PORTRAIT, misfits, misfits_on_phones

PLACED = "... on KumbhaPlacedEvent { seat x y text }"


@pytest.fixture
def game(visit, guest):
    """Opens three seats after so many moves, for the player whose turn it is."""

    def open_game(moves, seed="board", **device):
        players = [guest(name) for name in ("Ana", "Bruno", "Carmen")]
        table_id = seat_all(players, "KUMBHA", seed=seed)
        table = play(players, table_id, moves=moves)
        viewer = players[table["toAct"] or 0]
        page = visit(f"table/{table_id}", viewer, **device or {"phone": True, "viewport": PORTRAIT})
        expect_moves(page, table["moveCount"])
        return page, [viewer, *players], table_id

    return open_game


def tile_at(page, cell):
    return page.get_by_role("img", name=f"pyramid at ({cell['x']}, {cell['y']})")


def cells_of(marks):
    place = "(mark) => ['--x', '--y'].map((name) => Number(mark.style.getPropertyValue(name)))"
    return [tuple(mark.evaluate(place)) for mark in marks.all()]


def test_a_tap_says_what_a_thing_is_and_why_a_pyramid_is_grey(visit, guest):
    players = [guest(f"Player {letter}") for letter in "ABCDE"]
    table_id = seat_all(players, "KUMBHA", seed="five4535")
    page = visit(f"table/{table_id}", players[0], phone=True, viewport=PORTRAIT)
    said = {
        ".piece.idle": "Move needs at least two pyramids on the board.",
        ".tile": "Large red pyramid at (0, 0).",
        ".goal": "Join six of your colour",
        ".groups li": "The largest red group on the board has 1 of 6.",
        ".bag": "left to draw from the bag: 13.",
        ".spent": "No small has been spent yet.",
        ".seat:last-child": "Goal: secret.",
    }
    for selector, words in said.items():
        page.locator(selector).first.tap()
        expect(page.locator(".explanation")).to_contain_text(words)
        expect(page.locator(".explanation")).to_be_in_viewport(ratio=1)
    assert serious_findings(page) == []
    page.get_by_role("button", name="pyramid: Re-deal").tap()
    expect(page.locator(".explanation")).to_have_count(0)
    expect(page.locator(".prompt")).to_contain_text("That includes yours.")
    expect_moves(page, 0)


def test_the_board_marks_the_moves_since_my_turn_and_a_line_of_the_log(game):
    page, (viewer, *_), table_id = game(9)
    moved = "... on KumbhaRelocatedEvent { seat fromX fromY toX toY }"
    placed = [event for event in viewer.events(table_id, PLACED) if event]
    move = [event for event in viewer.events(table_id, moved) if event][-1]
    marks = page.locator(".trace.since-trace")
    assert cells_of(marks) == [
        (placed[-1]["x"], placed[-1]["y"]),
        (move["fromX"], move["fromY"]),
        (move["toX"], move["toY"]),
    ]
    expect(marks).to_have_text([str(placed[-1]["seat"] + 1), "", str(move["seat"] + 1)])

    button(page, "The story so far").tap()
    log_of(page).filter(has_text=placed[1]["text"]).tap()
    assert cells_of(page.locator(".trace.pointed-trace")) == [(placed[1]["x"], placed[1]["y"])]
    assert misfits_on_phones(page, ".tile", ".players .seat") == []


def hinted_placings(game):
    """Yields each suggested placing that has a reason. Not every hint has one."""
    select = "hint { suggestions { reason move { ... on KumbhaPlaceMove { x y } } } }"
    for moves in range(9, 20):
        page, (viewer, *_), table_id = game(moves)
        hint = viewer.query(f"query($id: ID!) {{ hint(tableId: $id) {{ {select} }} }}", id=table_id)
        for index, each in enumerate(hint["hint"]["suggestions"]):
            if each["move"] and each["reason"]:
                yield page, index, each


def test_a_hint_points_at_its_cell_and_gives_its_reason(game):
    page, index, chosen = next(hinted_placings(game))
    button(page, "Hint").tap()
    page.locator(".hint-list button").nth(index).tap()
    expect(page.locator(".hint-reason")).to_contain_text(chosen["reason"])
    assert cells_of(page.locator(".trace.hinted-trace")) == [tuple(chosen["move"].values())]
    assert misfits(page, ".board", ".piece", ".hints button") == []

    piece = page.locator(".piece.hinted").first
    expect(piece).to_have_css("outline-style", "dashed")
    page.keyboard.press("Tab")
    piece.focus()
    expect(piece).to_have_css("outline-style", "solid")


def test_a_small_cell_takes_a_second_tap_and_a_zoomed_one_does_not(game):
    page, (_, *players), table_id = game(15)
    piece, targets = page.locator("button.piece:not(.action)").first, page.locator(".target")
    piece.tap()
    assert targets.first.bounding_box()["width"] < 44
    for target in (targets.first, targets.last):
        target.tap()
        expect(target).to_have_accessible_name(re.compile("^Confirm: Place"))
    expect(page.locator(".aimed")).to_have_count(1)
    expect_moves(page, 15)
    targets.last.tap()
    expect_moves(page, 16)

    expect_moves(page, play(players, table_id, moves=2)["moveCount"])
    for _ in range(2):
        button(page, "Zoom in").tap()
    piece.tap()
    targets.first.tap()
    expect_moves(page, 19)


def test_a_zoomed_board_shows_that_there_is_more_and_follows_the_latest_move(game):
    page, (viewer, *_), table_id = game(15)
    expect(page.locator(".more")).to_have_count(0)
    touches, box = page.context.new_cdp_session(page), page.locator(".board").bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    for kind, reach in (("touchStart", 20), ("touchMove", 50), ("touchMove", 120)):
        fingers = [{"x": x - reach, "y": y}, {"x": x + reach, "y": y}]
        touches.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    touches.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(page.locator(".more")).to_have_count(4)

    page.locator(".board").evaluate("(board) => board.scrollTo(0, 0)")
    expect(page.locator(".more-left, .more-top")).to_have_count(0)
    table = viewer.table(table_id)
    moves = [move["notation"] for move in table["legalMoves"] if move["notation"][:5] == "place"]
    farthest = max(moves, key=lambda move: sum(map(int, move.rpartition(":")[2].split(","))))
    viewer.move(table, farthest)
    latest = [event for event in viewer.events(table_id, PLACED) if event][-1]
    expect(tile_at(page, latest)).to_be_in_viewport(ratio=0.99)

    while page.locator(".more").count():
        button(page, "Zoom out").tap()
    assert misfits(page, ".tile") == []


def test_a_mouse_drags_the_board_and_chooses_nothing_by_it(game):
    page, _, _ = game(15, viewport=PORTRAIT)
    for _ in range(2):
        button(page, "Zoom in").click()
    page.locator("button.piece:not(.action)").first.click()
    target = page.locator(".target").last
    target.hover()
    before = target.bounding_box()
    page.mouse.down()
    page.mouse.move(
        before["x"] + before["width"] / 2, before["y"] + before["height"] / 2 + 120, steps=12
    )
    page.mouse.up()
    assert target.bounding_box()["y"] == pytest.approx(before["y"] + 120, abs=2)
    expect(page.locator(".piece[aria-pressed=true]")).to_have_count(1)
    expect_moves(page, 15)


def test_escape_returns_focus_to_the_pyramid_that_was_picked(game):
    page, _, _ = game(9, viewport=PORTRAIT)
    piece = page.locator("button.piece").last
    piece.press("Enter")
    expect(piece).not_to_be_focused()
    page.keyboard.press("Escape")
    expect(piece).to_be_focused()


def test_a_replay_rings_the_seat_to_play_and_not_the_winner(game):
    page, (viewer, *_), table_id = game(None)
    expect(page.locator(".seat.winner").first).to_be_visible()
    movers = [e["seat"] for e in viewer.events(table_id, "... on MovePlayedEvent { seat }") if e]
    for move in (3, 4):
        page.get_by_role("slider").fill(str(move))
        expect(page.locator(".seat.acting .badge")).to_have_text(str(movers[move] + 1))
        expect(page.locator(".seat.winner, .tile.winning")).to_have_count(0)
    assert misfits_on_phones(page, ".piece", ".tile", ".replay") == []
