"""What the search needs of a game: a compact forward model, and a way to judge its moves."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ai.search.jit import Record, compiled, count_ones

MAX_SEATS = 5
MAX_MOVES = 4096
GAME_OVER = -1

# Every game's world has these. Sets of seats are bit masks.
WORLD_FIELDS = [
    ("seats", np.int64),
    ("to_act", np.int64),
    ("winners", np.int64),
    # The seats that this world supposes to play at random.
    ("careless", np.int64),
    # Those that it supposes to follow the rules of thumb.
    ("plain", np.int64),
    # Fixes every shuffle to come, so that moves are compared under the same luck.
    ("luck", np.int64),
    ("chance", np.int64),
]


class Model(NamedTuple):
    """A game's rules and its description for the network, as compiled functions.

    A world is a whole state, secrets included, and a move is an integer. A belief holds what one
    seat knows of the secrets. A menu is the working space of one decision, and lists its moves.
    """

    # (world, belief): fills in what the seat knows for certain, once for a search.
    set_up: Callable[[Record, Record], None]
    # (world, belief): fills in the secrets at random.
    deal: Callable[[Record, Record], None]
    # (world, move)
    play: Callable[[Record, int], None]
    # (world, menu): offers every legal move.
    list_moves: Callable[[Record, Record], None]
    # (world, menu): a legal move, each as likely, by the menu's chance.
    random_move: Callable[[Record, Record], int]
    # (world, menu): offers the few moves that a good player would weigh.
    shortlist: Callable[[Record, Record], None]
    # (world, menu): notes the network's inputs for the seat to act.
    describe: Callable[[Record, Record], None]
    # (world, move): what the move does, as the network's traits.
    traits_of: Callable[[Record, int], int]
    # (world, path): a hash of what the seat to act knows, given one of the moves that led here. The
    # tree keeps a decision's moves under it, so it must cover all that makes a move legal.
    outlook: Callable[[Record, int], int]
    # (world, menu): the move of a seat that follows the rules of thumb, if `deal` supposes any.
    plain_move: Callable[[Record, Record], int] | None = None
    # (world): reorders what is yet to be drawn. A game that has a critic needs it, for training.
    reshuffle: Callable[[Record], None] | None = None
    # (world): deals the secrets of the seat to act anew, as its rivals could suppose them. It
    # returns False, and changes nothing, where the tree would not get far enough to need that.
    disguise: Callable[[Record], bool] | None = None


@compiled
def offer(menu: Record, move: int) -> None:
    """Adds a move to the menu."""
    menu.moves[menu.count] = move
    menu.count += 1


@compiled
def share_of(world: Record, seat: int) -> float:
    """The seat's share of the win, once the game is over."""
    return 1 / count_ones(world.winners) if world.winners >> seat & 1 else 0.0
