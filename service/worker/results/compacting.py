"""Stores a table that ended a while ago in its compact form."""

from dataclasses import dataclass

from service.model.settings import Settings
from service.model.tables.table import Snapshot
from service.model.work import Claim
from service.store.redis.clock import Clock
from service.store.tables.table_store import TableStore
from service.store.work.queue import WorkStore
from service.tables.schedule import compact_at

_BUSY_PAUSE_MS = 1000


@dataclass(frozen=True)
class Compacting:
    tables: TableStore
    work: WorkStore
    clock: Clock
    settings: Settings

    async def run(self, claim: Claim, snapshot: Snapshot) -> int | None:
        # The operator may have lengthened the wait since the table ended.
        if (early_ms := compact_at(snapshot.table, self.settings) - self.clock.now()) > 0:
            return early_ms
        if not await self.tables.compact(snapshot):
            return _BUSY_PAUSE_MS
        await self.work.finish(claim)
        return None
