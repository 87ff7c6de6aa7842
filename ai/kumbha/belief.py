"""What a seat knows, as a record from which compiled code deals whole worlds."""

from collections.abc import Iterable
from functools import lru_cache
from math import factorial

import numpy as np

from ai.kumbha import inference, rules
from ai.kumbha import world as board
from ai.kumbha.habits import CARELESS, KEEN, PLAIN, STYLES
from ai.kumbha.memory import Memory
from ai.kumbha.stages import is_endgame
from ai.kumbha.world import BOARD_PIECES, CELL_MASK, COLORS, COPIES, PER_COLOR, PIECES, WIDTH
from ai.observation import Observation
from ai.search.chance import below, fraction
from ai.search.jit import Record, compiled, lowest_one
from ai.search.model import MAX_SEATS
from engine.kumbha.moves import Grab, KumbhaMove, Place, Relocate, Trade
from engine.kumbha.pieces import FULL_BAG, Color, Pyramid, Size
from engine.kumbha.state import WINNING_GROUP
from engine.kumbha.view import View

_MAX_GUESSES = factorial(COLORS - 1)
# The smalls by colour, then all other pyramids.
_SORTS = COLORS + 1

BELIEF = np.dtype(
    [
        ("board", np.int64),
        ("cells", np.int64, (BOARD_PIECES,)),
        ("unseen", np.int64),
        ("guess_count", np.int64),
        ("guess_goals", np.int64, (_MAX_GUESSES, COLORS)),
        ("guess_chances", np.float64, (_MAX_GUESSES,)),
        ("guess_styles", np.float64, (_MAX_GUESSES, MAX_SEATS, len(STYLES))),
        # A slot is one pyramid of another seat's hand. The narrowest come first.
        ("slot_count", np.int64),
        ("slot_seats", np.int64, (PIECES,)),
        ("slot_pieces", np.int64, (PIECES,)),
        ("holding_odds", np.float64, (MAX_SEATS, len(STYLES), _SORTS)),
    ]
)

COLOR_NUMBERS = {color: number for number, color in enumerate(Color)}


def _numbers(pyramid: Pyramid) -> range:
    color = COLOR_NUMBERS[pyramid.color]
    if pyramid.size is Size.SMALL:
        return range(BOARD_PIECES + 2 * color, BOARD_PIECES + 2 * color + 2)
    first = color * PER_COLOR + COPIES * (pyramid.size is Size.LARGE)
    return range(first, first + COPIES)


PIECE_NUMBERS = {pyramid: _numbers(pyramid) for pyramid in FULL_BAG}


def cell_number(x: int, y: int) -> int:
    return (x + y * WIDTH) & CELL_MASK


def encode(move: KumbhaMove) -> int:
    """Returns the integer that stands for the move in the compiled rules."""
    match move:
        case Place(x=x, y=y):
            return rules.pack(rules.PLACE, PIECE_NUMBERS[move.pyramid][0], cell_number(x, y))
        case Relocate(from_x, from_y, to_x, to_y):
            return rules.pack(rules.RELOCATE, cell_number(from_x, from_y), cell_number(to_x, to_y))
        case Grab(x, y):
            return rules.pack(rules.GRAB, cell_number(x, y), 0)
        case Trade(with_seat):
            return rules.pack(rules.TRADE, with_seat, 0)
    return rules.pack(COLOR_NUMBERS[move.small], 0, 0)


def believe(observation: Observation, world: Record, belief: Record, infer: bool) -> None:
    """Writes what the seat knows into `world` and `belief`.

    With `infer`, the possible goals and hands are weighed by how the other seats have played.
    Without it, they are all equally likely.
    """
    view: View = observation.view
    own = view.seats[observation.seat]
    assert own.hand is not None
    numbers = {pyramid: iter(copies) for pyramid, copies in PIECE_NUMBERS.items()}
    cells = {next(numbers[placed.pyramid]): cell_number(*placed.cell) for placed in view.board}
    belief["board"] = _mask(cells)
    belief["cells"][list(cells)] = list(cells.values())
    world["seats"], world["to_act"] = observation.seats, observation.seat
    world["spent"] = _mask(next(numbers[Pyramid(color, Size.SMALL)]) for color in view.spent_smalls)
    world["hands"][observation.seat] = _mask(next(numbers[pyramid]) for pyramid in own.hand)
    belief["unseen"] = _mask(number for left in numbers.values() for number in left)
    memory = Memory(observation)
    _write_goals(belief, (inference.likely_goals if infer else inference.possible_goals)(memory))
    _write_slots(belief, memory)
    for seat, goal in enumerate(memory.goals):
        world["witnesses"][seat] = _mask(goal.witnesses)
        world["built"][seat, :COLORS] = [goal.built[color] for color in Color]
        world["harmed"][seat, :COLORS] = [goal.harmed[color] for color in Color]
    belief["holding_odds"][: observation.seats] = (
        [inference.holding_odds(age) for age in memory.hand_ages] if infer else 1
    )


