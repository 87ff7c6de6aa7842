"""One pub/sub subscription that many streams rely on."""

import asyncio

from service.store.listener import Listener, OnMessage


class Channel:
    def __init__(self, listener: Listener, name: str, on_message: OnMessage) -> None:
        self._listener = listener
        self._name = name
        self._on_message = on_message
        self._opening: asyncio.Task[None] | None = None

    async def open(self) -> None:
        """Returns once Redis has confirmed. A caller who gives up does not close it for others."""
        if self._opening is None:
            self._opening = asyncio.create_task(
                self._listener.subscribe(self._name, self._on_message)
            )
            self._opening.add_done_callback(self._forget_if_failed)
        await asyncio.shield(self._opening)

    def close(self) -> None:
        if self._opening:
            self._opening.cancel()
            self._opening = None
        self._listener.unsubscribe(self._name, self._on_message)

    def _forget_if_failed(self, opening: asyncio.Task[None]) -> None:
        if (opening.cancelled() or opening.exception()) and self._opening is opening:
            self._opening = None
