"""Kumbha's rules on the flat record. A lockstep test holds them to the engine's."""

from ai.kumbha import world as board
from ai.kumbha.memory import LIFT_SIGNS
from ai.kumbha.world import (
    BOARD_PIECES,
    CELL_BITS,
    CELL_MASK,
    COLORS,
    COPIES,
    ONE_KIND,
    PER_COLOR,
    PLACEABLE,
    TAKEN,
    matches,
)
from ai.search.chance import below, mix, shuffle
from ai.search.jit import Record, compiled, count_ones, lowest_one
from ai.search.model import GAME_OVER, offer
from engine.kumbha.state import HAND_SIZE, WINNING_GROUP

# The actions are numbered as the colours of their smalls.
GRAB, RELOCATE, TRADE, REDEAL, NEW_HAND, PLACE = range(6)
_FIRST_COPIES = sum(1 << piece for piece in range(0, BOARD_PIECES, COPIES))
_FIRST_SMALLS = sum(1 << BOARD_PIECES + 2 * color for color in range(COLORS))
_ALWAYS_PLAYABLE = 0b111111 << BOARD_PIECES + 2 * TRADE


@compiled
def pack(action: int, subject: int, target: int) -> int:
    """Packs a move into one integer.

    The subject is the first pyramid of a kind, a cell to lift from, or a seat. The target is a
    cell.
    """
    return (action << CELL_BITS | subject) << CELL_BITS | target


@compiled
def unpack(move: int) -> tuple[int, int, int]:
    return move >> 2 * CELL_BITS, move >> CELL_BITS & CELL_MASK, move & CELL_MASK


@compiled
def smalls(pieces: int, action: int) -> int:
    """Returns those of the pieces that are smalls for this action."""
    return pieces & 0b11 << BOARD_PIECES + 2 * action


@compiled
def kinds_in(hand: int) -> int:
    """The first pyramid of each medium or large kind that the hand has."""
    hand &= PLACEABLE
    return (hand | hand >> 1 | hand >> 2) & _FIRST_COPIES


@compiled
def tally(pieces: int) -> int:
    """Packs how many of each kind these are, which is the same whichever copies they are."""
    firsts = _FIRST_COPIES | _FIRST_SMALLS
    return (pieces & firsts) + (pieces >> 1 & firsts) + (pieces >> 2 & _FIRST_COPIES)


@compiled
def fits(kind: int) -> int:
    """Returns the pyramids that one of this kind may be put beside.

    Unlike `matches`, it includes the kind's first pyramid, which may itself be on the board.
    """
    return matches(kind) | 1 << kind


@compiled
def play(world: Record, move: int) -> None:
    """Plays a legal move, and carries the game on to the next decision."""
    action, subject, target = unpack(move)
    seat = world.to_act
    hand = world.hands[seat]
    piece = lowest_one(hand & ONE_KIND << subject if action == PLACE else smalls(hand, action))
    world.hands[seat] = hand & ~(1 << piece)
    world.is_measured = world.is_studied = False
    if action == PLACE:
        color = piece // PER_COLOR
        kin = world.board & board.color_mask(color)
        board.put(world, piece, target)
        if world.touches[piece] & kin:
            world.built[seat, color] += 1
        elif kin:
            world.harmed[seat, color] += 1
    else:
        world.spent |= 1 << piece
        if action in (REDEAL, NEW_HAND):
            world.chance = mix(world.luck, piece)
        _spend(world, action, subject, target)
    for other in range(world.seats):
        if board.group_size(world, world.goals[other]) == WINNING_GROUP:
            _finish(world)
            return
    pass_turn(world)


@compiled
def _spend(world: Record, action: int, subject: int, target: int) -> None:
    seat = world.to_act
    if action in (GRAB, RELOCATE):
        color = (world.grid[subject] - TAKEN) // PER_COLOR
        before = board.group_size(world, color)
        piece = board.lift(world, subject)
        if action == GRAB:
            world.hands[seat] |= 1 << piece
        else:
            board.put(world, piece, target)
        world.built[seat, color] += LIFT_SIGNS * (board.group_size(world, color) > before)
        world.harmed[seat, color] += LIFT_SIGNS * (board.group_size(world, color) < before)
    elif action == TRADE:
        _trade(world, seat, subject)
    elif action == REDEAL:
        for color in range(COLORS):
            world.goals[color] = color
            for other in range(world.seats):
                world.witnesses[other] = world.built[other, color] = world.harmed[other, color] = 0
        shuffle(world, world.goals, len(world.goals))
    else:
        fill_bag(world, world.hands[seat])
        world.hands[seat] = 0
        for _ in range(HAND_SIZE):
            _draw(world, seat)


