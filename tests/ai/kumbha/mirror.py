"""Translates between the engine's state and the model's record."""

from ai.kumbha.belief import COLOR_NUMBERS, PIECE_NUMBERS, cell_number
from engine.kumbha.pieces import Color, sort_pyramids
from tests.ai.harness import bits

_PYRAMIDS = {number: kind for kind, numbers in PIECE_NUMBERS.items() for number in numbers}
_COLORS = tuple(Color)


def pyramids_in(mask):
    return sort_pyramids(_PYRAMIDS[number] for number in bits(mask))


def goals_in(world):
    return tuple(_COLORS[number] for number in world["goals"].tolist())


def _bag(world, count):
    return tuple(_PYRAMIDS[number] for number in reversed(world["bag"][:count].tolist()))


def copy_secrets(state, world):
    on_board = bits(world["board"])
    free = {kind: [n for n in ns if n not in on_board] for kind, ns in PIECE_NUMBERS.items()}
    for seat, hand in enumerate(state.hands):
        world["hands"][seat] = sum(1 << free[pyramid].pop() for pyramid in hand)
    world["bag"][: len(state.bag)] = [free[pyramid].pop() for pyramid in reversed(state.bag)]
    world["goals"][:] = [COLOR_NUMBERS[goal] for goal in state.goals]


def shuffled(world, items):
    # The model leaves drawn pyramids in place beyond its bag's count.
    return goals_in(world) if items == _COLORS else _bag(world, len(items))


def of_world(world):
    cells = world["cells"].tolist()
    return {
        "board": {cells[number]: _PYRAMIDS[number] for number in bits(world["board"])},
        "spent": sorted(pyramid.color for pyramid in pyramids_in(world["spent"])),
        "hands": tuple(map(pyramids_in, world["hands"][: world["seats"]].tolist())),
        "goals": goals_in(world),
        "bag": _bag(world, world["bag_count"]),
    }


def of_state(state):
    return {
        "board": {cell_number(*placed.cell): placed.pyramid for placed in state.board},
        "spent": sorted(state.spent_smalls),
        "hands": state.hands,
        "goals": state.goals,
        "bag": state.bag,
    }
