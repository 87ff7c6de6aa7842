"""What a result does to ratings, whatever the ranks."""

from itertools import combinations, product

import pytest
from msgspec.structs import replace

from ai.levels import Level
from engine.game import EndReason, rank
from service.model.players.player import Rating
from service.model.tables.outcome import Outcome
from service.tables.play import absence
from service.tables.results.new_ratings import new_rating
from tests.support.drafts import after_moves, play_on, started


def gains(table, outcome=None, rating=None):
    before = {at: rating or Rating() for at, seat in enumerate(table.seats) if seat.is_human}
    return [
        new_rating(table, outcome or table.outcome, seat, before).points - old.points
        for seat, old in before.items()
    ]


@pytest.mark.parametrize("rating", [Rating(), Rating(40, 2)])
@pytest.mark.parametrize("seats", [2, 3, 4, 5])
def test_between_equals_a_better_rank_never_gains_less(seats, rating):
    table = started(people=seats, rated=True).table
    for ranks in {rank(sorted(scores)) for scores in product(range(seats), repeat=seats)}:
        gained = gains(table, Outcome((), EndReason.BEST_AT_END, ranks, ranks), rating)
        for (one, its_gain), (other, gain) in combinations(zip(ranks, gained, strict=True), 2):
            assert its_gain == gain if one == other else (its_gain < gain) == (one > other)


def test_a_loss_to_a_far_better_player_raises_nothing_and_the_win_costs_nothing():
    table, outcome = started(rated=True).table, Outcome((1,), EndReason.BEST_AT_END, (0, 1), (2, 1))
    before = {0: Rating(), 1: Rating(90, 1)}
    assert new_rating(table, outcome, 0, before).points <= 1000
    assert new_rating(table, outcome, 1, before).exact_points >= before[1].exact_points


@pytest.mark.parametrize(("moves", "is_raised"), [(0, False), (9, False), (10, True)])
def test_a_game_that_was_not_played_raises_no_rating(moves, is_raised):
    draft = started(seed="long", rated=True)
    play_on(draft, until=after_moves(moves))
    absence.resign(draft, 0)
    lost, won = gains(draft.table)
    assert (lost < 0, won > 0, won >= 0) == (True, is_raised, True)


@pytest.mark.parametrize(("own_moves", "is_raised"), [(4, False), (5, True)])
def test_among_more_seats_it_goes_by_the_moves_of_whoever_gave_up(own_moves, is_raised):
    draft = started(seed="long", bots=(Level.EASY,), rated=True)
    play_on(draft, until=lambda table: table.seats[0].own_moves == own_moves)
    absence.resign(draft, 0)
    play_on(draft)
    assert (gains(draft.table)[1] > 0) == is_raised


def test_partners_gain_and_lose_alike_also_when_one_resigns():
    draft = started("partners", 4, rated=True)
    play_on(draft, until=after_moves(11))
    absence.resign(draft, 0)
    ana, bo, cy, di = gains(replace(draft.table, move_count=20))
    assert ana == cy < 0 < bo == di


def test_a_person_with_a_bot_for_a_partner_is_not_taken_for_half_a_team():
    mixed = started("partners", 3, bots=(Level.EASY,), rated=True)
    whole = started("partners", 4, rated=True)
    play_on(mixed)
    play_on(whole)
    assert gains(mixed.table) == gains(whole.table)[:3]
