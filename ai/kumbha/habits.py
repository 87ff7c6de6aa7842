"""How seats of each style play, as `python -m benchmarks.bots.habits` counts it.

A keen seat plays as the search does, a plain one by the rules of thumb, and a careless one at
random.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import msgspec

from ai.kumbha.memory import Play, effect_of_lift
from engine.kumbha.board import Cell, neighbours
from engine.kumbha.moves import Grab, Place, Relocate
from engine.kumbha.pieces import Color

STYLES = KEEN, PLAIN, CARELESS = range(3)
JOINS, APART = "Place beside its kin", "Place apart"
HABITS_FILE = Path(__file__).with_name("habits.json")


class Habits(msgspec.Struct, frozen=True):
    """How the seats of one style play."""

    # For each stage and kind of play, a number for the seat's own colour and one for another. That
    # of JOINS is its chance, given the choice. The others are odds against a careless seat's.
    plays: list[dict[str, tuple[float, float]]]
    # The chance that a held pyramid is played in a turn: the smalls by colour, then any other.
    hazards: list[float]


class Sign(NamedTuple):
    """What a play shows of its seat."""

    kind: str
    # The colour that it was played on, if any.
    color: Color | None = None
    # For a placing, the part of the cells open to it that were beside its kin.
    joining_part: float = 0


@cache
def habits_by_style() -> list[Habits]:
    return msgspec.json.decode(HABITS_FILE.read_bytes(), type=list[Habits])


def sign_in(play: Play) -> Sign | None:
    """Return what a play shows, or None for a placing that had no choice between the two kinds."""
    board, name = play.board, type(play.move).__name__
    match play.move:
        case Place(color, size, x, y):
            joining: set[Cell] = set()
            fitting: set[Cell] = set()
            for cell, pyramid in board.items():
                if pyramid.color is color:
                    joining.update(neighbours(*cell))
                elif pyramid.size is size:
                    fitting.update(neighbours(*cell))
            joining.difference_update(board)
            apart = len(fitting.difference(board, joining))
            if not joining or not apart:
                return None
            kind = JOINS if (x, y) in joining else APART
            return Sign(kind, color, len(joining) / (len(joining) + apart))
        case Grab() | Relocate():
            color, change = effect_of_lift(board, play.move)
            effect = "grows" if change > 0 else "shrinks" if change else "keeps"
            return Sign(f"{name} that {effect} the group", color)
    return Sign(name)


def odds_of(sign: Sign, stage: int, style: int) -> tuple[float, float]:
    """Return how much likelier a seat of a style is than a careless one to show this sign.

    The first number holds if the colour is its goal, and the second if it is not.
    """
    if style == CARELESS:
        return 1, 1
    plays = habits_by_style()[style].plays[stage]
    if sign.kind not in (JOINS, APART):
        return plays.get(sign.kind, (1, 1))
    own, other = plays[JOINS]
    if sign.kind == JOINS:
        return own / sign.joining_part, other / sign.joining_part
    return (1 - own) / (1 - sign.joining_part), (1 - other) / (1 - sign.joining_part)
