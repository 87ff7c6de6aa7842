"""A player's own finished games and statistics."""

from dataclasses import dataclass

from service.actions.caller import Caller
from service.actions.results.scorekeeping import Scorekeeping
from service.model.paging import Page, check_list_size, check_place_cursor
from service.model.results import PlayerResult, Statistics
from service.model.settings import Settings
from service.model.tables.table import Snapshot, Table, days_to_ms
from service.store.redis.clock import Clock
from service.store.results.result_store import ResultStore, place_of
from service.store.tables.table_store import TableStore

_BATCH = 500


@dataclass(frozen=True)
class PastGames:
    scorekeeping: Scorekeeping
    results: ResultStore
    tables: TableStore
    clock: Clock
    settings: Settings

    async def statistics(self, caller: Caller) -> list[Statistics]:
        player_id = (await caller.account()).id
        await self.scorekeeping.catch_up(player_id)
        return await self.results.statistics(player_id)

    async def browse(
        self, caller: Caller, game: str | None, first: int, after: str | None
    ) -> Page[Snapshot]:
        """Return a page of the finished tables at which the caller sat, the latest ended first.

        It may hold a private table that they left, and can no longer see.
        """
        player_id = (await caller.account()).id
        check_list_size(self.settings, first)
        check_place_cursor(after)
        if after is None:
            await self.scorekeeping.catch_up(player_id)
        results = await self._find(player_id, game, first + 1, after)
        shown, has_more = results[:first], len(results) > first
        loaded = await self.tables.load_many(result.table_id for result in shown)
        snapshots = [loaded.get(result.table_id) for result in shown]
        kept_since = self.clock.now() - days_to_ms(self.settings.finished_table_days)
        if has_more and snapshots[-1] is None and shown[-1].ended_at < kept_since:
            # That table has expired, and so have all before it.
            has_more = False
        found = [each for each in snapshots if each and each.table.has_seated(player_id)]
        return Page(found, place_of(shown[-1]) if has_more else None)

    async def latest_tables(self, player_id: str, game: str, count: int) -> list[Table]:
        """Return those of a player's latest finished tables that are still kept, latest first."""
        await self.scorekeeping.catch_up(player_id)
        table_ids = [each.table_id for each in await self._find(player_id, game, count, None)]
        loaded = await self.tables.load_many(table_ids)
        return [snapshot.table for each in table_ids if (snapshot := loaded.get(each))]

    async def _find(
        self, player_id: str, game: str | None, count: int, before: str | None
    ) -> list[PlayerResult]:
        found: list[PlayerResult] = []
        size = _BATCH if game else count
        while True:
            batch = await self.results.newest_first(player_id, before, size)
            found += (result for result in batch if game in (None, result.game))
            if len(found) >= count or len(batch) < size:
                return found[:count]
            before = place_of(batch[-1])
