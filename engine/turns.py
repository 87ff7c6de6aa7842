"""Who must decide, and what their moves do. Taking turns is the case of one seat."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from engine.dealer import Dealer
from engine.game import AnyGame, Move, MovePlayed, Step, Turn


def turn_of(game: AnyGame, state: Any) -> Turn:
    """Return the turn that a state is at. It has no seats once the game is over."""
    return game.at_once(state) or _turn_of_one(game.to_act(state))


def play_turn(game: AnyGame, state: Any, moves: Sequence[Move], dealer: Dealer) -> Step[Any]:
    """Play a whole turn, given a move for each of its seats in their order.

    The events begin with a MovePlayed for each. A move that is made alone raises IllegalMoveError
    if it is illegal, but moves that are made at once must have passed `LegalMoves.require`.
    """
    turn = game.at_once(state)
    if turn is None:
        (move,) = moves
        return game.apply(state, move, dealer)
    by_seat = dict(zip(turn.seats, moves, strict=True))
    played = [MovePlayed(seat, move) for seat, move in by_seat.items()]
    step = game.apply_at_once(state, by_seat, dealer)
    return Step(step.state, (*played, *step.events), step.dealer)


@cache
def _turn_of_one(seat: int | None) -> Turn:
    return Turn(() if seat is None else (seat,))
