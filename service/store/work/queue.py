"""The queue of due work."""

import asyncio
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Literal, NamedTuple

import msgspec
from cachetools import TTLCache

from service.model.tables.table import Table
from service.model.work import DEFAULT_LINES, DELIVERY_LEASE_MS, Claim, Lane, Line, WorkKind
from service.store import keys
from service.store.redis.clock import Clock
from service.store.redis.connection import Connection
from service.store.redis.scripts import load_script

# Workers look at every partition this often, so only work due sooner needs a wake-up.
SWEEP_MS = 2000
PARTITIONS = range(keys.PARTITIONS)
# For each partition: how many tables that need another worker are remembered, and how long.
_STRANGERS_KEPT = 500
_STRANGER_SECONDS = 60
_PARKED_FOR_MS = 90 * 86_400_000
# More workers would not hurry these lanes, or nobody waits for them.
_NOT_IN_BACKLOG = (Lane.WEBHOOKS, Lane.SPARE)

_ADD = load_script(__file__, "work_add")
_CLAIM = load_script(__file__, "work_claim")
_RELEASE = load_script(__file__, "work_release")
_UNPARK = load_script(__file__, "work_unpark")
_OF_TABLE = load_script(__file__, "work_of_table")
_RETRY = load_script(__file__, "work_retry")
_BACKLOG = load_script(__file__, "work_backlog", batched=True)


def wake_message(table_id: str, due_times: Sequence[int], now: int) -> str | None:
    """Return the message that wakes workers for this work, or None if a sweep will be in time."""
    if not due_times or min(due_times) > now + 2 * SWEEP_MS:
        return None
    return f"{keys.partition_of(table_id)}:{min(due_times)}"


def parse_wake_message(message: bytes) -> tuple[int, int]:
    """Return the partition that a message names, and when its work is due."""
    partition, at, *_ = message.split(b":")
    return int(partition), int(at)


def line_of_moves(table: Table) -> Line:
    """Return the line for a table's bots: that of a person who plays there, or else its host's."""
    playing = (seat.present_id for seat in table.seats if seat.is_on_the_clock)
    if player_id := next(filter(None, playing), None):
        return Line.of(Lane.LIVE, table.game, player_id)
    return Line.of(Lane.BOTS_ALONE, table.game, next((each.id for each in table.players), ""))


class Waiting(NamedTuple):
    """One partition's part of a line."""

    since: int
    length: int


class Look(NamedTuple):
    """What a worker got from one partition, and what it left there."""

    claims: list[Claim]
    # When the next work falls due.
    soonest: int | None
    lines: dict[Line, Waiting]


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

    async def add(
        self, subject_id: str, kind: WorkKind, *, at: int | None = None, line: Line | None = None
    ) -> None:
        """Queue work about a table or anything else whose id has no colon or space.

        With `at`, that becomes its time, even if it is queued or claimed. Otherwise it is due now,
        and work that is queued already keeps its time. Slow work moves to the given `line`, unless
        that is a spare one.
        """
        partition = keys.partition_of(subject_id)
        joining = (line.name, int(line.lane is not Lane.SPARE)) if line else ("", 0)
        work = (keys.work_member(subject_id, kind), "" if at is None else at)
        await self._connection.run(
            _ADD, _keys(partition), [*work, *joining, keys.WORK_CHANNEL, partition]
        )

    async def look(
        self, partition: int, most: int, lease_ms: int, places: Mapping[Line, int] | None
    ) -> Look:
        """Claim up to `most` of a partition's quick work, and from each line up to its `places`.

        With None for `places`, slow work of any line counts as quick work does.
        A kind of work that only a later release knows is left as it is, for that release's workers.
        So is the work of a table that was handed to `leave_to_others`.
        """
        named = None if places is None else {line.name: count for line, count in places.items()}
        now, claimed, soonest, waiting = await self._connection.run(
            _CLAIM,
            _keys(partition),
            [most, _terms(lease_ms), msgspec.json.encode(named), *self._strangers[partition]],
        )
        self._clock.observe(now)
        claims = []
        for member, attempt, line_name, due_at in claimed:
            table_id, _, kind = member.decode().partition(":")
            lease_end = now + _lease_of(WorkKind(kind), lease_ms)
            line = Line.parse(line_name.decode()) if line_name else None
            claims.append(
                Claim(table_id, WorkKind(kind), attempt, lease_end, partition, line, due_at)
            )
        lines = {Line.parse(name.decode()): Waiting(at, length) for name, length, at in waiting}
        return Look(claims, soonest or None, lines)

    async def claim(
        self, partition: int, most: int, lease_ms: int
    ) -> tuple[list[Claim], int | None]:
        """Claim a partition's due work whoever caused it, and tell when its next work is due."""
        claims, soonest, _ = await self.look(partition, most, lease_ms, None)
        return claims, soonest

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
            _RELEASE, _keys(claim.partition), [member, claim.lease_end, outcome, ms, claim.due_at]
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
            *(self._connection.run(_BACKLOG, _keys(p), _NOT_IN_BACKLOG) for p in PARTITIONS)
        )
        return Backlog(max(age for age, _ in rows), sum(parked for _, parked in rows))


def _keys(partition: int) -> list[str]:
    return [*keys.work(partition), keys.work_causes(partition), keys.work_lines(partition)]


def _lease_of(kind: WorkKind, usual_ms: int) -> int:
    return DELIVERY_LEASE_MS if kind is WorkKind.NOTIFY else usual_ms


@cache
def _terms(lease_ms: int) -> bytes:
    """Return each kind's lease and default line, as the script that claims reads them."""
    lines = {kind: line.name for kind, line in DEFAULT_LINES.items()}
    return msgspec.json.encode(
        {
            kind: {"lease": _lease_of(kind, lease_ms), "line": lines.get(kind, False)}
            for kind in WorkKind
        }
    )
