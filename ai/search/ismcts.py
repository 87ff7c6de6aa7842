"""The compiled search: information-set Monte Carlo tree search, guided by the network."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ai.search.chance import mix
from ai.search.jit import Array, Record, compiled, compiled_for, entry_point
from ai.search.model import Model
from ai.search.playout import DEALT, DISGUISED, KNOWN, PLAYED, build_playout
from ai.search.policy import Describe, build_policy
from ai.search.tree import TREE_FIELDS

SEARCH = np.dtype(
    [
        *TREE_FIELDS,
        ("seed", np.int64),
        ("deals", np.int64),
        ("simulated_moves", np.int64),
        ("value_weight", np.float64),
        # The last playout's length.
        ("plies", np.int64),
        # Whether every seat is played well, even one that seems careless.
        ("respects_all", np.bool_),
    ]
)
CANDIDATE = np.dtype(
    [
        ("move", np.int64),
        # A hash that is the same for moves that the network cannot tell apart.
        ("looks", np.int64),
        ("score", np.float64),
        ("playouts", np.int64),
        ("wins", np.float64),
        # The playouts in which this very move won the game.
        ("outright_wins", np.int64),
        # Over a round's deals, how far it fell short of the first candidate, and the squares.
        ("shortfall", np.float64),
        ("shortfall_squares", np.float64),
    ]
)

_SURVEY_DEALS = 12


class Kernels(NamedTuple):
    """The compiled functions that Python calls to search one game."""

    # (worlds, belief, menu, search, network, candidates): sets up, and scores the candidates.
    survey: Callable[[Array, Record, Record, Record, Record, Array], None]
    # (worlds, belief, menu, search, network, nodes, branches, candidates, deals): plays every
    # candidate out in each of so many more deals.
    compare: Callable[[Array, Record, Record, Record, Record, Array, Array, Array, int], None]


def build_dealer(game: str, model: Model) -> Callable[[Array, Record, Record], int]:
    """Returns the compiled function that samples one game's secrets for a search."""
    deal = model.deal

    @compiled_for(game)
    def deal_next(worlds: Array, belief: Record, search: Record) -> int:
        """Deals the secrets anew into `worlds[DEALT]`, and returns a seed for playing it out."""
        search.deals += 1
        seed = mix(search.seed, search.deals)
        worlds[DEALT] = worlds[KNOWN]
        world = worlds[DEALT]
        world.chance, world.luck = seed, mix(seed, seed)
        deal(world, belief)
        if search.respects_all:
            world.careless = world.plain = 0
        return mix(seed, world.luck)

    return deal_next


@compiled
def _never(_world: Record) -> bool:
    return False


def build_kernels(game: str, model: Model, describe_secrets: Describe | None = None) -> Kernels:
    """Builds the search around one game's forward model."""
    set_up, traits_of, disguise = model.set_up, model.traits_of, model.disguise or _never
    policy = build_policy(game, model, describe_secrets)
    read_position, score = policy.read_position, policy.score
    play_out = build_playout(game, model, policy, describe_secrets is not None)
    deal_next = build_dealer(game, model)

    @entry_point(game)
    def survey(
        worlds: Array, belief: Record, menu: Record, search: Record, network: Record, moves: Array
    ) -> None:
        set_up(worlds[KNOWN], belief)
        for _ in range(_SURVEY_DEALS):
            deal_next(worlds, belief, search)
            read_position(worlds[DEALT], network, menu)
            for at in range(len(moves)):
                candidate = moves[at]
                traits = traits_of(worlds[DEALT], candidate.move)
                candidate.looks = mix(candidate.looks, traits)
                candidate.score += score(network, menu, traits) / _SURVEY_DEALS

    @entry_point(game)
    def compare(
        worlds: Array,
        belief: Record,
        menu: Record,
        search: Record,
        network: Record,
        nodes: Array,
        branches: Array,
        candidates: Array,
        deals: int,
    ) -> None:
        own_seat = worlds[KNOWN].to_act
        for _ in range(deals):
            seed, first_result, search.blind = deal_next(worlds, belief, search), 0.0, 0
            # Rivals that learnt from true deals would play as if they saw the seat's secrets.
            worlds[DISGUISED] = worlds[DEALT]
            if disguise(worlds[DISGUISED]):
                for at in range(len(candidates)):
                    move, worlds[PLAYED] = candidates[at].move, worlds[DISGUISED]
                    play_out(worlds, menu, search, network, nodes, branches, move, seed)
                search.blind = ~(1 << own_seat)
            for at in range(len(candidates)):
                candidate, worlds[PLAYED] = candidates[at], worlds[DEALT]
                play_out(worlds, menu, search, network, nodes, branches, candidate.move, seed)
                result = search.results[own_seat]
                first_result = first_result if at else result
                candidate.playouts += 1
                candidate.wins += result
                is_outright = search.plies == 1 and worlds[PLAYED].winners == 1 << own_seat
                candidate.outright_wins += is_outright
                candidate.shortfall += first_result - result
                candidate.shortfall_squares += (first_result - result) ** 2

    return Kernels(survey, compare)
