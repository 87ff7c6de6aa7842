"""Textbook ISMCTS, the arena's yardstick: UCB1 over every legal move, and uniform playouts."""

import math
from collections.abc import Callable
from functools import cache

import numpy as np

from ai.budget import Budget
from ai.findings import Findings
from ai.observation import Observation
from ai.search.chance import below, mix
from ai.search.ismcts import build_dealer
from ai.search.jit import Array, Record, entry_point
from ai.search.model import GAME_OVER, Model, share_of
from ai.search.planner import Planner
from ai.search.playout import DEALT, KNOWN
from ai.search.tree import NOWHERE, credit, find, pass_through
from ai.search.workspace import Workspace

_EXPLORATION = 0.7


def search_plainly(
    observation: Observation, budget: Budget, seed: int, planner: Planner
) -> Findings:
    """Searches with textbook ISMCTS, and ranks the moves by how often they were visited.

    The sampled worlds agree with what the seat has seen, and nothing more is inferred.
    """
    explore = _kernel(observation.game, planner.model)
    space = Workspace(planner, observation, seed, infer=False)
    for playouts in budget.batches(1, cost=1):
        explore(*space.records, space.nodes, space.candidates, playouts)
    return space.findings(space.candidates[np.argsort(-space.candidates["playouts"])])


@cache
def _kernel(game: str, model: Model) -> Callable[..., None]:
    set_up, play = model.set_up, model.play
    list_moves, random_move = model.list_moves, model.random_move
    deal_next = build_dealer(game, model)

    @entry_point(game)
    def explore(
        worlds: Array,
        belief: Record,
        menu: Record,
        search: Record,
        tree: Array,
        candidates: Array,
        playouts: int,
    ) -> None:
        if not search.deals:
            set_up(worlds[KNOWN], belief)
        world = worlds[DEALT]
        for _ in range(playouts):
            menu.chance = deal_next(worlds, belief, search)
            key, in_tree, search.depth = search.seed, True, 0
            while world.to_act != GAME_OVER:
                if in_tree:
                    menu.count = 0
                    list_moves(world, menu)
                    move, most, untried = 0, -1.0, 0
                    for at in range(menu.count):
                        node = find(tree, mix(key, menu.moves[at]), False)
                        if node == NOWHERE:
                            menu.moves[untried] = menu.moves[at]
                            untried += 1
                            continue
                        edge = tree[node]
                        edge.offers += 1
                        doubt = math.sqrt(math.log(np.float32(edge.offers)) / edge.visits)
                        merit = edge.wins / edge.visits + _EXPLORATION * doubt
                        if merit > most:
                            move, most = menu.moves[at], merit
                    if untried:
                        move = menu.moves[below(menu, untried)]
                    key = mix(key, move)
                    node = find(tree, key, True)
                    if untried and node != NOWHERE:
                        tree[node].offers = 1
                    in_tree = pass_through(search, node, world.to_act) and not untried
                else:
                    move = random_move(world, menu)
                play(world, move)
                search.simulated_moves += 1
            for at in range(search.depth):
                credit(tree, search.path[at].node, share_of(world, search.path[at].seat))
        for at in range(len(candidates)):
            candidate = candidates[at]
            node = find(tree, mix(search.seed, candidate.move), False)
            if node != NOWHERE:
                candidate.playouts, candidate.wins = tree[node].visits, tree[node].wins

    return explore
