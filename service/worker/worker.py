"""Claims due work and runs it."""

import asyncio
import logging
import math
import random
from contextlib import nullcontext, suppress

from service import tracing
from service.model.errors import FaultCode, ServiceError
from service.model.settings import Settings
from service.model.work import Claim, Lane, Line
from service.pacing import Share, charge_to
from service.runtime import metrics
from service.store.channels import Channels
from service.store.redis.clock import Clock
from service.store.redis.codec import UnknownRecordError
from service.store.work.queue import PARTITIONS, SWEEP_MS, WorkStore, parse_wake_message
from service.worker.jobs import Jobs
from service.worker.places import Place, Places

logger = logging.getLogger(__name__)

# Slow work has places of its own, so it never takes one of these.
MAX_QUICK_JOBS = 256
# With this back-off, work is parked after about a day of failures.
MAX_ATTEMPTS = 36
_FIRST_BACK_OFF_MS = 1000
_MAX_BACK_OFF_MS = 3_600_000
_CLAIM_BATCH = 8
_OUTAGE_PAUSE_MS = 500


class Worker:
    def __init__(
        self, jobs: Jobs, work: WorkStore, channels: Channels, clock: Clock, settings: Settings
    ) -> None:
        self._jobs = jobs
        self._work = work
        self._channels = channels
        self._clock = clock
        self._lease_ms = round(settings.work_lease_seconds * 1000)
        # When to look at each partition next, on Redis's clock.
        self._next_look = [0] * len(PARTITIONS)
        self._running: set[asyncio.Task[None]] = set()
        self._quick: set[asyncio.Task[None]] = set()
        self._woken = asyncio.Event()
        self._places = Places(settings.bot_threads, on_free=self._woken.set)
        # All tables of bots alone count as one client of the event loop.
        self._bots_share = Share()

    async def run(self, stop: asyncio.Event) -> None:
        """Claim and run work until `stop` is set, and return once the work in hand is done."""
        wake_ups = self._channels.work(self._on_message)
        stopping = asyncio.create_task(stop.wait())
        stopping.add_done_callback(lambda _: self._woken.set())
        try:
            async with self._jobs:
                while not stop.is_set():
                    # Sweeps find all work in the end, so wake-ups may be missing for a while.
                    with suppress(ServiceError):
                        await wake_ups.open()
                    await self._claim_due()
                    await self._sleep()
                await asyncio.gather(*self._running)
        finally:
            stopping.cancel()
            wake_ups.close()

    def _on_message(self, message: bytes | None) -> None:
        if message is None:
            self._next_look = [0] * len(PARTITIONS)
            self._woken.set()
        else:
            self._look_by(*parse_wake_message(message))

    def _look_by(self, partition: int, at: int) -> None:
        if at < self._next_look[partition]:
            self._next_look[partition] = at
            self._woken.set()

    async def _claim_due(self) -> None:
        now = self._clock.now()
        due = [p for p, at in enumerate(self._next_look) if at <= now]
        # The longest overdue first, and no more than there is room for.
        due.sort(key=self._next_look.__getitem__)
        batches = math.ceil(self._quick_room() / _CLAIM_BATCH)
        offers = self._places.offer()
        await asyncio.gather(*(self._look(p, offers.get(p, {})) for p in {*due[:batches], *offers}))

    async def _look(self, partition: int, places: dict[Line, int]) -> None:
        clock = self._clock
        self._next_look[partition] = clock.now() + SWEEP_MS
        most = min(_CLAIM_BATCH, self._quick_room())
        try:
            claims, soonest, lines = await self._work.look(partition, most, self._lease_ms, places)
        except Exception as error:
            self._places.note(partition, {})
            if isinstance(error, ServiceError):
                self._look_by(partition, clock.now() + _OUTAGE_PAUSE_MS)
            else:
                logger.exception("could not claim work", extra={"partition": partition})
            return
        self._places.note(partition, lines)
        if lines or places:
            # There may be a place for what waits, or one that another worker has left unfilled.
            self._woken.set()
        if soonest is not None:
            self._look_by(partition, soonest)
        for claim in claims:
            place = self._places.take(claim.line) if claim.line else None
            task = asyncio.create_task(self._attempt_in(place, claim))
            self._running.add(task)
            if place is None:
                self._quick.add(task)
            task.add_done_callback(self._forget)

    def _forget(self, task: asyncio.Task[None]) -> None:
        if not self._quick_room():
            self._woken.set()
        self._running.discard(task)
        self._quick.discard(task)

    def _quick_room(self) -> int:
        return max(0, MAX_QUICK_JOBS - len(self._quick))

    async def _sleep(self) -> None:
        wait_ms = min(self._next_look) - self._clock.now() if self._quick_room() else SWEEP_MS
        if wait_ms > 0:
            timer = asyncio.get_running_loop().call_later(
                min(wait_ms, SWEEP_MS) / 1000, self._woken.set
            )
            await self._woken.wait()
            timer.cancel()
        self._woken.clear()

    async def _attempt_in(self, place: Place | None, claim: Claim) -> None:
        if place and place.line.lane is not Lane.WEBHOOKS:
            # Thinking reads whole logs, and only work that has a share gives way.
            charge_to(self._bots_share if place.line.lane is Lane.BOTS_ALONE else Share())
        with place.occupied() if place else nullcontext():
            await self._attempt(claim)

    async def _attempt(self, claim: Claim) -> None:
        # If Redis cannot be told how it went, the lease runs out and the work comes due again.
        with suppress(ServiceError):
            try:
                with tracing.span(f"work {claim.kind}", {tracing.TABLE_ID: claim.table_id}):
                    delay_ms = await self._jobs.run(claim)
            except Exception as error:
                await self._after_failure(claim, error)
            else:
                if delay_ms is not None:
                    await self._work.defer(claim, delay_ms)
                    self._look_again(claim, delay_ms)

    async def _after_failure(self, claim: Claim, error: Exception) -> None:
        work = self._work
        if isinstance(error, UnknownRecordError):
            await work.leave_to_others(claim)
            return
        if isinstance(error, ServiceError) and error.code is FaultCode.UNAVAILABLE:
            await work.defer(claim, _OUTAGE_PAUSE_MS)
            self._look_again(claim, _OUTAGE_PAUSE_MS)
            return
        metrics.WORK_FAILURES.labels(claim.kind).inc()
        facts = {"table": claim.table_id, "kind": claim.kind, "attempt": claim.attempt}
        if claim.attempt >= MAX_ATTEMPTS:
            logger.error("parked work that keeps failing", exc_info=error, extra=facts)
            await work.park(claim)
            return
        logger.warning("work failed and will be tried again", exc_info=error, extra=facts)
        full_delay = min(_MAX_BACK_OFF_MS, _FIRST_BACK_OFF_MS * 2 ** max(0, claim.attempt - 1))
        delay_ms = round(full_delay * random.uniform(0.8, 1))
        await work.back_off(claim, delay_ms)
        self._look_again(claim, delay_ms)

    def _look_again(self, claim: Claim, delay_ms: int) -> None:
        if claim.line and not delay_ms:
            self._places.note_return(claim.partition, claim.line, claim.due_at)
        self._look_by(claim.partition, self._clock.now() + delay_ms)
