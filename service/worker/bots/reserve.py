"""Keeps the last of Redis's memory for games that people are playing."""

from service.model.tables.table import Snapshot
from service.model.work import Claim
from service.store.safety.memory import Memory
from service.worker.jobs import TableJob

PAUSE_MS = 30_000


def sparing_the_reserve(memory: Memory, job: TableJob) -> TableJob:
    """Return a job that puts off the moves at an unattended table while Redis is nearly full."""

    async def run(claim: Claim, snapshot: Snapshot) -> int | None:
        if not snapshot.table.is_attended and await memory.is_nearly_full():
            return PAUSE_MS
        return await job(claim, snapshot)

    return run
