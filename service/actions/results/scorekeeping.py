"""Counts each finished game in its players' statistics, however it comes to light."""

from dataclasses import dataclass

from service.actions.seating.lobby import DANGLING_MS
from service.model.results import Bookmark, result_of
from service.model.tables.table import Table, days_to_ms
from service.store.redis.clock import Clock
from service.store.results.result_store import ResultStore
from service.store.seating.memberships import MembershipStore
from service.store.tables.table_store import TableStore

_TABLES_AT_ONCE = 100


@dataclass(frozen=True)
class Scorekeeping:
    results: ResultStore
    memberships: MembershipStore
    tables: TableStore
    clock: Clock

    async def count_table(self, table: Table) -> None:
        """Count a table that has ended for each of its players. It is safe to run twice."""
        for player_id in (seat.person.id for seat in table.seats if seat.person):
            if game := result_of(table, player_id):
                await self.results.count(player_id, [game])
                # Games that ended on release 1.0 must be found before they expire, even if
                # their player never asks for statistics.
                if (await self.results.bookmark(player_id)).day < self._today():
                    await self.catch_up(player_id)

    async def catch_up(self, player_id: str) -> None:
        """Count those of a player's finished games that no worker has counted.

        Each bookmark is true by itself, so of two searches at once either may store its own.
        """
        bookmark = await self.results.bookmark(player_id)
        again, through, unsettled = bookmark.unsettled, bookmark.through, dict[str, int]()
        while True:
            newer = await self.memberships.oldest_first(player_id, through, _TABLES_AT_ONCE)
            finished, still_open = await self._sort_out(player_id, again | dict(newer))
            again, unsettled = {}, unsettled | still_open
            through = newer[-1].added_at if newer else through
            is_done = len(newer) < _TABLES_AT_ONCE
            reached = Bookmark(through, unsettled, self._today() if is_done else bookmark.day)
            if finished or reached != bookmark:
                games = filter(None, (result_of(table, player_id) for table in finished))
                await self.results.count(player_id, games, reached)
            if is_done:
                return

    async def _sort_out(
        self, player_id: str, listed: dict[str, int]
    ) -> tuple[list[Table], dict[str, int]]:
        """Return the listed tables that have ended, and those that could still give a result."""
        settled = self.clock.now() - DANGLING_MS
        loaded = await self.tables.load_many(listed)
        ended, unsettled = [], {}
        for table_id, added_at in listed.items():
            table = snapshot.table if (snapshot := loaded.get(table_id)) else None
            is_seated = table is not None and table.has_seated(player_id)
            if table and not table.is_open:
                ended.append(table)
            # A table is listed before its player sits, and another node may read what this cannot.
            elif is_seated or added_at >= settled or table_id not in loaded:
                unsettled[table_id] = added_at
        return ended, unsettled

    def _today(self) -> int:
        return self.clock.now() // days_to_ms(1)
