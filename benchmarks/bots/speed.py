"""Simulated moves a second inside each search, beside OpenSpiel's C++ ISMCTS, in one run."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import cycle
from random import Random

from ai.budget import Budget
from ai.findings import Findings
from ai.search.halving import search
from ai.search.loading import planner_for
from ai.search.plain import search_plainly
from benchmarks.bots.positions import positions

SIMULATIONS = 5000
ROUNDS = 3
SECONDS_PER_ROUND = 1.5


def ours(game: str, searcher: Callable[..., Findings]) -> Iterator[int]:
    """Runs one of our searches again and again, yielding how many moves each run simulated."""
    observations = [seen for seen in positions(game, 3, games=3) if len(seen.legal_moves) > 1]
    Random(0).shuffle(observations)
    for seed, observation in enumerate(cycle(observations)):
        yield searcher(observation, Budget(0, SIMULATIONS), seed).simulated_moves


def open_spiel() -> Iterator[int]:
    """Runs OpenSpiel's ISMCTS again and again, yielding how many moves each run simulated.

    Every simulation of Oh Hell runs to the end, so it plays all the moves that are left.
    """
    import pyspiel

    game, random = pyspiel.load_game("oh_hell"), Random(0)
    bot = pyspiel.ISMCTSBot(0, pyspiel.RandomRolloutEvaluator(1, 0), 2.0, SIMULATIONS)
    decisions = []
    for _ in range(10):
        state, states = game.new_initial_state(), []
        while not state.is_terminal():
            if not state.is_chance_node():
                states.append(state.clone())
            state.apply_action(random.choice(state.legal_actions()))
        decisions += [
            (each, len(states) - at) for at, each in enumerate(states) if each.legal_actions()[1:]
        ]
    random.shuffle(decisions)
    for state, moves_left in cycle(decisions):
        bot.step(state)
        yield SIMULATIONS * moves_left


def measure() -> dict[str, int]:
    """Returns each search's simulated moves a second.

    The searches take turns, so that a busy spell on the machine slows them all alike.
    """
    searches = {"OpenSpiel ISMCTS, oh_hell": open_spiel()}
    for game in ("kumbha", "calabaza"):
        searches[f"{game}, uniform playouts"] = ours(
            game, partial(search_plainly, planner=planner_for(game))
        )
        searches[f"{game}, guided playouts"] = ours(game, partial(search, finalists=2))
    moves, seconds = dict.fromkeys(searches, 0), dict.fromkeys(searches, 0.0)
    for searcher in searches.values():
        next(searcher)
    for name, searcher in [*searches.items()] * ROUNDS:
        began = time.thread_time()
        while (took := time.thread_time() - began) < SECONDS_PER_ROUND:
            moves[name] += next(searcher)
        seconds[name] += took
    return {name: round(moves[name] / seconds[name]) for name in searches}
