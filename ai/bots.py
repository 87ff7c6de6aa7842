"""A bot's move, and advice for a player. Importing this loads no compiled code."""

from dataclasses import dataclass
from random import Random

from ai.levels import Level
from ai.observation import Observation
from ai.registry import STRATEGIES
from ai.strategy import Rating
from engine.game import Move

_EASY_SLIP_CHANCE = 0.15


@dataclass(frozen=True, slots=True)
class Advice:
    move: Move
    # The share of a win to expect, from 0 to 1.
    win_chance: float


def choose_move(
    observation: Observation,
    level: Level,
    *,
    seconds: float | None = None,
    iterations: int | None = None,
    seed: int | None = None,
) -> Move:
    random = Random(seed)
    strategy = STRATEGIES.get(observation.game)
    slips = level is Level.EASY and random.random() < _EASY_SLIP_CHANCE
    if strategy is None or level is Level.RANDOM or slips or len(observation.legal_moves) == 1:
        return random.choice(observation.legal_moves)
    if level is Level.EASY:
        return _best_rated(observation, strategy.beginner or strategy.heuristic, random)
    return _best_rated(observation, strategy.heuristic, random)


def heuristic_move(observation: Observation, seed: int | None = None) -> Move:
    """MEDIUM's move, which is quick and needs no compiled code."""
    return choose_move(observation, Level.MEDIUM, seed=seed)


def advise(
    observation: Observation,
    *,
    count: int,
    seconds: float | None = None,
    iterations: int | None = None,
    seed: int | None = None,
) -> list[Advice]:
    return [Advice(heuristic_move(observation, seed), 1 / observation.seats)][:count]


def _best_rated(observation: Observation, rate: Rating, random: Random) -> Move:
    ratings = rate(observation)
    best = max(ratings)
    rated = zip(observation.legal_moves, ratings, strict=True)
    return random.choice([move for move, rating in rated if rating == best])
