"""A node's pulse, which keeps the turn clocks running for as long as it can take moves."""

import asyncio
import logging
from contextlib import suppress

from service.model.errors import ServiceError
from service.model.outages import PULSE_MS
from service.runtime.feeds import Feeds
from service.store.play.pulse import PulseStore
from service.store.redis.clock import Clock

logger = logging.getLogger(__name__)

# A pulse this fresh is left to stand, so that many nodes cost Redis little more than one.
_FRESH_MS = PULSE_MS // 2


class Pulse:
    def __init__(self, store: PulseStore, feeds: Feeds, clock: Clock) -> None:
        self._store = store
        self._feeds = feeds
        self._clock = clock
        self._announced = store.uptime.outages

    async def beat(self) -> None:
        """Give a pulse if Redis takes one, and send subscribers the deadlines that have moved."""
        try:
            with suppress(ServiceError):
                last = (await self._store.read()).last_pulse
                if last is None or not 0 <= self._clock.now() - last < _FRESH_MS:
                    await self._store.beat()
                    await self._store.read()
        except Exception:
            logger.exception("could not give a pulse")
        outages = self._store.uptime.outages
        if outages[-1:] != self._announced[-1:]:
            self._announced = outages
            self._feeds.announce_deadlines()

    async def run(self, stopping: asyncio.Event) -> None:
        """Beat until the node begins to stop, from when it is sent no more clients."""
        while not stopping.is_set():
            await asyncio.gather(self.beat(), asyncio.sleep(PULSE_MS / 1000))
