"""Which moves the actor is shown, and what it is told about each."""

from ai.kumbha.rules import (
    GRAB,
    NEW_HAND,
    PLACE,
    REDEAL,
    RELOCATE,
    TRADE,
    fits,
    kinds_in,
    offer_boardless,
    pack,
    smalls,
    tally,
    unpack,
)
from ai.kumbha.shapes import NO_PLACE, core_after, keystone, knows, study, suspicion
from ai.kumbha.stages import is_endgame
from ai.kumbha.world import (
    CELL_MASK,
    COLORS,
    COPIES,
    PER_COLOR,
    STEPS,
    TAKEN,
    color_mask,
    connected_pieces,
    group_size,
    largest_among,
    matches,
)
from ai.search.chance import mix
from ai.search.jit import Record, compiled, count_ones, lowest_one
from ai.search.model import MAX_SEATS, offer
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

# A group with no more liberties than this is in danger of being shut in.
_FEW_LIBERTIES = 2


@compiled
def outlook(world: Record, _path: int) -> int:
    """Returns a hash of what the seat to act knows of the position, however it came about."""
    key = mix(mix(world.board_key, world.bag_count), tally(world.spent))
    key = mix(mix(key, tally(world.hands[world.to_act])), world.goals[world.to_act])
    for seat in range(world.seats):
        goal = world.goals[seat] if knows(world, world.to_act, seat) else COLORS
        key = mix(key, count_ones(world.hands[seat]) * (COLORS + 1) + goal)
    return key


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
        elif count_ones(world.rim_touches[at]) > _FEW_LIBERTIES:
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
        if is_beside and world.liberties[other] <= _FEW_LIBERTIES:
            return with_trait(traits, _HEMS_IN + 2 * rank + world.liberties[other] - 1)
    return traits


@compiled
def shortlist(world: Record, menu: Record) -> None:
    """Offers the few moves worth weighing.

    They are, for each colour, the best ways to build it up, to keep it down and to leave both open,
    and every move that leaves the board alone.
    """
    study(world)
    hand = world.hands[world.to_act]
    for color in range(COLORS):
        kinds = kinds_in(hand & color_mask(color))
        if kinds:
            _offer_placings(world, menu, color, kinds)
    if smalls(hand, GRAB) or smalls(hand, RELOCATE):
        has_spare = False
        for rank in range(COLORS - 1, -1, -1):
            color = world.ranked[rank]
            size = group_size(world, color)
            # One colour of no account gives the small a harmless use.
            if size and (rank < 2 or size > 2 or not has_spare):
                _offer_lifts(world, menu, color)
                has_spare = True
    offer_boardless(world, menu)


@compiled
def _offer_placings(world: Record, menu: Record, color: int, kinds: int) -> None:
    kind = lowest_one(kinds)
    other_kind = kind + COPIES if kinds & (kinds - 1) else kind
    wanted, kin = fits(kind) | fits(other_kind), world.board & color_mask(color)
    joining, near, far = _best_places(world, wanted, kin)
    frail, least = _worst_joins(world, wanted, kin) if is_endgame(world) else (NO_PLACE, NO_PLACE)
    weak_spots = _weak_spot(world, 0), _weak_spot(world, 1), _weak_spot(world, 2)
    for at in (joining, near, far, frail, least, *weak_spots):
        if at != NO_PLACE and world.rim_touches[at] & wanted:
            fitting = kind if world.rim_touches[at] & fits(kind) else other_kind
            _offer_once(menu, pack(PLACE, fitting, world.rim_cells[at]))


@compiled
def _weak_spot(world: Record, rank: int) -> int:
    """Returns the place on the rim that the colour of this rank most needs, if it needs any."""
    color = world.ranked[rank]
    is_hemmed = world.liberties[color] <= _FEW_LIBERTIES and group_size(world, color) > 1
    if world.bridges[color] == NO_PLACE and is_hemmed:
        return int(world.gates[color])
    return int(world.bridges[color])


