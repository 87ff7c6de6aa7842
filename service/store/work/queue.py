"""The queue of due work."""

import asyncio
from collections.abc import Sequence
from typing import Literal, NamedTuple

import msgspec
from cachetools import TTLCache

from service.model.tables.table import Table
from service.model.work import DELIVERY_LEASE_MS, Claim, WorkKind
from service.store import keys
from service.store.redis.clock import Clock
from service.store.redis.connection import Connection
from service.store.redis.scripts import load_script

# Workers look at every partition this often, so only work due sooner needs a wake-up.
SWEEP_MS = 2000
PARTITIONS = range(keys.PARTITIONS)
# For each partition: how many tables that need another worker are remembered, and how long.
_STRANGERS_KEPT = 500
_STRANGER_SECONDS = 600
_PARKED_FOR_MS = 90 * 86_400_000

_CLAIM = load_script(__file__, "work_claim")
_RELEASE = load_script(__file__, "work_release")
_UNPARK = load_script(__file__, "work_unpark")
_OF_TABLE = load_script(__file__, "work_of_table")
_RETRY = load_script(__file__, "work_retry")
_BACKLOG = load_script(__file__, "work_backlog")


def wake_message(table_id: str, due_times: Sequence[int], now: int) -> str | None:
    """Return the message that wakes workers for this work, or None if a sweep will be in time."""
    if not due_times or min(due_times) > now + 2 * SWEEP_MS:
        return None
    return f"{keys.partition_of(table_id)}:{min(due_times)}"


def parse_wake_message(message: bytes) -> tuple[int, int]:
    """Return the partition that a message names, and when its work is due."""
    partition, at, *_ = message.split(b":")
    return int(partition), int(at)


def due_score(table: Table, kind: WorkKind, at: int) -> str:
    """Return work's score in the queue: when it is due, less a half if it is to go last.

    So the mark needs no key of its own.
    """
    is_unattended = kind is WorkKind.MOVE and not table.is_attended
    return str(at - 0.5 if is_unattended else at)


class Backlog(NamedTuple):
    oldest_due_ms: int
    parked: int


class QueuedWork(NamedTuple):
    """One kind of work that the queue holds for a table."""

    kind: WorkKind
    due_at: int | None
    attempts: int
    parked_at: int | None


class WorkStore:
    def __init__(self, connection: Connection, clock: Clock) -> None:
        self._connection = connection
        self._clock = clock
        self._strangers: list[TTLCache[str, None]] = [
            TTLCache(_STRANGERS_KEPT, _STRANGER_SECONDS) for _ in PARTITIONS
        ]
        # The partitions in which a claim left unattended work, the longest waiting first.
        self.passed_over: dict[int, None] = {}

    async def claim(
        self, partition: int, most: int, lease_ms: int, most_unattended: int = 1
    ) -> tuple[list[Claim], int | None]:
        """Claim some of a partition's due work, and tell when its next work is due.

        A kind of work that only a later release knows is left as it is, for that release's workers.
        So is the work of a table that was handed to `leave_to_others`.
        Unattended work beyond its quota is left too, and noted in `passed_over`.
        """
        leases = dict.fromkeys(WorkKind, lease_ms) | {WorkKind.NOTIFY: DELIVERY_LEASE_MS}
        now, claimed, soonest, has_left_some = await self._connection.run(
            _CLAIM,
            keys.work(partition),
            [most, msgspec.json.encode(leases), most_unattended, *self._strangers[partition]],
        )
        self._clock.observe(now)
        if has_left_some:
            self.passed_over[partition] = None
        claims = []
        for member, attempt, unattended in claimed:
            table_id, _, kind = member.decode().partition(":")
            lease_end = now + leases[WorkKind(kind)]
            claims.append(
                Claim(table_id, WorkKind(kind), attempt, lease_end, partition, bool(unattended))
            )
        return claims, soonest or None

    async def finish(self, claim: Claim) -> None:
        """End work that needed no commit."""
        await self._release(claim, "finished", 0)

    async def defer(self, claim: Claim, delay_ms: int) -> None:
        """Make the work due again later, without counting this attempt."""
        await self._release(claim, "deferred", delay_ms)

    async def leave_to_others(self, claim: Claim) -> None:
        """Hand back the work of a table that this process cannot read, and stop claiming it."""
        self._strangers[claim.partition][claim.table_id] = None
        await self.defer(claim, 0)
        await self._connection.call("PUBLISH", keys.WORK_CHANNEL, f"{claim.partition}:0")

    async def back_off(self, claim: Claim, delay_ms: int) -> None:
        """Make the work due again later, after an attempt that failed."""
        await self._release(claim, "failed", delay_ms)

    async def park(self, claim: Claim) -> None:
        """Set aside work that keeps failing, until an operator asks for another try."""
        await self._release(claim, "parked", _PARKED_FOR_MS)

    async def _release(
        self, claim: Claim, outcome: Literal["finished", "deferred", "failed", "parked"], ms: int
    ) -> None:
        member = keys.work_member(claim.table_id, claim.kind)
        await self._connection.run(
            _RELEASE, keys.work_of(claim.table_id), [member, claim.lease_end, outcome, ms]
        )

    async def unpark_all(self) -> int:
        return sum([await self._connection.run(_UNPARK, keys.work(p), []) for p in PARTITIONS])

    async def of_table(self, table_id: str) -> list[QueuedWork]:
        members = [keys.work_member(table_id, kind) for kind in WorkKind]
        rows = await self._connection.run(_OF_TABLE, keys.work_of(table_id), members)
        return [
            QueuedWork(kind, due_at, attempts or 0, parked_at)
            for kind, (due_at, attempts, parked_at) in zip(WorkKind, rows, strict=True)
            if due_at or parked_at
        ]

    async def retry(self, table_id: str) -> None:
        """Make a table's parked and failing work due now, with a fresh count of attempts."""
        members = [keys.work_member(table_id, kind) for kind in WorkKind]
        wake = (keys.WORK_CHANNEL, keys.partition_of(table_id))
        await self._connection.run(_RETRY, keys.work_of(table_id), [*wake, *members])

    async def backlog(self) -> Backlog:
        rows = await asyncio.gather(
            *(self._connection.run(_BACKLOG, keys.work(p), []) for p in PARTITIONS)
        )
        return Backlog(max(age for age, _ in rows), sum(parked for _, parked in rows))
