"""A position in Kumbha, as one viewer may see it."""

from functools import lru_cache
from typing import Any

import strawberry

from engine.kumbha.board import Board, groups_of
from engine.kumbha.pieces import Color, Palette, color_name
from engine.kumbha.state import WINNING_GROUP
from engine.kumbha.view import View
from service.api.declare import ON_REQUEST, computed, field
from service.games.kumbha.help import KumbhaHelp, help_for
from service.games.kumbha.pieces import (
    KumbhaPlacedPyramid,
    KumbhaPyramid,
    PaletteColor,
    SmallAction,
)
from service.i18n import Translator


@strawberry.type(description="What a seat holds in Kumbha.")
class KumbhaSeat:
    index: int = field("The seat's index, from 0.")
    hand_count: int = field("How many pyramids are in its hand.")
    hand: list[KumbhaPyramid] | None = field(
        "By colour, then size. Null to others until the table is finished."
    )
    goal: Color | None = field(
        "The colour that it wins with. Null to others until the table is finished."
    )


@strawberry.type(description="Pyramids of one colour, joined side to side.")
class KumbhaGroup:
    color: Color = field("Their colour.")
    pyramid_count: int = field("How many they are.")
    pyramids: list[KumbhaPlacedPyramid] = field("By y, then x.")


@strawberry.type(description="How to draw a colour at this table, and what its small does.")
class KumbhaLegendEntry:
    color: Color = field("The colour, as the API names it.")
    shown_as: PaletteColor = field("The colour to draw, in this table's palette.")
    action: SmallAction = field("What its small is spent for.")


_COLORS = tuple(Color)
_LEGENDS = {
    palette: [
        KumbhaLegendEntry(
            color=color,
            shown_as=PaletteColor(color_name(color, palette)),
            action=SmallAction(color),
        )
        for color in Color
    ]
    for palette in Palette
}


# Everyone at a table is sent the same board, one after another.
@lru_cache(maxsize=64)
def _groups(board: Board) -> list[list[KumbhaGroup]]:
    """Return each colour's groups."""
    return [
        [_group(color, group.pyramids) for group in groups_of(board, color)] for color in _COLORS
    ]


def _group(color: Color, pyramids: Any) -> KumbhaGroup:
    return KumbhaGroup(color=color, pyramid_count=len(pyramids), pyramids=pyramids)


@strawberry.type(description="A position in Kumbha, as the viewer may see it.")
class KumbhaState:
    palette: Palette = field("The colours to draw.")
    board: list[KumbhaPlacedPyramid] = field("By y, then x.")
    bag_count: int = field("How many pyramids are left to draw.")
    spent_smalls: list[Color] = field("The smalls that are out of the game, oldest first.")
    seats: list[KumbhaSeat] = field("Every seat, by index.")
    turn_seat: int = field("The seat whose turn it is, while the game goes on.")
    view: strawberry.Private[View]
    translator: strawberry.Private[Translator]

    @computed(
        "Sentences that explain this position. REST gives them only in a position that is asked "
        "for with `help`.",
        metadata=ON_REQUEST,
    )
    def help(self) -> KumbhaHelp:
        return help_for(self.view, self.translator)

    @computed("The size of the group that wins at once for the seat whose goal is its colour.")
    def group_size_to_win(self) -> int:
        return WINNING_GROUP

    @computed("Each of the five colours, with how to draw it and what its small does.")
    def legend(self) -> list[KumbhaLegendEntry]:
        return _LEGENDS[self.palette]

    @computed("Every group, a lone pyramid included: by colour, then largest first.")
    def groups(self) -> list[KumbhaGroup]:
        return [group for groups in _groups(self.view.board) for group in groups]

    @computed("Each colour's largest group, which is its score; empty if it is not on the board.")
    def largest_groups(self) -> list[KumbhaGroup]:
        by_color = zip(_COLORS, _groups(self.view.board), strict=True)
        return [groups[0] if groups else _group(color, ()) for color, groups in by_color]
