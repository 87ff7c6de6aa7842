"""Runs Python's garbage collector in pieces, so that its pauses stay short beside many sockets.

Python collects once enough more objects have been made than freed. A steady server frees as many as
it makes, so young objects pile up for seconds, and one collection then stalls every player.

Objects that have survived for a while are frozen, and no later collection walks them. Their
reference counts still free them, and a closed connection leaves no cycle behind. A cycle that dies
frozen, such as a plug-in's, waits for a sweep of everything, which only a leak brings about.
"""

import asyncio
import gc
import logging
import sys
from time import thread_time

logger = logging.getLogger(__name__)

YOUNG_SECONDS = 0.25
# Survivors are walked once more, and frozen, when walking them has taken this long in all.
FREEZE_AFTER_SECONDS = 0.01
# Counting the memory in use is not free, so it is done once in so many collections.
ROUNDS_PER_COUNT = 10
# The memory that a task accounts for. A socket has three, and a followed table one.
BLOCKS_PER_TASK = 200
# A sweep waits until memory is this many times what is accounted for.
GROWTH = 1.5
# And more by this many blocks, about 50 MB, which one heavy client alone does not reach.
LEAST_GROWTH_BLOCKS = 750_000
# Python still collects a burst of the youngest objects by itself, but no others.
_THRESHOLDS = (5_000, 1 << 30, 1 << 30)


async def collect_garbage(stopping: asyncio.Event) -> None:
    """Collect young objects often, older ones once, and all of them only after a leak."""
    gc.freeze()
    gc.set_threshold(*_THRESHOLDS)
    sweeper, walked_seconds = _Sweeper(), 0.0
    while True:
        for _ in range(ROUNDS_PER_COUNT):
            await asyncio.sleep(YOUNG_SECONDS)
            if stopping.is_set():
                return
            if walked_seconds < FREEZE_AFTER_SECONDS:
                walked_seconds += _collect(generation=1)
            else:
                _collect(generation=2)
                gc.freeze()
                walked_seconds = 0.0
        sweeper.sweep_if_leaking()


class _Sweeper:
    """Collects frozen objects too, when memory has grown by more than the process's tasks need."""

    def __init__(self) -> None:
        self._at_start = self._without_tasks = self._limit = sys.getallocatedblocks()

    def sweep_if_leaking(self) -> None:
        if (blocks := sys.getallocatedblocks()) < self._limit:
            return
        of_tasks = BLOCKS_PER_TASK * len(asyncio.all_tasks())
        if blocks >= _with_room(self._without_tasks + of_tasks):
            gc.unfreeze()
            seconds = _collect(generation=2)
            gc.freeze()
            left = sys.getallocatedblocks()
            facts = {"ms": round(1000 * seconds), "blocks_freed": blocks - left}
            logger.info("Swept all memory for garbage", extra=facts)
            self._without_tasks = max(self._at_start, left - of_tasks)
        self._limit = _with_room(self._without_tasks + of_tasks)


def _with_room(blocks: int) -> int:
    return max(round(GROWTH * blocks), blocks + LEAST_GROWTH_BLOCKS)


def _collect(generation: int) -> float:
    """Collects this generation and those younger, and returns the seconds of CPU that it took."""
    began = thread_time()
    gc.collect(generation)
    return thread_time() - began
