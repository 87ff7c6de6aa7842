"""What thinking about a position yields."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from math import log, sqrt, tanh
from typing import Any, NamedTuple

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


class Correction(NamedTuple):
    """The curve that takes the log of a search's odds to the log of the odds that come true."""

    shift: float = 0
    slope: float = 1
    # Below 1, a slight lead counts for more, as it does in a game with little luck.
    power: float = 1

    def log_odds(self, found: Any) -> Any:
        """Return the curve's value at a log of odds, or at each in an array of them."""
        sign = 2 * (found > 0) - 1
        return self.shift + self.slope * sign * abs(found) ** self.power

    def chance(self, found: float) -> float:
        found = _in_doubt(found)
        return _in_doubt((1 + tanh(self.log_odds(log(found / (1 - found))) / 2)) / 2)


def estimated(move: Move, mean: float, variance: float, playouts: int, bias: float) -> Advice:
    """Return the advice that playouts with this mean and variance support.

    It counts one even result more, since a few playouts that happen to agree prove little.
    """
    chance = (mean * playouts + 0.5) / (playouts + 1)
    error = sqrt(variance * playouts + 0.25) / max(1, playouts)
    return Advice(move, _in_doubt(chance), min(1, 2 * error + bias))


def corrected(findings: Findings, correction: Correction) -> Findings:
    """Correct the chances that are estimates. The playouts' own error is stretched with them."""

    def correct(advice: Advice) -> Advice:
        if advice.uncertainty <= findings.bias:
            return advice
        found, error = advice.win_chance, advice.uncertainty - findings.bias
        stretched = (correction.chance(found + error) - correction.chance(found - error)) / 2
        uncertainty = min(1, findings.bias + max(error, stretched))
        return Advice(advice.move, correction.chance(found), uncertainty)

    return replace(findings, ranking=list(map(correct, findings.ranking)))


def _in_doubt(chance: float) -> float:
    return min(1 - LEAST_DOUBT, max(LEAST_DOUBT, chance))


def best_first(advice: Iterable[Advice]) -> list[Advice]:
    return sorted(advice, key=lambda each: -each.win_chance)
