"""How full Redis is. Near its limit nothing new is begun, so that what has begun can end."""

import asyncio
import time
from contextlib import suppress

from service.model.errors import FaultCode, ServiceError, refused
from service.store.redis.client.topology import parse_info
from service.store.redis.connection import Connection

# The rest is for the moves of running games.
NEARLY_FULL = 0.85
_FRESH_SECONDS = 1
# A silent shard must not hold up those who do not need it.
_LONGEST_WAIT_SECONDS = 0.1


class Memory:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._fullness = 0.0
        self._fresh_until = 0.0
        self._reading: asyncio.Task[float] | None = None

    async def require_room(self) -> None:
        """Refuse with UNAVAILABLE if any primary is nearly full."""
        if await self.is_nearly_full():
            raise refused(FaultCode.UNAVAILABLE, "nearly_full", retry_after_seconds=60)

    async def is_nearly_full(self) -> bool:
        was_full = self._fullness >= NEARLY_FULL
        if was_full or time.monotonic() >= self._fresh_until:
            if self._reading is None or self._reading.done():
                self._reading = asyncio.create_task(self.read_fullness())
            # Nobody is refused on an old reading if a new one can be had.
            await asyncio.wait([self._reading], timeout=None if was_full else _LONGEST_WAIT_SECONDS)
        return self._fullness >= NEARLY_FULL

    async def read_fullness(self) -> float:
        """Return the share of its memory that the fullest primary uses, or used when last asked."""
        with suppress(ServiceError):
            primaries = await self._connection.key_on_each_primary()
            self._fullness = max([await self._fullness_beside(key) for key in primaries])
        self._fresh_until = time.monotonic() + _FRESH_SECONDS
        return self._fullness

    async def _fullness_beside(self, key: str) -> float:
        info = parse_info(await self._connection.call_beside(key, "INFO", "memory"))
        # Redis does not count its replicas' and its append-only file's buffers against the limit.
        used = int(info["used_memory"]) - int(info.get("mem_not_counted_for_evict", 0))
        limit = int(info.get("maxmemory", 0)) or int(info.get("total_system_memory", 0))
        return used / limit if limit else 0.0
