"""One socket to one Redis server, shared by any number of callers."""

import asyncio
from collections import deque
from collections.abc import Callable
from typing import Any, cast

import hiredis

MAX_AWAITED_REPLIES = 100_000
TICKS_PER_TIMEOUT = 4

Argument = str | bytes | int | float
pack = cast(Callable[[tuple[Argument, ...]], bytes], hiredis.pack_command)


class Link(asyncio.Protocol):
    """Commands of one turn of the loop leave in one write. Replies are matched by order.

    An error reply is a value, a `ReplyError`. A failure of the socket is an `OSError`.
    """

    def __init__(self, timeout: float) -> None:
        self._loop = asyncio.get_running_loop()
        self.closed: asyncio.Future[None] = self._loop.create_future()
        self.on_message: Callable[[bytes, bytes], None] | None = None
        self._tick_seconds = timeout / TICKS_PER_TIMEOUT
        self._silent_ticks = 0
        self._reader = hiredis.Reader()
        self._outbox: list[bytes] = []
        self._awaited: deque[asyncio.Future[Any]] = deque()

    def send(self, command: bytes) -> asyncio.Future[Any]:
        if self.closed.done():
            raise ConnectionResetError("the connection was closed")
        if len(self._awaited) >= MAX_AWAITED_REPLIES:
            raise TimeoutError("too many commands await a reply")
        if not self._outbox:
            self._loop.call_soon(self._flush)
        self._outbox.append(command)
        reply = self._loop.create_future()
        self._awaited.append(reply)
        return reply

    async def call(self, *args: Argument) -> Any:
        return await self.send(pack(args))

    def close(self, reason: OSError | None = None) -> None:
        if self.closed.done():
            return
        self.closed.set_result(None)
        self._watchdog.cancel()
        self._transport.abort()
        failure = reason or ConnectionResetError("the connection was closed")
        while self._awaited:
            reply = self._awaited.popleft()
            if not reply.done():
                reply.set_exception(type(failure)(*failure.args))

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._watchdog = self._loop.call_later(self._tick_seconds, self._watch)

    def connection_lost(self, exc: Exception | None) -> None:
        self.close()

    def data_received(self, data: bytes) -> None:
        self._silent_ticks = 0
        self._reader.feed(data)
        try:
            while (value := self._reader.gets()) is not False:
                if self.on_message and type(value) is list and value[0] == b"message":
                    self.on_message(value[1], value[2])
                elif not self._awaited:
                    # A server with too many clients says so unasked.
                    self.close()
                # A cancelled caller keeps its place in the queue, so no reply goes astray.
                elif not (reply := self._awaited.popleft()).done():
                    reply.set_result(value)
        except hiredis.ProtocolError:
            self.close(ConnectionError("what answers there is not Redis"))

    def _flush(self) -> None:
        commands, self._outbox = self._outbox, []
        if not self._transport.is_closing():
            self._transport.write(b"".join(commands))

    def _watch(self) -> None:
        # Counting ticks, not seconds, keeps a stall of this process from being blamed on Redis.
        self._silent_ticks = self._silent_ticks + 1 if self._awaited else 0
        if self._silent_ticks > TICKS_PER_TIMEOUT:
            self.close(TimeoutError("it did not answer in time"))
        else:
            self._watchdog = self._loop.call_later(self._tick_seconds, self._watch)
