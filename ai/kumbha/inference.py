"""Guesses at the other seats' goals, hands and styles, by how well each explains their plays."""

from collections import defaultdict
from itertools import permutations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ai.kumbha.habits import KEEN, STYLES, habits_by_style, odds_of, sign_in
from ai.kumbha.memory import Goal, Memory
from ai.kumbha.stages import stage_of
from engine.kumbha.pieces import Color
from engine.kumbha.state import HAND_SIZE

# The chance of each style, before a seat has played.
_PRIORS = (0.6, 0.35, 0.05)
_COLORS = tuple(Color)


class Guess(NamedTuple):
    """One way that the goals may have been dealt, and how likely it is."""

    # All five: the seats' goals, then the unused ones.
    goals: tuple[Color, ...]
    weight: float
    # For each seat, the chance of each style if the goals are these.
    styles: NDArray[np.float64]


def possible_goals(memory: Memory) -> list[Guess]:
    """Every deal of the goals that the facts allow, all equally likely, with every seat keen."""
    styles = np.eye(len(STYLES))[[KEEN] * len(memory.goals)]
    return [
        Guess(goals, 1, styles)
        for goals in permutations(Color)
        if all(color in goal.colors for color, goal in zip(goals, memory.goals, strict=False))
    ]


def likely_goals(memory: Memory) -> list[Guess]:
    """Every deal of the goals that the facts allow, weighed by how well it explains the plays."""
    # For a seat and a goal that it has held: by that goal's colour, the odds of each style.
    odds_by_goal: dict[tuple[int, Goal], NDArray[np.float64]] = defaultdict(
        lambda: np.ones((len(Color), len(STYLES)))
    )
    guesses = possible_goals(memory)
    odds = np.tile(_PRIORS, (len(guesses), len(memory.goals), 1))
    for play in memory.plays:
        if sign := sign_in(play):
            stage = stage_of(len(memory.goals), play.bag_count, play.redeals_left, play.trades_left)
            if_own, if_other = zip(*(odds_of(sign, stage, style) for style in STYLES), strict=True)
            odds_by_goal[play.seat, play.goal] *= [
                if_own if color is sign.color else if_other for color in Color
            ]
    for (seat, goal), by_color in odds_by_goal.items():
        if goal in memory.goals:
            holder = memory.goals.index(goal)
            odds[:, seat] *= by_color[[_COLORS.index(guess.goals[holder]) for guess in guesses]]
        else:
            odds[:, seat] *= by_color[[color in goal.colors for color in Color]].mean(axis=0)
    totals = odds.sum(axis=2, keepdims=True)
    weights = totals.prod(axis=(1, 2)).tolist()
    return list(map(Guess, (guess.goals for guess in guesses), weights, odds / totals))


def holding_odds(hand_age: int) -> list[list[float]]:
    """For a seat of each style, how likely each sort of pyramid is to be in its hand.

    The sorts that tend to be played late pile up in a hand as it grows older.
    """
    return [
        [
            (
                HAND_SIZE * (1 - hazard) ** hand_age
                + (1 - (1 - hazard) ** hand_age) * (1 - hazard) / hazard
            )
            for hazard in habits.hazards
        ]
        for habits in habits_by_style()
    ]
