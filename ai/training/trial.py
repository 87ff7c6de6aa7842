"""The games in which newly trained bots are measured."""

from typing import NamedTuple

from ai.strategy import Strategy
from engine.game import AnyGame


class Trial(NamedTuple):
    """Which bots play at what table, in how many games for each question, and on how many cores."""

    rules: AnyGame
    strategy: Strategy
    seats: int
    games: int
    seed: str
    jobs: int | None = 1
