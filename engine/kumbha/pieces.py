"""The pyramids."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple


class Color(StrEnum):
    RED = "red"
    YELLOW = "yellow"
    GREEN = "green"
    BLUE = "blue"
    BLACK = "black"


class Size(StrEnum):
    SMALL = "small"
    MEDIUM = "medium"
    LARGE = "large"


class Palette(StrEnum):
    RAINBOW = "rainbow"
    XENO = "xeno"


XENO_NAMES = dict(zip(Color, ("orange", "clear", "cyan", "purple", "white"), strict=True))


def color_name(color: Color, palette: Palette) -> str:
    return XENO_NAMES[color] if palette is Palette.XENO else color.value


class Pyramid(NamedTuple):
    color: Color
    size: Size


_KINDS = tuple(Pyramid(color, size) for color in Color for size in Size)
_LISTING_ORDER = {pyramid: place for place, pyramid in enumerate(_KINDS)}

# The third small of each colour is a goal.
FULL_BAG = tuple(kind for kind in _KINDS for _ in range(2 if kind.size is Size.SMALL else 3))


def sort_pyramids(pyramids: Iterable[Pyramid]) -> tuple[Pyramid, ...]:
    return tuple(sorted(pyramids, key=_LISTING_ORDER.__getitem__))
