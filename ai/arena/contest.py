"""Runs a contest's games across the cores."""

import multiprocessing
import os
from collections.abc import Callable, Generator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import replace
from functools import partial
from typing import TypeVar

from ai.arena.entrants import ArenaError
from ai.arena.referee import Contest, load_entrant, play_game
from ai.arena.standings import Standing, standing
from ai.arena.tables import seat_counts
from ai.processes import exit_with_parent
from engine.errors import InvalidSetupError
from engine.registry import GAMES

T = TypeVar("T")


def run_contest(
    contest: Contest, jobs: int | None = None, on_game: Callable[[], None] = lambda: None
) -> list[Standing]:
    """Plays the contest's games and returns each entrant's standing.

    It uses every core unless `jobs` says how many, and raises ArenaError for anything that the user
    can put right.
    """
    contest = check_setup(contest)
    # This also fills the cache of compiled code once, before the other processes need it.
    for index in range(len(contest.entrants)):
        load_entrant(index, contest)
    games = []
    for showings in play_all(partial(play_game, contest), contest.games, jobs):
        games.append(showings)
        on_game()
    return [
        standing(name, [showings[index] for showings in games], contest.games_per_deal)
        for index, name in enumerate(contest.entrants)
    ]


def check_setup(contest: Contest) -> Contest:
    """Return the contest with its number of seats, or raise ArenaError if it cannot be seated.

    Where a seat for each entrant is not allowed, it takes the first table with a team for each.
    """
    if not contest.plug_in and contest.game not in GAMES:
        raise ArenaError(f"There is no game {contest.game!r}; choose from {', '.join(GAMES)}.")
    game, entrants = contest.rules, len(contest.entrants)
    allowed = seat_counts(game, [contest.seats] if contest.seats else [])
    tables = [replace(contest, seats=seats) for seats in allowed]
    for table in sorted(tables, key=lambda table: table.seats != entrants):
        if entrants in (table.seats, len(table.teams)):
            return table
    try:
        game.check_setup(contest.seat_count, game.options_type())
    except InvalidSetupError as error:
        raise ArenaError(f"{error}; name one entrant for each seat.") from None
    raise ArenaError(f"Name one entrant for each of the {contest.seats} seats, or for each team.")


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def play_all(play: Callable[[int], T], count: int, jobs: int | None) -> Generator[T, None, None]:
    """Yield what `play` returns for each number below `count`, in order, using so many cores."""
    numbers, jobs = range(count), min(jobs or core_count(), count)
    if jobs == 1:
        yield from map(play, numbers)
        return
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), exit_with_parent)
    try:
        yield from pool.map(play, numbers, chunksize=1 + count // 2000)
    except BrokenProcessPool:
        raise ArenaError("A process that was playing games ended without warning.") from None
    finally:
        pool.shutdown(cancel_futures=True)
