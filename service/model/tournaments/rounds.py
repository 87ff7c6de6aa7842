"""A tournament's rounds: who met whom, and how it went."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from msgspec import Struct

from service.model.tournaments.entrants import Entrant
from service.model.tournaments.tournament import Tournament


class RoundResult(StrEnum):
    WON = "won"
    DRAWN = "drawn"
    LOST = "lost"
    FORFEITED = "forfeited"
    NO_SHOW = "no_show"
    VOID = "void"
    BYE = "bye"


class Score(Struct, frozen=True, array_like=True):
    """What one seat got from one game."""

    result: RoundResult
    points: float


class Pairing(Struct, frozen=True, array_like=True):
    """One table of a round."""

    # An entrant's key for each seat, or None for a bot.
    seats: tuple[str | None, ...]
    # The seat that the table's deal has move first.
    opener: int
    # By seat. None until the game has ended.
    scores: tuple[Score, ...] | None = None


class Round(Struct, frozen=True, omit_defaults=True):
    pairings: tuple[Pairing, ...]
    byes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Crosstable:
    """All of a tournament, as one read found it."""

    tournament: Tournament
    entrants: Mapping[str, Entrant]
    # The latest has the results so far.
    rounds: Sequence[Round]
