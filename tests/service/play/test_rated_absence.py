"""Who ranks where when several players of a rated game are away."""

from service.model.tables.seat import RATED_STAND_IN_MOVES
from service.tables.play import absence
from service.tables.results.finishing import finish_by_forfeit
from tests.support.drafts import checked_outcome, play_on, shown_result, started


def rated_game(seats):
    return started(people=seats, rated=True, turn_seconds=60)


def has_missed(seat, turns):
    return lambda table: table.seats[seat].stand_in_moves == turns


def with_bo_away_and_ana_about_to_forfeit(seats):
    """Ana misses turns and comes back. Bo then goes away, and has moves left when she does."""
    draft = rated_game(seats)
    play_on(draft, until=lambda table: table.move_count == seats)
    play_on(draft, {0}, has_missed(0, 3))
    absence.reclaim(draft, 0)
    play_on(draft, {1}, has_missed(1, 2))
    assert draft.table.seats[1].away_since
    return draft


def test_whoever_forfeits_loses_to_an_opponent_who_is_away_with_moves_left():
    draft = with_bo_away_and_ana_about_to_forfeit(seats=2)
    play_on(draft, {0})
    outcome = checked_outcome(draft)
    assert (outcome.winners, outcome.ranks) == ((1,), (2, 1))
    assert shown_result(draft).text == "Bo wins. Ana was away for too long."


def test_resigning_while_away_loses_to_an_opponent_who_went_away_first():
    draft = rated_game(2)
    play_on(draft, until=lambda table: table.move_count == 8)
    first = draft.table.to_act
    play_on(draft, {0, 1}, has_missed(1 - first, 2))
    absence.resign(draft, 1 - first)
    assert checked_outcome(draft).winners == (first,)


def test_among_more_seats_the_first_to_forfeit_ranks_last_whoever_went_away_first():
    draft = with_bo_away_and_ana_about_to_forfeit(seats=3)
    play_on(draft, {0})
    assert [seat.stand_in_moves for seat in draft.table.seats] == [4, 4, 0]
    assert checked_outcome(draft).ranks == (3, 2, 1)


def test_a_forfeit_ranks_below_a_player_who_is_still_away_at_the_end():
    draft = with_bo_away_and_ana_about_to_forfeit(seats=3)
    play_on(draft, {0}, lambda table: table.seats[0].forfeited_at)
    assert draft.table.seats[1].stand_in_moves < RATED_STAND_IN_MOVES
    absence.resign(draft, 2)
    finish_by_forfeit(draft)
    assert checked_outcome(draft).ranks == (3, 2, 1)


def test_a_last_stand_in_move_forfeits_even_if_it_ends_the_game():
    whole = rated_game(2)
    play_on(whole)
    draft, seat = rated_game(2), whole.moves[-1].seat
    play_on(draft, until=lambda table: table.move_count == whole.table.move_count - 1)
    draft.update_seat(seat, stand_in_moves=RATED_STAND_IN_MOVES - 1)
    play_on(draft, {seat})
    assert draft.table.seats[seat].forfeited_at
    assert checked_outcome(draft).ranks[seat] == 2
