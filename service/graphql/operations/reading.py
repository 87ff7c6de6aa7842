"""Reads unseen documents, so that the time they take falls on whoever sends them."""

import asyncio
import math
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Protocol, TypeVar

from cachetools import TTLCache

from service.model.settings import Settings
from service.pacing import Share, current_share, start_common_task
from service.store.safety.rates import rate_limited

T = TypeVar("T")

# A client that has used this part of its address's allowance within a minute is a heavy reader.
_HEAVY_PART = 0.1
_CLIENTS_REMEMBERED = 10_000
# The slow queue rests this many times as long as it read.
_REST_RATIO = 2
# An answer waits no longer than this for Redis to take note of its cost.
_CHARGE_SECONDS = 0.25


class Meter(Protocol):
    """Keeps each address's allowance of time for reading."""

    def wait_for(self, context: Any) -> float:
        """Returns the seconds until the caller's address has time left, as last heard."""

    async def charge(self, context: Any, milliseconds: int) -> None:
        """Takes time that has been used from the allowance of the caller's address."""


@dataclass
class _Queue:
    rest_ratio: float
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)


@dataclass
class _Use:
    milliseconds: int = 0


class ReadingQueues:
    """Reads on other threads, in a quick queue and a slow one.

    The slow one is for heavy readers, and for everyone at an address whose allowance is spent.
    Only a client to whom both apply is refused.
    """

    def __init__(self, settings: Settings, meter: Meter | None) -> None:
        self._meter = meter if settings.rate_limits else None
        self._heavy_ms = _HEAVY_PART * settings.validation_ms_per_minute
        self._quick, self._slow = _Queue(0), _Queue(_REST_RATIO)
        # An entry is changed in place, so that it lapses a minute after the client's first reading.
        self._used: TTLCache[Share | None, _Use] = TTLCache(_CLIENTS_REMEMBERED, 60)

    async def read(
        self,
        known: Callable[[], T | None],
        read: Callable[[], T],
        keep: Callable[[T], None],
        context: Any,
    ) -> T:
        """Reads, keeps and returns a document, unless it is `known` by the time of its turn."""
        queue = self._queue_for(context)
        await queue.turn.acquire()
        if (found := known()) is not None:
            queue.turn.release()
            return found
        # A thread cannot be stopped, so a caller who leaves still holds the turn and pays for it.
        return await asyncio.shield(asyncio.create_task(self._read(queue, read, keep, context)))

    def _queue_for(self, context: Any) -> _Queue:
        if self._meter is None:
            return self._quick
        is_heavy = self._used.get(current_share(), _Use()).milliseconds > self._heavy_ms
        wait = self._meter.wait_for(context)
        if is_heavy and wait:
            raise rate_limited(wait)
        return self._slow if is_heavy or wait else self._quick

    async def _read(
        self, queue: _Queue, read: Callable[[], T], keep: Callable[[T], None], context: Any
    ) -> T:
        seconds = 0.0
        try:
            outcome, seconds = await asyncio.to_thread(_timed, read)
            keep(outcome)
        finally:
            asyncio.get_running_loop().call_later(queue.rest_ratio * seconds, queue.turn.release)
        if self._meter:
            milliseconds = math.ceil(seconds * 1000)
            self._used.setdefault(current_share(), _Use()).milliseconds += milliseconds
            charge = start_common_task(self._meter.charge(context, milliseconds))
            await asyncio.wait([charge], timeout=_CHARGE_SECONDS)
        return outcome


def _timed(read: Callable[[], T]) -> tuple[T, float]:
    started = time.thread_time()
    return read(), time.thread_time() - started
