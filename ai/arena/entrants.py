"""Who can enter: a level, a strength, the textbook search, or a user's own class."""

import re
import time
from collections.abc import Callable
from functools import partial
from importlib import import_module
from random import Random
from typing import Any, NamedTuple

from ai.bots import think, think_at_strength
from ai.budget import Budget
from ai.findings import Findings
from ai.levels import STRENGTHS, THINK_MS, Level
from ai.observation import Observation, observe_opening
from ai.registry import STRATEGIES
from ai.strategy import Strategy
from ai.warmup import warm_up
from engine.game import AnyGame, Move

PLAIN_ISMCTS = "plain-ismcts"
_BUILT_IN = re.compile(rf"({'|'.join(Level)}|{PLAIN_ISMCTS})(?:@([0-9]{{1,6}})ms)?")
_STRENGTH_NAMES = {f"strength-{strength}": strength for strength in STRENGTHS}


class ArenaError(Exception):
    """Why the games cannot be played, in a sentence for the user."""


class Choice(NamedTuple):
    # A user's bot may answer in notation.
    move: Move | str
    playouts: int = 0


Player = Callable[[Observation], Choice]
# Makes the player of one seat for one game, from a source of randomness.
Entrant = Callable[[Random], Player]


def find_entrant(name: str, game: AnyGame, strategy: Strategy) -> Entrant:
    """Returns the entrant with this name, or raises ArenaError.

    All that the entrant needs is loaded now, so that none of it is counted as thinking time.
    """
    if ":" in name:
        return _own_bot(name)
    strength_name, timed, _ = name.lower().partition("@")
    if strength_name in _STRENGTH_NAMES:
        if timed:
            raise ArenaError(f"{strength_name} counts its playouts, so it takes no thinking time.")
        return _at_strength(_STRENGTH_NAMES[strength_name], strategy)
    match = _BUILT_IN.fullmatch(name.lower())
    if not match:
        known = ", ".join((*Level, f"strength-1 to strength-{STRENGTHS[-1]}", PLAIN_ISMCTS))
        raise ArenaError(f"There is no entrant {name!r}; choose from {known} or module:Class.")
    is_plain = match[1] == PLAIN_ISMCTS
    level = Level.HARD if is_plain else Level(match[1])
    if match[2] and not THINK_MS[level]:
        raise ArenaError(f"{level} does not search, so it takes no thinking time.")
    if THINK_MS[level] and strategy.planner:
        warm_up()
    seconds = int(match[2] or THINK_MS[strategy.effective_level(level)]) / 1000
    search = _plain_search(game, strategy) if is_plain else None

    def choose(observation: Observation, random: Random) -> Choice:
        # CPU time, so that a busy machine makes a run slower but not weaker.
        budget, seed = Budget(seconds, clock=time.thread_time), random.getrandbits(62)
        if search and len(observation.legal_moves) > 1:
            findings = search(observation, budget, seed)
        else:
            findings = think(observation, level, budget, seed, strategy=strategy)
        return Choice(findings.ranking[0].move, findings.playouts)

    return lambda random: lambda observation: choose(observation, random)


def _at_strength(strength: int, strategy: Strategy) -> Entrant:
    if strategy.planner:
        warm_up()

    def choose(observation: Observation, random: Random) -> Choice:
        seed = random.getrandbits(62)
        findings = think_at_strength(observation, strength, seed, strategy=strategy)
        return Choice(findings.ranking[0].move, findings.playouts)

    return lambda random: lambda observation: choose(observation, random)


def _plain_search(
    game: AnyGame, strategy: Strategy
) -> Callable[[Observation, Budget, int], Findings]:
    if game.key not in STRATEGIES or not strategy.planner:
        raise ArenaError(f"{PLAIN_ISMCTS} needs a forward model, and {game.key} has none.")
    from ai.search.loading import planner_of
    from ai.search.plain import search_plainly

    search = partial(search_plainly, planner=planner_of(strategy))
    # The first search loads its compiled code.
    search(observe_opening(game, game.max_seats), Budget(0), 0)
    return search


def _own_bot(name: str) -> Entrant:
    module, _, attribute = name.partition(":")
    try:
        bot_class: Any = getattr(import_module(module), attribute)
    except (Exception, SystemExit) as error:
        raise ArenaError(f"{name} cannot be loaded: {type(error).__name__}: {error}") from error
    if not callable(bot_class) or not hasattr(bot_class, "choose_move"):
        raise ArenaError(f"{name} must be a class with a method choose_move(observation).")

    def seat(_random: Random) -> Player:
        bot = bot_class()
        return lambda observation: Choice(bot.choose_move(observation))

    return seat
