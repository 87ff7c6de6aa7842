"""Finds how far trained hints' chances are from what follows, and the correction for that.

A network learns the results of its own play. Bots that also search make more of a lead, or less.
"""

import time
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial
from itertools import count
from math import hypot, log
from random import Random
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import logit

from ai.arena.contest import play_all
from ai.arena.entrants import Choice
from ai.arena.referee import Contest, play_game
from ai.bots import advise, choose_move
from ai.findings import LEAST_DOUBT, Correction
from ai.levels import Level
from ai.observation import Observation
from ai.training.trial import Trial

_ENTRANT = "hinted"
_PLAIN_PLAYOUTS, _COMPILED_PLAYOUTS = 100, 1000
# At the other turns a seat plays as HARD does, which unlike a hint may bluff.
_HINTED_TURNS = 0.4
# So many first moves are random, or a game with no chance in it would always go the same way.
_OPENING_MOVES = 2
# A game's hints share its result, so together they count as only so many that do not.
_HINTS_IN_A_GAME = 2
# A correction must fit better by this much, in log likelihood. Luck seldom does.
_LEAST_GAIN = 3.0
# A fault that luck helped to show looks larger than it is. So the fit supposes that a true shift,
# and the logs of a true slope and power, are about this far from 0 until games show otherwise.
_USUAL_FAULT = 0.3
_LONGEST_SECONDS = 300
_SHIFTS, _SLOPES, _POWERS = (-1.0, 1.0), (0.4, 3.0), (0.4, 1.5)


class Hint(NamedTuple):
    """The chance that a hint gave, and the payoff that followed."""

    said: float
    won: float


def measure_correction(trial: Trial, show: Callable[[float], None]) -> Correction | None:
    """Return a correction if the trial's games call for one, or None if the hints may be right."""
    most, deadline = max(1, trial.games), time.monotonic() + _LONGEST_SECONDS
    played: list[list[Hint]] = []
    with closing(play_all(partial(hints_in_game, trial), most, trial.jobs)) as games:
        for hints in games:
            played.append(hints)
            left = min(1 - len(played) / most, (deadline - time.monotonic()) / _LONGEST_SECONDS)
            show(min(1, 1 - left))
            if left <= 0:
                break
    return best_correction(played)


def hints_in_game(trial: Trial, number: int) -> list[Hint]:
    """Play a game between searching bots that take some hints, and return those."""
    rules, strategy, seed = trial.rules, trial.strategy, f"{trial.seed}/{number}"
    contest = Contest(rules.key, (_ENTRANT,) * trial.seats, 1, seed, (rules, strategy))
    playouts = _COMPILED_PLAYOUTS if strategy.planner else _PLAIN_PLAYOUTS
    said: list[tuple[float, int]] = []
    turns = count()

    def choose(random: Random, seen: Observation) -> Choice:
        luck = random.getrandbits(62)
        if next(turns) < _OPENING_MOVES:
            return Choice(random.choice(seen.legal_moves))
        if random.random() >= _HINTED_TURNS:
            return Choice(
                choose_move(seen, Level.HARD, iterations=playouts, seed=luck, strategy=strategy)
            )
        (best,) = advise(seen, count=1, iterations=playouts, seed=luck, strategy=strategy)
        said.append((best.win_chance, seen.seat))
        return Choice(best.move)

    showings = play_game(contest, 0, guests={_ENTRANT: lambda random: partial(choose, random)})
    return [Hint(chance, showings[contest.seating(0)[seat]].share) for chance, seat in said]


def best_correction(games: Sequence[Sequence[Hint]]) -> Correction | None:
    """Fit a curve to the log odds of the hints that were in doubt, and return it if it matters."""
    doubted = [[h for h in game if LEAST_DOUBT < h.said < 1 - LEAST_DOUBT] for game in games]
    rows = [(*hint, min(1, _HINTS_IN_A_GAME / len(game))) for game in doubted for hint in game]
    if not rows:
        return None
    said, won, weights = np.transpose(rows)

    def misfit(curve: Sequence[float]) -> float:
        odds = Correction(*curve).log_odds(logit(said))
        return float(weights @ (np.logaddexp(0, odds) - won * odds))

    def unlikelihood(curve: Sequence[float]) -> float:
        shift, slope, power = curve
        return misfit(curve) + (hypot(shift, log(slope), log(power)) / _USUAL_FAULT) ** 2 / 2

    found = minimize(unlikelihood, Correction(), bounds=(_SHIFTS, _SLOPES, _POWERS))
    best = Correction(*found.x.round(3).tolist())
    return best if misfit(Correction()) - misfit(best) > _LEAST_GAIN else None
