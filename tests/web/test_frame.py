"""What every table has: one bar, sheets, hints and the tap guard."""

import pytest
from playwright.sync_api import expect

from tests.support.backstage import HOUR
from tests.support.browsers import button, expect_moves, log_of, moves_shown, serious_findings
from tests.support.client import play, seat_all
from tests.support.fit import PORTRAIT, double_tap, misfits, misfits_on_phones, settle, tap


@pytest.fixture
def duel(visit, guest):
    """Opens a game of Kumbha on the phone of the player whose turn it is."""

    def open_duel(**options):
        players = [guest("Ana"), guest("Bruno")]
        table_id = seat_all(players, "KUMBHA", seed="frame")
        mover = players[play(players, table_id, moves=4)["toAct"]]
        page = visit(f"table/{table_id}", mover, phone=True, viewport=PORTRAIT, **options)
        expect_moves(page, 4)
        return page, mover, table_id

    return open_duel


def test_the_log_is_a_sheet_and_the_menu_has_the_language(duel):
    page, _, _ = duel()
    assert misfits(page, ".hand") == []
    button(page, "The story so far").tap()
    expect(log_of(page).last).to_be_in_viewport()
    assert any("is under" in each for each in misfits(page, ".cloth"))
    assert misfits(page, ".board", ".log") == []
    assert serious_findings(page) == []
    button(page, "Close").tap()
    assert misfits(page, ".hand") == []

    button(page, "More").tap()
    page.get_by_role("dialog").get_by_label("Language").select_option("Español")
    expect(page.locator(".turn")).to_contain_text("Te toca")


def test_choosing_a_hint_shows_it_and_only_play_it_plays(duel):
    page, mover, table_id = duel()
    button(page, "Hint").tap()
    second = page.locator(".hint-list button").nth(1)
    second.tap()
    expect(second).to_have_attribute("aria-pressed", "true")
    label = second.locator(".hint-label").text_content()
    expect(page.locator(".hint-reason")).to_contain_text(label)
    assert serious_findings(page) == []
    table = mover.table(table_id, "moveCount legalMoves { notation label }")
    assert table["moveCount"] == 4

    button(page, "Play it").tap()
    expect_moves(page, 5)
    played = [e for e in mover.events(table_id, "... on MovePlayedEvent { move { label } }") if e]
    assert played[-1]["move"]["label"] == label


@pytest.mark.parametrize(
    ("game", "parts"),
    [("KUMBHA", (".board", ".piece", ".goal")), ("CALABAZA", (".piles", ".prompt button"))],
)
def test_a_hint_hides_nothing_of_a_table_of_five(visit, guest, game, parts):
    players = [guest(name) for name in ("Ana", "Bruno", "Carmen", "Dina", "Eli")]
    table_id = seat_all(players, game, seed="hinted")
    table = play(players, table_id, moves=20)
    mover = players[table["toAct"]]
    page = visit(f"table/{table_id}", mover, phone=True, viewport=PORTRAIT, locale="es")
    button(page, "Pista").tap()
    expect(page.locator(".hints")).to_be_visible()
    assert misfits_on_phones(page, ".hints", ".strip", ".tools", ".seat", ".ask", *parts) == []


def test_unusual_options_are_flagged_in_the_bar(visit, guest):
    players = [guest("Ana"), guest("Bruno")]
    table_id = seat_all(players, "CALABAZA", calabaza={"openSacks": True, "deck": {"alarms": 7}})
    page = visit(f"table/{table_id}", players[0], phone=True, viewport=PORTRAIT, locale="es")
    expect(page.locator(".unusual")).to_have_text("variante")
    assert misfits_on_phones(page, ".unusual") == []
    page.locator(".unusual").tap()
    options = players[0].on(language="es").table(table_id, "unusualOptions")["unusualOptions"]
    assert len(options) == 2
    expect(page.locator(".explanation")).to_contain_text(" · ".join(options))


def test_a_tap_on_the_deck_says_what_it_is_and_draws_nothing(visit, guest):
    ana = guest()
    table_id = ana.create("CALABAZA", 1, seed="x2")["id"]
    page = visit(f"table/{table_id}", ana, phone=True, viewport=PORTRAIT)
    expect(page.get_by_role("button", name="Draw a card")).to_be_enabled()
    page.locator(".deck").tap()
    expect(page.locator(".explanation")).to_contain_text("The deck. Cards left")
    assert ana.table(table_id)["moveCount"] == 0


@pytest.mark.parametrize(("tap_guard", "draws"), [(True, 1), (False, 2)])
def test_a_double_tap_on_draw_draws_once_unless_the_guard_is_off(visit, guest, tap_guard, draws):
    ana = guest()
    table_id = ana.create("CALABAZA", 1, seed="x2")["id"]
    page = visit(f"table/{table_id}", ana, phone=True, viewport=PORTRAIT, tap_guard=tap_guard)
    draw = page.get_by_role("button", name="Draw a card")
    with double_tap(draw):
        expect_moves(page, 1)
        expect(draw).to_be_enabled()
    expect_moves(page, draws)
    settle(page)
    assert ana.table(table_id)["moveCount"] == draws


def test_a_double_tap_neither_closes_a_dialog_nor_answers_it(duel):
    page, mover, table_id = duel(tap_guard=True)
    with double_tap(button(page, "More")):
        expect(page.get_by_role("dialog")).to_be_visible()
    resign = button(page.get_by_role("dialog", name="This table"), "Resign")
    resign.scroll_into_view_if_needed()
    question = page.get_by_role("dialog", name="Resign")
    with double_tap(resign):
        expect(question).to_be_visible()
    assert mover.table(table_id)["status"] == "PLAYING"
    tap(button(question, "Resign"))
    expect(page.locator(".ending")).to_be_visible()
    assert moves_shown(page) == 4


def test_a_rated_game_counts_missed_moves_from_the_first(visit, guest, run_out_clock):
    players = [guest("Ana"), guest("Bruno")]
    table_id = seat_all(players, "KUMBHA", rated=True, turnSeconds=HOUR)
    late = players[players[0].table(table_id)["toAct"]]
    page = visit(f"table/{table_id}", late, phone=True, viewport=PORTRAIT)
    expect_moves(page, 0)
    expect(page.locator(".missed, .callout")).to_have_count(0)

    run_out_clock(late, table_id)
    expect(page.get_by_role("alert")).to_contain_text("Moves missed: 1. At 4")
    assert misfits_on_phones(page, ".callout", ".strip", ".seat", ".board", ".piece") == []
    assert serious_findings(page) == []
    button(page, "Got it").tap()
    expect(page.locator(".callout")).to_have_count(0)
    expect(page.locator(".bar")).to_contain_text("Missed 1 of 4")
    assert misfits_on_phones(page, ".missed", ".piece") == []
