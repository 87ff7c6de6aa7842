"""What most jobs do first: read their table, and check that their work is due."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from service.model.settings import Settings
from service.model.tables.table import Snapshot, Table
from service.model.work import Claim, WorkKind
from service.store.play.pulse import PulseStore
from service.store.redis.clock import Clock
from service.store.tables.table_codec import MissingRulesError
from service.store.tables.table_store import TableStore
from service.store.work.queue import WorkStore
from service.tables.schedule import Due, due_work
from service.worker.jobs import Job, TableJob


@dataclass(frozen=True)
class TableJobs:
    tables: TableStore
    work: WorkStore
    pulse: PulseStore
    clock: Clock
    settings: Settings

    def with_table(self, job: TableJob) -> Job:
        """Return a job that reads the table first, and ends the work if the table is gone."""

        async def run(claim: Claim) -> int | None:
            if snapshot := await self._load(claim):
                return await job(claim, snapshot)
            await self.work.finish(claim)
            return None

        return run

    def when_due(self, job: TableJob) -> Job:
        """Return a job that runs only once the table's schedule says that its work is due."""

        async def run(claim: Claim, snapshot: Snapshot) -> int | None:
            due = due_work(snapshot.table, self.settings).get(claim.kind)
            if due is None:
                await self.work.finish(claim)
                return None
            early_ms = await self._time_until(due)
            return early_ms if early_ms > 0 else await job(claim, snapshot)

        return self.with_table(run)

    def then_finish(self, job: Callable[[Table], Awaitable[int | None]]) -> TableJob:
        """Return a job that ends its work when it is done, since no commit will end it."""

        async def run(claim: Claim, snapshot: Snapshot) -> int | None:
            if (wait_ms := await job(snapshot.table)) is None:
                await self.work.finish(claim)
            return wait_ms

        return run

    async def _load(self, claim: Claim) -> Snapshot | None:
        """Return the claim's table, or None if the work is moot.

        Without its rules, work waits for a worker that has them. But a table is compacted without,
        and one that the operator has ended must leave nothing in the queue.
        """
        try:
            return await self.tables.load(claim.table_id)
        except MissingRulesError as error:
            if claim.kind is not WorkKind.COMPACT and not error.is_ended_by_operator:
                raise
        if claim.kind not in (WorkKind.COMPACT, WorkKind.CONCLUDE):
            return None
        reading = await self.tables.read(claim.table_id, needs_rules=False)
        return reading.snapshot if reading else None

    async def _time_until(self, due: Due) -> int:
        """Return the milliseconds to wait. A wait for people does not count outages."""
        if due.waiting_since is None:
            return due.at - self.clock.now()
        uptime = await self.pulse.read()
        return uptime.wait_for(due.waiting_since, due.at, self.clock.now())
