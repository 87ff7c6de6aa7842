"""The moves and their notation."""

import re
from dataclasses import dataclass
from typing import ClassVar

from engine.errors import MalformedMoveError
from engine.game import Move, normalise_notation
from engine.kumbha.pieces import XENO_NAMES, Color, Pyramid, Size


@dataclass(frozen=True, slots=True)
class Place(Move):
    color: Color
    size: Size
    x: int
    y: int

    @property
    def pyramid(self) -> Pyramid:
        return Pyramid(self.color, self.size)

    @property
    def notation(self) -> str:
        return f"place:{self.color}-{self.size}:{self.x},{self.y}"


@dataclass(frozen=True, slots=True)
class Action(Move):
    """A move that spends the small of one colour."""

    small: ClassVar[Color]

    @property
    def pyramid(self) -> Pyramid:
        return Pyramid(self.small, Size.SMALL)


@dataclass(frozen=True, slots=True)
class Grab(Action):
    small = Color.RED
    x: int
    y: int

    @property
    def notation(self) -> str:
        return f"grab:{self.x},{self.y}"


@dataclass(frozen=True, slots=True)
class Relocate(Action):
    """The action that the rules call Move."""

    small = Color.YELLOW
    from_x: int
    from_y: int
    to_x: int
    to_y: int

    @property
    def notation(self) -> str:
        return f"move:{self.from_x},{self.from_y}:{self.to_x},{self.to_y}"


@dataclass(frozen=True, slots=True)
class Trade(Action):
    small = Color.GREEN
    with_seat: int

    @property
    def notation(self) -> str:
        return f"trade:{self.with_seat}"


@dataclass(frozen=True, slots=True)
class Redeal(Action):
    small = Color.BLUE

    @property
    def notation(self) -> str:
        return "redeal"


@dataclass(frozen=True, slots=True)
class NewHand(Action):
    small = Color.BLACK

    @property
    def notation(self) -> str:
        return "new-hand"


KumbhaMove = Place | Grab | Relocate | Trade | Redeal | NewHand

_COLORS = {color.value: color for color in Color} | {
    name: color for color, name in XENO_NAMES.items()
}
_NUMBER = "(-?[0-9]{1,6})"
_CELL = f"{_NUMBER},{_NUMBER}"
_PLACE = re.compile(f"place:({'|'.join(_COLORS)})-({'|'.join(Size)}):{_CELL}")
_ACTIONS: dict[re.Pattern[str], type[Grab | Relocate | Trade | Redeal | NewHand]] = {
    re.compile(f"grab:{_CELL}"): Grab,
    re.compile(f"move:{_CELL}:{_CELL}"): Relocate,
    re.compile(f"trade:{_NUMBER}"): Trade,
    re.compile("redeal"): Redeal,
    re.compile("new-hand"): NewHand,
}


def parse_move(notation: str) -> KumbhaMove:
    text = normalise_notation(notation)
    if match := _PLACE.fullmatch(text):
        color, size, x, y = match.groups()
        return Place(_COLORS[color], Size(size), int(x), int(y))
    for pattern, action in _ACTIONS.items():
        if match := pattern.fullmatch(text):
            return action(*map(int, match.groups()))
    raise MalformedMoveError(
        "place:red-large:1,0 | grab:1,0 | move:1,0:-2,3 | trade:1 | redeal | new-hand"
    )
