"""What a player reads off the board and the others' plays, before weighing any move."""

from ai.kumbha.stages import is_endgame
from ai.kumbha.world import (
    CELL_MASK,
    COLORS,
    PER_COLOR,
    PLACEABLE,
    STEPS,
    TAKEN,
    color_mask,
    connected_pieces,
    group_size,
    largest_among,
)
from ai.search.jit import Record, compiled, count_ones, lowest_one

NO_PLACE = -1
# A group with no more liberties than this is in danger of being shut in.
FEW_LIBERTIES = 2
_CERTAIN = 64


@compiled
def keystone(world: Record, color: int) -> tuple[int, int]:
    """Returns the pyramid whose loss would shrink the colour's largest group most, and by how much.

    The colour must be on the board.
    """
    if not world.keystone_losses[color]:
        group = members = world.largest[color]
        world.keystones[color], world.keystone_losses[color] = lowest_one(group), 1
        while members:
            piece = lowest_one(members)
            members &= members - 1
            if count_ones(world.touches[piece] & group) > 1:
                loss = count_ones(group) - count_ones(largest_among(world, group & ~(1 << piece)))
                if loss > world.keystone_losses[color]:
                    world.keystones[color], world.keystone_losses[color] = piece, loss
    return int(world.keystones[color]), int(world.keystone_losses[color])


@compiled
def core_after(world: Record, touched: int, joined: int) -> int:
    """Returns how large a group stays, whichever pyramid is lifted from it.

    The group is made of `joined` and one more pyramid, which is beside those of `touched`.
    """
    core, members = count_ones(largest_among(world, joined)), joined
    while members:
        rest = joined & ~(members & -members)
        members &= members - 1
        held = connected_pieces(world, touched & rest, rest)
        core = min(core, max(count_ones(held) + 1, count_ones(largest_among(world, rest & ~held))))
    return core


@compiled
def measure(world: Record) -> None:
    """Works out, once for a position, how each colour can grow.

    A bridge is a place on the rim that best joins the colour's groups. The liberties are the places
    beside its largest group, and the gate is one of them. The second size is its next group's.
    """
    if world.is_measured:
        return
    world.is_measured = True
    for color in range(COLORS):
        world.bridges[color] = world.gates[color] = NO_PLACE
        world.bridge_counts[color] = world.bridged_sizes[color] = world.liberties[color] = 0
        strays = world.board & color_mask(color) & ~world.largest[color]
        world.second_sizes[color] = count_ones(largest_among(world, strays))
    for at in range(world.rim_count):
        beside = world.rim_touches[at] & PLACEABLE
        while beside:
            piece = lowest_one(beside)
            color = piece // PER_COLOR
            kin = beside & color_mask(color)
            beside &= ~kin
            if kin & world.largest[color]:
                world.liberties[color] += 1
                world.gates[color] = at
            if kin & ~world.groups[piece]:
                size = count_ones(connected_pieces(world, kin, color_mask(color))) + 1
                if size > world.bridged_sizes[color]:
                    world.bridged_sizes[color], world.bridge_counts[color] = size, 0
                if size == world.bridged_sizes[color]:
                    world.bridges[color] = at
                    world.bridge_counts[color] += 1


@compiled
def study(world: Record) -> None:
    """Works out, once for a decision, what the seat to act makes of the colours and the rim.

    The colours are ranked: its own goal, then the others by how likely each is to be a rival's.
    In an endgame, a goal that no trade has shown is guessed at by size alone.
    """
    if world.is_studied:
        return
    world.is_studied = True
    measure(world)
    for color in range(COLORS):
        suspect, most = 0, -2 * _CERTAIN
        for seat in range(world.seats):
            if seat != world.to_act and suspicion(world, seat, color) > most:
                suspect, most = seat, suspicion(world, seat, color)
        world.suspects[color] = suspect
        if is_endgame(world) and not knows(world, world.to_act, suspect):
            most = 0
        most = 2 * _CERTAIN if color == world.goals[world.to_act] else most
        on_board = count_ones(world.board & color_mask(color))
        world.urgencies[color] = ((most + group_size(world, color)) * 8 + on_board) * 8 + color
    for color in range(COLORS):
        rank = 0
        for other in range(COLORS):
            rank += world.urgencies[other] > world.urgencies[color]
        world.ranks[color], world.ranked[rank] = rank, color
    for at in range(world.rim_count):
        near = 0
        for step in STEPS:
            mark = world.grid[(world.rim_cells[at] + step) & CELL_MASK]
            near |= world.rim_touches[mark - 1] if 0 < mark < TAKEN else 0
        world.rim_nears[at] = near


@compiled
def suspicion(world: Record, seat: int, color: int) -> int:
    """Grades how likely the seat to act thinks it that this colour is another seat's goal."""
    if knows(world, world.to_act, seat):
        return _CERTAIN if world.goals[seat] == color else -_CERTAIN
    return int(min(world.built[seat, color], PER_COLOR) - min(world.harmed[seat, color], PER_COLOR))


@compiled
def knows(world: Record, seat: int, other: int) -> bool:
    """Tells whether a trade has shown the seat the goal that the other now holds."""
    return bool(world.witnesses[other] >> seat & 1)
