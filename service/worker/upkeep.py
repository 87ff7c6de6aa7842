"""Runs the chores that belong to no table, beside a worker's other work."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress

from service.model.errors import ServiceError
from service.pacing import Share, charge_to

logger = logging.getLogger(__name__)

PAUSE_SECONDS = 5

# Does a little, and tells whether there is more to do at once. It may be cut off at any point.
Chore = Callable[[], Awaitable[bool]]


async def run_chores(chores: Sequence[Chore], stop: asyncio.Event) -> None:
    """Run each chore again and again until `stop` is set."""
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(_repeat(chore, stop)) for chore in chores]
        await stop.wait()
        for task in tasks:
            task.cancel()


async def _repeat(chore: Chore, stop: asyncio.Event) -> None:
    # A chore gives way as a heavy client does.
    charge_to(Share())
    while not stop.is_set():
        try:
            with suppress(ServiceError):
                if await chore():
                    continue
        except Exception:
            logger.exception("a chore failed and will be tried again")
        await asyncio.sleep(PAUSE_SECONDS)
