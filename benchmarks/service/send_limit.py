"""What `service/waiting.py` saves on every push."""

import asyncio
import statistics
import time
from collections.abc import Awaitable, Callable
from functools import partial

from benchmarks.service.report import show
from service.waiting import limit_if_it_waits

ROUNDS = 5
MOVES = 20
SOCKETS = 1000
_limit = partial(asyncio.timeout, 10)


async def send_limit() -> bool:
    """The CPU that limiting the time of each send adds to a move before 1,000 sockets."""
    sides = {"with a timer only if it waits": _timed_if_it_waits, "with asyncio.timeout": _timed}
    rounds = [[await _ms_for_a_move(send) for send in sides.values()] for _ in range(ROUNDS)]
    for what, costs in zip(sides, zip(*rounds, strict=True), strict=True):
        show(what, f"{statistics.median(costs):.1f} ms")
    return True


async def _ms_for_a_move(send: Callable[[], Awaitable[None]]) -> float:
    began = time.process_time()
    for _ in range(MOVES):
        for _ in range(SOCKETS):
            await send()
        await asyncio.sleep(0)
    return (time.process_time() - began) * 1000 / MOVES


async def _write() -> None:
    """Stands for a write to a socket with room, which ends at once."""


async def _timed_if_it_waits() -> None:
    await limit_if_it_waits(_write(), _limit)


async def _timed() -> None:
    async with _limit():
        await _write()