@compiled
def _trade(world: Record, seat: int, other: int) -> None:
    """Swaps two goals, along with what has been seen of each."""
    world.goals[seat], world.goals[other] = world.goals[other], world.goals[seat]
    both, witnesses = 1 << seat | 1 << other, world.witnesses
    witnesses[seat], witnesses[other] = witnesses[other] | both, witnesses[seat] | both
    for signs in (world.built, world.harmed):
        for color in range(COLORS):
            signs[seat, color], signs[other, color] = signs[other, color], signs[seat, color]


@compiled
def fill_bag(world: Record, pieces: int) -> None:
    """Adds the pyramids to the bag and mixes it."""
    while pieces:
        world.bag[world.bag_count] = lowest_one(pieces)
        world.bag_count += 1
        pieces &= pieces - 1
    shuffle(world, world.bag, world.bag_count)


@compiled
def mix_bag(world: Record) -> None:
    fill_bag(world, 0)


@compiled
def _draw(world: Record, seat: int) -> None:
    if world.bag_count:
        world.bag_count -= 1
        world.hands[seat] |= 1 << world.bag[world.bag_count]


@compiled
def pass_turn(world: Record) -> None:
    """Moves on to the next seat that can play, drawing for each, or ends the game if none can."""
    seat = world.to_act
    stuck = 0
    while stuck < world.seats:
        seat = seat + 1 if seat + 1 < world.seats else 0
        _draw(world, seat)
        if _can_play(world, world.hands[seat]):
            world.to_act = seat
            return
        stuck = 0 if world.bag_count else stuck + 1
    _finish(world)


@compiled
def _can_play(world: Record, hand: int) -> bool:
    if hand & _ALWAYS_PLAYABLE or (smalls(hand, GRAB) and world.board):
        return True
    pieces = hand & PLACEABLE | (world.board if smalls(hand, RELOCATE) else 0)
    while pieces:
        if matches(lowest_one(pieces)) & world.exposed:
            return True
        pieces &= pieces - 1
    return False


@compiled
def _finish(world: Record) -> None:
    best = -1
    for seat in range(world.seats):
        size = board.group_size(world, world.goals[seat])
        if size > best:
            best, world.winners = size, 0
        if size == best:
            world.winners |= 1 << seat
    world.to_act = GAME_OVER


@compiled
def list_moves(world: Record, menu: Record) -> None:
    hand = world.hands[world.to_act]
    for kind in range(0, BOARD_PIECES, COPIES):
        if hand & ONE_KIND << kind:
            _offer_cells(world, menu, pack(PLACE, kind, 0), fits(kind))
    for piece in range(BOARD_PIECES):
        if world.board >> piece & 1:
            cell = world.cells[piece] & CELL_MASK
            if smalls(hand, GRAB):
                offer(menu, pack(GRAB, cell, 0))
            if smalls(hand, RELOCATE):
                _offer_cells(world, menu, pack(RELOCATE, cell, 0), matches(piece))
    offer_boardless(world, menu)


@compiled
def _offer_cells(world: Record, menu: Record, move: int, wanted: int) -> None:
    for at in range(world.rim_count):
        if world.rim_touches[at] & wanted:
            offer(menu, move | world.rim_cells[at])


@compiled
def offer_boardless(world: Record, menu: Record) -> None:
    """Offers the trades, the re-deal and the new hand that the mover has smalls for."""
    for action in range(TRADE, PLACE):
        if smalls(world.hands[world.to_act], action):
            for seat in range(world.seats if action == TRADE else 1):
                if action != TRADE or seat != world.to_act:
                    offer(menu, pack(action, seat, 0))


@compiled
def random_move(world: Record, menu: Record) -> int:
    """Returns a legal move, each as likely as any other.

    It draws a pyramid and a rim cell until the two match, which is faster than listing the moves.
    """
    hand = world.hands[world.to_act]
    kinds = kinds_in(hand)
    movable = kinds | (world.board << BOARD_PIECES if smalls(hand, RELOCATE) else 0)
    pairs = count_ones(movable) * world.rim_count
    grabs = count_ones(world.board) if smalls(hand, GRAB) else 0
    menu.count = 0
    if hand & _ALWAYS_PLAYABLE:
        offer_boardless(world, menu)
    while True:
        drawn = below(menu, pairs + grabs + menu.count)
        if drawn >= pairs + grabs:
            return int(menu.moves[drawn - pairs - grabs])
        if drawn >= pairs:
            return pack(GRAB, world.cells[_nth_one(world.board, drawn - pairs)] & CELL_MASK, 0)
        chosen, at = _nth_one(movable, drawn // world.rim_count), drawn % world.rim_count
        if chosen < BOARD_PIECES:
            move, wanted = pack(PLACE, chosen, 0), fits(chosen)
        else:
            piece = chosen - BOARD_PIECES
            move, wanted = pack(RELOCATE, world.cells[piece] & CELL_MASK, 0), matches(piece)
        if world.rim_touches[at] & wanted:
            return int(move | world.rim_cells[at])


@compiled
def _nth_one(bits: int, skipped: int) -> int:
    for _ in range(skipped):
        bits &= bits - 1
    return lowest_one(bits)
