"""The memory of one search. Nothing is shared, so searches can run on many threads."""

from functools import partial

import numpy as np

from ai.findings import Advice, Findings, estimated
from ai.observation import Observation
from ai.search.ismcts import CANDIDATE, SEARCH
from ai.search.jit import Array
from ai.search.network import MENU
from ai.search.planner import Planner
from ai.search.playout import KNOWN, PLAYED
from ai.search.tree import new_branches, new_nodes

# How far a chance may be out however many playouts it rests on.
_BIAS = 0.02


class Workspace:
    """The arrays and records that one search works in, filled in from an observation."""

    def __init__(self, planner: Planner, observation: Observation, seed: int, infer: bool) -> None:
        self.worlds = np.zeros(PLAYED + 1, planner.world_type)
        self.belief = np.zeros(1, planner.belief_type)[0]
        planner.believe(observation, self.worlds[KNOWN], self.belief, infer)
        self.menu = np.zeros(1, MENU)[0]
        self.search = np.zeros(1, SEARCH)[0]
        self.search["seed"] = seed
        for name in ("tree_visits", "tree_sharpness"):
            self.search[name] = getattr(planner.tuning, name)
        self.records = self.worlds, self.belief, self.menu, self.search
        self.nodes, self.branches = new_nodes(), new_branches()
        self._wins_at_once = partial(planner.wins_at_once, observation)
        self._moves = {planner.encode(move): move for move in observation.legal_moves}
        self.candidates = np.zeros(len(self._moves), CANDIDATE)
        self.candidates["move"] = list(self._moves)

    def findings(self, ranked: Array) -> Findings:
        """Turns the ranked candidates back into the engine's moves, with their chances."""
        shares = np.clip(ranked["wins"] / np.maximum(ranked["playouts"], 1), 0, 1)
        ranking = [
            estimated(self._moves[move], share, share * (1 - share), playouts, _BIAS)
            for move, share, playouts in zip(
                ranked["move"].tolist(), shares.tolist(), ranked["playouts"].tolist(), strict=True
            )
        ]
        for at in np.flatnonzero(ranked["outright_wins"] == ranked["playouts"]):
            if self._wins_at_once(move := ranking[at].move):
                ranking[at] = Advice(move, 1, 0)
        playouts, moves = int(ranked["playouts"].sum()), int(self.search["simulated_moves"])
        return Findings(ranking, playouts, moves, _BIAS)
