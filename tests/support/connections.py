"""Opening the store's connection and listener, and waiting on them."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any

from service.model.errors import ServiceError
from service.model.settings import Settings
from service.store.redis.connection import Connection
from service.store.redis.listener import Listener


@asynccontextmanager
async def connected(url: str, **settings: Any) -> AsyncIterator[Connection]:
    connection = Connection(Settings(**settings), url)
    try:
        yield connection
    finally:
        await connection.close()


@asynccontextmanager
async def listening(connection: Connection) -> AsyncIterator[Listener]:
    listener = Listener(connection)
    await listener.start()
    try:
        yield listener
    finally:
        await listener.close()


async def once_available(attempt: Callable[[], Awaitable[Any]]) -> Any:
    async with asyncio.timeout(60):
        while True:
            with suppress(ServiceError):
                return await attempt()
            await asyncio.sleep(0.05)


class Inbox:
    """A listener's callback that can be waited on."""

    def __init__(self) -> None:
        self.messages: asyncio.Queue[bytes | None] = asyncio.Queue()

    def __call__(self, message: bytes | None) -> None:
        self.messages.put_nowait(message)

    async def next(self) -> bytes | None:
        return await asyncio.wait_for(self.messages.get(), 60)
