"""Keeps a Cluster's wake-ups plain for as long as a process of release 1.0 listens.

Such a process hears no sharded message. It is known by its subscription to the work or the
sign-out channel, without the twin channel that later releases join beside each of those.
"""

import asyncio
import logging
import math
import time
from contextlib import suppress
from typing import NoReturn

from service.model.errors import ServiceError
from service.store import keys
from service.store.redis.connection import CommandError, Connection
from service.store.redis.scripts import load_script

logger = logging.getLogger(__name__)

LOOK_SECONDS = 1
# One that is reconnecting cannot be seen.
REMEMBER_SECONDS = 30

_WAKE = load_script(__file__, "old_listeners_wake")


class OldListeners:
    """Sets `Connection.publishes_sharded` from what each primary tells of its subscribers."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._seen_at = -math.inf
        self._may_have_missed = False

    async def watch(self) -> NoReturn:
        while True:
            with suppress(ServiceError):
                await self._look()
            await asyncio.sleep(LOOK_SECONDS)

    async def _look(self) -> None:
        connection = self._connection
        primaries = await connection.key_on_each_primary()
        # A look later than the change, so that this follows the commits that were under way then.
        if self._may_have_missed:
            self._may_have_missed = False
            await asyncio.gather(*map(self._wake_on, primaries))
        answered = await asyncio.gather(*map(self._look_on, primaries))
        if all(answered) and time.monotonic() > self._seen_at + REMEMBER_SECONDS:
            if not connection.publishes_sharded:
                logger.info("Wake-ups stay on their own shards")
            connection.publishes_sharded = True

    async def _look_on(self, key: str) -> bool:
        """Look for an old listener on the primary that holds `key`. Tell whether it answered."""
        channels = (*keys.TWIN_CHANNELS, *keys.TWIN_CHANNELS.values())
        try:
            reply = await self._connection.call_beside(key, "PUBSUB", "NUMSUB", *channels)
        except (ServiceError, CommandError):
            return False
        count = dict(zip(reply[::2], reply[1::2], strict=True))
        if any(count[name] > count[twin] for name, twin in keys.TWIN_CHANNELS.items()):
            self._seen_at = time.monotonic()
            if self._connection.publishes_sharded:
                logger.info("Wake-ups go to every shard, since a process of release 1.0 listens")
                self._connection.publishes_sharded, self._may_have_missed = False, True
        return True

    async def _wake_on(self, key: str) -> None:
        # The listeners of a primary that fails catch up by themselves as they reconnect.
        with suppress(ServiceError, CommandError):
            await self._connection.run(_WAKE, [key], [keys.EVERY_TABLE])
