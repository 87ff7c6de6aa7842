"""Makes a burst of calls wait for a connection, where a pool of redis-py would fail them."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from redis import exceptions


class CallQueue:
    """Lets a fixed number of calls to one server run at once, and the rest wait in order.

    A call waits for as long as the server keeps answering. Once the server falls silent, the
    calls that are waiting fail together, rather than each after a timeout of its own.
    """

    def __init__(self, size: int) -> None:
        self._places = asyncio.Semaphore(size)
        self._silent_at = 0.0

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        """Wait for a free connection, and hold it for the length of the block."""
        queued_at = time.monotonic()
        async with self._places:
            if self._silent_at > queued_at:
                raise exceptions.TimeoutError
            try:
                yield
            except exceptions.TimeoutError:
                self._silent_at = time.monotonic()
                raise
            self._silent_at = 0.0
