"""The whole truth of a game, which only the referee holds."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import TypeVar

from engine.calabaza.cards import Card, CardKind, Direction, Pumpkin
from engine.game import Result

MAX_IDENTICAL = 2
MAX_TURNS = 600
SOLO_DRAWS = 28
CAT_SEES = 3

Held = TypeVar("Held", Pumpkin, CardKind)
_LISTING_ORDER = {held: place for place, held in enumerate((*Pumpkin, *CardKind))}


def sort_held(cards: Iterable[Held]) -> tuple[Held, ...]:
    return tuple(sorted(cards, key=_LISTING_ORDER.__getitem__))


class Phase(StrEnum):
    TURN = "turn"
    NEW_SACK = "new_sack"
    NEW_CAT = "new_cat"
    PICKING = "picking"
    LOOKING = "looking"
    DEFENDING = "defending"
    OVER = "over"


@dataclass(frozen=True, slots=True)
class Seat:
    adventurer: Pumpkin
    # Face up.
    pumpkins: tuple[Pumpkin, ...] = ()
    # Empty sacks included.
    items: tuple[CardKind, ...] = ()
    # What the filled sacks hold.
    hidden: tuple[Pumpkin, ...] = ()

    @property
    def score(self) -> int:
        return len({*self.pumpkins, *self.hidden})

    @property
    def sack_count(self) -> int:
        return self.items.count(CardKind.SACK) + len(self.hidden)


@dataclass(frozen=True, slots=True)
class Hunt:
    """A monster on its round."""

    wants: Pumpkin
    printed_arrow: Direction
    direction: Direction
    # The seat that it is at, then those that it has yet to visit.
    route: tuple[int, ...]

    @property
    def card(self) -> Card:
        return Card(CardKind.MONSTER, self.wants, self.printed_arrow)


@dataclass(frozen=True, slots=True)
class State:
    open_sacks: bool
    seats: tuple[Seat, ...]
    # Top first.
    deck: tuple[Card, ...]
    discards: tuple[Card, ...]
    phase: Phase
    turn_seat: int
    # The present one included. In solo, a turn is a draw.
    turns_left: int
    hunt: Hunt | None = None
    # Solo: the sacks have been rearranged since the last draw.
    has_covered: bool = False
    result: Result | None = None

    @property
    def is_solo(self) -> bool:
        return len(self.seats) == 1

    @property
    def deciding_seat(self) -> int:
        return self.hunt.route[0] if self.hunt else self.turn_seat
