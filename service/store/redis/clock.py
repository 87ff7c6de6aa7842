"""Tells the time by Redis's clock, which every node shares, without asking each time."""

import time

from service.store.redis.connection import Connection


class Clock:
    """Keeps the offset between Redis's clock and this process's monotonic one."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._offset_ms = (time.time() - time.monotonic()) * 1000

    def now(self) -> int:
        """Return the milliseconds since the epoch, behind Redis by at most a reply's delay."""
        return int(time.monotonic() * 1000 + self._offset_ms)

    def observe(self, redis_ms: int) -> None:
        """Set the clock by a time that Redis has just reported."""
        self._offset_ms = redis_ms - time.monotonic() * 1000

    async def synchronise(self) -> None:
        """Ask Redis for the time, and set the clock by it."""
        seconds, microseconds = await self._connection.call("TIME")
        self.observe(int(seconds) * 1000 + int(microseconds) // 1000)
