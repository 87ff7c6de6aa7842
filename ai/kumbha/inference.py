"""Guesses at the other seats' goals, hands and styles, by how well each explains their plays.

A keen seat plays as the search does, a plain one by the rules of thumb, and a careless one at
random.
"""

from collections import defaultdict
from itertools import permutations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ai.kumbha.memory import Goal, Memory, Play, effect_of_lift
from engine.kumbha.board import Cell, neighbours
from engine.kumbha.moves import Grab, NewHand, Place, Redeal, Relocate, Trade
from engine.kumbha.pieces import Color
from engine.kumbha.state import HAND_SIZE

STYLES = KEEN, PLAIN, CARELESS = range(3)
_PRIORS = (0.5, 0.35, 0.15)


class _Habits(NamedTuple):
    """How seats of one style play, as `python -m benchmarks.bots.habits` counts it.

    Each pair is for the seat's own colour, then for another.
    """

    # Given the choice, how often it puts a pyramid beside its kin.
    joins: tuple[float, float]
    # How much likelier it is than a careless seat to shrink, keep or grow a colour's largest group
    # with a small. A Move is late once the bag is empty.
    grabs: tuple[tuple[float, ...], ...]
    early_moves: tuple[tuple[float, ...], ...]
    late_moves: tuple[tuple[float, ...], ...]


_HABITS = (
    _Habits(
        joins=(0.85, 0.35),
        grabs=((1.0, 1.6, 1.0), (0.8, 0.25, 1.0)),
        early_moves=((0.03, 0.1, 6.0), (0.2, 0.02, 0.03)),
        late_moves=((4.0, 1.0, 40.0), (8.0, 0.5, 2.0)),
    ),
    _Habits(
        joins=(0.98, 0.03),
        grabs=((0.03, 4.0, 1.0), (0.5, 0.02, 1.0)),
        early_moves=((0.005, 0.01, 15.0), (0.05, 0.002, 0.003)),
        late_moves=((0.1, 0.1, 60.0), (3.0, 0.05, 0.1)),
    ),
)
# How much likelier each style is than a careless one to play these before the bag is empty.
_EARLY_BOARDLESS: dict[type, tuple[float, ...]] = {
    Trade: (2.0, 0.1, 1),
    Redeal: (2.0, 6.0, 1),
    NewHand: (2.0, 1.0, 1),
}
# For each style, the chance that a held pyramid is played in a turn: the smalls by colour, then any
# other.
_HAZARDS = (
    (0.08, 0.02, 0.06, 0.09, 0.1, 0.23),
    (0.2, 0.14, 0.01, 0.37, 0.035, 0.19),
    (0.2, 0.7, 0.025, 0.02, 0.02, 0.2),
)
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
        if type(play.move) in _EARLY_BOARDLESS and not play.is_bag_empty:
            odds[:, play.seat] *= _EARLY_BOARDLESS[type(play.move)]
        if evidence := _evidence_in(play):
            moved, by_style = evidence
            if_own, if_other = zip(*by_style, (1, 1), strict=True)
            odds_by_goal[play.seat, play.goal] *= [
                if_own if color is moved else if_other for color in Color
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


def _evidence_in(play: Play) -> tuple[Color, list[list[float]]] | None:
    """Returns what a play suggests about its seat, or None if it suggests nothing.

    That is the colour played on, and how much likelier a keen seat and a plain one are than a
    careless one to make the play: first if that colour is its goal, then if it is not.
    """
    board = play.board
    match play.move:
        case Place(color, size, x, y):
            joining: set[Cell] = set()
            fitting: set[Cell] = set()
            for cell, pyramid in board.items():
                if pyramid.color is color:
                    joining.update(neighbours(*cell))
                elif pyramid.size is size:
                    fitting.update(neighbours(*cell))
            joining.difference_update(board)
            apart = len(fitting.difference(board, joining))
            if not joining or not apart:
                return None
            by_chance = len(joining) / (len(joining) + apart)
            if (x, y) in joining:
                return color, [[each / by_chance for each in style.joins] for style in _HABITS]
            return color, [
                [(1 - each) / (1 - by_chance) for each in style.joins] for style in _HABITS
            ]
        case Grab() | Relocate():
            color, change = effect_of_lift(board, play.move)
            effect = (change >= 0) + (change > 0)
            if isinstance(play.move, Grab):
                lifts = [style.grabs for style in _HABITS]
            else:
                lifts = [s.late_moves if play.is_bag_empty else s.early_moves for s in _HABITS]
            return color, [[whose[effect] for whose in style] for style in lifts]
    return None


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
            for hazard in hazards
        ]
        for hazards in _HAZARDS
    ]
