"""HARD without one of its parts, as arena entrants, to show what each part is worth.

sobremesa arena kumbha hard benchmarks.bots.without:Inference
"""

import secrets
import time
from dataclasses import replace
from typing import Any, ClassVar

from ai.budget import Budget
from ai.levels import THINK_MS, Level
from ai.observation import Observation
from ai.registry import STRATEGIES
from ai.search.halving import search
from ai.search.loading import planner_for
from ai.search.planner import Planner
from engine.game import Move


class _Hard:
    tuning: ClassVar[dict[str, Any]] = {}

    def altered(self, planner: Planner) -> Planner:
        return replace(planner, tuning=replace(planner.tuning, **self.tuning))

    def choose_move(self, observation: Observation) -> Move:
        budget = Budget(THINK_MS[Level.HARD] / 1000, clock=time.thread_time)
        if sporting_moves := STRATEGIES[observation.game].sporting_moves:
            observation = replace(observation, legal_moves=sporting_moves(observation))
        if len(observation.legal_moves) == 1:
            return observation.legal_moves[0]
        planner = self.altered(planner_for(observation.game))
        return search(observation, budget, secrets.randbits(62), planner=planner).ranking[0].move


class Inference(_Hard):
    """HARD without inference: all deals that the facts allow are equally likely."""

    def altered(self, planner: Planner) -> Planner:
        def believe(observation: Observation, world: Any, belief: Any, _infer: bool) -> None:
            planner.believe(observation, world, belief, False)

        return replace(planner, believe=believe)


class Tree(_Hard):
    """HARD without the tree: below the root, the network makes every decision."""

    tuning: ClassVar = {"tree_visits": 1 << 30}


class Playouts(_Hard):
    """HARD without playouts: it plays the move that the network scores best."""

    tuning: ClassVar = {"width": 1}


class Estimates(_Hard):
    """HARD without the network's estimates: every playout runs to the end of the game."""

    tuning: ClassVar = {"value_weight": 0}
