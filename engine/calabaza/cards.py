"""The cards."""

from enum import StrEnum
from typing import NamedTuple


class Pumpkin(StrEnum):
    ONION = "onion"
    PEPPER = "pepper"
    LEMON = "lemon"
    CARROT = "carrot"
    APPLE = "apple"


class CardKind(StrEnum):
    PUMPKIN = "pumpkin"
    MONSTER = "monster"
    ALARM = "alarm"
    JACK = "jack"
    SPRAYER = "sprayer"
    CAT = "cat"
    SACK = "sack"
    SWAPPER = "swapper"
    DOCTOR = "doctor"


class Direction(StrEnum):
    CLOCKWISE = "clockwise"
    COUNTERCLOCKWISE = "counterclockwise"

    @property
    def step(self) -> int:
        return 1 if self is Direction.CLOCKWISE else -1

    @property
    def opposite(self) -> "Direction":
        return Direction.COUNTERCLOCKWISE if self is Direction.CLOCKWISE else Direction.CLOCKWISE


class Card(NamedTuple):
    kind: CardKind
    pumpkin: Pumpkin | None = None
    direction: Direction | None = None


def pumpkin_card(pumpkin: Pumpkin) -> Card:
    return Card(CardKind.PUMPKIN, pumpkin)
