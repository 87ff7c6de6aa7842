"""Lists of all tables, for support and for the archive."""

import asyncio
import re
from dataclasses import dataclass
from typing import NamedTuple

from service.actions.upkeep.index_walks import IndexWalk
from service.model.errors import invalid
from service.model.ids import is_player_id
from service.model.paging import Page, check_list_size, parse_number_cursor
from service.model.settings import Settings
from service.model.tables.table import Snapshot, Status, Table
from service.store.operator.table_index import IndexEntry, Place, Shelf, TableIndex
from service.store.seating.memberships import MembershipStore
from service.store.tables.table_store import TableStore, skipping_unreadable
from service.tables.play.records import GameRecord, record_of

_CURSOR = re.compile(r"([0-9]{1,15}):([\w:-]{1,100})", re.ASCII)
_MOST_LOADS = 1000
_BATCH_SIZE = 101


@dataclass(frozen=True, slots=True)
class TableFilter:
    statuses: frozenset[Status] = frozenset(Status)
    game: str | None = None
    player_id: str | None = None
    # Only tables that have parked work.
    parked: bool = False

    @property
    def shelves(self) -> set[Shelf]:
        return {Shelf.PARKED} if self.parked else set(map(Shelf.of, self.statuses))

    def allows(self, table: Table) -> bool:
        return (
            table.status in self.statuses
            and self.game in (None, table.game)
            and (self.player_id is None or table.shows_player(self.player_id))
        )


class ArchivedTable(NamedTuple):
    snapshot: Snapshot
    record: GameRecord


@dataclass(frozen=True)
class TableLists:
    index: TableIndex
    index_walk: IndexWalk
    tables: TableStore
    memberships: MembershipStore
    settings: Settings

    async def browse(self, wanted: TableFilter, first: int, after: str | None) -> Page[Snapshot]:
        """Return a page of tables, newest first: by their end, or while open by their opening."""
        if wanted.player_id is not None and not wanted.parked:
            return await self._page_of_player(wanted.player_id, wanted, first, after)
        return await self._page(wanted, first, _parse_cursor(after), newest_first=True)

    async def archive(
        self,
        game: str | None,
        ended_from: int | None,
        ended_before: int | None,
        first: int,
        after: str | None,
    ) -> Page[ArchivedTable]:
        """Return a page of finished games with their records, the earliest end first."""
        wanted = TableFilter(frozenset({Status.FINISHED}), game)
        start = max(_parse_cursor(after) or Place(0, ""), Place(ended_from or 0, ""))
        page = await self._page(wanted, first, start, newest_first=False, before=ended_before)
        archived = await asyncio.gather(*map(self._with_record, page.items))
        return Page(list(filter(None, archived)), page.next_cursor)

    async def _page_of_player(
        self, player_id: str, wanted: TableFilter, first: int, after: str | None
    ) -> Page[Snapshot]:
        """Return a page from the player's own list, the latest joined first."""
        check_list_size(self.settings, first)
        cursor = parse_number_cursor(after)
        if not is_player_id(player_id):
            return Page([], None)
        count = max(first + 1, _BATCH_SIZE)
        listed = await self.memberships.newest_first(
            player_id, "tables", before=cursor, count=count
        )
        loaded = await self.tables.load_many(membership.table_id for membership in listed)
        found: list[Snapshot] = []
        for table_id, added_at in listed:
            if (snapshot := loaded.get(table_id)) and wanted.allows(snapshot.table):
                if len(found) == first:
                    return Page(found, str(added_at + 1))
                found.append(snapshot)
        return Page(found, str(listed[-1].added_at) if len(listed) == count else None)

    async def _page(
        self,
        wanted: TableFilter,
        first: int,
        start: Place | None,
        *,
        newest_first: bool,
        before: int | None = None,
    ) -> Page[Snapshot]:
        check_list_size(self.settings, first)
        await self.index_walk.finish()
        found: dict[str, Snapshot] = {}
        # Without a filter, the first and smaller batch fills the page.
        count, loads = first + 1, 0
        while loads < _MOST_LOADS:
            entries = await self.index.read(wanted.shelves, start, count, newest_first=newest_first)
            entries = [entry for entry in entries if before is None or entry.place.at < before]
            for entry, snapshot in zip(entries, await self._load(entries), strict=True):
                if snapshot and wanted.allows(snapshot.table):
                    if len(found) == first:
                        return Page(list(found.values()), _format_cursor(start))
                    found[snapshot.table.id] = snapshot
                start = entry.place
            if len(entries) < count:
                return Page(list(found.values()), None)
            count, loads = _BATCH_SIZE, loads + count
        return Page(list(found.values()), _format_cursor(start))

    async def _load(self, entries: list[IndexEntry]) -> list[Snapshot | None]:
        """Return each entry's table, or None if it is not as listed. Mend such entries."""
        loaded = await self.tables.load_many({entry.place.table_id for entry in entries})
        snapshots = []
        for place, shelf in entries:
            snapshot = loaded.get(place.table_id)
            is_open = snapshot is not None and snapshot.table.is_open
            if shelf is Shelf.OPEN and place.table_id in loaded and not is_open:
                if snapshot:
                    await self.index.add(snapshot.table)
                await self.index.drop_from_open(place.table_id)
                snapshot = None
            snapshots.append(snapshot)
        return snapshots

    async def _with_record(self, snapshot: Snapshot) -> ArchivedTable | None:
        table = snapshot.table
        with skipping_unreadable(table.id):
            moves = await self.tables.moves(table, 0, table.move_count)
            return ArchivedTable(snapshot, record_of(table, moves, None))
        return None


def _parse_cursor(cursor: str | None) -> Place | None:
    if cursor is None:
        return None
    if not (parts := _CURSOR.fullmatch(cursor)):
        raise invalid("after", "bad_cursor")
    return Place(int(parts[1]), parts[2])


def _format_cursor(place: Place | None) -> str | None:
    return f"{place.at}:{place.member}" if place else None
