"""Who plays with whom, and what an ending is worth to each seat."""

from typing import Any

from engine.game import AnyGame, Result

Teams = tuple[tuple[int, ...], ...]


def teams_of(game: AnyGame, seats: int, options: Any) -> Teams:
    """Return the seats of each team. Where the rules name none, each seat is a team of its own."""
    return game.seat_teams(seats, options) or tuple(zip(range(seats)))


def payoffs_of(result: Result, teams: Teams) -> tuple[float, ...]:
    """Return each seat's payoff from 0 to 1. Unless the rules give it, winning teams split 1."""
    if result.payoffs is not None:
        return result.payoffs
    winning_teams = sum(any(seat in result.winners for seat in team) for team in teams)
    return tuple(
        1 / winning_teams if seat in result.winners else 0.0 for seat in range(len(result.scores))
    )
