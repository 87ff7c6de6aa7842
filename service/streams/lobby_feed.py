"""Tells this process's lobby subscribers when to look again, and lets them share what they read."""

import asyncio
from collections.abc import Hashable
from typing import Any

from service.store import keys
from service.store.listener import Listener
from service.streams.channel import Channel
from service.streams.feeds import Wake

# A busy lobby changes all the time, so changes are gathered for this long.
_GATHER_SECONDS = 0.25


class LobbyFeed:
    def __init__(self, listener: Listener) -> None:
        # Readings since the last change, by filter.
        self.shared: dict[Hashable, asyncio.Future[Any]] = {}
        self._channel = Channel(listener, keys.LOBBY_CHANNEL, self._on_message)
        self._watchers: set[Wake] = set()
        self._timer: asyncio.TimerHandle | None = None

    async def watch(self, wake: Wake) -> None:
        self._watchers.add(wake)
        await self._channel.open()

    def unwatch(self, wake: Wake) -> None:
        self._watchers.discard(wake)
        if not self._watchers:
            self._channel.close()
            self.shared = {}

    def _on_message(self, _: bytes | None) -> None:
        if self._timer is None:
            self._timer = asyncio.get_running_loop().call_later(_GATHER_SECONDS, self._announce)

    def _announce(self) -> None:
        self._timer, self.shared = None, {}
        for wake in self._watchers:
            wake()
