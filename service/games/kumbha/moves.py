"""A type for each kind of Kumbha move."""

import strawberry

from engine.kumbha import moves
from service.api.declare import field
from service.api.games.family import Family
from service.api.games.game_api import GameMove
from service.games.kumbha.pieces import KumbhaPyramid

MOVES = Family(GameMove)


@strawberry.type
class _FromHand(GameMove):
    pyramid: KumbhaPyramid = field("The pyramid from the hand that the move places or spends.")


@MOVES.member(moves.Place, "Place a medium or a large from the hand.")
class KumbhaPlaceMove(_FromHand):
    x: int = field("The column that it goes to.")
    y: int = field("The row that it goes to.")


@MOVES.member(moves.Grab, "Spend a small to take a pyramid from the board into the hand.")
class KumbhaGrabMove(_FromHand):
    x: int = field("The column of the pyramid to take.")
    y: int = field("The row of the pyramid to take.")


@MOVES.member(moves.Relocate, "Spend a small to move a pyramid. The rules call this Move.")
class KumbhaRelocateMove(_FromHand):
    from_x: int = field("The column of the pyramid to lift.")
    from_y: int = field("The row of the pyramid to lift.")
    to_x: int = field("The column that it goes to.")
    to_y: int = field("The row that it goes to.")


@MOVES.member(moves.Trade, "Spend a small to trade goals with another seat.")
class KumbhaTradeMove(_FromHand):
    with_seat: int = field("The other seat.")


@MOVES.member(moves.Redeal, "Spend a small to shuffle all five goals and deal them again.")
class KumbhaRedealMove(_FromHand):
    pass


@MOVES.member(moves.NewHand, "Spend a small to return the hand to the bag and draw five.")
class KumbhaNewHandMove(_FromHand):
    pass
