from collections import Counter

import pytest

from engine.kumbha import events
from engine.kumbha.pieces import FULL_BAG, Color, Palette, Size
from tests.support.positions import started

DEALS = [started("kumbha", 3, seed) for seed in range(60)]


def test_the_bag_is_all_but_one_small_of_each_colour():
    expected = {Size.SMALL: 2, Size.MEDIUM: 3, Size.LARGE: 3}
    assert Counter(FULL_BAG) == {(c, size): n for c in Color for size, n in expected.items()}


def test_two_to_five_may_play():
    assert (DEALS[0].game.min_seats, DEALS[0].game.max_seats) == (2, 5)


@pytest.mark.parametrize("seats", [2, 3, 4, 5])
def test_each_seat_has_five_and_the_first_has_drawn(seats):
    game = started("kumbha", seats)
    assert list(map(len, game.state.hands)) == [5 + (s == game.to_act) for s in range(seats)]
    assert len(game.state.bag) == 40 - 5 * seats - 2
    assert [event.kind for event in game.step.events] == [*["dealt"] * seats, "placed", "drew"]


def test_goals_are_distinct_and_dealt_at_random():
    assert all(set(deal.state.goals) == set(Color) for deal in DEALS)
    assert {deal.view(0).seats[0].goal for deal in DEALS} == set(Color)


def test_the_board_opens_at_the_origin_and_never_with_a_small():
    for deal in DEALS:
        (opening,) = deal.state.board
        assert opening.cell == (0, 0)
        assert opening.size is not Size.SMALL
        assert deal.events(events.Placed) == [events.Placed(None, opening.pyramid, 0, 0)]


def test_any_seat_may_start():
    assert {deal.events(events.Drew)[0].seat for deal in DEALS} == {0, 1, 2}


def test_the_palette_changes_no_rule():
    xeno = started("kumbha", 3, 0, palette=Palette.XENO)
    assert xeno.view(0).palette is Palette.XENO
    assert (xeno.step.events, xeno.moves) == (DEALS[0].step.events, DEALS[0].moves)
