"""Runs every check on a game."""

from typing import Any

from engine.errors import InvalidSetupError
from engine.game import AnyGame
from service.checking import conformance, kinds, results, secrecy
from service.checking.runs import Run, play_at_random, require

DEFAULT_GAMES = 5


def secrets_can_be_resampled(run: Run) -> None:
    """A game whose view is not its state has a `resample` method."""
    require(run.game.can_resample, "Without it, secrecy cannot be checked and bots cannot search.")


RULES = (
    play_at_random,
    *kinds.RULES,
    *conformance.RULES,
    *results.RULES,
    secrets_can_be_resampled,
    *secrecy.RULES,
)


def check_game(
    game: AnyGame, *, options: Any = None, seats: int | None = None, games: int = DEFAULT_GAMES
) -> int:
    """Check a game's conformance and secrecy, and return the number of moves that were played.

    It plays so many seeded `games` at each number of seats that it takes, or only at `seats`. It
    raises BrokenRuleError, an AssertionError, at the first rule that the game breaks.
    """
    moves, options = 0, options or game.options_type()
    counts = range(game.min_seats, game.max_seats + 1)
    for count in [seats] if seats else [n for n in counts if _takes(game, n, options)] or counts:
        for number in range(games):
            run = Run(game, count, options, f"check-{number}")
            for rule in RULES:
                run.check(rule)
            moves += len(run.moves)
    return moves


def _takes(game: AnyGame, seats: int, options: Any) -> bool:
    try:
        game.check_setup(seats, options)
    except InvalidSetupError:
        return False
    return True
