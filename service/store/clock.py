"""Redis's clock, which every node shares, read without asking each time."""

import time

from service.store.connection import Connection


class Clock:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._offset_ms = (time.time() - time.monotonic()) * 1000

    def now(self) -> int:
        """Milliseconds since the epoch; behind Redis by at most the delay of a reply."""
        return int(time.monotonic() * 1000 + self._offset_ms)

    def observe(self, redis_ms: int) -> None:
        self._offset_ms = redis_ms - time.monotonic() * 1000

    async def synchronise(self) -> None:
        seconds, microseconds = await self._connection.call("TIME")
        self.observe(int(seconds) * 1000 + int(microseconds) // 1000)
