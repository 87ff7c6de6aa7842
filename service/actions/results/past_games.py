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

_MOST_LOADS = 1000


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
        found: list[Snapshot] = []
        # The list outlives the tables that had a lifetime, so a page may take several batches.
        for _ in range(0, _MOST_LOADS, first):
            wanted = first - len(found)
            results = await self.results.newest_first(player_id, after, wanted + 1, game)
            shown = results[:wanted]
            loaded = await self.tables.load_many(result.table_id for result in shown)
            snapshots = filter(None, (loaded.get(result.table_id) for result in shown))
            found += (each for each in snapshots if each.table.has_seated(player_id))
            if len(results) <= wanted or self._has_expired(shown[-1], loaded):
                return Page(found, None)
            after = place_of(shown[-1])
            if len(found) == first:
                break
        return Page(found, after)

    def _has_expired(self, result: PlayerResult, loaded: dict[str, Snapshot | None]) -> bool:
        """Tell whether the operator's lifetime has taken this table, and so all before it."""
        days = self.settings.finished_table_days
        is_gone = result.table_id in loaded and loaded[result.table_id] is None
        return bool(is_gone and days and result.ended_at < self.clock.now() - days_to_ms(days))

    async def latest_tables(self, player_id: str, game: str, count: int) -> list[Table]:
        """Return those of a player's latest finished tables that are still kept, latest first."""
        await self.scorekeeping.catch_up(player_id)
        results = await self.results.newest_first(player_id, None, count, game)
        table_ids = [each.table_id for each in results]
        loaded = await self.tables.load_many(table_ids)
        return [snapshot.table for each in table_ids if (snapshot := loaded.get(each))]
