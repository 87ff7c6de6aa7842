"""Five seats in Spanish, on a short phone and with large text."""

from itertools import count

from playwright.sync_api import expect

from engine.calabaza.game import Calabaza
from engine.dealer import seed_from_text
from engine.replay import Replay
from tests.support.browsers import button, play_until
from tests.support.client import seat_all
from tests.support.fit import PORTRAIT, misfits, resize

ITEMS = {"deck": {"pumpkinsPerType": 8, "jacks": 10, "sprayers": 10, "sacks": 8}}
IS_CUT = "(all) => all.some((each) => each.scrollWidth > each.clientWidth)"


def on_a_phone(visit, player, table_id):
    return visit(f"table/{table_id}", player, phone=True, viewport=PORTRAIT, locale="es")


def position_with_every_defence():
    """A seed, the moves from it, and the seat that then has three answers to a monster."""
    game = Calabaza()
    for seed in map(str, count()):
        replay, moves = Replay(game, 5, game.options_type(), seed_from_text(seed)), []
        while replay.next_seat is not None and len(moves) < 80:
            legal = {move.notation: move for move in game.legal_moves(replay.step.state)}
            if {"jack", "spray"} <= legal.keys():
                return seed, moves, replay.next_seat
            moves.append("draw" if "draw" in legal else next(iter(legal)))
            replay.play(legal[moves[-1]])
    return None


def test_bots_can_be_told_apart_and_their_numbers_are_not_covered(visit, guest):
    ana = guest("Ana")
    # This deal gives the first player a Trade.
    tables = (ana.create("KUMBHA", 5, bots=["MEDIUM"] * 4, seed=f"trade-{n}") for n in range(100))
    table = next(t for t in tables if any("trade" in m["notation"] for m in t["legalMoves"]))
    page = on_a_phone(visit, ana, table["id"])
    page.locator("button.piece", has_text="Cambiar").first.tap()
    expect(page.locator(".partner")).to_have_count(4)
    assert misfits(page, ".partner", ".choices .badge") == []
    assert not page.locator(".of-bot, .of-bot > *").evaluate_all(IS_CUT)
    expect(page.locator(".of-bot > :last-child:visible")).to_have_count(4)


def test_a_hint_leaves_the_choices_in_view_and_large_text_breaks_no_word(visit, guest):
    players = [guest(f"Jugadora {number}") for number in range(5)]
    table_id = seat_all(players, "CALABAZA", seed="tight", calabaza=ITEMS)
    hider, _ = play_until(players, table_id, "hide:")
    page = on_a_phone(visit, hider, table_id)
    resize(page, {"width": 360, "height": 560})
    button(page, "Pista").tap()
    expect(page.locator(".hints")).to_be_visible()
    assert misfits(page, ".prompt button", ".hints") == []

    seed, moves, defender = position_with_every_defence()
    table_id = seat_all(players, "CALABAZA", seed=seed, moves=moves)
    page = on_a_phone(visit, players[defender], table_id)
    expect(page.locator(".prompt button")).to_have_count(3)
    for size in ("130%", "200%"):
        page.evaluate("(size) => (document.documentElement.style.fontSize = size)", size)
        assert [each for each in misfits(page) if "cloth scrolls" not in each] == []
