"""Spaces the ten strengths evenly, by measuring what each breadth is worth."""

from collections.abc import Callable
from dataclasses import replace
from math import log

import numpy as np

from ai.arena.duel import Side, duel
from ai.levels import STRENGTHS
from ai.training.trial import Trial

# Each plays the middle one. They all search as little as this strength does, which is quick.
_PROBES = (0, 0.1, 0.2, 0.35, 0.55, 0.75, 1)
_ENTRANT = "strength-1"
# More breadth is taken to be worth at least this, in log odds, whatever the luck of the games.
_LEAST_SLOPE = 0.3
_PULL_TO_EVEN = 0.02


def measure_breadths(trial: Trial, show: Callable[[float], None]) -> tuple[float, ...]:
    """Return a breadth for each strength, from the trial's games for each breadth that is tried."""
    rules, strategy, seats, games, seed, jobs = trial

    def side(breadth: float) -> Side:
        return Side(_ENTRANT, replace(strategy, breadths=(breadth,) * len(STRENGTHS)))

    middle, worths = _PROBES[len(_PROBES) // 2], list[float]()
    for breadth in _PROBES:
        show(len(worths) / len(_PROBES))
        if breadth == middle:
            worths.append(0.0)
            continue
        sides = side(breadth), side(middle)
        edge = duel(rules, seats, sides, games, seed, jobs, stops_early=False)
        worths.append(log((edge.first + _PULL_TO_EVEN) / (edge.second + _PULL_TO_EVEN)))
    return even_breadths(worths)


def even_breadths(worths: list[float]) -> tuple[float, ...]:
    """Return the breadths at which the probes' measured worth rises in equal steps."""
    rising = np.maximum.accumulate(worths) + np.minimum.accumulate(worths[::-1])[::-1]
    curve = rising / 2 + _LEAST_SLOPE * np.array(_PROBES)
    steps = np.linspace(curve[0], curve[-1], len(STRENGTHS))
    return tuple(np.interp(steps, curve, _PROBES).round(3).tolist())
