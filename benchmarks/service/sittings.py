"""Players and spectators at a Sobremesa table, over GraphQL."""

import asyncio
import gzip
import re
from collections.abc import Sequence
from contextlib import AsyncExitStack
from itertools import cycle
from typing import Self

import msgspec

from benchmarks.service.games import Script
from benchmarks.service.operations import Frontend
from benchmarks.service.wire import HttpClient, Socket, WrongAnswerError, require
from service.model.tables.table import Table

_MOVE_COUNT = re.compile(rb'"moveCount":(\d+)')
_GZIP_MAGIC = b"\x1f\x8b"


class GraphQLSocket(Socket):
    _reply: bytes | None = None
    _is_waiting = False

    @classmethod
    async def follow(cls, port: int, token: str | None, query: str, **variables: object) -> Self:
        """Opens a socket, subscribes, and returns the socket once its first push has come."""
        socket = await cls.open(port, "/graphql", "graphql-transport-ws")
        await socket._say(type="connection_init", payload=_credentials(token))
        request = {"query": query, "variables": variables}
        await socket._say(id="follow", type="subscribe", payload=request)
        await socket.until_pushes(1)
        return socket

    async def ask(self, request: object) -> bytes:
        self._is_waiting = True
        await self._say(id="ask", type="subscribe", payload=request)
        while self._is_waiting:
            await self._next_message()
        return self._reply

    async def _say(self, **message: object) -> None:
        await self.send(msgspec.json.encode(message))

    async def _on_message(self, message: bytes) -> None:
        if message.startswith(b'{"id":"follow","type":"next"'):
            self._keep(message, int(_MOVE_COUNT.search(message)[1]))
        elif message.startswith(b'{"id":"ask","type":"next"'):
            self._reply = message
        elif message == b'{"id":"ask","type":"complete"}':
            self._is_waiting = False
        elif message == b'{"type":"ping"}':
            await self._say(type="pong")
        elif message != b'{"type":"connection_ack"}':
            raise WrongAnswerError(message.decode())


class GraphQLSitting:
    def __init__(self, script: Script, table: Table, frontend: Frontend, last_move: int) -> None:
        self.move_numbers = range(table.move_count + 1, last_move + 1)
        self.table = table
        self._script = script
        self._frontend = frontend
        self._sockets: list[GraphQLSocket] = []
        self._http: list[HttpClient] = []
        self._played = table.move_count

    async def connect(
        self, stack: AsyncExitStack, ports: list[int], tokens: Sequence[str | None]
    ) -> None:
        """Subscribes a socket for each token: the seats' in order, then None for each spectator."""
        query = self._frontend.subscription
        variables = {"id": self.table.id, "after": self.table.version}
        for token, port in zip(tokens, cycle(ports)):
            self._sockets.append(await GraphQLSocket.follow(port, token, query, **variables))
            stack.push_async_callback(self._sockets[-1].close)
            if self._frontend.moves_over_http:
                headers = {"Accept-Encoding": "gzip", **_credentials(token)}
                self._http.append(await stack.enter_async_context(HttpClient(port, headers)))

    async def play(self, number: int) -> None:
        seat, notation = self._script.turns[number - 1]
        move = {"tableId": self.table.id, "move": notation, "moveNumber": number}
        variables = {"input": move}
        request = {"query": self._frontend.mutation, "variables": variables}
        if self._http:
            reply = await self._http[seat].post("/graphql", request)
            reply = gzip.decompress(reply) if reply.startswith(_GZIP_MAGIC) else reply
        else:
            reply = await self._sockets[seat].ask(request)
        if b'"error":null' not in reply or b'"errors"' in reply:
            raise WrongAnswerError(reply.decode())
        for socket in self._sockets:
            await socket.until_move(number)
        self._played = number

    async def check(self, stored: Table) -> None:
        require(stored.move_count == self._played, "the stored table has other moves")
        for socket in self._sockets:
            results = [msgspec.json.decode(push)["payload"] for push in socket.pushes]
            require(all("errors" not in result for result in results), "a push held errors")
            updates = [result["data"]["tableUpdates"] for result in results]
            require(all(update["table"]["state"] for update in updates), "a push had no position")
            moves = {update["table"]["moveCount"] for update in updates}
            require(len(moves) == 1 + self._played - self.table.move_count, "a push was missed")
            versions = [event["version"] for update in updates for event in update["events"]]
            expected = range(self.table.version + 1, stored.version + 1)
            require(versions == list(expected), "an event was skipped, repeated or out of order")
            await asyncio.sleep(0)


def _credentials(token: str | None) -> dict[str, str]:
    return {"Authorization": f"Bearer {token}"} if token else {}
