"""A bot's move, and advice for a player. Importing this loads no compiled code.

Every function here may run on many threads at once. With no `seed`, randomness comes from the
operating system. `iterations` replaces the clock by a number of playouts, and with a seed makes
the answer repeatable. With no `strategy`, the installed game's is used, and LookupError is raised
if the game is not installed.
"""

from dataclasses import replace
from random import Random

from ai.budget import Budget, CappedBudget
from ai.findings import Advice, Correction, Findings, best_first, corrected
from ai.generic.search import search as search_generically
from ai.levels import STRENGTH_OF, THINK_MS, Level
from ai.observation import Observation
from ai.registry import installed_strategy
from ai.rungs import notice_moves, rung_for
from ai.strategy import Strategy, rate_all_alike
from ai.warmup import is_warm, warm_up
from engine.game import Move

__all__ = [
    "Advice",
    "advise",
    "choose_at_strength",
    "choose_move",
    "choose_repeatably",
    "heuristic_move",
    "think",
    "think_at_strength",
    "weigh",
]

_EASY_SLIP_CHANCE = 0.15
# Where a game has no rules of thumb, so many playouts take their place.
_PLAYOUTS_FOR_RULES = {Level.EASY: 6, Level.MEDIUM: 16}
# What takes the place of a level's time when its moves must repeat: compiled, then generic.
_PLAYOUTS_FOR_TIME = {Level.HARD: (1200, 100), Level.EXPERT: (12_000, 400)}
# However slow a game's playouts are, a counted search in plain Python ends after this long.
_LONGEST_PLAIN_SECONDS = 1.0
_SEED_BITS = 62


def choose_move(
    observation: Observation,
    level: Level,
    *,
    seconds: float | None = None,
    iterations: int | None = None,
    seed: int | None = None,
    strategy: Strategy | None = None,
) -> Move:
    """Return a bot's move. It blocks for up to the level's thinking time, or for `seconds`."""
    strategy = strategy or installed_strategy(observation.game)
    budget = _budget(strategy.effective_level(level), seconds, iterations)
    return think(observation, level, budget, seed, strategy=strategy).ranking[0].move


def choose_repeatably(
    observation: Observation, level: Level, seed: int, *, strategy: Strategy | None = None
) -> Move:
    """Return a level's move, with playouts in place of its time so that the seed decides it."""
    strategy = strategy or installed_strategy(observation.game)
    budget = _counted(strategy, *_PLAYOUTS_FOR_TIME.get(strategy.effective_level(level), (0, 0)))
    return think(observation, level, budget, seed, strategy=strategy).ranking[0].move


def choose_at_strength(
    observation: Observation,
    strength: int,
    *,
    effort: float = 1,
    seed: int | None = None,
    strategy: Strategy | None = None,
) -> Move:
    """Return the move of a bot whose strength is from 1 to 10. A seed makes it repeatable.

    `effort` is the share of its playouts that it may use.
    """
    findings = think_at_strength(observation, strength, seed, effort=effort, strategy=strategy)
    return findings.ranking[0].move


def heuristic_move(
    observation: Observation, seed: int | None = None, *, strategy: Strategy | None = None
) -> Move:
    """Return MEDIUM's move, which is quick and needs no compiled code."""
    return choose_move(observation, Level.MEDIUM, seed=seed, strategy=strategy)


def advise(
    observation: Observation,
    *,
    count: int,
    seconds: float | None = None,
    iterations: int | None = None,
    seed: int | None = None,
    strategy: Strategy | None = None,
) -> list[Advice]:
    """Return the best `count` moves, best first.

    It waits for a game's compiled search to be ready. Where nothing can be searched, all chances
    are even and their uncertainty is 1.
    """
    strategy = strategy or installed_strategy(observation.game)
    findings = weigh(observation, strategy, count, seconds, iterations, seed)
    if strategy.planner:
        return best_first(findings.ranking[:count])
    # A move that stands behind another was not shown to be better, so its chance says no more.
    advice = findings.ranking[:count]
    for at in range(1, len(advice)):
        above, each = advice[at - 1], advice[at]
        if (excess := each.win_chance - above.win_chance) > 0 and each.uncertainty:
            advice[at] = Advice(each.move, above.win_chance, min(1, each.uncertainty + excess))
    return best_first(advice)


def weigh(
    observation: Observation,
    strategy: Strategy,
    count: int,
    seconds: float | None,
    iterations: int | None,
    seed: int | None,
) -> Findings:
    """Rank the moves, and estimate the chances of the first `count` as well as EXPERT can."""
    if strategy.planner:
        warm_up()
    budget, random = _budget(Level.EXPERT, seconds, iterations), Random(seed)
    strategy = _at_table(strategy, observation, bluff=None)
    if strategy.planner or strategy.rules:
        findings = _search(observation, strategy, budget, random, count)
        correction = _correction(strategy, observation.seats)
        return corrected(findings, correction) if correction else findings
    return _by_rule(observation, strategy, Level.MEDIUM, random)


