"""A bot's move, and advice for a player. Importing this loads no compiled code.

Every function here may run on many threads at once. With no `seed`, randomness comes from the
operating system. `iterations` replaces the clock by a number of playouts, and with a seed makes
the answer repeatable.
"""

from dataclasses import replace
from random import Random

from ai.budget import Budget
from ai.findings import Advice, Findings, best_first
from ai.levels import THINK_MS, Level
from ai.observation import Observation
from ai.registry import STRATEGIES
from ai.warmup import is_warm
from engine.game import Move

__all__ = ["Advice", "advise", "choose_move", "heuristic_move", "think"]

_EASY_SLIP_CHANCE = 0.15
_SEED_BITS = 62


def choose_move(
    observation: Observation,
    level: Level,
    *,
    seconds: float | None = None,
    iterations: int | None = None,
    seed: int | None = None,
) -> Move:
    """Blocks for up to the level's thinking time, or `seconds`."""
    return think(observation, level, _budget(level, seconds, iterations), seed).ranking[0].move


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
    """The best `count` moves, best first. Where nothing can be searched, all chances are even."""
    budget = _budget(Level.EXPERT, seconds, iterations)
    random = Random(seed)
    if _can_search(observation):
        return best_first(_search(observation, budget, random, count).ranking[:count])
    return _by_rule(observation, Level.MEDIUM, random).ranking[:count]


def think(observation: Observation, level: Level, budget: Budget, seed: int | None) -> Findings:
    """As `choose_move`, and also tells how much searching it took."""
    random = Random(seed)
    strategy = STRATEGIES.get(observation.game)
    if THINK_MS[level] and strategy and strategy.sporting_moves:
        observation = replace(observation, legal_moves=strategy.sporting_moves(observation))
    is_forced = len(observation.legal_moves) == 1
    if is_forced or (level is Level.EASY and random.random() < _EASY_SLIP_CHANCE):
        return _by_rule(observation, Level.RANDOM, random)
    if THINK_MS[level] and _can_search(observation):
        return _search(observation, budget, random, finalists=None)
    return _by_rule(observation, level, random)


def _budget(level: Level, seconds: float | None, iterations: int | None) -> Budget:
    return Budget(THINK_MS[level] / 1000 if seconds is None else seconds, iterations)


def _can_search(observation: Observation) -> bool:
    strategy = STRATEGIES.get(observation.game)
    return bool(strategy and strategy.planner and is_warm())


def _search(
    observation: Observation, budget: Budget, random: Random, finalists: int | None
) -> Findings:
    from ai.search.halving import search

    return search(observation, budget, random.getrandbits(_SEED_BITS), finalists)


def _by_rule(observation: Observation, level: Level, random: Random) -> Findings:
    """Ranks the moves as the level rates them, and equals at random."""
    moves = observation.legal_moves
    order = random.sample(range(len(moves)), len(moves))
    strategy = STRATEGIES.get(observation.game)
    if strategy and level is not Level.RANDOM:
        beginner = strategy.beginner if level is Level.EASY else None
        ratings = (beginner or strategy.heuristic)(observation)
        order.sort(key=lambda index: -ratings[index])
    even = 1 / max(2, observation.seats)
    return Findings([Advice(moves[index], even) for index in order])
