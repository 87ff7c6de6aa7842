from collections import Counter

import pytest

from engine.calabaza.cards import Pumpkin
from engine.calabaza.options import DeckOptions
from engine.errors import InvalidSetupError, MalformedMoveError
from tests.support.positions import cards, started

ALWAYS = "doctor " + " ".join(f"monster-{each}> monster-{each}<" for each in Pumpkin)


def deck_with(pumpkins, swappers="swapper> swapper<", **counts):
    others = " ".join(f"{name} " * count for name, count in counts.items())
    return Counter(cards(f"{ALWAYS} {swappers} {others}") + cards(" ".join(Pumpkin)) * pumpkins)


@pytest.mark.parametrize(
    ("seat_counts", "deck", "total"),
    [
        ([1], deck_with(1, "", alarm=2, jack=2, sack=2), 22),
        ([2, 3], deck_with(4, alarm=3, jack=3, sprayer=3, cat=3, sack=5), 50),
        ([4, 5], deck_with(5, alarm=2, jack=2, sprayer=2, cat=2, sack=4), 50),
    ],
)
def test_the_deck_suits_the_seats(seat_counts, deck, total):
    assert deck.total() == total
    for seats in seat_counts:
        assert Counter(started("calabaza", seats).state.deck) == deck


def test_counts_left_out_keep_their_value_and_arrows_alternate_from_clockwise():
    game = started(
        "calabaza", 4, deck=DeckOptions(pumpkins_per_type=1, cats=0, sacks=10, swappers=3)
    )
    swappers = "swapper> swapper< swapper>"
    assert Counter(game.state.deck) == deck_with(1, swappers, alarm=2, jack=2, sprayer=2, sack=10)


@pytest.mark.parametrize(
    ("seats", "options", "reason", "field"),
    [
        (2, {"adventurer": Pumpkin.APPLE}, "adventurer_not_solo", "adventurer"),
        (1, {"deck": DeckOptions(cats=1)}, "deck_in_solo", "deck"),
        (2, {"deck": DeckOptions(pumpkins_per_type=0)}, "deck_count", "deck.pumpkins_per_type"),
        (2, {"deck": DeckOptions(alarms=-1)}, "deck_count", "deck.alarms"),
        (2, {"deck": DeckOptions(sacks=11)}, "deck_count", "deck.sacks"),
        (0, {}, "seat_count", "seats"),
        (6, {}, "seat_count", "seats"),
    ],
)
def test_bad_options_name_their_field(seats, options, reason, field):
    with pytest.raises(InvalidSetupError) as refusal:
        started("calabaza", seats, **options)
    assert (refusal.value.reason, refusal.value.field) == (reason, field)


def test_adventurers_deck_and_first_seat_are_random():
    deals = [started("calabaza", 3, seed).state for seed in range(40)]
    assert all(len({seat.adventurer for seat in deal.seats}) == 3 for deal in deals)
    assert {deal.seats[0].adventurer for deal in deals} == set(Pumpkin)
    assert {deal.turn_seat for deal in deals} == {0, 1, 2}
    assert len({deal.deck for deal in deals}) == 40


def test_a_solo_adventurer_is_chosen_or_random():
    def adventurers(**options):
        deals = (started("calabaza", 1, seed, **options) for seed in range(40))
        return {deal.state.seats[0].adventurer for deal in deals}

    assert adventurers() == set(Pumpkin)
    assert adventurers(adventurer=Pumpkin.CARROT) == {Pumpkin.CARROT}


@pytest.mark.parametrize(("seats", "draws", "turns"), [(1, 28, None), (2, None, 600)])
def test_solo_counts_draws_and_a_table_counts_turns(seats, draws, turns):
    view = started("calabaza", seats).view(0)
    assert (view.draws_left, view.turns_left) == (draws, turns)


@pytest.mark.parametrize("text", ["pick", "pick:", "hide:jack", "cover:", "cover:none,apple"])
def test_near_misses_are_malformed(text):
    with pytest.raises(MalformedMoveError):
        started("calabaza", 2).play(text)
