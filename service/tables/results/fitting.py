"""Checks that a game's scores and result can be stored and shown as they are."""

from typing import Any

from engine.game import AnyGame
from service.model.validation import MAX_INT


class UnfitResultError(ValueError):
    """The rules gave scores or a result that the API cannot show. It never quotes a score."""


def require_fitting_result(rules: AnyGame, state: Any, seats: int) -> None:
    """Raise UnfitResultError unless a game that ended in this state could be shown."""
    result = rules.result(state)
    # A resignation can end the game in any position.
    for scores in (rules.scores(state), *([result.scores] if result else [])):
        if len(scores) != seats:
            raise UnfitResultError("There is not one score for each seat.")
        if not all(isinstance(score, int) and abs(score) <= MAX_INT for score in scores):
            raise UnfitResultError(f"A score is not an int from -{MAX_INT} to {MAX_INT}.")
    if result is None:
        return
    if not set(result.winners) <= set(range(seats)):
        raise UnfitResultError("A winner is not a seat.")
    for name, by_seat in (("rank", result.ranks), ("payoff", result.payoffs)):
        if by_seat is not None and len(by_seat) != seats:
            raise UnfitResultError(f"There is not one {name} for each seat.")
    if not all(0 <= payoff <= 1 for payoff in result.payoffs or ()):
        raise UnfitResultError("A payoff is not from 0 to 1.")
