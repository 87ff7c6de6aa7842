"""Delivers an outbox to the operator's URL, in order and at least once."""

import asyncio
import logging

from service.model.work import DELIVERY_TIMEOUT_MS, Claim, Notice
from service.runtime import metrics
from service.store.redis.clock import Clock
from service.store.webhooks.outbox import OutboxStore
from service.store.webhooks.receiver import ReceiverStore
from service.store.work.queue import WorkStore
from service.worker.webhooks.posting import Poster, Verdict

logger = logging.getLogger(__name__)

# During a pause each outbox keeps its place this long, lest a backlog be claimed over and over.
_HOLD_MS = 2000
# For telling Redis how a delivery went, within the lease.
_MARGIN_MS = 2000


class DeliveryError(Exception):
    """The receiver did not take a webhook, so it is tried again later."""


class Webhooks:
    def __init__(
        self,
        poster: Poster,
        outbox: OutboxStore,
        receiver: ReceiverStore,
        work: WorkStore,
        clock: Clock,
    ) -> None:
        self._poster = poster
        self._outbox = outbox
        self._receiver = receiver
        self._work = work
        self._clock = clock
        # An alert sees a counter's first step only if it was scraped at 0.
        for verdict in Verdict:
            metrics.WEBHOOKS.labels(verdict)

    async def close(self) -> None:
        await self._poster.close()

    async def deliver(self, claim: Claim) -> int | None:
        """Send a table's webhooks in order. Return the milliseconds to wait if some are left."""
        rejected: set[str] = set()
        notice = await self._outbox.next_notice(claim.table_id)
        while notice:
            wishes = await self._receiver.wishes()
            if wishes.is_gone:
                await self._work.park(claim)
                return None
            outlasts_lease = self._clock.now() + DELIVERY_TIMEOUT_MS + _MARGIN_MS > claim.lease_end
            if wishes.pause_ms or outlasts_lease or notice.value.id in rejected:
                if rejected:
                    raise DeliveryError
                held_ms = min(wishes.pause_ms, _HOLD_MS)
                await asyncio.sleep(held_ms / 1000)
                return wishes.pause_ms - held_ms
            verdict = await self._send(notice.value)
            if verdict is Verdict.FAILED:
                raise DeliveryError
            if verdict is Verdict.REJECTED:
                rejected.add(notice.value.id)
            if verdict is not Verdict.GONE:
                notice = await self._outbox.next_notice(
                    claim.table_id, notice, rejected=verdict is Verdict.REJECTED
                )
        return None

    async def _send(self, notice: Notice) -> Verdict:
        """Post one webhook, and pass on to the other workers whatever the receiver asks for."""
        verdict, pause_ms = await self._poster.post(notice)
        metrics.WEBHOOKS.labels(verdict).inc()
        if pause_ms:
            await self._receiver.pause(pause_ms)
        if verdict is Verdict.GONE:
            logger.error("the receiver answered 410, so webhooks stop until `retry-parked` is run")
            await self._receiver.mark_gone()
        return verdict
