"""Kumbha's colours, sizes and pyramids. The engine's values stand in for the object types."""

from enum import Enum

import strawberry

from engine.kumbha.pieces import Color, Palette, Size
from service.api.declare import field, publish_enum


class PaletteColor(Enum):
    RED = "red"
    YELLOW = "yellow"
    GREEN = "green"
    BLUE = "blue"
    BLACK = "black"
    ORANGE = "orange"
    CLEAR = "clear"
    CYAN = "cyan"
    PURPLE = "purple"
    WHITE = "white"


class SmallAction(Enum):
    GRAB = Color.RED
    RELOCATE = Color.YELLOW
    TRADE = Color.GREEN
    REDEAL = Color.BLUE
    NEW_HAND = Color.BLACK


publish_enum(
    Color,
    "KumbhaColor",
    "A pyramid's colour, by its Rainbow name whatever the palette.",
    RED="Orange in the Xeno palette.",
    YELLOW="Clear in the Xeno palette.",
    GREEN="Cyan in the Xeno palette.",
    BLUE="Purple in the Xeno palette.",
    BLACK="White in the Xeno palette.",
)
publish_enum(
    Size,
    "KumbhaSize",
    "A pyramid's size.",
    SMALL="Spent for an action; never on the board.",
    MEDIUM="The lesser of the two sizes that go on the board.",
    LARGE="The greater of the two sizes that go on the board.",
)
publish_enum(
    Palette,
    "KumbhaPalette",
    "The set of colours to draw and to name in texts. It changes no rule.",
    RAINBOW="Red, yellow, green, blue and black.",
    XENO="Orange, clear, cyan, purple and white.",
)
publish_enum(
    PaletteColor,
    "KumbhaPaletteColor",
    "A colour as it is drawn.",
    **{
        color.name: f"{color.name.title()}, in the {'Rainbow' if place < 5 else 'Xeno'} palette."
        for place, color in enumerate(PaletteColor)
    },
)
publish_enum(
    SmallAction,
    "KumbhaAction",
    "What spending a small does.",
    GRAB="Take a pyramid from the board into the hand.",
    RELOCATE="Move a pyramid to another cell. The rules call this Move.",
    TRADE="Trade goals with another seat.",
    REDEAL="Shuffle all five goals and deal them again.",
    NEW_HAND="Return the hand to the bag and draw five.",
)


@strawberry.type(description="A pyramid.")
class KumbhaPyramid:
    color: Color = field("Its colour.")
    size: Size = field("Its size.")


@strawberry.type(description="A pyramid on the board, which has no edge.")
class KumbhaPlacedPyramid:
    x: int = field("Its column, which grows to the right and may be negative.")
    y: int = field("Its row, which grows downward and may be negative.")
    color: Color = field("Its colour.")
    size: Size = field("Its size.")
