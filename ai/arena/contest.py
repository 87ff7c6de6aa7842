"""Runs a contest's games across the cores."""

import multiprocessing
import os
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial

from ai.arena.entrants import ArenaError
from ai.arena.referee import Contest, Showing, load_entrant, play_game
from ai.arena.standings import Standing, standing
from ai.processes import exit_with_parent
from engine.errors import InvalidSetupError
from engine.registry import GAMES


def run_contest(
    contest: Contest, jobs: int | None = None, on_game: Callable[[], None] = lambda: None
) -> list[Standing]:
    """Plays the contest's games and returns each entrant's standing.

    It uses every core unless `jobs` says how many, and raises ArenaError for anything that the user
    can put right.
    """
    check_setup(contest)
    # This also fills the cache of compiled code once, before the other processes need it.
    for name in contest.entrants:
        load_entrant(name, contest)
    games = []
    for showings in _play_all(contest, min(jobs or _core_count(), contest.games)):
        games.append(showings)
        on_game()
    return [
        standing(name, [showings[index] for showings in games], len(contest.entrants))
        for index, name in enumerate(contest.entrants)
    ]


def check_setup(contest: Contest) -> None:
    """Raise ArenaError unless the game is known and can seat the entrants."""
    if not contest.plug_in and contest.game not in GAMES:
        raise ArenaError(f"There is no game {contest.game!r}; choose from {', '.join(GAMES)}.")
    game = contest.rules
    try:
        game.check_setup(len(contest.entrants), game.options_type())
    except InvalidSetupError as error:
        raise ArenaError(f"{error}; name one entrant for each seat.") from None


def _core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _play_all(contest: Contest, jobs: int) -> Iterator[list[Showing]]:
    play, numbers = partial(play_game, contest), range(contest.games)
    if jobs == 1:
        yield from map(play, numbers)
        return
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), exit_with_parent)
    try:
        yield from pool.map(play, numbers, chunksize=1 + contest.games // 2000)
    except BrokenProcessPool:
        raise ArenaError("A process that was playing games ended without warning.") from None
    finally:
        pool.shutdown(cancel_futures=True)
