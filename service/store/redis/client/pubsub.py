"""Runs one pub/sub connection from its opening to its loss.

redis-py's PubSub does not say when a subscription is confirmed, and it reconnects without saying
that messages were missed, so this works on one of its plain connections.
"""

import asyncio
import math
from collections import deque
from collections.abc import Callable
from typing import NoReturn

from redis import exceptions
from redis.asyncio.connection import AbstractConnection

from service.store.redis.client.dialer import Dialer, within
from service.store.redis.client.failures import SlotMovingError
from service.store.redis.client.url import Address

PING_SECONDS = 1

Command = tuple[str | bytes, ...]


class PubSubLink:
    """Sends commands in order to one server, and hands on the messages that arrive."""

    def __init__(
        self, dialer: Dialer, address: Address, on_message: Callable[[bytes, bytes], None]
    ) -> None:
        self.address = address
        self.is_lost = False
        self._dialer = dialer
        self._on_message = on_message
        self._unsent: list[Command] = []
        self._has_unsent = asyncio.Event()
        self._unanswered: deque[tuple[Command, asyncio.Future[bool]]] = deque()

    def send(self, *command: str | bytes) -> asyncio.Future[bool]:
        """Queue a command that has one reply. The future tells whether Redis confirmed it."""
        answer: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        if self.is_lost:
            answer.set_result(False)
        else:
            self._unsent.append(command)
            self._has_unsent.set()
            self._unanswered.append((command, answer))
        return answer

    async def run(self) -> None:
        """Connect, and raise when the server fails, falls silent or gives up a channel's slot."""
        connection = self._dialer.connection(self.address)
        tasks = []
        try:
            await connection.connect()  # type: ignore[no-untyped-call]
            duties = (self._read(connection), self._write(connection), self._ping())
            tasks = [asyncio.create_task(duty) for duty in duties]
            ended, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            ended.pop().result()
        finally:
            self.is_lost = True
            while self._unanswered:
                self._answer_oldest(confirmed=False)
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
            await connection.disconnect(nowait=True)

    async def _ping(self) -> NoReturn:
        while True:
            await asyncio.sleep(PING_SECONDS)
            await within(self._dialer.timeout, self.send("PING"))

    async def _write(self, connection: AbstractConnection) -> NoReturn:
        while True:
            await self._has_unsent.wait()
            self._has_unsent.clear()
            commands, self._unsent = self._unsent, []
            await connection.send_packed_command(connection.pack_commands(commands))

    async def _read(self, connection: AbstractConnection) -> NoReturn:
        while True:
            try:
                reply = await connection.read_response(timeout=math.inf)
            except exceptions.MovedError:
                raise SlotMovingError from None
            match reply:
                case [b"message" | b"smessage", channel, message]:
                    self._on_message(channel, message)
                # A shard sends this unasked when a slot leaves it. If we had just asked too, the
                # true reply comes next, and ends the connection before anything is confirmed.
                case [b"sunsubscribe", channel, _] if not self._awaits("SUNSUBSCRIBE", channel):
                    raise SlotMovingError
                case _:
                    self._answer_oldest(confirmed=True)

    def _awaits(self, *command: str | bytes) -> bool:
        return bool(self._unanswered) and self._unanswered[0][0] == command

    def _answer_oldest(self, *, confirmed: bool) -> None:
        _, answer = self._unanswered.popleft()
        # A cancelled caller keeps its place in the queue, so no reply goes astray.
        if not answer.done():
            answer.set_result(confirmed)
