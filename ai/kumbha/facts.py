"""What the networks and the tree are told about a position."""

from ai.kumbha.rules import GRAB, NEW_HAND, PLACE, REDEAL, RELOCATE, TRADE, smalls, tally
from ai.kumbha.shapes import keystone, knows, measure, study
from ai.kumbha.stages import EARLY, LATE_BAG, is_endgame, stage_of
from ai.kumbha.world import COLORS, PER_COLOR, PIECES, color_mask, group_size
from ai.search.chance import mix
from ai.search.jit import Record, compiled, count_ones
from ai.search.network import note

_SIZES = PER_COLOR + 1
# The critic's inputs for one colour. Each seat's goal has its own, and so has each unused colour.
_COLOR_INPUTS = 176
_UNUSED_COLORS = COLORS - 2
# The inputs from here on are noted only at a table with plain seats.
_PLAIN_INPUTS = 1900
_STAGE_INPUTS = 2048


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
def describe(world: Record, menu: Record) -> None:
    """Notes the actor's inputs, which hold only what the seat to act can know."""
    study(world)
    seat = world.to_act
    hand = world.hands[seat]
    unseen = (1 << PIECES) - 1 & ~hand & ~world.spent & ~world.board
    start = menu.next_input = _first_input(world)
    _note_clock(world, menu)
    draws = (world.bag_count > 0) + (world.bag_count > LATE_BAG)
    for action in range(PLACE):
        note(menu, draws * 7 + _whereabouts(hand, unseen, action), 21)
    note(menu, _whereabouts(hand, unseen, TRADE) * 7 + _whereabouts(hand, unseen, REDEAL), 49)
    note(menu, count_ones(world.witnesses[seat] & ~(1 << seat)), 3)
    for rank in range(COLORS):
        color = world.ranked[rank]
        _note_shape(world, menu, color)
        mask = color_mask(color)
        note(menu, count_ones(unseen & mask) * 4 + min(3, count_ones(hand & mask)), _SIZES * 4)
        note(menu, _signs(world, seat, color, world.witnesses[seat] & ~(1 << seat) != 0), 17)
        suspect = world.suspects[color]
        if rank and knows(world, seat, suspect):
            note(menu, 16 + (world.goals[suspect] == color), 18)
        else:
            note(menu, _signs(world, suspect, color, knows(world, seat, suspect)), 18)
    for rank in range(COLORS):
        _note_room(world, menu, world.ranked[rank])
    if world.seats > 2:
        for rank in range(COLORS):
            note(menu, (world.suspects[world.ranked[rank]] - seat) % world.seats, COLORS)
    if world.plain:
        menu.next_input = start + _PLAIN_INPUTS
        note(menu, world.bag_count // 4, 8)
        for rank in range(COLORS):
            color = world.ranked[rank]
            suspect = world.suspects[color]
            note(menu, _signs(world, suspect, color, knows(world, seat, suspect)), 17)


@compiled
def describe_secrets(world: Record, menu: Record) -> None:
    """Notes the critic's inputs: every hand and goal, but not the order of the bag."""
    measure(world)
    seats = world.seats
    held = 0
    for seat in range(seats):
        held |= world.hands[seat]
    bag = (1 << PIECES) - 1 & ~held & ~world.spent & ~world.board
    start = menu.next_input = _first_input(world)
    _note_clock(world, menu)
    _note_smalls(menu, bag)
    first = menu.next_input
    for place in range(COLORS):
        color = world.goals[place]
        if place < seats:
            holder, position = place, (place - world.to_act) % seats
        else:
            holder, position = world.to_act, COLORS
            for other in range(seats, COLORS):
                position += _standing(world, world.goals[other]) > _standing(world, color)
        menu.next_input = first + position * _COLOR_INPUTS
        _note_shape(world, menu, color)
        mask = color_mask(color)
        own = count_ones(world.hands[holder] & mask)
        others = count_ones(held & mask) - own
        note(menu, (min(3, own) * 4 + min(3, others)) * 3 + min(2, count_ones(bag & mask)), 48)
        for seat in (holder, (holder + 1) % seats):
            note(menu, _signs(world, seat, color, world.witnesses[seat] & ~(1 << seat) != 0), 17)
        _note_room(world, menu, color)
    menu.next_input = first + (COLORS + _UNUSED_COLORS) * _COLOR_INPUTS
    for distance in range(seats):
        seat = (world.to_act + distance) % seats
        _note_smalls(menu, world.hands[seat])
        careless = world.careless >> seat & 1
        note(menu, careless * 8 + min(7, count_ones(world.hands[seat])), 16)
    for distance in range(seats):
        seat = (world.to_act + distance) % seats
        if world.plain >> seat & 1:
            menu.next_input = start + _PLAIN_INPUTS + 24 * distance
            trades = count_ones(smalls(world.hands[seat], TRADE))
            note(menu, trades * 8 + world.bag_count // 4, 24)


@compiled
def _first_input(world: Record) -> int:
    """Returns where the inputs for this stage begin. Only two seats' endgames have their own."""
    redeals = count_ones(smalls(~world.spent, REDEAL))
    trades = count_ones(smalls(~world.spent, TRADE))
    stage = stage_of(world.seats, world.bag_count, redeals, trades) if is_endgame(world) else EARLY
    return _STAGE_INPUTS * stage


@compiled
def _note_clock(world: Record, menu: Record) -> None:
    """Notes who is at the table, how long the game has to go, and who will play last."""
    seat, seats = world.to_act, world.seats
    in_hand = count_ones(world.hands[seat])
    plays_left = in_hand + world.bag_count // seats
    others_left = 0
    for distance in range(1, seats):
        draws = (world.bag_count + seats - distance) // seats
        others_left = max(others_left, count_ones(world.hands[(seat + distance) % seats]) + draws)
    careless = count_ones(world.careless & ~(1 << seat))
    note(menu, (seats - 2) * 3 + (careless > 0) + (careless == seats - 1), 12)
    note(menu, world.bag_count, 29)
    note(menu, min(in_hand, 7) * 8 + min(others_left, 7), 64)
    note(menu, plays_left - others_left + 4, 9)


@compiled
def _note_shape(world: Record, menu: Record, color: int) -> None:
    """Notes a colour's largest group: its size, and what one play could add to it or take."""
    size = group_size(world, color)
    note(menu, size * _SIZES + count_ones(world.board & color_mask(color)), _SIZES * _SIZES)
    gain = max(min(1, world.liberties[color]), world.bridged_sizes[color] - size)
    loss = min(keystone(world, color)[1], size - world.second_sizes[color]) if size else 0
    note(menu, min(gain, 3) * 4 + min(loss, 3), 16)
    own = world.goals[world.to_act]
    to_beat = group_size(world, own)
    if color == own:
        # The mover's own lead would always be nothing, so its size against the whole board serves.
        to_beat = 0
        for other in range(COLORS):
            to_beat = max(to_beat, group_size(world, other) if other != own else 0)
    note(menu, size - to_beat + 4, 9)


@compiled
def _note_room(world: Record, menu: Record, color: int) -> None:
    """Notes how hard it is to keep a colour from growing, and whether it has a second group."""
    has_second = world.second_sizes[color] > 1
    liberties = max(1, min(world.liberties[color], 3)) - 1
    note(menu, (liberties * 3 + min(world.bridge_counts[color], 2)) * 2 + has_second, 18)


@compiled
def _note_smalls(menu: Record, pieces: int) -> None:
    note(menu, count_ones(smalls(pieces, GRAB)) * 3 + count_ones(smalls(pieces, RELOCATE)), 9)
    swaps = count_ones(smalls(pieces, TRADE)) * 3 + count_ones(smalls(pieces, REDEAL))
    note(menu, swaps * 3 + count_ones(smalls(pieces, NEW_HAND)), 27)


@compiled
def _whereabouts(hand: int, unseen: int, action: int) -> int:
    return 3 * count_ones(smalls(hand, action)) + count_ones(smalls(unseen, action))


@compiled
def _signs(world: Record, seat: int, color: int, is_out: bool) -> int:
    """Grades what the seat's plays on a colour suggest, which is nothing once its secret is out."""
    return (
        16 if is_out else min(3, world.built[seat, color]) * 4 + min(3, world.harmed[seat, color])
    )


@compiled
def _standing(world: Record, color: int) -> int:
    return (group_size(world, color) * 8 + count_ones(world.board & color_mask(color))) * 8 + color
