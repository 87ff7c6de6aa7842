"""The index of public tables. It is a hint: readers check each table that it names."""

from __future__ import annotations

from typing import NamedTuple

from service.model.table import Status, Table
from service.store import keys
from service.store.connection import Connection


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


class LobbyStore:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    async def add(self, status: Status, listing: Listing) -> None:
        await self._connection.call("ZADD", keys.lobby(status), 0, listing.member)

    async def remove(self, status: Status, listing: Listing) -> None:
        await self._connection.call("ZREM", keys.lobby(status), listing.member)

    async def newest_first(self, status: Status, before: str | None, count: int) -> list[Listing]:
        start = f"({before}" if before else "+"
        members = await self._connection.call(
            "ZRANGE", keys.lobby(status), start, "-", "BYLEX", "REV", "LIMIT", 0, count
        )
        return [Listing.parse(member) for member in members]

    async def lock_opening(self, criteria: str, holder: str, lifetime_ms: int) -> bool:
        """Lets one caller at a time open a quick-match table of a kind."""
        earlier = await self._connection.call(
            "SET", keys.match_lock(criteria), holder, "NX", "GET", "PX", lifetime_ms
        )
        return earlier in (None, holder.encode())

    async def unlock_opening(self, criteria: str) -> None:
        # Freeing a later holder's lock costs at worst a second waiting table.
        await self._connection.call("DEL", keys.match_lock(criteria))
