"""The networks of `ai.networks.layers`, applied in compiled code.

The actor sees what the seat to act knows, and scores a move by the sum over its traits. If the
game's model can describe a world's secrets, a critic sees those too, and guesses each seat's share
of the win. Otherwise the actor guesses the mover's.
"""

import math
from functools import lru_cache

import numpy as np

from ai.networks.layers import MOST_UNITS, Layers
from ai.networks.weights import Weights
from ai.search.chance import fraction
from ai.search.jit import Array, Record, compiled
from ai.search.model import MAX_MOVES, MAX_SEATS
from ai.search.vectors import dot_row, sum_rows

INPUTS = 8192
TRAIT_BITS = 8
TRAITS = 1 << TRAIT_BITS
MAX_TRAITS = 8
# The output that is no trait. It also ends a packed list of traits.
VALUE = 0
FIRST_TRAIT = 1
MAX_NOTES = 64
MAX_SHORTLIST = 96
# An actor that a critic teaches gives so much for a whole win, which suits its training. Playouts
# choose by a softmax of scores, in which a win is worth far more.
OUTPUT_PER_WIN, POINTS_PER_WIN = 10, 250
# A score this far below the best is as good as never played.
_NO_CHANCE = -50.0
_CACHE_LINE = 64

# The working space of one decision.
MENU = np.dtype(
    [
        ("first_layer", np.float32, (MOST_UNITS,)),
        ("second_layer", np.float32, (MOST_UNITS,)),
        # The first layer's units that are above zero.
        ("active_levels", np.float32, (MOST_UNITS,)),
        ("active_units", np.int64, (MOST_UNITS,)),
        ("shares", np.float64, (MAX_SEATS,)),
        ("chance", np.int64),
        ("note_count", np.int64),
        ("next_input", np.int64),
        ("notes", np.int64, (MAX_NOTES,)),
        ("count", np.int64),
        ("traits", np.int64, (MAX_SHORTLIST,)),
        ("scores", np.float64, (MAX_SHORTLIST,)),
        ("odds", np.float64, (MAX_SHORTLIST,)),
        ("moves", np.int64, (MAX_MOVES,)),
    ]
)


def network_name(role: str, seats: int) -> str:
    """A game has an actor, and perhaps a critic, for two seats, and others for any other number."""
    return role if seats == 2 else f"{role}-many"


def new_pair(weights: Weights, seats: int) -> Record:
    """Return a copy of the networks for so many seats, placed so that rows load quickly."""
    first, second = weights.networks[network_name("actor", seats)].middle.shape
    shapes = (INPUTS, first), (first, second), (TRAITS, second)
    one = [(part, np.float32, shape) for part, shape in zip(Layers._fields, shapes, strict=True)]
    both = np.dtype([("actor", one), ("critic", one)])
    space = np.zeros(both.itemsize + _CACHE_LINE, np.uint8)
    pairs: Array = space[-space.ctypes.data % _CACHE_LINE :][: both.itemsize].view(both)
    for role in ("actor", "critic"):
        if layers := weights.networks.get(network_name(role, seats)):
            for part, table in zip(Layers._fields, layers, strict=True):
                used = np.flatnonzero(table.any(axis=1))
                pairs[role][part][0, used] = table[used]
    return pairs[0]


shared_pair = lru_cache(16)(new_pair)


@compiled
def note(menu: Record, value: int, size: int) -> None:
    """Gives the network its next input: a fact that has `size` possible values.

    A value outside the range from 0 to `size - 1` counts as the nearest one inside it.
    """
    menu.notes[menu.note_count] = menu.next_input + max(0, min(value, size - 1))
    menu.note_count += 1
    menu.next_input += size


@compiled
def with_trait(traits: int, trait: int) -> int:
    """Returns a packed list of traits with one more added. It has room for MAX_TRAITS."""
    return traits << TRAIT_BITS | trait


@compiled
def activate(layers: Record, menu: Record) -> None:
    """Computes both layers from the inputs that have been noted on the menu."""
    sum_rows(layers.inputs, menu.notes, None, menu.note_count, menu.first_layer)
    count = 0
    for unit in range(layers.middle.shape[0]):
        level = menu.first_layer[unit]
        menu.active_units[count], menu.active_levels[count] = unit, level
        count += level > 0
    sum_rows(layers.middle, menu.active_units, menu.active_levels, count, menu.second_layer)
    for unit in range(layers.middle.shape[1]):
        menu.second_layer[unit] = max(menu.second_layer[unit], np.float32(0))


@compiled
def weigh_traits(pair: Record, menu: Record, traits: int) -> float:
    """Returns the actor's output for a move with these traits. Activate the actor first."""
    total = 0.0
    while traits:
        total += dot_row(pair.actor.outputs, traits & (TRAITS - 1), menu.second_layer)
        traits >>= TRAIT_BITS
    return total


@compiled
def set_actors_shares(pair: Record, menu: Record, world: Record) -> None:
    """Sets the actor's guess at its share on the menu, and splits the rest. Activate it first."""
    share = 1 / (1 + math.exp(-dot_row(pair.actor.outputs, VALUE, menu.second_layer)))
    for seat in range(world.seats):
        menu.shares[seat] = share if seat == world.to_act else (1 - share) / (world.seats - 1)


@compiled
def set_critics_shares(pair: Record, menu: Record, world: Record) -> None:
    """Sets each seat's expected share of the win on the menu. Activate the critic first."""
    total = 0.0
    for distance in range(world.seats):
        odds = math.exp(dot_row(pair.critic.outputs, distance, menu.second_layer))
        menu.shares[(world.to_act + distance) % world.seats] = odds
        total += odds
    for seat in range(world.seats):
        menu.shares[seat] /= total


@compiled
def set_odds(menu: Record, sharpness: float) -> None:
    """Sets the chance of each move on the menu, by a softmax of their scores times `sharpness`."""
    best = -1e9
    for at in range(menu.count):
        best = max(best, menu.scores[at])
    total = 0.0
    for at in range(menu.count):
        menu.odds[at] = math.exp(np.float32(max(sharpness * (menu.scores[at] - best), _NO_CHANCE)))
        total += menu.odds[at]
    for at in range(menu.count):
        menu.odds[at] /= total


@compiled
def pick_by_odds(menu: Record) -> int:
    """Draws one of the menu's moves by its odds, and returns its index."""
    left = fraction(menu)
    for at in range(menu.count - 1):
        left -= menu.odds[at]
        if left < 0:
            return at
    return int(menu.count - 1)
