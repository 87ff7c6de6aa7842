"""Compares searches by what their choices lose, which is far less noisy than whole games.

Each setting chooses a move in the same two-seat positions. Where they differ, a judge plays the
chosen moves out to the end on the same deals. A setting is a thinking time and any changes to the
game's `Tuning`. The judge's playouts are the network's, so it cannot credit a deeper search fully.

python -m benchmarks.bots.regret kumbha 30 300 30,value_weight=0.2,width=12
"""

import json
import time
from collections.abc import Iterator
from dataclasses import replace
from itertools import count, islice
from random import Random

import numpy as np
import typer

from ai.budget import Budget
from ai.observation import Observation
from ai.registry import STRATEGIES
from ai.search.halving import search
from ai.search.loading import planner_for
from ai.search.planner import Planner
from benchmarks.bots.positions import play_out
from engine.game import Move

_FIRST_DEAL = 1_000_000
_SAMPLED_TURNS = 0.2
_JUDGE = {"value_weight": 0.05, "tree_visits": 1 << 30}


def tuned(game: str, **changes: float) -> Planner:
    planner = planner_for(game)
    return replace(planner, tuning=replace(planner.tuning, **changes))


def sporting(observation: Observation) -> Observation:
    allowed = STRATEGIES[observation.game].sporting_moves
    return replace(observation, legal_moves=allowed(observation)) if allowed else observation


def decisions(game: str) -> Iterator[Observation]:
    """Yields a sample of the real decisions in games between quick searches."""
    random = Random(0)

    def choose(observation: Observation) -> Move:
        return search(sporting(observation), Budget(0, 0), random.getrandbits(62)).ranking[0].move

    for deal in count(_FIRST_DEAL):
        for observation, _, _ in play_out(game, 2, deal, choose)[0]:
            if len(sporting(observation).legal_moves) > 1 and random.random() < _SAMPLED_TURNS:
                yield sporting(observation)


def choice_of(setting: str, observation: Observation, seed: int) -> Move:
    milliseconds, *changes = setting.split(",")
    numbers = {name: json.loads(value) for name, value in (each.split("=") for each in changes)}
    budget = Budget(float(milliseconds) / 1000, clock=time.thread_time)
    planner = tuned(observation.game, **numbers)
    return search(observation, budget, seed, planner=planner).ranking[0].move


def chances_of(moves: list[Move], observation: Observation, deals: int, seed: int) -> list[float]:
    distinct = tuple(dict.fromkeys(moves))
    if len(distinct) == 1:
        return [0] * len(moves)
    budget, judge = Budget(0, deals * len(distinct)), tuned(observation.game, **_JUDGE)
    judged = search(replace(observation, legal_moves=distinct), budget, seed, len(distinct), judge)
    chances = {advice.move: advice.win_chance for advice in judged.ranking}
    return [chances[move] for move in moves]


def main(game: str, settings: list[str], positions: int = 300, deals: int = 1000) -> None:
    rows = []
    for number, observation in enumerate(islice(decisions(game), positions)):
        moves = [choice_of(setting, observation, 2 * number) for setting in settings]
        rows.append(chances_of(moves, observation, deals, 2 * number + 1))
    gains = 100 * (np.array(rows) - np.array(rows)[:, :1])
    print(f"Points of winning chance gained over {settings[0]} in a decision, with 95% intervals:")
    for setting, gain in zip(settings[1:], gains.T[1:], strict=True):
        print(f"{gain.mean():+.3f} ± {1.96 * gain.std() / np.sqrt(positions):.3f}  {setting}")


if __name__ == "__main__":
    typer.run(main)
