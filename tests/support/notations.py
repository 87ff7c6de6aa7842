"""Well-formed moves of each game, legal or not, listed without asking the rules."""

from itertools import combinations_with_replacement, product

from engine.calabaza.cards import Pumpkin
from engine.errors import IllegalMoveError
from engine.kumbha.pieces import Color, Pyramid, Size

_WORDS = ["draw", "cat", "look", "keep", "discard-sack", "jack", "spray", "surrender"]
_CALABAZA = [
    *_WORDS,
    *(f"hide:{pumpkin}" for pumpkin in Pumpkin),
    *(
        f"cover:{','.join(pumpkins) or 'none'}"
        for count in range(4)
        for pumpkins in combinations_with_replacement(Pumpkin, count)
    ),
    *(f"pick:{','.join(order)}" for n in (1, 2, 3) for order in product("123", repeat=n)),
    *("pick:0,1,2", "pick:2,3,4", "pick:1,2,3,4"),
]


def _kumbha(state):
    taken = [placed.cell for placed in state.board]
    around = product([(0, 0), *taken], product((-1, 0, 1), repeat=2))
    cells = [f"{x},{y}" for x, y in sorted({(x + dx, y + dy) for (x, y), (dx, dy) in around})]
    yield from ("redeal", "new-hand", *(f"trade:{seat}" for seat in range(-1, 6)))
    yield from (f"grab:{cell}" for cell in cells)
    hand = state.hands[state.turn_seat]
    for color, size in product(Color, Size):
        targets = cells if Pyramid(color, size) in hand else cells[::7]
        yield from (f"place:{color}-{size}:{cell}" for cell in targets)
    sources = [*(f"{x},{y}" for x, y in taken), cells[0]]
    targets = cells if Pyramid(Color.YELLOW, Size.SMALL) in hand else cells[:2]
    yield from (f"move:{source}:{target}" for source, target in product(sources, targets))


def notations_for(game, state):
    return _kumbha(state) if game.key == "kumbha" else _CALABAZA


def refusal_of(game, step, notation):
    """Why the move is illegal in the step's state, or None if it is legal."""
    try:
        game.apply(step.state, game.parse_move(notation), step.dealer)
    except IllegalMoveError as refusal:
        return refusal
    return None
