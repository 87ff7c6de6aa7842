"""Delivers an outbox to the operator's URL, in order and at least once."""

import logging

from service.model.work import DELIVERY_TIMEOUT_MS, Claim, Notice
from service.runtime import metrics
from service.store.redis.clock import Clock
from service.store.webhooks.outbox import OutboxStore
from service.store.webhooks.receiver import ReceiverStore
from service.store.work.queue import WorkStore
from service.worker.webhooks.posting import Poster, Verdict

logger = logging.getLogger(__name__)

# A slow receiver must not take all of a worker's room from the bots.
_MAX_AT_ONCE = 64
_CROWDED_PAUSE_MS = 1000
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
        self._at_once = 0
        # An alert sees a counter's first step only if it was scraped at 0.
        for verdict in Verdict:
            metrics.WEBHOOKS.labels(verdict)

    async def close(self) -> None:
        await self._poster.close()

    async def deliver(self, claim: Claim) -> int | None:
        """Send a table's webhooks in order. Return the milliseconds to wait if some are left."""
        if self._at_once >= _MAX_AT_ONCE:
            return _CROWDED_PAUSE_MS
        self._at_once += 1
        try:
            return await self._drain(claim)
        finally:
            self._at_once -= 1

    async def _drain(self, claim: Claim) -> int | None:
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
                return wishes.pause_ms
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
