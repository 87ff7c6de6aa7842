"""Holds a primary's replies back until its replicas have all that those replies show."""

import asyncio
import logging
import time
from collections.abc import Coroutine
from typing import Any

from redis import exceptions

from service.pacing import start_common_task
from service.store.redis.client.dialer import Dialer
from service.store.redis.client.failures import ReplacedError, SlotMovingError, UnusableError
from service.store.redis.client.pipeline import REFUSED, Pipeline
from service.store.redis.client.topology import Topology, parse_info, replica_lags
from service.store.redis.client.url import Address

logger = logging.getLogger(__name__)

COUNT_EVERY_SECONDS = 1
# A replica reports to its primary once a second.
SILENT_AFTER_SECONDS = 3
# A replica that has left may have been promoted, and in this time every process learns of that.
PATIENCE_SECONDS = 10

# WAIT covers only what its own connection has written. This follows all that any connection has
# written so far to the replicas, and leaves nothing in the primary's memory or on its disk.
_MARK = """#!lua flags=allow-oom
redis.set_repl(redis.REPL_REPLICA)
redis.call('SET', KEYS[1], '')
return redis.call('DEL', KEYS[1])"""
_INFO = ("INFO", "replication")


class Replicas:
    """The replicas of one primary. Any of them may be promoted, so all are waited for."""

    def __init__(
        self, dialer: Dialer, topology: Topology, address: Address, *, may_lose_data: bool
    ) -> None:
        self.needed = 0
        # The id of the primary's history, which a restart or a failover changes.
        self.history: str | None = None
        self._topology = topology
        self._address = address
        self._may_lose_data = may_lose_data
        self._pipeline = Pipeline(dialer, address)
        self._wait_ms = max(1, int(dialer.timeout * 500))
        self._mark_key: str | None = None
        self._counted_at = -float("inf")
        self._short_since: float | None = None
        self._counting: asyncio.Task[None] | None = None
        # Those who ask during one WAIT share the next.
        self._next_wait: asyncio.Task[None] | None = None
        self._one_wait = asyncio.Lock()

    async def count(self) -> None:
        """Bring `needed` and `history` up to date, unless they are recent."""
        if time.monotonic() - self._counted_at >= COUNT_EVERY_SECONDS:
            if self._counting is None or self._counting.done():
                self._counting = _shared_task(self._count())
            await asyncio.shield(self._counting)

    async def confirm(self, history: str | None) -> None:
        """Wait until the replicas have all that the primary has now, or raise an outage.

        `history` is as it was before the command whose reply is held back was sent.
        """
        if self._next_wait is None:
            self._next_wait = _shared_task(self._wait_in_turn())
        await asyncio.shield(self._next_wait)
        if history != self.history:
            raise ReplacedError

    async def close(self) -> None:
        await self._pipeline.close()

    async def _count(self) -> None:
        await self._learn(await self._pipeline.send(_INFO))

    async def _wait_in_turn(self) -> None:
        async with self._one_wait:
            self._next_wait = None
            self._mark_key = self._mark_key or await self._topology.probe_key_on(self._address)
            asked = self.needed
            commands = ("EVAL", _MARK, 1, self._mark_key), ("WAIT", asked, self._wait_ms), _INFO
            marked, reached, info = await asyncio.gather(*map(self._pipeline.send, commands))
            await self._learn(info)
            if marked is REFUSED:
                self._mark_key = None
                self._topology.look_again()
                if self._topology.is_sharded:
                    raise SlotMovingError
                raise exceptions.ReadOnlyError("", status_code="READONLY")
            if reached is REFUSED and not self._may_lose_data:
                raise UnusableError("it refused WAIT")
            if reached is not REFUSED and reached < asked:
                self._topology.look_again()
                raise UnusableError("a replica is behind, or has just left")

    async def _learn(self, reply: Any) -> None:
        info, now = parse_info(b"" if reply is REFUSED else reply), time.monotonic()
        if self.needed and info.get("master_replid") != self.history:
            # The address may lead to a new primary, and idle connections to the former one.
            self._topology.doubt(self._address)
        self.history = info.get("master_replid")
        lags = replica_lags(info)
        # The last replica is waited for until Redis itself gives it up.
        present = sum(lag < SILENT_AFTER_SECONDS for lag in lags) or min(1, len(lags))
        if present >= self.needed:
            self.needed, self._short_since = present, None
        elif self._short_since is None:
            self._short_since = now
        elif now - self._short_since >= PATIENCE_SECONDS:
            await self._go_on_with(present)
        self._counted_at = now

    async def _go_on_with(self, present: int) -> None:
        if await self._topology.is_still_primary(self._address):
            logger.warning("Going on without a replica of Redis", extra={"replicas": present})
            self.needed, self._short_since = present, None


def _shared_task(work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
    task: asyncio.Task[None] = start_common_task(work)
    # All who waited for it may have been cancelled, and would leave its failure unread.
    task.add_done_callback(lambda done: done.cancelled() or done.exception())
    return task
