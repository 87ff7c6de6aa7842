"""Who ranks where when several players of a rated game are away."""

import random

from service.api.play.wording import TableWording
from service.api.results.result import result_text
from service.games.registry import default_catalogue
from service.i18n import translator_for
from service.model.players.player import Person
from service.model.tables.seat import RATED_STAND_IN_MOVES
from service.model.tables.setup import Setup
from service.replay.checking import check_record
from service.tables.play import absence, moves
from service.tables.play.records import record_of
from service.tables.seating import creation, seat_filling

CATALOGUE = default_catalogue()
ENGLISH = translator_for("en")


def rated_game(seats):
    game = CATALOGUE["kumbha"]
    setup = Setup(seats, rated=True, turn_seconds=60)
    table = creation.empty_table(
        "t", game, setup, game.rules.options_type(), seed="away", invite_code="", now=0
    )
    host, *others = (Person(name, name) for name in ("Ana", "Bo", "Cy")[:seats])
    draft = creation.first_draft(table, host)
    for person in others:
        seat_filling.seat_person(draft, person)
    seat_filling.start_if_full(draft)
    return draft


def play_on(draft, absent=(), until=lambda table: False):
    """Plays until the condition holds or the game ends. Bots move for the absent."""
    while (table := draft.table).is_open and not until(table):
        move = random.Random(table.move_count).choice(table.rules.legal_moves(table.state))
        if table.to_act in absent or table.seats[table.to_act].bot:
            absence.play_by_bots(draft, {table.to_act: move})
        else:
            moves.make_move(draft, table.to_act, move, by_bot=False)


def has_missed(seat, turns):
    return lambda table: table.seats[seat].stand_in_moves == turns


def with_bo_away_and_ana_about_to_forfeit(seats):
    """Ana misses turns and comes back. Bo then goes away, and has moves left when she does."""
    draft = rated_game(seats)
    play_on(draft, {0}, has_missed(0, 3))
    absence.reclaim(draft, 0)
    play_on(draft, {1}, has_missed(1, 2))
    assert draft.table.seats[1].away_since
    return draft


def checked_outcome(draft):
    """The outcome, which the game's record must bear out."""
    replayed = check_record(record_of(draft.table, draft.moves, None), CATALOGUE, ENGLISH)
    assert replayed.table.outcome == draft.table.outcome
    return draft.table.outcome


def test_whoever_forfeits_loses_to_an_opponent_who_is_away_with_moves_left():
    draft = with_bo_away_and_ana_about_to_forfeit(seats=2)
    play_on(draft, {0})
    outcome = checked_outcome(draft)
    assert (outcome.winners, outcome.ranks) == ((1,), (2, 1))
    text = result_text(TableWording(draft.table, ENGLISH), outcome)
    assert text == "Bo wins. Ana was away for too long."


def test_resigning_while_away_loses_to_an_opponent_who_went_away_first():
    draft = rated_game(2)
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
    moves.finish_by_forfeit(draft)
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
