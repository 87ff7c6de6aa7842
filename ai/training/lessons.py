"""What self-play hands to the learner."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from ai.networks.layers import Array

# How much of a position's target comes from later positions, and not from the next one's estimate.
_TRACE_DECAY = 0.8
_TRACE_STEPS = 24
NO_NEXT = -1


class Ragged(NamedTuple):
    """Lists of a network's rows, end to end."""

    rows: Array
    lengths: Array

    @classmethod
    def of(cls, padded: Array, lengths: Array) -> Self:
        return cls(padded[np.arange(padded.shape[1]) < lengths[:, None]], lengths.copy())


@dataclass(frozen=True, slots=True)
class Lesson:
    """Positions for one network to learn from, with targets of any of the kinds below."""

    network: str
    inputs: Ragged
    # How many options each position has, and the traits of them all.
    options: Array = None
    traits: Ragged | None = None
    mixes_traits: bool = False
    # The option that was played, or the deal that was true.
    chosen: Array = None
    # For an option that was played, its odds then, and how much better than expected it did.
    odds: Array = None
    gains: Array = None
    # What each option's score should be, give or take a constant for the position.
    worths: Array = None
    # The payoff of the seat at each distance, and whether those always add up to 1. If they need
    # not, one that is NaN teaches nothing.
    payoffs: Array = None
    has_one_pot: bool = False


class Round(NamedTuple):
    """The outcome of some games of self-play."""

    lessons: list[Lesson]
    games: int
    sparring_games: int = 0
    cpu_seconds: float = 0


def traced_payoffs(estimates: Array, following: Array, endings: Array, lucks: Array = 0) -> Array:
    """Return each position's targets by TD(lambda): a blend of later estimates and the ending.

    `following` has the index of the position that comes next, or NO_NEXT. `lucks` has what
    chance added on the way there. It is nothing on average, so leaving it out only removes noise.
    """
    targets, is_last = endings, (following == NO_NEXT)[:, None]
    for _ in range(_TRACE_STEPS):
        blend = (1 - _TRACE_DECAY) * estimates + _TRACE_DECAY * targets
        targets = np.where(is_last, endings, blend[following]) - lucks
    return targets


def by_distance(payoffs: Array, movers: Array) -> Array:
    """Turn rows of payoffs by seat into rows by distance from the mover."""
    seats = (movers[:, None] + np.arange(payoffs.shape[1])) % payoffs.shape[1]
    return np.take_along_axis(payoffs, seats, axis=1).astype(np.float32)
