"""Joins a game's model to its networks, to weigh the moves of the seat to act."""

from collections.abc import Callable
from typing import NamedTuple

from ai.networks.weights import load_weights
from ai.search import network as net
from ai.search.jit import Record, compiled_for
from ai.search.model import MAX_SEATS, Model, offer
from ai.search.planner import Planner

NO_MOVE = -1
Describe = Callable[[Record, Record], None]


class Policy(NamedTuple):
    """The compiled functions that apply the network to one game's positions."""

    # (world, network, menu): readies the network to score moves.
    read_position: Callable[[Record, Record, Record], None]
    # (network, menu, traits): a move's score, once the position is read.
    score: Callable[[Record, Record, int], float]
    # (world, network, menu): fills the menu with the shortlist and, unless it is one move, odds.
    weigh: Callable[[Record, Record, Record], None]
    # (world, network, menu): sets each seat's expected share of the win on the menu. Only a critic
    # can do without the position being read first.
    estimate: Callable[[Record, Record, Record], None]
    # (world, menu): the move of a careless or a plain seat, and NO_MOVE for one that plays well.
    habitual_move: Callable[[Record, Record], int]


def network_for(planner: Planner, seats: int) -> Record:
    """Returns the weights that the planner's policy takes at a table of so many seats."""
    return net.shared_pair(load_weights(planner.networks), 2 if seats == 2 else MAX_SEATS)


def build_policy(game: str, model: Model, describe_secrets: Describe | None = None) -> Policy:
    describe, shortlist = model.describe, model.shortlist
    traits_of, random_move = model.traits_of, model.random_move
    plain_move = model.plain_move or random_move
    points = net.POINTS_PER_WIN / net.OUTPUT_PER_WIN if describe_secrets else 1.0

    @compiled_for(game)
    def score(network: Record, menu: Record, traits: int) -> float:
        return points * net.weigh_traits(network, menu, traits)

    if describe_secrets is None:

        @compiled_for(game)
        def estimate(world: Record, network: Record, menu: Record) -> None:
            net.set_actors_shares(network, menu, world)

    else:

        @compiled_for(game)
        def estimate(world: Record, network: Record, menu: Record) -> None:
            menu.note_count = menu.next_input = 0
            describe_secrets(world, menu)
            net.activate(network.critic, menu)
            net.set_critics_shares(network, menu, world)

    @compiled_for(game)
    def read_position(world: Record, network: Record, menu: Record) -> None:
        menu.note_count = menu.next_input = 0
        describe(world, menu)
        net.activate(network.actor, menu)

    @compiled_for(game)
    def weigh(world: Record, network: Record, menu: Record) -> None:
        menu.count = 0
        shortlist(world, menu)
        if menu.count == 0:
            move = random_move(world, menu)
            menu.count = 0
            offer(menu, move)
        elif menu.count > 1:
            read_position(world, network, menu)
            for at in range(menu.count):
                menu.traits[at] = traits_of(world, menu.moves[at])
                menu.scores[at] = score(network, menu, menu.traits[at])
            net.set_odds(menu, 1.0)

    @compiled_for(game)
    def habitual_move(world: Record, menu: Record) -> int:
        if world.careless >> world.to_act & 1:
            return random_move(world, menu)
        return plain_move(world, menu) if world.plain >> world.to_act & 1 else NO_MOVE

    return Policy(read_position, score, weigh, estimate, habitual_move)