def think(
    observation: Observation,
    level: Level,
    budget: Budget,
    seed: int | None,
    *,
    strategy: Strategy | None = None,
) -> Findings:
    """Rank the moves as a bot of this level would, and tell how much searching that took."""
    random = Random(seed)
    strategy = _at_table(strategy or installed_strategy(observation.game), observation, random)
    if THINK_MS[level] and strategy.sporting_moves:
        observation = replace(observation, legal_moves=strategy.sporting_moves(observation))
    is_forced = len(observation.legal_moves) == 1
    if is_forced or (level is Level.EASY and random.random() < _EASY_SLIP_CHANCE):
        return _by_rule(observation, strategy, Level.RANDOM, random)
    if THINK_MS[level] and _can_search(strategy):
        return _search(observation, strategy, budget, random, finalists=None)
    if strategy.weights and not strategy.planner and level in _PLAYOUTS_FOR_RULES:
        breadth = rung_for(STRENGTH_OF[level], strategy).breadth
        noticed = notice_moves(observation, strategy, breadth, random)
        return _by_rule(replace(observation, legal_moves=noticed), strategy, level, random)
    if strategy.rules and strategy.heuristic is rate_all_alike and level in _PLAYOUTS_FOR_RULES:
        budget = Budget(0, _PLAYOUTS_FOR_RULES[level])
        return _search(observation, strategy, budget, random, finalists=None, looks_ahead=False)
    return _by_rule(observation, strategy, level, random)


def think_at_strength(
    observation: Observation,
    strength: int,
    seed: int | None,
    *,
    effort: float = 1,
    strategy: Strategy | None = None,
) -> Findings:
    """Rank the moves that a bot of this strength notices, and tell how much searching that took."""
    random = Random(seed)
    strategy = _at_table(strategy or installed_strategy(observation.game), observation, random)
    rung = rung_for(strength, strategy)
    if strategy.sporting_moves:
        observation = replace(observation, legal_moves=strategy.sporting_moves(observation))
    noticed = notice_moves(observation, strategy, rung.breadth, random)
    observation = replace(observation, legal_moves=noticed, is_sample=False)
    if len(noticed) == 1:
        return _by_rule(observation, strategy, Level.RANDOM, random)
    if not _can_search(strategy):
        return _by_rule(observation, strategy, Level.MEDIUM, random)
    budget = _counted(strategy, round(effort * rung.playouts), round(effort * rung.plain_playouts))
    return _search(observation, strategy, budget, random, None, looks_ahead=rung.playouts > 0)


def _at_table(strategy: Strategy, observation: Observation, bluff: Random | None) -> Strategy:
    if not strategy.weights or strategy.planner:
        return strategy
    from ai.generic.network_guide import as_trained

    return as_trained(strategy, observation.seats, bluff)


def _correction(strategy: Strategy, seats: int) -> Correction | None:
    """Return what training found wrong with the chances at such a table, if anything."""
    if not (path := strategy.weights_file()):
        return None
    from ai.networks.weights import load_weights

    return load_weights(path).header.corrections.get(seats)


def _counted(strategy: Strategy, playouts: int, plain_playouts: int) -> Budget:
    if strategy.planner:
        return Budget(0, playouts)
    return CappedBudget(_LONGEST_PLAIN_SECONDS, plain_playouts)


def _budget(level: Level, seconds: float | None, iterations: int | None) -> Budget:
    return Budget(THINK_MS[level] / 1000 if seconds is None else seconds, iterations)


def _can_search(strategy: Strategy) -> bool:
    return is_warm() if strategy.planner else strategy.rules is not None


def _search(
    observation: Observation,
    strategy: Strategy,
    budget: Budget,
    random: Random,
    finalists: int | None,
    looks_ahead: bool = True,
) -> Findings:
    seed = random.getrandbits(_SEED_BITS)
    if strategy.rules and not strategy.planner:
        return search_generically(
            strategy, observation, budget, seed, finalists, looks_ahead=looks_ahead
        )

    from ai.search.halving import search
    from ai.search.loading import planner_of

    return search(observation, budget, seed, finalists, planner_of(strategy))


def _by_rule(
    observation: Observation, strategy: Strategy, level: Level, random: Random
) -> Findings:
    """Rank the moves by the level's rules of thumb, and equals at random."""
    moves = observation.legal_moves
    order = random.sample(range(len(moves)), len(moves))
    if level is not Level.RANDOM:
        beginner = strategy.beginner if level is Level.EASY else None
        ratings = (beginner or strategy.heuristic)(observation)
        order.sort(key=lambda index: -ratings[index])
    even = 1 / max(2, observation.seats)
    return Findings([Advice(moves[index], even) for index in order])
