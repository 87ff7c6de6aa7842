"""The whole truth of a game, which only the referee holds."""

from dataclasses import dataclass

from engine.game import Result
from engine.kumbha.board import Board
from engine.kumbha.pieces import Color, Palette, Pyramid

HAND_SIZE = 5
WINNING_GROUP = 6


@dataclass(frozen=True, slots=True)
class Options:
    palette: Palette = Palette.RAINBOW


@dataclass(frozen=True, slots=True)
class State:
    palette: Palette
    board: Board
    # Drawn from the front.
    bag: tuple[Pyramid, ...]
    hands: tuple[tuple[Pyramid, ...], ...]
    # All five: the seats' goals, then the unused ones.
    goals: tuple[Color, ...]
    spent_smalls: tuple[Color, ...]
    turn_seat: int
    result: Result | None = None
