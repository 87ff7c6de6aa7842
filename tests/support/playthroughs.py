"""Seeded games of random legal moves, and the set-ups that tests play them in."""

from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from random import Random
from typing import Any

from engine.calabaza.cards import Pumpkin
from engine.calabaza.options import DeckOptions
from engine.dealer import Dealer, seed_from_text
from engine.errors import IllegalMoveError
from engine.game import AnyGame, Step
from engine.kumbha.pieces import Palette
from engine.registry import GAMES
from tests.support.twins import known_to, twin_state

# Far more than any game takes, so that one that never ends fails instead of hanging.
MOST_MOVES = 5000


@dataclass(frozen=True)
class Setup:
    game: AnyGame
    seats: int
    options: Any
    variant: str = "usual"

    def __str__(self):
        return f"{self.game.key}-{self.seats}-{self.variant}"

    @property
    def viewers(self):
        return [*range(self.seats), None]


def usual_setups(game):
    seat_counts = range(game.min_seats, game.max_seats + 1)
    return [Setup(game, seats, game.options_type()) for seats in seat_counts]


def _variant(key, seats, name, **options):
    return Setup(GAMES[key], seats, GAMES[key].options_type(**options), name)


SETUPS = [
    *(setup for game in GAMES.values() for setup in usual_setups(game)),
    _variant("kumbha", 3, "xeno", palette=Palette.XENO),
    _variant("calabaza", 1, "lemon", adventurer=Pumpkin.LEMON),
    _variant("calabaza", 3, "open", open_sacks=True),
    _variant("calabaza", 2, "bare", deck=DeckOptions(1, 0, 0, 0, 0, 0, 0)),
    _variant("calabaza", 4, "items", deck=DeckOptions(5, 1, 4, 10, 10, 10, 10)),
]


def setup_named(name):
    return next(setup for setup in SETUPS if str(setup) == name)


def setups_of(key):
    return [setup for setup in SETUPS if setup.game.key == key]


@cache
def playthrough(setup: Setup, seed: str) -> tuple[Step, ...]:
    """The start, then the step after each move. It is the same in every version of Python."""
    game, chooser = setup.game, Dealer(seed_from_text(f"moves of {seed}"))
    steps = [game.start(setup.seats, setup.options, Dealer(seed_from_text(seed)))]
    while moves := game.legal_moves(steps[-1].state):
        assert len(steps) < MOST_MOVES, "the game does not end"
        choice, chooser = chooser.below(len(moves))
        steps.append(game.apply(steps[-1].state, moves[choice], steps[-1].dealer))
    return tuple(steps)


def move_of(step):
    return step.events[0].move


def twin_steps(setup, seed, most_moves=80):
    """Yields a viewer, a step, and a step of another game that must look the same to that viewer.

    The other starts from a twin state, often with another dealer or another secret choice, and
    is kept only if the rules let the viewer know no difference afterwards.
    """
    game, rng, steps = setup.game, Random(seed), playthrough(setup, seed)
    for before, after in pairwise(steps[:most_moves]):
        for viewer in setup.viewers:
            twin = twin_state(game, before.state, viewer, rng, share=rng.choice((0.2, 0.5, 1)))
            dealer = rng.choice((before.dealer, Dealer(rng.randbytes(32))))
            move = move_of(after)
            if move.notation.startswith("pick") and viewer != game.to_act(twin):
                move = rng.choice(game.legal_moves(twin))
            try:
                other = game.apply(twin, move, dealer)
            except IllegalMoveError:
                continue
            if known_to(game, other.state, viewer) == known_to(game, after.state, viewer):
                yield viewer, after, other
