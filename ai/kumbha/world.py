"""Kumbha as a flat record, and the board in it.

Each pyramid has a number, and a set of pyramids is a bit mask. Numbers 0 to 29 go on the board:
by colour, three mediums and then three larges. The smalls follow in pairs, by colour.
"""

import numpy as np

from ai.search.chance import mix
from ai.search.jit import Record, compiled, count_ones, lowest_one
from ai.search.model import MAX_SEATS, WORLD_FIELDS

COLORS = 5
PER_COLOR = 6
COPIES = 3
BOARD_PIECES = COLORS * PER_COLOR
PIECES = BOARD_PIECES + 2 * COLORS
ONE_COLOR = (1 << PER_COLOR) - 1
ONE_KIND = (1 << COPIES) - 1
MEDIUMS = sum(ONE_KIND << color * PER_COLOR for color in range(COLORS))
PLACEABLE = (1 << BOARD_PIECES) - 1
# What the origin of an empty board touches. It matches every pyramid.
OPEN_TABLE = 1 << BOARD_PIECES

# The grid wraps round, but a game has too few plays to span it.
WIDTH = 64
CELL_BITS = 12
CELL_MASK = (1 << CELL_BITS) - 1
STEPS = (-WIDTH, -1, 1, WIDTH)
# A grid cell holds 0, one more than its place on the rim, or this plus its pyramid.
TAKEN = 128
_MAX_RIM = 4 * BOARD_PIECES
_MEASURED = ("bridges", "bridge_counts", "bridged_sizes", "liberties", "gates", "second_sizes")
_STUDIED = ("suspects", "urgencies", "ranks", "ranked")

WORLD = np.dtype(
    [
        *WORLD_FIELDS,
        ("hands", np.int64, (MAX_SEATS,)),
        ("goals", np.int64, (COLORS,)),
        ("spent", np.int64),
        ("bag_count", np.int64),
        ("board", np.int64),
        # A hash of the kind of pyramid in each cell.
        ("board_key", np.int64),
        # The pyramids that have an empty cell beside them.
        ("exposed", np.int64),
        ("largest", np.int64, (COLORS,)),
        # What everyone has seen of the goal that each seat holds: the seats that have held it, as
        # a mask, and how much its holders have built and harmed each colour.
        ("witnesses", np.int64, (MAX_SEATS,)),
        ("built", np.int8, (MAX_SEATS, 8)),
        ("harmed", np.int8, (MAX_SEATS, 8)),
        # What `ai.kumbha.shapes` has worked out. A loss of 0 means that it has yet to.
        ("keystones", np.int32, (COLORS,)),
        ("keystone_losses", np.int32, (COLORS,)),
        ("is_measured", np.int64),
        ("is_studied", np.int64),
        *((name, np.int64, (COLORS,)) for name in _MEASURED + _STUDIED),
        ("rim_nears", np.int32, (_MAX_RIM,)),
        # The rim is the empty cells beside the board, each with the pyramids that it touches.
        ("rim_count", np.int64),
        ("rim_cells", np.int32, (_MAX_RIM,)),
        ("rim_touches", np.int32, (_MAX_RIM,)),
        ("cells", np.int32, (BOARD_PIECES,)),
        ("touches", np.int32, (BOARD_PIECES,)),
        ("groups", np.int32, (BOARD_PIECES,)),
        # Drawn from the end.
        ("bag", np.int8, (PIECES,)),
        ("grid", np.uint8, (CELL_MASK + 1,)),
    ]
)


@compiled
def color_mask(color: int) -> int:
    return ONE_COLOR << color * PER_COLOR


