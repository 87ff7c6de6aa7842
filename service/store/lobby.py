"""The index of public tables. It is a hint: readers check each table that it names."""

from __future__ import annotations

from typing import NamedTuple

from service.model.table import Setup, Status, Table, Visibility
from service.store import keys
from service.store.connection import Connection

_SLOWEST_MATCHED_BOTS_MS = 2000


class Listing(NamedTuple):
    """What never changes about a table, so that a filter need not load it."""

    created_at: int
    table_id: str
    game: str
    seats: int
    rated: bool
    turn_seconds: int | None

    @classmethod
    def of(cls, table: Table) -> Listing:
        setup = table.setup
        return cls(
            table.created_at, table.id, table.game, setup.seats, setup.rated, setup.turn_seconds
        )

    @classmethod
    def parse(cls, member: bytes) -> Listing:
        created_at, table_id, game, seats, rated, clock = member.decode().split(":")
        return cls(int(created_at), table_id, game, int(seats), rated == "1", int(clock) or None)

    @property
    def place(self) -> str:
        """Sorts by age, and serves as a cursor."""
        return f"{self.created_at:014}:{self.table_id}"

    @property
    def member(self) -> str:
        return f"{self.place}:{self.game}:{self.seats}:{self.rated:d}:{self.turn_seconds or 0}"


def match_shelf(game: str, setup: Setup) -> str:
    return f"match:{game}:{setup.seats}:{setup.rated:d}:{setup.turn_seconds or 0}"


def shelves_of(table: Table | None) -> set[str]:
    """The indexes that list a table: its status's, and quick match's if it is a plain game."""
    if table is None or table.setup.visibility is not Visibility.PUBLIC or not table.is_open:
        return set()
    if table.status is Status.PLAYING:
        return {table.status}
    if any(seat.reserved_for for seat in table.seats):
        return set()
    is_plain = (
        not table.seeded
        and table.options == table.rules.options_type()
        and table.setup.bot_delay_ms <= _SLOWEST_MATCHED_BOTS_MS
    )
    return {table.status, match_shelf(table.game, table.setup)} if is_plain else {table.status}


class LobbyStore:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    async def add(self, shelf: str, listing: Listing) -> None:
        await self._connection.call("ZADD", keys.lobby(shelf), 0, listing.member)

    async def remove(self, shelf: str, listing: Listing) -> None:
        await self._connection.call("ZREM", keys.lobby(shelf), listing.member)

    async def newest_first(self, shelf: str, before: str | None, count: int) -> list[Listing]:
        start = f"({before}" if before else "+"
        members = await self._connection.call(
            "ZRANGE", keys.lobby(shelf), start, "-", "BYLEX", "REV", "LIMIT", 0, count
        )
        return [Listing.parse(member) for member in members]
