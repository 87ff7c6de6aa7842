"""A player's results: each finished game, and the statistics that outlive the tables."""

from __future__ import annotations

from typing import NamedTuple

from msgspec import Struct

from ai.levels import Level
from service.model.tables.outcome import Verdict
from service.model.tables.table import Table


class PlayerResult(NamedTuple):
    """How one finished game went for one player. Results sort by when their games ended."""

    ended_at: int
    table_id: str
    game: str
    verdict: Verdict


class Particulars(NamedTuple):
    """What else of a game counts in a player's totals."""

    # Whom they had against them. A stand-in counts as the person whose seat it took.
    against_people: bool
    # Each bot's level, or its strength if it has one.
    against_bots: frozenset[Level | int]
    has_partners: bool = False
    payoff: float = 0
    ending: str | None = None


def result_of(table: Table, player_id: str) -> tuple[PlayerResult, Particulars] | None:
    """Return a player's result, or None unless they sat at a finished game that counts."""
    seat, outcome = table.seat_showing(player_id), table.outcome
    if seat is None or table.practice or outcome is None or table.ended_at is None:
        return None
    if table.preset_move_count:
        return None
    others = table.opponents_of(seat)
    particulars = Particulars(
        any(other.is_human for other in others),
        frozenset(
            other.strength or other.bot for other in others if other.bot and not other.is_human
        ),
        len(table.team_of(seat)) > 1,
        outcome.payoff(seat),
        outcome.ending,
    )
    return PlayerResult(table.ended_at, table.id, table.game, outcome.verdict(seat)), particulars


class Tally(Struct, frozen=True, omit_defaults=True):
    played: int
    won: int
    drawn: int = 0


class BotTally(Tally, frozen=True, kw_only=True):
    level: Level
    strength: int | None = None


class Statistics(Tally, frozen=True, kw_only=True, rename="camel"):
    """A player's totals at one game."""

    game: str
    current_streak: int
    best_streak: int
    current_streak_against_people: int
    best_streak_against_people: int
    mean_payoff: float | None
    solo: Tally
    cooperative: Tally
    against_people: Tally
    against_bots: list[BotTally]
    # By the game's own names for them.
    endings: dict[str, Tally]


class Bookmark(Struct, frozen=True):
    """How far a player's list of tables has been searched for games that were not counted."""

    # Every table that was listed up to this time is counted, or never will be, unless it is below.
    through: int = 0
    # The tables that could still give a result, with the times at which they were listed.
    unsettled: dict[str, int] = {}
    # The day of the search, counted from 1970.
    day: int = 0
