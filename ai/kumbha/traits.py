"""What the actor is told about each move."""

from ai.kumbha.rules import (
    GRAB,
    NEW_HAND,
    PLACE,
    REDEAL,
    RELOCATE,
    TRADE,
    unpack,
)
from ai.kumbha.shapes import FEW_LIBERTIES, core_after, knows, study, suspicion
from ai.kumbha.world import (
    COLORS,
    PER_COLOR,
    STEPS,
    TAKEN,
    color_mask,
    connected_pieces,
    group_size,
    largest_among,
)
from ai.search.jit import Record, compiled, count_ones, lowest_one
from ai.search.model import MAX_SEATS
from ai.search.network import with_trait

# The first trait of each family.
_ACTION = 1
_CROWDS = _ACTION + PLACE + 1  # the own group, the likeliest rival's, or both
_TRADE_WITH = _CROWDS + 3  # by distance round the table
_TRADE_FOR = _TRADE_WITH + MAX_SEATS  # by the rank of the likeliest goal, and whether it is known
_TRADE_GAIN = _TRADE_FOR + 2 * COLORS  # from -3 to 3, and whether it is known
_BY_RANK = _TRADE_GAIN + 14
# Each rank of colour has these.
_PLACED = 0  # as the first, apart, beside a lesser group, or adding 1 or more to the largest
_GRABBED = _PLACED + 5  # by the loss, up to 3
_MOVED = _GRABBED + 4  # by the change, from -2 to 2
_NEW_SIZE = _MOVED + 5
_NEARS_KIN = _NEW_SIZE + PER_COLOR + 1
_CLOSES_RING = _NEARS_KIN + 1
_MORE_IN_HAND = _CLOSES_RING + 1
_BLOCKS = _MORE_IN_HAND + 1
_RANK_TRAITS = _BLOCKS + 1
# These are by rank too.
_HEMS_IN = _BY_RANK + COLORS * _RANK_TRAITS  # a group with one liberty, or two
_IS_HEMMED = _HEMS_IN + 2 * COLORS  # on three sides, or four
_NEW_CORE = _IS_HEMMED + 2 * COLORS  # by what one Grab would leave of the group


@compiled
def traits_of(world: Record, move: int) -> int:
    """Returns what the move does, as a packed list of the actor's traits."""
    study(world)
    action, subject, target = unpack(move)
    traits = _ACTION + action
    if action == TRADE:
        return _with_trade(world, traits, subject)
    if action in (REDEAL, NEW_HAND):
        return traits
    piece = subject if action == PLACE else world.grid[subject] - TAKEN
    color = piece // PER_COLOR
    first = _BY_RANK + world.ranks[color] * _RANK_TRAITS
    before, after = group_size(world, color), size_after(world, action, piece, target)
    if action == GRAB:
        traits = with_trait(traits, first + _GRABBED + min(before - after, 3))
    else:
        kin = _kin_of(world, action, piece)
        at = world.grid[target] - 1
        touched = world.rim_touches[at] & kin
        joined = connected_pieces(world, touched, kin)
        if action == RELOCATE:
            effect = _MOVED + max(-2, min(after - before, 2)) + 2
        else:
            effect = _PLACED + (2 + min(after - before, 2) if touched else int(kin != 0))
        traits = with_trait(traits, first + effect)
        if world.rim_nears[at] & kin & ~joined:
            traits = with_trait(traits, first + _NEARS_KIN)
        elif touched and count_ones(touched & world.groups[lowest_one(touched)]) > 1:
            traits = with_trait(traits, first + _CLOSES_RING)
        elif count_ones(world.rim_touches[at]) > FEW_LIBERTIES:
            is_shut = count_ones(world.rim_touches[at]) == len(STEPS)
            traits = with_trait(traits, _IS_HEMMED + 2 * world.ranks[color] + is_shut)
        if count_ones(joined) + 1 == after > 2:
            core = core_after(world, touched, joined)
            traits = with_trait(traits, _NEW_CORE + PER_COLOR * world.ranks[color] + core)
        traits = _with_hindrance(world, traits, at, color)
    if after != before:
        traits = with_trait(traits, first + _NEW_SIZE + after)
    if count_ones(world.hands[world.to_act] & color_mask(color)) > (action == PLACE):
        traits = with_trait(traits, first + _MORE_IN_HAND)
    return traits


@compiled
def size_after(world: Record, action: int, piece: int, target: int) -> int:
    """Returns the size of a colour's largest group once a pyramid is placed, grabbed or moved."""
    kin = _kin_of(world, action, piece)
    size = group_size(world, piece // PER_COLOR)
    if action != PLACE:
        size = count_ones(largest_among(world, kin))
    if action == GRAB:
        return size
    touched = world.rim_touches[world.grid[target] - 1] & kin
    return max(size, count_ones(connected_pieces(world, touched, kin)) + 1)


@compiled
def _kin_of(world: Record, action: int, piece: int) -> int:
    """Returns the pyramids of its colour that stay on the board when this one is played."""
    kin: int = world.board & color_mask(piece // PER_COLOR)
    return kin if action == PLACE else kin & ~(1 << piece)


@compiled
def _with_trade(world: Record, traits: int, seat: int) -> int:
    likeliest = 1
    for rank in range(2, COLORS):
        best = suspicion(world, seat, world.ranked[likeliest])
        if suspicion(world, seat, world.ranked[rank]) > best:
            likeliest = rank
    is_known = knows(world, world.to_act, seat)
    gain = group_size(world, world.ranked[likeliest]) - group_size(world, world.ranked[0])
    traits = with_trait(traits, _TRADE_WITH + (seat - world.to_act) % world.seats)
    traits = with_trait(traits, _TRADE_FOR + 2 * likeliest + is_known)
    return with_trait(traits, _TRADE_GAIN + 2 * (max(-3, min(gain, 3)) + 3) + is_known)


@compiled
def _with_hindrance(world: Record, traits: int, at: int, color: int) -> int:
    """Adds the traits for how a pyramid at this place on the rim is in other colours' way."""
    crowded = 0
    for rank in range(2):
        other = world.ranked[rank]
        crowded |= (other != color and world.rim_touches[at] & world.largest[other] != 0) << rank
    if crowded:
        traits = with_trait(traits, _CROWDS + crowded - 1)
    for rank in range(COLORS):
        if world.ranked[rank] != color and world.bridges[world.ranked[rank]] == at:
            return with_trait(traits, _BY_RANK + rank * _RANK_TRAITS + _BLOCKS)
    for rank in range(COLORS):
        other = world.ranked[rank]
        is_beside = other != color and world.rim_touches[at] & world.largest[other]
        if is_beside and world.liberties[other] <= FEW_LIBERTIES:
            return with_trait(traits, _HEMS_IN + 2 * rank + world.liberties[other] - 1)
    return traits
