"""Reads unseen documents, so that the time they take falls on whoever sends them."""

import asyncio
import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

from cachetools import TTLCache

from service.model.settings import Settings
from service.pacing import Share, ThreadLane, ThreadLanes, current_share, start_common_task
from service.store.safety.rates import rate_limited

T = TypeVar("T")

# A client that has used this part of its address's allowance within a minute helped to spend it.
_SPENDER_PART = 0.1
_CLIENTS_REMEMBERED = 10_000
# An answer waits no longer than this for Redis to take note of its cost.
_CHARGE_SECONDS = 0.25


class Meter(Protocol):
    """Keeps each address's allowance of time for reading."""

    def wait_for(self, context: Any) -> float:
        """Returns the seconds until the caller's address has time left, as last heard."""

    async def charge(self, context: Any, milliseconds: int) -> None:
        """Takes time that has been used from the allowance of the caller's address."""


@dataclass
class _Use:
    milliseconds: int = 0


class DocumentReader:
    """Reads on a thread, and counts the time against the allowance of the caller's address.

    At an address whose allowance is spent, everyone waits with the heavy clients, and those who
    spent it are refused.
    """

    def __init__(self, settings: Settings, meter: Meter | None) -> None:
        self._meter = meter if settings.rate_limits else None
        self._spender_ms = _SPENDER_PART * settings.validation_ms_per_minute
        self._lanes = ThreadLanes()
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
        wait = self._meter.wait_for(context) if self._meter else 0
        if wait and self._used.get(current_share(), _Use()).milliseconds > self._spender_ms:
            raise rate_limited(wait)
        lane = await self._lanes.take_turn(as_heavy=wait > 0)
        if (found := known()) is not None:
            lane.leave()
            return found
        # A thread cannot be stopped, so a caller who leaves still holds the turn and pays for it.
        return await asyncio.shield(asyncio.create_task(self._read(lane, read, keep, context)))

    async def _read(
        self, lane: ThreadLane, read: Callable[[], T], keep: Callable[[T], None], context: Any
    ) -> T:
        outcome, seconds = await lane.run(read)
        keep(outcome)
        if self._meter:
            milliseconds = math.ceil(seconds * 1000)
            self._used.setdefault(current_share(), _Use()).milliseconds += milliseconds
            charge = start_common_task(self._meter.charge(context, milliseconds))
            await asyncio.wait([charge], timeout=_CHARGE_SECONDS)
        return outcome
