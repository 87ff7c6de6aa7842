"""The lobby: public tables that wait for players, or that can be watched."""

from contextlib import suppress
from dataclasses import dataclass

from service.model.errors import ServiceError, invalid
from service.model.paging import Page, check_list_size, check_place_cursor
from service.model.settings import Settings
from service.model.tables.table import Snapshot, Status, Table
from service.store.redis.clock import Clock
from service.store.seating.lobby import Kinds, Listing, LobbyStore
from service.store.tables.table_store import TableStore

# An index that is full of stale entries gives a short page and a cursor.
_MAX_LOADS = 1000
# A table is listed before it is stored; after this long it is not coming.
DANGLING_MS = 60_000


@dataclass(frozen=True, slots=True)
class LobbyFilter:
    status: Status = Status.WAITING
    game: str | None = None
    seats: int | None = None
    rated: bool | None = None
    timed: bool | None = None

    @property
    def kinds(self) -> Kinds:
        return Kinds(self.game, self.seats, self.rated, self.timed)


@dataclass(frozen=True)
class Lobby:
    listings: LobbyStore
    tables: TableStore
    clock: Clock
    settings: Settings

    async def browse(self, wanted: LobbyFilter, first: int, after: str | None) -> Page[Snapshot]:
        """Return a page of public tables, newest first."""
        check_list_size(self.settings, first)
        if wanted.status not in (Status.WAITING, Status.PLAYING):
            raise invalid("status", "lobby_status")
        check_place_cursor(after)
        found: list[Snapshot] = []
        loads = 0
        while len(found) < first and loads < _MAX_LOADS:
            room = first - len(found)
            batch = await self.listings.newest_first(wanted.status, after, room + 1, wanted.kinds)
            found += await self._load_current(wanted.status, wanted.status, batch[:room])
            if len(batch) <= room:
                return Page(found, None)
            after, loads = batch[room - 1].place, loads + room
        return Page(found, after)

    async def newest(self, index: str, status: Status, count: int) -> list[Snapshot]:
        """Return the newest tables in an index that still have this status."""
        listings = await self.listings.newest_first(index, None, count)
        return await self._load_current(index, status, listings)

    async def _load_current(
        self, index: str, status: Status, listings: list[Listing]
    ) -> list[Snapshot]:
        """Return those of the listed tables that still have this status, and unlist any that are
        gone.
        """
        loaded = await self.tables.load_many(listing.table_id for listing in listings)
        current = []
        for listing in listings:
            snapshot = loaded.get(listing.table_id)
            table = snapshot.table if snapshot else None
            if snapshot and table and table.status is status:
                current.append(snapshot)
            elif listing.table_id in loaded and _is_gone(listing, table, self.clock.now()):
                with suppress(ServiceError):
                    await self.listings.remove(index, listing)
        return current


def _is_gone(listing: Listing, table: Table | None, now: int) -> bool:
    if table is None:
        return listing.created_at < now - DANGLING_MS
    # A waiting table among the running ones is about to start.
    return table.status is not Status.WAITING
