"""Kumbha's options, going in and coming out."""

import strawberry

from engine.kumbha.pieces import Palette
from service.api.declare import field

_PALETTE = "The colours to draw and to name in texts."


@strawberry.input(description="The options of a Kumbha table.")
class KumbhaOptionsInput:
    palette: Palette = field(_PALETTE, default=Palette.RAINBOW)


@strawberry.type(description="The options that a Kumbha table plays with.")
class KumbhaOptions:
    palette: Palette = field(_PALETTE)