def _mask(numbers: Iterable[int]) -> int:
    return sum(1 << number for number in numbers)


@lru_cache(maxsize=256)
def _mask_of_kinds(kinds: frozenset[Pyramid]) -> int:
    return _mask(number for kind in kinds for number in PIECE_NUMBERS[kind])


def _write_goals(belief: Record, guesses: list[inference.Guess]) -> None:
    count = belief["guess_count"] = len(guesses)
    total = sum(guess.weight for guess in guesses)
    belief["guess_goals"][:count] = [[COLOR_NUMBERS[c] for c in guess.goals] for guess in guesses]
    belief["guess_chances"][:count] = [guess.weight / total for guess in guesses]
    belief["guess_styles"][:count, : len(guesses[0].styles)] = [g.styles for g in guesses]


def _write_slots(belief: Record, memory: Memory) -> None:
    # Equally narrow slots alternate between seats, so that none has first pick of the likely.
    slots = sorted(
        (len(kinds), place, seat, _mask_of_kinds(kinds))
        for seat, hand in enumerate(memory.hands)
        for place, kinds in enumerate(hand)
    )
    count = belief["slot_count"] = len(slots)
    belief["slot_seats"][:count] = [seat for _, _, seat, _ in slots]
    belief["slot_pieces"][:count] = [pieces for _, _, _, pieces in slots]


@compiled
def set_up(world: Record, belief: Record) -> None:
    """Lays out the board, once for a search."""
    for piece in range(BOARD_PIECES):
        if belief.board >> piece & 1:
            board.put(world, piece, belief.cells[piece])
    if not belief.board:
        board.open_table(world)


@compiled
def deal(world: Record, belief: Record) -> None:
    """Samples the secrets: the goals, how each seat plays, the other hands and the bag."""
    guess, left = 0, fraction(world)
    while guess < belief.guess_count - 1 and left >= belief.guess_chances[guess]:
        left -= belief.guess_chances[guess]
        guess += 1
    for place in range(COLORS):
        world.goals[place] = belief.guess_goals[guess, place]
    for seat in range(world.seats):
        if seat != world.to_act:
            left = fraction(world) - belief.guess_styles[guess, seat, CARELESS]
            if left < 0:
                world.careless |= 1 << seat
            elif left < belief.guess_styles[guess, seat, PLAIN]:
                world.plain |= 1 << seat
    bag = -1
    while bag < 0:
        bag = _try_hands(world, belief)
    rules.fill_bag(world, bag)


@compiled
def disguise(world: Record) -> bool:
    """Deals the mover's goal anew, in an endgame against a keen rival that has not seen it."""
    seat = world.to_act
    if not is_endgame(world) or world.witnesses[seat] or world.careless | world.plain:
        return False
    place = world.seats + below(world, COLORS - world.seats + 1)
    if place < COLORS and board.group_size(world, world.goals[place]) < WINNING_GROUP:
        world.goals[seat], world.goals[place] = world.goals[place], world.goals[seat]
    return True


@compiled
def _try_hands(world: Record, belief: Record) -> int:
    """Fills the other hands and returns what is left, or -1 if some slot found nothing to take."""
    unseen: int = belief.unseen
    for seat in range(world.seats):
        if seat != world.to_act:
            world.hands[seat] = 0
    for slot in range(belief.slot_count):
        seat, allowed = belief.slot_seats[slot], belief.slot_pieces[slot] & unseen
        if not allowed:
            return -1
        chosen, total = 0, 0.0
        style = (
            CARELESS if world.careless >> seat & 1 else PLAIN if world.plain >> seat & 1 else KEEN
        )
        while allowed:
            piece = lowest_one(allowed)
            allowed &= allowed - 1
            sort = COLORS if piece < BOARD_PIECES else (piece - BOARD_PIECES) // 2
            odds = belief.holding_odds[seat, style, sort]
            total += odds
            if fraction(world) * total < odds:
                chosen = 1 << piece
        world.hands[seat] |= chosen
        unseen &= ~chosen
    return unseen
