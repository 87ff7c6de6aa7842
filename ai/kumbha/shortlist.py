"""Which of the legal moves the actor is shown."""

from ai.kumbha.rules import (
    GRAB,
    PLACE,
    RELOCATE,
    fits,
    kinds_in,
    offer_boardless,
    pack,
    smalls,
)
from ai.kumbha.shapes import FEW_LIBERTIES, NO_PLACE, keystone, study
from ai.kumbha.stages import is_endgame
from ai.kumbha.world import (
    CELL_MASK,
    COLORS,
    COPIES,
    PER_COLOR,
    color_mask,
    connected_pieces,
    group_size,
    matches,
)
from ai.search.jit import Record, compiled, count_ones, lowest_one
from ai.search.model import offer


@compiled
def shortlist(world: Record, menu: Record) -> None:
    """Offers the few moves worth weighing.

    They are, for each colour, the best ways to build it up, to keep it down and to leave both open,
    and every move that leaves the board alone. An endgame adds the worst ways to build, which suit
    a colour that is to be traded away.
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
    is_hemmed = world.liberties[color] <= FEW_LIBERTIES and group_size(world, color) > 1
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
