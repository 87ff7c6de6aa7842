"""Sends many commands to one server in one write."""

import asyncio
from typing import Any

import hiredis
from redis import exceptions

from service.pacing import start_common_task
from service.store.redis.client.dialer import Dialer
from service.store.redis.client.failures import SlotMovingError
from service.store.redis.client.queue import CallQueue
from service.store.redis.client.topology import Argument
from service.store.redis.client.url import Address

Command = tuple[Argument, ...]
# Each reply that is awaited, with its command as it goes on the wire.
Batch = dict[asyncio.Future[Any], bytes]
REFUSED = object()


class Pipeline:
    """A connection on which the commands that gather during one round trip go in the next.

    They share its system calls, and Redis syncs its disk once for all of them. It follows no
    redirection, and never resends.
    """

    def __init__(self, dialer: Dialer, address: Address) -> None:
        self._connection = dialer.connection(address)
        self._queue = CallQueue(1)
        self._gathering: Batch | None = None
        self._sending: set[asyncio.Task[None]] = set()

    def send(self, command: Command) -> asyncio.Future[Any]:
        """Return a future of the command's reply, which is REFUSED if the server refuses it."""
        packed = hiredis.pack_command(command)  # type: ignore[arg-type]
        if self._gathering is None:
            self._gathering = {}
            task = start_common_task(self._send_in_turn(self._gathering))
            self._sending.add(task)
            task.add_done_callback(self._sending.discard)
        reply = asyncio.get_running_loop().create_future()
        self._gathering[reply] = packed
        return reply

    async def close(self) -> None:
        """Close the connection, once what was handed over has been answered or has failed."""
        if self._sending:
            await asyncio.wait(self._sending)
        await self._connection.disconnect(nowait=True)

    async def _send_in_turn(self, batch: Batch) -> None:
        try:
            async with self._queue.turn():
                await self._connection.connect()  # type: ignore[no-untyped-call]
                self._gathering = None
                # A caller that has given up must not have its command carried out later.
                await self._exchange({reply: batch[reply] for reply in batch if not reply.done()})
        except Exception as failure:
            if self._gathering is batch:
                self._gathering = None
            for reply in batch:
                if not reply.done():
                    reply.set_exception(failure)

    async def _exchange(self, batch: Batch) -> None:
        connection = self._connection
        try:
            await connection.send_packed_command(b"".join(batch.values()))
            for reply in batch:
                try:
                    answer = await connection.read_response()
                except (exceptions.ResponseError, SlotMovingError):
                    answer = REFUSED
                if not reply.done():
                    reply.set_result(answer)
        except BaseException:
            # Replies may still be on their way, and the next batch would take them for its own.
            await connection.disconnect(nowait=True)
            raise
