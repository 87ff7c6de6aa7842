"""A player's results: each finished game, and the statistics that outlive the tables."""

from __future__ import annotations

from typing import NamedTuple

from msgspec import Struct

from ai.levels import Level
from service.model.tables.table import Table


class PlayerResult(NamedTuple):
    """How one finished game went for one player. Results sort by when their games ended."""

    ended_at: int
    table_id: str
    game: str
    won: bool


class Opposition(NamedTuple):
    """Whom a player had against them. A stand-in counts as the person whose seat it took."""

    has_people: bool
    # Each bot's level, or its strength if it has one.
    bots: frozenset[Level | int]


def result_of(table: Table, player_id: str) -> tuple[PlayerResult, Opposition] | None:
    """Return a player's result, or None unless they sat at a finished game that counts."""
    seat = table.seat_showing(player_id)
    if seat is None or table.practice or table.outcome is None or table.ended_at is None:
        return None
    if table.preset_move_count:
        return None
    others = [other for index, other in enumerate(table.seats) if index != seat]
    opposition = Opposition(
        any(other.is_human for other in others),
        frozenset(
            other.strength or other.bot for other in others if other.bot and not other.is_human
        ),
    )
    return PlayerResult(
        table.ended_at, table.id, table.game, seat in table.outcome.winners
    ), opposition


class Tally(Struct, frozen=True):
    played: int
    won: int


class BotTally(Tally, frozen=True, omit_defaults=True):
    level: Level
    strength: int | None = None


class Statistics(Tally, frozen=True, rename="camel"):
    """A player's totals at one game."""

    game: str
    current_streak: int
    best_streak: int
    solo: Tally
    against_people: Tally
    against_bots: list[BotTally]


class Bookmark(Struct, frozen=True):
    """How far a player's list of tables has been searched for games that were not counted."""

    # Every table that was listed up to this time is counted, or never will be, unless it is below.
    through: int = 0
    # The tables that could still give a result, with the times at which they were listed.
    unsettled: dict[str, int] = {}
    # The day of the search, counted from 1970.
    day: int = 0
