"""What thinking about a position yields."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import sqrt

from engine.game import Move

# Only a proof takes a chance nearer than this to 0 or 1.
LEAST_DOUBT = 0.01
# A chance that may be further out than this is too thin to rely on.
MOST_UNCERTAINTY = 0.15


@dataclass(frozen=True, slots=True)
class Advice:
    """A move, and the chance of winning after it."""

    move: Move
    # The payoff to expect, from 0 to 1. Unless the rules say otherwise, that is a share of a win.
    win_chance: float
    # How far out that may be. It is 0 if the chance is proven, and 1 if nothing was searched.
    uncertainty: float = 1


@dataclass(frozen=True, slots=True)
class Findings:
    """The moves that a bot considered, ranked, and how much searching that took."""

    # The move to play comes first.
    ranking: list[Advice]
    playouts: int = 0
    simulated_moves: int = 0
    # The part of each uncertainty that more playouts would not remove, as they are not best play.
    bias: float = 1


def estimated(
    move: Move, mean: float, variance: float, playouts: int, bias: float, discount: float = 1
) -> Advice:
    """Return the advice that playouts with this mean and variance support.

    It counts one even result more, since a few playouts that happen to agree prove little. The
    discount multiplies the odds.
    """
    chance = (mean * playouts + 0.5) / (playouts + 1)
    chance = discount * chance / (discount * chance + (1 - chance))
    error = sqrt(variance * playouts + 0.25) / max(1, playouts)
    chance = min(1 - LEAST_DOUBT, max(LEAST_DOUBT, chance))
    return Advice(move, chance, min(1, 2 * error + bias))


def best_first(advice: Iterable[Advice]) -> list[Advice]:
    return sorted(advice, key=lambda each: -each.win_chance)
