"""Tells this process's lobby subscribers when to look again, and lets them share what they read."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Hashable
from typing import Any, TypeVar

from cachetools import LRUCache

from service.model.tables.table import Snapshot
from service.pacing import Share, charge_to, give_way, one_at_a_time
from service.runtime.feeds import Wake
from service.store.channels import Channels

T = TypeVar("T")

# A busy lobby changes all the time, so changes are gathered for this long.
_GATHER_SECONDS = 0.25
# Readings rest this many times as long as they ran, so many filters slow the lobby and not play.
_REST_RATIO = 4
_MAX_REST_SECONDS = 1.0
_TABLES_KEPT = 1000


class _Reading:
    """One reading of the lobby, which goes on even if all who wait for it leave."""

    def __init__(self, work: Awaitable[Any]) -> None:
        self.asked_at = time.monotonic()
        self.result = asyncio.ensure_future(work)
        # A thousand watchers wait for an event at far less cost than for a shielded task.
        self.is_over = asyncio.Event()
        self.result.add_done_callback(self._end)

    def _end(self, result: asyncio.Future[Any]) -> None:
        if not result.cancelled():
            # asyncio would log a failure that nobody stayed to hear of.
            result.exception()
        self.is_over.set()


class LobbyFeed:
    def __init__(self, channels: Channels, heartbeat_seconds: float) -> None:
        self._channel = channels.lobby(self._on_message)
        self._watchers: set[Wake] = set()
        self._timer: asyncio.TimerHandle | None = None
        # Watchers also look again at each heartbeat, in case a wake-up was lost.
        self._heartbeat_seconds = heartbeat_seconds
        self._heartbeat: asyncio.TimerHandle | None = None
        # Those since the last change.
        self._readings: dict[Hashable, _Reading] = {}
        self._one_at_a_time = asyncio.Lock()
        self._rested_at = 0.0
        self._tables: LRUCache[Hashable, Snapshot] = LRUCache(_TABLES_KEPT)

    async def watch(self, wake: Wake) -> None:
        if not self._watchers:
            self._restart_heartbeat()
        self._watchers.add(wake)
        await self._channel.open()

    def unwatch(self, wake: Wake) -> None:
        self._watchers.discard(wake)
        if not self._watchers:
            self._channel.close()
            self._readings = {}
            self._tables.clear()

    def common_copy(self, snapshot: Snapshot) -> Snapshot:
        """Return an equal snapshot that other pages already hold, or else this one."""
        key = (snapshot.table.id, snapshot.head, snapshot.online_seats)
        return self._tables.setdefault(key, snapshot)

    async def read(self, key: Hashable, browse: Callable[[], Awaitable[T]], since: float) -> T:
        """Return what `browse` gives, shared with others who ask under the same key.

        A reading is shared only if it was asked for after `since`, so nobody goes back in time.
        Each client has one reading in the queue at a time, so its many filters delay only itself.
        """
        if reading := self._shared(key, since):
            await reading.is_over.wait()
        else:
            async with one_at_a_time("lobby"):
                await give_way()
                reading = self._shared(key, since) or self._begin(key, browse)
                await reading.is_over.wait()
        page: T = reading.result.result()
        return page

    def _shared(self, key: Hashable, since: float) -> _Reading | None:
        reading = self._readings.get(key)
        return reading if reading and reading.asked_at >= since else None

    def _begin(self, key: Hashable, browse: Callable[[], Awaitable[T]]) -> _Reading:
        reading = self._readings[key] = _Reading(self._read_in_turn(browse))
        return reading

    async def _read_in_turn(self, browse: Callable[[], Awaitable[T]]) -> T:
        # Others wait for this reading, so it must not be slowed with the client who began it.
        charge_to(Share())
        async with self._one_at_a_time:
            await asyncio.sleep(self._rested_at - time.monotonic())
            started = time.thread_time()
            page = await browse()
            rest = min(_MAX_REST_SECONDS, _REST_RATIO * (time.thread_time() - started))
            self._rested_at = time.monotonic() + rest
            return page

    def _on_message(self, _: bytes | None) -> None:
        if self._timer is None:
            self._timer = asyncio.get_running_loop().call_later(_GATHER_SECONDS, self._announce)

    def _announce(self) -> None:
        self._timer, self._readings = None, {}
        if self._watchers:
            self._restart_heartbeat()
        for wake in self._watchers:
            wake()

    def _restart_heartbeat(self) -> None:
        if self._heartbeat:
            self._heartbeat.cancel()
        loop = asyncio.get_running_loop()
        self._heartbeat = loop.call_later(self._heartbeat_seconds, self._on_message, None)
