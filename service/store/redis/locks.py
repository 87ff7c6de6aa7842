"""Short locks across nodes. They only spare users a surprise; no stored fact depends on one."""

import asyncio
import random
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from service.model.errors import ServiceError, unavailable
from service.store import keys
from service.store.redis.connection import Connection
from service.store.redis.scripts import load_script

_LIFETIME_MS = 3000
_PAUSE_SECONDS = 0.02
# Enough to wait until the lock of a node that died has lapsed.
_ATTEMPTS = 300

_UNLOCK = load_script(__file__, "unlock")


class Locks:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    @asynccontextmanager
    async def held(self, name: str) -> AsyncIterator[None]:
        """Hold the named lock for the length of the block, waiting for it if need be."""
        key, holder = keys.lock(name), secrets.token_bytes(8)
        for _ in range(_ATTEMPTS):
            earlier = await self._connection.call(
                "SET", key, holder, "NX", "GET", "PX", _LIFETIME_MS
            )
            if earlier in (None, holder):
                break
            await asyncio.sleep(_PAUSE_SECONDS * random.uniform(0.5, 1.5))
        else:
            raise unavailable("crowded")
        try:
            yield
        finally:
            with suppress(ServiceError):
                await self._connection.run(_UNLOCK, [key], [holder])
