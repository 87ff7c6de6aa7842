"""The compiled search: information-set Monte Carlo tree search, guided by the network."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ai.search.chance import mix
from ai.search.jit import Array, Record, compiled_for, entry_point
from ai.search.model import GAME_OVER, Model, share_of
from ai.search.network import pick_by_odds
from ai.search.policy import Describe, build_policy
from ai.search.tree import NOWHERE, PATH_FIELDS, choose_in_tree, credit

SEARCH = np.dtype(
    [
        *PATH_FIELDS,
        ("seed", np.int64),
        ("deals", np.int64),
        ("simulated_moves", np.int64),
        ("value_weight", np.float64),
        ("tree_visits", np.int64),
        # Whether every seat is played well, even one that seems careless.
        ("respects_all", np.bool_),
    ]
)
CANDIDATE = np.dtype(
    [
        ("move", np.int64),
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
# A search keeps three worlds: what is known, one deal of the secrets, and one being played.
KNOWN, DEALT, PLAYED = range(3)

_SURVEY_DEALS = 12
# A playout stops once this little of its result is still to be decided.
_NEGLIGIBLE = 0.1


class Kernels(NamedTuple):
    """The compiled functions that Python calls to search one game."""

    # (worlds, belief, menu, search, network, candidates): sets up, and scores the candidates.
    survey: Callable[[Array, Record, Record, Record, Record, Array], None]
    # (worlds, belief, menu, search, network, tree, candidates, deals): plays every candidate out
    # in each of so many more deals.
    compare: Callable[[Array, Record, Record, Record, Record, Array, Array, int], None]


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


def build_kernels(game: str, model: Model, describe_secrets: Describe | None = None) -> Kernels:
    """Builds the search around one game's forward model."""
    set_up, play, random_move = model.set_up, model.play, model.random_move
    traits_of, outlook = model.traits_of, model.outlook
    plain_move = model.plain_move or random_move
    read_position, score, weigh, estimate = build_policy(game, model, describe_secrets)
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
                candidate.score += score(network, menu, traits) / _SURVEY_DEALS

    @entry_point(game)
    def compare(
        worlds: Array,
        belief: Record,
        menu: Record,
        search: Record,
        network: Record,
        tree: Array,
        candidates: Array,
        deals: int,
    ) -> None:
        own_seat, world = worlds[KNOWN].to_act, worlds[PLAYED]
        for _ in range(deals):
            seed, first_result = deal_next(worlds, belief, search), 0.0
            for index in range(len(candidates)):
                candidate = candidates[index]
                worlds[PLAYED] = worlds[DEALT]
                play(world, candidate.move)
                candidate.outright_wins += world.winners == 1 << own_seat
                key, in_tree, plies = mix(search.seed, candidate.move), True, 1
                # The result is a blend of the network's guesses on the way and of how it ends.
                guessed, undecided = 0.0, 1.0
                search.depth = 0
                while world.to_act != GAME_OVER:
                    seat = world.to_act
                    menu.chance = mix(seed, plies)
                    if world.careless >> seat & 1:
                        move = random_move(world, menu)
                    elif world.plain >> seat & 1:
                        move = plain_move(world, menu)
                    else:
                        weigh(world, network, menu)
                        at = 0 if menu.count == 1 else NOWHERE
                        if at == NOWHERE and in_tree:
                            at = choose_in_tree(tree, search, menu, mix(key, outlook(world)), seat)
                        if at == NOWHERE:
                            at, in_tree = pick_by_odds(menu), False
                            if seat == own_seat:
                                part = undecided * search.value_weight
                                part = undecided if undecided - part < _NEGLIGIBLE else part
                                guessed += part * estimate(world, network, menu)
                                undecided -= part
                                if not undecided:
                                    break
                        move = menu.moves[at]
                    play(world, move)
                    key, plies = mix(key, move), plies + 1
                search.simulated_moves += plies
                candidate.playouts += 1
                result = guessed + undecided * share_of(world, own_seat)
                first_result = first_result if index else result
                candidate.wins += result
                candidate.shortfall += first_result - result
                candidate.shortfall_squares += (first_result - result) ** 2
                others_guessed = (1 - undecided - guessed) / max(1, world.seats - 1)
                for step in range(search.depth):
                    seat = search.path_seats[step]
                    share = guessed if seat == own_seat else others_guessed
                    credit(tree, search.path_nodes[step], share + undecided * share_of(world, seat))

    return Kernels(survey, compare)
