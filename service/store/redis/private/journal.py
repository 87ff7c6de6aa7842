"""Rewrites the private server's append-only file, which otherwise keeps all that was deleted."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress

from service.model.errors import ServiceError
from service.store.redis.client.topology import parse_info
from service.store.redis.connection import CommandError, Connection

logger = logging.getLogger(__name__)

POLL_SECONDS = 0.05
LOOK_EVERY_SECONDS = 2
# Rewriting takes no more than this share of the time, however often players are erased.
BUSY_SHARE = 0.05


async def rewrite_journal(connection: Connection) -> bool:
    """Leave in the server's files only what it holds now. Return False if it could not."""
    # A rewrite that is under way began with older data.
    await _wait_for_rewrite(connection)
    try:
        await connection.call("BGREWRITEAOF")
    except CommandError:
        return False
    return await _wait_for_rewrite(connection)


@asynccontextmanager
async def scrubbing(
    connection: Connection, latest_erasure: Callable[[], Awaitable[int]]
) -> AsyncIterator[None]:
    """Rewrite the file at the start, soon after each erasure, and at the end if one is pending."""
    # A process that was killed may have left an erased name behind.
    scrubbed: int | None = None

    async def scrub() -> None:
        nonlocal scrubbed
        with suppress(ServiceError):
            latest = await latest_erasure()
            if latest == scrubbed:
                return
            if await rewrite_journal(connection):
                scrubbed = latest
            else:
                logger.warning("Could not clear erased players from the private server's files")

    async def keep_scrubbing() -> None:
        while True:
            began = time.monotonic()
            await scrub()
            await asyncio.sleep(max(LOOK_EVERY_SECONDS, (time.monotonic() - began) / BUSY_SHARE))

    task = asyncio.create_task(keep_scrubbing())
    try:
        yield
    finally:
        task.cancel()
        await asyncio.wait([task])
        await scrub()


async def _wait_for_rewrite(connection: Connection) -> bool:
    """Wait until no rewrite is running or scheduled, and tell whether the last one succeeded."""
    while True:
        info = parse_info(await connection.call("INFO", "persistence"))
        if info["aof_rewrite_in_progress"] == info["aof_rewrite_scheduled"] == "0":
            return info["aof_last_bgrewrite_status"] == "ok"
        await asyncio.sleep(POLL_SECONDS)