@compiled
def _offer_lifts(world: Record, menu: Record, color: int) -> None:
    """Offers the Grabs and Moves of a colour's keystone, of a stray, and of an end of its group."""
    hand, group = world.hands[world.to_act], world.largest[color]
    kin = world.board & color_mask(color)
    key, loss = keystone(world, color)
    stray, end = _loosest(world, kin & ~group, color), _loosest(world, group, color)
    if smalls(hand, GRAB):
        offer(menu, pack(GRAB, world.cells[key] & CELL_MASK, 0))
        if stray >= 0:
            offer(menu, pack(GRAB, world.cells[stray] & CELL_MASK, 0))
        if loss > 1 and (stray < 0 or is_endgame(world)):
            offer(menu, pack(GRAB, world.cells[end] & CELL_MASK, 0))
    if smalls(hand, RELOCATE):
        _, near, far = _best_places(world, matches(key), kin & ~(1 << key))
        _offer_move(world, menu, key, near if far == NO_PLACE else far)
        bridge = world.bridges[color]
        if stray >= 0:
            joining, _, far = _best_places(world, matches(stray), kin & ~(1 << stray))
            _offer_move(world, menu, stray, joining)
            if is_endgame(world) and bridge != NO_PLACE:
                _offer_move(world, menu, stray, far)
        if count_ones(group) > 1 and (bridge != NO_PLACE or is_endgame(world)):
            joining = _best_places(world, matches(end), kin & ~(1 << end))[0]
            _offer_move(world, menu, end, joining)


@compiled
def _offer_move(world: Record, menu: Record, piece: int, at: int) -> None:
    if at != NO_PLACE:
        _offer_once(menu, pack(RELOCATE, world.cells[piece] & CELL_MASK, world.rim_cells[at]))


@compiled
def _offer_once(menu: Record, move: int) -> None:
    for earlier in range(menu.count):
        if menu.moves[earlier] == move:
            return
    offer(menu, move)


@compiled
def _loosest(world: Record, pieces: int, color: int) -> int:
    """Returns the one of these pyramids that its colour would miss least, or else -1."""
    bridge = world.bridges[color]
    piers = world.rim_touches[bridge] if bridge != NO_PLACE else 0
    loosest, least = -1, 16
    while pieces:
        piece = lowest_one(pieces)
        pieces &= pieces - 1
        ties = 2 * count_ones(world.touches[piece] & color_mask(color)) + 3 * (piers >> piece & 1)
        if ties < least:
            loosest, least = piece, ties
    return loosest


@compiled
def _best_places(world: Record, wanted: int, kin: int) -> tuple[int, int, int]:
    """Returns the best places on the rim beside `kin`, one cell short of it, and further off.

    Away from its kin, a pyramid had better be in the likeliest rival's way, and not the mover's.
    """
    own, rival = color_mask(world.ranked[0]), color_mask(world.ranked[1])
    joining = near = far = NO_PLACE
    most_joining = most_near = most_far = -16
    for at in range(world.rim_count):
        touched = world.rim_touches[at]
        if not touched & wanted:
            continue
        if touched & kin:
            joined = connected_pieces(world, touched & kin, kin)
            merit = 16 * count_ones(joined) + 5 * (world.rim_nears[at] & kin & ~joined != 0)
            merit += 2 * _firmness(world, touched & kin, kin) - count_ones(touched & ~kin)
            if merit > most_joining:
                joining, most_joining = at, merit
            continue
        merit = count_ones(touched & rival) - count_ones(touched & own)
        if world.rim_nears[at] & kin:
            if merit > most_near:
                near, most_near = at, merit
        elif merit > most_far:
            far, most_far = at, merit
    return joining, near, far


@compiled
def _worst_joins(world: Record, wanted: int, kin: int) -> tuple[int, int]:
    """Returns the places beside `kin` that make the largest group frailest, and the smallest."""
    frail = least = NO_PLACE
    most, fewest = -16, 16 * PER_COLOR
    for at in range(world.rim_count):
        touched = world.rim_touches[at] & kin
        if touched and world.rim_touches[at] & wanted:
            size = count_ones(connected_pieces(world, touched, kin))
            merit = 16 * size - _firmness(world, touched, kin)
            if merit > most:
                frail, most = at, merit
            if 16 * size < fewest:
                least, fewest = at, 16 * size
    return frail, least if fewest < most - 8 else NO_PLACE


@compiled
def _firmness(world: Record, touched: int, kin: int) -> int:
    """Grades how well a pyramid here would stand a Grab: best in a ring, and worst at a fork."""
    if touched & (touched - 1):
        return 2
    return -count_ones(world.touches[lowest_one(touched)] & kin)