@compiled
def matches(piece: int) -> int:
    """The pyramids that this one may be put beside."""
    same_size = MEDIUMS if MEDIUMS >> piece & 1 else MEDIUMS << COPIES
    return (color_mask(piece // PER_COLOR) | same_size | OPEN_TABLE) & ~(1 << piece)


@compiled
def group_size(world: Record, color: int) -> int:
    return count_ones(world.largest[color])


@compiled
def connected_pieces(world: Record, start: int, within: int) -> int:
    """The pyramids that are joined to those of `start` through those of `within`."""
    group = fresh = start
    while fresh:
        beside = world.touches[lowest_one(fresh)] & within & ~group
        group |= beside
        fresh = fresh & (fresh - 1) | beside
    return group


@compiled
def largest_among(world: Record, pieces: int) -> int:
    largest = 0
    while pieces:
        group = connected_pieces(world, pieces & -pieces, pieces)
        pieces &= ~group
        if count_ones(group) > count_ones(largest):
            largest = group
    return largest


@compiled
def open_table(world: Record) -> None:
    """Makes the origin the one cell of an empty board that a pyramid can go to."""
    _add_to_rim(world, world.board, world.board | OPEN_TABLE)
    world.exposed = OPEN_TABLE


@compiled
def put(world: Record, piece: int, cell: int) -> None:
    """Puts a pyramid on a cell, and updates the rim and the groups."""
    bit = 1 << piece
    if world.grid[cell]:
        _drop_from_rim(world, cell)
    world.grid[cell] = TAKEN + piece
    world.cells[piece] = cell
    world.board |= bit
    world.board_key ^= mix(cell, piece // COPIES)
    touched = 0
    for step in STEPS:
        beside = (cell + step) & CELL_MASK
        mark = world.grid[beside]
        if mark >= TAKEN:
            other = mark - TAKEN
            touched |= 1 << other
            world.touches[other] |= bit
            if count_ones(world.touches[other]) == len(STEPS):
                world.exposed &= ~(1 << other)
        elif mark:
            world.rim_touches[mark - 1] |= bit
        else:
            _add_to_rim(world, beside, bit)
    world.touches[piece] = touched
    world.exposed &= ~OPEN_TABLE
    if count_ones(touched) < len(STEPS):
        world.exposed |= bit
    color = piece // PER_COLOR
    _record_group(world, color, connected_pieces(world, bit, color_mask(color)))


@compiled
def lift(world: Record, cell: int) -> int:
    """Takes the pyramid off a cell and returns it, updating the rim and the groups."""
    piece: int = world.grid[cell] - TAKEN
    bit = 1 << piece
    world.board &= ~bit
    world.board_key ^= mix(cell, piece // COPIES)
    world.grid[cell] = 0
    for step in STEPS:
        beside = (cell + step) & CELL_MASK
        mark = world.grid[beside]
        if mark >= TAKEN:
            world.touches[mark - TAKEN] &= ~bit
        else:
            world.rim_touches[mark - 1] &= ~bit
            if not world.rim_touches[mark - 1]:
                _drop_from_rim(world, beside)
    touched = world.touches[piece] & PLACEABLE
    world.exposed = world.exposed & ~bit | touched
    if touched:
        _add_to_rim(world, cell, touched)
    if not world.board:
        open_table(world)
    color = piece // PER_COLOR
    world.largest[color] = 0
    rest = world.board & color_mask(color)
    while rest:
        group = connected_pieces(world, rest & -rest, rest)
        _record_group(world, color, group)
        rest &= ~group
    return piece


@compiled
def _record_group(world: Record, color: int, group: int) -> None:
    world.keystone_losses[color] = 0
    if count_ones(group) > group_size(world, color):
        world.largest[color] = group
    members = group
    while members:
        world.groups[lowest_one(members)] = group
        members &= members - 1


@compiled
def _add_to_rim(world: Record, cell: int, touched: int) -> None:
    world.rim_cells[world.rim_count] = cell
    world.rim_touches[world.rim_count] = touched
    world.rim_count += 1
    world.grid[cell] = world.rim_count


@compiled
def _drop_from_rim(world: Record, cell: int) -> None:
    place = world.grid[cell] - 1
    world.rim_count -= 1
    world.rim_cells[place] = world.rim_cells[world.rim_count]
    world.rim_touches[place] = world.rim_touches[world.rim_count]
    world.grid[world.rim_cells[place]] = place + 1
    world.grid[cell] = 0
